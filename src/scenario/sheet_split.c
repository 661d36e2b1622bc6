#include "scenario/sheet_split.h"

#include "base/text.h"

#include <csv.h>
#include <string.h>

enum { MOST_COLUMNS = 100 };

struct parse {
    struct arena *arena;
    sheet_rows *rows;
    struct sheet_row row;
    int column;
    bool too_wide;
};

static void end_cell(void *text, size_t length, void *self)
{
    struct parse *parse = self;
    const char *cell = length ? text_strip(parse->arena, text) : "";

    parse->column++;
    parse->too_wide = parse->too_wide || (*cell && parse->column > MOST_COLUMNS);
    if (!*cell || parse->too_wide)
        return;
    while (parse->row.cells.count < parse->column - 1)
        list_add(parse->arena, &parse->row.cells, "");
    list_add(parse->arena, &parse->row.cells, cell);
}

static void end_row(int character, void *self)
{
    struct parse *parse = self;

    (void)character;
    if (parse->too_wide)
        return;
    if (parse->row.cells.count && !text_starts(parse->row.cells.at[0], "# "))
        list_add(parse->arena, parse->rows, parse->row);
    parse->row = (struct sheet_row){0};
    parse->column = 0;
}

bool sheet_split(struct arena *arena, const char *text, char delimiter, int most, sheet_rows *rows,
                 struct error *err)
{
    struct parse parse = {.arena = arena, .rows = rows};
    struct csv_parser parser;

    *rows = (sheet_rows){0};
    if (csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL) != 0)
        must_have(NULL);
    csv_set_delim(&parser, (unsigned char)delimiter);
    csv_set_blk_size(&parser, 1024 * (size_t)1024);
    for (int line = 1; *text && rows->count <= most && !parse.too_wide; line++) {
        struct bytes next = text_next_line(&text);

        if (!parse.row.line && !next.length)
            continue;
        parse.row.line = parse.row.line ? parse.row.line : line;
        csv_parse(&parser, next.data, next.length, end_cell, end_row, &parse);
        csv_parse(&parser, "\n", 1, end_cell, end_row, &parse);
    }
    csv_free(&parser);
    if (parse.too_wide)
        return fail(err, "line %d: a table has at most %d columns", parse.row.line, MOST_COLUMNS);
    return !parse.row.line ||
           fail(err, "line %d: a double quote opens in column %d and is never closed",
                parse.row.line, parse.column + 1);
}
