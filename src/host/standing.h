/* The players' standing in laurels. The engine credits forces, and the host their commanders. */
#ifndef HOST_STANDING_H
#define HOST_STANDING_H

#include "host/reports.h"

/* What the world's last turn earned: for a force's commander, or else for its side's leader. */
credit_list standing_earned(struct arena *arena, const struct roll *roll,
                            const struct world *world);

/* Adds "standing": the side's own players who have any, the best first. */
void standing_describe(struct arena *arena, const struct edition *edition, int side, cJSON *data);

#endif
