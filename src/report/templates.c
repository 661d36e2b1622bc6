#include "report/templates.h"

#include "base/file.h"
#include "base/index.h"
#include "base/shipped.h"
#include "base/text.h"
#include "report/mustache.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

enum { DEEPEST_FOLDER = 4 };

static const char ending[] = ".mustache";

struct templates {
    struct index named;
};

static bool add(struct arena *arena, struct templates *templates, const char *name,
                const char *path, const char *source, struct error *err)
{
    const struct mustache *compiled = source ? mustache_compile(arena, path, source, err) : NULL;

    index_put(arena, &templates->named, name, compiled);
    return compiled;
}

static bool add_folder(struct arena *arena, struct templates *templates, const char *folder,
                       const char *prefix, int depth, struct error *err)
{
    DIR *listing = opendir(folder);
    bool sound = true;

    if (!listing)
        return fail(err, "%s: cannot read: %s", folder, strerror(errno));
    for (const struct dirent *entry; sound && (entry = readdir(listing));) {
        const char *path = path_join(arena, folder, entry->d_name);
        const char *name = arena_printf(arena, "%s%s", prefix, entry->d_name);

        if (entry->d_name[0] == '.')
            continue;
        if (text_ends(name, ending))
            sound = add(arena, templates, arena_copy(arena, name, strlen(name) - strlen(ending)),
                        path, file_read_text(arena, path, err), err);
        else if (depth < DEEPEST_FOLDER && folder_exists(path))
            sound = add_folder(arena, templates, path, arena_printf(arena, "%s/", name), depth + 1,
                               err);
    }
    closedir(listing);
    return sound;
}

const struct templates *templates_load(struct arena *arena, const char *folder, struct error *err)
{
    struct templates *templates = NEW(arena, struct templates);
    text_list names = shipped_names(arena, "templates/", ending);

    EACH (name, names) {
        const char *path = arena_printf(arena, "templates/%s%s", name, ending);

        if (!add(arena, templates, name, path, shipped_text(path), err))
            return NULL;
    }
    if (folder && file_exists(folder) && !add_folder(arena, templates, folder, "", 0, err))
        return NULL;
    return templates;
}

bool templates_have(const struct templates *templates, const char *name)
{
    return index_get(&templates->named, name);
}

static bool find_loaded(const void *self, const char *name, const struct mustache **partial,
                        struct error *err)
{
    const struct templates *templates = self;

    (void)err;
    *partial = index_get(&templates->named, name);
    return true;
}

static const char *render(struct arena *arena, const struct templates *templates, const char *name,
                          const cJSON *data, struct mustache_options options, struct error *err)
{
    const struct mustache *compiled = index_get(&templates->named, name);
    struct buffer out = {.arena = arena};

    options.find_partial = find_loaded;
    options.self = templates;
    if (!compiled)
        return fail_null(err, "there is no template %s%s", name, ending);
    return mustache_render(&out, compiled, data, &options, err) ? buffer_text(&out) : NULL;
}

const char *templates_render(struct arena *arena, const struct templates *templates,
                             const char *name, const cJSON *data, struct error *err)
{
    return render(arena, templates, name, data, (struct mustache_options){0}, err);
}

const char *templates_render_html(struct arena *arena, const struct templates *templates,
                                  const char *name, const cJSON *data, int longest,
                                  struct error *err)
{
    return render(arena, templates, name, data,
                  (struct mustache_options){.html = true, .longest = longest}, err);
}

/* Partials that are compiled when they are first asked for. */
struct shelf {
    struct arena *arena;
    const char *folder;
    struct templates *compiled;
};

static bool find_on_shelf(const void *self, const char *name, const struct mustache **partial,
                          struct error *err)
{
    const struct shelf *shelf = self;
    struct arena *arena = shelf->arena;

    if (shelf->folder && !templates_have(shelf->compiled, name)) {
        const char *path = arena_printf(arena, "%s/%s%s", shelf->folder, name, ending);

        if (file_exists(path) && !add(arena, shelf->compiled, arena_strdup(arena, name), path,
                                      file_read_text(arena, path, err), err))
            return false;
    }
    return find_loaded(shelf->compiled, name, partial, err);
}

const char *template_try(struct arena *arena, const char *path, const char *folder,
                         const cJSON *data, bool html, struct error *err)
{
    struct shelf shelf = {arena, folder, NEW(arena, struct templates)};
    struct mustache_options options = {.html = html, .find_partial = find_on_shelf, .self = &shelf};
    const char *source = file_read_text(arena, path, err);
    const struct mustache *compiled = source ? mustache_compile(arena, path, source, err) : NULL;
    struct buffer out = {.arena = arena};

    if (!compiled)
        return NULL;
    if (folder && !folder_exists(folder))
        return fail_null(err, "%s: there is no such folder of partials", folder);
    return mustache_render(&out, compiled, data, &options, err) ? buffer_text(&out) : NULL;
}
