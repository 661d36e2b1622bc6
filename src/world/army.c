#include "world/army.h"

#include "base/text.h"
#include "world/regroup.h"

bool unit_is_fortification(const struct unit *unit)
{
    return unit->type->arm == ARM_FORTIFICATION;
}

static const struct unit *first_of(unit_list units, bool (*test)(const struct unit *))
{
    EACH (unit, units)
        if (test(unit))
            return unit;
    return NULL;
}

static bool is_supreme(const struct unit *unit)
{
    return unit->type->supreme;
}

static bool is_cavalry(const struct unit *unit)
{
    return unit->type->arm == ARM_CAVALRY && unit->status != STATUS_SHATTERED;
}

bool force_has_fortification(const struct force *force)
{
    return first_of(force->units, unit_is_fortification);
}

enum unit_class unit_class(const struct unit *unit)
{
    return unit->training ? unit->training : CLASS_R;
}

const struct unit *army_chief(const struct force *force)
{
    const struct unit *supreme = first_of(force->units, is_supreme);

    if (force_is_fleet(force))
        return NULL;
    return supreme ? supreme : force_leader(force);
}

static const struct unit *hq_named(unit_list units, const char *id)
{
    for (int i = 0; id && i < units.count; i++)
        if (unit_is_leader(units.at[i]) && text_equal(units.at[i]->id, id))
            return units.at[i];
    return NULL;
}

const struct unit *force_hq_named(const struct force *force, const char *id)
{
    return hq_named(force->units, id);
}

const struct unit *army_hq_over(const struct force *force, const struct unit *chief,
                                const struct unit *unit)
{
    const struct unit *hq = unit_is_leader(unit) ? unit : hq_named(force->units, unit->hq);

    return hq ? hq : chief;
}

unit_list army_with_followers(struct arena *arena, const struct rules *rules,
                              const struct force *force, unit_list units)
{
    unit_list all = {0};

    if (!rules->armies.reorganise || !first_of(units, unit_is_leader))
        return units;
    EACH (unit, force->units)
        if (list_has(units, unit) || hq_named(units, unit->hq))
            list_add(arena, &all, unit);
    return all;
}

const char *army_objection(struct arena *arena, const struct rules *rules, const struct force *from,
                           const struct force *to, unit_list units)
{
    if (!rules->armies.reorganise)
        return NULL;

    const struct unit *chief = army_chief(from);
    const struct unit *taker = to ? army_chief(to) : NULL;
    const struct unit *hq = first_of(units, unit_is_leader);

    if (chief && list_has(units, chief) && units.count < from->units.count)
        return arena_printf(arena, "%s never leaves its army; take the other units from it instead",
                            chief->id);
    if ((taker && first_of(units, unit_is_fortification)) ||
        (hq && to && force_has_fortification(to)))
        return "a fortification never joins an army; leave it a force of its own in the same cell";
    if (hq && taker && !is_supreme(taker))
        return arena_printf(
            arena, "only a supreme HQ may take other HQs into an army group, and %s is none",
            taker->id);
    if (taker && first_of(units, is_supreme))
        return "a supreme HQ serves under no other";
    if (hq && !taker && !first_of(units, is_supreme))
        EACH (unit, units)
            if (unit != hq && unit_is_leader(unit))
                return arena_printf(arena,
                                    "%s and %s can be in one force only under a supreme HQ; give "
                                    "each a line of its own",
                                    hq->id, unit->id);
    return NULL;
}

void army_hand_over(const struct force *from, const struct force *to, unit_list units)
{
    bool group = first_of(to->units, is_supreme) || first_of(units, is_supreme);
    const struct unit *chief = group ? army_chief(from) : NULL;

    EACH (unit, units) {
        const struct unit *hq = group ? army_hq_over(from, chief, unit) : NULL;

        unit->hq = hq && hq != unit && !is_supreme(hq) && list_has(units, hq) ? hq->id : NULL;
    }
}

bool army_check(const struct rules *rules, const struct force *force, struct error *err)
{
    EACH (unit, force->units) {
        if (unit->markers >= 0 && !(unit_is_leader(unit) && rules->operations.most))
            return fail(err,
                        "%s can have no \"markers\": only an HQ does, under rules with "
                        "\"operations\"",
                        unit->id);
        if (unit->markers > rules->operations.most)
            return fail(err, "%s can hold at most %d markers", unit->id, rules->operations.most);
        if (unit->status == STATUS_DEMORALIZED && !rules->demoralization.die)
            return fail(err, "%s cannot be demoralized: the rules have no \"demoralization\"",
                        unit->id);
        if (unit->hq && !hq_named(force->units, unit->hq))
            return fail(err, "%s has the \"hq\" %s, but %s has no such HQ", unit->id, unit->hq,
                        force->id);
    }
    if (rules->armies.reorganise && force_has_fortification(force) && army_chief(force))
        return fail(err,
                    "%s has an HQ and a fortification, which never joins an army; make them "
                    "two forces",
                    force->id);
    return true;
}

int force_speed_on(struct arena *arena, const struct rules *rules, const struct force *force,
                   step_list route)
{
    const struct unit *chief = rules->armies.reorganise ? army_chief(force) : NULL;
    text_list ids = {0};
    struct force rest = {0};

    for (int i = 0; rules->armies.drop && i < route.count && route.at[i].kind != STEP_MARCH; i++)
        if (route.at[i].kind == STEP_DROP && !(chief && text_equal(route.at[i].unit, chief->id)))
            list_add(arena, &ids, route.at[i].unit);
    if (!ids.count)
        return force_speed(&rules->move, force);

    unit_list left = army_with_followers(arena, rules, force, regroup_pick(arena, force, ids));

    EACH (unit, force->units)
        if (!list_has(left, unit))
            list_add(arena, &rest.units, unit);
    return force_speed(&rules->move, rest.units.count ? &rest : force);
}

struct unit *force_paymaster(const struct force *force)
{
    struct unit *richest = NULL;

    EACH (unit, force->units)
        if (unit_is_leader(unit) && (!richest || unit->markers > richest->markers))
            richest = unit;
    return richest;
}

bool unit_can_scout(const struct force *force, const struct unit *unit)
{
    return is_cavalry(unit) && unit->status == STATUS_GOOD && !army_chief(force);
}

const struct unit *force_screen(const struct force *force)
{
    return first_of(force->units, is_cavalry);
}
