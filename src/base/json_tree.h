/* What json_tree.c, which makes every item, does for the rest of json.h. */
#ifndef BASE_JSON_TREE_H
#define BASE_JSON_TREE_H

#include "base/json.h"

/* Runs cJSON's parser on the arena's memory. On failure, `end` is where it stopped. */
cJSON *json_grow(struct arena *arena, const char *text, const char **end);

#endif
