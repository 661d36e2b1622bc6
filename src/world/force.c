#include "world/force.h"

#include <limits.h>

const char *const stance_names[] = {"attack", "defend", "evade", "intercept", NULL};
const char *const status_names[] = {"good", "demoralized", "shattered", NULL};
const char *const source_names[] = {"none", "city", "depot", "corps", "ships", NULL};
static const char *const siege_names[] = {"none", "starve", "assault", NULL};
static const char *const task_names[] = {"none", "depot", "load",   "rejoin",
                                         "rail", "wreck", "repair", NULL};

enum { MOST_SUPPLY = 1000000000 };

#define KEY .flags = (FIELD_KEY | FIELD_REQUIRED)
#define NEEDED .flags = FIELD_REQUIRED
#define QUIET .flags = FIELD_QUIET
#define PLAYED .flags = FIELD_PLAYED
#define PLAYED_QUIET .flags = (FIELD_PLAYED | FIELD_QUIET)
#define HUNGER .table = "attrition_points"

/* clang-format off */

const struct record unit_record = RECORD(struct unit,
    FIELD(struct unit, id, FIELD_NAME, .flags = FIELD_KEY),
    FIELD(struct unit, force, FIELD_NAME, .flags = FIELD_PLAYED | FIELD_REQUIRED),
    FIELD(struct unit, type, FIELD_UNIT_TYPE, NEEDED),
    FIELD(struct unit, half, FIELD_BOOL, QUIET),
    FIELD(struct unit, supply, FIELD_FIXED, .most = MOST_SUPPLY, QUIET),
    FIELD(struct unit, men, FIELD_WHOLE, .most = MOST_MEN, QUIET),
    FIELD(struct unit, loss_order, FIELD_WHOLE, .most = INT_MAX, PLAYED_QUIET),
    FIELD(struct unit, rating, FIELD_WHOLE, .most = 5, QUIET),
    FIELD(struct unit, raised, FIELD_WHOLE, .least = -100000, .most = INT_MAX, QUIET),
    FIELD(struct unit, unpaid, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, markers, FIELD_WHOLE, .least = -1, .most = MOST_MARKERS, .usual = -1, QUIET),
    FIELD(struct unit, hq, FIELD_NAME, QUIET),
    FIELD_AS("class", struct unit, training, FIELD_CHOICE, .choices = class_names, QUIET),
    FIELD(struct unit, quality, FIELD_WHOLE, .most = 7, QUIET),
    FIELD(struct unit, morale, FIELD_WHOLE, .least = -1, .most = 100, .usual = -1, QUIET),
    FIELD(struct unit, ammo, FIELD_WHOLE, .least = -1, .most = 1000, .usual = -1, QUIET),
    FIELD(struct unit, unsupplied, FIELD_WHOLE, .most = MOST_TURNS_UNSUPPLIED, QUIET),
    FIELD(struct unit, spot, FIELD_SPOT, QUIET),
    FIELD(struct unit, facing, FIELD_CHOICE, .choices = direction_names, QUIET),
    FIELD(struct unit, loose, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, besieged, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, invested, FIELD_WHOLE, .most = INT_MAX, PLAYED_QUIET),
    FIELD(struct unit, attitude, FIELD_CHOICE, .choices = attitude_names, QUIET),
    FIELD(struct unit, rank, FIELD_WHOLE, .most = LAST_RANK, QUIET),
    FIELD(struct unit, morale_class, FIELD_CHOICE, .choices = morale_class_names, QUIET),
    FIELD(struct unit, fatigue_points, FIELD_WHOLE, .most = MOST_FATIGUE_POINTS, QUIET),
    FIELD(struct unit, hits, FIELD_WHOLE, .most = MOST_HITS, QUIET),
    FIELD(struct unit, dismounted, FIELD_BOOL, QUIET),
    FIELD_AS("told_at", struct unit, told.at, FIELD_CELL, PLAYED_QUIET),
    FIELD_AS("post", struct unit, told.post, FIELD_SPOT, PLAYED_QUIET),
    FIELD_AS("face", struct unit, told.face, FIELD_CHOICE, .choices = aspect_names, PLAYED_QUIET),
    FIELD_AS("aim", struct unit, told.aim, FIELD_SPOT, PLAYED_QUIET),
    FIELD_AS("build", struct unit, told.build, FIELD_CHOICE, .choices = aspect_names, PLAYED_QUIET),
    FIELD_AS("dug", struct unit, told.dug, FIELD_WHOLE, .most = 100000, PLAYED_QUIET),
    FIELD(struct unit, guns, FIELD_WHOLE, .least = -1, .most = 10000, .usual = -1, QUIET),
    FIELD(struct unit, experience, FIELD_WHOLE, .least = -1, .most = MOST_WEAR, .usual = -1, QUIET),
    FIELD(struct unit, fatigue, FIELD_WHOLE, .most = MOST_WEAR, QUIET),
    FIELD(struct unit, status, FIELD_CHOICE, .choices = status_names, QUIET),
    FIELD(struct unit, rests, FIELD_WHOLE, .least = UNTIL_REINFORCED, .most = LONGEST_REST, QUIET),
    FIELD(struct unit, deserters, FIELD_WHOLE, .most = MOST_MEN, QUIET),
    FIELD(struct unit, provisions, FIELD_BOOL, QUIET),
    FIELD(struct unit, source, FIELD_CHOICE, .choices = source_names, PLAYED_QUIET),
    FIELD(struct unit, source_at, FIELD_CELL, PLAYED_QUIET),
    FIELD(struct unit, foraging, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, comms, FIELD_BOOL, PLAYED_QUIET),
    ELSEWHERE("count"));

