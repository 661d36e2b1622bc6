/* The command that writes a random scenario. It replaces nothing but its own untouched output. */
#include "cli/cli.h"

#include "base/file.h"
#include "base/text.h"
#include "scenario/generate.h"
#include "world/force.h"
#include "world/setting.h"

#include <dirent.h>
#include <errno.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The files that were written, as sha256sum lists them. */
static const char manifest_name[] = "generated.sha256";

static const char *manifest_line(struct arena *arena, const char *name, struct bytes contents)
{
    unsigned char hash[crypto_hash_sha256_BYTES];

    crypto_hash_sha256(hash, (const unsigned char *)contents.data, contents.length);
    return arena_printf(arena, "%s  %s\n", text_hex(arena, hash, sizeof hash), name);
}

static bool list_folder(struct arena *arena, const char *folder, text_list *names,
                        struct error *err)
{
    DIR *listing = opendir(folder);

    if (!listing)
        return errno == ENOENT ||
               fail(err, "%s: cannot use this folder: %s", folder, strerror(errno));
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            list_add(arena, names, arena_strdup(arena, entry->d_name));
    closedir(listing);
    return true;
}

static bool is_ours(struct arena *arena, const char *folder, const char *name, const char *manifest)
{
    const char *path = path_join(arena, folder, name);
    struct error ignored = {.arena = arena};
    struct bytes contents;

    return manifest && file_is_plain(path) && file_read(arena, path, &contents, &ignored) &&
           (text_equal(name, manifest_name) ||
            strstr(manifest, manifest_line(arena, name, contents)));
}

static bool clear_folder(struct arena *arena, const char *folder, struct error *err)
{
    const char *path = path_join(arena, folder, manifest_name);
    const char *manifest = file_is_plain(path) ? file_read_text(arena, path, err) : NULL;
    text_list names = {0};

    if (!list_folder(arena, folder, &names, err))
        return false;
    EACH (name, names)
        if (!is_ours(arena, folder, name, manifest))
            return fail(err,
                        "%s holds %s, which was not generated or has been changed; choose a "
                        "new or empty folder",
                        folder, name);
    EACH (name, names)
        if (unlink(path_join(arena, folder, name)) != 0)
            return fail(err, "%s: cannot replace %s: %s", folder, name, strerror(errno));
    return true;
}

static bool write_folder(struct arena *arena, const char *folder, made_files files,
                         struct error *err)
{
    struct buffer manifest = {.arena = arena};

    if (!clear_folder(arena, folder, err) || !folder_make(folder, err))
        return false;
    EACH (file, files)
        buffer_add_text(&manifest, manifest_line(arena, file.name, bytes_of(file.text)));
    list_add(arena, &files, (struct made_file){manifest_name, buffer_text(&manifest)});
    EACH (file, files)
        if (!file_write(path_join(arena, folder, file.name), bytes_of(file.text), err))
            return false;
    return true;
}

int run_generate(struct invocation *call)
{
    const char *folder = call->operands.at[0];
    struct wish wish = {.rules = option(call, "--rules"), .seed = option(call, "--seed")};
    const struct {
        const char *name;
        int least;
        int most;
        int *number;
    } numbers[] = {{"--sides", 2, MOST_SIDES, &wish.sides},
                   {"--units", 2, MOST_UNITS, &wish.units},
                   {"--width", 1, MAP_LIMIT, &wish.width},
                   {"--height", 1, MAP_LIMIT, &wish.height}};
    made_files files;

    for (int i = 0; i < COUNT_OF(numbers); i++) {
        const char *text = option(call, numbers[i].name);

        if (text_to_int(text, numbers[i].least, numbers[i].most, numbers[i].number))
            continue;
        error_set(call->err, "%s takes a number from %d to %d, not %s", numbers[i].name,
                  numbers[i].least, numbers[i].most, text);
        return text[strspn(text, "0123456789")] ? misused(call, "%s", call->err->text)
                                                : refused(call);
    }
    if (!wish.seed)
        wish.seed =
            arena_printf(call->arena, "%08x%08x", randombytes_random(), randombytes_random());
    if (!scenario_generate(call->arena, wish, &files, call->err) ||
        !write_folder(call->arena, folder, files, call->err))
        return refused(call);
    print("Wrote %s from the seed %s: %d by %d cells; sides %d, units %d.\n", folder, wish.seed,
          wish.width, wish.height, wish.sides, wish.units);
    return EXIT_SUCCESS;
}
