#include "mail/read/encoding.h"

#include "base/text.h"
#include "mail/read/charset.h"

#include <libetpan/libetpan.h>
#include <string.h>

enum { LONGEST_CHARSET = 64 };

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'A' && c <= 'F')
        return c - 'A' + 10;
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* Where the text goes on if only blanks are left on the line at `at`, or else NULL. */
static const char *after_soft_break(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t' || *at == '\r'))
        at++;
    if (at == end)
        return end;
    return *at == '\n' ? at + 1 : NULL;
}

/* libetpan's quoted-printable makes a NUL of a stray `=`, and a password may hold one. */
struct bytes encoding_unescape(struct arena *arena, struct bytes text, char escape)
{
    char *out = arena_alloc(arena, text.length + 1);
    const char *end = text.data + text.length;
    size_t length = 0;

    for (const char *at = text.data; at < end;) {
        bool escaped = *at == escape;
        const char *next_line = escaped && escape == '=' ? after_soft_break(at + 1, end) : NULL;

        if (next_line) {
            at = next_line;
        } else if (escaped && end - at > 2 && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0) {
            out[length++] = (char)(16 * hex_digit(at[1]) + hex_digit(at[2]));
            at += 3;
        } else {
            out[length++] = *at++;
        }
    }
    return (struct bytes){out, length};
}

/* Some programs pad each line by itself, so every run up to its padding is decoded apart. */
static struct bytes undo_base64(struct arena *arena, struct bytes text)
{
    struct buffer out = {.arena = arena};
    const char *end = text.data + text.length;

    for (const char *at = text.data; at < end;) {
        const char *padding = memchr(at, '=', (size_t)(end - at));
        size_t length = (size_t)((padding ? padding : end) - at);
        size_t index = 0;
        size_t decoded_length = 0;
        char *decoded = NULL;

        if (length) {
            /* It skips whatever is not base64, and fails only for want of memory. */
            (void)mailmime_base64_body_parse(at, length, &index, &decoded, &decoded_length);
            buffer_add(&out, must_have(decoded), decoded_length);
            mailmime_decoded_part_free(decoded);
        }
        at = padding ? padding + 1 : end;
    }
    return buffer_bytes(&out);
}

struct bytes encoding_undo(struct arena *arena, struct bytes body, const char *encoding)
{
    if (text_equal(encoding, "base64"))
        return undo_base64(arena, body);
    if (text_equal(encoding, "quoted-printable"))
        return encoding_unescape(arena, body, '=');
    return body;
}

struct encoded_word {
    const char *charset;
    struct bytes bytes;
    const char *end;
};

/* =?charset?B?text?= or =?charset?Q?text?= */
static bool read_word(struct arena *arena, const char *at, struct encoded_word *word)
{
    if (at[0] != '=' || at[1] != '?')
        return false;

    const char *charset = at + 2;
    const char *method = strchr(charset, '?');

    if (!method || method - charset > LONGEST_CHARSET || !method[1] || !strchr("BbQq", method[1]) ||
        method[2] != '?')
        return false;

    const char *end = strchr(method + 3, '?');

    if (!end || end[1] != '=')
        return false;

    char *text = arena_copy(arena, method + 3, (size_t)(end - method - 3));

    if (strchr("Bb", method[1])) {
        word->bytes = undo_base64(arena, bytes_of(text));
    } else {
        for (char *space = text; (space = strchr(space, '_'));)
            *space = ' ';
        word->bytes = encoding_unescape(arena, bytes_of(text), '=');
    }
    word->charset = text_lower(arena, arena_copy(arena, charset, strcspn(charset, "*?")));
    word->end = end + 2;
    return true;
}

/* Neighbours in one charset are decoded together, since programs split characters between them. */
static const char *add_words(struct buffer *out, struct encoded_word word)
{
    struct buffer run = {.arena = out->arena};

    for (;;) {
        struct encoded_word next;
        bool more = read_word(out->arena, word.end + strspn(word.end, " \t"), &next);

        buffer_add(&run, word.bytes.data, word.bytes.length);
        if (!more || !text_equal(next.charset, word.charset)) {
            buffer_add_text(out, charset_decode(out->arena, buffer_bytes(&run), word.charset));
            buffer_cut(&run, 0);
        }
        if (!more)
            return word.end;
        word = next;
    }
}

const char *encoding_undo_words(struct arena *arena, const char *value)
{
    struct buffer out = {.arena = arena};

    while (*value) {
        struct encoded_word word;

        if (read_word(arena, value, &word))
            value = add_words(&out, word);
        else
            buffer_add_char(&out, *value++);
    }
    return text_on_one_line(arena, buffer_text(&out));
}
