/* intel.detect: what a side can trace a line of sight to. */
#include "engine/intel/lookout.h"

#include "engine/lines/contact.h"

static bool is_post(const struct turn *turn, int side, int cell)
{
    EACH (marcher, turn->present[cell])
        if (standing_between(turn, side, marcher->force->side) == ALLIED)
            return true;
    return is_friendly_place(turn, side, cell);
}

/* A line runs the same both ways, so one trace from the cell does for all who might see it. */
static bool is_seen(struct turn *turn, int side, int cell, bool past_cavalry)
{
    const struct terrain *terrain = turn->map->cells[cell].terrain;

    contact_survey(turn, (struct passage){side, past_cavalry, is_navigable(terrain)});
    return contact_sees(turn, cell, turn->rules->intel.range, is_post);
}

static bool has_cavalry(const struct turn *turn, int cell)
{
    EACH (marcher, turn->present[cell])
        if (force_stacking_of(marcher->force, ARM_CAVALRY))
            return true;
    return false;
}

/* Most cells have nothing to show and never had, and those are worth no trace. */
static bool is_of_interest(const struct turn *turn, int side, int cell)
{
    const struct world *world = turn->world;

    return turn->present[cell].count || turn->map->cells[cell].place ||
           index_get_number(&world->depot_at, cell) ||
           index_get_number(&world->devastation_at, cell) ||
           side_sighting(world->sides.at[side], cell);
}

void intel_look_at(struct turn *turn, int side, int cell)
{
    bool by_lines = turn->rules->intel.by_lines;

    if (by_lines && (!keeps_watch(turn, side) || !is_of_interest(turn, side, cell)))
        return;
    if (!by_lines || is_post(turn, side, cell) || is_seen(turn, side, cell, false))
        intel_show(turn, side, cell);
    else if (has_cavalry(turn, cell) && is_seen(turn, side, cell, true))
        intel_show_cavalry(turn, side, cell);
}
