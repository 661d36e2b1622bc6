/* From the world's tables to its indexes and each side's share. */
#include "world/state.h"

static bool is_sorted(row_list rows, const struct table *table)
{
    for (int i = 1; i < rows.count; i++)
        if (table->compare(&rows.at[i - 1], &rows.at[i]) >= 0)
            return false;
    return true;
}

static bool sort_tables(struct world *world, struct error *err)
{
    for (const struct table *table = world_tables; table->name; table++) {
        row_list rows = table_rows(world, table);

        if (is_sorted(rows, table))
            continue;
        list_sort(&rows, table->compare);
        if (!is_sorted(rows, table))
            return fail(err, "two rows of %s have the same key", table->name);
    }
    if (world->sides.count != world->setting->sides.count ||
        world->holdings.count != world->setting->places.count)
        return fail(err, "the sides or places are not those of the scenario");
    return true;
}

static void relate(struct arena *arena, struct side *side, int other,
                   const struct relation *relation)
{
    index_put_number(arena, &side->relations, other, relation);
    if (relation->standing == ALLIED)
        list_add(arena, &side->allies, other);
}

static void share_out(struct world *world)
{
    struct arena *arena = world->arena;
    struct side **sides = world->sides.at;

    EACH (side, world->sides) {
        side->forces.count = side->depots.count = side->history.count = 0;
        side->sightings.count = side->allies.count = side->events.count = 0;
        side->awaited.count = side->holdings.count = side->incidents.count = side->works.count = 0;
        side->identified.count = 0;
        side->sighting_at = side->identified_as = side->relations = (struct index){0};
    }
    EACH (relation, world->relations) {
        relate(arena, sides[relation->side], relation->other, relation);
        relate(arena, sides[relation->other], relation->side, relation);
    }
    EACH (change, world->history)
        list_add(arena, &sides[change->side]->history, change);
    EACH (holding, world->holdings)
        if (holding->owner != NOBODY)
            list_add(arena, &sides[holding->owner]->holdings, holding);
    EACH (incident, world->incidents)
        list_add(arena, &sides[incident->side]->incidents, incident);
    EACH (force, world->forces) {
        force_list *share =
            force->arrives ? &sides[force->side]->awaited : &sides[force->side]->forces;

        list_add(arena, share, force);
    }
    EACH (depot, world->depots)
        list_add(arena, &sides[depot->side]->depots, depot);
    EACH (work, world->works)
        list_add(arena, &sides[work->side]->works, work);
    EACH (sighting, world->sightings) {
        list_add(arena, &sides[sighting->side]->sightings, sighting);
        index_put_number(arena, &sides[sighting->side]->sighting_at, sighting->at, sighting);
    }
    EACH (known, world->identified) {
        list_add(arena, &sides[known->side]->identified, known);
        index_put(arena, &sides[known->side]->identified_as, known->id, known);
    }
    EACH (event, world->events)
        if (event->side != NOBODY)
            list_add(arena, &sides[event->side]->events, event);
}

static bool check_route(const struct map *map, const struct force *force, struct error *err)
{
    int at = force->at;
    enum direction direction;

    EACH (step, force->route) {
        if (step.kind != STEP_MARCH)
            continue;
        if (!grid_direction(&map->grid, at, step.cell, &direction) ||
            (map_way(map, at, direction, BY_EITHER) == NOWHERE &&
             map_way(map, at, direction, BY_SEA) == NOWHERE))
            return fail(err, "the route of %s cannot go from %s to %s", force->id,
                        map_label(map, at), map_label(map, step.cell));
        at = step.cell;
    }
    return true;
}

static bool muster(struct world *world, struct error *err)
{
    world->force_named = (struct index){0};
    EACH (force, world->forces) {
        force->units.count = 0;
        index_put(world->arena, &world->force_named, force->id, force);
    }
    EACH (unit, world->units) {
        struct force *force = index_get(&world->force_named, unit->force);

        if (!force)
            return fail(err, "the unit %s is in %s, which is no force", unit->id, unit->force);
        list_add(world->arena, &force->units, unit);
    }
    EACH (force, world->forces) {
        if (!force->units.count)
            return fail(err, "the force %s has no units", force->id);
        if (!check_route(&world->setting->map, force, err))
            return false;
    }
    return true;
}

bool world_arrange(struct world *world, struct error *err)
{
    if (!sort_tables(world, err) || !muster(world, err))
        return false;
    world->depot_at = world->devastation_at = world->track_at = (struct index){0};
    EACH (track, world->tracks)
        index_put_number(world->arena, &world->track_at, track->at, track);
    EACH (depot, world->depots)
        index_put_number(world->arena, &world->depot_at, depot->at, depot);
    EACH (devastation, world->devastation)
        index_put_number(world->arena, &world->devastation_at, devastation->at, devastation);
    share_out(world);
    return true;
}

/* Keeps those elements of a list for which `test` holds of `item`. */
#define KEEP(item, list, test)                                                                     \
    do {                                                                                           \
        int kept = 0;                                                                              \
        EACH (item, list)                                                                          \
            if (test)                                                                              \
                (list).at[kept++] = item;                                                          \
        (list).count = kept;                                                                       \
    } while (0)

bool world_tidy(struct world *world, struct error *err)
{
    KEEP(force, world->forces, force->units.count);
    KEEP(unit, world->units, unit->force);
    KEEP(depot, world->depots, depot->side != NOBODY);
    KEEP(track, world->tracks,
         track->wrecked || track->owner != track_at_start(&world->setting->map, track->at).owner);
    KEEP(sighting, world->sightings, !sighting_is_blank(sighting));
    KEEP(known, world->identified, known->whose != NOBODY);
    return world_arrange(world, err);
}
