/* Sending, which only drains the outbox. A mail keeps its Message-ID however often it is tried. */
#ifndef HOST_DISPATCH_H
#define HOST_DISPATCH_H

#include "host/host.h"
#include "mail/sender.h"

struct dispatch {
    struct host *host;
    struct sender *sender;
    bool eager;     /* try even the mail whose time to be tried again has not come */
    time_t stop_at; /* leave the rest for later at this time; 0 for never */

    row_id unrecorded; /* a mail that has gone, though the store could not note it */

    /* What came of it. */
    int sent;
    time_t next; /* when there will be more to try, or 0 */
};

/* Gives SENDING_DONE unless no mail can go now. A fault of the store counts as SENDING_DOWN. */
enum sending dispatch_run(struct dispatch *dispatch, struct error *err);

/* Whether the operator has asked since then for a mail to be tried again. See store.h for faults.
 */
bool dispatch_retry_was_asked(struct arena *arena, struct store *store, time_t since);

#endif
