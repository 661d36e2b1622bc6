/* Any record, by its field table: so a new key of a ruleset needs only a place in a template. */
#include "report/rulebook_data.h"

#include "base/text.h"

#include <string.h>

typedef LIST(const char) byte_list;

static void add_field(const struct book *book, cJSON *json, const struct field *field,
                      const void *holder);

static bool is_zeroed(const char *member, size_t size)
{
    while (size && !member[size - 1])
        size--;
    return !size;
}

static const char *plain_text(const struct book *book, const struct field *field,
                              const void *holder)
{
    struct value value = field_get(book->arena, book->setting, field, holder);

    return value.text ? value.text : value_json_text(book->arena, value);
}

/* Whole numbers make a ratio, "1/3" or "5". Others go by season: "24, 16", or "24" alone. */
static const char *pair_text(const struct book *book, const struct field *element,
                             const char *member)
{
    const char *first = plain_text(book, element, member);
    const char *second = plain_text(book, element, member + element->size);

    if (element->type == FIELD_WHOLE)
        return text_equal(second, "1") ? first : arena_printf(book->arena, "%s/%s", first, second);
    return book->rules->calendar.winter.count ? arena_printf(book->arena, "%s, %s", first, second)
                                              : first;
}

/* Plain values run together, as "a, b and c". */
static void add_list(const struct book *book, cJSON *json, const struct field *field,
                     byte_list list)
{
    const struct field *element = field->element;
    cJSON *items = element->type < FIELD_RECORD ? NULL : json_add_array(json, field->name);
    text_list texts = {0};

    for (int i = 0; i < list.count; i++) {
        const char *item = list.at + (size_t)i * element->size;

        if (items)
            add_field(book, items, element, item);
        else
            list_add(book->arena, &texts, plain_text(book, element, item));
    }
    if (!items)
        json_add_text(json, field->name, text_series(book->arena, texts, " and "));
    else if (element->type == FIELD_RECORD && list.count)
        json_add_bool(cJSON_GetArrayItem(items, list.count - 1), "last", true);
}

static void add_dictionary(const struct book *book, cJSON *json, const struct field *field,
                           byte_list list)
{
    cJSON *items = json_add_array(json, field->name);

    for (int i = 0; i < list.count; i++) {
        const void *entry = list.at + (size_t)i * field->record->size;
        cJSON *item = json_add_object(items, NULL);

        json_add_text(item, "name", *(const char *const *)entry);
        book_add_record(book, item, field->record, entry);
    }
}

/* Mustache cannot compare, so "arm": "train" also gives "arm_train": true. */
static void add_plain(const struct book *book, cJSON *json, const struct field *field,
                      const void *holder)
{
    struct value value = field_get(book->arena, book->setting, field, holder);

    if (value.type == VALUE_NONE)
        json_add_text(json, field->name, NULL);
    else
        value_add_to_json(json, field->name, value);
    if (field->type == FIELD_CHOICE)
        json_add_bool(json, arena_printf(book->arena, "%s_%s", field->name, value.text), true);
}

static void add_field(const struct book *book, cJSON *json, const struct field *field,
                      const void *holder)
{
    const char *member = (const char *)holder + field->offset;
    byte_list list;

    if (field->type < FIELD_RECORD) {
        add_plain(book, json, field, holder);
    } else if (field->name && is_zeroed(member, field->size)) {
        json_add_text(json, field->name, NULL);
    } else if (field->type == FIELD_RECORD) {
        book_add_record(book, json_add_object(json, field->name), field->record, member);
    } else if (field->type == FIELD_ARRAY) {
        json_add_text(json, field->name, pair_text(book, field->element, member));
    } else {
        memcpy(&list, member, sizeof list);
        (field->type == FIELD_LIST ? add_list : add_dictionary)(book, json, field, list);
    }
}

void book_add_record(const struct book *book, cJSON *json, const struct record *record,
                     const void *holder)
{
    for (const struct field *field = record->fields; field->name; field++)
        if (field->type != FIELD_ELSEWHERE)
            add_field(book, json, field, holder);
}
