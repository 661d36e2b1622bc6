/* From the losses as they were given to what each unit and force is to lose. */
#include "play/outcome_parts.h"

struct toll *outcome_toll(struct arena *arena, struct outcome *outcome, const struct unit *unit)
{
    struct toll *toll = index_get(&outcome->tolls, unit->id);

    if (!toll) {
        toll = NEW(arena, struct toll);
        index_put(arena, &outcome->tolls, unit->id, toll);
    }
    return toll;
}

static bool overlap(const struct subject *a, const struct subject *b)
{
    if (a->unit || b->unit)
        return a->unit == b->unit;
    return a->side == b->side && (!a->force || !b->force || a->force == b->force);
}

static bool check_unit(const struct unit *unit, const struct loss *loss, struct error *err)
{
    bool halves = unit->type->weight == WEIGHT_HEAVY;

    if (unit->type->men)
        return !loss->in_men || loss->amount <= unit->men ||
               fail(err, "%s has only %d men", unit->id, unit->men);
    if (!loss->in_men &&
        (loss->amount % PERCENT == 0 || (halves && !unit->half && loss->amount == PERCENT / 2)))
        return true;
    return fail(err, "the men of %s are not counted, and it can only lose %s", unit->id,
                halves && !unit->half ? "HALF or ALL" : "ALL");
}

bool loss_check(loss_list earlier, const struct loss *loss, struct error *err)
{
    EACH (other, earlier)
        if (overlap(&other.subject, &loss->subject))
            return fail(err, "the loss of %s is given already", other.subject.name);
    return !loss->subject.unit || check_unit(loss->subject.unit, loss, err);
}

static void charge_unit(struct arena *arena, const struct loss *loss, struct outcome *outcome)
{
    const struct unit *unit = loss->subject.unit;
    struct toll *toll = outcome_toll(arena, outcome, unit);

    if (unit->type->men)
        toll->men =
            loss->in_men ? loss->amount : (int)div_up((int64_t)unit->men * loss->amount, PERCENT);
    else if (loss->amount < PERCENT)
        toll->halved = true;
    else
        toll->destroyed = true;
}

static force_list forces_of(struct arena *arena, const struct engagement *battle,
                            const struct subject *subject)
{
    force_list forces = {0};

    EACH (force, battle->armies[subject->army].forces)
        if (subject->force ? force == subject->force : force->side == subject->side)
            list_add(arena, &forces, force);
    return forces;
}

static bool survives(const struct outcome *outcome, const struct unit *unit)
{
    const struct toll *toll = index_get(&outcome->tolls, unit->id);

    return !toll ||
           !(toll->destroyed || toll->fate >= FATE_KILLED || (toll->men && toll->men >= unit->men));
}

static int men_left(const struct outcome *outcome, const struct unit *unit)
{
    const struct toll *toll = index_get(&outcome->tolls, unit->id);

    return survives(outcome, unit) && !unit_is_leader(unit) ? unit->men - (toll ? toll->men : 0)
                                                            : 0;
}

/* Shares are cut from a running sum, so that they come to just so many men. */
static bool share_men(force_list forces, const struct loss *loss, struct outcome *outcome,
                      struct error *err)
{
    int64_t all = 0;
    int64_t so_far = 0;
    int64_t taken = 0;

    EACH (force, forces)
        EACH (unit, force->units)
            all += men_left(outcome, unit);
    if (!all)
        return fail(err, "%s has no men that are counted; give its loss in percent",
                    loss->subject.name);
    if (loss->amount > all)
        return fail(err, "%s has only %lld men to lose", loss->subject.name, (long long)all);
    EACH (force, forces) {
        EACH (unit, force->units) {
            so_far += men_left(outcome, unit);

            int share = (int)(so_far * loss->amount / all - taken);

            if (share)
                outcome_toll(err->arena, outcome, unit)->men += share;
            taken += share;
        }
    }
    return true;
}

static bool has_troops_left(const struct army *army, const struct outcome *outcome)
{
    EACH (force, army->forces) {
        const int *percent = index_get(&outcome->percents, force->id);

        EACH (unit, force->units)
            if (!unit_is_leader(unit) && survives(outcome, unit) &&
                !(percent && *percent == PERCENT))
                return true;
    }
    return false;
}

bool losses_share_out(const struct engagement *battle, loss_list losses, struct outcome *outcome,
                      struct error *err)
{
    EACH (loss, losses)
        if (loss.subject.unit && loss.amount)
            charge_unit(err->arena, &loss, outcome);
    for (int i = 0; i < losses.count; i++) {
        const struct loss *loss = &losses.at[i];

        if (loss->subject.unit)
            continue;

        force_list forces = forces_of(err->arena, battle, &loss->subject);

        if (loss->in_men && !share_men(forces, loss, outcome, err))
            return false;
        EACH (force, forces)
            if (!loss->in_men)
                index_put(err->arena, &outcome->percents, force->id, &loss->amount);
    }
    return outcome->winner == NO_ARMY ||
           has_troops_left(&battle->armies[outcome->winner], outcome) ||
           fail(err, "the winner must have some troops left");
}
