/*
 * Running a turn: its state, events, reports and the next deadline commit together or not at all.
 */
#ifndef HOST_TURNS_H
#define HOST_TURNS_H

#include "host/reports.h"
#include "play/results.h"

enum turn_outcome {
    TURN_RUN,
    TURN_ADJOURNED,  /* it has stopped for battles on the tabletop, now or before */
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

/*
 * What `describe` says of the open turn as it would come out now, or NULL. It is within the
 * caller's step, and changes nothing. The turn is played and described in a child, which must not
 * use the store. A battle that has no result from the tabletop is rolled.
 */
typedef const char *turn_describer(void *self, const struct edition *edition,
                                   const struct results *results);
const char *turn_preview(struct job *job, const struct campaign *campaign, turn_describer *describe,
                         void *self);

/* Pauses a campaign whose turn failed, and tells its game masters why. */
bool turn_give_up(struct host *host, struct turn_request request, const char *reason,
                  struct error *err);

#endif
