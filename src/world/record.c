/* Plain fields, to and from values. */
#include "world/record.h"

#include "base/text.h"
#include "world/force.h"
#include "world/setting.h"

#include <limits.h>
#include <string.h>

/* The engine adds to a count or a turn that has no limit of its own, and so needs room above it. */
enum { LARGEST_GIVEN = 1000000 };

enum value_type field_value_type(const struct field *field)
{
    switch (field->type) {
    case FIELD_WHOLE:
        return VALUE_WHOLE;
    case FIELD_FIXED:
        return VALUE_FIXED;
    case FIELD_BOOL:
        return VALUE_BOOL;
    case FIELD_ROUTE:
        return VALUE_WORDS;
    default:
        return field->type < FIELD_RECORD ? VALUE_TEXT : VALUE_NONE;
    }
}

struct value field_get(struct arena *arena, const struct setting *setting,
                       const struct field *field, const void *holder)
{
    const void *member = (const char *)holder + field->offset;

    switch (field->type) {
    case FIELD_WHOLE:
        return value_whole(*(const int *)member);
    case FIELD_FIXED:
        return value_fixed(*(const fixed *)member);
    case FIELD_BOOL:
        return value_bool(*(const bool *)member);
    case FIELD_TEXT:
    case FIELD_AMOUNT:
    case FIELD_NAME:
        return value_text(*(const char *const *)member);
    case FIELD_CHOICE:
        return value_text(field->choices[*(const unsigned *)member]);
    case FIELD_CELL:
        return value_text(map_label(&setting->map, *(const int *)member));
    case FIELD_SPOT:
        return value_text(spot_label(*(const int *)member));
    case FIELD_SIDE:
        return value_text(setting_side_id(setting, *(const int *)member));
    case FIELD_PLACE:
        return value_text((*(const struct place *const *)member)->id);
    case FIELD_UNIT_TYPE:
        return value_text((*(const struct unit_type *const *)member)->name);
    case FIELD_ROUTE:
        return value_words(route_words(arena, &setting->map, *(const step_list *)member));
    default:
        return value_text(NULL);
    }
}

bool field_is_usual(const struct field *field, struct value value)
{
    if (field->type == FIELD_CHOICE)
        return text_equal(value.text, field->choices[0]);
    return value.text ? !*value.text : value.type == VALUE_NONE || value.number == field->usual;
}

static const char *shown(struct arena *arena, struct value value)
{
    return text_excerpt(arena, value_json_text(arena, value), LONGEST_NAME);
}

static bool set_number(struct reading *reading, const struct field *field, void *member,
                       struct value value)
{
    bool whole = field->type == FIELD_WHOLE;
    fixed number = value.type == VALUE_WHOLE ? fixed_of(value.number) : value.number;
    const char *kind = whole ? "a whole number" : "a number";
    int most = field->most == INT_MAX && !reading->stored ? LARGEST_GIVEN : field->most;

    if (value.type == VALUE_TEXT && fixed_parse(value.text, &number))
        return fail(reading->err, "expected %s; leave out the quotes around %s", kind, value.text);
    if ((value.type != VALUE_WHOLE && value.type != VALUE_FIXED) || (whole && number % FIXED_ONE) ||
        number < fixed_of(field->least) || number > fixed_of(most))
        return fail(reading->err, "expected %s from %d to %d, not %s", kind, field->least, most,
                    shown(reading->arena, value));
    if (whole)
        *(int *)member = (int)(number / FIXED_ONE);
    else
        *(fixed *)member = number;
    return true;
}

