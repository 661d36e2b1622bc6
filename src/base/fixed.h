/*
 * Fixed-point numbers, in thousandths. The game has no floating point, so that every machine plays
 * it alike. Whatever does not divide is rounded towards zero.
 */
#ifndef BASE_FIXED_H
#define BASE_FIXED_H

#include "base/buffer.h"

#include <stdbool.h>
#include <stdint.h>

typedef int64_t fixed;

#define FIXED_ONE ((fixed)1000)

enum { PERCENT = 100 };

static inline fixed fixed_of(int64_t whole)
{
    return whole * FIXED_ONE;
}

static inline fixed fixed_times(fixed a, fixed b)
{
    return a * b / FIXED_ONE;
}

/* For a dividend of zero or more and a positive divisor. */
static inline int64_t div_up(int64_t dividend, int64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

/* Shortest form: "2", "-0.5", "3.75". */
void fixed_print(struct buffer *out, fixed number);
const char *fixed_text(struct arena *arena, fixed number);

/* Takes only what fixed_print could have written, give or take zeros. */
bool fixed_parse(const char *text, fixed *number);

#endif
