#include "world/stands.h"

int unit_stands(const struct unit *unit)
{
    const struct unit_type *type = unit->type;

    if (!type->men)
        return 0;
    return (int)MIN(div_up((int64_t)type->harness.stands * unit->men, type->men), MOST_STANDS);
}

int unit_stands_counted(const struct melee_rules *rules, const struct unit *unit)
{
    return unit_stands(unit) * (rules->options.small_scale ? rules->scale.counts : 1);
}

bool unit_is_dismounted(const struct unit *unit)
{
    const struct harness *harness = &unit->type->harness;

    return harness->on_foot && (unit->dismounted || harness->dismounted);
}

enum troop_type unit_troop_type(const struct unit *unit)
{
    return unit_is_dismounted(unit) ? unit->type->harness.on_foot : unit->type->harness.troop;
}

enum morale_class unit_own_class(const struct unit *unit)
{
    return unit->morale_class ? unit->morale_class : unit->type->harness.morale_class;
}

enum morale_class unit_morale_class(const struct melee_rules *rules, const struct unit *unit)
{
    const struct harness *harness = &unit->type->harness;
    enum morale_class own = unit_own_class(unit);
    bool knights = harness->troop == HEAVY_KNIGHTS || harness->troop == MEDIUM_KNIGHTS;

    return own +
           (rules->options.dismount && unit_is_dismounted(unit) && !knights && own < MORALE_E);
}

int unit_worn_at(const struct melee_rules *rules, const struct unit *unit)
{
    const struct class_row *row = &rules->classes[unit_morale_class(rules, unit)];

    return rules->options.early_wear ? row->worn_early : row->worn;
}

bool unit_is_worn(const struct melee_rules *rules, const struct unit *unit)
{
    return unit->fatigue_points >= unit_worn_at(rules, unit);
}
