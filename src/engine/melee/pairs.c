/* Who fights whom in a round: melee.pair-off and melee.horse-first. */
#include "engine/melee/deeds.h"

enum face { FRONT, RIGHT, REAR, LEFT };

/* Whom a unit looks to first. */
enum choice { ITS_LAST_OPPONENT, ITS_TARGET, ONE_WHO_IS_FREE, ANYBODY, CHOICES };

static enum face face_toward(const struct fighter *fighter, const struct fighter *foe)
{
    static const enum face faces[DIRECTIONS] = {FRONT, FRONT, RIGHT, RIGHT,
                                                REAR,  LEFT,  LEFT,  FRONT};

    return faces[turned(spot_bearing(fighter->last, foe->last), -(int)fighter->unit->facing)];
}

/* fort.all-round */
bool is_outflanked_by(const struct fray *fray, const struct fighter *fighter,
                      const struct fighter *foe)
{
    return face_toward(fighter, foe) != FRONT && !board_all_round_cover(fray->board, fighter->last);
}

static bool is_among(fighter_list fighters, const struct fighter *fighter)
{
    EACH (other, fighters)
        if (other == fighter)
            return true;
    return false;
}

bool was_engaged_with(const struct fighter *fighter, const struct fighter *foe)
{
    return is_among(fighter->deeds->before.engaged, foe);
}

bool is_locked(const struct fighter *fighter)
{
    EACH (foe, fighter->deeds->before.engaged)
        if (fighter_stands(foe) && are_beside(fighter, foe))
            return true;
    return false;
}

static bool fights_horse(const struct fighter *fighter, fighter_list engaged)
{
    EACH (foe, engaged)
        if (is_mounted(foe->deeds->type) && fighter_stands(foe) && are_beside(fighter, foe))
            return true;
    return false;
}

bool is_closed_to(const struct fray *fray, const struct fighter *foot, const struct fighter *foe)
{
    const struct deeds *deeds = foe->deeds;

    return rules_of(fray)->options.horse_first && !is_mounted(foot->deeds->type) &&
           is_mounted(deeds->type) &&
           (fights_horse(foe, deeds->now.engaged) || fights_horse(foe, deeds->before.engaged));
}

static struct event *tell_why(struct fray *fray, const struct fighter *fighter, const char *rule,
                              const char *reason)
{
    struct event *event = unit_event(fray->turn, rule, fighter->marcher, fighter->unit);

    note(fray->turn, event, "reason", value_text(reason));
    note(fray->turn, event, "round", value_whole(fray->round));
    fighter->deeds->kept_out = true;
    return event;
}

void keep_out(struct fray *fray, struct fighter *foot)
{
    if (!foot->deeds->kept_out)
        tell_why(fray, foot, "melee.horse-first", "held");
}

static bool face_is_free(const struct fighter *fighter, const struct fighter *foe)
{
    EACH (other, fighter->deeds->now.engaged)
        if (other != foe && face_toward(fighter, other) == face_toward(fighter, foe))
            return false;
    return true;
}

static bool is_in_contact(const struct fighter *fighter, const struct fighter *foe)
{
    return are_foes(fighter, foe) && fighter_stands(foe) && are_beside(fighter, foe);
}

static bool may_engage(const struct fray *fray, const struct fighter *fighter,
                       const struct fighter *foe)
{
    return is_in_contact(fighter, foe) && !is_closed_to(fray, fighter, foe) &&
           !is_closed_to(fray, foe, fighter) &&
           (!rules_of(fray)->options.pair_off ||
            (face_is_free(fighter, foe) && face_is_free(foe, fighter)));
}

static bool fits(enum choice choice, const struct fighter *fighter, const struct fighter *foe)
{
    switch (choice) {
    case ITS_LAST_OPPONENT:
        return foe == fighter->deeds->before.opponent;
    case ITS_TARGET:
        return foe == fighter->target;
    case ONE_WHO_IS_FREE:
        return !foe->deeds->now.engaged.count;
    default:
        return true;
    }
}

static void engage(struct fray *fray, struct fighter *fighter, struct fighter *foe)
{
    struct passage_of_arms *ours = &fighter->deeds->now;
    struct passage_of_arms *theirs = &foe->deeds->now;

    ours->opponent = foe;
    if (rules_of(fray)->options.pair_off && !theirs->opponent)
        theirs->opponent = fighter;
    if (!is_among(ours->engaged, foe)) {
        list_add(fray->board->arena, &ours->engaged, foe);
        list_add(fray->board->arena, &theirs->engaged, fighter);
    }
}

static void look_round(struct fray *fray, struct fighter *fighter, enum choice choice,
                       bool horse_alone)
{
    static const int eighths[DIRECTIONS] = {0, -1, 1, -2, 2, -3, 3, 4};

    for (int i = 0; i < DIRECTIONS; i++)
        EACH (
            foe,
            fray->board->on[fighter->last + spot_steps[turned(fighter->unit->facing, eighths[i])]])
            if (!fighter->deeds->now.opponent && fits(choice, fighter, foe) &&
                may_engage(fray, fighter, foe) && (!horse_alone || is_mounted(foe->deeds->type)))
                engage(fray, fighter, foe);
}

static void pair(struct fray *fray, bool horse_alone)
{
    for (enum choice choice = ITS_LAST_OPPONENT; choice < CHOICES; choice++)
        EACH (fighter, fray->board->fighters)
            if (fighter_stands(fighter) && !fighter->deeds->now.opponent &&
                (!horse_alone || is_mounted(fighter->deeds->type)))
                look_round(fray, fighter, choice, horse_alone);
}

/* As straight back as there is room. With none it stands where it is, and still does not fight. */
static void step_back(struct fray *fray, struct fighter *foot, const struct fighter *horse)
{
    static const int eighths[] = {0, -1, 1, -2, 2};
    struct board *board = fray->board;
    enum direction away = spot_bearing(horse->last, foot->last);
    struct event *event = tell_why(fray, foot, "melee.horse-first", "relieved");

    for (int i = 0; i < COUNT_OF(eighths) && are_beside(foot, horse); i++) {
        int spot = foot->last + spot_steps[turned(away, eighths[i])];

        if (board->ground.at[spot].cost && board_has_room(board, foot, spot) &&
            spot_distance(spot, horse->last) > 1)
            board_put(board, foot, spot);
    }
    note(fray->turn, event, "spot", value_text(spot_label(foot->last)));
}

/* For a unit that has found nobody to fight. */
static void stand_aside(struct fray *fray, struct fighter *fighter)
{
    const struct fighter *barred = NULL;

    EACH (foe, fray->board->fighters) {
        if (!is_in_contact(fighter, foe))
            continue;
        if (is_closed_to(fray, fighter, foe) && was_engaged_with(fighter, foe)) {
            step_back(fray, fighter, foe);
            return;
        }
        barred = foe;
    }
    if (barred && is_closed_to(fray, fighter, barred))
        keep_out(fray, fighter);
    else if (barred && rules_of(fray)->options.pair_off && !fighter->deeds->kept_out)
        tell_why(fray, fighter, "melee.pair-off", "unpaired");
}

void pairs_form(struct fray *fray)
{
    if (rules_of(fray)->options.horse_first)
        pair(fray, true);
    pair(fray, false);
    EACH (fighter, fray->board->fighters)
        if (fighter_stands(fighter) && !fighter->deeds->now.opponent)
            stand_aside(fray, fighter);
}
