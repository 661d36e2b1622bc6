#include "world/rail.h"

bool rail_is_used(const struct setting *setting)
{
    return setting->rules.rail.speed && setting->map.track.count;
}

static int presumed_owner(const struct side *side, const struct place *city)
{
    if (!city)
        return NOBODY;

    const struct sighting *sighting = side_sighting(side, city->at);

    if (sighting && sighting->place)
        return sighting->place_owner;
    /* A side has always a sighting of what it or an ally still holds. */
    return side_standing(side, city->first_owner) == ALLIED ? NOBODY : city->first_owner;
}

struct known_track rail_known(const struct setting *setting, const struct side *side, int turn,
                              int cell)
{
    const struct sighting *sighting = side_sighting(side, cell);
    bool seen = sighting && sighting->track;

    return (struct known_track){seen && (sighting->seen >= turn || sighting->chit)
                                    ? sighting->track_owner
                                    : presumed_owner(side, setting->map.cells[cell].station),
                                seen && sighting->wrecked};
}

static bool is_open(const struct setting *setting, const struct rail_journey *journey, int cell)
{
    struct known_track track = rail_known(setting, journey->side, journey->turn, cell);

    return journey->way == RAIL_ANY ||
           (!track.wrecked && side_standing(journey->side, track.owner) == ALLIED);
}

struct index rail_survey(struct arena *arena, const struct setting *setting,
                         struct rail_journey journey)
{
    const struct map *map = &setting->map;
    LIST(struct stop *) queue = {0};
    struct index stops = {0};
    struct stop *first = NEW(arena, struct stop);

    first->cell = journey.from;
    list_add(arena, &queue, first);
    index_put_number(arena, &stops, first->cell, first);
    for (int i = 0; i < queue.count; i++) {
        const struct stop *stop = queue.at[i];

        for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
            int cell = grid_neighbour(&map->grid, stop->cell, direction);

            if (!map_has_link(map->cells[stop->cell].rails, direction) ||
                index_get_number(&stops, cell) || !is_open(setting, &journey, cell))
                continue;

            struct stop *next = NEW(arena, struct stop);

            *next = (struct stop){cell, stop->steps + 1, stop};
            list_add(arena, &queue, next);
            index_put_number(arena, &stops, cell, next);
        }
    }
    return stops;
}

step_list rail_route(struct arena *arena, const struct stop *end)
{
    step_list route = {arena_array(arena, (size_t)end->steps + 1, sizeof(struct step)), end->steps,
                       end->steps};

    for (; end->before; end = end->before)
        route.at[end->steps - 1] = (struct step){STEP_MARCH, .cell = end->cell};
    return route;
}

fixed rail_capacity(const struct rail_rules *rules, const struct side *side)
{
    int64_t spaces = rules->capacity;

    EACH (holding, side->holdings)
        spaces += (int64_t)rules->per_manufacturing * holding->place->manufacturing;
    return fixed_of(spaces);
}

bool force_is_rail_gang(const struct rail_rules *rules, const struct force *force)
{
    int64_t men = 0;

    EACH (unit, force->units) {
        if (unit->status != STATUS_SHATTERED && !unit->type->men && unit_stacking(unit))
            return true;
        men += unit->status != STATUS_SHATTERED ? unit->men : 0;
    }
    return men && men >= rules->gang;
}
