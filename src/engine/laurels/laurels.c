#include "engine/laurels/laurels.h"

enum merit { ON_LAND, ON_SHIPS, ON_BATTERIES, MERITS };

static const char *const merit_rules[] = {"laurels.land", "laurels.naval", "laurels.battery"};

struct harvest {
    fixed laurels;
    int64_t casualties;
    int silenced; /* batteries */
};

battle_roll laurels_call_roll(struct turn *turn, const struct party *party, bool naval)
{
    battle_roll roll = {0};

    if (!turn->rules->laurels.land)
        return roll;
    EACH (marcher, party->forces) {
        EACH (unit, marcher->force->units)
            if (!naval || unit_is_ship(unit) || unit->type->arm == ARM_BATTERY)
                list_add(turn->arena, &roll,
                         (struct roll_entry){marcher, unit, unit->men, unit_strength(unit)});
        EACH (passenger, marcher->passengers)
            EACH (unit, passenger->force->units)
                list_add(turn->arena, &roll, (struct roll_entry){passenger, unit, unit->men, 0});
    }
    return roll;
}

static enum merit merit_of(const struct roll_entry *victim, bool naval)
{
    if (!naval)
        return ON_LAND;
    return victim->unit->type->arm == ARM_BATTERY && !victim->marcher->force->aboard ? ON_BATTERIES
                                                                                     : ON_SHIPS;
}

static void add_laurels(fixed *laurels, fixed more)
{
    *laurels = MIN(*laurels + more, fixed_of(MOST_LAURELS));
}

/* Each side knows its own losses, and so what they have given away. */
static struct harvest reap(struct turn *turn, battle_roll victims, enum merit merit, bool naval)
{
    const struct laurel_rules *rules = &turn->rules->laurels;
    struct harvest harvest = {0};

    EACH (victim, victims) {
        if (merit_of(&victim, naval) != merit)
            continue;

        bool gone = !victim.unit->force;
        bool silenced = gone && merit == ON_BATTERIES;
        int lost = MAX(0, victim.men - (gone ? 0 : victim.unit->men));
        fixed laurels = naval ? ratio_of(rules->naval, rules->land * lost) : rules->land * lost;

        laurels += silenced ? fixed_of(rules->battery) : 0;
        add_laurels(&side_of(turn, victim.marcher)->yielded, laurels);
        add_laurels(&harvest.laurels, laurels);
        harvest.casualties += lost;
        harvest.silenced += silenced;
    }
    return harvest;
}

static void credit(struct turn *turn, int at, const struct marcher *marcher, enum merit merit,
                   struct harvest harvest, fixed share)
{
    struct event *event = force_event(turn, merit_rules[merit], marcher);

    event->at = at;
    add_laurels(&side_of(turn, marcher)->laurels, share);
    add_laurels(&marcher->force->laurels, share);
    note(turn, event, "laurels", value_fixed(share));
    note(turn, event, "casualties", value_fixed(fixed_of(harvest.casualties)));
    note_amount(turn, event, "silenced", fixed_of(harvest.silenced));
    note_amount(turn, event, "of", share == harvest.laurels ? 0 : harvest.laurels);
}

/* A force's units stand together in the roll. Shares are cut from a running sum, so none is lost.
 */
static void share_out(struct turn *turn, int at, battle_roll earners, enum merit merit,
                      struct harvest harvest)
{
    int64_t whole = 0;
    int64_t so_far = 0;
    fixed given = 0;

    EACH (entry, earners)
        whole += div_up(entry.strength, FIXED_ONE);
    for (int i = 0; i < earners.count && given < harvest.laurels; i++) {
        so_far += div_up(earners.at[i].strength, FIXED_ONE);
        if (i + 1 < earners.count && earners.at[i + 1].marcher == earners.at[i].marcher)
            continue;

        /* In two parts, since laurels times strength may not fit. */
        fixed due =
            whole ? harvest.laurels / whole * so_far + harvest.laurels % whole * so_far / whole
                  : harvest.laurels;

        if (due > given)
            credit(turn, at, earners.at[i].marcher, merit, harvest, due - given);
        given = due;
    }
}

void laurels_award(struct turn *turn, int at, battle_roll one, battle_roll other, bool naval)
{
    for (enum merit merit = ON_LAND; merit < MERITS; merit++) {
        share_out(turn, at, one, merit, reap(turn, other, merit, naval));
        share_out(turn, at, other, merit, reap(turn, one, merit, naval));
    }
}
