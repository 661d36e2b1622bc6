#include "world/value.h"

#include "base/text.h"

static bool words_from_json(struct arena *arena, const cJSON *json, struct value *value,
                            struct error *err)
{
    text_list words = {0};

    for (const cJSON *word = json->child; word; word = word->next) {
        if (!cJSON_IsString(word))
            return fail(err, "expected a single value, but this is a list");
        list_add(arena, &words, word->valuestring);
    }
    *value = value_words(text_join(arena, words, " "));
    return true;
}

bool value_from_json(struct arena *arena, const cJSON *json, struct value *value, struct error *err)
{
    fixed number;

    if (cJSON_IsArray(json))
        return words_from_json(arena, json, value, err);
    if (cJSON_IsObject(json))
        return fail(err, "expected a single value, but this is an object");
    if (cJSON_IsBool(json))
        *value = value_bool(cJSON_IsTrue(json));
    else if (!cJSON_IsNumber(json))
        *value = value_text(cJSON_GetStringValue(json));
    else if (json_to_fixed(json, &number))
        *value = number % FIXED_ONE ? value_fixed(number) : value_whole(number / FIXED_ONE);
    else
        return fail(err, "%s is too large, or has more than three decimals",
                    json_text(arena, json, JSON_COMPACT));
    return true;
}

static void add_words(cJSON *list, const char *words)
{
    struct arena *scratch = arena_new();
    text_list parts = text_split(scratch, words, ' ');

    EACH (word, parts)
        json_add_text(list, NULL, word);
    arena_free(scratch);
}

void value_add_to_json(cJSON *object, const char *key, struct value value)
{
    switch (value.type) {
    case VALUE_NONE:
        break;
    case VALUE_WHOLE:
        json_add_int(object, key, value.number);
        break;
    case VALUE_FIXED:
        json_add_fixed(object, key, value.number);
        break;
    case VALUE_BOOL:
        json_add_bool(object, key, value.number);
        break;
    case VALUE_TEXT:
        json_add_text(object, key, value.text);
        break;
    case VALUE_WORDS:
        add_words(json_add_array(object, key), value.text);
        break;
    }
}

static void print_words(struct buffer *out, const char *words)
{
    text_list parts = text_split(out->arena, words, ' ');

    buffer_add_char(out, '[');
    for (int i = 0; i < parts.count; i++) {
        if (i)
            buffer_add_char(out, ',');
        json_print_string(out, parts.at[i]);
    }
    buffer_add_char(out, ']');
}

void value_print_json(struct buffer *out, struct value value)
{
    switch (value.type) {
    case VALUE_NONE:
        buffer_add_text(out, "null");
        break;
    case VALUE_WHOLE:
        fixed_print(out, fixed_of(value.number));
        break;
    case VALUE_FIXED:
        fixed_print(out, value.number);
        break;
    case VALUE_BOOL:
        buffer_add_text(out, value.number ? "true" : "false");
        break;
    case VALUE_TEXT:
        json_print_string(out, value.text);
        break;
    case VALUE_WORDS:
        print_words(out, value.text);
        break;
    }
}

const char *value_json_text(struct arena *arena, struct value value)
{
    struct buffer out = {.arena = arena};

    value_print_json(&out, value);
    return buffer_text(&out);
}
