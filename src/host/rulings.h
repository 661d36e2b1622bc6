/*
 * Edits and house rules. They change the present world at once, and are kept as typed, so that they
 * can be made again when their turn is played again. All of this is within the caller's step, and
 * the caller saves the campaign.
 */
#ifndef HOST_RULINGS_H
#define HOST_RULINGS_H

#include "host/host.h"
#include "store/journal.h"

/* These tell the sides concerned, and give the sentence that they were told; NULL on failure. */
const char *ruling_make(struct job *job, struct campaign *campaign, struct edit_line line);
const char *ruling_undo(struct job *job, struct campaign *campaign);

/* Makes the world as it was before `turn` was played: the record, and then that turn's edits. */
bool rulings_rewind(struct job *job, struct campaign *campaign, int turn);

/*
 * As a turn opens: makes the edits that it had before a rollback. Any that no longer fits the world
 * is dropped, and the game masters are told.
 */
bool rulings_replay(struct job *job, struct campaign *campaign);

#endif
