/* Carrying a campaign's state over to changed rules. */
#include "play/edit_parts.h"

static bool check_fit(struct editor *editor, const struct world *old)
{
    const struct rules *rules = &editor->world->setting->rules;
    const struct unit_type *type;

    if (old->turn &&
        rules->calendar.turns_per_month != old->setting->rules.calendar.turns_per_month)
        return fail(editor->err, "turns_per_month cannot change once a turn has been played, since "
                                 "every date would move");
    EACH (unit, old->units)
        if (!rules_find_unit_type(rules, unit->type->name, &type, editor->err))
            return fail(editor->err,
                        "the type %s is in use, by %s for one; remove such units or change their "
                        "type first",
                        unit->type->name, unit->id);
    EACH (known, old->identified)
        if (!rules_find_unit_type(rules, known->type->name, &type, editor->err))
            return fail(editor->err, "the type %s is in use until %s has forgotten the unit %s",
                        known->type->name, setting_side_id(old->setting, known->side), known->id);
    return true;
}

static bool has_chit(const struct intel_rules *rules, const char *chit)
{
    EACH (size, rules->chits)
        if (text_equal(size.chit, chit))
            return true;
    return false;
}

/* A chit that is no more becomes the one for the least stacking that it stood for. */
static const char *carried_chit(const struct intel_rules *old, const struct intel_rules *rules,
                                const char *chit)
{
    fixed least = 0;

    if (!chit || has_chit(rules, chit))
        return chit;
    for (int i = 0; i < old->chits.count - 1 && !text_equal(old->chits.at[i].chit, chit); i++)
        least = old->chits.at[i].up_to + 1;
    return rules->chits.at[chit_for_stacking(rules, least)].chit;
}

static bool lost_a_chit(const struct rules *old, const struct rules *rules)
{
    EACH (size, old->intel.chits)
        if (!has_chit(&rules->intel, size.chit))
            return true;
    return false;
}

static bool lost_sieges(const struct rules *old, const struct rules *rules)
{
    return old->city.siege.die && !rules->city.siege.die;
}

static bool lost_devastation(const struct rules *old, const struct rules *rules)
{
    return old->supply.devastation.lifts_in && !rules->supply.devastation.lifts_in;
}

static bool lost_an_order(const struct rules *old, const struct rules *rules)
{
    return old->supply.system != rules->supply.system || lost_devastation(old, rules) ||
           (old->city.summons.die && !rules->city.summons.die) ||
           (old->city.pillage.months && !rules->city.pillage.months) ||
           (old->move.train.load && !rules->move.train.load) ||
           (old->recon.die && !rules->recon.die) || (old->recon.cover && !rules->recon.cover) ||
           (old->battle.meeting.range && !rules->battle.meeting.range) ||
           (old->move.evade.die && !rules->move.evade.die) ||
           (old->move.intercept.die && !rules->move.intercept.die);
}

static bool lost_a_way(const struct rules *old, const struct rules *rules)
{
    EACH (was, old->terrain)
        EACH (is, rules->terrain)
            if (text_equal(was.name, is.name) &&
                (is.impassable > was.impassable || is_navigable(&is) < is_navigable(&was)))
                return true;
    return old->move.leader.sailing && !rules->move.leader.sailing;
}

static bool changed_a_type(const struct rules *old, const struct rules *rules)
{
    EACH (was, old->units)
        EACH (is, rules->units)
            if (text_equal(was.name, is.name) &&
                (was.arm != is.arm || was.weight != is.weight || was.men != is.men))
                return true;
    return false;
}

static bool shrank_trains(const struct rules *old, const struct rules *rules)
{
    return train_room(&rules->move) < train_room(&old->move);
}

/* All sides are told these, so they depend on the rules alone and never on what was mended. */
static const struct {
    bool (*applies)(const struct rules *old, const struct rules *rules);
    const char *remark;
} consequences[] = {
    {lost_a_way, "any route that is no longer possible is given up"},
    {lost_an_order, "any route, task or stance that needed it is given up"},
    {lost_sieges, "any siege is lifted"},
    {lost_devastation, "any devastated land recovers"},
    {changed_a_type, "units and their routes are fitted to the changed type"},
    {shrank_trains, "a train loses what it can no longer carry"},
    {lost_a_chit, "chits seen earlier take the new names"},
};

bool edit_carry_over(struct editor *editor)
{
    const struct world *old = editor->old;
    struct world *world = editor->world;
    const struct rules *old_rules = &old->setting->rules;
    const struct rules *rules = &world->setting->rules;
    bool recovers = lost_devastation(old_rules, rules);

    if (!check_fit(editor, old) || !edit_copy(editor))
        return false;
    for (int i = 0; i < world->units.count; i++)
        edit_fit_unit(rules, world->units.at[i], old->units.at[i]->type);
    EACH (sighting, world->sightings) {
        sighting->chit = carried_chit(&old_rules->intel, &rules->intel, sighting->chit);
        sighting->devastated = sighting->devastated && !recovers;
    }
    if (recovers)
        world->devastation.count = 0;
    for (int i = 0; i < COUNT_OF(consequences); i++)
        if (consequences[i].applies(old_rules, rules))
            edit_remark(editor, NOBODY, consequences[i].remark);
    return true;
}
