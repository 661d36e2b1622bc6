/* Running a turn: its state, events, reports and the next deadline commit together or not at all.
 */
#ifndef HOST_TURNS_H
#define HOST_TURNS_H

#include "host/reports.h"

enum turn_outcome {
    TURN_RUN,
    TURN_NOT_NEEDED, /* someone else has run it, or it is no longer due */
    TURN_TRY_LATER,  /* the machine's fault */
    TURN_FAILED,
};

struct turn_request {
    row_id campaign;
    int turn;
    bool only_if_due;
};

/* Fails unless the campaign has started and not ended. */
bool turn_can_run(const struct campaign *campaign, struct error *err);

enum turn_outcome turn_run(struct host *host, struct turn_request request, struct error *err);

/* The open turn as it would come out now, within the caller's step. It changes nothing. */
bool turn_preview(struct job *job, const struct campaign *campaign, struct edition *edition);

/* Pauses a campaign whose turn failed, and tells its game masters why. */
bool turn_give_up(struct host *host, struct turn_request request, const char *reason,
                  struct error *err);

#endif
