/* A side's two morales. Every change goes into its history, with the turn and the cause. */
#ifndef ENGINE_MORALE_MORALE_H
#define ENGINE_MORALE_MORALE_H

#include "engine/turn.h"

/* The lists have one force of each side, as from party_spokesmen. `stacking` is the losers'. */
void morale_after_battle(struct turn *turn, marcher_list winners, marcher_list losers,
                         fixed stacking, int at, const char *cause);

/* `sign` is +1 for a gain and -1 for a loss. */
void morale_move(struct turn *turn, int side, enum occasion occasion, int sign, int at,
                 const char *cause);

/* A side that concedes loses all its political morale. */
void morale_give_up(struct turn *turn, int side);

/* morale.donative */
void morale_donatives(struct turn *turn);

/* morale.military: what the one side's lead over the other is worth on the battle die. */
int morale_advantage(const struct turn *turn, int side, int other);

/* morale.fade */
void morale_fade(struct turn *turn);

/* morale.political: a side at 0 leaves the game. */
void morale_dissolve(struct turn *turn);

#endif
