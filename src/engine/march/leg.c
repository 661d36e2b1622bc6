/* Steps and pauses, and the bank. */
#include "engine/march/leg.h"

#include "engine/units/units.h"

static enum direction way_to(const struct turn *turn, int from, int to)
{
    enum direction direction;

    grid_direction(&turn->map->grid, from, to, &direction);
    return direction;
}

static void note_bank(struct turn *turn, const struct marcher *marcher, const char *fate)
{
    note(turn, force_event(turn, "move.bank", marcher), fate, value_fixed(marcher->force->banked));
}

/* move.bank: standing forfeits it. */
static void stand(struct turn *turn, const struct marcher *marcher)
{
    if (marcher->force->banked)
        note_bank(turn, marcher, "forfeited");
    marcher->force->banked = marcher->force->owed = 0;
}

/* march.slow: it spends what it has evenly through the segment, so each MP takes longer. */
static fixed time_to_spend(const struct leg *leg, fixed points)
{
    return points * FULL_VIGOUR / leg->vigour;
}

static fixed spent_in(const struct leg *leg, fixed time)
{
    return time * leg->vigour / FULL_VIGOUR;
}

/* move.bank: spent by going on, forfeited by turning, and owed by turning back. */
static fixed bank_toward(const struct turn *turn, const struct force *force,
                         enum direction direction)
{
    int degrees = grid_degrees_between(&turn->map->grid, force->heading, direction);

    if (!degrees)
        return force->banked;
    return degrees > turn->rules->move.free_turn ? -force->banked : 0;
}

static fixed price_of(struct turn *turn, struct marcher *marcher, enum direction direction)
{
    const struct force *force = marcher->force;
    fixed cost = map_way_cost(turn->map, &turn->rules->move, force->at, direction, turn->season,
                              force_gait(&turn->rules->move, force));

    EACH (hooks, turn->hooks)
        if (hooks->price)
            cost = hooks->price(turn, marcher, direction, cost);
    return cost;
}

static fixed due_after(const struct turn *turn, const struct leg *leg, enum direction direction,
                       fixed cost)
{
    const struct force *force = leg->marcher->force;

    return leg->clock +
           time_to_spend(leg, force->owed + MAX(0, cost - bank_toward(turn, force, direction)));
}

static bool may_begin(struct turn *turn, struct leg *leg, int to)
{
    struct marcher *marcher = leg->marcher;
    enum direction direction = way_to(turn, marcher->force->at, to);

    leg->too_far = leg->forced && due_after(turn, leg, direction,
                                            price_of(turn, marcher, direction)) > leg->allowance;
    if (leg->too_far)
        return false;
    if (hooks_allow_step(turn, marcher, to))
        return true;
    stand(turn, marcher);
    return false;
}

static void begin_step(struct turn *turn, struct leg *leg, int to)
{
    struct marcher *marcher = leg->marcher;
    struct force *force = marcher->force;
    enum direction direction = way_to(turn, force->at, to);
    fixed cost = price_of(turn, marcher, direction);
    fixed credit = bank_toward(turn, force, direction);
    fixed due = due_after(turn, leg, direction, cost);

    if (force->banked && credit <= 0)
        note_bank(turn, marcher, credit ? "owed" : "forfeited");
    /* A bank from dearer weather may be worth more than the step. */
    force->banked = MAX(0, credit - cost);
    force->heading = direction;
    marcher->activity = MARCHING;
    marcher->target = to;
    leg->cost = cost;
    leg->minimum = leg->clock == 0 && !force->owed && due > leg->allowance;
    leg->due = leg->minimum ? leg->allowance : due;
}

static struct step take_step(step_list *route)
{
    route->count--;
    route->room--;
    return *route->at++;
}

/* Dropping a unit takes no time. */
static void drop_units(struct turn *turn, struct marcher *marcher)
{
    step_list *route = &marcher->force->route;

    while (route->count && route->at[0].kind == STEP_DROP)
        units_drop(turn, marcher, take_step(route).unit);
}

