/* The files that a scenario names. None can lie outside its folder, which a stranger may send. */
#ifndef SCENARIO_ORIGIN_H
#define SCENARIO_ORIGIN_H

#include "base/file.h"

enum { MOST_SCENARIO_MIB = 64 };

/* A scenario's folder, on the disk, among the shipped files or attached to a mail. */
struct origin {
    const char *folder;
    bool shipped;
    const file_list *attached; /* or NULL */
    size_t bytes_read;
};

text_list origin_shipped_names(struct arena *arena);

/* Finds the scenario that a user named, and the path of its JSON. */
bool origin_find(struct arena *arena, const char *name, struct origin *origin, const char **path,
                 struct error *err);

/* Both give UTF-8: the file at the path that origin_find gave, or one that the scenario names. */
const char *origin_read_path(struct arena *arena, struct origin *origin, const char *path,
                             struct error *err);
const char *origin_read(struct arena *arena, struct origin *origin, const char *name,
                        struct error *err);

#endif
