/* What the bot does with troops ashore. */
#include "staff/council.h"

#include "world/brigade.h"

enum {
    WIDEST_SURVEY = 1500, /* cells */
    ENOUGH_CHOICES = 8,
    HUNGRY = 12,     /* attrition points */
    DESPERATE = 100, /* the MP that it will march to regain its lines */
    HASTE = 2,       /* the most MP that it will force-march */
};

struct marching {
    const struct council *council;
    const struct force *force;
    fixed worth;
    fixed ration;
    fixed reserve; /* the meals that it carries */
};

/* Hungry ground costs up to three times its MP; enemies end the way, and strong ones lengthen it.
 */
static fixed hardship_ashore(const void *judge, int cell, fixed points)
{
    const struct marching *marching = judge;
    const struct prospect *prospect = prospect_at(marching->council, cell);
    fixed lack = MAX(0, marching->ration - food_at(marching->council, cell));
    fixed more =
        lack ? points * lack * (marching->reserve > 4 * FIXED_ONE ? 1 : 3) / marching->ration : 0;

    if (prospect->fresh && (marching->council->setting->map.cells[cell].place ||
                            !can_beat(marching->council, marching->worth, prospect->enemy, cell)))
        return -1;
    return more + (must_fear(marching->worth, prospect->danger) ? 2 * points : 0);
}

static bool is_threatened(const struct council *council, const struct force *force)
{
    return must_fear(fighting_worth(force) + support_for(council, force, force->at),
                     prospect_at(council, force->at)->danger);
}

/* On a field, one that fails to slip away is beaten without a fight, and a town is lost with it. */
static enum stance wary_stance(const struct council *council, const struct force *force)
{
    fixed danger = prospect_at(council, force->at)->danger;
    bool stands = has_open_towns(council) &&
                  (could_hold(council, force, force->at, danger) ||
                   !force_speed(&council->rules->move, force) || is_home_guard(council, force));

    return is_threatened(council, force) && !stands ? STANCE_EVADE : STANCE_DEFEND;
}

static bool has_depot_room(const struct council *council, const struct force *force)
{
    const struct sighting *sighting = index_get_number(&council->side->sighting_at, force->at);

    EACH (depot, council->side->depots)
        if (depot->at == force->at)
            return depot->supply < fixed_times(council->rules->supply.depot, force_stacking(force));
    return force_stacking(force) && council->rules->supply.depot &&
           (!sighting || sighting->depot_owner == NOBODY);
}

static bool is_ruined(const struct council *council, int cell)
{
    const struct cell *cells = council->setting->map.cells;
    int left = council->rules->laurels.raid_cells;

    if (!left)
        return false;
    EACH (sighting, council->side->sightings)
        left -= sighting->devastated && cells[sighting->at].region == cells[cell].region;
    return left <= 0;
}

/* laurels.raid: the force stands on hostile soil that is not yet waste, and is in no danger. */
static bool should_raid(const struct council *council, const struct force *force)
{
    const struct rules *rules = council->rules;
    const struct sighting *sighting = index_get_number(&council->side->sighting_at, force->at);

    return rules->laurels.raid && rules->supply.system == SUPPLY_FORAGE &&
           rules->supply.devastation.lifts_in && force_has_heavy_unit(force) && !force->within &&
           !force->attrition && soil_at(council->setting, council->side, force->at) == HOSTILE &&
           !(sighting && sighting->devastated) && !is_threatened(council, force) &&
           !is_ruined(council, force->at);
}

/* The work that a standing force can do, or NULL. Besiegers should find nothing to eat. */
static const char *chore_for(const struct council *council, const struct force *force)
{
    const struct supply_rules *rules = &council->rules->supply;
    const struct sighting *sighting = index_get_number(&council->side->sighting_at, force->at);
    bool home = is_ours(council, force->at);

    if (should_wreck(council, force))
        return "WRECK";
    if (rules->system != SUPPLY_FORAGE || force->within)
        return NULL;
    if (should_raid(council, force) &&
        could_live_at(council, 2 * force_ration(rules, force), force->at, true))
        return "DEVASTATE";
    if (home && is_threatened(council, force) && rules->devastation.lifts_in &&
        force_strength(force) && !(sighting && sighting->devastated) &&
        could_live_at(council, 3 * force_ration(rules, force), force->at, false))
        return "DEVASTATE";
    if (home && force_has_train(force) &&
        force_train_supply(force) < fixed_of(council->rules->move.train.load))
        return "LOAD";
    return home && has_depot_room(council, force) ? "DEPOT" : NULL;
}

void stand_guard(struct council *council, const struct force *force)
{
    const struct prospect *prospect = prospect_at(council, force->at);
    fixed worth = fighting_worth(force);
    bool walls = is_ours(council, force->at) && council->rules->city.siege.die;
    fixed ration = force_ration(&council->rules->supply, force);
    bool bold = prospect->danger && !is_home_guard(council, force) &&
                force_speed(&council->rules->move, force) &&
                can_beat(council, worth, prospect->danger, force->at) &&
                could_live_at(council, ration, force->at, false);
    const char *chore = chore_for(council, force);

    index_put(council->arena, &council->ordered, force->id, force);
    prospect_to_change(council, force->at)->mouths += ration;
    if (chore)
        command(council, chore, force, NULL);
    else if (force->route.count || force->siege)
        command(council, "HOLD", force, NULL);
    if (force->within && can_beat(council, worth, prospect->enemy, force->at))
        command(council, "SALLY", force, NULL);
    if (bold && !force->within)
        command_stance(council, force, STANCE_INTERCEPT);
    else
        command_stance(council, force, walls ? STANCE_DEFEND : wary_stance(council, force));
}

