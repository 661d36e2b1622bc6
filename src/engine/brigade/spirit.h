/* What the files of engine/brigade/ share. */
#ifndef ENGINE_BRIGADE_SPIRIT_H
#define ENGINE_BRIGADE_SPIRIT_H

#include "engine/brigade/brigade.h"

/* morale.unit for one party and the rest of its sides. `sign` is +1 if it won, and -1 if not. */
void spirit_after_battle(struct turn *turn, int at, marcher_list party, int sign,
                         int64_t casualties);

#endif
