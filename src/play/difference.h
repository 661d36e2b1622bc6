/* Where a recorded world and a replayed one part. Titles and briefings decide nothing, and may. */
#ifndef PLAY_DIFFERENCE_H
#define PLAY_DIFFERENCE_H

#include "world/state.h"

/* Fails with the first difference in their settings, their tables or their events. */
bool worlds_agree(const struct world *recorded, const struct world *replayed, struct error *err);

/* Whether a key of a setting, or a column, holds free text. */
bool is_prose(const char *key);

/* The umpire's and then each side's: the only order that the store keeps. */
event_list events_by_witness(struct arena *arena, const struct world *world);

#endif
