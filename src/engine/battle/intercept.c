/* move.intercept, and battle.meeting, which takes its place on land where the rules have it. */
#include "engine/battle/battle.h"

#include "engine/army/demoralize.h"
#include "engine/army/recon.h"
#include "engine/intel/intel.h"
#include "engine/units/units.h"

/* Whether there is a way of at most so many steps. A fleet does not cut through a port. */
static bool can_reach(struct turn *turn, int from, int to, int steps, enum element element)
{
    struct index reached = {0};
    int_list front = {0};

    list_add(turn->arena, &front, from);
    while (steps-- > 0) {
        int_list next = {0};

        EACH (cell, front) {
            for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
                int near = map_way(turn->map, cell, direction, element);

                if (near == NOWHERE || index_get_number(&reached, near) ||
                    (element == BY_SEA && !map_floats(turn->map, near)))
                    continue;
                if (near == to)
                    return true;
                index_put_number(turn->arena, &reached, near, turn);
                list_add(turn->arena, &next, near);
            }
        }
        front = next;
    }
    return false;
}

static bool is_ready(const struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;

    return marcher->speed && marcher->activity != PINNED && !marcher->resting && !force->winded &&
           force_strength(force) && !force_is_demoralized(force) &&
           !enemy_stands_at(turn, marcher, force->at);
}

static int by_lot(const void *a, const void *b)
{
    return COMPARE((*(struct marcher *const *)a)->lot, (*(struct marcher *const *)b)->lot);
}

static bool is_meeting(const struct turn *turn, const struct marcher *quarry)
{
    return turn->rules->battle.meeting.range && footing_of(turn, quarry) == ASHORE;
}

static marcher_list lying_in_wait(struct turn *turn, const struct marcher *quarry)
{
    const struct intercept_rules *rules = &turn->rules->move.intercept;
    bool at_sea = footing_of(turn, quarry) == AFLOAT;
    int usual = at_sea ? rules->fleet_range : rules->range;
    int range = is_meeting(turn, quarry) ? turn->rules->battle.meeting.range : usual;
    int cell = quarry->force->at;
    marcher_list hunters = {0};

    grid_cells_within(turn->arena, &turn->map->grid, cell, range, &turn->near);
    EACH (near, turn->near)
        EACH (other, turn->present[near])
            if (other->force->stance == STANCE_INTERCEPT && can_meet(turn, other, quarry) &&
                is_ready(turn, other) && side_knows_enemy_at(side_of(turn, other), cell) &&
                intel_watches(turn, other->force->side, cell) &&
                can_reach(turn, near, cell, range, at_sea ? BY_SEA : BY_LAND))
                list_add(turn->arena, &hunters, other);
    list_sort(&hunters, by_lot);
    return hunters;
}

/*
 * The hunter's side is told the modifier, so nothing in it may depend on the quarry, of which it
 * sees only a chit.
 */
static bool roll_to_intercept(struct turn *turn, const struct marcher *hunter,
                              const struct marcher *quarry)
{
    const struct intercept_rules *rules = &turn->rules->move.intercept;
    const struct force *force = hunter->force;
    int cell = quarry->force->at;
    enum direction direction;
    bool river = !force_is_fleet(force) &&
                 grid_direction(&turn->map->grid, force->at, cell, &direction) &&
                 map_crosses_river(turn->map, force->at, direction);
    int cavalry = force_is_all_cavalry(force) ? rules->cavalry : 0;
    int water = river ? -rules->river : 0;
    int modifier = force_rating(force) + cavalry + water;
    int roll = turn_roll(turn, "move.intercept", hunter, rules->die);
    bool success = roll == rules->die || (roll > 1 && roll + modifier >= rules->needs);
    struct event *event = force_event(turn, "move.intercept", hunter);

    note_side(turn, event, "enemy", quarry->force->side);
    note_cell(turn, event, "to", cell);
    note_modified_roll(turn, event, roll, modifier);
    note_amount(turn, event, "leader", fixed_of(force_rating(force)));
    note_amount(turn, event, "cavalry", fixed_of(cavalry));
    note_amount(turn, event, "river", fixed_of(water));
    note(turn, event, "needs", value_whole(rules->needs));
    note_if(turn, event, "natural", success != (roll + modifier >= rules->needs));
    note(turn, event, "success", value_bool(success));
    return success;
}

static void pounce(struct turn *turn, struct marcher *hunter, struct marcher *quarry)
{
    int from = hunter->force->at;

    turn_move(turn, hunter, quarry->force->at);
    force_halt(hunter->force);
    hunter->meeting = is_meeting(turn, quarry);
    hunter->force->winded = !hunter->meeting;
    turn_stop(hunter);
    /* move.leader */
    if (footing_of(turn, quarry) == AFLOAT && force_is_leaders_alone(quarry->force))
        leaders_capture(turn, quarry, hunter);
    contact_give_way(turn, hunter);
    contact_pin(turn, hunter);
    /* It stops though it has gone within its walls. */
    if (quarry->activity != PINNED) {
        struct event *event = force_event(turn, "move.contact", quarry);

        note_side(turn, event, "enemy", hunter->force->side);
        note_if(turn, event, "within", true);
    }
    turn_stop(quarry);
    intel_after_step(turn, hunter, from);
}

static void tell_hunter(struct turn *turn, const char *rule, const struct marcher *hunter,
                        const struct marcher *quarry)
{
    struct event *event = force_event(turn, rule, hunter);

    note_side(turn, event, "enemy", quarry->force->side);
    note_cell(turn, event, "to", quarry->force->at);
}

static bool catches(struct turn *turn, const struct marcher *hunter, const struct marcher *quarry)
{
    if (recon_is_immune(turn, quarry)) {
        tell_hunter(turn, "recon.immunity", hunter, quarry);
        return false;
    }
    if (!is_meeting(turn, quarry))
        return roll_to_intercept(turn, hunter, quarry);
    tell_hunter(turn, "battle.meeting", hunter, quarry);
    return true;
}

static void after_step(struct turn *turn, struct marcher *quarry, int from)
{
    int cell = quarry->force->at;

    (void)from;
    if (!is_alive(quarry))
        return;

    marcher_list hunters = lying_in_wait(turn, quarry);

    EACH (hunter, hunters)
        if (is_alive(quarry) && quarry->force->at == cell && catches(turn, hunter, quarry))
            pounce(turn, hunter, quarry);
}

const struct march_hooks intercept_hooks = {.stepped = after_step};
