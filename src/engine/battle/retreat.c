/* battle.retreat: where the beaten go. */
#include "engine/battle/battle.h"

#include "engine/city/city.h"
#include "engine/intel/intel.h"
#include "engine/units/units.h"
#include "world/search.h"

#include <limits.h>

/* The winners bar the cells that they marched in from. */
static bool is_open(const struct turn *turn, const struct marcher *marcher,
                    const struct party *winners, int cell)
{
    if (cell == NOWHERE || enemy_stands_at(turn, marcher, cell))
        return false;
    EACH (winner, winners->forces)
        if (winner->attack && winner->came_from == cell &&
            !(marcher->attack && marcher->came_from == cell))
            return false;
    return true;
}

/* To the nearest of its own side's places and stocked depots. */
static int distance_to_supply(const struct turn *turn, int side, int cell)
{
    const struct grid *grid = &turn->map->grid;
    int nearest = INT_MAX;

    EACH (holding, turn->world->sides.at[side]->holdings)
        if (holding->owner == side)
            nearest = MIN(nearest, grid_distance(grid, cell, holding->place->at));
    EACH (depot, turn->world->depots)
        if (depot->side == side && depot->supply)
            nearest = MIN(nearest, grid_distance(grid, cell, depot->at));
    return nearest;
}

/* Lower is better, and the first figure that differs decides. */
struct merit {
    int64_t figures[4];
};

static struct merit judge(struct turn *turn, const struct marcher *marcher,
                          const struct party *beaten, const struct party *winners, int cell)
{
    const struct marcher *winner = winners->leader;
    int threat = winner->came_from == NOWHERE ? cell : winner->came_from;
    /* Drawn for the leading force, so that forces beaten together stay together. */
    const char *subject =
        arena_printf(turn->arena, "%s %s", map_label(turn->map, cell), beaten->leader->force->id);

    return (struct merit){{
        cell != marcher->came_from,
        distance_to_supply(turn, marcher->force->side, cell),
        -grid_crow_flight(&turn->map->grid, cell, threat),
        cup_lot(&turn->cup, turn->segment, "battle.retreat", subject),
    }};
}

static bool is_better(const struct merit *a, const struct merit *b)
{
    for (int i = 0; i < COUNT_OF(a->figures); i++)
        if (a->figures[i] != b->figures[i])
            return a->figures[i] < b->figures[i];
    return false;
}

/* The way it came; or else toward supply; or else away from the enemy. */
int retreat_way(struct turn *turn, const struct marcher *marcher, const struct party *beaten,
                const struct party *winners)
{
    enum element element = footing_of(turn, marcher) == AFLOAT ? BY_SEA : BY_LAND;
    struct merit best = {{0}};
    int chosen = NOWHERE;

    for (enum direction direction = NORTH; marcher->speed && direction <= NORTH_WEST; direction++) {
        int cell =
            search_step(turn->map, side_of(turn, marcher), marcher->force->at, direction, element);

        if (!is_open(turn, marcher, winners, cell))
            continue;

        struct merit merit = judge(turn, marcher, beaten, winners, cell);

        if (chosen == NOWHERE || is_better(&merit, &best)) {
            chosen = cell;
            best = merit;
        }
    }
    return chosen;
}

void retreat_to(struct turn *turn, struct marcher *marcher, int to)
{
    int from = marcher->force->at;

    force_halt(marcher->force);
    marcher->force->banked = 0;
    turn_move(turn, marcher, to);
    intel_after_step(turn, marcher, from);
    marcher->came_from = NOWHERE;
    marcher->attack = 0;
}

void battle_retreat(struct turn *turn, const struct party *beaten, const struct party *winners)
{
    EACH (marcher, beaten->forces) {
        if (!is_alive(marcher))
            continue;

        struct event *event = force_event(turn, "battle.retreat", marcher);

        /* One that was beaten while marching in has the enemy between it and the gates. */
        if (!marcher->attack && walls_are_friendly(turn, marcher)) {
            note_if(turn, event, "within", true);
            force_halt(marcher->force);
            marcher->force->within = true;
            continue;
        }

        int to = retreat_way(turn, marcher, beaten, winners);

        note_cell(turn, event, "to", to);
        note_if(turn, event, "back", to != NOWHERE && to == marcher->came_from);
        if (to == NOWHERE)
            units_surrender(turn, marcher, winners->leader, event);
        else
            retreat_to(turn, marcher, to);
    }
}
