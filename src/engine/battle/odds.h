/* Battle by odds: the two strengths give a column of a table, and a die gives the row. */
#ifndef ENGINE_BATTLE_ODDS_H
#define ENGINE_BATTLE_ODDS_H

#include "engine/battle/battle.h"

extern const struct battle_system odds_system;

/* One battle, for another system that leaves fleets to the odds. */
void odds_resolve(struct turn *turn, const struct battle *battle);

#endif
