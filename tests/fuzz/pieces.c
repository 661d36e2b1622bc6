#include "fuzz/mutations.h"

#include "base/text.h"

#include <ctype.h>
#include <string.h>

static const char *const odd_numbers[] = {
    "0",     "0",      "1",       "1",          "2",          "3",          "-1",
    "7",     "12",     "50",      "99",         "100",        "101",        "1000",
    "0.001", "0.5",    "9999",    "10000",      "65536",      "100000",     "1000000",
    "-1000", "999999", "-999999", "1000000000", "2147483647", "4294967296", "9223372036854775807",
};
static const char *const odd_values[] = {"null", "true", "false", "\"\"", "[]", "{}", "0"};

enum piece { NUMBER, QUOTED, WORD, LINE };

static bool is_of(enum piece piece, char c)
{
    if (piece == NUMBER)
        return isdigit((unsigned char)c);
    if (piece == QUOTED)
        return !strchr("\"\n:,[]{}", c);
    return piece == WORD ? isalnum((unsigned char)c) || c & 0x80 : c != '\n';
}

/* The length of the piece that begins here, or 0 if none does. */
static size_t piece_at(struct bytes text, size_t start, enum piece piece)
{
    bool quoted = piece == QUOTED;
    size_t end = start + quoted;

    if (quoted ? text.data[start] != '"' : start && is_of(piece, text.data[start - 1]))
        return 0;
    while (end < text.length && is_of(piece, text.data[end]))
        end++;
    if (quoted && (end == text.length || text.data[end] != '"'))
        return 0;
    /* A key is left alone, since a wrong one is refused at once. */
    if (quoted && end + 1 < text.length && text.data[end + 1] == ':')
        return 0;
    return end - start + ((quoted || piece == LINE) && end < text.length);
}

/* Each is as likely as another. It is empty if there is none. */
static struct bytes any_piece(struct bytes text, enum piece piece, unsigned *dice)
{
    struct bytes chosen = {text.data, 0};

    for (size_t start = 0, seen = 0; start < text.length; start++) {
        size_t length = piece_at(text, start, piece);

        if (length && !roll(dice, ++seen))
            chosen = (struct bytes){text.data + start, length};
    }
    return chosen;
}

static struct bytes stand_in(struct bytes text, enum piece piece, unsigned *dice)
{
    if (piece == NUMBER && roll(dice, 4))
        return bytes_of(odd_numbers[roll(dice, COUNT_OF(odd_numbers))]);
    if (!roll(dice, 5))
        return bytes_of(piece <= QUOTED ? odd_values[roll(dice, COUNT_OF(odd_values))] : "");
    return any_piece(text, piece, dice);
}

bool mutate_piece(struct bytes text, struct buffer *out, unsigned *dice)
{
    static const enum piece choices[] = {NUMBER, NUMBER, QUOTED, WORD, LINE};
    enum piece piece = choices[roll(dice, COUNT_OF(choices))];
    struct bytes old = any_piece(text, piece, dice);

    if (!old.length)
        return false;

    struct bytes other = stand_in(text, piece, dice);
    bool beside = piece >= WORD && other.length && roll(dice, 2);
    size_t before = (size_t)(old.data - text.data);
    size_t after = before + (beside ? 0 : old.length);

    buffer_add(out, text.data, before);
    buffer_add(out, other.data, other.length);
    buffer_add_text(out, beside && piece == WORD ? " " : "");
    buffer_add(out, text.data + after, text.length - after);
    return true;
}
