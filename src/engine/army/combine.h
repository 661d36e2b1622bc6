/* army.combine: who adds his strength to whose in an attack. */
#ifndef ENGINE_ARMY_COMBINE_H
#define ENGINE_ARMY_COMBINE_H

#include "engine/turn.h"

/* Whether the force attacks without its friends in the cell. */
bool attacks_alone(const struct turn *turn, const struct marcher *marcher);

/* Its units that attack one by one, from the strongest; none if they attack together. */
unit_list combine_waves(struct turn *turn, const struct marcher *marcher);

/* move.overrun: the most strength with which it can inflict losses in one attack. */
fixed combine_heaviest_blow(struct turn *turn, const struct marcher *marcher);

#endif
