/* unit.detach: a brigade leaves its force on an order of its own, and finds its way back. */
#include "engine/brigade/brigade.h"

#include "engine/units/units.h"
#include "world/army.h"
#include "world/search.h"

static struct index units_by_id(struct turn *turn)
{
    struct index units = {0};

    EACH (marcher, turn->marchers)
        EACH (unit, marcher->force->units)
            index_put(turn->arena, &units, unit->id, unit);
    return units;
}

void brigades_detach(struct turn *turn)
{
    struct index units = {0};

    EACH (order, turn->orders) {
        if (!order->detaches || order->withdrawn || turn_find(turn, order->side, order->force))
            continue;
        units = units.used ? units : units_by_id(turn);

        struct unit *unit = index_get(&units, order->force);
        struct marcher *from = unit ? turn_find(turn, order->side, unit->force) : NULL;

        if (from && from->force->aboard)
            lapse_event(turn, from, "SPLIT", "units");
        else if (from)
            units_detach(turn, from, unit);
    }
}

/* The force that it is to join, or NULL if there is none to be joined. */
static struct marcher *parent_of(const struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;
    struct marcher *parent = force->parent ? turn_find(turn, force->side, force->parent) : NULL;

    if (!parent || parent == marcher || footing_of(turn, parent) != ASHORE ||
        footing_of(turn, marcher) != ASHORE ||
        army_objection(turn->arena, turn->rules, force, parent->force, force->units))
        return NULL;
    return regroup_has_room(parent->force, force->units) ? parent : NULL;
}

static void give_up(struct turn *turn, const struct marcher *marcher, const char *reason)
{
    lapse_event(turn, marcher, "REJOIN", reason);
    force_halt(marcher->force);
}

void brigades_rejoin(struct turn *turn)
{
    /* army.reorganise: nothing joins a force but at the opening. */
    if (turn->rules->armies.reorganise && turn->segment != OPENING)
        return;
    EACH (marcher, turn->marchers) {
        if (marcher->force->task != TASK_REJOIN || !is_alive(marcher))
            continue;

        struct marcher *parent = parent_of(turn, marcher);

        if (!parent)
            give_up(turn, marcher, "parent");
        else if (parent->force->at == marcher->force->at)
            units_rejoin(turn, marcher, parent);
    }
}

/* Where the force will be in about a turn's march. One that is rejoining has no route to go by. */
static int meeting_place(const struct turn *turn, const struct force *force)
{
    const struct move_rules *rules = &turn->rules->move;
    fixed allowance = force->task == TASK_REJOIN ? 0 : fixed_of(force_speed(rules, force));
    enum direction direction;
    int at = force->at;

    EACH (step, force->route) {
        if (step.kind != STEP_MARCH || !grid_direction(&turn->map->grid, at, step.cell, &direction))
            continue;
        allowance -=
            map_way_cost(turn->map, rules, at, direction, turn->season, force_gait(rules, force));
        if (allowance < 0)
            break;
        at = step.cell;
    }
    return at;
}

void brigades_set_out(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;
        const struct marcher *parent =
            force->task == TASK_REJOIN && is_alive(marcher) ? parent_of(turn, marcher) : NULL;

        if (!parent)
            continue;

        struct journey journey = {force->at, meeting_place(turn, parent->force), turn->season,
                                  .gait = force_gait(&turn->rules->move, force)};

        force->route = (step_list){0};
        if (!search_route(turn->world->arena, turn->world->setting, side_of(turn, marcher), journey,
                          &force->route))
            give_up(turn, marcher, "way");
    }
}