/* A forced march, if a little one brings a well-fed force there this turn. */
static void hurry(struct council *council, const struct force *force, const struct reach *reach)
{
    const struct move_rules *rules = &council->rules->move;
    fixed beyond = reach->points - fixed_of(force_speed(rules, force));

    if (beyond > 0 && beyond <= fixed_of(MIN(HASTE, rules->forced.most)) && !force->attrition &&
        !force->winded && force->supply >= force_stacking(force) &&
        !council->setting->map.cells[force->at].terrain->impassable)
        command(council, "FORCEMARCH", force,
                arena_printf(council->arena, "%d", (int)div_up(beyond, FIXED_ONE)));
}

/* A pause to fill its packs, if it can do that here and could not on the next steps. */
static const char *pause_before(const struct council *council, const struct force *force,
                                const struct reach *end)
{
    const struct supply_rules *rules = &council->rules->supply;
    fixed ration = force_ration(rules, force);
    fixed spare =
        fixed_times(council->setting->map.cells[force->at].terrain->supply[council->season],
                    rules->foraging) -
        ration;
    fixed lack = force_pack_room(rules, force) - force->supply;
    bool lean = false;

    for (const struct reach *reach = end; reach->before; reach = reach->before)
        lean = lean || (reach->steps <= 3 && food_at(council, reach->cell) < ration);
    if (!lean || 2 * lack < ration || 2 * spare < ration)
        return NULL;
    return arena_printf(council->arena, "FORAGE %d", (int)MIN(4, div_up(lack, spare)));
}

/* To storm is worth its toll when the odds are then even and the army can spare the men. */
static bool should_storm(const struct council *council, const struct force *force,
                         const struct place *place)
{
    const struct siege_rules *rules = &council->rules->city.siege;
    fixed garrison = garrison_at(council, place->at);
    fixed toll = rules->toll * (1 + place->walls) + ratio_of(rules->garrison_toll, garrison);
    int defences =
        place->walls + place->capital * rules->capital + (garrison ? rules->garrison : 0);
    bool begun = force->at == place->at && force->siege;

    return 8 * toll <= force_stacking(force) && force_stacking_of(force, ARM_INFANTRY) > garrison &&
           rules->needs + defences - rules->assault - begun <= rules->die / 2 + 1;
}

static bool holds_region(const struct council *council, const struct region *region)
{
    EACH (known, council->view->regions)
        if (known.region == region)
            return true;
    return false;
}

static void come_to_the_gates(struct council *council, const struct force *force,
                              const struct place *place)
{
    const struct city_rules *rules = &council->rules->city;
    const struct region *region = council->setting->map.cells[place->at].region;
    bool garrison = prospect_at(council, place->at)->enemy;

    if (rules->occupation && !garrison)
        return;
    if (rules->summons.die && !garrison &&
        side_next_summons(council->setting, council->side, place->at) <= council->view->turn + 1)
        command(council, "SUMMON", force, NULL);
    if (can_besiege(council, force, place->at)) {
        command(council, should_storm(council, force, place) ? "ASSAULT" : "BESIEGE", force, NULL);
        prospect_to_change(council, place->at)->besieging = true;
    }
    if (rules->pillage.months && council->short_of_money && region && !place->capital &&
        !force->siege && !holds_region(council, region))
        command(council, "PILLAGE", force, NULL);
}

void pursue(struct council *council, const struct force *force, struct objective objective)
{
    const struct reach *reach = objective.reach;
    bool arrives = true;

    prospect_to_change(council, reach->cell)->committed += fighting_worth(force);
    if (!force->aboard && !reach->before && objective.aim != AIM_TAKE) {
        stand_guard(council, force);
        return;
    }
    prospect_to_change(council, reach->cell)->mouths +=
        force_ration(&council->rules->supply, force);
    if (!force->aboard) {
        const char *pause = objective.aim == AIM_FIGHT ? NULL : pause_before(council, force, reach);

        if (!pause && objective.aim != AIM_FIGHT && reach->before && should_raid(council, force))
            pause = "DEVASTATE";
        arrives = command_march(council, force, reach,
                                pause ? pause : drop_before(council, force, reach), NULL);
        if (council->rules->march.die)
            order_the_march(council, force, objective);
        else if (!pause)
            hurry(council, force, reach);
    }
    if (objective.aim == AIM_FIGHT)
        council->battle_sought = true;
    if (objective.aim == AIM_TAKE && arrives)
        come_to_the_gates(council, force, council->setting->map.cells[reach->cell].place);
    if (objective.aim == AIM_FIGHT || objective.aim == AIM_TAKE)
        command_stance(council, force,
                       objective.aim == AIM_FIGHT ? STANCE_INTERCEPT : STANCE_ATTACK);
    else
        command_stance(council, force, wary_stance(council, force));
}

