/*
 * Mutations that keep an input's syntax, which most changes of single bytes only break. Each writes
 * the new input to `out`, or returns false if it finds nothing to work on.
 */
#ifndef TESTS_FUZZ_MUTATIONS_H
#define TESTS_FUZZ_MUTATIONS_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdlib.h>

static inline size_t roll(unsigned *dice, size_t count)
{
    return (size_t)rand_r(dice) % count;
}

/* Changes a number, a quoted text, a word or a line for an odd one or another of the input's. */
bool mutate_piece(struct bytes text, struct buffer *out, unsigned *dice);

/*
 * Pushes many values to the limits that their field tables allow, leaves out what may be left out,
 * and mixes in other rulesets' sections. It works on each line that is a scenario or a stored row.
 */
bool mutate_to_extremes(struct bytes text, struct buffer *out, unsigned *dice);

#endif
