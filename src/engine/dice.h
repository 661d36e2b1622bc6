/*
 * Keyed dice. A roll is a keyed hash of the campaign's seed, the turn, the segment, the rule, the
 * subject's name and how often that rule has rolled for that subject in the segment. So no roll
 * depends on any other, and a force that is hidden from you never shifts yours.
 */
#ifndef ENGINE_DICE_H
#define ENGINE_DICE_H

#include "base/error.h"
#include "base/index.h"
#include "base/list.h"

enum { SEED_BYTES = 32 };

struct seed {
    unsigned char bytes[SEED_BYTES];
};

struct seed seed_from_text(const char *text);

/* In hexadecimal. The hash is SHA-256, and can be published without giving the seed away. */
const char *seed_hash(struct arena *arena, const struct seed *seed);

/* For cases: what a rule's dice show. */
struct loaded_dice {
    const char *rule;
    int_list faces;
    bool repeat; /* the one face every time; otherwise each once, and then the seed decides */
};

struct dice {
    struct seed seed;
    LIST(struct loaded_dice) loaded;
    struct tabletop *tabletop; /* where battles may be settled in their stead; or NULL */
};

/* The dice during one turn. */
struct cup {
    struct arena *arena;
    const struct dice *dice;
    int turn;
    struct index counts;
    const char *fault; /* a loaded die showed a face that it does not have */
};

/* From 1 to `faces`. */
int cup_roll(struct cup *cup, int segment, const char *rule, const char *subject, int faces);

/* The same, but it shows the same face however often it is asked in a turn. */
int cup_roll_once(struct cup *cup, const char *rule, const char *subject, int faces);

/* A large number for breaking ties: lower goes first. It is the same whenever it is asked. */
int64_t cup_lot(const struct cup *cup, int segment, const char *rule, const char *subject);

#endif
