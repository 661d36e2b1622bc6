/* The outbox, and the questions that its mail has asked. See store.h for faults. */
#ifndef STORE_OUTGOING_H
#define STORE_OUTGOING_H

#include "base/list.h"
#include "store/store.h"

enum outgoing_state { OUTGOING_QUEUED, OUTGOING_SENT, OUTGOING_FAILED, OUTGOING_DROPPED };

extern const char *const outgoing_state_names[];

/* schema/001-host.sql explains the members. */
struct outgoing {
    row_id id;
    row_id campaign;
    int turn;
    row_id seat;
    const char *kind;
    const char *recipient;
    const char *subject;
    const char *token;
    const char *domain;
    const char *answers;
    row_id body;
    time_t created;
    time_t expires;
    enum outgoing_state state;
    int attempts;
    time_t next_try;
    const char *problem;
};

typedef LIST(struct outgoing *) outgoing_list;

/* A part goes in packed by zip_pack, and comes out plain. */
row_id part_add(struct store *store, struct bytes packed);
struct bytes part_get(struct arena *arena, struct store *store, row_id part);

void outgoing_add(struct store *store, struct outgoing *mail);

enum enclosure_use {
    ENCLOSED_FILE,    /* an attachment */
    ENCLOSED_PAGE,    /* the text again, as HTML */
    ENCLOSED_PICTURE, /* which the page shows as "cid:" and its name */
};

/* What a mail has beside its text. However many mails have it, it is stored once. */
struct enclosure {
    enum enclosure_use use;
    const char *name;
    const char *type;
    struct bytes packed; /* until it is stored */
    row_id part;         /* once it is */
};

typedef LIST(struct enclosure *) enclosure_list;

void enclosures_add(struct store *store, row_id mail, enclosure_list enclosures);
enclosure_list enclosures_of(struct arena *arena, struct store *store, row_id mail);

/* Writes its state, attempts, next try and problem. Once it is sent or dropped, its parts go. */
void outgoing_save(struct store *store, const struct outgoing *mail, time_t now);

/* NULL if there is none. */
struct outgoing *outgoing_get(struct arena *arena, struct store *store, row_id id);
struct outgoing *outgoing_with_token(struct arena *arena, struct store *store, const char *token);

/* Oldest first. */
outgoing_list outgoing_in_state(struct arena *arena, struct store *store,
                                enum outgoing_state state);

int outgoing_sent_since(struct store *store, time_t since);

/* Drops a campaign's unsent mail of one kind that belongs to this turn or a later one. */
void outgoing_drop(struct store *store, row_id campaign, const char *kind, int turn);

/* Forgets mail that left the queue before a time, unless its token or question is still good. */
void outgoing_expire(struct store *store, time_t before);

struct question {
    row_id mail; /* 0 if there is none */
    int turn;
    struct bytes lines; /* sealed */
    struct bytes files; /* packed, or no data */
    bool proven;
};

void question_add(struct store *store, struct question question);

/* Each takes the question away, so that it is answered once. */
struct question question_take(struct arena *arena, struct store *store, row_id mail);
struct question question_take_latest_proven(struct arena *arena, struct store *store, row_id seat);

#endif
