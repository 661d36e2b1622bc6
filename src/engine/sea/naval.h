/*
 * War afloat by gunnery, for rules that have the section "naval": ships against ships or batteries.
 */
#ifndef ENGINE_SEA_NAVAL_H
#define ENGINE_SEA_NAVAL_H

#include "engine/battle/battle.h"

static inline bool has_gunnery(const struct turn *turn)
{
    return turn->rules->naval.hits.count;
}

/* naval.fire: one exchange between two fleets, after which the beaten one falls back. */
void naval_battle(struct turn *turn, const struct battle *battle);

/* naval.battery: a fleet that comes under a battery's guns stops there. */
extern const struct march_hooks battery_hooks;

/* After the marching, each fleet that lies under such guns has an exchange with them. */
void batteries_fire(struct turn *turn);

#endif
