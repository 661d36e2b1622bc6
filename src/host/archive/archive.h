/*
 * A campaign's whole record without its people, a turn at a time, from the store or from a file.
 * Whatever reads an archive therefore works on either. docs/formats.md describes the file.
 */
#ifndef HOST_ARCHIVE_ARCHIVE_H
#define HOST_ARCHIVE_ARCHIVE_H

#include "host/host.h"
#include "store/battles.h"
#include "store/journal.h"
#include "store/orders.h"
#include "store/worlds.h"

/* Turn 0 is the start. The last chapter is the open turn, and its world the present one. */
struct chapter {
    int turn;
    const char *version; /* of the program that ran it */
    struct turn_record record;
    const char *salt; /* or NULL */
    edit_lines edits;
    filed_orders orders;   /* without their authors and times */
    table_battles battles; /* that have results */
    struct world *world;   /* after it, with its events */
    bool altered;          /* the file no longer has the checksum that it was written with */
};

/* What a rollback has left for a turn that has yet to open: its salt, or else one of its edits. */
struct leftover {
    int turn;
    const char *salt;
    bool rule;
    const char *line;
};

struct archive {
    struct campaign campaign; /* which is forming, paused or ended, and has no id */
    journal log;              /* of umpiring */
    text_list bots;           /* the sides that they play */
    LIST(struct leftover) leftovers;

    /* The chapter is in the error's arena. It is quickest to ask for them in order. */
    bool (*load)(struct archive *archive, int turn, struct chapter *chapter, struct error *err);
    void *source;
};

/* Good within the caller's step. Its free text is without addresses and passwords. */
struct archive *archive_of_campaign(struct job *job, const struct campaign *campaign) NEVER_NULL;

/* It closes with the error's arena. Its errors name the file and the line. */
struct archive *archive_open(const char *path, struct error *err);

/* Calls `visit` with each chapter, which is freed afterwards together with the error's arena. */
bool archive_walk(struct archive *archive,
                  bool (*visit)(void *self, const struct chapter *chapter, struct error *err),
                  void *self, struct error *err);

/* Gives `sink` the file, a piece at a time. The same record gives the same bytes. */
bool archive_write(struct archive *archive,
                   bool (*sink)(void *self, struct bytes bytes, struct error *err), void *self,
                   struct error *err);

/* Makes a campaign of it, with no seats, within the caller's step. */
struct campaign *archive_import(struct job *job, struct archive *archive, const char *name);

/* "NAME.galloper.gz". */
const char *archive_file_name(struct arena *arena, const struct campaign *campaign);

const char *campaign_seed_text(struct arena *arena, const struct campaign *campaign);
const char *campaign_seed_hash(struct arena *arena, const struct campaign *campaign);

#endif
