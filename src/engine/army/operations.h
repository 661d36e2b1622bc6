/* Operations markers: how HQs come by them, and what they buy. */
#ifndef ENGINE_ARMY_OPERATIONS_H
#define ENGINE_ARMY_OPERATIONS_H

#include "engine/turn.h"

/* march.operations: what a marker adds to the roll that the force is about to make, or 0. */
int operations_speed_march(struct turn *turn, struct marcher *marcher);

/* At the close: intel.operation, and then operations.gain. */
void operations_close(struct turn *turn);

#endif
