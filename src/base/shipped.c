#include "base/shipped.h"

#include "base/text.h"

#include <string.h>

const char *shipped_text(const char *path)
{
    for (const struct shipped_file *file = shipped_files; file->path; file++)
        if (text_equal(file->path, path))
            return file->text;
    return NULL;
}

text_list shipped_names(struct arena *arena, const char *start, const char *end)
{
    text_list names = {0};

    for (const struct shipped_file *file = shipped_files; file->path; file++) {
        if (!text_starts(file->path, start))
            continue;

        const char *name = file->path + strlen(start);

        if (text_ends(name, end))
            list_add(arena, &names, arena_copy(arena, name, strlen(name) - strlen(end)));
    }
    return names;
}

text_list shipped_rulesets(struct arena *arena)
{
    text_list names = shipped_names(arena, "etc/rules/", ".json");

    for (int i = names.count - 1; i >= 0; i--)
        if (strchr(names.at[i], '/'))
            list_remove(&names, i);
    return names;
}
