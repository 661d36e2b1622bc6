/* Checking a set-up by using it: logging in to both servers and sending the host a mail. */
#ifndef HOST_DOCTOR_H
#define HOST_DOCTOR_H

#include "host/host.h"

enum finding_kind { FINDING_GOOD, FINDING_WARNING, FINDING_BAD };

/* Is told each finding as it is made. `mend` is NULL for a good one. */
typedef void doctor_listener(enum finding_kind finding, const char *what, const char *mend);

/* True if nothing was bad. Mail that it finds in the inbox is stored for the daemon to answer. */
bool doctor_examine(struct job *job, int seconds, doctor_listener *listener);

#endif