void leg_decide(struct turn *turn, struct leg *leg)
{
    struct marcher *marcher = leg->marcher;
    const step_list *route = &marcher->force->route;

    if (marcher->resting) {
        stand(turn, marcher);
        return;
    }
    /* Before it drops a unit, since a march that goes wrong drops none. */
    if (march_table_is_due(turn, leg)) {
        if (!may_begin(turn, leg, route_next_cell(*route)))
            return;
        march_table_roll(turn, leg);
        if (marcher->activity == PINNED)
            return;
    }
    drop_units(turn, marcher);
    if (route->count && route->at[0].kind == STEP_MARCH && (marcher->speed || marcher->riding)) {
        if (may_begin(turn, leg, route->at[0].cell))
            begin_step(turn, leg, route->at[0].cell);
        return;
    }
    stand(turn, marcher);
    if (route->count && route->at[0].kind != STEP_MARCH && !leg->forced) {
        marcher->activity = route->at[0].kind == STEP_FORAGE ? FORAGING : WORKING;
        leg->due = leg->clock + route->at[0].points;
    }
}

/* The rule under which its journey is told. */
static const char *way_of_going(const struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;

    if (marcher->riding)
        return "rail.move";
    if (force_is_fleet(force))
        return turn->rules->move.river.sail[SUMMER] ? "river.sail" : "move.sea";
    return turn->rules->move.leader.speed && force_is_leaders_alone(force) ? "move.leader"
                                                                           : "move.cost";
}

static void enter(struct turn *turn, struct leg *leg, int to)
{
    struct marcher *marcher = leg->marcher;
    struct force *force = marcher->force;
    int from = force->at;

    if (!leg->account) {
        leg->account = force_event(turn, way_of_going(turn, marcher), marcher);
        note_cell(turn, leg->account, "from", from);
    }
    leg->rivers += !force_is_fleet(force) && map_crosses_river(turn->map, from, force->heading);
    leg->paid += leg->cost;
    leg->arrived = spent_in(leg, leg->clock);
    list_add(turn->arena, &leg->path, to);
    turn_move(turn, marcher, to);
    if (leg->minimum) {
        struct event *event = force_event(turn, "move.minimum", marcher);

        note(turn, event, "cost", value_fixed(leg->cost));
        note(turn, event, "allowance", value_fixed(spent_in(leg, leg->allowance)));
    }
    if (force->route.count && force->route.at[0].kind == STEP_MARCH)
        force->heading = way_to(turn, to, force->route.at[0].cell);
    else
        force->banked = 0;
    hooks_tell_step(turn, marcher, from);
    if (marcher->activity != PINNED)
        drop_units(turn, marcher);
}

void leg_complete(struct turn *turn, struct leg *leg)
{
    struct step step = take_step(&leg->marcher->force->route);

    if (step.kind == STEP_MARCH) {
        enter(turn, leg, step.cell);
        return;
    }
    EACH (hooks, turn->hooks)
        if (hooks->paused)
            hooks->paused(turn, leg->marcher, &step);
}

/* move.allowance: why a force with a route had no marching in this segment, or NULL. */
static const char *reason_to_wait(const struct marcher *marcher)
{
    if (!marcher->force->route.count)
        return NULL;
    if (marcher->resting)
        return marcher->sallying ? "sally" : "resting";
    return !marcher->speed && marcher->force->route.at[0].kind == STEP_MARCH ? "immobile" : NULL;
}

/* move.bank: what a reconnaissance costs is paid before anything toward the step. */
static void bank(struct turn *turn, const struct leg *leg)
{
    struct force *force = leg->marcher->force;
    fixed paid = leg->cost - spent_in(leg, leg->due - leg->allowance);

    force->owed = CLAMP(-paid, 0, force->owed);
    force->banked = paid + force->owed;
    if (!force->owed)
        note_bank(turn, leg->marcher, "banked");
}

void leg_finish(struct turn *turn, struct leg *leg)
{
    struct marcher *marcher = leg->marcher;
    struct force *force = marcher->force;

    if (leg->account) {
        leg->account->at = leg->path.at[leg->path.count - 1];
        note_cells(turn, leg->account, "path", leg->path);
        note(turn, leg->account, "cost", value_fixed(leg->paid));
        note_amount(turn, leg->account, "rivers", fixed_of(leg->rivers));
        note_if(turn, leg->account, "forced", leg->forced);
    }
    if (!is_alive(marcher))
        return;
    if (!leg->forced && reason_to_wait(marcher))
        note(turn, force_event(turn, "move.allowance", marcher), "reason",
             value_text(reason_to_wait(marcher)));
    if (leg->astray) {
        force_halt(force);
        force->banked = force->owed = 0;
    } else if (marcher->activity == MARCHING) {
        bank(turn, leg);
    } else if (marcher->activity == FORAGING || marcher->activity == WORKING) {
        force->route.at[0].points = leg->due - leg->allowance;
    } else if (marcher->activity == PINNED) {
        force->banked = force->owed = 0;
    }
    marcher->target = force->at;
}
