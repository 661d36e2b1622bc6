#include "engine/systems.h"

#include "engine/battle/battle.h"
#include "engine/battle/odds.h"
#include "engine/city/city.h"
#include "engine/intel/intel.h"
#include "engine/rehearsal.h"
#include "engine/sea/sea.h"
#include "engine/supply/forage.h"

static void nothing(struct turn *turn)
{
    (void)turn;
}

static const struct supply_system no_supply = {
    .open = nothing, .after_marching = nothing, .after_battles = nothing, .close = nothing};
static const struct battle_system no_battle = {.fight = nothing};

static const struct supply_system *const supply_systems[] = {
    [SUPPLY_NONE] = &no_supply,
    [SUPPLY_FORAGE] = &forage_system,
};

static const struct battle_system *const battle_systems[] = {
    [BATTLE_NONE] = &no_battle,
    [BATTLE_ODDS] = &odds_system,
};

void systems_choose(struct turn *turn)
{
    turn->supply = supply_systems[turn->rules->supply.system];
    turn->battle = battle_systems[turn->rules->battle.system];
    if (turn->rehearsal && turn->battle != &no_battle)
        turn->battle = &rehearsed_battle;
    list_add(turn->arena, &turn->hooks, &siege_hooks);
    list_add(turn->arena, &turn->hooks, &sea_hooks);
    list_add(turn->arena, &turn->hooks, &turn->battle->march);
    list_add(turn->arena, &turn->hooks, &turn->supply->march);
    list_add(turn->arena, &turn->hooks, &intel_hooks);
    if (turn->rules->battle.system != BATTLE_NONE && turn->rules->move.intercept.die &&
        !turn->rehearsal)
        list_add(turn->arena, &turn->hooks, &intercept_hooks);
}

bool hooks_allow_step(struct turn *turn, struct marcher *marcher, int to)
{
    EACH (hooks, turn->hooks)
        if (hooks->may_step && !hooks->may_step(turn, marcher, to))
            return false;
    return true;
}

void hooks_tell_step(struct turn *turn, struct marcher *marcher, int from)
{
    EACH (hooks, turn->hooks)
        if (hooks->stepped)
            hooks->stepped(turn, marcher, from);
}
