/* melee.shoot and melee.strike, and what their hits do: melee.fatigue and melee.worn. */
#include "engine/melee/deeds.h"

#include "base/text.h"

enum { PERCENT = 100 };

static struct bout *begin_bout(struct fray *fray, const char *rule, const struct fighter *fighter,
                               const struct fighter *foe)
{
    struct turn *turn = fray->turn;
    struct bout *bout = NEW(fray->board->arena, struct bout);

    *bout = (struct bout){unit_event(turn, rule, fighter->marcher, fighter->unit), foe,
                          .rolls.arena = fray->board->arena};
    note(turn, bout->event, "round", value_whole(fray->round));
    note(turn, bout->event, "against", value_text(troop_type_names[foe->deeds->type]));
    note(turn, bout->event, "stands",
         value_whole(unit_stands_counted(rules_of(fray), fighter->unit)));
    note_if(turn, bout->event, "small_scale", rules_of(fray)->options.small_scale);
    return bout;
}

static int roll_for(struct fray *fray, const struct fighter *fighter, struct bout *bout, int faces)
{
    int roll = unit_roll(fray->turn, bout->event->rule, fighter->unit, faces);

    buffer_printf(&bout->rolls, "%s%d", bout->rolls.length ? " " : "", roll);
    return roll;
}

/* Its preset's marks may weaken the striker. Gives the hits that tell. */
static int land(struct fray *fray, struct bout *bout, const struct fighter *striker,
                struct fighter *victim, int hits)
{
    int vigour = rally_vigour(fray, striker);

    hits = (hits * vigour + PERCENT / 2) / PERCENT;
    if (!bout->rounds++) {
        note(fray->turn, bout->event, "hits", value_whole(hits));
        note_amount(fray->turn, bout->event, "weakened", fixed_of(PERCENT - vigour));
    }
    bout->hits += hits;
    victim->deeds->pending += hits;
    victim->trial.under_fire = true;
    fray->struck = true;
    return hits;
}

static void tell_of_wear(struct fray *fray, const struct fighter *fighter)
{
    const struct melee_rules *rules = rules_of(fray);
    const struct unit *unit = fighter->unit;
    enum morale_class class = unit_morale_class(rules, unit);
    struct event *event = unit_event(fray->turn, "melee.worn", fighter->marcher, unit);

    note(fray->turn, event, "round", value_whole(fray->round));
    note(fray->turn, event, "class", value_text(morale_class_names[class]));
    note(fray->turn, event, "points", value_whole(unit->fatigue_points));
    note_if(fray->turn, event, "early", unit->fatigue_points < rules->classes[class].worn);
}

/* Hits equal to its stands make a fatigue point, and the rest carry over. True if they make any. */
static bool suffer(struct fray *fray, struct fighter *fighter)
{
    const struct melee_rules *rules = rules_of(fray);
    struct deeds *deeds = fighter->deeds;
    struct unit *unit = fighter->unit;

    if (!deeds->pending)
        return false;

    bool worn = unit_is_worn(rules, unit);
    int points = (unit->hits + deeds->pending) / deeds->stands;

    unit->hits = (unit->hits + deeds->pending) % deeds->stands;
    unit->fatigue_points = MIN(unit->fatigue_points + points, MOST_FATIGUE_POINTS);
    deeds->points += points;
    deeds->hits += deeds->pending;
    if (!worn && unit_is_worn(rules, unit))
        tell_of_wear(fray, fighter);
    fray_strike(fray, fighter,
                rules->toll * fighter->men / deeds->stands * deeds->pending / fixed_of(PERCENT));
    deeds->pending = 0;
    return points;
}

/* Nobody shoots into a melee. */
static bool is_a_mark(const struct fighter *shooter, const struct fighter *foe)
{
    return are_foes(shooter, foe) && fighter_stands(foe) && !is_locked(foe);
}

bool has_a_mark(const struct fray *fray, const struct fighter *fighter)
{
    const struct weapon *weapon = fighter->unit->type->harness.weapon;
    const struct bout *volleys = fighter->deeds->volleys;

    if (!weapon || (volleys && volleys->rounds >= weapon->volleys))
        return false;
    EACH (foe, fray->board->fighters)
        if (is_a_mark(fighter, foe))
            return true;
    return false;
}