static bool check_name(struct reading *reading, const char *name)
{
    const char *tidy = text_excerpt(reading->arena, name, LONGEST_NAME);

    if (!text_is_utf8(bytes_of(name)) || !*text_fold(reading->arena, name))
        return fail(reading->err, "a name needs a letter or a digit that players can type");
    for (const char *rest = name; *rest;) {
        int32_t character = text_next(&rest);

        if (character < ' ' || (character >= 0x7F && character < 0xA0))
            return fail(reading->err, "the name \"%s\" holds a line break, a tab or the like",
                        tidy);
    }
    if (text_ends(tidy, "...") && !text_ends(name, "..."))
        return fail(reading->err, "the name \"%s\" is longer than %d characters", tidy,
                    LONGEST_NAME);
    /* Names decide dice, so an archive could not leave this one out. */
    return !text_holds_address(name) ||
           fail(reading->err, "the name \"%s\" holds a mail address, and names are published",
                tidy);
}

static bool set_choice(struct reading *reading, const struct field *field, void *member,
                       const char *text)
{
    int choice = names_find(field->choices, text);

    if (choice >= 0) {
        *(unsigned *)member = (unsigned)choice;
        return true;
    }
    return fail(reading->err, "\"%s\" is not known here%s",
                text_excerpt(reading->arena, text, LONGEST_NAME),
                text_suggest(reading->arena, text, names_list(reading->arena, field->choices)));
}

static bool set_from_text(struct reading *reading, const struct field *field, void *member,
                          const char *text)
{
    const struct setting *setting = reading->setting;
    struct error *err = reading->err;

    switch (field->type) {
    case FIELD_CHOICE:
        return set_choice(reading, field, member, text);
    case FIELD_CELL:
        return setting_find_cell(setting, text, member, err);
    case FIELD_SPOT:
        return spot_parse(text, member, err);
    case FIELD_SIDE:
        return setting_find_side(setting, text, member, err);
    case FIELD_PLACE:
        return setting_find_place(setting, text, member, err);
    case FIELD_UNIT_TYPE:
        return rules_find_unit_type(&setting->rules, text, member, err);
    case FIELD_ROUTE:
        return route_from_words(reading->arena, &setting->map, text, member, err);
    default:
        if (field->type == FIELD_NAME && !reading->stored && !check_name(reading, text))
            return false;
        *(const char **)member = arena_strdup(reading->arena, text);
        return true;
    }
}

bool field_set(struct reading *reading, const struct field *field, void *holder, struct value value)
{
    void *member = (char *)holder + field->offset;
    /* A scenario may leave a unit's id to us, but no stored row is without its key. */
    unsigned needed = FIELD_REQUIRED | (reading->stored ? FIELD_KEY : 0);

    if (value.type == VALUE_NONE)
        return !(field->flags & needed) || fail(reading->err, "this needs a value");
    if (field->type == FIELD_WHOLE || field->type == FIELD_FIXED)
        return set_number(reading, field, member, value);
    if (field->type == FIELD_BOOL) {
        *(bool *)member = value.number;
        return value.type == VALUE_BOOL ||
               fail(reading->err, "expected true or false, without quotes, not %s",
                    shown(reading->arena, value));
    }
    if (field->type == FIELD_AMOUNT && value.type == VALUE_WHOLE)
        value = value_text(shown(reading->arena, value));
    if (value.type != field_value_type(field))
        return fail(reading->err, "expected %s in quotes, not %s",
                    field->type == FIELD_CELL ? "a cell's label" : "a text",
                    shown(reading->arena, value));
    return set_from_text(reading, field, member, value.text);
}

void record_clear(const struct record *record, void *holder)
{
    memset(holder, 0, record->size);
    for (const struct field *field = record->fields; field->name; field++) {
        void *member = (char *)holder + field->offset;

        if (field->type == FIELD_WHOLE)
            *(int *)member = field->usual;
        else if (field->type == FIELD_CELL || field->type == FIELD_SIDE)
            *(int *)member = field->type == FIELD_CELL ? NOWHERE : NOBODY;
        else if (field->type == FIELD_RECORD)
            record_clear(field->record, member);
    }
}

void *record_new(struct arena *arena, const struct record *record)
{
    void *holder = arena_alloc(arena, record->size);

    record_clear(record, holder);
    return holder;
}

const struct field *record_field(const struct record *record, const char *name)
{
    for (const struct field *field = record->fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}
