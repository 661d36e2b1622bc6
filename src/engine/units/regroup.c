/*
 * unit.regroup and unit.reinforce. The orders were sound when they were read, but a mutiny or a
 * delayed reinforcement may have spoilt one since.
 */
#include "engine/units/units.h"

#include "engine/sea/sea.h"

static const char *const regrouping_orders[] = {
    [REGROUP_SPLIT] = "SPLIT",
    [REGROUP_TRANSFER] = "TRANSFER",
    [REGROUP_JOIN] = "JOIN",
    [REGROUP_EMBARK] = "EMBARK",
};

static void move_units(struct turn *turn, struct marcher *from, struct marcher *to, unit_list units,
                       const char *how)
{
    struct event *event = force_event(turn, "unit.regroup", from);
    bool giver_marched = from->force->route.count;
    bool taker_marched = to->force->route.count;

    note(turn, event, "result", value_text(how));
    note(turn, event, "units", value_text(units_roll_call(turn, units)));
    note(turn, event, "other", value_text(to->force->id));
    regroup_move(turn->world->arena, &turn->rules->supply, from->force, to->force, units);
    from->hold = force_hold(from->force);
    to->hold = force_hold(to->force);
    if (!is_alive(from))
        turn_leave_cell(turn, from);
    else if (giver_marched && !from->force->route.count)
        lapse_event(turn, from, "MOVE", "troops");
    if (taker_marched && !to->force->route.count)
        lapse_event(turn, to, "MOVE", "troops");
}

static struct marcher *split_off(struct turn *turn, struct marcher *from, unit_list units,
                                 const char *id, const char *how)
{
    struct arena *arena = turn->world->arena;
    struct marcher *to =
        turn_found(turn, regroup_offshoot(arena, from->force, arena_strdup(arena, id)));

    to->lot = from->lot;
    move_units(turn, from, to, units, how);
    turn_set_pace(turn, to);
    return to;
}

static bool regroup(struct turn *turn, struct marcher *from, const struct order *order)
{
    struct marcher *to = turn_find(turn, order->side, order->other);
    unit_list units = order->how == REGROUP_JOIN
                          ? from->force->units
                          : regroup_pick(turn->arena, from->force, order->units);

    if (order->how == REGROUP_EMBARK)
        return to && fleet_embark(turn, to, from);
    if (!units.count)
        return false;
    if (order->how == REGROUP_SPLIT) {
        to = split_off(turn, from, units, order->other, "split");
        if (!turn_find(turn, order->side, order->other))
            turn_alias(turn, order->other, to);
        return true;
    }
    if (!to || regroup_would_mix(units, to->force))
        return false;
    move_units(turn, from, to, units, order->how == REGROUP_JOIN ? "joined" : "transferred");
    return true;
}

void units_regroup(struct turn *turn)
{
    EACH (order, turn->orders) {
        if (order->kind != ORDER_REGROUP || order->withdrawn)
            continue;

        struct marcher *from = turn_find(turn, order->side, order->force);

        if (from && !regroup(turn, from, order))
            lapse_event(turn, from, regrouping_orders[order->how], "units");
    }
}

void units_drop(struct turn *turn, struct marcher *marcher, const char *unit)
{
    unit_list units = regroup_pick(turn->arena, marcher->force, (text_list){&unit, 1, 1});

    if (units.count && regroup_can_drop(marcher->force, units) && !marcher->passengers.count)
        split_off(turn, marcher, units, unit, "dropped");
    else
        lapse_event(turn, marcher, "DROP", "units");
}

static bool way_is_barred(const struct turn *turn, const struct force *force)
{
    const struct place *place = turn->map->cells[force->at].place;

    EACH (other, turn->present[force->at])
        if (standing_between(turn, force->side, other->force->side) == HOSTILE)
            return true;
    return place &&
           standing_between(turn, force->side, world_holding(turn->world, place)->owner) == HOSTILE;
}

/* All are judged before any arrives, so that of two enemies due in one cell neither comes first. */
void units_reinforce(struct turn *turn)
{
    force_list coming = {0};

    EACH (force, turn->world->forces) {
        if (!force->arrives || force->arrives > turn->number)
            continue;

        struct event *event = side_event(turn, "unit.reinforce", force->side, force->at);

        event->force = force->id;
        if (way_is_barred(turn, force)) {
            note_if(turn, event, "delayed", true);
            force->arrives = turn->number + 1;
        } else {
            list_add(turn->arena, &coming, force);
        }
    }
    EACH (force, coming) {
        force->arrives = 0;
        EACH (unit, force->units)
            unit->raised = unit->raised ? unit->raised : turn->number - 1;
        turn_enlist(turn, force);
    }
}
