/* The briefs of battles that are awaited. They are made with the turn, and sent from the store. */
#ifndef HOST_TABLETOP_BRIEFS_H
#define HOST_TABLETOP_BRIEFS_H

#include "engine/tabletop/tabletop.h"
#include "host/host.h"
#include "store/battles.h"

/*
 * Adds one for each side in the battle, from its own view, and one for the game masters. It needs
 * no store. A picture that cannot be drawn is left out.
 */
void briefs_draft(struct job *job, const struct campaign *campaign, const struct world *world,
                  const struct engagement *battle, int number, brief_list *briefs);

/* Those that are this seat's to read: none for an observer, or for a game master who is barred. */
brief_list briefs_for(struct job *job, const struct campaign *campaign, const struct seat *seat);

/* A mail for each of those. */
bool briefs_send(struct job *job, const struct campaign *campaign, const struct seat *seat,
                 bool as_reminder);

#endif
