#include "scenario/attached.h"

#include "base/json.h"
#include "base/text.h"

#include <string.h>
#include <utf8proc.h>

enum { LONGEST_SHOWN_NAME = 80 };

/* Normalised too, since a Mac writes the accents in a file's name apart from their letters. */
static const char *name_key(struct arena *arena, const char *name)
{
    struct buffer key = {.arena = arena};

    for (const char *at = text_normalise(arena, name); *at;)
        text_add_character(&key, utf8proc_tolower(utf8proc_toupper(text_next(&at))));
    return buffer_text(&key);
}

static bool has_ending(struct arena *arena, const char *name, const char *ending)
{
    return text_ends(text_lower(arena, name), ending);
}

static const char *shown(struct arena *arena, const char *name)
{
    return text_excerpt(arena, name, LONGEST_SHOWN_NAME);
}

static const char *shown_names(struct arena *arena, file_list files)
{
    text_list names = {0};

    EACH (file, files)
        list_add(arena, &names, shown(arena, file.name));
    return text_series(arena, names, " and ");
}

/* Ends the message that something is missing. */
static const char *what_came(struct arena *arena, file_list files)
{
    bool zipped = false;

    if (!files.count)
        return "the mail has no files";
    EACH (file, files)
        zipped |= has_ending(arena, file.name, ".zip");
    return arena_printf(arena, "the mail has %s%s", shown_names(arena, files),
                        zipped ? "; a .zip is not opened, so attach the files themselves" : "");
}

static const struct named_file *find(file_list files, const char *name)
{
    struct arena *scratch = arena_new();
    const char *key = name_key(scratch, name);
    const struct named_file *found = NULL;

    for (int i = 0; !found && i < files.count; i++)
        if (text_equal(name_key(scratch, files.at[i].name), key))
            found = &files.at[i];
    arena_free(scratch);
    return found;
}

const struct named_file *attached_find(file_list files, const char *name, struct error *err)
{
    const struct named_file *file = find(files, name);

    if (file)
        return file;
    return fail_null(err, "\"%s\" is not attached%s; %s", shown(err->arena, name),
                     strchr(name, '/') ? " (name it without a folder)" : "",
                     what_came(err->arena, files));
}

static bool have_own_names(file_list files, struct error *err)
{
    text_list keys = {0};

    EACH (file, files) {
        const char *key = name_key(err->arena, file.name);

        EACH (earlier, keys)
            if (text_equal(earlier, key))
                return fail(err, "two attached files are called \"%s\"; attach only one",
                            shown(err->arena, file.name));
        list_add(err->arena, &keys, key);
    }
    return true;
}

/* Sets `fault` if the file is not sound JSON. */
static bool has_map(struct named_file file, struct error *fault)
{
    struct arena *scratch = arena_new();
    const cJSON *json = json_parse(scratch, text_decode(scratch, file.bytes), fault);
    bool found = json_get(json, "map") != NULL;

    if (!json)
        error_locate(fault, "%s", shown(fault->arena, file.name));
    arena_free(scratch);
    return found;
}

static const struct named_file *find_by_map(file_list files, struct error *err)
{
    struct arena *arena = err->arena;
    struct error fault = {.arena = arena};
    file_list maps = {0};

    EACH (file, files)
        if (has_ending(arena, file.name, ".json") && has_map(file, &fault))
            list_add(arena, &maps, file);
    if (maps.count == 1)
        return find(files, maps.at[0].name);
    if (maps.count)
        return fail_null(err, "%s each have a \"map\"; call the one to play scenario.json",
                         shown_names(arena, maps));
    /* The file that cannot be parsed is most likely the scenario. */
    if (fault.text)
        return fail_null(err, "%s", fault.text);
    return fail_null(err, "no scenario.json is attached, nor another .json that has a \"map\"; %s",
                     what_came(arena, files));
}

const struct named_file *attached_scenario(file_list files, struct error *err)
{
    if (!have_own_names(files, err))
        return NULL;

    const struct named_file *file = find(files, "scenario.json");

    return file ? file : find_by_map(files, err);
}
