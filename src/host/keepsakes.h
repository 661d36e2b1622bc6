/* The chronicle and the archive, which everybody is mailed when a game is over. */
#ifndef HOST_KEEPSAKES_H
#define HOST_KEEPSAKES_H

#include "host/host.h"

/* The game has ended, and the players have been told. */
bool keepsakes_are_due(const struct campaign *campaign);

/*
 * Within the caller's step. What is too large or cannot be made is left out, and the mail says so.
 */
bool keepsakes_send(struct job *job, const struct campaign *campaign, seat_list seats);

/* To every seat. */
bool keepsakes_send_if_over(struct job *job, const struct campaign *campaign);

#endif
