/* The part of secrets.h that keeps text unreadable without the host's key. */
#include "host/secrets.h"

#include <sodium.h>
#include <string.h>

enum { NONCE = crypto_secretbox_NONCEBYTES, OVERHEAD = NONCE + crypto_secretbox_MACBYTES };

static void derive_key(const struct job *job, unsigned char key[crypto_secretbox_KEYBYTES])
{
    static const unsigned char purpose[] = "seal";

    crypto_generichash(key, crypto_secretbox_KEYBYTES, purpose, sizeof purpose, job->host->key,
                       HOST_KEY_BYTES);
}

struct bytes seal(const struct job *job, const char *text)
{
    size_t length = strlen(text);
    unsigned char *sealed = arena_alloc(job->arena, OVERHEAD + length);
    unsigned char key[crypto_secretbox_KEYBYTES];

    derive_key(job, key);
    randombytes_buf(sealed, NONCE);
    crypto_secretbox_easy(sealed + NONCE, (const unsigned char *)text, length, sealed, key);
    return (struct bytes){(const char *)sealed, OVERHEAD + length};
}

const char *unseal(const struct job *job, struct bytes sealed)
{
    const unsigned char *bytes = (const unsigned char *)sealed.data;
    unsigned char key[crypto_secretbox_KEYBYTES];

    if (sealed.length < OVERHEAD)
        return NULL;

    unsigned char *text = arena_alloc(job->arena, sealed.length - OVERHEAD + 1);

    derive_key(job, key);
    return crypto_secretbox_open_easy(text, bytes + NONCE, sealed.length - NONCE, bytes, key) == 0
               ? (const char *)text
               : NULL;
}
