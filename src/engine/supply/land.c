/* What the land gives. */
#include "engine/supply/larder.h"

#include "engine/laurels/laurels.h"

/* supply.gather: friends that draw on one cell share it by stacking; trains alone, evenly. */
static fixed share_of(const struct turn *turn, const struct marcher *marcher, int cell, fixed value)
{
    fixed others = 0;
    int sharers = 1;

    for (int way = -1; way < DIRECTIONS; way++) {
        int near = way < 0 ? cell : grid_neighbour(&turn->map->grid, cell, (enum direction)way);

        if (near == NOWHERE)
            continue;
        EACH (other, turn->present[near]) {
            if (other != marcher && other->target == cell &&
                standing_between(turn, marcher->force->side, other->force->side) == ALLIED &&
                footing_of(turn, other) == ASHORE) {
                others += force_stacking(other->force);
                sharers++;
            }
        }
    }
    if (sharers == 1)
        return value;

    fixed own = force_stacking(marcher->force);

    return own + others ? value * own / (own + others) : value / sharers;
}

fixed land_yield(const struct turn *turn, const struct marcher *marcher, int cell, bool foraging)
{
    const struct supply_rules *rules = &turn->rules->supply;
    fixed value =
        marcher->force->besieged ? 0 : turn->map->cells[cell].terrain->supply[turn->season];

    if (foraging)
        value = fixed_times(value, rules->foraging);
    if (is_friendly_place(turn, marcher->force->side, cell))
        value += rules->place;
    if (index_get_number(&turn->world->devastation_at, cell))
        value = ratio_of(rules->devastation.yield, value);
    return share_of(turn, marcher, cell, value);
}

/* supply.devastate */
void land_devastate(struct turn *turn, const struct marcher *marcher)
{
    struct world *world = turn->world;
    int cell = marcher->force->at;

    if (index_get_number(&world->devastation_at, cell)) {
        lapse_event(turn, marcher, "DEVASTATE", "waste");
        return;
    }

    struct devastation *devastation = NEW(world->arena, struct devastation);

    *devastation = (struct devastation){cell, turn->number};
    list_add(world->arena, &world->devastation, devastation);
    index_put_number(world->arena, &world->devastation_at, cell, devastation);
    force_event(turn, "supply.devastate", marcher);
    laurels_for_raid(turn, marcher);
}

void land_recover(struct turn *turn)
{
    if (setting_land_recovers(turn->world->setting, turn->number)) {
        turn->world->devastation.count = 0;
        turn->world->devastation_at = (struct index){0};
    }
}
