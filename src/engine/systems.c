#include "engine/systems.h"

#include "engine/army/recon.h"
#include "engine/battle/battle.h"
#include "engine/battle/odds.h"
#include "engine/brigade/brigade.h"
#include "engine/city/city.h"
#include "engine/field/field.h"
#include "engine/intel/intel.h"
#include "engine/lines/lines.h"
#include "engine/march/pontoon.h"
#include "engine/rail/rail.h"
#include "engine/rehearsal.h"
#include "engine/sea/naval.h"
#include "engine/sea/sea.h"
#include "engine/supply/forage.h"
#include "world/rail.h"

void system_idle(struct turn *turn)
{
    (void)turn;
}

static const struct supply_system no_supply = {.open = system_idle,
                                               .after_marching = system_idle,
                                               .after_battles = system_idle,
                                               .close = system_idle};
static const struct battle_system no_battle = {
    .begin = system_idle, .open = system_idle, .fight = system_idle, .close = system_idle};

static const struct supply_system *const supply_systems[] = {
    [SUPPLY_NONE] = &no_supply,
    [SUPPLY_FORAGE] = &forage_system,
    [SUPPLY_LINES] = &lines_system,
};

static const struct battle_system *const battle_systems[] = {
    [BATTLE_NONE] = &no_battle,
    [BATTLE_ODDS] = &odds_system,
    [BATTLE_FIELD] = &field_system,
};

void systems_choose(struct turn *turn)
{
    turn->supply = supply_systems[turn->rules->supply.system];
    turn->battle = battle_systems[turn->rules->battle.system];
    /* The field has much to do with no enemy there, and so rehearses its own battles. */
    if (turn->rehearsal && turn->battle == &odds_system)
        turn->battle = &rehearsed_battle;
    list_add(turn->arena, &turn->hooks, &siege_hooks);
    list_add(turn->arena, &turn->hooks, &sea_hooks);
    if (rail_is_used(turn->world->setting))
        list_add(turn->arena, &turn->hooks, &rail_hooks);
    if (turn->rules->move.river.pontoon[SUMMER])
        list_add(turn->arena, &turn->hooks, &pontoon_hooks);
    if (has_gunnery(turn))
        list_add(turn->arena, &turn->hooks, &battery_hooks);
    list_add(turn->arena, &turn->hooks, &turn->battle->march);
    list_add(turn->arena, &turn->hooks, &turn->supply->march);
    if (rules_have_brigades(turn->rules))
        list_add(turn->arena, &turn->hooks, &brigade_hooks);
    list_add(turn->arena, &turn->hooks, &intel_hooks);
    if (turn->rules->recon.die)
        list_add(turn->arena, &turn->hooks, &recon_hooks);
    if (turn->rules->battle.system != BATTLE_NONE && !turn->rehearsal &&
        (turn->rules->move.intercept.die || turn->rules->battle.meeting.range))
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
