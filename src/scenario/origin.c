#include "scenario/origin.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "scenario/attached.h"

#include <string.h>

static const char shipped_folder[] = "etc/scenarios/";

text_list origin_shipped_names(struct arena *arena)
{
    return shipped_names(arena, shipped_folder, "/scenario.json");
}

/* A name with no slash means the shipped scenario, even if a folder here is called the same. */
bool origin_find(struct arena *arena, const char *name, struct origin *origin, const char **path,
                 struct error *err)
{
    *path = arena_printf(arena, "%s%s/scenario.json", shipped_folder, name);
    *origin = (struct origin){.shipped = shipped_text(*path)};
    if (!origin->shipped)
        *path = folder_exists(name) ? path_join(arena, name, "scenario.json") : name;
    origin->folder = path_folder(arena, *path);
    if (origin->shipped || file_exists(name) || strpbrk(name, "/."))
        return true;
    return fail(err, "\"%s\" is neither a file, a folder nor a shipped scenario%s", name,
                text_suggest(arena, name, origin_shipped_names(arena)));
}

static bool fetch(struct arena *arena, const struct origin *origin, const char *path, size_t room,
                  struct bytes *contents, struct error *err)
{
    if (!origin->attached)
        return file_read_up_to(arena, path, room, contents, err);

    const struct named_file *file = attached_find(*origin->attached, path, err);

    if (file)
        *contents = file->bytes;
    return file != NULL;
}

const char *origin_read_path(struct arena *arena, struct origin *origin, const char *path,
                             struct error *err)
{
    size_t room = (size_t)MOST_SCENARIO_MIB * 1024 * 1024 - origin->bytes_read;
    struct bytes contents;

    if (origin->shipped)
        return shipped_text(path) ? text_decode(arena, bytes_of(shipped_text(path)))
                                  : fail_null(err, "%s is not shipped", path);
    if (!fetch(arena, origin, path, room, &contents, err))
        return NULL;
    if (contents.length > room)
        return fail_null(err, "%s: a scenario's files have at most %d MiB together", path,
                         MOST_SCENARIO_MIB);
    origin->bytes_read += contents.length;
    return text_decode(arena, contents);
}

const char *origin_read(struct arena *arena, struct origin *origin, const char *name,
                        struct error *err)
{
    while (text_starts(name, "./"))
        name += 2;

    const char *path = path_join(arena, origin->folder, name);
    bool on_disk = !origin->shipped && !origin->attached && file_exists(path);

    /* The name is judged before the disk, so that no answer tells what exists outside. */
    if (*name == '/' || strstr(arena_printf(arena, "/%s/", name), "/../") ||
        (on_disk && !path_is_inside(arena, origin->folder, path)))
        return fail_null(err, "\"%s\" is not inside the scenario's folder; copy the file there",
                         name);
    if (on_disk && !file_is_plain(path))
        return fail_null(err, "\"%s\" is not a plain file", name);
    return origin_read_path(arena, origin, path, err);
}
