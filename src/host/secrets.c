#include "host/secrets.h"

#include "base/durable.h"
#include "base/file.h"
#include "base/text.h"
#include "store/health.h"

#include <sodium.h>
#include <string.h>

enum {
    MARK_BYTES = 16,
    PASSWORD_GROUPS = 3,
    /* A shorter password is blanked only where it is a whole word. */
    SHORTEST_INSIDE_WORD = 4,
};

static const char blank[] = "[password]";

static struct bytes hash_under(struct arena *arena, const unsigned char *key, const char *purpose,
                               struct bytes bytes)
{
    unsigned char *hash = arena_alloc(arena, MARK_BYTES);
    crypto_generichash_state state;

    crypto_generichash_init(&state, key, HOST_KEY_BYTES, MARK_BYTES);
    crypto_generichash_update(&state, (const unsigned char *)purpose, strlen(purpose) + 1);
    crypto_generichash_update(&state, (const unsigned char *)bytes.data, bytes.length);
    crypto_generichash_final(&state, hash, MARK_BYTES);
    return (struct bytes){(const char *)hash, MARK_BYTES};
}

struct bytes keyed_hash(const struct job *job, const char *purpose, struct bytes bytes)
{
    return hash_under(job->arena, job->host->key, purpose, bytes);
}

static bool read_key(struct host *host, const char *path, struct error *err)
{
    struct bytes key;

    if (!file_read(err->arena, path, &key, err))
        return false;
    if (key.length != HOST_KEY_BYTES)
        return fail(err, "%s is damaged; restore it, or remove it to have a new one made", path);
    memcpy(host->key, key.data, HOST_KEY_BYTES);
    return true;
}

bool key_load(struct host *host, struct error *err)
{
    const char *path = path_join(err->arena, host->folder, "galloper.key");
    struct error unread = {.arena = err->arena};

    if (read_key(host, path, &unread) &&
        key_is_known(host->store, hash_under(err->arena, host->key, "key", bytes_of(""))))
        return true;

    /* Under the store's lock, so that two processes cannot each make one. */
    store_begin(host->store);
    randombytes_buf(host->key, HOST_KEY_BYTES);

    bool loaded = file_exists(path)
                      ? read_key(host, path, err)
                      : durable_write(arena_printf(err->arena, "%s.new", path), path,
                                      (struct bytes){(char *)host->key, HOST_KEY_BYTES}, err);
    struct bytes mark = hash_under(err->arena, host->key, "key", bytes_of(""));

    if (!key_is_known(host->store, mark))
        key_adopt(host->store, mark);
    return store_end(host->store, loaded, err);
}

static char random_of(const char *characters)
{
    return characters[randombytes_uniform((uint32_t)strlen(characters))];
}

const char *token_new(struct arena *arena)
{
    static const char letters[32] = "abcdefghijklmnopqrstuvwxyz234567";
    char *token = arena_alloc(arena, TOKEN_LENGTH + 1);

    randombytes_buf(token, TOKEN_LENGTH);
    for (int i = 0; i < TOKEN_LENGTH; i++)
        token[i] = letters[(unsigned char)token[i] % sizeof letters];
    return token;
}

/* "bafuk-ridom-tesul": 49 random bits, and easy to type on a phone. */
static const char *password_new(struct arena *arena)
{
    struct buffer password = {.arena = arena};

    for (int group = 0; group < PASSWORD_GROUPS; group++) {
        buffer_add_text(&password, group ? "-" : "");
        for (int i = 0; i < 5; i++)
            buffer_add_char(&password, random_of(i % 2 ? "aeiou" : "bdfghjklmnprstvz"));
    }
    return buffer_text(&password);
}

/* The first word, without the quotes, stops and marks that people and programs put around it. */
static const char *password_as_typed(struct arena *arena, const char *text, const char **rest)
{
    struct buffer password = {.arena = arena};
    size_t solid = 0; /* its length without the punctuation that it ends in */

    for (*rest = text; **rest;) {
        int32_t character = text_next(rest);
        bool wrapping = character_is_quote(character) || character == ':' || character == '=';

        if (character_is_space(character) && password.length)
            break;
        if (character_is_space(character) || character_is_invisible(character) ||
            (wrapping && !password.length))
            continue;
        text_add_character(&password, character_is_dash(character) ? '-' : character);
        if (!character_is_quote(character) && character != '.' && character != ',' &&
            character != ';')
            solid = password.length;
    }
    buffer_cut(&password, solid);
    return buffer_text(&password);
}

static const char keyword[] = "password";

const char *password_announced(struct arena *arena, const char *text, const char **rest)
{
    const char *lower = text_lower(arena, text);
    const char *found = strstr(lower, keyword);

    if (!found)
        return NULL;
    text += found - lower + (ptrdiff_t)strlen(keyword);
    *rest = text;

    int32_t gap = text_next(rest);

    if (gap && !character_is_space(gap) && !character_is_invisible(gap) &&
        !character_is_quote(gap) && gap != ':' && gap != '=' && gap != ',')
        return NULL;

    const char *password = password_as_typed(arena, *rest, rest);

    if ((text_equal(password, "-") || text_equal(password, "is")) && *text_trim(arena, *rest))
        password = password_as_typed(arena, *rest, rest);
    return password;
}

