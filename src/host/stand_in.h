/* Bots that order for a side, or for the players of one who have sent nothing. */
#ifndef HOST_STAND_IN_H
#define HOST_STAND_IN_H

#include "host/team.h"
#include "staff/bot.h"

/* For the open turn, within the caller's step. Whatever people have ordered stands. */
void stand_in(struct store *store, const struct campaign *campaign, const struct view *view,
              struct spared spared);

/* As the open turn closes: for the sides that bots play, and for missing players if that is set. */
bool stand_in_where_due(struct job *job, const struct campaign *campaign);

#endif
