#include "engine/fire/fire.h"

enum { PERCENT = 100 };

struct deeds {
    int volleys;
    fixed strength; /* of the first */
    int roll;
    int flanks; /* the most that were open when it was struck */
    int cover;  /* likewise, the highest works that sheltered it */
    bool all_round;
    int charges; /* its rolls to close: how many, and the last or the first that succeeded */
    int chance;
    int closing_roll;
    int melees;
    int won;
};

static struct deeds *deeds_of(const struct fray *fray, struct fighter *fighter)
{
    if (!fighter->deeds)
        fighter->deeds = NEW(fray->board->arena, struct deeds);
    return fighter->deeds;
}

static fixed changed(fixed amount, int percent)
{
    return amount * (PERCENT + percent) / PERCENT;
}

/* What it draws for a battle lasts the battle. Under rules that count none, ammo is below zero. */
static bool can_fire(const struct fighter *fighter)
{
    return fighter->troop->fire &&
           (fighter->unit->ammo || (fighter->deeds && fighter->deeds->volleys));
}

/* Whether a friend stands beside it who is at grips with the enemy, and so before it. */
static bool backs_a_friend(const struct fray *fray, const struct fighter *fighter)
{
    const struct board *board = fray->board;

    for (int way = 0; way < DIRECTIONS; way++) {
        int before = fighter->unit->spot + spot_steps[way];
        const fighter_list *friends = &board->on[before];

        if (!friends->count || friends->at[0]->camp != fighter->camp)
            continue;

        const fighter_list *beyond = &board->on[before + spot_steps[way]];

        if (beyond->count && are_foes(fighter, beyond->at[0]))
            return true;
    }
    return false;
}

/* The third rank fires over the heads of the first. */
static int reach(const struct fray *fray, const struct fighter *fighter)
{
    if (!can_fire(fighter))
        return fighter->troop->melee && fighter->troop->range == 1;
    return MAX(fighter->troop->range,
               1 + (fighter_rank(fighter) == LAST_RANK && backs_a_friend(fray, fighter)));
}

/* Its men times `worth`. Those for whom the spot has no room count as the third rank. */
static fixed strength_of(const struct fray *fray, const struct fighter *fighter, fixed worth)
{
    const struct board *board = fray->board;
    const struct fire_rules *rules = &board->rules->fire;
    const struct patch *patch = &board->ground.at[fighter->unit->spot];
    int64_t spaces = board_spaces(board, fighter->unit->spot);
    int64_t in_line = fighter_rank(fighter) == LAST_RANK ? 0 : MIN(spaces, board->rules->room);
    fixed strength = fighter->unit->men * worth * rally_vigour(fray, fighter) / PERCENT;
    fixed counted =
        spaces ? (fixed_of(in_line) * PERCENT + fixed_of(spaces - in_line) * rules->third_rank) /
                     (spaces * PERCENT)
               : FIXED_ONE;

    strength =
        changed(fixed_times(strength, counted), rules->attitudes[fighter->attitude].strength);
    if (fighter->camp == DEFENDERS)
        return changed(strength, rules->ground.at[patch->defence]);
    return changed(strength, patch->kind == GROUND_FORD && !patch->road ? rules->wading : 0);
}

/* field.flank: the same for one as for two. */
static int flank_bonus(const struct fray *fray, struct fighter *victim)
{
    struct deeds *deeds = deeds_of(fray, victim);
    int flanks = fray_open_flanks(fray, victim);

    deeds->flanks = MAX(deeds->flanks, flanks);
    deeds->all_round |= board_all_round_cover(fray->board, victim->unit->spot) > 0;
    return flanks ? fray->board->rules->fire.flank : 0;
}

/* The men that a blow of this strength hits. `deadliness` is in percent. */
static int64_t hits(const struct fray *fray, const struct fighter *striker, struct fighter *victim,
                    fixed strength, fixed deadliness, int roll)
{
    const struct field_rules *rules = fray->board->rules;
    struct deeds *deeds = deeds_of(fray, victim);
    int cover = fray_cover(fray, victim, striker->unit->spot);
    int luck = rules->fire.luck * (2 * roll - PERCENT - 1) / (PERCENT - 1);
    fixed men = changed(changed(fixed_times(strength, deadliness) / PERCENT, luck),
                        rules->fire.attitudes[victim->attitude].losses);

    if (rules->fire.quality.count && striker->unit->quality)
        men = changed(men, rules->fire.quality.at[striker->unit->quality - 1]);
    deeds->cover = MAX(deeds->cover, cover);
    return men / (FIXED_ONE + cover * rules->fort.shelter);
}

static void fire(struct fray *fray, struct fighter *fighter)
{
    const struct fire_rules *rules = &fray->board->rules->fire;
    const struct troop *troop = fighter->troop;
    struct unit *unit = fighter->unit;
    struct fighter *target = fighter->target;

    if (!can_fire(fighter))
        return;

    struct deeds *deeds = deeds_of(fray, fighter);
    bool in_city = troop->city && fray->turn->map->cells[fray->board->at].place;
    fixed strength = changed(strength_of(fray, fighter, in_city ? troop->city : troop->fire),
                             flank_bonus(fray, target));
    int roll = unit_roll(fray->turn, "field.fire", unit, PERCENT);

    if (!deeds->volleys++) {
        deeds->strength = strength;
        deeds->roll = roll;
        unit->ammo -= CLAMP(unit->ammo, 0, rules->ammo);
    }
    fray_strike(fray, target, hits(fray, fighter, target, strength, rules->deadliness, roll));
}

