/*
 * Linked into a copy of the program in place of the C library's clock, so that a test can say what
 * time it is: CONVERSATION_TIME holds the seconds since 1970.
 */
#include <stdlib.h>
#include <time.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
time_t time(time_t *kept)
{
    const char *text = getenv("CONVERSATION_TIME");

    if (!text)
        abort();

    time_t now = (time_t)strtoll(text, NULL, 10);

    if (kept)
        *kept = now;
    return now;
}
