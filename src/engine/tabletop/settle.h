/* How a turn hands a battle to the tabletop, and takes its result. */
#ifndef ENGINE_TABLETOP_SETTLE_H
#define ENGINE_TABLETOP_SETTLE_H

#include "engine/battle/battle.h"
#include "engine/tabletop/tabletop.h"

/* False if the battle is left to the dice. */
bool tabletop_settles(struct turn *turn, const struct battle *battle);

/* Whether a result is awaited, so that the turn goes no further than this segment's battles. */
bool tabletop_waits(const struct turn *turn);

/* For this folder. */

/* Tells each party what it sees of the other as they face each other. */
void tabletop_brief(struct turn *turn, const struct battle *battle);

/* Takes the losses, and does what follows from any battle. */
void tabletop_apply(struct turn *turn, const struct battle *battle, const struct outcome *outcome);

#endif