static bool may_close(const struct fighter *fighter, const struct fighter *target)
{
    return (fighter->attitude == ATTITUDE_ASSAULT || fighter->attitude == ATTITUDE_ATTACK) &&
           (target->attitude == ATTITUDE_DEFEND || target->attitude == ATTITUDE_LAST_DITCH) &&
           fighter->troop->range == 1 && fighter->troop->melee &&
           fighter_rank(fighter) < LAST_RANK &&
           spot_distance(fighter->unit->spot, target->unit->spot) == 1;
}

static bool closes(struct fray *fray, struct fighter *fighter)
{
    const struct close_rules *rules = &fray->board->rules->close;
    const struct unit *unit = fighter->unit;
    struct deeds *deeds = deeds_of(fray, fighter);
    fixed spirit = rules->quality * unit->quality + rules->morale * MAX(0, unit->morale);
    int chance = rules->chance + (int)(spirit / FIXED_ONE) +
                 (fighter->attitude == ATTITUDE_ASSAULT ? rules->assault : 0);
    int roll = unit_roll(fray->turn, "field.close", unit, PERCENT);

    if (!deeds->charges++ || deeds->closing_roll > deeds->chance) {
        deeds->chance = chance;
        deeds->closing_roll = roll;
    }
    return roll <= chance;
}

static void count_melee(const struct fray *fray, struct fighter *fighter, bool won)
{
    deeds_of(fray, fighter)->melees++;
    deeds_of(fray, fighter)->won += won;
    fighter->melee = won ? 1 : -1;
}

/* Both strike at once, and whoever loses the smaller share of his men has won. */
static void close_in(struct fray *fray, struct fighter *fighter)
{
    fixed deadliness = fray->board->rules->close.deadliness;
    struct fighter *target = fighter->target;

    if (!deadliness || !may_close(fighter, target) || !closes(fray, fighter))
        return;

    fixed attack = strength_of(fray, fighter, fighter->troop->melee);
    fixed defence =
        changed(strength_of(fray, target, target->troop->melee), -flank_bonus(fray, target));
    int64_t given = hits(fray, fighter, target, attack, deadliness,
                         unit_roll(fray->turn, "field.close", fighter->unit, PERCENT));
    int64_t taken = hits(fray, target, fighter, defence, deadliness,
                         unit_roll(fray->turn, "field.close", target->unit, PERCENT));
    bool won = given * fighter->unit->men > taken * target->unit->men;

    count_melee(fray, fighter, won);
    count_melee(fray, target, !won);
    fray_strike(fray, target, given);
    fray_strike(fray, fighter, taken);
}

static void free_blow(struct fray *fray, struct fighter *striker, struct fighter *victim)
{
    const struct field_rules *rules = fray->board->rules;

    fray_strike(fray, victim,
                hits(fray, striker, victim, strength_of(fray, striker, striker->troop->melee),
                     MAX(rules->close.deadliness, rules->fire.deadliness),
                     unit_roll(fray->turn, "field.close", striker->unit, PERCENT)));
}

static struct event *account(struct fray *fray, const struct fighter *fighter)
{
    struct turn *turn = fray->turn;
    const struct deeds *deeds = fighter->deeds;

    if (!deeds || !deeds->volleys)
        return NULL;

    struct event *event = unit_event(turn, "field.fire", fighter->marcher, fighter->unit);

    note(turn, event, "initiative", value_whole(fighter->initiative));
    note(turn, event, "volleys", value_whole(deeds->volleys));
    note(turn, event, "strength", value_whole(deeds->strength / FIXED_ONE));
    note(turn, event, "roll", value_whole(deeds->roll));
    note(turn, event, "spaces", value_whole(fighter->men * fighter->troop->frontage / FIXED_ONE));
    note_if(turn, event, "battery", fighter->unit->type->arm == ARM_BATTERY);
    note_amount(turn, event, "cover", fixed_of(deeds->cover));
    note_if(turn, event, "all_round", deeds->all_round);
    note_if(turn, event, "emptied", !fighter->unit->ammo);
    return event;
}

static void remarks(struct fray *fray, const struct fighter *fighter)
{
    struct turn *turn = fray->turn;
    const struct deeds *deeds = fighter->deeds;

    if (deeds && deeds->flanks)
        note(turn, unit_event(turn, "field.flank", fighter->marcher, fighter->unit), "flanks",
             value_whole(deeds->flanks));
    if (!deeds || !(deeds->charges || deeds->melees))
        return;

    struct event *event = unit_event(turn, "field.close", fighter->marcher, fighter->unit);

    note(turn, event, "melees", value_whole(deeds->melees));
    note(turn, event, "melees_won", value_whole(deeds->won));
    if (deeds->charges) {
        note(turn, event, "chance", value_whole(deeds->chance));
        note(turn, event, "roll", value_whole(deeds->closing_roll));
    }
}

static void (*const phases[])(struct fray *, struct fighter *) = {fire, close_in, NULL};

const struct way_of_fighting fire_fighting = {reach, phases, free_blow, account,
                                              .remarks = remarks};
