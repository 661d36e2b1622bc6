#include "world/state.h"

#include <limits.h>
#include <string.h>

/* clang-format off */

static const struct record devastation_record = RECORD(struct devastation,
    FIELD(struct devastation, at, FIELD_CELL, .flags = FIELD_KEY | FIELD_REQUIRED),
    FIELD(struct devastation, turn, FIELD_WHOLE, .most = INT_MAX));

static const struct record track_record = RECORD(struct track,
    FIELD(struct track, at, FIELD_CELL, .flags = FIELD_KEY | FIELD_REQUIRED),
    FIELD(struct track, owner, FIELD_SIDE),
    FIELD(struct track, wrecked, FIELD_WHOLE, .most = INT_MAX));

/* clang-format on */

/* Defines a comparison of two rows `a` and `b` by `first`, and where that is 0 by `second`. */
#define ROW_ORDER(name, type, first, second)                                                       \
    static int name(const void *left, const void *right)                                           \
    {                                                                                              \
        const type *a = *(type *const *)left;                                                      \
        const type *b = *(type *const *)right;                                                     \
        int order = first;                                                                         \
        return order ? order : (second);                                                           \
    }

ROW_ORDER(side_order, struct side, a->id - b->id, 0)
ROW_ORDER(relation_order, struct relation, a->side - b->side, a->other - b->other)
ROW_ORDER(history_order, struct morale_change, a->side - b->side, a->number - b->number)
ROW_ORDER(holding_order, struct holding, COMPARE(a->place, b->place), 0)
ROW_ORDER(incident_order, struct incident, a->side - b->side,
          a->kind != b->kind ? COMPARE(a->kind, b->kind) : a->at - b->at)
ROW_ORDER(force_order, struct force, strcmp(a->id, b->id), 0)
ROW_ORDER(unit_order, struct unit, strcmp(a->id, b->id), 0)
ROW_ORDER(depot_order, struct depot, a->at - b->at, 0)
ROW_ORDER(work_order, struct work, work_compare(a, b), 0)
ROW_ORDER(devastation_order, struct devastation, a->at - b->at, 0)
ROW_ORDER(track_order, struct track, a->at - b->at, 0)
ROW_ORDER(sighting_order, struct sighting, a->side - b->side, a->at - b->at)
ROW_ORDER(identified_order, struct identified, a->side - b->side, strcmp(a->id, b->id))

const struct table world_tables[] = {
    {"sides", &side_record, offsetof(struct world, sides), side_order},
    {"relations", &relation_record, offsetof(struct world, relations), relation_order},
    {"morale_history", &morale_change_record, offsetof(struct world, history), history_order},
    {"places", &holding_record, offsetof(struct world, holdings), holding_order},
    {"incidents", &incident_record, offsetof(struct world, incidents), incident_order},
    {"forces", &force_record, offsetof(struct world, forces), force_order},
    {"units", &unit_record, offsetof(struct world, units), unit_order},
    {"depots", &depot_record, offsetof(struct world, depots), depot_order},
    {"works", &work_record, offsetof(struct world, works), work_order},
    {"devastation", &devastation_record, offsetof(struct world, devastation), devastation_order},
    {"tracks", &track_record, offsetof(struct world, tracks), track_order},
    {"intelligence_chits", &sighting_record, offsetof(struct world, sightings), sighting_order},
    {"identified_units", &identified_record, offsetof(struct world, identified), identified_order},
    {0},
};

row_list table_rows(const struct world *world, const struct table *table)
{
    row_list rows;

    memcpy(&rows, (const char *)world + table->offset, sizeof rows);
    return rows;
}

void *table_add_row(struct world *world, const struct table *table)
{
    row_list rows = table_rows(world, table);
    void *row = record_new(world->arena, table->record);

    list_add(world->arena, &rows, row);
    memcpy((char *)world + table->offset, &rows, sizeof rows);
    return row;
}

