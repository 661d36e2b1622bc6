/* Free text made fit to publish. Doing so twice changes no more than doing so once. */
#ifndef HOST_ARCHIVE_DISCRETION_H
#define HOST_ARCHIVE_DISCRETION_H

#include "host/secrets.h"
#include "world/edit_line.h"

/*
 * Blanks whatever looks like an address, and the censor's passwords. One that is all letters goes
 * only after the word "password": to blank an ordinary word would tell everybody that it is one.
 */
const char *discreet_text(struct arena *arena, const struct censor *censor, const char *text);

/* These change only titles and briefings, since all else decides the game. */
struct edit_line discreet_edit(struct arena *arena, const struct censor *censor,
                               struct edit_line edit);
void discreet_world(const struct censor *censor, struct world *world);

#endif
