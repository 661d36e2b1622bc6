/* victory.check: whether the game is over, and with what result for each side. */
#ifndef ENGINE_VICTORY_VICTORY_H
#define ENGINE_VICTORY_VICTORY_H

#include "engine/turn.h"

void victory_check(struct turn *turn);

/* Takes the orders to offer a draw and to concede. */
void victory_hear_terms(struct turn *turn);

#endif