/* Where a force that is in danger or hungry could go: safe, fed, and near. */
static fixed comfort(const struct council *council, const struct marching *marching,
                     const struct reach *reach)
{
    const struct prospect *prospect = prospect_at(council, reach->cell);
    bool safe = !must_fear(marching->worth, prospect->danger);
    bool walls = is_ours(council, reach->cell) && council->rules->city.siege.die;
    bool fed = could_live_at(council, marching->ration, reach->cell, true) &&
               would_be_supplied(council, marching->force, reach->cell);

    if (prospect->enemy && reach->before)
        return -INT64_MAX;
    return fixed_of(12 * (safe || walls) + 3 * walls +
                    (must_regain_lines(council, marching->force) ? DESPERATE : 15) * fed) -
           reach->effort;
}

/* The survey ended at its first few objectives, which may all be far from any supply. */
static void look_for_supply(const struct council *council, const struct force *force,
                            struct survey *survey)
{
    for (int i = 0; i < WIDEST_SURVEY && (i < survey->found.count || survey_next(survey)); i++)
        if (would_be_supplied(council, force, survey->found.at[i]->cell))
            return;
}

static void take_refuge(struct council *council, const struct marching *marching,
                        struct survey *survey)
{
    const struct reach *best = survey->found.at[0];
    fixed most = comfort(council, marching, best);

    if (must_regain_lines(council, marching->force))
        look_for_supply(council, marching->force, survey);
    EACH (reach, survey->found) {
        fixed ease = comfort(council, marching, reach);

        best = ease > most ? reach : best;
        most = MAX(ease, most);
    }
    pursue(council, marching->force, (struct objective){AIM_GUARD, .reach = best});
}

/* With nothing in reach worth doing, it makes for the nearest place that is not ours. */
static int far_goal(const struct council *council, const struct force *force,
                    const struct survey *survey)
{
    const struct grid *grid = &council->setting->map.grid;
    int goal = NOWHERE;

    EACH (place, council->setting->places)
        if (!is_ours(council, place.at) && !index_get_number(&survey->reaches, place.at) &&
            (goal == NOWHERE ||
             grid_distance(grid, force->at, place.at) < grid_distance(grid, force->at, goal)))
            goal = place.at;
    return goal;
}

static const struct reach *toward(const struct council *council, const struct survey *survey,
                                  int goal)
{
    const struct grid *grid = &council->setting->map.grid;
    const struct reach *best = survey->found.at[0];

    EACH (reach, survey->found)
        if (goal != NOWHERE &&
            grid_distance(grid, reach->cell, goal) < grid_distance(grid, best->cell, goal))
            best = reach;
    return best;
}

static struct objective choose(const struct council *council, const struct force *force,
                               struct survey *survey)
{
    int speed = force_speed(&council->rules->move, force);
    struct objective best = {0};
    int choices = 0;

    for (const struct reach *reach; choices < ENOUGH_CHOICES &&
                                    survey->found.count < WIDEST_SURVEY &&
                                    (reach = survey_next(survey));) {
        struct objective objective = judge_cell(council, force, reach, reach->effort / speed);

        choices += objective.aim != AIM_NONE;
        if (objective.score > best.score)
            best = objective;
    }
    return best;
}

void lead_army(struct council *council, const struct force *force)
{
    const struct rules *rules = council->rules;
    fixed ration = force_ration(&rules->supply, force);
    struct marching marching = {council, force, fighting_worth(force), ration,
                                ration ? force_carried_supply(force) * FIXED_ONE / ration : 0};
    struct survey survey = {arena_new(), council->view, force_gait(&rules->move, force),
                            hardship_ashore, .judge = &marching};

    bool wrecking = is_raider(council, force) && should_wreck(council, force) &&
                    !is_threatened(council, force) && !must_regain_lines(council, force);

    if (force->within || wrecking || !force_speed(&rules->move, force)) {
        stand_guard(council, force);
        arena_free(survey.arena);
        return;
    }
    survey_begin(&survey, force->at);

    struct objective best = choose(council, force, &survey);
    bool ailing =
        force->attrition >= HUNGRY || must_regain_lines(council, force) ||
        (is_threatened(council, force) && best.aim != AIM_GATHER && best.aim != AIM_GUARD);
    int goal = best.aim ? best.reach->cell : NOWHERE;

    if (!ailing && !best.aim && survey.open.count && force_strength(force)) {
        goal = far_goal(council, force, &survey);
        best = (struct objective){AIM_GUARD, .reach = toward(council, &survey, goal)};
    }
    if (!ailing && best.aim &&
        (take_train(council, force, goal) || extend_lines(council, force, best.reach->cell))) {
        arena_free(survey.arena);
        return;
    }
    if (ailing || !plan_expedition(council, force, &survey, best.score)) {
        if (best.aim && !ailing)
            pursue(council, force, best);
        else
            take_refuge(council, &marching, &survey);
    }
    arena_free(survey.arena);
}
