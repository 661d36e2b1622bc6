/* What going short does to a force. */
#include "engine/supply/larder.h"

#include "engine/rehearsal.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

/*
 * The force judges by what its side knows: the terrain, its side's places and depots, and such
 * devastation as it has seen.
 */
static fixed known_yield(const struct turn *turn, const struct marcher *marcher, int cell)
{
    const struct supply_rules *rules = &turn->rules->supply;
    const struct sighting *sighting = side_sighting(side_of(turn, marcher), cell);
    const struct terrain *terrain = turn->map->cells[cell].terrain;
    fixed value = terrain->impassable ? 0 : terrain->supply[turn->season];

    if (is_friendly_place(turn, marcher->force->side, cell))
        value += rules->place;
    return sighting && sighting->devastated ? ratio_of(rules->devastation.yield, value) : value;
}

static bool feeds_better(const struct turn *turn, const struct marcher *marcher, int cell)
{
    const struct depot *depot = index_get_number(&turn->world->depot_at, cell);

    return (depot && depot->side == marcher->force->side && depot->supply) ||
           known_yield(turn, marcher, cell) > known_yield(turn, marcher, marcher->force->at);
}

/* Whether what it gathers and carries would come to half rations or less on this step. */
static bool is_hungry_step(const struct turn *turn, const struct marcher *marcher, int to,
                           enum direction direction)
{
    const struct supply_rules *rules = &turn->rules->supply;
    const struct force *force = marcher->force;
    const struct depot *depot = friendly_depot(turn, marcher, force->at);
    fixed cost = map_step_cost(turn->map, &turn->rules->move, force->at, direction, turn->season,
                               force_has_train(force));
    fixed needed = fixed_times(cost, force_ration(rules, force)) * rules->rations / marcher->pace;
    fixed found = fixed_times(cost, land_yield(turn, marcher, to, false)) +
                  force_carried_supply(force) + (depot ? depot->supply : 0);

    return needed && !exceeds(found, needed, rules->refusal) &&
           !port_feeds(turn, marcher, force->at);
}

/* One of the nearest cells that would feed it better, if there are any and `to` is toward none. */
static int relief_forsaken(struct turn *turn, const struct marcher *marcher, int to)
{
    const struct grid *grid = &turn->map->grid;
    int at = marcher->force->at;
    int_list cells = {0};

    for (int range = 1; range <= turn->rules->supply.refusal_range; range++) {
        int forsaken = NOWHERE;

        grid_cells_within(turn->arena, grid, at, range, &cells);
        EACH (cell, cells) {
            if (grid_distance(grid, at, cell) != range || !feeds_better(turn, marcher, cell))
                continue;
            if (grid_distance(grid, to, cell) < range)
                return NOWHERE;
            forsaken = cell;
        }
        if (forsaken != NOWHERE)
            return forsaken;
    }
    return NOWHERE;
}

/* supply.refuse: a step that it has banked toward was begun already, and is not refused. */
bool hunger_allows_step(struct turn *turn, struct marcher *marcher, int to)
{
    const struct force *force = marcher->force;
    struct larder *larder = larder_of(turn, marcher);
    enum direction direction;
    int relief = NOWHERE;

    grid_direction(&turn->map->grid, force->at, to, &direction);
    if (force->entered_hungry && !(force->banked && force->heading == direction) &&
        is_hungry_step(turn, marcher, to, direction))
        relief = relief_forsaken(turn, marcher, to);
    if (relief != NOWHERE && !larder->refusing) {
        struct event *event = force_event(turn, "supply.refuse", marcher);

        note_cell(turn, event, "to", to);
        note_cell(turn, event, "better", relief);
    }
    larder->refusing = relief != NOWHERE;
    return !larder->refusing;
}

static void roll_for_hunger(struct turn *turn, struct marcher *marcher, int points)
{
    const struct attrition_rules *rules = &turn->rules->supply.attrition;
    int roll = turn_roll(turn, "supply.attrition", marcher, rules->losses.count);
    int column =
        MIN((int)div_up(points, rules->points_per_column), rules->losses.at[roll - 1].count);
    int percent = table_read(rules->losses, roll, column);
    struct event *event = force_event(turn, "supply.attrition", marcher);

    note(turn, event, "points", value_whole(points));
    note(turn, event, "column", value_whole(column));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "percent", value_whole(percent));

    struct event *loss = units_lose(turn, marcher, percent, event->rule);

    note_if(turn, event, "losses", loss);
    if (loss) {
        note(turn, loss, "points", value_whole(points));
        note(turn, loss, "roll", value_whole(roll));
    }
}

/* supply.attrition */
void hunger_attrition(struct turn *turn, struct marcher *marcher)
{
    const struct attrition_rules *rules = &turn->rules->supply.attrition;
    struct force *force = marcher->force;
    int points = force->attrition;

    if (!points)
        return;
    if (turn->rehearsal)
        rehearsal_risk(turn, marcher, "supply.attrition", rules->losses,
                       (int)div_up(points, rules->points_per_column), (ratio){1, 1});
    else
        roll_for_hunger(turn, marcher, points);
    force->attrition -= MIN(points, MAX((int)ratio_of(rules->shed, points), rules->least_shed));
}
