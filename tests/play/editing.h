/* What the tests of edits share: one world, which each edit that succeeds replaces. */
#ifndef TESTS_PLAY_EDITING_H
#define TESTS_PLAY_EDITING_H

#include "play/edit.h"

extern struct world *world;
extern struct edit last;
extern int game_seed;

/* Its setting and snapshot, to be compared. */
const char *state_of(const struct world *of);

/* A line that begins with RULE is one. The world that is given must stay as it was. */
bool try_line(const char *line);

/* The same for a line that must succeed. Gives its account. */
const char *edited(const char *line);

const char *report_for(int side);

#endif
