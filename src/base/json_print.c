/* The printing half of json.h. cJSON's own prints each number through sprintf and sscanf. */
#include "base/json.h"

#include <math.h>
#include <stdlib.h>

void json_print_string(struct buffer *out, const char *text)
{
    const char *plain = text;

    buffer_add_char(out, '"');
    for (; *text; text++) {
        if (*text != '"' && *text != '\\' && (unsigned char)*text >= ' ')
            continue;
        buffer_add(out, plain, (size_t)(text - plain));
        plain = text + 1;
        if (*text == '\n')
            buffer_add_text(out, "\\n");
        else if ((unsigned char)*text < ' ')
            buffer_printf(out, "\\u%04x", (unsigned)*text);
        else
            buffer_printf(out, "\\%c", *text);
    }
    buffer_add(out, plain, (size_t)(text - plain));
    buffer_add_char(out, '"');
}

static void print_number(struct buffer *out, const cJSON *json)
{
    fixed number;

    if (json_to_fixed(json, &number)) {
        fixed_print(out, number);
    } else if (!isfinite(json->valuedouble)) {
        buffer_add_text(out, "null");
    } else {
        const char *brief = arena_printf(out->arena, "%.15g", json->valuedouble);

        if (strtod(brief, NULL) == json->valuedouble)
            buffer_add_text(out, brief);
        else
            buffer_printf(out, "%.17g", json->valuedouble);
    }
}

/* A depth below zero means no layout at all. */
static void new_line(struct buffer *out, int depth)
{
    if (depth >= 0)
        buffer_add_char(out, '\n');
    for (; depth > 0; depth--)
        buffer_add_text(out, "  ");
}

static void print(struct buffer *out, const cJSON *json, int depth);

static void print_members(struct buffer *out, const cJSON *json, int depth)
{
    bool object = cJSON_IsObject(json);
    int inner = depth < 0 ? depth : depth + 1;

    buffer_add_char(out, object ? '{' : '[');
    for (const cJSON *item = json->child; item; item = item->next) {
        new_line(out, inner);
        if (object) {
            json_print_string(out, item->string);
            buffer_add(out, ": ", depth < 0 ? 1 : 2);
        }
        print(out, item, inner);
        if (item->next)
            buffer_add_char(out, ',');
        else
            new_line(out, depth);
    }
    buffer_add_char(out, object ? '}' : ']');
}

static void print(struct buffer *out, const cJSON *json, int depth)
{
    if (cJSON_IsObject(json) || cJSON_IsArray(json))
        print_members(out, json, depth);
    else if (cJSON_IsString(json))
        json_print_string(out, json->valuestring);
    else if (cJSON_IsNumber(json))
        print_number(out, json);
    else if (cJSON_IsBool(json))
        buffer_add_text(out, cJSON_IsTrue(json) ? "true" : "false");
    else
        buffer_add_text(out, "null");
}

void json_print(struct buffer *out, const cJSON *json, enum json_layout layout)
{
    print(out, json, layout == JSON_INDENTED ? 0 : -1);
}

const char *json_text(struct arena *arena, const cJSON *json, enum json_layout layout)
{
    struct buffer out = {.arena = arena};

    json_print(&out, json, layout);
    return buffer_text(&out);
}
