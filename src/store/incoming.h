/* Received mail, from when it is stored until it is forgotten. See store.h for faults. */
#ifndef STORE_INCOMING_H
#define STORE_INCOMING_H

#include "base/list.h"
#include "store/store.h"

enum incoming_state {
    INCOMING_NEW,
    INCOMING_HANDLED,  /* and its raw text erased */
    INCOMING_ASIDE,    /* it could not be read or acted on */
    INCOMING_STRANGER, /* set aside too, but anyone may have sent it, so only a few are kept */
};

struct incoming {
    row_id id;
    time_t received;
    bool junk;
    bool too_large;
    enum incoming_state state;
    const char *sender;       /* or NULL */
    const char *note;         /* what became of it, or NULL */
    struct bytes fingerprint; /* only for incoming_settle; may have no data */
};

typedef LIST(struct incoming) incoming_list;

bool incoming_was_taken(struct store *store, const char *folder, const char *key);
void incoming_mark_taken(struct store *store, const char *folder, const char *key);

/* Takes `received`, `junk` and `too_large`. */
row_id incoming_add(struct store *store, const struct incoming *mail, struct bytes raw, time_t now);

/* In the order of their arrival. */
incoming_list incoming_in_state(struct arena *arena, struct store *store,
                                enum incoming_state state);

/* Its id is 0 if there is none. */
struct incoming incoming_get(struct arena *arena, struct store *store, row_id id);
struct incoming incoming_with_note(struct arena *arena, struct store *store, const char *note);

/* No data once it has been handled. */
struct bytes incoming_raw(struct arena *arena, struct store *store, row_id id);

bool incoming_is_repeat(struct store *store, struct bytes fingerprint);

/* Writes its state, sender, note and fingerprint. */
void incoming_settle(struct store *store, const struct incoming *mail);

/* Erases mail that was set aside before a time, and strangers' mail beyond a count or a size. */
void incoming_expire(struct store *store, time_t before, int most_strangers, int most_bytes);

#endif
