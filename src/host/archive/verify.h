/* Whether an archive's turns follow from its seed, its orders and its edits. It needs no store. */
#ifndef HOST_ARCHIVE_VERIFY_H
#define HOST_ARCHIVE_VERIFY_H

#include "host/archive/archive.h"

/* The first turn of which something holds; `where` is NULL if there is none. */
struct finding {
    int turn;
    const char *where;
};

struct verdict {
    int agreed;                  /* of the turns that have been run */
    struct finding differs;      /* and was run by this version; no later turn is tried */
    struct finding unverifiable; /* it differs, but is said to be another version's */
    const char *other_version;
    int unverifiable_turns;
    struct finding altered; /* by its checksum */
    text_list edits;        /* "turn 3: EDIT ..." */
    int salted_turns;
    int results; /* from the tabletop */
};

/*
 * Each turn is played from the recorded state before it. It fails only if the archive cannot be
 * read. `progress` may be NULL.
 */
bool archive_verify(struct archive *archive, struct verdict *verdict,
                    void (*progress)(int turn, int turns), struct error *err);

#endif
