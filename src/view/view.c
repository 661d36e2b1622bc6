#include "view/view.h"

#include "world/levy.h"

enum { FEW_PLACES = 100 };

struct known_place view_place(const struct view *view, const struct place *place)
{
    if (!view->side)
        return (struct known_place){true, view->owners.at[place - view->setting->places.at],
                                    view->turn};

    const struct sighting *sighting = side_sighting(view->side, place->at);

    if (sighting)
        return (struct known_place){true, sighting->place_owner, sighting->seen};
    if (view->turn < view->setting->rules.intel.memory)
        return (struct known_place){true, place->first_owner, 0};
    return (struct known_place){.known = false, .owner = NOBODY};
}

bool view_has_port_by(const struct view *view, int cell)
{
    const struct map *map = &view->setting->map;

    for (int way = -1; view->setting->ports && way < DIRECTIONS; way++) {
        int near = way < 0 ? cell : grid_neighbour(&map->grid, cell, (enum direction)way);

        if (near != NOWHERE && map_has_port(map, near) &&
            side_knows_friendly_place(view->side, near))
            return true;
    }
    return false;
}

struct budget view_budget(const struct view *view, int from_turn)
{
    const struct setting *setting = view->setting;
    struct budget budget = {.turn = from_turn};

    if (!setting->money || !setting->rules.money.months)
        return (struct budget){0};
    while (!is_pay_day(setting, budget.turn))
        budget.turn++;
    EACH (known, view->regions)
        if (known.pillaged_until < budget.turn)
            budget.taxes += fixed_of(known.region->tax);
    EACH (force, view->side->forces)
        EACH (unit, force->units)
            budget.upkeep += unit_upkeep(setting, unit, budget.turn);
    return budget;
}

static int by_id(const void *a, const void *b)
{
    return COMPARE(*(const struct place *const *)a, *(const struct place *const *)b);
}

place_list view_places(struct arena *arena, const struct view *view)
{
    const struct setting *setting = view->setting;
    place_list places = {0};

    if (!view->side || !view->turn || setting->places.count <= FEW_PLACES) {
        for (int i = 0; i < setting->places.count; i++)
            list_add(arena, &places, &setting->places.at[i]);
        return places;
    }
    EACH (sighting, view->side->sightings)
        if (setting->map.cells[sighting->at].place)
            list_add(arena, &places, setting->map.cells[sighting->at].place);
    list_sort(&places, by_id);
    return places;
}
