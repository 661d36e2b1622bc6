/*
 * How the bot keeps its armies, where only an army fights as one and a large one marches badly. It
 * reads the sizes that are safe from the march table.
 */
#include "staff/council.h"

#include "orders/orders.h"
#include "world/army.h"
#include "world/regroup.h"

enum {
    OWN_SCOUTS = 5,  /* cells within which an army wants some */
    SPARE_SHARE = 5, /* an army will leave behind one part in so many, to march faster */
};

enum march_result worst_march(const struct march_rules *rules, int units, bool marker, bool forced)
{
    int modifier = (marker ? rules->operations : 0) - (rules->large ? units / rules->large : 0);

    return rules->die ? march_result_for(rules, 1 + modifier, forced) : MARCH_AS_ORDERED;
}

/* An army is at worst slow. A group may be impetuous, and near the enemy it relies on markers. */
static bool is_manageable(const struct council *council, const struct force *army, int units)
{
    const struct march_rules *rules = &council->rules->march;
    enum march_result worst = worst_march(rules, units, false, false);

    if (!army_chief(army)->type->supreme)
        return worst >= MARCH_SLOW;
    return worst >= MARCH_IMPETUOUS || (prospect_at(council, army->at)->danger &&
                                        worst_march(rules, units, true, false) == MARCH_AS_ORDERED);
}

static bool could_take_in(const struct council *council, const struct force *army,
                          const struct force *force)
{
    return army_chief(army) && army->id != force->id && !army->aboard &&
           !index_get(&council->spoken_for, army->id) && regroup_has_room(army, force->units) &&
           !army_objection(council->arena, council->rules, force, army, force->units) &&
           is_manageable(council, army, army->units.count + force->units.count);
}

/* Scouts and garrisons stay as they are, and an army joins a group only against too strong a foe.
 */
static bool should_serve(const struct council *council, const struct force *force,
                         const struct force *army)
{
    fixed enemy = prospect_at(council, army->at)->danger;

    if (force_is_fleet(force) || is_scout(council, force) || is_home_guard(council, force) ||
        !force_speed(&council->rules->move, force) || !could_take_in(council, army, force))
        return false;
    return !army_chief(force) || !force_strength(force) ||
           (enemy && !can_beat(council, fighting_worth(army), enemy, army->at));
}

static void detach(struct council *council, const struct force *force, const struct unit *unit)
{
    text_list ids = {0};

    list_add(council->arena, &ids, unit->id);
    split_off(council, force, ids);
}

/* The unit that an unwieldy force lets go: a lesser HQ with its army, or else the weakest. */
static const struct unit *surplus_of(const struct council *council, const struct force *army)
{
    const struct unit *weakest = NULL;

    EACH (unit, army->units) {
        if (unit == army_chief(army) || !can_be_split_off(council, unit))
            continue;
        if (unit_is_leader(unit))
            return unit;
        if (!weakest || unit_strength(unit) < unit_strength(weakest))
            weakest = unit;
    }
    return weakest;
}

static void trim(struct council *council, const char *id)
{
    for (;;) {
        const struct force *army = roster_find(&council->roster, id);
        const struct unit *unit =
            is_manageable(council, army, army->units.count) ? NULL : surplus_of(council, army);

        if (!unit)
            return;
        detach(council, army, unit);
    }
}

static bool has_scouts_near(const struct council *council, int cell)
{
    EACH (force, council->roster.forces)
        if (is_scout(council, force) &&
            grid_distance(&council->setting->map.grid, cell, force->at) <= OWN_SCOUTS)
            return true;
    return false;
}

/* Its best cavalry goes scouting, provided that some is left to screen it. */
static void send_out_scouts(struct council *council, const struct force *army)
{
    const struct unit *best = NULL;
    int horse = 0;

    EACH (unit, army->units) {
        horse += unit->type->arm == ARM_CAVALRY;
        if (unit->type->arm == ARM_CAVALRY && unit->status == STATUS_GOOD &&
            can_be_split_off(council, unit) && (!best || unit_class(unit) < unit_class(best)))
            best = unit;
    }
    if (best && horse > 1 && council->rules->recon.die && !has_scouts_near(council, army->at))
        detach(council, army, best);
}

void muster_company(struct council *council, force_list company)
{
    const struct roster *roster = &council->roster;

    EACH (member, company) {
        EACH (host, company) {
            const struct force *force = roster_find(roster, member->id);
            const struct force *army = roster_find(roster, host->id);

            if (force && army && should_serve(council, force, army))
                command_regroup(
                    council,
                    (struct order){.force = force->id, .how = REGROUP_JOIN, .other = army->id});
        }
    }
    EACH (member, company) {
        const struct force *force = roster_find(roster, member->id);

        if (force && army_chief(force)) {
            send_out_scouts(council, force);
            trim(council, member->id);
        }
    }
}

/* The one unit that sets the army's pace, if it is militia and no great part of the army. */
static const struct unit *laggard_of(const struct council *council, const struct force *army)
{
    const struct move_rules *rules = &council->rules->move;

    EACH (unit, army->units) {
        step_list drop = {&(struct step){STEP_DROP, .unit = unit->id}, 1, 1};

        if (unit->type->arm == ARM_MILITIA && can_be_split_off(council, unit) &&
            SPARE_SHARE * unit_strength(unit) <= force_strength(army) &&
            force_speed_on(council->arena, council->rules, army, drop) > force_speed(rules, army))
            return unit;
    }
    return NULL;
}

const char *drop_before(const struct council *council, const struct force *force,
                        const struct reach *end)
{
    const struct prospect *goal = prospect_at(council, end->cell);

    if (!council->rules->armies.drop || !army_chief(force) || !is_ours(council, force->at) ||
        goal->enemy || goal->danger ||
        end->points <= fixed_of(force_speed(&council->rules->move, force)))
        return NULL;

    const struct unit *laggard = laggard_of(council, force);

    return laggard
               ? arena_printf(council->arena, "DROP %s", name_as_typed(council->arena, laggard->id))
               : NULL;
}

/* Where an army with room for the force will next be, whichever is nearest; or NOWHERE. */
static int rendezvous(const struct council *council, const struct force *force)
{
    const struct grid *grid = &council->setting->map.grid;
    int nearest = NOWHERE;

    EACH (army, council->roster.forces) {
        const int *goal = index_get(&council->goals, army->id);
        int cell = goal ? *goal : army->at;

        if (army->units.count && could_take_in(council, army, force) &&
            (nearest == NOWHERE ||
             grid_distance(grid, force->at, cell) < grid_distance(grid, force->at, nearest)))
            nearest = cell;
    }
    return nearest;
}

bool send_to_army(struct council *council, const struct force *force)
{
    if (!council->rules->armies.reorganise || (army_chief(force) && force_strength(force)) ||
        !force_speed(&council->rules->move, force))
        return false;

    int cell = is_home_guard(council, force) ? force->at : rendezvous(council, force);

    if (cell == NOWHERE && force_strength(force))
        return false;
    if (cell == NOWHERE || cell == force->at || !steal_toward(council, force, cell))
        stand_guard(council, force);
    return true;
}
