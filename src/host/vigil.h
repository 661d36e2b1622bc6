/* What the daemon makes of the ups and downs of its mail accounts and its machine. */
#ifndef HOST_VIGIL_H
#define HOST_VIGIL_H

#include "host/host.h"
#include "mail/sender.h"

/*
 * After a fetch that succeeded. Sets *outage if the host had been out of touch. If mail may then
 * still be on its way, or the clock is in doubt, every deadline that is near is put back.
 * If the clock has gone back, so do they. A jump of a month past a deadline pauses its campaign.
 * `was_running` says that this process had fetched before, so that no restart explains a gap.
 */
bool vigil_inbox_read(struct job *job, bool was_running, bool *outage);

/* After a fetch that failed. Tells the game masters whose turns are waiting for it. */
bool vigil_inbox_down(struct job *job, const char *why);

/* After an attempt to send. `why` is for an outcome other than SENDING_DONE. */
bool vigil_outbox(struct job *job, enum sending outcome, const char *why);

/* Trouble that the store cannot be relied on to record. It is zeroed when the trouble is over. */
struct spell {
    time_t since;
    bool alerted;
};

/* After each failure in it. */
void vigil_spell(struct job *job, struct spell *spell, const char *which, const char *why);

/* Forgets what need not be kept: old mail, strangers' mail and yesterday's tallies. */
bool vigil_tidy(struct job *job);

#endif
