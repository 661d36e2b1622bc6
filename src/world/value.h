/* One plain value, as it passes between a struct's member, JSON and a column of the store. */
#ifndef WORLD_VALUE_H
#define WORLD_VALUE_H

#include "base/json.h"

enum value_type {
    VALUE_NONE,
    VALUE_WHOLE,
    VALUE_FIXED,
    VALUE_BOOL,
    VALUE_TEXT,
    VALUE_WORDS, /* a text of words with one space between them; in JSON, a list */
};

struct value {
    enum value_type type;
    int64_t number;
    const char *text;
};

static inline struct value value_whole(int64_t number)
{
    return (struct value){.type = VALUE_WHOLE, .number = number};
}

static inline struct value value_fixed(fixed number)
{
    return (struct value){.type = VALUE_FIXED, .number = number};
}

static inline struct value value_bool(bool truth)
{
    return (struct value){.type = VALUE_BOOL, .number = truth};
}

/* NULL gives no value. */
static inline struct value value_text(const char *text)
{
    return (struct value){.type = text ? VALUE_TEXT : VALUE_NONE, .text = text};
}

static inline struct value value_words(const char *words)
{
    return (struct value){.type = VALUE_WORDS, .text = words};
}

/* Numbers come back whole if they are. A text is not copied. */
bool value_from_json(struct arena *arena, const cJSON *json, struct value *value,
                     struct error *err);
void value_add_to_json(cJSON *object, const char *key, struct value value);
void value_print_json(struct buffer *out, struct value value);
const char *value_json_text(struct arena *arena, struct value value) NEVER_NULL;

#endif
