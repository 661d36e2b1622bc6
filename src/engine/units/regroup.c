/*
 * unit.regroup and unit.reinforce. The orders were sound when they were read, but a mutiny or a
 * delayed reinforcement may have spoilt one since.
 */
#include "engine/units/units.h"

#include "engine/sea/sea.h"
#include "world/army.h"

static const char *const regrouping_orders[] = {
    [REGROUP_SPLIT] = "SPLIT",
    [REGROUP_TRANSFER] = "TRANSFER",
    [REGROUP_JOIN] = "JOIN",
    [REGROUP_EMBARK] = "EMBARK",
};

static struct event *regroup_event(struct turn *turn, const struct marcher *from, unit_list units,
                                   const char *how)
{
    struct event *event = force_event(turn, "unit.regroup", from);

    note(turn, event, "result", value_text(how));
    note(turn, event, "units", value_text(units_roll_call(turn, units)));
    return event;
}

static void move_units(struct turn *turn, struct marcher *from, struct marcher *to, unit_list units,
                       struct event *event)
{
    bool giver_marched = from->force->route.count;
    bool taker_marched = to->force->route.count;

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
                                 const char *id, struct event *event)
{
    struct arena *arena = turn->world->arena;
    struct marcher *to =
        turn_found(turn, regroup_offshoot(arena, from->force, arena_strdup(arena, id)));

    to->lot = from->lot;
    to->marched_in = from->marched_in;
    to->fought = from->fought;
    to->force->parent = rules_have_brigades(turn->rules) ? from->force->id : NULL;
    move_units(turn, from, to, units, event);
    turn_set_pace(turn, to);
    return to;
}

static unit_list pick(struct turn *turn, const struct marcher *from, text_list ids)
{
    return army_with_followers(turn->arena, turn->rules, from->force,
                               regroup_pick(turn->arena, from->force, ids));
}

static bool regroup(struct turn *turn, struct marcher *from, const struct order *order)
{
    struct marcher *to = turn_find(turn, order->side, order->other);
    unit_list units =
        order->how == REGROUP_JOIN ? from->force->units : pick(turn, from, order->units);

    if (order->how == REGROUP_EMBARK)
        return to && fleet_embark(turn, to, from);
    if (!units.count || army_objection(turn->arena, turn->rules, from->force,
                                       to && order->how != REGROUP_SPLIT ? to->force : NULL, units))
        return false;
    if (order->how == REGROUP_SPLIT) {
        to = split_off(turn, from, units, order->other, regroup_event(turn, from, units, "split"));
        if (!turn_find(turn, order->side, order->other))
            turn_alias(turn, order->other, to);
        return true;
    }
    if (!to || regroup_would_mix(units, to->force))
        return false;
    move_units(
        turn, from, to, units,
        regroup_event(turn, from, units, order->how == REGROUP_JOIN ? "joined" : "transferred"));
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
    const struct rules *rules = turn->rules;
    unit_list units = pick(turn, marcher, (text_list){&unit, 1, 1});

    if (army_objection(turn->arena, rules, marcher->force, NULL, units)) {
        lapse_event(turn, marcher, "DROP", "chief");
    } else if (!units.count || !regroup_can_drop(rules, marcher->force, units) ||
               marcher->passengers.count) {
        lapse_event(turn, marcher, "DROP", "units");
    } else if (rules->armies.drop) {
        struct event *event = force_event(turn, "army.drop", marcher);

        note(turn, event, "unit", value_text(unit));
        split_off(turn, marcher, units, unit, event)->resting = true;
    } else {
        split_off(turn, marcher, units, unit, regroup_event(turn, marcher, units, "dropped"));
    }
}

void units_detach(struct turn *turn, struct marcher *marcher, struct unit *unit)
{
    struct marcher *alone = split_off(turn, marcher, (unit_list){&unit, 1, 1}, unit->id,
                                      unit_event(turn, "unit.detach", marcher, unit));

    alone->force->winded = marcher->force->winded;
    if (!turn_find(turn, alone->force->side, unit->id))
        turn_alias(turn, unit->id, alone);
}

void units_rejoin(struct turn *turn, struct marcher *marcher, struct marcher *parent)
{
    struct event *event = force_event(turn, "unit.detach", marcher);
    struct force *force = parent->force;
    struct force was = *force;

    /* An HQ that was by itself keeps its orders, unless they may have led over the sea. */
    bool by_land = force_gait(&turn->rules->move, force).element == BY_LAND;

    force->route.count = by_land ? 0 : force->route.count;
    note_if(turn, event, "rejoined", true);
    move_units(turn, marcher, parent, marcher->force->units, event);
    if (by_land) {
        force->route = was.route;
        force->task = was.task;
    }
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
