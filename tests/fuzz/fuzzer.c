/* What libFuzzer calls. FUZZ_TARGET names the target; FUZZ_SECONDS limits processor time. */
#include "fuzz/fuzz.h"
#include "fuzz/mutations.h"

#include "base/text.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

/* libFuzzer can itself limit only the time on the wall. This signal asks it to finish. */
static void stop_when_due(long accepted)
{
    const char *limit = getenv("FUZZ_SECONDS");
    int seconds;

    if (!limit || !text_to_int(limit, 1, INT_MAX, &seconds) || clock() / CLOCKS_PER_SEC < seconds)
        return;
    (void)fprintf(stderr, "accepted: %ld\n", accepted);
    must(raise(SIGUSR1) == 0, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static long accepted;
    const struct fuzz_target *target = fuzz_targets;

    while (target->name && !text_equal(target->name, getenv("FUZZ_TARGET")))
        target++;
    must(target->name, "FUZZ_TARGET names no target");
    accepted += fuzz_run(target, (struct bytes){(const char *)data, size});
    stop_when_due(accepted);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    struct bytes text = {(const char *)data, size};
    struct buffer out = {.arena = arena_new()};

    if ((roll(&seed, 2) && mutate_to_extremes(text, &out, &seed)) ||
        (roll(&seed, 3) && mutate_piece(text, &out, &seed))) {
        size = MIN(out.length, room);
        memcpy(data, buffer_text(&out), size);
    } else {
        size = LLVMFuzzerMutate(data, size, room);
    }
    arena_free(out.arena);
    return size;
}
