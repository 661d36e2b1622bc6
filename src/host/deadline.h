/* When a turn closes, and when the next one will. */
#ifndef HOST_DEADLINE_H
#define HOST_DEADLINE_H

#include "host/host.h"

/* A gap in the host's attention longer than this is an outage. */
enum { OUTAGE_SECONDS = 10 * MINUTE };

/*
 * The last second of the open turn, by its deadline or because all are ready; 0 if there is none.
 */
time_t turn_closes(const struct campaign *campaign);

/* Whether the open turn had closed by then, so that mail received at that time is too late. */
bool turn_has_closed(const struct campaign *campaign, time_t when);

/* Gives the open turn this deadline, or with 0 none, as if it had had no other. */
void deadline_set(struct campaign *campaign, time_t deadline, time_t now);

/* The first of the repeating series that is after a time, and in no holiday; 0 with no series. */
time_t deadline_after(struct arena *arena, const struct campaign *campaign, time_t after);

/*
 * Moves on to the next deadline of a repeating series that leaves players at least half its
 * shortest gap, so that missed ones never run in a burst. One that does not repeat is used up.
 */
void deadline_advance(struct arena *arena, struct campaign *campaign, time_t now);

/* After an outage: puts back a close that is near or past, and tells the players of a deadline. */
bool deadline_give_respite(struct job *job, struct campaign *campaign);

/* After a jump of the clock that is past belief: pauses the campaign, and tells the players. */
bool deadline_hold(struct job *job, struct campaign *campaign);

/* After the clock has gone back: undoes the respite or the hold that its error caused. */
bool deadline_rewind(struct job *job, struct campaign *campaign);

#endif