/* Its target if it can, or else the nearest in range; or NULL. */
static struct fighter *choose_mark(const struct fray *fray, const struct fighter *shooter)
{
    int least = shooter->unit->type->harness.weapon->range + 1;
    struct fighter *mark = NULL;

    EACH (foe, fray->board->fighters) {
        if (!is_a_mark(shooter, foe))
            continue;

        int distance = foe == shooter->target ? 0 : spot_distance(shooter->last, foe->last);

        if (distance < least) {
            least = distance;
            mark = foe;
        }
    }
    return mark;
}

static bool has_cover(const struct fray *fray, const struct fighter *mark,
                      const struct fighter *shooter)
{
    enum ground_kind kind = fray->board->ground.at[mark->last].kind;

    return kind == GROUND_WOOD || kind == GROUND_TOWN || fray_cover(fray, mark, shooter->last);
}

static void shoot(struct fray *fray, struct fighter *shooter, struct fighter *mark)
{
    const struct melee_rules *rules = rules_of(fray);
    const struct weapon *weapon = shooter->unit->type->harness.weapon;
    struct deeds *deeds = shooter->deeds;
    bool armour = rules->options.bow_armour && weapon->armour && mark->deeds->type == HEAVY_FOOT;
    int factor = armour ? weapon->armour : factor_against(weapon->factors, mark->deeds->type);
    const struct term terms[] = {
        {"cover", has_cover(fray, mark, shooter) * rules->shoot.cover},
        {"moved", deeds->now.moved * rules->shoot.moved},
    };
    struct event *event = NULL;
    int hits = 0;

    if (!deeds->volleys) {
        deeds->volleys = begin_bout(fray, "melee.shoot", shooter, mark);
        event = deeds->volleys->event;
        note(fray->turn, event, "weapon", value_text(weapon->name));
        note(fray->turn, event, "factor", value_whole(factor));
        note_if(fray->turn, event, "bow_armour", armour);
    }
    factor += add_up(fray->turn, event, terms, COUNT_OF(terms));
    for (int stand = unit_stands_counted(rules, shooter->unit); stand > 0; stand--)
        hits += roll_for(fray, shooter, deeds->volleys, rules->shoot.die) <= factor;
    if (event)
        note(fray->turn, event, "first_rolls", value_text(buffer_text(&deeds->volleys->rolls)));
    land(fray, deeds->volleys, shooter, mark, hits);
}

/* A unit that is charged has time for one more volley. */
void blows_shoot(struct fray *fray)
{
    EACH (fighter, fray->board->fighters) {
        if (!fighter_stands(fighter) || fighter->deeds->now.charged || is_locked(fighter) ||
            rally_bars(fray, fighter, BAR_STRIKE) || !has_a_mark(fray, fighter))
            continue;

        struct fighter *mark = choose_mark(fray, fighter);

        if (mark)
            shoot(fray, fighter, mark);
    }
    EACH (fighter, fray->board->fighters) {
        fighter->deeds->now.galled = suffer(fray, fighter);
        fighter->stung = fighter->stung || fighter->deeds->now.galled;
    }
}

/* river.stream and river.minor: the water that robs its charge of the bonus, if any does. */
static enum water water_that_checks(const struct fray *fray, const struct fighter *fighter,
                                    const struct fighter *foe)
{
    if (!water_at(fray, foe->last))
        return fighter->deeds->now.waded;
    return fights_up_bank(fray, foe, fighter) ? water_at(fray, foe->last) : NO_WATER;
}

