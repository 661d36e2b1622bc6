/* The moments of a battle on the field at which a unit's preset is asked what it does. */
#include "engine/rally/scene.h"

static bool is_present(const struct fighter *fighter)
{
    return fighter->camp && fighter->unit->spot;
}

void unit_meets(struct fray *fray, struct fighter *fighter, enum moment moment)
{
    clauses_play((struct scene){fray->turn, fighter_preset(fray, fighter), fighter->marcher, fray,
                                .fighter = fighter},
                 moment);
}

void rally_begin_round(struct fray *fray)
{
    EACH (fighter, fray->board->fighters) {
        struct trial *trial = &fighter->trial;

        trial->began = fighter->unit->spot;
        trial->in_contact = trial->marks && is_engaged(fray, fighter);
        trial->under_fire = false;
    }
}

void rally_after_moves(struct fray *fray)
{
    EACH (fighter, fray->board->fighters) {
        struct trial *trial = &fighter->trial;

        if (trial->marks && !trial->in_contact && trial->caught_in < fray->round &&
            is_engaged(fray, fighter)) {
            trial->caught_in = fray->round;
            unit_meets(fray, fighter, ON_CAUGHT);
        }
    }
}

/* One that has routed has no more nerve to lose. */
void rally_fail(struct fray *fray, struct fighter *fighter, enum nerve verdict)
{
    if (is_present(fighter) && fighter->trial.nerve < NERVE_ROUTS)
        unit_meets(fray, fighter, verdict == NERVE_RETREATS ? ON_FALTER : ON_ROUT);
}

/* All check before any flees, so that none finds a flank laid open by the same volley. */
void rally_after_blows(struct fray *fray)
{
    struct blow {
        struct fighter *fighter;
        enum nerve verdict;
    };
    LIST(struct blow) blows = {0};

    EACH (fighter, fray->board->fighters) {
        if (!fighter->trial.hit || !fighter->unit->spot)
            continue;

        struct ordeal ordeal = {losses_of(fighter), fray_open_flanks(fray, fighter),
                                fighter->melee};
        struct blow blow = {fighter, NERVE_STANDS};

        if (fighter->struck && fighter->trial.nerve < NERVE_ROUTS)
            blow.verdict = check_take(fray->turn, fighter->unit, ordeal, &fighter->trial.check);
        list_add(fray->board->arena, &blows, blow);
        fighter->struck = fighter->trial.hit = false;
        fighter->melee = 0;
    }
    EACH (blow, blows) {
        if (is_present(blow.fighter))
            unit_meets(fray, blow.fighter, ON_HIT);
        if (blow.verdict)
            rally_fail(fray, blow.fighter, blow.verdict);
    }
}

void rally_end_round(struct fray *fray)
{
    leaders_ride(fray);
    EACH (fighter, fray->board->fighters)
        if (is_present(fighter))
            unit_meets(fray, fighter, ON_ROUND);
}

void rally_conclude(struct fray *fray, struct fighter *fighter)
{
    unit_meets(fray, fighter, ON_END);
    trial_conclude(fray->turn, fighter->marcher, fighter->unit, &fighter->trial);
}

static bool bears(const struct fighter *fighter, int mark)
{
    return fighter->trial.marks >> (unsigned)mark & 1U;
}

bool rally_bars(const struct fray *fray, const struct fighter *fighter, enum bar bar)
{
    const struct preset *preset = fighter_preset(fray, fighter);

    if (bar == BAR_ADVANCE && preset->points.halts && fighter->trial.points >= preset->points.halts)
        return true;
    for (int i = 0; i < preset->marks.count; i++)
        EACH (barred, preset->marks.at[i].bars)
            if (barred == bar && bears(fighter, i))
                return true;
    return false;
}

int rally_vigour(const struct fray *fray, const struct fighter *fighter)
{
    const struct preset *preset = fighter_preset(fray, fighter);
    int vigour = PERCENT - fighter->trial.points * preset->points.weakens;

    for (int i = 0; i < preset->marks.count; i++)
        vigour -= bears(fighter, i) ? preset->marks.at[i].weakens : 0;
    return MAX(0, vigour);
}

void nerve_review(const struct fray *fray, struct fighter *fighter)
{
    const struct preset *preset = fighter_preset(fray, fighter);
    struct trial *trial = &fighter->trial;

    trial->nerve = fighter->unit->spot ? NERVE_STANDS : NERVE_RETREATS;
    for (int i = 0; i < preset->marks.count; i++)
        if (bears(fighter, i))
            trial->nerve = MAX(trial->nerve, preset->marks.at[i].nerve);
    if (trial->fate || (fighter->unit->type->men && !fighter->unit->men))
        trial->nerve = NERVE_SHATTERS;
    if (trial->nerve || rally_bars(fray, fighter, BAR_STRIKE))
        fighter->target = NULL;
}
