/*
 * The files of schema/, templates/ and etc/, compiled into the program so that it runs wherever it
 * is put. Paths are as in the source tree: "etc/rules/NAME.json".
 */
#ifndef BASE_SHIPPED_H
#define BASE_SHIPPED_H

#include "base/list.h"

struct shipped_file {
    const char *path;
    const char *text;
};

/* Written by contrib/embed, in order of path, and ended by a NULL path. */
extern const struct shipped_file shipped_files[];

/* NULL if there is no such file. */
const char *shipped_text(const char *path);

/* What stands between `start` and `end` in each path that has both, in order. */
text_list shipped_names(struct arena *arena, const char *start, const char *end);

/* Those in etc/rules/ itself, and not the presets below it. */
text_list shipped_rulesets(struct arena *arena);

#endif
