/*
 * Plays a recorded turn again, with no store and no bot, and holds the outcome against the record.
 */
#ifndef PLAY_REPLAY_H
#define PLAY_REPLAY_H

#include "play/recorded.h"
#include "play/results.h"

struct replay {
    struct world *before; /* which is used up */
    bool doubted;         /* no replay has led to `before`, so the engine may not be fit for it */
    struct dice last_dice;
    edit_lines edits;
    struct dice dice;
    struct side_orders *orders; /* NULL for the open turn, of which only the edits have been made */
    struct results *results;    /* from the tabletop */
    bool finished;              /* by the game master, who then gave the sides their results */
    const struct world *after;
};

/* Fails with the first difference. It allocates from the error's arena. */
bool replay_agrees(const struct replay *replay, struct error *err);

#endif
