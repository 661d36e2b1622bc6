/*
 * A table as spreadsheets save it: with commas, semicolons or tabs, a title above the header,
 * blank rows, and numbers and cells that the spreadsheet has respelled. Its columns come from
 * field tables, so a new key of a record is a new column. Errors give the line.
 */
#ifndef SCENARIO_SHEET_H
#define SCENARIO_SHEET_H

#include "world/setting.h"

struct column {
    const char *name;
    const struct field *field;
    const struct record *record;
    const struct field
        *within; /* the record's field that holds this one, as morale does; or NULL */
};

/* What a table may hold. */
struct sheet_form {
    const char *rows_are; /* "places" */
    int most_rows;
    LIST(struct column) columns;
};

/* Adds a column for each key that a cell can hold and that the form does not have yet. */
void sheet_form_add(struct arena *arena, struct sheet_form *form, const struct record *record);

struct sheet_row {
    int line;
    text_list cells; /* trimmed, and without the empty ones at the end */
};

typedef LIST(struct sheet_row) sheet_rows;

static inline const char *sheet_cell(struct sheet_row row, int column)
{
    return column < row.cells.count ? row.cells.at[column] : "";
}

/* What it takes to undo a spreadsheet's spelling. Of the setting, only rules and map are used. */
struct spelling {
    struct arena *arena;
    const struct setting *setting;
    char decimal_mark; /* or 0 if nothing tells */
    struct index types;
    int listed; /* the entries of all the lists so far */
};

struct sheet {
    int header_line;
    LIST(const struct column *) columns; /* NULL for one that is passed over */
    sheet_rows rows;
    struct spelling spelling;
};

bool sheet_read(struct arena *arena, const struct setting *setting, const struct sheet_form *form,
                const char *text, struct sheet *sheet, struct error *err);

/* What a cell says, as a value for a plain field. An empty cell gives no value. */
bool spelling_value(struct spelling *spelling, const struct field *field, const char *cell,
                    struct value *value, struct error *err);

/* Adds to a JSON list what the text lists, parted by spaces, commas or semicolons. */
bool spelling_list(struct spelling *spelling, const struct field *element, const char *text,
                   cJSON *list, struct error *err);

/* The point or comma of a number such as 12,5 that can only be a fraction; or 0. */
char spelling_decimal_mark(const char *cell);

/* That of a number such as 2,000, which may be a fraction or thousands; or 0. */
char spelling_doubtful_mark(const char *cell);

#endif
