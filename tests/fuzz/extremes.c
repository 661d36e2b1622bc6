#include "fuzz/mutations.h"

#include "base/shipped.h"
#include "base/text.h"
#include "scenario/parts.h"
#include "world/rules_records.h"

#include <string.h>

/* One field in so many is changed. In one record of RARELY, every other field is. */
enum { SELDOM = 150, RARELY = 25, OFTEN = 2 };

struct mutation {
    struct arena *arena;
    unsigned *dice;
    const struct record *table; /* of the stored rows at hand */
    const cJSON *columns;
};

static bool one_in(const struct mutation *mutation, size_t odds)
{
    return !roll(mutation->dice, odds);
}

static struct value extreme_of(const struct mutation *mutation, const struct field *field)
{
    size_t choices = 0;

    if (field->type == FIELD_BOOL)
        return value_bool(one_in(mutation, 2));
    if (field->type == FIELD_FIXED && one_in(mutation, 3))
        return value_fixed(fixed_of(field->least) + 1);
    if (field->type == FIELD_WHOLE || field->type == FIELD_FIXED)
        return value_whole(one_in(mutation, 2) ? field->least : field->most);
    while (field->type == FIELD_CHOICE && field->choices[choices])
        choices++;
    return value_text(choices ? field->choices[roll(mutation->dice, choices)] : NULL);
}

/* Puts an extreme in the place of `item`, or adds one if that is NULL. */
static void push_plain(const struct mutation *mutation, const struct field *field, cJSON *parent,
                       cJSON *item)
{
    struct value value = extreme_of(mutation, field);

    if (value.type == VALUE_NONE)
        return;
    value_add_to_json(parent, cJSON_IsObject(parent) ? field->name : NULL, value);
    if (item)
        cJSON_ReplaceItemViaPointer(parent, item,
                                    cJSON_DetachItemViaPointer(parent, parent->child->prev));
}

static void push_record(const struct mutation *mutation, const struct record *record, cJSON *json,
                        size_t odds);

static void push_field(const struct mutation *mutation, const struct field *field, cJSON *parent,
                       cJSON *item, size_t odds)
{
    if (field->type < FIELD_RECORD && one_in(mutation, item ? odds : 4 * odds))
        push_plain(mutation, field, parent, item);
    if (field->type < FIELD_RECORD || field->type == FIELD_ELSEWHERE || !item)
        return;
    if (field->type == FIELD_RECORD) {
        push_record(mutation, field->record, item, odds);
        return;
    }
    if (field->type == FIELD_LIST && one_in(mutation, 2 * odds))
        while (cJSON_GetArraySize(item) > field->least)
            cJSON_DeleteItemFromArray(item, 0);
    for (cJSON *entry = item->child, *next; entry; entry = next) {
        next = entry->next;
        if (field->type == FIELD_DICTIONARY)
            push_record(mutation, field->record, entry, odds);
        else if (cJSON_IsArray(item))
            push_field(mutation, field->element, item, entry, odds);
    }
}

static void push_record(const struct mutation *mutation, const struct record *record, cJSON *json,
                        size_t odds)
{
    if (!cJSON_IsObject(json))
        return;
    odds = one_in(mutation, RARELY) ? OFTEN : odds;
    for (const struct field *field = record->fields; field->name; field++) {
        bool needed = field->flags & FIELD_REQUIRED && !field->system;

        if (!needed && field->type != FIELD_ELSEWHERE && one_in(mutation, 6 * odds))
            cJSON_DeleteItemFromObjectCaseSensitive(json, field->name);
        else if (!(field->flags & FIELD_PLAYED))
            push_field(mutation, field, json, json_get(json, field->name), odds);
    }
}

static void push_each(const struct mutation *mutation, const struct record *record,
                      const cJSON *list)
{
    cJSON *entry;

    cJSON_ArrayForEach (entry, list)
        push_record(mutation, record, entry, RARELY);
}

static void set_member(cJSON *object, const char *key, const cJSON *item)
{
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    json_add_copy(object, key, item);
}

/* NULL if they are not sound. */
static cJSON *written_out(struct arena *arena, const cJSON *rules)
{
    return ruleset_resolve(arena, &(struct origin){.folder = ".", .attached = &(file_list){0}},
                           rules, &(struct error){.arena = arena});
}

static void borrow_section(const struct mutation *mutation, cJSON *rules)
{
    text_list lenders = shipped_rulesets(mutation->arena);
    const char *name = lenders.at[roll(mutation->dice, (size_t)lenders.count)];
    const cJSON *lender =
        written_out(mutation->arena, json_add_text(json_object(mutation->arena), "rules", name));
    const cJSON *section =
        cJSON_GetArrayItem(lender, (int)roll(mutation->dice, (size_t)cJSON_GetArraySize(lender)));
    cJSON *patch = json_object(mutation->arena);

    json_add_copy(patch, section->string, section);
    json_merge_patch(rules, patch);
}

static void push_scenario(const struct mutation *mutation, cJSON *scenario)
{
    cJSON *rules = written_out(mutation->arena, json_get(scenario, "rules"));
    const cJSON *force;

    if (rules) {
        while (one_in(mutation, 4))
            borrow_section(mutation, rules);
        push_record(mutation, &rules_record, rules, SELDOM);
        set_member(scenario, "rules", rules);
    }
    push_each(mutation, &side_entry_record, json_get(scenario, "sides"));
    push_each(mutation, &place_record, json_get(scenario, "places"));
    push_each(mutation, &region_record, json_get(scenario, "regions"));
    push_each(mutation, &depot_record, json_get(scenario, "depots"));
    push_each(mutation, &work_record, json_get(scenario, "works"));
    push_each(mutation, &force_record, json_get(scenario, "forces"));
    cJSON_ArrayForEach (force, json_get(scenario, "forces"))
        push_each(mutation, &unit_record, json_get(force, "units"));
}

static void push_row(const struct mutation *mutation, cJSON *row)
{
    int place = 0;
    const cJSON *column;

    cJSON_ArrayForEach (column, mutation->columns) {
        const struct field *field =
            cJSON_IsString(column) ? record_field(mutation->table, column->valuestring) : NULL;
        cJSON *item = cJSON_GetArrayItem(row, place++);

        if (field && item)
            push_field(mutation, field, row, item, RARELY);
    }
}

/* Whether it is a line to be changed. */
static bool push_line(struct mutation *mutation, cJSON *json)
{
    const char *name = json_get_text(json, "table");
    const struct table *table = name ? table_named(name) : NULL;

    if (table) {
        mutation->table = table->record;
        mutation->columns = json_get(json, "columns");
        return false;
    }
    if (cJSON_IsArray(json) && mutation->table)
        push_row(mutation, json);
    else if (json_get(json, "rules") && json_get(json, "map"))
        push_scenario(mutation, json);
    else
        return false;
    return true;
}

bool mutate_to_extremes(struct bytes text, struct buffer *out, unsigned *dice)
{
    struct arena *arena = out->arena;
    struct mutation mutation = {.arena = arena};
    const char *whole = arena_copy(arena, text.data, text.length);
    bool changed = false;

    if (!strstr(whole, "\"rules\""))
        return false;
    mutation.dice = dice;

    text_list lines = text_lines(arena, whole);

    EACH (line, lines) {
        cJSON *json = json_parse(arena, line, &(struct error){.arena = arena});
        bool pushed = json && push_line(&mutation, json);

        buffer_printf(out, "%s\n", pushed ? json_text(arena, json, JSON_COMPACT) : line);
        changed = changed || pushed;
    }
    if (!changed)
        buffer_cut(out, 0);
    return changed;
}
