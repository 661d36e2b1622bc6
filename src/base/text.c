#include "base/text.h"

#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

bool text_equal(const char *a, const char *b)
{
    return a == b || (a && b && *a == *b && strcmp(a, b) == 0);
}

bool text_starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

bool text_ends(const char *text, const char *end)
{
    size_t length = strlen(text);

    return length >= strlen(end) && strcmp(text + length - strlen(end), end) == 0;
}

int text_compare(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *text_copy(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

const char *text_hex(struct arena *arena, const void *bytes, size_t length)
{
    return sodium_bin2hex(arena_alloc(arena, 2 * length + 1), 2 * length + 1, bytes, length);
}

const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

int names_find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (text_equal(names[i], name))
            return i;
    return -1;
}

text_list names_list(struct arena *arena, const char *const *names)
{
    text_list list = {0};

    for (; *names; names++)
        list_add(arena, &list, *names);
    return list;
}

char *text_upper(struct arena *arena, const char *text)
{
    char *upper = arena_strdup(arena, text);

    for (char *c = upper; *c; c++)
        if (*c >= 'a' && *c <= 'z')
            *c = (char)(*c - 'a' + 'A');
    return upper;
}

char *text_lower(struct arena *arena, const char *text)
{
    char *lower = arena_strdup(arena, text);

    for (char *c = lower; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
    return lower;
}

char *text_trim(struct arena *arena, const char *text)
{
    static const char spaces[] = " \t\r\n";

    text += strspn(text, spaces);

    size_t length = strlen(text);

    while (length && strchr(spaces, text[length - 1]))
        length--;
    return arena_copy(arena, text, length);
}

struct bytes text_next_line(const char **text)
{
    struct bytes line = {*text, strcspn(*text, "\r\n")};

    *text += line.length;
    *text += **text == '\r';
    *text += **text == '\n';
    return line;
}

text_list text_lines(struct arena *arena, const char *text)
{
    text_list lines = {0};

    while (*text) {
        struct bytes line = text_next_line(&text);

        list_add(arena, &lines, arena_copy(arena, line.data, line.length));
    }
    return lines;
}

text_list text_split(struct arena *arena, const char *text, char separator)
{
    text_list parts = {0};

    for (const char *end; (end = strchr(text, separator)); text = end + 1)
        list_add(arena, &parts, arena_copy(arena, text, (size_t)(end - text)));
    if (*text || parts.count)
        list_add(arena, &parts, arena_strdup(arena, text));
    return parts;
}

static const char *join(struct arena *arena, text_list texts, const char *between, const char *last)
{
    struct buffer out = {.arena = arena};

    for (int i = 0; i < texts.count; i++) {
        if (i)
            buffer_add_text(&out, i == texts.count - 1 ? last : between);
        buffer_add_text(&out, texts.at[i]);
    }
    return buffer_text(&out);
}

const char *text_join(struct arena *arena, text_list texts, const char *separator)
{
    return join(arena, texts, separator, separator);
}

const char *text_series(struct arena *arena, text_list texts, const char *last)
{
    return join(arena, texts, ", ", last);
}

bool text_to_int(const char *text, int least, int most, int *number)
{
    const char *digits = text + (*text == '-' || *text == '+');
    char *end;

    if (*digits < '0' || *digits > '9')
        return false;
    errno = 0;

    long value = strtol(text, &end, 10);

    if (*end || errno || value < least || value > most)
        return false;
    *number = (int)value;
    return true;
}

bool text_holds_address(const char *text)
{
    for (const char *at = text; (at = strchr(at, '@')); at++)
        if (at > text && at[-1] != ' ' && memchr(at, '.', strcspn(at, " ")))
            return true;
    return false;
}
