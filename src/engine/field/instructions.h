/* The orders that place, face and aim brigades, and set them to dig. */
#ifndef ENGINE_FIELD_INSTRUCTIONS_H
#define ENGINE_FIELD_INSTRUCTIONS_H

#include "engine/turn.h"

/* Once the forces have their routes, since an order is for the field where the route ends. */
void instructions_hand_out(struct turn *turn);

#endif