const struct record force_record = RECORD(struct force,
    FIELD(struct force, id, FIELD_NAME, KEY),
    FIELD(struct force, side, FIELD_SIDE, NEEDED),
    FIELD(struct force, at, FIELD_CELL, NEEDED),
    FIELD(struct force, stance, FIELD_CHOICE, .choices = stance_names),
    FIELD(struct force, task, FIELD_CHOICE, .choices = task_names, PLAYED_QUIET),
    FIELD(struct force, route, FIELD_ROUTE, PLAYED),
    FIELD(struct force, banked, FIELD_FIXED, .most = 1000000, PLAYED),
    FIELD(struct force, heading, FIELD_CHOICE, .choices = direction_names, PLAYED),
    FIELD(struct force, owed, FIELD_FIXED, .most = 1000000, PLAYED_QUIET),
    FIELD(struct force, scouting, FIELD_BOOL, QUIET),
    FIELD(struct force, screening, FIELD_BOOL, QUIET),
    FIELD(struct force, winded, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, arrives, FIELD_WHOLE, .most = INT_MAX, QUIET),
    FIELD(struct force, aboard, FIELD_NAME, PLAYED_QUIET),
    FIELD(struct force, parent, FIELD_NAME, PLAYED_QUIET),
    FIELD(struct force, at_sea, FIELD_WHOLE, .most = INT_MAX, PLAYED_QUIET),
    FIELD(struct force, summoning, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, pillaging, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, siege, FIELD_CHOICE, .choices = siege_names, PLAYED_QUIET),
    FIELD(struct force, within, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, besieged, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, laurels, FIELD_FIXED, .most = MOST_LAURELS, PLAYED_QUIET),
    FIELD(struct force, supply, FIELD_FIXED, .most = MOST_SUPPLY),
    FIELD(struct force, attrition, FIELD_WHOLE, .most = MOST_ATTRITION, HUNGER),
    FIELD(struct force, short_rations, FIELD_BOOL, PLAYED_QUIET, HUNGER),
    FIELD(struct force, entered_hungry, FIELD_BOOL, PLAYED_QUIET, HUNGER),
    ELSEWHERE("units"));

const struct record depot_record = RECORD(struct depot,
    FIELD(struct depot, at, FIELD_CELL, KEY),
    FIELD(struct depot, side, FIELD_SIDE, NEEDED),
    FIELD(struct depot, supply, FIELD_FIXED, .most = MOST_SUPPLY));

/* clang-format on */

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
