/* field.besieged: who is, how a ring is closed, and what comes of it. */
#ifndef ENGINE_FIELD_SIEGE_H
#define ENGINE_FIELD_SIEGE_H

#include "engine/field/board.h"

/* Sets `besieged` for each unit on the board, and for each force that has such a unit. */
void siege_review(struct board *board);

/*
 * The fewest spots that this side's investing units must hold to shut its enemies in, and of such
 * rings the tightest. An enemy who stands on a way off the field cannot be shut in.
 */
int_list siege_ring(const struct board *board, int side);

/* Gives a spot on that ring to each of those units. `stations` lies beside board->fighters. */
void siege_allot(const struct board *board, int side, int *stations);

/* Whether it is one of those units: it invests, can fight and move, and has no post. */
bool siege_can_use(const struct fighter *fighter, int side);

/* At the close: tells both sides how the siege stands, and the besieged may surrender. */
void siege_close(struct board *board);

#endif
