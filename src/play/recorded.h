/*
 * The one way in which a campaign's turn is played from what is kept of it, by host and verifier.
 */
#ifndef PLAY_RECORDED_H
#define PLAY_RECORDED_H

#include "play/edit.h"
#include "world/edit_line.h"

/* `seed` has SEED_BYTES. `salt` is the turn's, or NULL. */
struct dice recorded_dice(struct bytes seed, const char *salt);

/* The dice are those of the last turn, so that a side which looks around again learns nothing. */
bool recorded_edit(struct arena *arena, const struct world *world, struct edit_line line,
                   const struct dice *dice, struct edit *edit, struct error *err);

struct side_orders {
    text_list lines;
    const char *skipped; /* set in play: why the first line that was no order was none */
};

/*
 * Plays the next turn. `orders` has an entry for each side. A line that a later regrouping or an
 * edit has spoilt is skipped.
 */
bool recorded_play(struct world *world, struct side_orders *orders, const struct dice *dice,
                   struct error *err);

#endif
