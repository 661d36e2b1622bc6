/*
 * The SQLite file that holds every campaign, and the only SQL in the program.
 *
 * The functions of store/ that take no error do not report failure. The store keeps its first
 * fault, does nothing from then on, and finds nothing; the step that was under way learns of it
 * from store_commit or store_check, and is rolled back whole. So whatever leaves the program must
 * wait for one of those two.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>
#include <time.h>

typedef int64_t row_id; /* 0 for none */

struct store;

/*
 * It closes with the arena. A newer format is refused; an older one is copied to PATH.vN and then
 * migrated.
 */
struct store *store_open(struct arena *arena, const char *path, struct error *err);
struct store *store_create(struct arena *arena, const char *path, struct error *err);

/* A step that writes shuts other writers out; one that reads sees the store as of one moment. */
void store_begin(struct store *store);
void store_begin_reading(struct store *store);
bool store_commit(struct store *store, struct error *err);

/* Undoes the step. If the store had a fault, that replaces the error. */
void store_abandon(struct store *store, struct error *err);

/* Commits if `done`, and otherwise abandons. */
static inline bool store_end(struct store *store, bool done, struct error *fault)
{
    if (!done)
        store_abandon(store, fault);
    return done && store_commit(store, fault);
}

/* Outside a step, where each statement commits by itself: reports and forgets any fault. */
bool store_check(struct store *store, struct error *err);

/* Whether the last fault reported was the machine's, such as a lock or a full disk. */
bool store_may_recover(const struct store *store);

/* How many it has had, by which a caller can tell whether some failure was the store's. */
int store_faults(const struct store *store);

/* Within a step: a part that can be undone by itself. */
void store_begin_part(struct store *store);
void store_end_part(struct store *store, bool keep);

/* Empties the write-ahead log if nobody is reading, so that what was erased is gone from it too. */
void store_scrub(struct store *store);

/* Whether a step could commit just now. It changes nothing. */
bool store_try_writing(struct store *store, struct error *err);

#endif
