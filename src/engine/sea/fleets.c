/* move.sea: where ships and their passengers may go. */
#include "engine/sea/sea.h"

#include "engine/city/city.h"
#include "engine/intel/intel.h"
#include "engine/units/units.h"

static bool turn_back(struct turn *turn, const struct marcher *marcher, const char *rule, int to,
                      const char *reason)
{
    struct event *event = force_event(turn, rule, marcher);

    note_cell(turn, event, "to", to);
    note(turn, event, "reason", value_text(reason));
    force_halt(marcher->force);
    return false;
}

static bool hostile_fleet_lies_at(const struct turn *turn, const struct marcher *marcher, int cell)
{
    EACH (other, turn->present[cell])
        if (force_is_fleet(other->force) && are_hostile(turn, marcher, other))
            return true;
    return false;
}

static bool may_step(struct turn *turn, struct marcher *marcher, int to)
{
    const struct force *force = marcher->force;
    const struct terrain *ahead = turn->map->cells[to].terrain;

    if (force_is_fleet(force))
        return is_navigable(ahead) ||
               (map_has_port(turn->map, to) && is_friendly_place(turn, force->side, to) &&
                is_navigable(turn->map->cells[force->at].terrain)) ||
               turn_back(turn, marcher, "move.sea", to, "closed");
    if (!ahead->impassable)
        return !is_navigable(ahead) || !hostile_fleet_lies_at(turn, marcher, to) ||
               turn_back(turn, marcher, "move.sea", to, "strait");
    /* move.leader; a fleet that has lost its last ship leaves its admiral such a route too. */
    if (force_gait(&turn->rules->move, force).element != BY_EITHER)
        return turn_back(turn, marcher, "move.leader", to, "closed");
    if (footing_of(turn, marcher) == AFLOAT)
        return true;
    if (!map_has_port(turn->map, force->at) || !is_friendly_place(turn, force->side, force->at))
        return turn_back(turn, marcher, "move.leader", to, "closed");
    return !port_is_blockaded(turn, force->side, force->at) ||
           turn_back(turn, marcher, "move.leader", to, "blockade");
}

static fixed cargo_of(const struct turn *turn, const struct marcher *fleet)
{
    fixed cargo = 0;

    EACH (passenger, fleet->passengers)
        cargo += force_bulk(&turn->rules->supply, passenger->force);
    return cargo;
}

bool fleet_embark(struct turn *turn, struct marcher *fleet, struct marcher *troops)
{
    if (!force_is_fleet(fleet->force) || force_is_fleet(troops->force) ||
        cargo_of(turn, fleet) + force_bulk(&turn->rules->supply, troops->force) >
            force_hold(fleet->force))
        return false;
    note(turn, force_event(turn, "move.sea", troops), "boarded", value_text(fleet->force->id));
    turn_leave_cell(turn, troops);
    regroup_embark(troops->force, fleet->force);
    regroup_plan_landing(turn->world->arena, turn->world->setting, fleet->force);
    troops->target = fleet->force->at;
    list_add(turn->arena, &turn->present[troops->target], troops);
    list_add(turn->arena, &fleet->passengers, troops);
    return true;
}

/* False if it will not or cannot go ashore there. */
static bool land(struct turn *turn, struct marcher *troops, int beach)
{
    struct force *force = troops->force;
    const char *fleet = force->aboard;
    int from = force->at;

    if (beach != from && !hooks_allow_step(turn, troops, beach))
        return false;

    struct event *event = force_event(turn, "move.sea", troops);

    event->at = beach;
    note(turn, event, "landed", value_text(fleet));
    force->aboard = NULL;
    if (beach == from) {
        /* The quay is inside the walls. */
        force->within = walls_are_friendly(turn, troops) && enemy_in_the_open(turn, troops, beach);
        return true;
    }
    turn_move(turn, troops, beach);
    hooks_tell_step(turn, troops, from);
    return true;
}

static void paused(struct turn *turn, struct marcher *fleet, const struct step *pause)
{
    marcher_list passengers = fleet->passengers;

    if (pause->kind != STEP_LAND)
        return;
    fleet->passengers = (marcher_list){0};
    /* They go ashore together, so that none is overrun for being the first. */
    EACH (troops, passengers) {
        troops->arriving = is_alive(troops);
        troops->target = pause->cell;
    }
    EACH (troops, passengers) {
        troops->arriving = false;
        troops->target = troops->force->at;
        if (is_alive(troops) && !land(turn, troops, pause->cell))
            list_add(turn->arena, &fleet->passengers, troops);
    }
    if (fleet->passengers.count)
        regroup_plan_landing(turn->world->arena, turn->world->setting, fleet->force);
    intel_show_watchers(turn, fleet->force->at);
}

const struct march_hooks sea_hooks = {.may_step = may_step, .paused = paused};

static void drown(struct turn *turn, struct marcher *troops, int percent)
{
    struct event *event = force_event(turn, "battle.naval", troops);

    note(turn, event, "drowned", value_whole(percent));
    if (percent < 100) {
        struct event *loss = units_lose(turn, troops, percent, event->rule);

        note_if(turn, event, "losses", loss);
        if (loss)
            note_if(turn, loss, "aboard", true);
        return;
    }
    note_amount(turn, event, "supply_lost", force_carried_supply(troops->force));
    leaders_capture(turn, troops, NULL);
    turn_remove_force(turn, troops);
}

/* A train has no stacking to lose its share of, so trains go down until the rest have room. */
static void sink_trains(struct turn *turn, const struct marcher *fleet)
{
    EACH (troops, fleet->passengers) {
        const unit_list *units = &troops->force->units;

        for (int i = units->count - 1; i >= 0; i--)
            if (unit_is_train(units->at[i]) && cargo_of(turn, fleet) > fleet->hold)
                units_destroy(turn, troops, units->at[i], "battle.naval");
    }
}

/* In port they can walk ashore from a fleet that has lost ships. */
void fleet_count_passengers(struct turn *turn, struct marcher *fleet)
{
    marcher_list passengers = fleet->passengers;
    fixed before = fleet->hold;
    bool in_port = !is_navigable(turn->map->cells[fleet->force->at].terrain);
    bool gone = !force_is_fleet(fleet->force);

    fleet->hold = force_hold(fleet->force);

    int percent = gone ? 100 : (int)div_up(100 * MAX(0, before - fleet->hold), MAX(1, before));

    EACH (troops, passengers) {
        if (!is_alive(troops) || !percent)
            continue;
        if (in_port)
            land(turn, troops, fleet->force->at);
        else
            drown(turn, troops, percent);
    }
    if (percent && !in_port)
        sink_trains(turn, fleet);
    fleet->passengers.count = 0;
    EACH (troops, passengers)
        if (is_alive(troops) && troops->force->aboard)
            list_add(turn->arena, &fleet->passengers, troops);
}

void fleets_count_passengers(struct turn *turn)
{
    EACH (marcher, turn->marchers)
        if (marcher->hold || marcher->passengers.count)
            fleet_count_passengers(turn, marcher);
}
