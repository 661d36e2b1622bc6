/* "key value" for a row of any table, by its record. */
#include "play/edit_parts.h"

#include <string.h>

static struct value value_of(struct editor *editor, const struct field *field, const void *row)
{
    return field_get(editor->arena, editor->world->setting, field, row);
}

/* A sign adds to `old` or takes from it, unless = stands before it. */
static bool read_number(struct editor *editor, struct value old, struct value *value)
{
    const char *typed = edit_take_rest(editor);
    bool absolute = *typed == '=';
    const char *digits = text_trim(editor->arena, typed + absolute);
    const char *after = digits;
    int32_t sign = text_next(&after);
    bool has_sign = sign == '+' || sign == '-' || character_is_dash(sign);
    fixed number;

    if (!fixed_parse(has_sign ? after : digits, &number) || number < 0)
        return fail(editor->err, "expected a number such as 12, +5 or -10, not \"%s\"",
                    text_excerpt(editor->arena, typed, LONGEST_NAME));
    if (has_sign && sign != '+')
        number = -number;
    if (has_sign && !absolute)
        number += old.type == VALUE_WHOLE ? fixed_of(old.number) : old.number;
    *value = value_fixed(number);
    return true;
}

static bool read_truth(struct editor *editor, struct value *value)
{
    static const char *const truths[] = {"false", "true", "no", "yes", "off", "on"};
    const char *key = text_fold(editor->arena, edit_take_rest(editor));

    for (int i = 0; i < COUNT_OF(truths); i++) {
        if (text_equal(key, truths[i])) {
            *value = value_bool(i % 2);
            return true;
        }
    }
    return fail(editor->err, "expected yes or no, not \"%s\"",
                text_excerpt(editor->arena, key, LONGEST_NAME));
}

/* As the record spells it, or else as typed, for field_set to refuse. */
static const char *take_choice(struct editor *editor, const struct field *field)
{
    const char *typed = edit_take_rest(editor);
    const char *key = text_fold(editor->arena, typed);

    for (const char *const *choice = field->choices; *choice; choice++)
        if (text_equal(text_fold(editor->arena, *choice), key))
            return *choice;
    return typed;
}

/* Free text keeps its punctuation. */
static const char *take_text(struct editor *editor)
{
    const struct word *first = &editor->words.at[editor->next];
    const char *rest = first[-1].rest;
    bool quoted = first->quoted && editor->next + 1 == editor->words.count;

    editor->next = editor->words.count;
    return quoted ? first->text : text_strip(editor->arena, rest + (*rest == ':'));
}

static bool read_value(struct editor *editor, const struct field *field, const void *row,
                       struct value *value)
{
    const struct unit_type *type;

    switch (field->type) {
    case FIELD_WHOLE:
    case FIELD_FIXED:
        return read_number(editor, value_of(editor, field, row), value);
    case FIELD_BOOL:
        return read_truth(editor, value);
    case FIELD_CHOICE:
        *value = value_text(take_choice(editor, field));
        return true;
    case FIELD_TEXT:
        *value = value_text(take_text(editor));
        return true;
    case FIELD_UNIT_TYPE:
        if (!edit_find_type(editor, edit_take_rest(editor), &type))
            return false;
        *value = value_text(type->name);
        return true;
    default:
        *value = (struct value){field_value_type(field), .text = edit_take_rest(editor)};
        return true;
    }
}

static bool says_none(const struct editor *editor)
{
    word_list rest = words_from(editor->words, editor->next);

    return rest.count == 1 && words_match(rest, "NONE");
}

bool edit_set(struct editor *editor, const struct record *record, const struct field *field,
              void *row)
{
    struct reading reading = {editor->arena, editor->world->setting, editor->err, .stored = false};
    struct value value;

    if (!edit_expect_more(editor))
        return false;
    if (says_none(editor)) {
        const char *blank = record_new(editor->arena, record);

        if (field->flags & (FIELD_REQUIRED | FIELD_KEY))
            return fail(editor->err, "%s cannot be NONE", field->name);
        memcpy((char *)row + field->offset, blank + field->offset, field->size);
        return true;
    }
    return (read_value(editor, field, row, &value) && field_set(&reading, field, row, value)) ||
           fail_in(editor->err, "%s", field->name);
}

static const struct key_rule *rule_for(const struct key_rule *rules, const struct field *field)
{
    while (rules->name && !text_equal(rules->name, field->name))
        rules++;
    return rules;
}

static const struct field *take_key(struct editor *editor, const struct record *record,
                                    const struct key_rule *rules)
{
    const char *key = text_fold(editor->arena, edit_take(editor, 1));
    text_list open = {0};

    for (const struct field *field = record->fields; field->name; field++) {
        if (field_value_type(field) == VALUE_NONE)
            continue;
        if (text_equal(field->name, key))
            return field;
        if (!rule_for(rules, field)->refusal)
            list_add(editor->arena, &open, field->name);
    }

    const char *nearest = text_nearest(key, open);

    key = text_excerpt(editor->arena, key, LONGEST_NAME);
    if (nearest)
        return fail_null(editor->err, "there is no key \"%s\"; did you mean \"%s\"?", key, nearest);
    return fail_null(editor->err, "there is no key \"%s\"; choose from %s", key,
                     text_series(editor->arena, open, " or "));
}

static bool set_by_rule(struct editor *editor, const struct record *record,
                        const struct field *field, const struct key_rule *rule, void *row)
{
    struct force *force;

    if (rule->refusal && !rule->may_clear)
        return fail(editor->err, "%s cannot be edited: %s", field->name, rule->refusal);
    if (!edit_expect_more(editor))
        return false;
    if (rule->refusal)
        return ((says_none(editor) || field->type != FIELD_ROUTE) &&
                edit_set(editor, record, field, row) &&
                field_is_usual(field, value_of(editor, field, row))) ||
               fail(editor->err, "%s can only be made NONE: %s", field->name, rule->refusal);
    if (!rule->names_force || says_none(editor))
        return edit_set(editor, record, field, row);
    if (!edit_find_force(editor, edit_take_rest(editor), &force))
        return false;
    *(const char **)((char *)row + field->offset) = force->id;
    return true;
}

static const char *shown(struct editor *editor, const struct field *field, const void *row)
{
    struct value value = value_of(editor, field, row);

    if (value.type == VALUE_BOOL)
        return value.number ? "yes" : "no";
    if (value.type == VALUE_WHOLE || value.type == VALUE_FIXED)
        return fixed_text(editor->arena,
                          value.type == VALUE_WHOLE ? fixed_of(value.number) : value.number);
    if (!value.text || !*value.text)
        return "none";
    return arena_printf(editor->arena, field->type == FIELD_TEXT ? "\"%s\"" : "%s",
                        text_excerpt(editor->arena, value.text, LONGEST_QUOTED));
}

bool edit_key(struct editor *editor, const char *subject, const struct record *record,
              const struct key_rule *rules, void *row)
{
    const struct field *field = take_key(editor, record, rules);

    if (!field)
        return fail_in(editor->err, "%s", subject);

    const struct key_rule *rule = rule_for(rules, field);
    const void *before = memcpy(record_new(editor->arena, record), row, record->size);

    if (!set_by_rule(editor, record, field, rule, row) ||
        (rule->follow && !rule->follow(editor, row, before)))
        return fail_in(editor->err, "%s", subject);
    if (!editor->account)
        editor->account = arena_printf(editor->arena, "%s: %s was %s, is %s", subject, field->name,
                                       shown(editor, field, before), shown(editor, field, row));
    return true;
}
