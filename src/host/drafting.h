/* Every seat's mail for a turn, written on all cores before the step that queues it begins. */
#ifndef HOST_DRAFTING_H
#define HOST_DRAFTING_H

#include "host/reports.h"

/* Fills `drafts`, by seat. Game masters get none, and nor does a side that has no news. */
bool reports_draft(struct job *job, const struct edition *edition, seat_list seats,
                   struct index *drafts);

/* NULL if the campaign's mail is to have no pictures, or can have none. */
const struct paintbox *reports_paintbox(struct job *job, const struct campaign *campaign);

#endif
