#include "engine/dice.h"

#include "base/text.h"

#include <assert.h>
#include <sodium.h>
#include <string.h>

struct seed seed_from_text(const char *text)
{
    struct seed seed;

    crypto_hash_sha256(seed.bytes, (const unsigned char *)text, strlen(text));
    return seed;
}

const char *seed_hash(struct arena *arena, const struct seed *seed)
{
    unsigned char hash[crypto_hash_sha256_BYTES];

    crypto_hash_sha256(hash, seed->bytes, sizeof seed->bytes);
    return text_hex(arena, hash, sizeof hash);
}

static void hash_number(crypto_generichash_state *state, int number)
{
    unsigned char bytes[4];

    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)((unsigned)number >> 8 * i);
    crypto_generichash_update(state, bytes, sizeof bytes);
}

/* BLAKE2b keyed with the seed. Numbers go in low byte first, and texts with their NUL. */
static int64_t keyed_hash(const struct cup *cup, int segment, const char *rule, const char *subject,
                          int count)
{
    crypto_generichash_state state;
    unsigned char hash[crypto_generichash_BYTES_MIN];
    uint64_t number = 0;

    crypto_generichash_init(&state, cup->dice->seed.bytes, SEED_BYTES, sizeof hash);
    hash_number(&state, cup->turn);
    hash_number(&state, segment);
    crypto_generichash_update(&state, (const unsigned char *)rule, strlen(rule) + 1);
    crypto_generichash_update(&state, (const unsigned char *)subject, strlen(subject) + 1);
    hash_number(&state, count);
    crypto_generichash_final(&state, hash, sizeof hash);
    for (unsigned i = 0; i < sizeof number; i++)
        number |= (uint64_t)hash[i] << 8 * i;
    return (int64_t)(number >> 1U);
}

static int *tally(struct cup *cup, const char *key)
{
    int *count = index_get(&cup->counts, key);

    if (!count) {
        count = NEW(cup->arena, int);
        index_put(cup->arena, &cup->counts, key, count);
    }
    return count;
}

/* 0 if the seed is to decide. */
static int loaded_face(struct cup *cup, const char *rule, int faces)
{
    EACH (loaded, cup->dice->loaded) {
        if (!text_equal(loaded.rule, rule))
            continue;

        int used = loaded.repeat ? 0 : (*tally(cup, rule))++;

        if (used >= loaded.faces.count)
            return 0;
        if (loaded.faces.at[used] > faces)
            cup->fault = arena_printf(cup->arena, "the die of %s reads 1 to %d, and cannot show %d",
                                      rule, faces, loaded.faces.at[used]);
        return MIN(loaded.faces.at[used], faces);
    }
    return 0;
}

int cup_roll(struct cup *cup, int segment, const char *rule, const char *subject, int faces)
{
    assert(faces > 0);

    int count = (*tally(cup, arena_printf(cup->arena, "%d %s %s", segment, rule, subject)))++;
    int face = loaded_face(cup, rule, faces);

    return face ? face : 1 + (int)(keyed_hash(cup, segment, rule, subject, count) % faces);
}

int cup_roll_once(struct cup *cup, const char *rule, const char *subject, int faces)
{
    int *face = tally(cup, arena_printf(cup->arena, "once %s %s", rule, subject));

    if (!*face)
        *face = cup_roll(cup, 0, rule, subject, faces);
    return *face;
}

int64_t cup_lot(const struct cup *cup, int segment, const char *rule, const char *subject)
{
    return keyed_hash(cup, segment, rule, subject, -1);
}
