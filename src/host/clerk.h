/*
 * The clerk watches each open turn on the game master's behalf. He reminds those who owe orders,
 * closes a turn early when nobody is awaited, and when a deadline passes gives grace, waits, or
 * holds a turn for which far too few have written.
 */
#ifndef HOST_CLERK_H
#define HOST_CLERK_H

#include "host/team.h"

/*
 * One step, if there is anything to do; it then sets *acted. All mail received before `emptied`
 * has been handled, or is waiting for a turn that has closed.
 */
bool clerk_attend(struct job *job, const struct campaign *campaign, time_t emptied, bool *acted);

/* Sets or clears the early close, after a change to who is ready. The caller saves the campaign. */
bool clerk_count_ready(struct job *job, struct campaign *campaign);

/* In the step that commits a turn which a deadline closed: counts who missed it. */
bool clerk_count_missed(struct job *job, const struct campaign *campaign, seat_list missing);

/* With the release of withheld reports: warns those whose seats their turn put on offer. */
bool clerk_tell_vacant(struct job *job, const struct campaign *campaign);

/* The players from whom orders are expected, which is none on a side that a bot plays. */
seat_list clerk_expected(struct job *job, const struct campaign *campaign, const struct roll *roll,
                         const struct world *world);

#endif
