/* morale.unit */
#include "engine/brigade/spirit.h"

void brigade_move_morale(struct unit *unit, int change)
{
    unit->morale = CLAMP(unit->morale + change, 0, BEST_MORALE);
}

/* NULL if it has not moved. */
static struct event *stir(struct turn *turn, const struct marcher *marcher, struct unit *unit,
                          int change, const char *cause)
{
    int before = unit->morale;

    brigade_move_morale(unit, change);
    if (unit->morale == before)
        return NULL;

    struct event *event = unit_event(turn, "morale.unit", marcher, unit);

    note(turn, event, "cause", value_text(cause));
    note(turn, event, "change", value_whole(unit->morale - before));
    note(turn, event, "morale", value_whole(unit->morale));
    return event;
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

static void hear_of_battle(struct turn *turn, const struct marcher *marcher, int change,
                           bool engaged)
{
    const struct spirit_rules *rules = &turn->rules->brigades.morale;

    EACH (unit, marcher->force->units) {
        struct event *event =
            stir(turn, marcher, unit, change * (rules->steadiness - unit->quality) / rules->scale,
                 change > 0 ? "victory" : "defeat");

        if (event)
            note_if(turn, event, "present", engaged);
    }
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

        hear_of_battle(turn, marcher,
                       sign * (fought ? news->engaged : worth_at(news->others, distance)), fought);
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

        EACH (unit, marcher->force->units) {
            struct event *event = stir(turn, marcher, unit, sign * worth_at(tidings, distance),
                                       sign > 0 ? "capture" : "loss");

            if (event)
                note_if(turn, event, "present", !distance);
        }
    }
}

void brigades_calm(struct turn *turn)
{
    const struct spirit_rules *rules = &turn->rules->brigades.morale;

    if (!rules_have_brigades(turn->rules))
        return;
    EACH (marcher, turn->marchers)
        EACH (unit, marcher->force->units)
            stir(turn, marcher, unit, (rules->rest - unit->morale) / rules->drift, "drift");
}
