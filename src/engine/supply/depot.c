/* Depots, and loading trains. */
#include "engine/supply/larder.h"

struct depot *friendly_depot(const struct turn *turn, const struct marcher *marcher, int cell)
{
    struct depot *depot = index_get_number(&turn->world->depot_at, cell);

    return depot && standing_between(turn, marcher->force->side, depot->side) == ALLIED ? depot
                                                                                        : NULL;
}

static fixed depot_limit(const struct turn *turn, const struct force *force)
{
    return fixed_times(turn->rules->supply.depot, force_stacking(force));
}

/* supply.depot: a cell holds one, so nothing can be built beside a stranger's. */
static void build(struct turn *turn, struct marcher *marcher, fixed surplus)
{
    struct world *world = turn->world;
    const struct force *force = marcher->force;
    fixed limit = depot_limit(turn, force);

    if (surplus && limit && !index_get_number(&world->depot_at, force->at)) {
        struct depot *founded = NEW(world->arena, struct depot);

        *founded = (struct depot){.at = force->at, .side = force->side};
        list_add(world->arena, &world->depots, founded);
        index_put_number(world->arena, &world->depot_at, force->at, founded);
    }

    struct depot *depot = friendly_depot(turn, marcher, force->at);

    if (depot) {
        fixed stored = draw(&surplus, limit - depot->supply);

        depot->supply += stored;
        larder_of(turn, marcher)->to_depot += stored;
    }
}

/* supply.train: it loads what it gathers in a friendly place, and what a friendly depot holds. */
static void load(struct turn *turn, struct marcher *marcher, fixed surplus)
{
    const struct force *force = marcher->force;
    struct depot *depot = friendly_depot(turn, marcher, force->at);

    if (!is_friendly_place(turn, marcher->force->side, force->at))
        surplus = 0;
    EACH (unit, force->units) {
        fixed room = unit_is_train(unit) ? train_room(&turn->rules->move) - unit->supply : 0;
        fixed loaded = draw(&surplus, room);

        if (depot)
            loaded += draw(&depot->supply, room - loaded);
        unit->supply += loaded;
        larder_of(turn, marcher)->to_trains += loaded;
    }
}

void depot_store_surplus(struct turn *turn, struct marcher *marcher, fixed surplus)
{
    if (marcher->force->task == TASK_DEPOT)
        build(turn, marcher, surplus);
    else if (marcher->force->task == TASK_LOAD)
        load(turn, marcher, surplus);
}

/* supply.carry */
void depot_fill_packs(struct turn *turn, struct marcher *marcher, int cell)
{
    struct force *force = marcher->force;
    struct depot *depot = friendly_depot(turn, marcher, cell);

    if (!depot)
        return;

    fixed drawn =
        draw(&depot->supply, force_pack_room(&turn->rules->supply, force) - force->supply);

    force->supply += drawn;
    if (drawn) {
        struct event *event = force_event(turn, "supply.carry", marcher);

        event->at = cell;
        note(turn, event, "drawn", value_fixed(drawn));
    }
}

void depots_fall(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        struct depot *depot = index_get_number(&turn->world->depot_at, marcher->force->at);

        if (!depot || sole_holder(turn, depot->at, depot->side) != marcher)
            continue;

        struct event *won = force_event(turn, "supply.depot", marcher);
        struct event *lost = side_event(turn, "supply.depot", depot->side, depot->at);

        note_if(turn, won, "captured", true);
        note(turn, won, "supply", value_fixed(depot->supply));
        note_if(turn, lost, "fallen", true);
        note(turn, lost, "supply", value_fixed(depot->supply));
        note_side(turn, lost, "enemy", marcher->force->side);
        depot->side = marcher->force->side;
    }
}

static bool building_is_done(struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;
    const struct depot *depot = index_get_number(&turn->world->depot_at, force->at);

    if (depot && !friendly_depot(turn, marcher, force->at)) {
        lapse_event(turn, marcher, "DEPOT", "taken");
        return true;
    }
    return (depot ? depot->supply : 0) >= depot_limit(turn, force);
}

static bool loading_is_done(struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;
    const struct depot *depot = friendly_depot(turn, marcher, force->at);
    bool room = false;

    EACH (unit, force->units)
        room = room || (unit_is_train(unit) && unit->supply < train_room(&turn->rules->move));
    if (!room || is_friendly_place(turn, force->side, force->at) || (depot && depot->supply))
        return !room;
    lapse_event(turn, marcher, "LOAD", "empty");
    return true;
}

void depots_end_tasks(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        enum task task = is_alive(marcher) ? marcher->force->task : TASK_NONE;

        if ((task == TASK_DEPOT && building_is_done(turn, marcher)) ||
            (task == TASK_LOAD && loading_is_done(turn, marcher)))
            marcher->force->task = TASK_NONE;
    }
}
