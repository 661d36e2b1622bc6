#include "mail/read/shapes.h"

#include "base/text.h"

#include <string.h>
#include <strings.h>

enum { SHORTEST_RULE = 3, SHORTEST_KEYWORD = 3 };

static const char digits[] = "0123456789";

static const char *next_address_sign(const char *line, const char *from)
{
    for (const char *at = from; (at = strchr(at, '@')); at++)
        if (at > line && at[-1] != ' ' && at[1] && at[1] != ' ')
            return at;
    return NULL;
}

bool shape_has_address(const char *line)
{
    return next_address_sign(line, line) != NULL;
}

bool shape_has_bracketed_address(const char *line)
{
    for (const char *at = line; (at = next_address_sign(line, at)); at++) {
        const char *end = at + strcspn(at, " >)]&");

        end += *end == ' ';
        if (*end && (strchr(">)]", *end) || text_starts(end, "&gt;")))
            return true;
    }
    return false;
}

/* The next run of digits at or after `at`, or NULL. */
static const char *next_number(const char *at, size_t *length)
{
    at = strpbrk(at, digits);
    *length = at ? strspn(at, digits) : 0;
    return at;
}

const char *shape_find_clock(const char *line)
{
    size_t length;

    for (const char *at = line; (at = next_number(at, &length)); at += length) {
        const char *sign = at + length;

        if (length > 2 || !*sign || !strchr(":.h", *sign) || strspn(sign + 1, digits) != 2)
            continue;
        /* 25.12.2026 is a date. */
        if (*sign != '.' || (sign[3] != '.' && (at == line || at[-1] != '.')))
            return sign + 3;
    }
    return NULL;
}

static bool is_numeric_date(const char *at)
{
    const char *sign = at + strspn(at, digits);

    if (!*sign || !strchr("/.-", *sign))
        return false;

    size_t middle = strspn(sign + 1, digits);

    return middle >= 1 && middle <= 2 && sign[1 + middle] == *sign &&
           strspn(sign + 2 + middle, digits) > 0;
}

bool shape_has_date(const char *line)
{
    int years = 0;
    int days = 0;
    size_t length;

    for (const char *at = line; (at = next_number(at, &length)); at += length) {
        if (is_numeric_date(at))
            return true;
        years += length == 4 && (text_starts(at, "20") || text_starts(at, "19"));
        days += length <= 2;
    }
    return years > 0 && days > 0;
}

bool shape_ends_in_colon(const char *line)
{
    return text_ends(line, ":") || text_ends(line, "：");
}

bool shape_is_rule(const char *line)
{
    size_t length = strspn(line, "-_=*~");

    return length >= SHORTEST_RULE && !line[length];
}

bool shape_is_banner(const char *line)
{
    static const char *const edges[] = {"--", "==", "__", "‐‐", "——"};

    for (int i = 0; i < COUNT_OF(edges); i++)
        if (text_starts(line, edges[i]) && text_ends(line, edges[i]))
            return !shape_is_rule(line) && !text_equal(line, edges[i]);
    return false;
}

bool shape_is_command(const char *line)
{
    size_t length = strspn(line, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

    return length >= SHORTEST_KEYWORD && (!line[length] || strchr(" :", line[length]));
}

bool shape_same_first_word(const char *a, const char *b)
{
    size_t length = strcspn(a, " :");

    return length >= SHORTEST_KEYWORD && length == strcspn(b, " :") &&
           strncasecmp(a, b, length) == 0;
}

int shape_count_words(const char *line)
{
    int words = *line != '\0';

    for (; *line; line++)
        words += *line == ' ';
    return words;
}
