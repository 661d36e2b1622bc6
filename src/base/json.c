#include "base/json.h"

#include "base/file.h"
#include "base/index.h"
#include "base/json_tree.h"
#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* cJSON gives only an offset, so the likely mend is read off the characters around it. */
static const char *likely_mend(const char *text, const char *at)
{
    const char *before = at;

    while (before > text && strchr(" \t\r\n", before[-1]))
        before--;
    if (!text[strspn(text, " \t\r\n")])
        return "the file is empty";
    if (*at == '/' || *at == '#' || (at > text && (at[-1] == '/' || at[-1] == '#')))
        return "JSON has no comments";
    if (before > text && (before[-1] == ',' || strchr("]}", before[-1])) && *at != '"' &&
        *at != '{' && *at != '[')
        return "look for a comma after the last item, or a bracket too many or too few";
    if (!*at || !at[1])
        return "it ends too soon; look for a missing bracket or quote";
    return "look for a missing comma or colon, or a text that is not in straight double quotes";
}

static void describe_syntax_error(struct error *err, const char *text, const char *at)
{
    const char *line_start = text;
    int line = 1;

    for (const char *c = text; c < at; c++) {
        if (*c == '\n') {
            line++;
            line_start = c + 1;
        }
    }
    error_set(err, "line %d, column %d: not valid JSON: %s", line, (int)(at - line_start) + 1,
              likely_mend(text, at));
}

/* The pointer to the first key that its object holds twice, or NULL. */
static const char *doubled_key(struct arena *arena, const cJSON *json)
{
    struct index seen = {0};
    int i = 0;

    for (const cJSON *item = json->child; item; item = item->next, i++) {
        const char *below = doubled_key(arena, item);

        if (cJSON_IsArray(json)) {
            if (below)
                return arena_printf(arena, "/%d%s", i, below);
        } else if (below || index_get(&seen, item->string)) {
            return arena_printf(arena, "%s%s", json_path(arena, "", item->string),
                                below ? below : "");
        } else {
            index_put(arena, &seen, item->string, item);
        }
    }
    return NULL;
}

cJSON *json_parse(struct arena *arena, const char *text, struct error *err)
{
    const char *end = text;
    cJSON *json = json_grow(arena, text, &end);

    if (!json) {
        describe_syntax_error(err, text, end);
        return NULL;
    }

    struct arena *scratch = arena_new();
    const char *doubled = doubled_key(scratch, json);

    if (doubled) {
        error_set(err, "%s: this key is given twice; keep one", doubled);
        json = NULL;
    }
    arena_free(scratch);
    return json;
}

cJSON *json_read_file(struct arena *arena, const char *path, struct error *err)
{
    const char *text = file_read_text(arena, path, err);
    cJSON *json = text ? json_parse(arena, text, err) : NULL;

    return json || !text ? json : fail_null_in(err, "%s", path);
}

bool json_to_fixed(const cJSON *json, fixed *number)
{
    if (!cJSON_IsNumber(json) || fabs(json->valuedouble) > 1e12)
        return false;
    *number = llround(json->valuedouble * FIXED_ONE);
    return (double)*number / FIXED_ONE == json->valuedouble;
}

const char *json_kind(const cJSON *json)
{
    if (cJSON_IsObject(json))
        return "an object";
    if (cJSON_IsArray(json))
        return "a list";
    if (cJSON_IsString(json))
        return "a text";
    if (cJSON_IsNumber(json))
        return "a number";
    return cJSON_IsBool(json) ? "true or false" : "null";
}

void json_merge_patch(cJSON *target, const cJSON *patch)
{
    for (const cJSON *item = patch->child; item; item = item->next) {
        cJSON *old = json_get(target, item->string);

        if (cJSON_IsObject(item) && cJSON_IsObject(old)) {
            json_merge_patch(old, item);
            continue;
        }
        cJSON_DeleteItemFromObjectCaseSensitive(target, item->string);
        if (cJSON_IsObject(item))
            json_merge_patch(json_add_object(target, item->string), item);
        else if (!cJSON_IsNull(item))
            json_add_copy(target, item->string, item);
    }
}

const cJSON *json_pointer(struct arena *arena, const cJSON *json, const char *pointer)
{
    while (json && *pointer == '/') {
        struct buffer token = {.arena = arena};
        int index;

        for (pointer++; *pointer && *pointer != '/'; pointer++) {
            if (*pointer != '~')
                buffer_add_char(&token, *pointer);
            else if (pointer[1] == '0' || pointer[1] == '1')
                buffer_add_text(&token, *++pointer == '0' ? "~" : "/");
            else
                return NULL;
        }

        const char *key = buffer_text(&token);

        if (!cJSON_IsArray(json))
            json = json_get(json, key);
        else if (text_to_int(key, 0, INT_MAX, &index) && (*key > '0' || !key[1]))
            json = cJSON_GetArrayItem(json, index);
        else
            json = NULL;
    }
    return *pointer ? NULL : json;
}

const char *json_path(struct arena *arena, const char *pointer, const char *key)
{
    struct buffer out = {.arena = arena};

    buffer_add_text(&out, pointer);
    buffer_add_char(&out, '/');
    for (; *key; key++) {
        if (*key == '~' || *key == '/')
            buffer_add_text(&out, *key == '~' ? "~0" : "~1");
        else
            buffer_add_char(&out, *key);
    }
    return buffer_text(&out);
}

const char *json_path_index(struct arena *arena, const char *pointer, int index)
{
    return arena_printf(arena, "%s/%d", pointer, index);
}
