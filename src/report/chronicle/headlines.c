/* What a turn is remembered for, told with the fog lifted. */
#include "report/chronicle/parts.h"

#include "base/text.h"
#include "world/regroup.h"

enum { MOST_HEADLINES = 25, LEAST_HEADLINES = 3, HEADLINE_BYTES = 200, NEAR = 3 };

/* An event is news if it has this fact, unless it has that one, or that result. */
struct news {
    const char *kind;
    const char *rule;
    const char *fact;
    const char *unless;
};

static const struct news fights[] = {
    {"battle", "battle.odds", "won", NULL},
    {"battle", "field.battle", "won", NULL},
    {"sea_fight", "battle.naval", "won", NULL},
    {"sea_fight", "naval.fire", "won", "ashore"},
    {"overrun", "move.overrun", "won", NULL},
    {"table", "battle.tabletop", "won", NULL},
    {"table_draw", "battle.tabletop", "attacking", "decided"},
};

static const struct news lesser[] = {
    {"leader", "battle.leader", "unit", "escaped"},  {"destroyed", "unit.loss", "destroyed", NULL},
    {"pillage", "city.pillage", "loot", NULL},       {"mutiny", "unit.mutiny", "unit", "loyal"},
    {"hunger", "supply.attrition", "percent", NULL}, {"siege", "city.siege", "needs", "success"},
};

struct desk {
    struct arena *arena;
    const struct view *truth;
    int_list sides; /* the best first, since there may not be room for all */
    cJSON *headlines;
    int most;
    int count;
};

static bool has(const struct event *event, const char *name)
{
    return event_number(event, name) || event_text(event, name);
}

/* Battles are remembered by a town, and not by a cell's number. */
static const struct place *place_near(struct arena *arena, const struct map *map, int cell)
{
    const struct place *nearest = NULL;
    int_list cells = {0};

    grid_cells_within(arena, &map->grid, cell, NEAR, &cells);
    EACH (near, cells)
        if (map->cells[near].place &&
            (!nearest || grid_crow_flight(&map->grid, cell, near) <
                             grid_crow_flight(&map->grid, cell, nearest->at)))
            nearest = map->cells[near].place;
    return nearest;
}

/* NULL once there are enough. */
static cJSON *headline(struct desk *desk, const char *kind, int side, int cell)
{
    const struct setting *setting = desk->truth->setting;

    if (desk->count++ >= desk->most)
        return NULL;

    cJSON *json = json_add_object(desk->headlines, NULL);

    json_add_text(json, "kind", kind);
    json_add_bool(json, arena_printf(desk->arena, "is_%s", kind), true);
    json_add_text(json, "side", setting_side_name(desk->truth->setting, side));
    json_add_int(json, "number", side);
    if (cell != NOWHERE) {
        const struct place *place = place_near(desk->arena, &setting->map, cell);

        json_add_int(json, "cell", cell);
        json_add_bool(json, "near", place && place->at != cell);
        json_add_text(json, "at", place ? place->id : map_label(&setting->map, cell));
    }
    return json;
}

static const char *own_name(const struct desk *desk, const struct event *event, const char *id)
{
    return regroup_own_name(desk->arena, desk->truth->setting, event->side, id);
}

static void add_loser(const struct desk *desk, const struct event *event, cJSON *json)
{
    struct error unknown = {.arena = desk->arena};
    int enemy;

    if (!event_text(event, "enemy") ||
        !setting_find_side(desk->truth->setting, event_text(event, "enemy"), &enemy, &unknown))
        return;
    json_add_text(json, "enemy", setting_side_name(desk->truth->setting, enemy));
    EACH (other, desk->truth->sides.at[enemy]->events) {
        if (other->at == event->at && other->segment == event->segment && !has(other, "won") &&
            text_equal(other->rule, event->rule) && other->force) {
            json_add_text(json, "loser", own_name(desk, other, other->force));
            return;
        }
    }
}

static void tell(struct desk *desk, const struct news *news, const struct event *event)
{
    static const char *const figures[] = {"percent", "enemy_percent", "men",   "enemy_men",
                                          "lost",    "enemy_lost",    "region"};
    cJSON *json = headline(desk, news->kind, event->side, event->at);

    if (!json)
        return;
    json_add_text(json, "force", own_name(desk, event, event->force));
    json_add_text(json, "unit", own_name(desk, event, event_text(event, "unit")));
    json_add_bool(json, "fell", text_equal(event_text(event, "result"), "fell"));
    for (int i = 0; i < COUNT_OF(figures); i++)
        if (event_fact(event, figures[i]))
            value_add_to_json(json, figures[i], *event_fact(event, figures[i]));
    add_loser(desk, event, json);
}

static void tell_all(struct desk *desk, const struct news *news)
{
    EACH (side, desk->sides)
        EACH (event, desk->truth->sides.at[side]->events)
            if (text_equal(event->rule, news->rule) && has(event, news->fact) &&
                (event->force || has(event, "unit")) &&
                !(news->unless && (has(event, news->unless) ||
                                   text_equal(event_text(event, "result"), news->unless))))
                tell(desk, news, event);
}

static void tell_changes(struct desk *desk, struct chronicle *chronicle)
{
    const struct view *truth = desk->truth;

    EACH (side, truth->dissolved) {
        if (!chronicle->dissolved[side])
            headline(desk, "collapse", side, NOWHERE);
        chronicle->dissolved[side] = true;
    }
    for (int i = 0; i < truth->owners.count; i++) {
        int owner = truth->owners.at[i];
        cJSON *json = truth->turn && owner != chronicle->owners[i] && owner != NOBODY
                          ? headline(desk, "capture", owner, truth->setting->places.at[i].at)
                          : NULL;

        if (json)
            json_add_text(json, "enemy",
                          setting_side_name(desk->truth->setting, chronicle->owners[i]));
        chronicle->owners[i] = owner;
    }
}

void headlines_write(struct arena *arena, struct chronicle *chronicle, const struct view *truth,
                     cJSON *data)
{
    struct desk desk = {
        arena,
        truth,
        chronicle->ranking,
        json_add_array(data, "headlines"),
        CLAMP(chronicle->allowance / 8 / HEADLINE_BYTES, LEAST_HEADLINES, MOST_HEADLINES),
        0};

    if (!chronicle->owners) {
        chronicle->owners =
            arena_array(chronicle->arena, (size_t)truth->owners.count + 1, sizeof(int));
        chronicle->dissolved =
            arena_array(chronicle->arena, (size_t)truth->sides.count, sizeof(bool));
    }
    for (int i = 0; i < COUNT_OF(fights); i++)
        tell_all(&desk, &fights[i]);
    json_add_int(data, "battles", desk.count);
    tell_changes(&desk, chronicle);
    for (int i = 0; i < COUNT_OF(lesser); i++)
        tell_all(&desk, &lesser[i]);
    json_add_int(data, "more_headlines", MAX(0, desk.count - desk.most));
}
