/* field.check, and what a unit is left with when a battle is over. */
#include "engine/rally/scene.h"

#include "engine/lines/lines.h"
#include "engine/units/units.h"
#include "world/brigade.h"

const char *const nerve_names[] = {"stood", "retreated", "routed", "shattered", NULL};

/* NULL below the first. */
static const struct band *band_for(band_list bands, int value)
{
    const struct band *band = NULL;

    for (int i = 0; i < bands.count && bands.at[i].from <= value; i++)
        band = &bands.at[i];
    return band;
}

enum nerve check_take(struct turn *turn, const struct unit *unit, struct ordeal ordeal,
                      struct check *check)
{
    const band_list *bands = preset_that_checks(turn->rules, unit->type)->check.bands;
    const struct band *base = band_for(bands[BY_LOSSES], ordeal.lost);
    const int strains[STRAINS] = {
        [BY_QUALITY] = unit->quality, [BY_EXPERIENCE] = unit->experience,
        [BY_FATIGUE] = unit->fatigue, [BY_FLANKS] = ordeal.flanks,
        [BY_MELEE] = ordeal.melee,
    };

    if (!base)
        return NERVE_STANDS;

    struct check taken = {++check->count, ordeal, base->retreat, base->rout,
                          .roll = unit_roll(turn, "field.check", unit, PERCENT)};

    for (int strain = BY_LOSSES + 1; strain < STRAINS; strain++) {
        const struct band *band = band_for(bands[strain], strains[strain]);

        if (band) {
            taken.retreat = fixed_times(taken.retreat, band->retreat);
            taken.rout = fixed_times(taken.rout, band->rout);
        }
    }
    if (fixed_of(taken.roll) <= taken.rout + taken.retreat)
        taken.verdict = fixed_of(taken.roll) <= taken.rout ? NERVE_ROUTS : NERVE_RETREATS;
    if (taken.verdict || !check->verdict)
        *check = taken;
    return taken.verdict;
}

static void bury_if_empty(struct turn *turn, struct marcher *marcher, struct unit *unit,
                          const char *cause)
{
    if (unit->type->men && !unit->men)
        units_destroy(turn, marcher, unit, cause);
}

static void shatter(struct turn *turn, struct marcher *marcher, struct unit *unit,
                    const char *cause)
{
    const int *own = preset_of(turn->rules, unit->type)->shattered;
    const int *range = own[1] ? own : turn->rules->rally.shattered;
    int roll = unit_roll(turn, "shatter.loss", unit, PERCENT);
    int percent = range[0] + (range[1] - range[0]) * (roll - 1) / (PERCENT - 1);
    int lost = (int)((int64_t)unit->men * percent / PERCENT);
    struct event *event = unit_event(turn, "shatter.loss", marcher, unit);

    unit->men -= lost;
    unit->status = STATUS_SHATTERED;
    unit->spot = NO_SPOT;
    unit->besieged = false;
    index_put(turn->arena, &turn->shattered, unit->id, unit);
    note(turn, event, "cause", value_text(cause));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "percent", value_whole(percent));
    note(turn, event, "lost", value_whole(lost));
}

/* Under rules in which nothing shatters, a unit that fails is lost. */
static void dissolve(struct turn *turn, struct marcher *marcher, struct unit *unit)
{
    if (!preset_has_check(preset_that_checks(turn->rules, unit->type))) {
        units_destroy(turn, marcher, unit, "hunger.dissolve");
        return;
    }
    shatter(turn, marcher, unit, "hunger.dissolve");
    bury_if_empty(turn, marcher, unit, "shatter.loss");
}

static bool holds_together(struct turn *turn, const struct party *party)
{
    bool left = false;

    EACH (marcher, party->forces) {
        for (int i = marcher->force->units.count - 1; i >= 0; i--)
            if (hunger_dissolves(turn, marcher, marcher->force->units.at[i]))
                dissolve(turn, marcher, marcher->force->units.at[i]);
        left = left || is_alive(marcher);
    }
    return left;
}