static int strike_modifier(struct fray *fray, const struct fighter *fighter,
                           const struct fighter *foe, struct event *event)
{
    const struct melee_rules *rules = rules_of(fray);
    const struct strike_modifiers *worth = &rules->strike.modifiers;
    enum troop_type type = fighter->deeds->type;
    bool charged = fighter->deeds->now.charged;
    enum water checked = charged ? water_that_checks(fray, fighter, foe) : NO_WATER;
    bool bank = fights_up_bank(fray, fighter, foe);
    bool rough = is_rough(fray, fighter->last);
    const struct term terms[] = {
        {"charge", (charged && !checked) * worth->charge},
        {"flank", is_outflanked_by(fray, foe, fighter) * worth->flank},
        {"bank", bank * worth->bank},
        {"uphill", (!bank && holds_height(fray, foe, fighter)) * worth->uphill},
        {"loose", (is_loose_foot(type) && rough && !bank) * worth->loose},
        {"horse", (is_mounted(type) && (rough || is_rough(fray, foe->last))) * worth->horse},
        {"wading",
         (is_close_foot(type) && water_at(fray, fighter->last) >= WATER_MODERATE) * worth->wading},
        {"worn", unit_is_worn(rules, fighter->unit) * worth->worn},
    };

    if (event && checked)
        note_if(fray->turn, event, checked == WATER_STREAM ? "stream" : "spent", true);
    return add_up(fray->turn, event, terms, COUNT_OF(terms));
}

static struct bout *bout_with(struct fray *fray, struct fighter *fighter, const struct fighter *foe)
{
    EACH (bout, fighter->deeds->bouts)
        if (bout->foe == foe)
            return bout;

    struct bout *bout = begin_bout(fray, "melee.strike", fighter, foe);

    list_add(fray->board->arena, &fighter->deeds->bouts, bout);
    return bout;
}

static void strike(struct fray *fray, struct fighter *fighter, struct fighter *foe)
{
    const struct melee_rules *rules = rules_of(fray);
    enum troop_type type = fighter->deeds->type;
    struct bout *bout = bout_with(fray, fighter, foe);
    struct event *event = bout->rounds ? NULL : bout->event;
    bool like = rules->options.heavy_horse && type == foe->deeds->type &&
                (type == HEAVY_KNIGHTS || type == CATAPHRACTS);
    int factor =
        like ? rules->strike.like : factor_against(rules->troops[type].factors, foe->deeds->type);
    int modifier = strike_modifier(fray, fighter, foe, event);
    int roll = roll_for(fray, fighter, bout, rules->strike.die);
    int hits = strike_hits(&rules->strike, factor + modifier + roll,
                           unit_stands_counted(rules, fighter->unit));

    if (event) {
        note(fray->turn, event, "troop", value_text(troop_type_names[type]));
        note(fray->turn, event, "factor", value_whole(factor));
        note_if(fray->turn, event, "heavy_horse", like);
        note(fray->turn, event, "modifier", value_whole(modifier));
        note(fray->turn, event, "roll", value_whole(roll));
        note(fray->turn, event, "total", value_whole(factor + modifier + roll));
    }
    hits = land(fray, bout, fighter, foe, hits);
    fighter->deeds->now.given += hits;
    foe->deeds->now.taken += hits;
    fray->at_grips = true;
}

void blows_strike(struct fray *fray)
{
    EACH (fighter, fray->board->fighters)
        if (fighter->deeds->now.opponent && !rally_bars(fray, fighter, BAR_STRIKE))
            strike(fray, fighter, fighter->deeds->now.opponent);
    EACH (fighter, fray->board->fighters)
        fighter->deeds->now.tired = suffer(fray, fighter);
}

/* It is no part of the round's melee, and decides no check. */
void blows_free(struct fray *fray, struct fighter *striker, struct fighter *victim)
{
    struct passage_of_arms ours = striker->deeds->now;
    struct passage_of_arms theirs = victim->deeds->now;

    if (!striker->deeds->type || !victim->deeds->type)
        return;
    strike(fray, striker, victim);
    suffer(fray, victim);
    striker->deeds->now = ours;
    victim->deeds->now = theirs;
}

static void sum_up(struct turn *turn, struct bout *bout)
{
    note(turn, bout->event, "rounds", value_whole(bout->rounds));
    note(turn, bout->event, "all_hits", value_whole(bout->hits));
    note(turn, bout->event, "rolls", value_words(buffer_text(&bout->rolls)));
}

void blows_sum_up(struct fray *fray, const struct fighter *fighter)
{
    if (fighter->deeds->volleys)
        sum_up(fray->turn, fighter->deeds->volleys);
    EACH (bout, fighter->deeds->bouts)
        sum_up(fray->turn, bout);
}
