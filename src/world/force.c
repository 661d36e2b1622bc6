#include "world/force.h"

#include <limits.h>
#include <string.h>

/* unit.half, and where men are counted, the share of them that is left. */
static fixed share_left(const struct unit *unit, fixed whole)
{
    if (unit->type->men)
        whole = whole * unit->men / unit->type->men;
    return unit->half ? whole / 2 : whole;
}

fixed unit_stacking(const struct unit *unit)
{
    return share_left(unit, unit->type->stacking);
}

fixed unit_strength(const struct unit *unit)
{
    return unit->status == STATUS_SHATTERED ? 0 : share_left(unit, unit->type->strength);
}

bool unit_is_train(const struct unit *unit)
{
    return unit->type->arm == ARM_TRAIN;
}

bool unit_is_leader(const struct unit *unit)
{
    return unit->type->arm == ARM_HQ;
}

bool unit_is_ship(const struct unit *unit)
{
    return unit->type->arm == ARM_SHIP;
}

fixed force_stacking(const struct force *force)
{
    fixed stacking = 0;

    EACH (unit, force->units)
        stacking += unit_stacking(unit);
    return stacking;
}

fixed force_strength(const struct force *force)
{
    fixed strength = 0;

    EACH (unit, force->units)
        strength += unit_strength(unit);
    return strength;
}

bool force_has_train(const struct force *force)
{
    EACH (unit, force->units)
        if (unit_is_train(unit))
            return true;
    return false;
}

bool force_has_pontoons(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->type->arm == ARM_ENGINEER && unit->status != STATUS_SHATTERED)
            return true;
    return false;
}

bool force_has_heavy_unit(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->type->weight == WEIGHT_HEAVY)
            return true;
    return false;
}

bool force_is_all_cavalry(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->type->arm != ARM_CAVALRY && !unit_is_leader(unit))
            return false;
    return !force_is_leaders_alone(force);
}

/* Ships are never mixed with anything but leaders, so the first other unit tells. */
bool force_is_fleet(const struct force *force)
{
    EACH (unit, force->units)
        if (!unit_is_leader(unit))
            return unit_is_ship(unit);
    return false;
}

bool force_is_leaders_alone(const struct force *force)
{
    EACH (unit, force->units)
        if (!unit_is_leader(unit))
            return false;
    return force->units.count;
}

bool force_seeks_battle(const struct force *force)
{
    return force->stance == STANCE_ATTACK || force->stance == STANCE_INTERCEPT;
}

bool stance_exists(const struct rules *rules, enum stance stance)
{
    return (stance != STANCE_EVADE || rules->move.evade.die) &&
           (stance != STANCE_INTERCEPT || rules->move.intercept.die || rules->battle.meeting.range);
}

int unit_compare(const void *a, const void *b)
{
    return strcmp((*(struct unit *const *)a)->id, (*(struct unit *const *)b)->id);
}

fixed force_stacking_of(const struct force *force, enum arm arm)
{
    fixed stacking = 0;

    EACH (unit, force->units)
        if (unit->type->arm == arm)
            stacking += unit_stacking(unit);
    return stacking;
}

int force_fatigue(const struct force *force)
{
    int fatigue = 0;

    EACH (unit, force->units)
        fatigue = MAX(fatigue, unit->fatigue);
    return fatigue;
}

const struct unit *force_leader(const struct force *force)
{
    const struct unit *best = NULL;

    EACH (unit, force->units)
        if (unit_is_leader(unit) && (!best || unit->rating > best->rating))
            best = unit;
    return best;
}

int force_rating(const struct force *force)
{
    const struct unit *leader = force_leader(force);

    return leader ? leader->rating : 0;
}

fixed force_hold(const struct force *force)
{
    fixed hold = 0;

    EACH (unit, force->units)
        hold += share_left(unit, unit->type->carries);
    return hold;
}

static fixed space_a_man(const struct space_rules *rules, enum arm arm)
{
    if (arm == ARM_CAVALRY)
        return rules->cavalry;
    return arm == ARM_ARTILLERY || arm == ARM_BATTERY ? rules->artillery : rules->man;
}

/* Where room goes by stacking, a train has none, and takes as much room as it eats. */
fixed force_bulk(const struct rules *rules, const struct force *force)
{
    fixed spaces = 0;

    if (!rules->spaces.man)
        return force_ration(&rules->supply, force);
    EACH (unit, force->units)
        spaces += unit->men * space_a_man(&rules->spaces, unit->type->arm);
    return spaces;
}

struct gait force_gait(const struct move_rules *rules, const struct force *force)
{
    if (force_is_fleet(force))
        return (struct gait){.element = BY_SEA};
    if (rules->leader.sailing && force_is_leaders_alone(force))
        return (struct gait){.element = BY_EITHER};
    return (struct gait){BY_LAND, force_has_train(force),
                         rules->river.pontoon[SUMMER] && force_has_pontoons(force)};
}

/* move.train: a part load slows it as much as a whole one. */
static int unit_speed(const struct train_rules *train, const struct unit *unit)
{
    if (!unit_is_train(unit))
        return unit->type->speed;
    return MAX(1, train->speed - (int)div_up(unit->supply, fixed_of(train->load)));
}

int force_speed(const struct move_rules *rules, const struct force *force)
{
    int speed = INT_MAX;

    if (rules->leader.speed && force_is_leaders_alone(force))
        return rules->leader.speed;
    EACH (unit, force->units)
        if (!rules->leader.speed || !unit_is_leader(unit))
            speed = MIN(speed, unit_speed(&rules->train, unit));
    return force->units.count ? speed : 0;
}

fixed force_ration(const struct supply_rules *rules, const struct force *force)
{
    fixed ration = force_stacking(force);

    EACH (unit, force->units)
        if (unit_is_train(unit))
            ration +=
                unit->supply > rules->laden_above ? rules->laden_train_ration : rules->train_ration;
    return ration;
}

fixed force_pack_room(const struct supply_rules *rules, const struct force *force)
{
    return force_is_fleet(force) ? 0 : fixed_times(rules->packs, force_stacking(force));
}

fixed train_room(const struct move_rules *rules)
{
    return fixed_of(rules->train.load) * rules->train.loads;
}

fixed force_train_supply(const struct force *force)
{
    fixed supply = 0;

    EACH (unit, force->units)
        supply += unit->supply;
    return supply;
}

fixed force_carried_supply(const struct force *force)
{
    return force->supply + force_train_supply(force);
}

void force_halt(struct force *force)
{
    force->route.count = 0;
    force->task = TASK_NONE;
    force->siege = SIEGE_NONE;
    force->summoning = force->pillaging = false;
}

void force_leave_field(struct force *force)
{
    EACH (unit, force->units) {
        unit->spot = NO_SPOT;
        unit->besieged = false;
        if (unit->told.at == force->at)
            unit->told = NO_INSTRUCTIONS;
    }
}
