#include "engine/rally/rally.h"

#include "engine/lines/lines.h"
#include "engine/units/units.h"
#include "world/brigade.h"

enum { PERCENT = 100 };

const char *const nerve_names[] = {"stood", "retreated", "routed", "shattered", NULL};

/* NULL below the first. */
static const struct band *band_for(band_list bands, int value)
{
    const struct band *band = NULL;

    for (int i = 0; i < bands.count && bands.at[i].from <= value; i++)
        band = &bands.at[i];
    return band;
}

void rally_test(struct turn *turn, const struct unit *unit, struct ordeal ordeal,
                struct trial *trial)
{
    const struct rally_rules *rules = &turn->rules->rally;
    const struct band *base = band_for(rules->bands[BY_LOSSES], ordeal.lost);
    const int strains[STRAINS] = {
        [BY_QUALITY] = unit->quality, [BY_EXPERIENCE] = unit->experience,
        [BY_FATIGUE] = unit->fatigue, [BY_FLANKS] = ordeal.flanks,
        [BY_MELEE] = ordeal.melee,
    };

    if (!base)
        return;
    *trial = (struct trial){trial->checks + 1, ordeal, base->retreat, base->rout,
                            .roll = unit_roll(turn, "field.check", unit, PERCENT)};
    for (int strain = BY_LOSSES + 1; strain < STRAINS; strain++) {
        const struct band *band = band_for(rules->bands[strain], strains[strain]);

        if (band) {
            trial->retreat = fixed_times(trial->retreat, band->retreat);
            trial->rout = fixed_times(trial->rout, band->rout);
        }
    }
    if (fixed_of(trial->roll) <= trial->rout + trial->retreat)
        trial->nerve = fixed_of(trial->roll) <= trial->rout ? NERVE_ROUTS : NERVE_RETREATS;
}

/* Gives how many went. */
static int thin_out(struct unit *unit, int percent)
{
    int men = (int)((int64_t)unit->men * percent / PERCENT);

    unit->men -= men;
    return men;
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
    const int *range = turn->rules->rally.shattered;
    int roll = unit_roll(turn, "shatter.loss", unit, PERCENT);
    int percent = range[0] + (range[1] - range[0]) * (roll - 1) / (PERCENT - 1);
    struct event *event = unit_event(turn, "shatter.loss", marcher, unit);

    unit->status = STATUS_SHATTERED;
    unit->spot = NO_SPOT;
    unit->besieged = false;
    index_put(turn->arena, &turn->shattered, unit->id, unit);
    note(turn, event, "cause", value_text(cause));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "percent", value_whole(percent));
    note(turn, event, "lost", value_whole(thin_out(unit, percent)));
}

/* Under rules in which nothing shatters, a unit that fails is lost. */
static void dissolve(struct turn *turn, struct marcher *marcher, struct unit *unit)
{
    if (!turn->rules->rally.bands[BY_LOSSES].count) {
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

void rally_conclude(struct turn *turn, struct marcher *marcher, struct unit *unit,
                    const struct trial *trial)
{
    if (trial->checks && unit->men) {
        struct event *event = unit_event(turn, "field.check", marcher, unit);

        note(turn, event, "result", value_text(nerve_names[trial->nerve]));
        note(turn, event, "checks", value_whole(trial->checks));
        note(turn, event, "percent", value_whole(trial->ordeal.lost));
        note_amount(turn, event, "flanks", fixed_of(trial->ordeal.flanks));
        note(turn, event, "retreat", value_fixed(trial->retreat));
        note(turn, event, "rout", value_fixed(trial->rout));
        note(turn, event, "roll", value_whole(trial->roll));
        note_if(turn, event, "blocked", trial->blocked);
        if (trial->nerve == NERVE_ROUTS)
            note(turn, event, "stragglers",
                 value_whole(thin_out(unit, turn->rules->rally.stragglers)));
        if (trial->nerve == NERVE_SHATTERS)
            shatter(turn, marcher, unit, "field.check");
    }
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
            rally_test(turn, unit, (struct ordeal){.lost = lost}, &trial);
            trial.nerve = trial.nerve == NERVE_ROUTS ? NERVE_SHATTERS : trial.nerve;
            rally_conclude(turn, marcher, unit, &trial);
        }
    }
}

void rally_give_way(struct turn *turn, const struct party *beaten, const struct party *winners,
                    bool fought)
{
    EACH (marcher, beaten->forces)
        if (fought)
            leaders_face_defeat(turn, marcher, winners->leader);
    battle_retreat(turn, beaten, winners);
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
