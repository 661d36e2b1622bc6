/* The part of text.h that needs to know what characters are. */
#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xFFFD, LONGEST_DECOMPOSITION = 32 };

#define UTF8_MARK "\xEF\xBB\xBF"

int32_t text_next(const char **text)
{
    int32_t character = (unsigned char)**text;

    if (character < 0x80) {
        *text += character != 0;
        return character;
    }

    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)*text,
                                               (utf8proc_ssize_t)strnlen(*text, 4), &character);

    *text += length > 0 ? length : 1;
    return length > 0 ? character : REPLACEMENT;
}

void text_add_character(struct buffer *out, int32_t character)
{
    utf8proc_uint8_t bytes[4];

    if (!character || !utf8proc_codepoint_valid(character))
        character = REPLACEMENT;
    buffer_add(out, bytes, (size_t)utf8proc_encode_char(character, bytes));
}

bool character_is_space(int32_t character)
{
    if (character < 0x7F)
        return character <= ' ';

    utf8proc_category_t category = utf8proc_category(character);

    return category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP || category == UTF8PROC_CATEGORY_CC;
}

bool character_is_invisible(int32_t character)
{
    return character > 0x7F && (utf8proc_category(character) == UTF8PROC_CATEGORY_CF ||
                                utf8proc_get_property(character)->ignorable);
}

bool character_is_quote(int32_t character)
{
    return character == '"' || character == '\'' || character == '`' || character == 0xAB ||
           character == 0xB4 || character == 0xBB || character == 0x2BC ||
           (character >= 0x2018 && character <= 0x201F) || character == 0x2039 ||
           character == 0x203A;
}

bool character_is_dash(int32_t character)
{
    return character == 0x2212 || utf8proc_category(character) == UTF8PROC_CATEGORY_PD;
}

/* Letters whose stroke or ligature Unicode does not count as an accent. */
static const char *plain_spelling(int32_t character)
{
    static const struct {
        int32_t character;
        const char *plain;
    } spellings[] = {{0xE6, "ae"}, {0xF0, "d"},  {0xF8, "o"},  {0xFE, "th"}, {0x111, "d"},
                     {0x127, "h"}, {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}};

    for (int i = 0; character > 0x7F && i < COUNT_OF(spellings); i++)
        if (spellings[i].character == character)
            return spellings[i].plain;
    return character_is_dash(character) ? "-" : NULL;
}

static void add_folded(struct buffer *out, int32_t character)
{
    const char *plain = plain_spelling(character);

    if (character_is_space(character) || character == ',' || character == ':' || character == ';') {
        if (out->length && out->data[out->length - 1] != ' ')
            buffer_add_char(out, ' ');
    } else if (plain) {
        buffer_add_text(out, plain);
    } else if (character != '.' && character != '!' && character != '*' &&
               !character_is_quote(character)) {
        text_add_character(out, character);
    }
}

const char *text_fold(struct arena *arena, const char *text)
{
    const utf8proc_option_t options =
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
    struct buffer out = {.arena = arena};

    for (int32_t character; (character = text_next(&text));) {
        utf8proc_int32_t parts[LONGEST_DECOMPOSITION];

        if (character >= 'A' && character <= 'Z')
            character += 'a' - 'A';
        if ((character >= 'a' && character <= 'z') || (character >= '0' && character <= '9') ||
            character == '-') {
            buffer_add_char(&out, (char)character);
            continue;
        }
        if (character_is_invisible(character) || character_is_quote(character))
            continue;

        utf8proc_ssize_t count =
            utf8proc_decompose_char(character, parts, LONGEST_DECOMPOSITION, options, NULL);

        for (int i = 0; i < MIN(count, LONGEST_DECOMPOSITION); i++)
            add_folded(&out, parts[i]);
    }
    if (out.length && out.data[out.length - 1] == ' ')
        buffer_cut(&out, out.length - 1);
    return buffer_text(&out);
}

const char *text_strip(struct arena *arena, const char *text)
{
    const char *start = NULL;
    const char *end = NULL;

    for (const char *next = text; *text; text = next) {
        int32_t character = text_next(&next);

        if (!character_is_space(character) && !character_is_invisible(character)) {
            start = start ? start : text;
            end = next;
        }
    }
    return start ? arena_copy(arena, start, (size_t)(end - start)) : "";
}

const char *text_normalise(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    bool ascii = true;

    for (const char *c = text; *c; c++)
        ascii = ascii && (unsigned char)*c < 0x80;
    if (ascii)
        return text;
    for (int32_t character; (character = text_next(&text));)
        text_add_character(&out,
                           utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ? ' ' : character);

    char *composed = must_have(utf8proc_NFC((const utf8proc_uint8_t *)buffer_text(&out)));

    text = arena_strdup(arena, composed);
    free(composed);
    return text;
}

const char *text_excerpt(struct arena *arena, const char *text, int most)
{
    struct buffer out = {.arena = arena};

    for (; *text && most > 0; most--) {
        int32_t character = text_next(&text);

        if (!character_is_invisible(character))
            text_add_character(&out, character_is_space(character) ? ' ' : character);
    }
    if (*text)
        buffer_add_text(&out, "...");
    return buffer_text(&out);
}

bool text_is_utf8(struct bytes bytes)
{
    for (size_t at = 0; at < bytes.length;) {
        int32_t character;
        utf8proc_ssize_t length =
            utf8proc_iterate((const utf8proc_uint8_t *)bytes.data + at,
                             (utf8proc_ssize_t)(bytes.length - at), &character);

        if (length <= 0)
            return false;
        at += (size_t)length;
    }
    return true;
}

static void add_utf16(struct buffer *out, const unsigned char *bytes, size_t length, size_t high)
{
    for (size_t at = 0; at + 1 < length; at += 2) {
        int32_t character = 256 * bytes[at + high] + bytes[at + 1 - high];

        if (character >= 0xD800 && character < 0xDC00 && at + 3 < length &&
            bytes[at + 2 + high] >= 0xDC && bytes[at + 2 + high] < 0xE0) {
            at += 2;
            character = 0x10000 + 0x400 * (character - 0xD800) +
                        (256 * bytes[at + high] + bytes[at + 1 - high] - 0xDC00);
        }
        text_add_character(out, character);
    }
}

static int32_t from_windows_1252(unsigned char byte)
{
    static const uint16_t from_0x80[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};

    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

const char *text_decode(struct arena *arena, struct bytes bytes)
{
    const unsigned char *b = (const unsigned char *)bytes.data;
    struct buffer out = {.arena = arena};
    bool wide = bytes.length >= 2;

    /* With no mark, UTF-16 shows by the NUL half of a first character that is ASCII. */
    if (wide && ((b[0] == 0xFF && b[1] == 0xFE) || (b[0] && !b[1]))) {
        add_utf16(&out, b, bytes.length, 1);
    } else if (wide && ((b[0] == 0xFE && b[1] == 0xFF) || (!b[0] && b[1]))) {
        add_utf16(&out, b, bytes.length, 0);
    } else {
        bool utf8 = text_is_utf8(bytes);
        bool marked = bytes.length >= 3 && memcmp(b, UTF8_MARK, 3) == 0;

        for (size_t at = marked ? 3 : 0; at < bytes.length; at++) {
            if (utf8 && b[at])
                buffer_add_char(&out, bytes.data[at]);
            else
                text_add_character(&out, from_windows_1252(b[at]));
        }
    }

    const char *text = buffer_text(&out);

    return text_starts(text, UTF8_MARK) ? text + 3 : text;
}
