/*
 * line.contact: how far one side's lines run. There is one tracer for the turn, with a few numbers
 * a cell, and a trace costs only as much as the ground that it covers.
 */
#ifndef ENGINE_LINES_CONTACT_H
#define ENGINE_LINES_CONTACT_H

#include "engine/turn.h"

/* Whose lines are traced, and what they are spared. */
struct passage {
    int side;
    bool past_cavalry;
    bool over_water;
};

/* Call this before tracing for another passage, or when anybody has moved. */
void contact_survey(struct turn *turn, struct passage passage);

/* Whether an enemy stands there and no friend does. */
bool contact_is_held(struct turn *turn, int cell);

/*
 * Traces lines of at most `range` steps from these cells, and gives the cells that they reach. Of
 * two that are equally near, the earlier is the origin. The list is good until the next trace.
 */
int_list contact_trace(struct turn *turn, int_list origins, int range);

/* The same, but whatever bars the cells at a line's two ends does not stop it: a line of sight. */
int_list contact_trace_sight(struct turn *turn, int origin, int range);

/* Goes on from more origins, and gives only the cells that are now nearer to one than they were. */
int_list contact_extend(struct turn *turn, int_list origins, int range);

/* Where the last trace's shortest line to this cell came from, or NOWHERE. */
int contact_origin(const struct turn *turn, int cell);

#endif
