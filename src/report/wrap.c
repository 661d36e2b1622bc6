#include "report/wrap.h"

#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

/*
 * The last space at which `line` can break within `room` columns, else the first; NULL if it fits.
 */
static const char *find_break(const char *line, int room)
{
    const char *space = NULL;

    while (*line) {
        if (*line == ' ')
            space = line;
        if ((unsigned char)*line < 0x80) {
            line++;
            room--;
        } else {
            room -= utf8proc_charwidth(text_next(&line));
        }
        if (room < 0 && space)
            return space;
    }
    return NULL;
}

static void add_line(struct buffer *out, int indent, const char *line, size_t length)
{
    while (length && line[length - 1] == ' ')
        length--;
    for (; indent > 0; indent--)
        buffer_add_char(out, ' ');
    buffer_add(out, line, length);
    buffer_add_char(out, '\n');
}

const char *text_wrap(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    text_list lines = text_lines(arena, text);
    bool gap = false;

    EACH (line, lines) {
        int indent = (int)strspn(line, " ");
        const char *rest = line + indent;
        int hang = text_starts(rest, "- ") ? indent + 2 : indent;

        if (!*rest) {
            gap = out.length;
            continue;
        }
        if (gap)
            buffer_add_char(&out, '\n');
        gap = false;
        for (const char *end; (end = find_break(rest, TEXT_WIDTH - indent)); indent = hang) {
            add_line(&out, indent, rest, (size_t)(end - rest));
            rest = end + strspn(end, " ");
        }
        if (*rest)
            add_line(&out, indent, rest, strlen(rest));
    }
    return buffer_text(&out);
}