/* Letter case is left out of a mark, so that the censor finds a password that a phone respelled. */
static struct bytes mark_of(const struct job *job, const char *password)
{
    return keyed_hash(job, "password", bytes_of(text_lower(job->arena, password)));
}

static bool same_mark(struct bytes a, struct bytes b)
{
    return a.length == b.length && sodium_memcmp(a.data, b.data, a.length) == 0;
}

/* Only a build for testing asks for less: sanitizers learn nothing from time spent in libsodium. */
#ifndef PASSWORD_MEMORY
#define PASSWORD_MEMORY crypto_pwhash_MEMLIMIT_INTERACTIVE
#endif

static bool hash_password(struct job *job, struct seat *seat, const char *password, unsigned passes,
                          size_t memory)
{
    char *hash = arena_alloc(job->arena, crypto_pwhash_STRBYTES);

    if (crypto_pwhash_str_alg(hash, password, strlen(password), passes, memory,
                              crypto_pwhash_ALG_ARGON2ID13) != 0)
        return fail(job->err, "there is not enough memory to hash a password");
    seat->password_hash = hash;
    seat->password_mark = mark_of(job, password);
    return true;
}

bool password_set(struct job *job, struct seat *seat, const char *password)
{
    const char *rest;

    password = password_as_typed(job->arena, password, &rest);
    if (!*password || *text_trim(job->arena, rest) || strlen(password) > LONGEST_PASSWORD)
        return fail(job->err, "a password is one word of up to %d characters", LONGEST_PASSWORD);
    return hash_password(job, seat, password, crypto_pwhash_OPSLIMIT_INTERACTIVE, PASSWORD_MEMORY);
}

/* With 49 random bits it needs less stretching than a chosen one, and a list of 200 is quick. */
const char *password_issue(struct job *job, struct seat *seat)
{
    const char *password = password_new(job->arena);

    return hash_password(job, seat, password, 1, PASSWORD_MEMORY / 8) ? password : NULL;
}

bool password_matches(struct job *job, struct seat *seat, const char *password)
{
    struct bytes mark = mark_of(job, password);

    if ((seat->password_mark.data && !same_mark(mark, seat->password_mark)) ||
        crypto_pwhash_str_verify(seat->password_hash, password, strlen(password)) != 0)
        return false;
    if (!seat->password_mark.data) {
        seat->password_mark = mark;
        seat_save(job->store, seat);
    }
    return true;
}

struct censor censor_new(const struct job *job, seat_list seats, text_list passwords)
{
    struct censor censor = {.job = job};

    EACH (seat, seats)
        if (seat->password_mark.data)
            list_add(job->arena, &censor.marks, seat->password_mark);
    EACH (password, passwords)
        list_add(job->arena, &censor.marks, mark_of(job, password));
    return censor;
}

bool censor_knows(const struct censor *censor, const char *password)
{
    struct bytes mark = mark_of(censor->job, password);

    EACH (known, censor->marks)
        if (same_mark(mark, known))
            return true;
    return false;
}

static bool is_word_byte(char c)
{
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (unsigned char)c >= 0x80;
}

/* The length of the longest password that begins at `at` within the lower-case `text`, or 0. */
static size_t password_at(const struct censor *censor, struct arena *scratch, const char *text,
                          const char *at)
{
    bool begins_word = at == text || !is_word_byte(at[-1]);

    for (size_t length = MIN(strcspn(at, " \t\r\n"), LONGEST_PASSWORD); length; length--) {
        if (length < SHORTEST_INSIDE_WORD && (!begins_word || is_word_byte(at[length])))
            continue;

        struct bytes mark =
            hash_under(scratch, censor->job->host->key, "password", (struct bytes){at, length});

        EACH (known, censor->marks)
            if (same_mark(mark, known))
                return length;
    }
    return 0;
}

const char *censor_ours(const struct censor *censor, const char *text)
{
    struct arena *scratch = arena_new();
    struct buffer out = {.arena = censor->job->arena};
    const char *lower = text_lower(scratch, text);

    for (const char *at = lower; *at;) {
        size_t length = password_at(censor, scratch, lower, at);

        if (length)
            buffer_add_text(&out, blank);
        else
            buffer_add_char(&out, text[at - lower]);
        at += MAX(1, length);
    }
    arena_free(scratch);
    return buffer_text(&out);
}

const char *censor_text(const struct censor *censor, const char *line)
{
    struct arena *arena = censor->job->arena;
    const char *lower = text_lower(arena, line);
    const char *found = strstr(lower, keyword);

    if (!found || !found[strlen(keyword)])
        return censor_ours(censor, line);
    line = arena_copy(arena, line, (size_t)(found - lower) + strlen(keyword));
    return arena_printf(arena, "%s %s", censor_ours(censor, line), blank);
}
