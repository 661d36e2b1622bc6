/* One turn's reports on their way to seats. Drafting needs no store, and posting no time. */
#ifndef HOST_MAILING_H
#define HOST_MAILING_H

#include "host/reports.h"

struct mailing {
    seat_list seats; /* players get their reports, observers the bulletin, and the rest nothing */
    struct index drafts; /* by seat */
};

bool mailing_draft(struct job *job, const struct edition *edition, struct mailing *mailing);
void mailing_post(struct job *job, const struct campaign *campaign, const struct mailing *mailing);

/* All in one, for a turn in the history. */
bool reports_send(struct job *job, const struct campaign *campaign, int turn, seat_list seats);

/* Sends the reports that were withheld, and only then sets the next deadline. The caller saves. */
bool reports_release(struct job *job, struct campaign *campaign);

/*
 * Tells a side, or with NULL all players, of an act of umpiring. Unlike a notice it is still sent
 * when its turn has been run meanwhile.
 */
bool ruling_send(struct job *job, const struct campaign *campaign, const char *side,
                 const char *flag, const char *detail);

#endif
