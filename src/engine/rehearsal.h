/* What a rehearsal has in place of dice and battles; see engine_rehearse. */
#ifndef ENGINE_REHEARSAL_H
#define ENGINE_REHEARSAL_H

#include "engine/systems.h"

const struct dice *rehearsal_dice(struct arena *arena) NEVER_NULL;

/* Forces halt for each other and take shelter as ever, but nobody is overrun or beaten. */
extern const struct battle_system rehearsed_battle;

/*
 * A rule that rolls for losses calls this instead. With a chance of `likelihood` it would roll on
 * this column of its table of percentages, or on the last if there are too few.
 */
void rehearsal_risk(struct turn *turn, const struct marcher *marcher, const char *cause,
                    dice_table losses, int column, const ratio likelihood);

#endif
