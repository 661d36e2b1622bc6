/* What it would be worth for a force to go to a cell: to take it, fight, guard or gather there. */
#include "staff/council.h"

enum {
    KEEN_TO_GO_ON = 140, /* percent, for the objective that a force has already */
    LONGEST_SIEGE = 12,  /* turns */
};

/* Less than 0 if the force could not. */
static fixed turns_to_take(const struct council *council, const struct force *force,
                           const struct place *place, bool garrison)
{
    const struct city_rules *rules = &council->rules->city;
    fixed infantry = force_stacking_of(force, ARM_INFANTRY);

    if (rules->occupation && (!garrison || !rules->siege.die))
        return force_strength(force) ? 0 : -1;
    if (can_besiege(council, force, place->at)) {
        int lacking = rules->siege.needs - (rules->siege.die + 1) / 2 + place->walls +
                      place->capital * rules->siege.capital + garrison * rules->siege.garrison -
                      (infantry >= 3 * rules->siege.infantry ? rules->siege.assault : 0);

        return fixed_of(CLAMP(lacking * (place->port ? 3 : 2), 1, 2 * LONGEST_SIEGE)) / 2;
    }
    if (rules->summons.die && !garrison &&
        side_next_summons(council->setting, council->side, place->at) <= council->view->turn + 1 &&
        (infantry >= 2 * rules->summons.infantry ||
         force_stacking_of(force, ARM_CAVALRY) >= 2 * rules->summons.cavalry))
        return fixed_of(2);
    return -1;
}

struct objective spread(enum aim aim, fixed worth, fixed turns)
{
    return (struct objective){aim, .score = worth * FIXED_ONE / (turns + FIXED_ONE)};
}

static struct objective judge_conquest(const struct council *council, const struct force *force,
                                       const struct place *place, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, place->at);
    fixed worth = fighting_worth(force);
    fixed siege = turns_to_take(council, force, place, prospect->enemy || is_vital(council, place));
    fixed ration = force_ration(&council->rules->supply, force);
    bool outside = force->at == place->at;

    if (siege < 0 || prospect->committed || must_fear(worth, prospect->danger) ||
        (prospect->enemy && !outside && !can_beat(council, worth, prospect->enemy, place->at)))
        return (struct objective){0};
    /* A long siege on land that cannot feed it would ruin the army. */
    if (!could_live_at(council, ration * 4 / 5, place->at, false))
        siege *= 4;
    /* Most of a siege that has begun is behind it. */
    return spread(AIM_TAKE, place_worth(council, place),
                  turns + (outside && force->siege ? siege / 4 : siege));
}

static struct objective judge_battle(const struct council *council, const struct force *force,
                                     int cell, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, cell);
    const struct place *place = council->setting->map.cells[cell].place;
    fixed worth = fighting_worth(force);
    fixed prize = 2 * FIXED_ONE + prospect->enemy * FIXED_ONE / MAX(1, 3 * council->quality);

    /* Where the war would be lost, even odds will do. */
    if (place && is_ours(council, cell) && is_vital(council, place) &&
        !must_fear(worth, prospect->enemy))
        return spread(AIM_FIGHT, prize + 3 * place_worth(council, place), turns);
    if (!prospect->fresh ||
        !(can_beat(council, worth, prospect->enemy, cell) || can_repel(council, worth, cell)) ||
        must_fear(worth, prospect->danger) || prospect->committed >= 2 * prospect->enemy)
        return (struct objective){0};
    /* An enemy at our gates will stay to be fought; one in the field will soon be elsewhere. */
    if (place && is_ours(council, cell))
        return spread(AIM_FIGHT, prize + 2 * place_worth(council, place), turns);
    return spread(AIM_FIGHT, prize, 2 * turns);
}

/* Toward a stronger force of ours that is too weak alone for the enemy there, or for any siege. */
static struct objective judge_gathering(const struct council *council, const struct force *force,
                                        int cell, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, cell);
    fixed danger = MAX(prospect->danger, prospect_at(council, force->at)->danger);

    EACH (other, prospect->friends) {
        fixed together = force_ration(&council->rules->supply, force) +
                         force_ration(&council->rules->supply, other);
        bool needed = danger && !can_beat(council, fighting_worth(other), danger, cell);

        if (other->id == force->id || force_is_fleet(other) || other->aboard || other->within ||
            is_raider(council, other) || is_home_guard(council, other) ||
            force_strength(other) < force_strength(force) || !has_task(council, other))
            continue;
        if (needed && together <= 2 * council->plenty &&
            could_live_at(council, force_ration(&council->rules->supply, force), cell, true))
            return spread(AIM_GATHER, fixed_of(6), turns);
        if (together <= council->plenty && 3 * force_stacking(force) <= council->plenty)
            return spread(AIM_GATHER, FIXED_ONE, turns);
    }
    return (struct objective){0};
}

static struct objective judge_guard(const struct council *council, const struct force *force,
                                    const struct place *place, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, place->at);

    /* An open town is lost unless somebody stands in it when the enemy comes. */
    if (has_open_towns(council))
        return prospect->menace && prospect->committed < prospect->menace &&
                       !is_raider(council, force) &&
                       could_hold(council, force, place->at, prospect->menace - prospect->committed)
                   ? spread(AIM_GUARD, place_worth(council, place) * 2 / 3, 2 * turns)
                   : (struct objective){0};
    if (!prospect->danger || prospect->enemy || prospect->committed || !force_strength(force) ||
        !could_live_at(council, force_ration(&council->rules->supply, force), place->at, true) ||
        (!is_vital(council, place) && !council->rules->city.siege.die &&
         must_fear(fighting_worth(force), prospect->danger)))
        return (struct objective){0};
    return spread(AIM_GUARD, place_worth(council, place) / 4, turns);
}

struct objective better(struct objective a, struct objective b)
{
    return b.score > a.score ? b : a;
}

struct objective judge_cell(const struct council *council, const struct force *force,
                            const struct reach *reach, fixed turns)
{
    int cell = reach->cell;
    const struct place *place = council->setting->map.cells[cell].place;
    const struct prospect *prospect = prospect_at(council, cell);
    struct objective best = {0};

    if (is_war_of_armies(council))
        best = judge_for_army(council, force, cell, turns);
    else if (place && is_for_the_taking(council, place))
        best = judge_conquest(council, force, place, turns);
    else if (prospect->enemy && !is_navigable(council->setting->map.cells[cell].terrain))
        best = judge_battle(council, force, cell, turns);
    else if (place && is_ours(council, cell))
        best = judge_guard(council, force, place, turns);
    if (!is_war_of_armies(council) && prospect->friends.count && cell != force->at &&
        !prospect->enemy && !is_raider(council, force))
        best = better(best, judge_gathering(council, force, cell, turns));
    if (force->route.count && route_end(force->route, force->at) == cell)
        best.score = best.score * KEEN_TO_GO_ON / 100;
    best.score = worth_on_the_front(council, force, cell, best);
    best.score = worth_within_lines(council, force, cell, best.score);
    best.reach = reach;
    return best;
}
