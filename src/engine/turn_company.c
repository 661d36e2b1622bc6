/* The part of turn.h that says who is with whom, and against whom. */
#include "engine/turn.h"

enum standing standing_between(const struct turn *turn, int side, int other)
{
    return side_standing(turn->world->sides.at[side], other);
}

bool are_hostile(const struct turn *turn, const struct marcher *a, const struct marcher *b)
{
    return standing_between(turn, a->force->side, b->force->side) == HOSTILE;
}

bool are_allied(const struct turn *turn, const struct marcher *a, const struct marcher *b)
{
    return standing_between(turn, a->force->side, b->force->side) == ALLIED;
}

enum footing footing_of(const struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;

    if (force->aboard)
        return ABOARD;
    return force_is_fleet(force) || turn->map->cells[force->at].terrain->impassable ? AFLOAT
                                                                                    : ASHORE;
}

bool can_meet(const struct turn *turn, const struct marcher *a, const struct marcher *b)
{
    return are_hostile(turn, a, b) && !a->force->aboard &&
           footing_of(turn, a) == footing_of(turn, b);
}

bool enemy_stands_at(const struct turn *turn, const struct marcher *marcher, int cell)
{
    EACH (other, turn->present[cell])
        if (can_meet(turn, marcher, other))
            return true;
    return false;
}

bool enemy_in_the_open(const struct turn *turn, const struct marcher *marcher, int cell)
{
    EACH (other, turn->present[cell])
        if (!other->force->within && can_meet(turn, marcher, other))
            return true;
    return false;
}

int friends_in_cell(const struct turn *turn, const struct marcher *marcher)
{
    int units = 0;

    EACH (other, turn->present[marcher->force->at])
        if (footing_of(turn, other) == ASHORE && are_allied(turn, marcher, other))
            units += other->force->units.count;
    return units;
}

bool is_friendly_place(const struct turn *turn, int side, int cell)
{
    const struct place *place = turn->map->cells[cell].place;

    return place &&
           standing_between(turn, side, world_holding(turn->world, place)->owner) == ALLIED;
}

struct marcher *sole_holder(const struct turn *turn, int cell, int owner)
{
    struct marcher *holder = NULL;
    fixed largest = -1;

    EACH (marcher, turn->present[cell]) {
        if ((owner != NOBODY && standing_between(turn, marcher->force->side, owner) != HOSTILE) ||
            footing_of(turn, marcher) != ASHORE || enemy_stands_at(turn, marcher, cell))
            continue;

        fixed stacking = force_stacking(marcher->force);

        if (!holder || stacking > largest || (stacking == largest && marcher->lot < holder->lot)) {
            holder = marcher;
            largest = stacking;
        }
    }
    return holder;
}
