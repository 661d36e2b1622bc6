/* A scenario's forces from a table, one unit a row. Any row of a force may give its columns. */
#include "scenario/parts.h"

#include "base/text.h"
#include "scenario/sheet.h"

#include <string.h>

/* The keys of a force that a unit has too, and what their columns are called. */
static const char *const renamed[][2] = {{"id", "force"}, {"supply", "packs"}};

struct entry {
    struct force force;
    struct unit unit;
    int count;
};

static struct sheet_form make_form(struct arena *arena)
{
    struct sheet_form form = {"units", MOST_UNITS, {0}};

    sheet_form_add(arena, &form, &force_record);
    for (int i = 0; i < form.columns.count; i++)
        for (int j = 0; j < COUNT_OF(renamed); j++)
            if (text_equal(form.columns.at[i].name, renamed[j][0]))
                form.columns.at[i].name = renamed[j][1];
    sheet_form_add(arena, &form, &unit_record);
    list_add(arena, &form.columns, (struct column){.name = "count", .field = &unit_count_field});
    return form;
}

static void *holder_of(struct entry *entry, const struct column *column)
{
    if (column->record == &force_record)
        return &entry->force;
    return column->record == &unit_record ? (void *)&entry->unit : &entry->count;
}

static bool is_force_id(const struct column *column)
{
    return column->record == &force_record && column->field->flags & FIELD_KEY;
}

static bool read_cells(struct reading *reading, struct sheet *sheet, struct sheet_row row,
                       struct entry *entry)
{
    for (int i = 0; i < sheet->columns.count; i++) {
        const struct column *column = sheet->columns.at[i];
        struct value value;

        if (!column ||
            (column->record == &force_record && !is_force_id(column) && !*sheet_cell(row, i)))
            continue;
        if (!spelling_value(&sheet->spelling, column->field, sheet_cell(row, i), &value,
                            reading->err) ||
            !field_set(reading, column->field, holder_of(entry, column), value))
            return fail_in(reading->err, "column \"%s\"", column->name);
    }
    return true;
}

static struct roll *begin_force(struct muster *muster, const struct sheet *sheet,
                                struct sheet_row row, const struct force *force)
{
    for (int i = 0; i < sheet->columns.count; i++) {
        const struct column *column = sheet->columns.at[i];

        if (column && column->field->flags & FIELD_REQUIRED && !*sheet_cell(row, i))
            return fail_null(muster->reading.err,
                             "column \"%s\": this needs a value in the first row of %s",
                             column->name, force->id);
    }

    struct roll *roll = muster_force(muster, force);

    if (roll)
        roll->said_on =
            arena_array(sheet->spelling.arena, (size_t)sheet->columns.count, sizeof(int));
    return roll;
}

static const char *shown(struct reading *reading, const struct field *field,
                         const struct force *force)
{
    return value_json_text(reading->arena,
                           field_get(reading->arena, reading->setting, field, force));
}

/* Takes what the row says of its force, unless an earlier row has said otherwise. */
static bool agree(struct reading *reading, const struct sheet *sheet, struct sheet_row row,
                  const struct force *said, struct roll *roll)
{
    for (int i = 0; i < row.cells.count; i++) {
        const struct column *column = sheet->columns.at[i];

        if (!column || column->record != &force_record || is_force_id(column) || !*row.cells.at[i])
            continue;

        const struct field *field = column->field;
        struct value now = field_get(reading->arena, reading->setting, field, said);
        struct value before = field_get(reading->arena, reading->setting, field, &roll->force);

        if (!roll->said_on[i]) {
            roll->said_on[i] = row.line;
            memcpy((char *)&roll->force + field->offset, (const char *)said + field->offset,
                   field->size);
        } else if (now.number != before.number || !text_equal(now.text, before.text)) {
            return fail(reading->err,
                        "column \"%s\": %s has %s here but %s on line %d; the rows of one force "
                        "must agree",
                        column->name, roll->force.id, shown(reading, field, said),
                        shown(reading, field, &roll->force), roll->said_on[i]);
        }
    }
    return true;
}

static bool read_row(struct muster *muster, struct sheet *sheet, struct sheet_row row)
{
    struct entry entry = {.count = 1};

    record_clear(&force_record, &entry.force);
    record_clear(&unit_record, &entry.unit);
    if (!read_cells(&muster->reading, sheet, row, &entry))
        return false;

    struct roll *roll = muster_find(muster, &entry.force);

    roll = roll ? roll : begin_force(muster, sheet, row, &entry.force);
    return roll && agree(&muster->reading, sheet, row, &entry.force, roll) &&
           muster_units(muster, roll, entry.unit, entry.count);
}

bool muster_from_table(struct muster *muster, struct arena *scratch, const char *text)
{
    struct error *err = muster->reading.err;
    struct sheet_form form = make_form(scratch);
    struct sheet sheet;

    if (!sheet_read(scratch, muster->reading.setting, &form, text, &sheet, err))
        return false;
    if (!sheet.rows.count)
        return fail(err, "line %d: no units follow the header", sheet.header_line);
    EACH (row, sheet.rows)
        if (!read_row(muster, &sheet, row))
            return fail_in(err, "line %d", row.line);
    return true;
}
