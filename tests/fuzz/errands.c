/*
 * Takes the place of base/errand.c in the fuzzer. In a child, a crash would go unreported and the
 * edges reached would go uncounted.
 */
#include "base/errand.h"

bool errand_run(struct arena *arena, struct errand *errand, struct error *err)
{
    (void)err;
    errand->answer = errand->run(arena, errand->self);
    errand->status = 0;
    return true;
}

void errand_limit(int resource, rlim_t most)
{
    (void)resource, (void)most;
}
