/* Spans of time, and a clock to wait by. The time of day is time()'s. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <stdint.h>

/* In seconds. */
enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

/* In milliseconds. It never jumps. */
int64_t steady_now(void);

#endif
