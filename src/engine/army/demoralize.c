#include "engine/army/demoralize.h"

#include "engine/units/units.h"
#include "world/army.h"

fixed unit_bite(const struct rules *rules, const struct unit *unit)
{
    return unit->status == STATUS_DEMORALIZED
               ? unit_strength(unit) * rules->demoralization.share / PERCENT
               : unit_strength(unit);
}

fixed party_bite(const struct rules *rules, const struct party *party)
{
    fixed bite = 0;

    EACH (marcher, party->forces) {
        unit_list units = party_units(party, marcher);

        EACH (unit, units)
            bite += unit_bite(rules, unit);
    }
    return bite;
}

bool force_is_demoralized(const struct force *force)
{
    EACH (unit, force->units)
        if (unit_strength(unit) && unit->status != STATUS_DEMORALIZED)
            return false;
    return force_strength(force);
}

static struct event *tell(struct turn *turn, const struct marcher *marcher, unit_list units,
                          const char *cause)
{
    struct event *event = force_event(turn, "demoralize.effect", marcher);

    note(turn, event, "cause", value_text(cause));
    note(turn, event, "units", value_text(units_roll_call(turn, units)));
    note_if(turn, event, "all", units.count == marcher->force->units.count);
    return event;
}

static void demoralize(struct turn *turn, const struct marcher *marcher, unit_list units,
                       const char *cause)
{
    unit_list shaken = {0};

    if (!turn->rules->demoralization.die || footing_of(turn, marcher) != ASHORE)
        return;
    EACH (unit, units) {
        if (unit->status == STATUS_GOOD && !unit_is_fortification(unit)) {
            unit->status = STATUS_DEMORALIZED;
            list_add(turn->arena, &shaken, unit);
        }
    }
    if (shaken.count)
        tell(turn, marcher, shaken, cause);
}

void demoralize_force(struct turn *turn, struct marcher *marcher, const char *cause)
{
    demoralize(turn, marcher, marcher->force->units, cause);
}

/* An HQ never leaves its army, and so gives itself up only with the last of it. */
static unit_list prisoners_among(struct turn *turn, unit_list units)
{
    unit_list prisoners = {0};
    bool all = true;

    EACH (unit, units)
        all = all && unit->status == STATUS_DEMORALIZED;
    EACH (unit, units)
        if (unit->status == STATUS_DEMORALIZED && (all || !unit_is_leader(unit)))
            list_add(turn->arena, &prisoners, unit);
    return prisoners;
}

/* The victor can count his prisoners, but is not told their names. */
static void surrender(struct turn *turn, struct marcher *marcher, unit_list prisoners,
                      const struct marcher *victor, const char *cause)
{
    struct force *force = marcher->force;
    struct event *own = tell(turn, marcher, prisoners, cause);
    struct event *event = force_event(turn, "demoralize.effect", victor);

    note_side(turn, event, "enemy", force->side);
    note(turn, event, "prisoners", value_text(units_by_type(turn, prisoners)));
    if (prisoners.count == force->units.count) {
        units_surrender(turn, marcher, victor, own);
        return;
    }
    note_if(turn, own, "surrendered", true);
    EACH (unit, prisoners)
        turn_remove_unit(turn, marcher, unit);
    force->supply = MIN(force->supply, force_pack_room(&turn->rules->supply, force));
}

void demoralize_party(struct turn *turn, const struct party *party, const struct marcher *victor,
                      const char *cause)
{
    EACH (marcher, party->forces) {
        unit_list prisoners = prisoners_among(turn, party_units(party, marcher));

        if (prisoners.count)
            surrender(turn, marcher, prisoners, victor, cause);
        demoralize(turn, marcher, party_units(party, marcher), cause);
    }
}

static void suffer_hunger(struct turn *turn, struct marcher *marcher)
{
    const struct demoralization_rules *rules = &turn->rules->demoralization;
    unit_list starving = {0};

    if (rules->hunger_points && marcher->force->attrition >= rules->hunger_points)
        demoralize_force(turn, marcher, "supply.shortfall");
    EACH (unit, marcher->force->units)
        if (rules->hunger_turns && unit->unsupplied >= rules->hunger_turns && !unit->foraging)
            list_add(turn->arena, &starving, unit);
    demoralize(turn, marcher, starving, "line.supply");
}

/* demoralize.rally */
static void rally(struct turn *turn, const struct marcher *marcher, struct unit *unit)
{
    const struct demoralization_rules *rules = &turn->rules->demoralization;
    int will = rules->will.modifier *
               national_will(&rules->will, side_of(turn, marcher)->morale[POLITICAL]);
    int needs = rules->needs.by_class[unit_class(unit)];
    int roll = unit_roll(turn, "demoralize.rally", unit, rules->die);
    bool success = roll + will >= needs;
    struct event *event = unit_event(turn, "demoralize.rally", marcher, unit);

    note_modified_roll(turn, event, roll, will);
    note_amount(turn, event, "will", fixed_of(will));
    note(turn, event, "needs", value_whole(needs));
    note(turn, event, "success", value_bool(success));
    if (success)
        unit->status = STATUS_GOOD;
}

void demoralize_close(struct turn *turn)
{
    if (!turn->rules->demoralization.die)
        return;
    EACH (marcher, turn->marchers) {
        suffer_hunger(turn, marcher);
        EACH (unit, marcher->force->units)
            if (unit->status == STATUS_DEMORALIZED)
                rally(turn, marcher, unit);
    }
}
