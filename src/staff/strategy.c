/*
 * What a cell is worth to an army, where armies attack one by one but defend as one. The side that
 * would win on points holds what it has, and the other must come and take it.
 */
#include "staff/council.h"

#include "world/army.h"

enum {
    SUPPORT_REACH = 2,   /* cells within which a friend counts for half */
    FRONT_DEPTH = 7,     /* cells from an enemy within which a place is on the front */
    HOLDS_AGAINST = 130, /* percent: the odds against which defenders expect to keep a place */
    BENEATH_NOTICE = 4,  /* an enemy so many times weaker is not worth a chase */
    RELUCTANCE = 3,      /* how much less it cares for what its posture does not call for */
    FAR = 10000,
};

bool is_war_of_armies(const struct council *council)
{
    return council->rules->armies.combine && has_open_towns(council);
}

/* It takes the places that are not its own for one enemy's. */
static bool is_ahead(const struct council *council)
{
    int all = 0;

    EACH (place, council->setting->places)
        all += place.points;
    return 2 * council->view->points.at[0] > all;
}

static bool is_rooted(const struct council *council, const struct force *force)
{
    return !force_speed(&council->rules->move, force) || is_home_guard(council, force);
}

/* Its garrison, and whatever has been sent there. */
static fixed defence_of(const struct council *council, int cell)
{
    const struct prospect *prospect = prospect_at(council, cell);
    fixed defence = prospect->committed;
    bool fortified = false;

    EACH (force, prospect->friends) {
        defence += is_rooted(council, force) ? fighting_worth(force) : 0;
        fortified = fortified || force_has_fortification(force);
    }
    return fortified ? behind_works(defence) : defence;
}

fixed support_for(const struct council *council, const struct force *force, int cell)
{
    fixed support = 0;

    if (!is_war_of_armies(council))
        return 0;
    EACH (other, council->roster.forces) {
        const int *goal = index_get(&council->goals, other->id);
        int distance = grid_distance(&council->setting->map.grid, cell, other->at);

        if (other->id == force->id || force_is_fleet(other))
            continue;
        if (goal ? *goal == cell : !distance)
            support += fighting_worth(other);
        else if (distance <= SUPPORT_REACH && !is_rooted(council, other))
            support += fighting_worth(other) / 2;
    }
    return support;
}

static bool could_stand_at(const struct council *council, const struct force *force, int cell)
{
    return !must_fear(fighting_worth(force) + support_for(council, force, cell),
                      prospect_at(council, cell)->danger);
}

/* A second army follows the first if that could not keep the place alone. */
static fixed conquest_worth(const struct council *council, const struct force *force,
                            const struct place *place)
{
    const struct prospect *prospect = prospect_at(council, place->at);
    bool wanted = place->first_owner == council->side->id || !is_ahead(council);

    if ((prospect->enemy &&
         !can_beat(council, fighting_worth(force), prospect->enemy, place->at)) ||
        !could_stand_at(council, force, place->at) ||
        (prospect->committed && prospect->committed >= prospect->menace))
        return 0;
    return place_worth(council, place) / (wanted ? 1 : RELUCTANCE * RELUCTANCE);
}

/* An enemy in the field who is more than a turn away will be elsewhere by then. */
static fixed battle_worth(const struct council *council, const struct force *force, int cell,
                          fixed turns)
{
    const struct prospect *prospect = prospect_at(council, cell);
    fixed worth = fighting_worth(force);

    if (!prospect->fresh || 2 * turns > 3 * FIXED_ONE ||
        BENEATH_NOTICE * MIN(prospect->enemy, prospect->danger) < worth ||
        !can_beat(council, worth, prospect->enemy, cell) || !could_stand_at(council, force, cell) ||
        prospect->committed >= 3 * prospect->enemy)
        return 0;
    return 2 * FIXED_ONE + garrison_at(council, cell) / 4;
}

static int to_the_enemy(const struct council *council, int cell)
{
    const struct grid *grid = &council->setting->map.grid;
    int nearest = FAR;

    EACH (place, council->setting->places)
        if (is_for_the_taking(council, &place))
            nearest = MIN(nearest, grid_distance(grid, cell, place.at));
    return nearest;
}

/* A place that is in danger and can be saved; or, for the side that is ahead, any on the front. */
static fixed guard_worth(const struct council *council, const struct force *force,
                         const struct place *place)
{
    const struct prospect *prospect = prospect_at(council, place->at);
    fixed defence = defence_of(council, place->at);
    fixed worth = place_worth(council, place);
    bool ahead = is_ahead(council);

    if (prospect->menace * 100 > defence * HOLDS_AGAINST &&
        BENEATH_NOTICE * prospect->menace >= fighting_worth(force) &&
        could_hold(council, force, place->at, prospect->menace - defence))
        return ahead || (place->first_owner == council->side->id && is_vital(council, place))
                   ? worth
                   : worth / RELUCTANCE / 2;
    if (!ahead || prospect->committed || !could_stand_at(council, force, place->at))
        return 0;

    int depth = to_the_enemy(council, place->at);

    return depth <= FRONT_DEPTH ? worth / (RELUCTANCE + depth) : 0;
}

/* To stand with a friend who is outmatched, or to serve in a group that can strike harder. */
static fixed gathering_worth(const struct council *council, const struct force *force, int cell)
{
    const struct prospect *prospect = prospect_at(council, cell);

    if (!prospect->committed || prospect->enemy || !prospect->danger ||
        !could_stand_at(council, force, cell) ||
        can_beat(council, prospect->committed, prospect->danger, cell))
        return 0;
    return FIXED_ONE;
}

struct objective judge_for_army(const struct council *council, const struct force *force, int cell,
                                fixed turns)
{
    const struct place *place = council->setting->map.cells[cell].place;
    struct objective best = {0};

    if (place && is_for_the_taking(council, place))
        best = spread(AIM_TAKE, conquest_worth(council, force, place), turns);
    else if (place && !prospect_at(council, cell)->enemy && is_ours(council, cell))
        best = spread(AIM_GUARD, guard_worth(council, force, place), turns);
    if (prospect_at(council, cell)->enemy && map_can_stand(&council->setting->map, cell, BY_LAND))
        best = better(best, spread(AIM_FIGHT, battle_worth(council, force, cell, turns), turns));
    best = better(best, spread(AIM_GATHER, gathering_worth(council, force, cell), turns));
    return best.score ? best : (struct objective){0};
}
