/*
 * The result of a battle on the tabletop, as a game master types it. It is a run of clauses, on one
 * line or several:
 *
 *   WINNER side | NONE
 *   LOSS side|force|unit 20% | 300 MEN | HALF | ALL
 *   KILLED leader, CAPTURED leader, SHATTERED unit
 */
#ifndef PLAY_OUTCOME_H
#define PLAY_OUTCOME_H

#include "base/words.h"
#include "engine/tabletop/tabletop.h"

/*
 * Gives the result in the form in which it is kept, which reads the same; or NULL. The outcome is
 * in the error's arena.
 */
const char *outcome_read(const struct setting *setting, const struct engagement *battle,
                         const char *text, struct outcome *outcome, struct error *err);

/* Whether a line looks as if it were meant for a clause, even with a slip in it. */
bool outcome_has_line(struct arena *arena, word_list words);

#endif
