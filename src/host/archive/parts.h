/* The lines of an archive's file. Each kind is declared once, for the writer and the reader. */
#ifndef HOST_ARCHIVE_PARTS_H
#define HOST_ARCHIVE_PARTS_H

#include "host/archive/archive.h"

#include <sodium.h>

enum { ARCHIVE_FORMAT = 1, MOST_ARCHIVED_TURNS = 1000000 };

/* Every line but those of a state or of events begins so. */
#define PART_OPENING "{\"part\""

struct part;

/*
 * Each is of the struct that it is named after; the head, of a campaign, and a turn, of a chapter.
 */
extern const struct part head_part, holiday_part, act_part, turn_part, leftover_part, edit_part,
    order_part, battle_part;

/* An object with nothing but its "part". */
cJSON *part_new(struct arena *arena, const char *name);
cJSON *part_write(struct arena *arena, const struct part *part, const void *holder);

/* Texts are copied into the error's arena. Keys that the part does not declare are left alone. */
bool part_read(const struct part *part, const cJSON *json, void *holder, struct error *err);

/* The SHA-256 of the lines so far, in hexadecimal. */
const char *checksum_text(struct arena *arena, crypto_hash_sha256_state state);

#endif
