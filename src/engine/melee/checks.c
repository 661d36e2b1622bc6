/* melee.morale: who checks, in what order, and with what dice. */
#include "engine/melee/deeds.h"

/* A unit that is to check, and the place in the ruleset's list of its first cause. */
struct summons {
    struct fighter *fighter;
    int place;
    int turn; /* by initiative */
};

static bool holds_against(const struct fray *fray, enum check_cause cause,
                          const struct fighter *fighter, const struct fighter *foe)
{
    const struct melee_rules *rules = rules_of(fray);
    const struct deeds *deeds = fighter->deeds;

    switch (cause) {
    case MET_FIERCE:
        return foe->unit->type->harness.fierce && !was_engaged_with(fighter, foe);
    case WADING:
        return water_at(fray, fighter->last) >= WATER_MAJOR && !water_at(fray, foe->last);
    case RIDDEN_DOWN:
        return !is_mounted(deeds->type) && fighter->unit->fatigue_points &&
               is_mounted(foe->deeds->type) && foe->deeds->now.charged;
    case IN_THE_ROUGH:
        return is_hampered(fray, fighter);
    case WORN_AGAINST_FRESH:
        return unit_is_worn(rules, fighter->unit) && !unit_is_worn(rules, foe->unit);
    case OUTFLANKED:
        return deeds->now.tired && is_outflanked_by(fray, fighter, foe);
    case BESTED:
        return deeds->now.tired && deeds->now.taken > deeds->now.given;
    default:
        return false;
    }
}

/* An enemy who has broken gives no cause any more. */
static bool holds(const struct fray *fray, enum check_cause cause, const struct fighter *fighter)
{
    if (cause == GALLED)
        return fighter->deeds->now.galled && unit_is_worn(rules_of(fray), fighter->unit);
    EACH (foe, fighter->deeds->now.engaged)
        if (fighter_stands(foe) && holds_against(fray, cause, fighter, foe))
            return true;
    return false;
}

/* melee.small-scale shortens the reach. */
static bool is_supported(const struct fray *fray, const struct fighter *fighter)
{
    EACH (other, fray->board->fighters)
        if (other != fighter && other->camp == fighter->camp && fighter_stands(other) &&
            is_formed_foot(other->deeds->type) &&
            spot_distance(fighter->last, other->last) <= support_reach(rules_of(fray)))
            return is_formed_foot(fighter->deeds->type);
    return false;
}

static int check_modifier(struct fray *fray, const struct fighter *fighter, struct event *event)
{
    const struct check_modifiers *worth = &rules_of(fray)->morale.modifiers;
    bool defending = !is_mounted(fighter->deeds->type) && !fighter->deeds->now.charged;
    bool flank = false;
    bool bank = false;
    bool works = false;

    EACH (foe, fighter->deeds->now.engaged) {
        flank = flank || (fighter_stands(foe) && is_outflanked_by(fray, fighter, foe));
        bank = bank || (defending && fights_up_bank(fray, foe, fighter));
        works = works || (defending && fray_cover(fray, fighter, foe->last));
    }

    const struct term terms[] = {
        {"fatigue", fighter->unit->fatigue_points * worth->fatigue},
        {"flank", flank * worth->flank},
        {"support", is_supported(fray, fighter) * worth->support},
        {"leader", (force_rating(fighter->marcher->force) > 0) * worth->leader},
        {"bank", bank * worth->bank},
        {"sheltered", (works && !bank) * worth->works},
        {"rough", is_hampered(fray, fighter) * worth->rough},
    };

    return add_up(fray->turn, event, terms, COUNT_OF(terms));
}

/* Gives by how much it fails, or 0. */
static int check(struct fray *fray, struct fighter *fighter, const char *cause)
{
    struct turn *turn = fray->turn;
    const struct melee_rules *rules = rules_of(fray);
    enum morale_class class = unit_morale_class(rules, fighter->unit);
    struct event *event = unit_event(turn, "melee.morale", fighter->marcher, fighter->unit);
    int needs = rules->classes[class].needs;
    int modifier = check_modifier(fray, fighter, event);
    int roll = 0;

    for (int die = 0; die < rules->morale.dice; die++)
        roll += unit_roll(turn, "melee.morale", fighter->unit, rules->morale.die);
    note(turn, event, "round", value_whole(fray->round));
    note(turn, event, "cause", value_text(cause));
    note(turn, event, "class", value_text(morale_class_names[class]));
    note_modified_roll(turn, event, roll, modifier);
    note(turn, event, "needs", value_whole(needs));
    note(turn, event, "success", value_bool(roll + modifier >= needs));
    if (fighter->deeds->last_check)
        note_if(turn, fighter->deeds->last_check, "superseded", !fighter->deeds->faltered);
    fighter->deeds->faltered = roll + modifier < needs;
    fighter->deeds->checks++;
    fighter->deeds->last_check = event;
    return MAX(0, needs - roll - modifier);
}

bool checks_allow_charge(struct fray *fray, struct fighter *fighter)
{
    bool passed = !check(fray, fighter, "water");

    note_if(fray->turn, fighter->deeds->last_check, "charging", true);
    return passed;
}

static void try_morale(struct fray *fray, struct fighter *fighter, enum check_cause cause)
{
    const struct melee_rules *rules = rules_of(fray);
    int short_by = check(fray, fighter, check_cause_names[cause]);
    bool badly =
        short_by && (short_by >= rules->morale.routs || unit_is_worn(rules, fighter->unit));

    note_if(fray->turn, fighter->deeds->last_check, "crossing", cause == WADING);
    note_if(fray->turn, fighter->deeds->last_check, "badly", badly);
    if (short_by)
        rally_fail(fray, fighter, badly ? NERVE_ROUTS : NERVE_RETREATS);
}

/* Of two with one cause, that which had the worse of the round checks first. */
static int by_precedence(const void *left, const void *right)
{
    const struct summons *a = left;
    const struct summons *b = right;
    const struct passage_of_arms *one = &a->fighter->deeds->now;
    const struct passage_of_arms *other = &b->fighter->deeds->now;
    int worse = (other->taken - other->given) - (one->taken - one->given);

    if (a->place != b->place)
        return a->place - b->place;
    return worse ? worse : a->turn - b->turn;
}

/* The place in the list of the first cause that holds for it; or -1. */
static int first_cause(const struct fray *fray, const struct fighter *fighter)
{
    const struct check_rules *rules = &rules_of(fray)->morale;

    for (int place = 0; fighter_stands(fighter) && place < rules->order.count; place++)
        if (holds(fray, rules->order.at[place], fighter))
            return place;
    return -1;
}

void checks_after_round(struct fray *fray)
{
    LIST(struct summons) due = {0};

    EACH (fighter, fray->board->fighters) {
        struct summons summons = {fighter, first_cause(fray, fighter), due.count};

        if (summons.place >= 0)
            list_add(fray->board->arena, &due, summons);
    }
    list_sort(&due, by_precedence);
    EACH (summons, due) {
        int place = first_cause(fray, summons.fighter);

        if (place >= 0)
            try_morale(fray, summons.fighter, rules_of(fray)->morale.order.at[place]);
    }
}
