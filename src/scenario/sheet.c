/* Finding a table's header, and matching it to a form. */
#include "scenario/sheet.h"

#include "base/text.h"
#include "scenario/sheet_split.h"

#include <string.h>

enum { MOST_TITLE_ROWS = 50 };

static const char unreadable[] = "\xEF\xBF\xBD"; /* U+FFFD */

/* A column for the author's own use. Any other unknown one may be a slip that would lose data. */
static bool is_for_notes(const char *key)
{
    return text_starts(key, "note") || text_starts(key, "remark") || text_starts(key, "comment");
}

static const struct column *find_column(const struct sheet_form *form, const char *name)
{
    for (int i = 0; i < form->columns.count; i++)
        if (text_equal(form->columns.at[i].name, name))
            return &form->columns.at[i];
    return NULL;
}

static void add_column(struct arena *arena, struct sheet_form *form, struct column column)
{
    const struct field *field = column.field;
    const struct field *held = field->type == FIELD_LIST ? field->element : field;

    if (held->type < FIELD_RECORD && !(field->flags & FIELD_PLAYED) &&
        !find_column(form, column.name))
        list_add(arena, &form->columns, column);
}

void sheet_form_add(struct arena *arena, struct sheet_form *form, const struct record *record)
{
    for (const struct field *field = record->fields; field->name; field++) {
        add_column(arena, form, (struct column){field->name, field, record, NULL});
        if (field->type == FIELD_RECORD)
            for (const struct field *part = field->record->fields; part->name; part++)
                add_column(arena, form, (struct column){part->name, part, record, field});
    }
}

/* "Briefing file" heads the column briefing_file. */
static const char *key_of(struct arena *arena, const char *heading)
{
    char *key = text_lower(arena, text_excerpt(arena, heading, LONGEST_NAME));

    for (char *gap = key; (gap = strpbrk(gap, " -"));)
        *gap = '_';
    return key;
}

struct header {
    char delimiter;
    int row;
    int known; /* how many of its headings the form has */
};

/* The row near the top that has the most known headings, with whichever delimiter gives it. */
static struct header find_header(struct arena *arena, const struct sheet_form *form,
                                 const char *text)
{
    struct error ignored = {.arena = arena};
    struct header best = {0};
    char named[2] = "";
    sheet_rows rows;

    if (text_starts(text, "sep=") && text[4] > '\r')
        named[0] = text[4];
    for (const char *delimiter = *named ? named : ",;\t|"; *delimiter; delimiter++) {
        if (*delimiter != ',' && !strchr(text, *delimiter))
            continue;
        sheet_split(arena, text, *delimiter, MOST_TITLE_ROWS, &rows, &ignored);
        for (int i = 0; i < rows.count; i++) {
            int known = 0;

            EACH (cell, rows.at[i].cells)
                known += find_column(form, key_of(arena, cell)) != NULL;
            /* In "id<TAB>" and "id<TAB>notes" only the tab gives more than one cell. */
            if (known > best.known ||
                (known && known == best.known && i == best.row && rows.at[i].cells.count > 1))
                best = (struct header){*delimiter, i, known};
        }
    }
    return best;
}

static text_list column_names(struct arena *arena, const struct sheet_form *form, unsigned flags)
{
    text_list names = {0};

    EACH (column, form->columns)
        if ((column.field->flags & flags) == flags)
            list_add(arena, &names, column.name);
    return names;
}

static bool refuse_column(struct arena *arena, const struct sheet_form *form, const char *heading,
                          struct error *err)
{
    text_list names = column_names(arena, form, 0);
    const char *nearest = text_nearest(key_of(arena, heading), names);

    heading = text_excerpt(arena, heading, LONGEST_NAME);
    if (nearest)
        return fail(err, "unknown column \"%s\"; did you mean \"%s\"?", heading, nearest);
    return fail(err, "unknown column \"%s\"; call it notes to have it passed over, or else %s",
                heading, text_series(arena, names, " or "));
}

static bool read_header(struct arena *arena, const struct sheet_form *form, text_list headings,
                        struct sheet *sheet, struct error *err)
{
    text_list needed = column_names(arena, form, FIELD_REQUIRED);
    struct index seen = {0};

    EACH (heading, headings) {
        const char *key = key_of(arena, heading);
        const struct column *column = find_column(form, key);

        if (!column && *key && !is_for_notes(key))
            return refuse_column(arena, form, heading, err);
        if (index_get(&seen, key))
            return fail(err, "two columns are called \"%s\"; keep one", heading);
        index_put(arena, &seen, key, column);
        list_add(arena, &sheet->columns, column);
    }
    EACH (name, needed)
        if (!index_get(&seen, name))
            return fail(err, "the column \"%s\" is missing; add it", name);
    return true;
}

