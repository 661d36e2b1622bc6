/* The three kinds of file that become lists. */
#include "scenario/insert.h"

#include "base/text.h"

#include <string.h>

/* No blank is a cell, so rows may be indented, spaced out, or pasted from a spreadsheet. */
static bool read_drawn_row(struct bytes line, struct buffer *row, struct error *err)
{
    int width = 0;

    for (const char *next = line.data; next < line.data + line.length;) {
        int32_t character = text_next(&next);

        if (character_is_space(character) || character_is_invisible(character))
            continue;
        if (++width > MAP_LIMIT)
            return fail(err, "a map has at most %d columns", MAP_LIMIT);
        text_add_character(row, character);
    }
    return true;
}

bool insert_drawing(struct inserting *job, const char *text)
{
    for (int line = 1; *text; line++) {
        struct buffer row = {.arena = job->scratch};

        if (!read_drawn_row(text_next_line(&text), &row, job->err))
            return fail_in(job->err, "line %d", line);
        if (!row.length)
            continue;
        if (job->insert->lines.count == MAP_LIMIT)
            return fail(job->err, "line %d: a map has at most %d rows", line, MAP_LIMIT);
        json_add_text(job->list, NULL, buffer_text(&row));
        list_add(job->arena, &job->insert->lines, line);
    }
    return job->insert->lines.count ||
           fail(job->err,
                "the file is empty; draw a line for each row, and a character for each cell");
}

bool insert_paths(struct inserting *job, const char *text)
{
    static const struct field cell = {.type = FIELD_CELL};
    struct spelling spelling = {.arena = job->scratch, .setting = job->sketch};

    for (int line = 1; *text; line++) {
        const char *start = text_next_line(&text).data;
        size_t length = strcspn(start, "#\r\n");

        if (strspn(start, " \t,;") >= length)
            continue;

        cJSON *path = json_add_array(job->list, NULL);

        if (!spelling_list(&spelling, &cell, arena_copy(job->scratch, start, length), path,
                           job->err))
            return fail_in(job->err, "line %d", line);
        if (path->child)
            list_add(job->arena, &job->insert->lines, line);
        else
            cJSON_Delete(cJSON_DetachItemViaPointer(job->list, path));
    }
    return true;
}

static bool add_cell(struct spelling *spelling, const struct column *column, const char *cell,
                     cJSON *entry, struct error *err)
{
    const struct field *field = column->field;
    struct value value;

    if (!*cell)
        return !(field->flags & FIELD_REQUIRED) || fail(err, "this needs a value");
    if (column->within)
        entry = json_get(entry, column->within->name)
                    ? json_get(entry, column->within->name)
                    : json_add_object(entry, column->within->name);
    if (field->type != FIELD_LIST) {
        if (!spelling_value(spelling, field, cell, &value, err))
            return false;
        value_add_to_json(entry, field->name, value);
        return true;
    }
    if (field->element->type == FIELD_CELL && text_equal(text_lower(spelling->arena, cell), "all"))
        return json_add_text(entry, field->name, "all");
    return spelling_list(spelling, field->element, cell, json_add_array(entry, field->name), err);
}

bool insert_table(struct inserting *job, const struct sheet_form *form, const char *text)
{
    struct sheet sheet;

    if (!sheet_read(job->scratch, job->sketch, form, text, &sheet, job->err))
        return false;
    EACH (row, sheet.rows) {
        cJSON *entry = json_add_object(job->list, NULL);

        list_add(job->arena, &job->insert->lines, row.line);
        for (int i = 0; i < sheet.columns.count; i++) {
            const struct column *column = sheet.columns.at[i];

            if (column && !add_cell(&sheet.spelling, column, sheet_cell(row, i), entry, job->err))
                return fail_in(job->err, "line %d: column \"%s\"", row.line, column->name);
        }
    }
    return true;
}
