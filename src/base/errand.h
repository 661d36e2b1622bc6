/*
 * Work done in a forked child, so that its crashing or stalling costs the parent only the answer.
 * The child has the parent's memory, but none of its descriptors or signal handlers.
 */
#ifndef BASE_ERRAND_H
#define BASE_ERRAND_H

#include "base/buffer.h"
#include "base/error.h"

#include <sys/resource.h>

struct errand {
    const char *name; /* for errors, such as "the mail reader" */
    struct bytes (*run)(struct arena *arena, const void *self);
    const void *self;
    int milliseconds; /* after which it is killed */

    /* What came of it. */
    struct bytes answer;
    int status; /* as from waitpid */
};

/* Fails if the child could not be started, or stalled. */
bool errand_run(struct arena *arena, struct errand *errand, struct error *err);

/* For the child: lowers one of its limits, unless that is tighter already. */
void errand_limit(int resource, rlim_t most);

#endif
