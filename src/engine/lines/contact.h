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

/*
 * Traces lines of at most `range` steps from these cells. Of two that are equally near, the earlier
 * is the origin.
 */
void contact_trace(struct turn *turn, int_list origins, int range);

/* Goes on from more origins, over the cells that are nearer to them than to the earlier ones. */
void contact_extend(struct turn *turn, int_list origins, int range);

typedef bool post_test(const struct turn *turn, int side, int cell);

/*
 * Whether a line of sight runs to a post: one whose two ends may be cells that would bar another.
 */
bool contact_sees(struct turn *turn, int cell, int range, post_test *is_post);

/* Where the last trace's shortest line to this cell came from, or NOWHERE. */
int contact_origin(const struct turn *turn, int cell);

#endif
