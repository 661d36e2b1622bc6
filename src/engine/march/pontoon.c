#include "engine/march/pontoon.h"

static bool has_bridge(const struct turn *turn, const struct marcher *marcher, int cell)
{
    EACH (other, turn->present[cell])
        if (footing_of(turn, other) == ASHORE && force_has_pontoons(other->force) &&
            are_allied(turn, marcher, other))
            return true;
    return false;
}

static bool has_warships(const struct turn *turn, const struct marcher *marcher, int cell)
{
    EACH (other, turn->present[cell])
        if (force_is_fleet(other->force) && force_strength(other->force) &&
            are_hostile(turn, marcher, other))
            return true;
    return false;
}

static fixed cost_of(const struct turn *turn, const struct force *force, enum direction direction,
                     bool bridged)
{
    struct gait gait = force_gait(&turn->rules->move, force);

    gait.bridged = bridged;
    return map_way_cost(turn->map, &turn->rules->move, force->at, direction, turn->season, gait);
}

static fixed price(struct turn *turn, struct marcher *marcher, enum direction direction, fixed cost)
{
    const struct force *force = marcher->force;
    int far_bank = grid_neighbour(&turn->map->grid, force->at, direction);

    marcher->bridging = 0;
    if (marcher->riding || force_is_fleet(force) ||
        !map_crosses_river(turn->map, force->at, direction) ||
        (!has_bridge(turn, marcher, force->at) && !has_bridge(turn, marcher, far_bank)))
        return cost;

    fixed wading = cost_of(turn, force, direction, false);
    fixed saving = wading - cost_of(turn, force, direction, true);
    bool denied = has_warships(turn, marcher, force->at) || has_warships(turn, marcher, far_bank);

    marcher->bridging = denied ? -saving : saving;
    return denied ? wading : wading - saving;
}

static void stepped(struct turn *turn, struct marcher *marcher, int from)
{
    if (!marcher->bridging)
        return;

    struct event *event = force_event(turn, "pontoon.bridge", marcher);

    note(turn, event, marcher->bridging > 0 ? "saved" : "denied",
         value_fixed(MAX(marcher->bridging, -marcher->bridging)));
    note_cell(turn, event, "from", from);
    marcher->bridging = 0;
}

const struct march_hooks pontoon_hooks = {.price = price, .stepped = stepped};