const struct table *table_named(const char *name)
{
    for (const struct table *table = world_tables; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}

/* The scenario without what the tables hold, and without a case's turns. */
static const char *source_of(struct arena *arena, const cJSON *scenario)
{
    static const char *const keys[] = {"title", "rules",  "start",   "map",
                                       "sides", "places", "regions", "victory"};
    struct buffer out = {.arena = arena};

    buffer_printf(&out, "{\"format\":%d", SCENARIO_FORMAT);
    for (int i = 0; i < COUNT_OF(keys); i++) {
        if (json_get(scenario, keys[i])) {
            buffer_printf(&out, ",\"%s\":", keys[i]);
            json_print(&out, json_get(scenario, keys[i]), JSON_COMPACT);
        }
    }
    buffer_add_char(&out, '}');
    return buffer_text(&out);
}

struct world *world_new(struct arena *arena, const cJSON *scenario, struct error *err)
{
    struct world *world = NEW(arena, struct world);

    world->arena = arena;
    world->setting = setting_read(arena, scenario, err);
    if (!world->setting)
        return NULL;
    world->source = source_of(arena, scenario);
    return world;
}

struct world *world_from_source(struct arena *arena, const char *source, struct error *err)
{
    const cJSON *scenario = json_parse(arena, source, err);

    return scenario ? world_new(arena, scenario, err) : NULL;
}

struct holding *world_holding(const struct world *world, const struct place *place)
{
    return world->holdings.at[place - world->setting->places.at];
}

int world_region_holder(const struct world *world, const struct region *region)
{
    const struct holding *first = NULL;
    bool has_capital = false;
    bool changed = false;
    bool divided = false;

    EACH (place, region->places)
        has_capital = has_capital || place->capital;
    EACH (place, region->places) {
        const struct holding *holding = world_holding(world, place);

        if (has_capital && !place->capital)
            continue;
        first = first ? first : holding;
        changed = changed || holding->owner != place->first_owner;
        divided = divided || holding->owner != first->owner;
    }
    if (!first || (!changed && region->first_owner != NOBODY))
        return region->first_owner;
    return divided ? NOBODY : first->owner;
}

region_list world_regions_held(struct arena *arena, const struct world *world, int side)
{
    const struct setting *setting = world->setting;
    struct index tried = {0};
    region_list held = {0};

    EACH (region, setting->sides.at[side].regions)
        if (world_region_holder(world, region) == side)
            list_add(arena, &held, region);
    EACH (holding, world->sides.at[side]->holdings) {
        const struct region *region = setting->map.cells[holding->place->at].region;

        if (!region || region->first_owner == side || index_get(&tried, region->id))
            continue;
        index_put(arena, &tried, region->id, region);
        if (world_region_holder(world, region) == side)
            list_add(arena, &held, region);
    }
    return held;
}

int world_pillaged_until(const struct world *world, const struct region *region)
{
    int until = 0;

    EACH (incident, world->incidents)
        if (incident->kind == INCIDENT_PILLAGE &&
            world->setting->map.cells[incident->at].region == region)
            until = MAX(until, incident->turn +
                                   setting_turns_in(world->setting,
                                                    world->setting->rules.city.pillage.months));
    return until;
}

struct track track_at_start(const struct map *map, int cell)
{
    const struct place *city = map->cells[cell].station;

    return (struct track){cell, city ? city->first_owner : NOBODY, 0};
}

int world_points(const struct world *world, int side)
{
    int rate = world->setting->victory.laurels_per_point;
    int points = rate ? (int)(world->sides.at[side]->laurels / fixed_of(rate)) : 0;

    EACH (holding, world->holdings)
        if (holding->owner == side)
            points += holding->place->points;
    return points;
}

bool world_has_ended(const struct world *world)
{
    bool settled = world->setting->victory.possible;

    EACH (side, world->sides) {
        if (side->result == RESULT_PLAYING)
            return false;
        settled = settled || side->result != RESULT_LOST;
    }
    return settled;
}
