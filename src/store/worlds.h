/*
 * A campaign's world: the present one in real tables, and every past one as a snapshot with its
 * events. Both walk the world's field tables. See store.h for how faults are told.
 */
#ifndef STORE_WORLDS_H
#define STORE_WORLDS_H

#include "store/campaigns.h"
#include "world/state.h"

/* The world's setting holds from this turn on, in place of any that did; 0 at the founding. */
void setting_save(struct store *store, row_id campaign, int turn, const struct world *world);
void settings_drop_from(struct store *store, row_id campaign, int turn);

/* A world with the setting of that turn, and empty tables. */
struct world *setting_load(struct arena *arena, struct store *store, row_id campaign, int turn,
                           struct error *err);

/* Replaces the present world, and sets the campaign's turn and edition; the caller saves that. */
void world_save(struct store *store, struct campaign *campaign, const struct world *world);

/*
 * The same in two halves, of which the first only reads, and so need not hold the store's lock. The
 * second is sound only if the campaign's revision has not moved on, and while the arena lasts.
 */
const struct world_changes *world_compare(struct arena *arena, struct store *store, row_id campaign,
                                          const struct world *world);
void world_save_changes(struct campaign *campaign, const struct world_changes *changes);

/* The present world, with no events. */
struct world *world_load(struct arena *arena, struct store *store, const struct campaign *campaign,
                         struct error *err);

/* What is kept of a turn beside its world. */
struct turn_record {
    time_t closed;
    time_t ran;
    time_t next_deadline;
    bool revised;
    int senders;
    const char *version; /* only for history_add, where NULL is this program's */
};

/* A world and its events made ready for the history: slow work, to be done before a step begins. */
struct packed_turn {
    int turn;
    struct bytes snapshot;
    text_list sides;
    LIST(struct bytes) events; /* beside `sides` */
};

struct packed_turn history_pack(struct arena *arena, const struct world *world);
void history_add(struct store *store, row_id campaign, const struct packed_turn *packed,
                 struct turn_record record);
struct turn_record history_record(struct store *store, row_id campaign, int turn);
const char *history_version(struct arena *arena, struct store *store, row_id campaign, int turn);

/* The packed bytes of all its turns and their events. */
int64_t history_size(struct store *store, row_id campaign);
void history_set_deadline(struct store *store, row_id campaign, int turn, time_t deadline);

/* The world as it stood after a turn, with that turn's events. */
struct world *history_load(struct arena *arena, struct store *store, row_id campaign, int turn,
                           struct error *err);

/* Forgets this turn and all later ones, but keeps this turn's orders, and all edits. */
void history_drop_from(struct store *store, row_id campaign, int turn);

/* The last turn that has a salt or an edit, which a rollback may have left beyond the open one. */
int history_horizon(struct store *store, row_id campaign);

/* NULL if the turn has none. */
const char *salt_get(struct arena *arena, struct store *store, row_id campaign, int turn);
void salt_set(struct store *store, row_id campaign, int turn, const char *salt);

#endif