bool rally_open_battle(struct turn *turn, const struct battle *battle)
{
    bool attackers_stand = holds_together(turn, &battle->attackers);

    return holds_together(turn, &battle->defenders) && attackers_stand;
}

/* A preset with a name tells for itself what came of a failure. */
static const char *result_of(const struct trial *trial, bool named)
{
    if (!named || !trial->check.verdict)
        return nerve_names[named ? NERVE_STANDS : trial->nerve];
    return trial->check.verdict == NERVE_ROUTS ? "broke" : "faltered";
}

static void tell_check(struct turn *turn, struct event *event, const struct trial *trial,
                       bool named)
{
    const struct check *check = &trial->check;

    note(turn, event, "result", value_text(result_of(trial, named)));
    note(turn, event, "checks", value_whole(check->count));
    note(turn, event, "percent", value_whole(check->ordeal.lost));
    note_amount(turn, event, "flanks", fixed_of(check->ordeal.flanks));
    note(turn, event, "retreat", value_fixed(check->retreat));
    note(turn, event, "rout", value_fixed(check->rout));
    note(turn, event, "roll", value_whole(check->roll));
    note_if(turn, event, "blocked", !named && trial->blocked);
    if (!named && trial->nerve == NERVE_ROUTS)
        note(turn, event, "stragglers", value_whole(trial->stragglers));
}

void trial_conclude(struct turn *turn, struct marcher *marcher, struct unit *unit,
                    const struct trial *trial)
{
    const char *name = trial->events.count ? trial->events.at[0]->rule : NULL;
    const char *cause = name ? name : "field.check";

    if (trial->check.count && (unit->men || name))
        tell_check(turn, unit_event(turn, "field.check", marcher, unit), trial,
                   preset_of(turn->rules, unit->type)->name);
    EACH (event, trial->events)
        list_add(turn->world->arena, &turn->world->events, event);
    if (trial->fate == IT_MERGES) {
        turn_remove_unit(turn, marcher, unit);
        return;
    }
    if (trial->fate == IT_IS_LOST) {
        unit->men = 0;
        units_destroy(turn, marcher, unit, cause);
        return;
    }
    if (trial->fate == IT_SHATTERS && unit->men)
        shatter(turn, marcher, unit, cause);
    bury_if_empty(turn, marcher, unit, "field.battle");
}

/* With no field to flee across, a rout is the end of a unit's order. */
void rally_test_party(struct turn *turn, const struct party *party, int lost)
{
    EACH (marcher, party->forces) {
        /* From the end, since one that is destroyed leaves the list. */
        for (int i = marcher->force->units.count - 1; i >= 0; i--) {
            struct unit *unit = marcher->force->units.at[i];
            struct trial trial = {0};

            if (!unit->men || !unit_is_combatant(unit))
                continue;
            trial.nerve = check_take(turn, unit, (struct ordeal){.lost = lost}, &trial.check);
            if (trial.nerve == NERVE_ROUTS) {
                trial.nerve = NERVE_SHATTERS;
                trial.fate = IT_SHATTERS;
            }
            trial_conclude(turn, marcher, unit, &trial);
        }
    }
}

static bool can_reform(const struct turn *turn, const struct marcher *marcher,
                       const struct unit *unit)
{
    return unit_has_supply(turn->rules, unit) && unit_has_comms(turn->rules, unit) &&
           !index_get(&turn->shattered, unit->id) &&
           !enemy_stands_at(turn, marcher, marcher->force->at);
}

void rally_recover(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        EACH (unit, marcher->force->units) {
            if (unit->status != STATUS_SHATTERED || !can_reform(turn, marcher, unit))
                continue;
            unit->status = STATUS_GOOD;
            note(turn, unit_event(turn, "shatter.reform", marcher, unit), "men",
                 value_whole(unit->men));
        }
    }
}
