/*
 * The half of json.h that makes items. Each is preceded by the arena that it came from, so that
 * what is added to it can come from the same. A large turn makes millions, too many for malloc.
 */
#include "base/json_tree.h"

#include "base/list.h"

#include <limits.h>
#include <string.h>

struct owned {
    struct arena *arena;
    cJSON item;
    char texts[];
};

/* cJSON's hooks take no argument, so this is set for as long as its parser runs. */
static _Thread_local struct arena *parser_arena;

static void *allocate_for_parser(size_t size)
{
    struct arena **owner =
        arena_alloc(must_have(parser_arena), offsetof(struct owned, item) + size);

    *owner = parser_arena;
    return (char *)owner + offsetof(struct owned, item);
}

static void leave_to_arena(void *memory)
{
    (void)memory;
}

/* Before main, since cJSON may be asked to delete an item before it is asked to parse one. */
__attribute__((constructor)) static void set_hooks(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate_for_parser, leave_to_arena});
}

cJSON *json_grow(struct arena *arena, const char *text, const char **end)
{
    parser_arena = arena;

    cJSON *json = cJSON_ParseWithOpts(text, end, true);

    parser_arena = NULL;
    return json;
}

static struct arena *arena_of(const cJSON *item)
{
    return ((const struct owned *)((const char *)item - offsetof(struct owned, item)))->arena;
}

static cJSON *make(struct arena *arena, int type, const char *key, const char *text)
{
    size_t key_size = key ? strlen(key) + 1 : 0;
    size_t text_size = text ? strlen(text) + 1 : 0;
    struct owned *owned = arena_alloc(arena, sizeof *owned + key_size + text_size);

    owned->arena = arena;
    owned->item.type = type;
    if (key)
        owned->item.string = memcpy(owned->texts, key, key_size);
    if (text)
        owned->item.valuestring = memcpy(owned->texts + key_size, text, text_size);
    return &owned->item;
}

/* As in cJSON, the first child's `prev` is the last. */
static cJSON *append(cJSON *parent, cJSON *item)
{
    if (parent->child) {
        item->prev = parent->child->prev;
        item->prev->next = item;
    } else {
        parent->child = item;
    }
    parent->child->prev = item;
    return item;
}

static cJSON *add(cJSON *parent, const char *key, int type, const char *text)
{
    return append(parent, make(arena_of(parent), type, key, text));
}

static cJSON *copy(struct arena *arena, const char *key, const cJSON *json)
{
    cJSON *item = make(arena, json->type & ~cJSON_IsReference, key, json->valuestring);

    item->valueint = json->valueint;
    item->valuedouble = json->valuedouble;
    for (const cJSON *child = json->child; child; child = child->next)
        append(item, copy(arena, child->string, child));
    return item;
}

cJSON *json_object(struct arena *arena)
{
    return make(arena, cJSON_Object, NULL, NULL);
}

cJSON *json_copy(struct arena *arena, const cJSON *json)
{
    return copy(arena, json->string, json);
}

/* Templates do little else, and most keys differ in their first two letters. */
cJSON *json_get(const cJSON *object, const char *key)
{
    if (!object || !key || !(object->type & cJSON_Object))
        return NULL;
    for (cJSON *item = object->child; item; item = item->next)
        if (item->string[0] == key[0] && (!key[0] || item->string[1] == key[1]) &&
            strcmp(item->string, key) == 0)
            return item;
    return NULL;
}

const char *json_get_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_Object, NULL);
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_Array, NULL);
}

cJSON *json_add_real(cJSON *parent, const char *key, double number)
{
    cJSON *item = add(parent, key, cJSON_Number, NULL);

    item->valuedouble = number;
    item->valueint = (int)CLAMP(number, INT_MIN, INT_MAX);
    return item;
}

cJSON *json_add_int(cJSON *parent, const char *key, int64_t number)
{
    return json_add_real(parent, key, (double)number);
}

cJSON *json_add_fixed(cJSON *parent, const char *key, fixed number)
{
    return json_add_real(parent, key, (double)number / FIXED_ONE);
}

cJSON *json_add_bool(cJSON *parent, const char *key, bool truth)
{
    return add(parent, key, truth ? cJSON_True : cJSON_False, NULL);
}

cJSON *json_add_text(cJSON *parent, const char *key, const char *text)
{
    return add(parent, key, text ? cJSON_String : cJSON_NULL, text);
}

cJSON *json_add_copy(cJSON *parent, const char *key, const cJSON *item)
{
    return append(parent, copy(arena_of(parent), key, item));
}

void json_set_text(cJSON *item, const char *text)
{
    item->valuestring = arena_strdup(arena_of(item), text);
}

void json_lend(cJSON *parent, const char *key, const cJSON *item)
{
    cJSON *loan = add(parent, key, item->type | cJSON_IsReference, NULL);

    loan->child = item->child;
    loan->valuestring = item->valuestring;
    loan->valueint = item->valueint;
    loan->valuedouble = item->valuedouble;
}

void json_lend_members(cJSON *parent, const cJSON *object)
{
    for (const cJSON *member = object->child; member; member = member->next)
        json_lend(parent, member->string, member);
}
