#include "report/markdown.h"

#include "base/text.h"
#include "report/wrap.h"

#include <string.h>
#include <utf8proc.h>

/* A bar and two spaces. */
enum { CELL_MARGIN = 3 };

typedef LIST(text_list) row_list;

struct column {
    int number;
    int width;
};

typedef LIST(struct column) column_list;

static int width_of(const char *text)
{
    int width = 0;

    while (*text)
        width += utf8proc_charwidth(text_next(&text));
    return width;
}

static text_list cells_of(struct arena *arena, const char *line)
{
    text_list cells = text_split(arena, line + 1, '|');

    for (int i = 0; i < cells.count; i++)
        cells.at[i] = text_trim(arena, cells.at[i]);
    return cells;
}

static const char *cell_at(text_list row, int number)
{
    return number < row.count ? row.at[number] : "";
}

/* Its width is 0 if there is nothing below its heading. */
static struct column measure(row_list rows, int number)
{
    int width = 0;

    for (int i = 1; i < rows.count; i++)
        width = MAX(width, width_of(cell_at(rows.at[i], number)));
    return (struct column){number, width ? MAX(width, width_of(cell_at(rows.at[0], number))) : 0};
}

static void add_run(struct buffer *out, char c, int count)
{
    while (count-- > 0)
        buffer_add_char(out, c);
}

static void add_row(struct buffer *out, text_list row, column_list columns)
{
    EACH (column, columns) {
        const char *cell = cell_at(row, column.number);

        buffer_printf(out, "| %s ", cell);
        add_run(out, ' ', column.width - width_of(cell));
    }
    buffer_add_text(out, "|\n");
}

static bool says_something(text_list row, column_list columns)
{
    for (int i = 1; i < columns.count; i++)
        if (*cell_at(row, columns.at[i].number))
            return true;
    return false;
}

static void add_piece(struct buffer *out, row_list rows, column_list columns)
{
    buffer_add_char(out, '\n');
    add_row(out, rows.at[0], columns);
    EACH (column, columns) {
        buffer_add_char(out, '|');
        add_run(out, '-', column.width + CELL_MARGIN - 1);
    }
    buffer_add_text(out, "|\n");
    for (int i = 1; i < rows.count; i++)
        if (says_something(rows.at[i], columns))
            add_row(out, rows.at[i], columns);
}

static int width_with(column_list columns, struct column next)
{
    int width = next.width + CELL_MARGIN + 1;

    EACH (column, columns)
        width += column.width + CELL_MARGIN;
    return width;
}

/* Each piece of a wide table repeats the first column. */
static void add_table(struct buffer *out, row_list rows)
{
    column_list columns = {0};

    list_add(out->arena, &columns, measure(rows, 0));
    for (int number = 1; number < rows.at[0].count; number++) {
        struct column column = measure(rows, number);

        if (!column.width)
            continue;
        if (columns.count > 1 && width_with(columns, column) > TEXT_WIDTH) {
            add_piece(out, rows, columns);
            columns.count = 1;
        }
        list_add(out->arena, &columns, column);
    }
    if (columns.count > 1)
        add_piece(out, rows, columns);
}

static text_list joined_lines(struct arena *arena, const char *text)
{
    text_list lines = text_lines(arena, text);
    text_list joined = {0};

    EACH (line, lines) {
        const char *words = text_trim(arena, line);

        if (*line != ' ' || *words == '|' || text_starts(words, "- ") || !joined.count) {
            list_add(arena, &joined, *words == '|' ? words : line);
        } else if (*words) {
            const char **above = &joined.at[joined.count - 1];

            *above = arena_printf(arena, "%s%s%s", *above,
                                  !**above || strchr(".,;:", *words) ? "" : " ", words);
        }
    }
    return joined;
}

const char *markdown_lay_out(struct arena *arena, const char *text)
{
    text_list lines = joined_lines(arena, text);
    struct buffer out = {.arena = arena};
    row_list rows = {0};

    for (int i = 0; i < lines.count; i++) {
        if (*lines.at[i] != '|') {
            buffer_printf(&out, "%s\n", lines.at[i]);
            continue;
        }
        list_add(arena, &rows, cells_of(arena, lines.at[i]));
        if (i + 1 == lines.count || *lines.at[i + 1] != '|') {
            add_table(&out, rows);
            buffer_add_char(&out, '\n');
            rows.count = 0;
        }
    }
    return text_wrap(arena, buffer_text(&out));
}
