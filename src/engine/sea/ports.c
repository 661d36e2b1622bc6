/* Blockade, and supply by sea. */
#include "engine/sea/sea.h"

#include "engine/battle/battle.h"
#include "engine/city/city.h"

/* The strength of the side's and its allies' ships in or off a port, less that of its enemies'. */
static fixed command_of_the_sea(const struct turn *turn, int side, int port)
{
    fixed balance = 0;

    for (int way = -1; way < DIRECTIONS; way++) {
        int near = way < 0 ? port : map_way(turn->map, port, (enum direction)way, BY_SEA);

        if (near == NOWHERE)
            continue;
        EACH (other, turn->present[near]) {
            enum standing standing = standing_between(turn, side, other->force->side);

            if (standing != NEUTRAL && force_is_fleet(other->force))
                balance += (standing == ALLIED ? 1 : -1) * force_strength(other->force);
        }
    }
    return balance;
}

bool port_is_blockaded(const struct turn *turn, int side, int cell)
{
    return command_of_the_sea(turn, side, cell) < 0;
}

bool port_is_shut_by(const struct turn *turn, int side, int cell)
{
    return command_of_the_sea(turn, side, cell) > 0;
}

static bool is_friendly_port(const struct turn *turn, int side, int cell)
{
    return cell != NOWHERE && map_has_port(turn->map, cell) && is_friendly_place(turn, side, cell);
}

bool port_feeds(const struct turn *turn, const struct marcher *marcher, int cell)
{
    int side = marcher->force->side;

    if (!turn->rules->supply.ports || !turn->world->setting->ports)
        return false;
    if (map_has_port(turn->map, cell) && cell == marcher->force->at &&
        is_besieging(turn, marcher) && port_is_shut_by(turn, side, cell))
        return true;
    for (int way = -1; way < (marcher->force->besieged ? 0 : DIRECTIONS); way++) {
        int near = way < 0 ? cell : grid_neighbour(&turn->map->grid, cell, (enum direction)way);

        if (is_friendly_port(turn, side, near) && !port_is_blockaded(turn, side, near))
            return true;
    }
    return false;
}

static bool lies_by_a_port(const struct turn *turn, const struct force *fleet)
{
    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++)
        if (is_friendly_port(turn, fleet->side, map_way(turn->map, fleet->at, direction, BY_SEA)))
            return true;
    return is_friendly_port(turn, fleet->side, fleet->at);
}

static void go_hungry(struct turn *turn, const struct marcher *marcher)
{
    int points = turn->rules->move.sea.attrition;

    marcher->force->attrition = MIN(marcher->force->attrition + points, MOST_ATTRITION);
    note(turn, force_event(turn, "supply.sea", marcher), "points", value_whole(points));
}

void fleets_use_stores(struct turn *turn)
{
    const struct sea_rules *rules = &turn->rules->move.sea;

    EACH (marcher, turn->marchers) {
        struct force *fleet = marcher->force;

        fleet->at_sea =
            force_is_fleet(fleet) && !lies_by_a_port(turn, fleet) ? fleet->at_sea + 1 : 0;
        if (fleet->at_sea <= rules->endurance || !rules->attrition ||
            turn->rules->supply.system != SUPPLY_FORAGE)
            continue;
        go_hungry(turn, marcher);
        EACH (passenger, marcher->passengers)
            go_hungry(turn, passenger);
    }
}

void fleets_flee_port(struct turn *turn, int cell, struct marcher *victor)
{
    struct party winners = party_of_one(turn, victor);
    marcher_list fleeing = {0};

    EACH (other, turn->present[cell])
        if (force_is_fleet(other->force) && are_hostile(turn, victor, other))
            list_add(turn->arena, &fleeing, other);
    EACH (fleet, fleeing) {
        struct party beaten = party_of_one(turn, fleet);

        battle_retreat(turn, &beaten, &winners);
    }
}
