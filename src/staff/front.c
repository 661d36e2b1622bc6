/*
 * How the bot holds a front where places fall to whoever walks in. There an army that marches past
 * its enemy gains no more than it leaves open, so the bot looks first to what it has.
 */
#include "staff/council.h"

#include "world/brigade.h"

enum {
    FOOTHOLD = 6,       /* cells from its own soil within which a conquest has its whole worth */
    HALVED_AT = 8,      /* and the further cells at which it has half */
    ODDS_AT_HOME = 100, /* in percent, at which it attacks an invader */
    ODDS_IN_TOWN = 200, /* against which it will hold a place */
    ODDS_IN_OPEN = 180, /* and stand its ground elsewhere */
    INVADERS_WORTH = 3, /* times that of an enemy who keeps to his own soil */
};

bool has_open_towns(const struct council *council)
{
    return council->rules->city.occupation && !council->rules->city.siege.die;
}

static bool is_home(const struct council *council, int cell)
{
    return soil_at(council->setting, council->side, cell) == ALLIED;
}

bool can_repel(const struct council *council, fixed worth, int cell)
{
    const struct prospect *prospect = prospect_at(council, cell);

    return has_open_towns(council) && is_home(council, cell) &&
           worth * 100 >= prospect->enemy * ODDS_AT_HOME;
}

fixed worth_on_the_front(const struct council *council, const struct force *force, int cell,
                         struct objective objective)
{
    int depth = -1;

    if (!has_open_towns(council) || is_war_of_armies(council) || !objective.score ||
        objective.aim == AIM_GATHER)
        return objective.score;
    if (is_home(council, cell))
        return objective.aim == AIM_GUARD ? objective.score : objective.score * INVADERS_WORTH;
    if (is_raider(council, force))
        return objective.score;
    EACH (place, council->setting->places) {
        int distance = grid_distance(&council->setting->map.grid, cell, place.at);

        if ((depth < 0 || distance < depth) && is_home(council, place.at))
            depth = distance;
    }
    return MAX(1, objective.score * HALVED_AT / (HALVED_AT + MAX(0, depth - FOOTHOLD)));
}

bool could_hold(const struct council *council, const struct force *force, int cell, fixed enemy)
{
    int odds = is_ours(council, cell) ? ODDS_IN_TOWN : ODDS_IN_OPEN;

    return enemy * 100 <= fighting_worth(force) * odds;
}

bool is_home_guard(const struct council *council, const struct force *force)
{
    return has_open_towns(council) && is_ours(council, force->at) && !force_leader(force) &&
           force_stacking_of(force, ARM_MILITIA);
}

bool is_raider(const struct council *council, const struct force *force)
{
    return rules_have_lines(council->rules) && !force_leader(force) &&
           force->units.count <= council->rules->lines.raiders.units &&
           2 * force_stacking_of(force, ARM_CAVALRY) > force_stacking(force) &&
           !force_stacking_of(force, ARM_INFANTRY);
}
