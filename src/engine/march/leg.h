/* One force's progress through one segment. Only engine/march/ sees this. */
#ifndef ENGINE_MARCH_LEG_H
#define ENGINE_MARCH_LEG_H

#include "engine/systems.h"

enum { FULL_VIGOUR = 720720 }; /* which every speed up to 16 divides */

/* Times are in the force's own MP since the segment began. */
struct leg {
    struct marcher *marcher;
    bool forced;
    fixed allowance;
    fixed clock;
    int vigour;    /* the part of the clock's MP that it has to march with, of FULL_VIGOUR */
    bool rolled;   /* on the march table */
    bool astray;   /* its route is not the one that it was given */
    fixed due;     /* when its step or pause ends */
    fixed cost;    /* of the step that it is taking */
    bool minimum;  /* it will enter at the segment's end without having paid */
    bool too_far;  /* a forced march could not finish its next step */
    fixed arrived; /* the MP that it had spent when it last entered a cell */
    fixed paid;    /* for all the cells that it has entered */
    int rivers;    /* crossed */
    int_list path; /* the cells that it has entered */
    struct event *account; /* begun at its first step, and finished at the segment's end */
};

/* Chooses what a force that is not in the middle of something does next. */
void leg_decide(struct turn *turn, struct leg *leg);

/* Completes the step or pause that has fallen due. */
void leg_complete(struct turn *turn, struct leg *leg);

/* At the segment's end: banks what is left, and tells the tale. */
void leg_finish(struct turn *turn, struct leg *leg);

/* march.table: whether the force must roll before it goes on, and the roll with what follows. */
bool march_table_is_due(const struct turn *turn, const struct leg *leg);
void march_table_roll(struct turn *turn, struct leg *leg);

/* move.force-march: the MP that it may spend in the third segment, and what they cost it. */
fixed forced_allowance(const struct turn *turn, const struct marcher *marcher);
void forced_march_toll(struct turn *turn, const struct leg *leg);

/* For a force that took no step: if it was to force its march, tells why it could not. */
void forced_march_lapse(struct turn *turn, const struct leg *leg);

#endif