static bool check_row(struct sheet_row row, text_list headings, struct error *err)
{
    for (int i = 0; i < row.cells.count; i++) {
        const char *cell = row.cells.at[i];

        if (*cell && (i >= headings.count || !*headings.at[i]))
            return fail(err, "line %d: \"%s\" stands in column %d, which has no heading", row.line,
                        text_excerpt(err->arena, cell, LONGEST_NAME), i + 1);
        if (strstr(cell, unreadable))
            return fail(
                err, "line %d: column \"%s\": \"%s\" holds a NUL or a damaged character; retype it",
                row.line, headings.at[i], text_excerpt(err->arena, cell, LONGEST_NAME));
    }
    return true;
}

/* Under a table of sides, it would otherwise become one. */
static bool check_for_totals(struct arena *arena, struct sheet_row last, struct error *err)
{
    static const char *const words[] = {"total", "totals", "grand total", "sum"};
    int first = 0;

    while (!*last.cells.at[first])
        first++;
    for (int i = 0; i < COUNT_OF(words); i++)
        if (text_equal(text_fold(arena, last.cells.at[first]), words[i]))
            return fail(err,
                        "line %d: this looks like a row of totals; remove it, or move it up if "
                        "\"%s\" is a name",
                        last.line, last.cells.at[first]);
    return true;
}

/*
 * A spreadsheet ends a fraction in 0 only to give a whole column the same decimals. So in a column
 * that also has a bare 500, the mark in 2,000 parts thousands. Gives that mark, or 0.
 */
static char thousands_mark(const struct sheet *sheet)
{
    for (int i = 0; i < sheet->columns.count; i++) {
        const struct column *column = sheet->columns.at[i];
        bool bare = false;
        char mark = 0;

        if (!column || (column->field->type != FIELD_FIXED && column->field->type != FIELD_WHOLE))
            continue;
        EACH (row, sheet->rows) {
            const char *cell = sheet_cell(row, i);
            char doubtful = spelling_doubtful_mark(cell);

            bare = bare || (*cell && !cell[strspn(cell, "0123456789")]);
            if (doubtful && text_ends(cell, "0"))
                mark = doubtful;
        }
        if (bare && mark)
            return mark;
    }
    return 0;
}

/* What the table's own numbers show; else what spreadsheets that use this delimiter write. */
static char decimal_mark(const struct sheet *sheet, char delimiter)
{
    char found = 0;

    EACH (row, sheet->rows) {
        for (int i = 0; i < row.cells.count; i++) {
            const struct column *column = sheet->columns.at[i];
            char mark = spelling_decimal_mark(row.cells.at[i]);

            if (!mark || !column || column->field->type != FIELD_FIXED)
                continue;
            if (found && found != mark)
                return 0;
            found = mark;
        }
    }
    if (found)
        return found;
    if (delimiter == ',')
        return '.';

    char thousands = thousands_mark(sheet);

    if (thousands)
        return thousands == ',' ? '.' : ',';
    return delimiter == ';' ? ',' : 0;
}

bool sheet_read(struct arena *arena, const struct setting *setting, const struct sheet_form *form,
                const char *text, struct sheet *sheet, struct error *err)
{
    struct header header = find_header(arena, form, text);
    sheet_rows rows;

    if (text_starts(text, "PK\x03\x04"))
        return fail(err, "this is a spreadsheet's own file; save the table as CSV");
    if (!header.known)
        return fail(err, "no row is a header with the columns %s; save the table as CSV, with one",
                    text_series(arena, column_names(arena, form, FIELD_REQUIRED), " and "));
    if (!sheet_split(arena, text, header.delimiter, header.row + 1 + form->most_rows, &rows, err))
        return false;

    text_list headings = rows.at[header.row].cells;

    *sheet = (struct sheet){.header_line = rows.at[header.row].line,
                            .rows = {rows.at + header.row + 1, rows.count - header.row - 1},
                            .spelling = {arena, setting}};
    if (!read_header(arena, form, headings, sheet, err))
        return fail_in(err, "line %d", sheet->header_line);
    if (sheet->rows.count > form->most_rows)
        return fail(err, "line %d: a scenario has at most %d %s",
                    sheet->rows.at[form->most_rows].line, form->most_rows, form->rows_are);
    EACH (row, sheet->rows)
        if (!check_row(row, headings, err))
            return false;
    sheet->spelling.decimal_mark = decimal_mark(sheet, header.delimiter);
    return !sheet->rows.count || check_for_totals(arena, rows.at[rows.count - 1], err);
}
