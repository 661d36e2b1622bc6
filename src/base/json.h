/*
 * What cJSON lacks: strict parsing with a line for each error, trees owned by an arena, exact and
 * quick printing, merge patch (RFC 7396) and pointers (RFC 6901). Keys are case-sensitive.
 */
#ifndef BASE_JSON_H
#define BASE_JSON_H

#include "base/error.h"
#include "base/fixed.h"

#include <cjson/cJSON.h>

/* Every item is an arena's, so cJSON may read, detach and delete items, but must make none. */
#pragma GCC poison cJSON_CreateObject cJSON_CreateArray cJSON_CreateString cJSON_CreateNumber
#pragma GCC poison cJSON_CreateNull cJSON_CreateBool cJSON_CreateIntArray cJSON_Duplicate
#pragma GCC poison cJSON_AddItemToObject cJSON_AddNullToObject cJSON_AddNumberToObject
#pragma GCC poison cJSON_AddStringToObject cJSON_AddBoolToObject cJSON_SetValuestring
#pragma GCC poison cJSON_ReplaceItemInObject cJSON_ReplaceItemInObjectCaseSensitive
#pragma GCC poison cJSON_Parse cJSON_Print cJSON_PrintUnformatted

/* A tree from these is freed with the arena, so it must not be added to another: add a copy. */
cJSON *json_parse(struct arena *arena, const char *text, struct error *err);
cJSON *json_object(struct arena *arena) NEVER_NULL;
cJSON *json_copy(struct arena *arena, const cJSON *json) NEVER_NULL;

/* Parses a file in any encoding that text_decode knows. Errors name the file. */
cJSON *json_read_file(struct arena *arena, const char *path, struct error *err);

/* NULL if `object` is NULL, is no object or lacks the key. */
cJSON *json_get(const cJSON *object, const char *key);

/* NULL unless the key holds a string. */
const char *json_get_text(const cJSON *object, const char *key);

/* Each adds to an object under `key`, or to an array if `key` is NULL, and returns the new item. */
cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
cJSON *json_add_int(cJSON *parent, const char *key, int64_t number);
cJSON *json_add_fixed(cJSON *parent, const char *key, fixed number);
cJSON *json_add_real(cJSON *parent, const char *key, double number);
cJSON *json_add_bool(cJSON *parent, const char *key, bool truth);
cJSON *json_add_text(cJSON *parent, const char *key, const char *text); /* NULL gives null */
cJSON *json_add_copy(cJSON *parent, const char *key, const cJSON *item);

void json_set_text(cJSON *item, const char *text);

/* Without copying, so the item must outlast the parent and not change. */
void json_lend(cJSON *parent, const char *key, const cJSON *item);
void json_lend_members(cJSON *parent, const cJSON *object);

/* False unless `json` is a number with at most three decimals. */
bool json_to_fixed(const cJSON *json, fixed *number);

/* "a list", "a number" and so on, for messages. */
const char *json_kind(const cJSON *json);

enum json_layout { JSON_COMPACT, JSON_INDENTED };

void json_print(struct buffer *out, const cJSON *json, enum json_layout layout);
void json_print_string(struct buffer *out, const char *text);
const char *json_text(struct arena *arena, const cJSON *json, enum json_layout layout) NEVER_NULL;

/* Changes the object `target` as the object `patch` says. */
void json_merge_patch(cJSON *target, const cJSON *patch);

/* NULL if the pointer leads nowhere. */
const cJSON *json_pointer(struct arena *arena, const cJSON *json, const char *pointer);

/* The pointer to `key` below `pointer`. */
const char *json_path(struct arena *arena, const char *pointer, const char *key) NEVER_NULL;
const char *json_path_index(struct arena *arena, const char *pointer, int index) NEVER_NULL;

#endif
