/*
 * Running a program or a function apart: for a bounded time, with no shell and none of our files.
 */
#ifndef HOST_CHILD_H
#define HOST_CHILD_H

#include "base/error.h"

#include <signal.h>

struct child {
    const char *path;
    const char *const *arguments;      /* from its name on, ending in NULL */
    int seconds;                       /* after which it is killed */
    const volatile sig_atomic_t *stop; /* once this is set it is killed too */

    /* What came of it. */
    int status; /* its exit status, or -1 if a signal ended it */
    int signal;
    bool timed_out;
    const char *output; /* the start of what it printed, on either stream */
};

/* Fails only if it could not be started. */
bool child_run(struct child *child, struct error *err);

/* Why one that did not exit with 0 failed, in words for its owner. */
const char *child_failure(struct arena *arena, const struct child *child);

/*
 * Calls `work` in a copy of this process, and gives the text that it returns. It fails by returning
 * NULL and filling `err`, and whatever else it changes is lost. No other thread may be running.
 */
const char *child_call(const char *(*work)(void *self), void *self, int seconds, struct error *err);

/* A path by which this very program can be run again, even if its file has been replaced. */
#define OWN_PROGRAM "/proc/self/exe"

#endif
