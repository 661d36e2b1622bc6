/* Whole records, from JSON. */
#include "world/record.h"

#include "base/text.h"

#include <string.h>

/* The layout of every LIST. */
struct any_list {
    void *at;
    int count;
    int room;
};

static bool read_field(struct reading *reading, const struct field *field, void *holder,
                       const cJSON *json, const char *path);

static const char *shown_path(const char *path)
{
    return *path ? path : "at the top";
}

bool expect_list(const cJSON *json, const char *path, struct error *err)
{
    return !json || cJSON_IsArray(json) ||
           fail(err, "%s: expected a list in [ ], but this is %s", shown_path(path),
                json_kind(json));
}

bool expect_object(const cJSON *json, const char *path, struct error *err)
{
    return !json || cJSON_IsObject(json) ||
           fail(err, "%s: expected an object in { }, but this is %s", shown_path(path),
                json_kind(json));
}

static bool may_be_given(const struct reading *reading, const struct field *field)
{
    return field && (reading->stored || !(field->flags & FIELD_PLAYED));
}

static bool refuse_key(struct reading *reading, const struct record *record, const char *key,
                       const char *path)
{
    text_list known = {0};

    for (const struct field *field = record->fields; field->name; field++)
        if (may_be_given(reading, field))
            list_add(reading->arena, &known, field->name);
    return fail(reading->err, "%s: unknown key \"%s\"%s", json_path(reading->arena, path, key), key,
                text_suggest(reading->arena, key, known));
}

static bool read_plain(struct reading *reading, const struct field *field, void *holder,
                       const cJSON *json)
{
    struct value value;

    return value_from_json(reading->arena, json, &value, reading->err) &&
           field_set(reading, field, holder, value);
}

static bool is_required(const struct record *record, const struct field *field, const void *holder)
{
    const void *first = (const char *)holder + record->fields->offset;

    return field->flags & FIELD_REQUIRED &&
           (!field->system || field->system == *(const unsigned *)first);
}

bool record_read(struct reading *reading, const struct record *record, void *holder,
                 const cJSON *json, const char *path)
{
    if (!expect_object(json, path, reading->err))
        return false;
    for (const cJSON *item = json ? json->child : NULL; item; item = item->next) {
        const struct field *field = record_field(record, item->string);

        if (!may_be_given(reading, field))
            return refuse_key(reading, record, item->string, path);
        /* Most fields are plain and right, and for those no path is ever spelled out. */
        if (field->type < FIELD_RECORD) {
            if (!read_plain(reading, field, holder, item))
                return fail_in(reading->err, "%s", json_path(reading->arena, path, item->string));
        } else if (!read_field(reading, field, holder, item,
                               json_path(reading->arena, path, item->string))) {
            return false;
        }
    }
    for (const struct field *field = record->fields; field->name; field++)
        if (is_required(record, field, holder) && may_be_given(reading, field) &&
            !json_get(json, field->name))
            return fail(reading->err, "%s: the key \"%s\" is missing; add it", shown_path(path),
                        field->name);
    return true;
}

static bool read_elements(struct reading *reading, const struct field *element, char *elements,
                          const cJSON *json, const char *path)
{
    int i = 0;

    for (const cJSON *item = json->child; item; item = item->next, elements += element->size) {
        const char *item_path = json_path_index(reading->arena, path, i++);

        if (cJSON_IsNull(item))
            return fail(reading->err, "%s: this needs a value", item_path);
        if (element->type == FIELD_RECORD)
            record_clear(element->record, elements);
        if (!read_field(reading, element, elements, item, item_path))
            return false;
    }
    return true;
}

static bool read_array(struct reading *reading, const struct field *field, void *member,
                       const cJSON *json, const char *path)
{
    if (!cJSON_IsArray(json) || cJSON_GetArraySize(json) != field->most)
        return fail(reading->err, "%s: expected a list of exactly %d values in [ ]", path,
                    field->most);
    return read_elements(reading, field->element, member, json, path);
}

static bool count_items(struct reading *reading, const struct field *field, const cJSON *json,
                        const char *path, struct any_list *list)
{
    list->count = list->room = cJSON_GetArraySize(json);
    return (list->count >= field->least && list->count <= field->most) ||
           fail(reading->err, "%s: expected from %d to %d entries, but there are %d", path,
                field->least, field->most, list->count);
}

static bool read_list(struct reading *reading, const struct field *field, void *member,
                      const cJSON *json, const char *path)
{
    struct any_list list;

    if (!expect_list(json, path, reading->err) || !count_items(reading, field, json, path, &list))
        return false;
    list.at = arena_array(reading->arena, (size_t)list.count, field->element->size);
    memcpy(member, &list, sizeof list);
    return read_elements(reading, field->element, list.at, json, path);
}

static bool read_dictionary(struct reading *reading, const struct field *field, void *member,
                            const cJSON *json, const char *path)
{
    static const struct field key = {.type = FIELD_NAME};
    const struct record *record = field->record;
    struct any_list list;

    if (!expect_object(json, path, reading->err) || !count_items(reading, field, json, path, &list))
        return false;
    list.at = arena_array(reading->arena, (size_t)list.count, record->size);

    char *entry = list.at;

    for (const cJSON *item = json->child; item; item = item->next, entry += record->size) {
        const char *item_path = json_path(reading->arena, path, item->string);

        record_clear(record, entry);
        if (!field_set(reading, &key, entry, value_text(item->string)))
            return fail_in(reading->err, "%s", item_path);
        if (!record_read(reading, record, entry, item, item_path))
            return false;
    }
    sort_array(list.at, list.count, record->size, text_compare);
    memcpy(member, &list, sizeof list);
    return true;
}

static bool read_field(struct reading *reading, const struct field *field, void *holder,
                       const cJSON *json, const char *path)
{
    void *member = (char *)holder + field->offset;

    switch (field->type) {
    case FIELD_RECORD:
        return record_read(reading, field->record, member, json, path);
    case FIELD_ARRAY:
        return read_array(reading, field, member, json, path);
    case FIELD_LIST:
        return read_list(reading, field, member, json, path);
    case FIELD_DICTIONARY:
        return read_dictionary(reading, field, member, json, path);
    case FIELD_ELSEWHERE:
        return true;
    default:
        return read_plain(reading, field, holder, json) || fail_in(reading->err, "%s", path);
    }
}
