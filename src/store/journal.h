/* What has been done to a campaign by command. See store.h for how faults are told. */
#ifndef STORE_JOURNAL_H
#define STORE_JOURNAL_H

#include "store/campaigns.h"
#include "world/edit_line.h"

struct journal_entry {
    int turn; /* that was open */
    time_t time;
    const char *author;
    const char *command;
    const char *result;
    const char *umpire; /* the author's name, if the entry is to be published; else NULL */
};

typedef LIST(struct journal_entry) journal;

void journal_add(struct store *store, row_id campaign, struct journal_entry entry);

/* What a restoring is entered as; and when the last one up to `now` was, or 0. */
#define JOURNAL_RESTORE "RESTORE"
time_t journal_restored(struct store *store, row_id campaign, time_t now);

/* The entries that are published at the end, oldest first. */
journal journal_of_umpiring(struct arena *arena, struct store *store, row_id campaign);

/* These are for the open turn, and in the order in which they were made. */
void edit_add(struct store *store, const struct campaign *campaign, struct edit_line edit);
edit_lines edits_of(struct arena *arena, struct store *store, const struct campaign *campaign);
void edit_drop_last(struct store *store, const struct campaign *campaign);

#endif
