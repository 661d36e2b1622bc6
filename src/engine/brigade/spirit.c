/* morale.unit */
#include "engine/brigade/spirit.h"

#include <stdlib.h>

void brigade_move_morale(struct unit *unit, int change)
{
    unit->morale = CLAMP(unit->morale + change, 0, BEST_MORALE);
}

/* What a force has heard. */
struct tidings_heard {
    const char *cause;
    int change;
    bool by_quality; /* the better a unit, the less it is moved */
    bool present;
};

static void note_change(struct turn *turn, const struct marcher *marcher, const struct unit *unit,
                        int change, const char *cause, bool present)
{
    struct event *event = unit_event(turn, "morale.unit", marcher, unit);

    note(turn, event, "cause", value_text(cause));
    note(turn, event, "change", value_whole(change));
    note(turn, event, "morale", value_whole(unit->morale));
    note_if(turn, event, "present", present);
}

/* Returns how far it has moved. */
static int stir(struct unit *unit, int change)
{
    int before = unit->morale;

    brigade_move_morale(unit, change);
    return unit->morale - before;
}

/*
 * News from afar reaches a whole side, so it makes one event for a force, of its unit most moved.
 */
static void hear(struct turn *turn, const struct marcher *marcher, struct tidings_heard news)
{
    const struct spirit_rules *rules = &turn->rules->brigades.morale;
    const struct unit *most_moved = NULL;
    int most = 0;

    EACH (unit, marcher->force->units) {
        int change = stir(
            unit, news.by_quality ? news.change * (rules->steadiness - unit->quality) / rules->scale
                                  : news.change);

        if (change && news.present) {
            note_change(turn, marcher, unit, change, news.cause, true);
        } else if (abs(change) > abs(most)) {
            most_moved = unit;
            most = change;
        }
    }
    if (most_moved)
        note_change(turn, marcher, most_moved, most, news.cause, false);
}

static int worth_at(tidings_list tidings, int distance)
{
    EACH (band, tidings)
        if (distance <= band.range)
            return band.change;
    return 0;
}

static const struct battle_news *news_of(const struct spirit_rules *rules, int64_t casualties)
{
    for (int i = 0; i < rules->battles.count; i++)
        if (casualties >= rules->battles.at[i].casualties)
            return &rules->battles.at[i];
    return NULL;
}

void spirit_after_battle(struct turn *turn, int at, marcher_list party, int sign,
                         int64_t casualties)
{
    const struct battle_news *news = news_of(&turn->rules->brigades.morale, casualties);
    struct index engaged = {0};
    struct index sides = {0};

    if (!news)
        return;
    EACH (marcher, party) {
        index_put_number(turn->arena, &engaged, marcher->number, marcher);
        index_put_number(turn->arena, &sides, marcher->force->side, marcher);
    }
    EACH (marcher, turn->marchers) {
        if (!index_get_number(&sides, marcher->force->side) || force_is_fleet(marcher->force))
            continue;

        bool fought = index_get_number(&engaged, marcher->number);
        int distance = grid_distance(&turn->map->grid, at, marcher->force->at);
        int worth = fought ? news->engaged : worth_at(news->others, distance);

        hear(turn, marcher,
             (struct tidings_heard){sign > 0 ? "victory" : "defeat", sign * worth,
                                    .by_quality = true, .present = fought});
    }
}

void brigades_hear_of_city(struct turn *turn, int side, int at, int sign)
{
    tidings_list tidings = turn->rules->brigades.morale.city;

    if (!tidings.count)
        return;
    EACH (marcher, turn->marchers) {
        if (marcher->force->side != side || force_is_fleet(marcher->force))
            continue;

        int distance = grid_distance(&turn->map->grid, at, marcher->force->at);

        hear(turn, marcher,
             (struct tidings_heard){sign > 0 ? "capture" : "loss",
                                    sign * worth_at(tidings, distance), .present = !distance});
    }
}

void brigades_calm(struct turn *turn)
{
    const struct spirit_rules *rules = &turn->rules->brigades.morale;

    if (!rules_have_brigades(turn->rules))
        return;
    EACH (marcher, turn->marchers) {
        EACH (unit, marcher->force->units) {
            int change = stir(unit, (rules->rest - unit->morale) / rules->drift);

            if (change)
                note_change(turn, marcher, unit, change, "drift", false);
        }
    }
}
