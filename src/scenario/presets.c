#include "scenario/presets.h"

#include "base/shipped.h"
#include "base/text.h"
#include "world/rules_rally.h"

#include <string.h>

enum { PRESET_FORMAT = 1, MOST_EXTENSIONS = 10 };

static const char FOLDER[] = "etc/rules/rally/";

struct library {
    struct arena *arena;
    struct origin *origin;
    struct error *err;
};

static cJSON *write_out(const struct library *library, const cJSON *json, int depth);

static const char *find(const struct library *library, const char *name)
{
    struct arena *arena = library->arena;

    if (library->origin && text_ends(name, ".json"))
        return origin_read(arena, library->origin, name, library->err);

    const char *own = name + (text_starts(name, PRESET_PREFIX) ? strlen(PRESET_PREFIX) : 0);
    const char *text = shipped_text(arena_printf(arena, "%s%s.json", FOLDER, own));

    return text ? text
                : fail_null(library->err, "no preset is called \"%s\"%s",
                            text_excerpt(arena, name, LONGEST_NAME),
                            text_suggest(arena, own, shipped_names(arena, FOLDER, ".json")));
}

/* Each file is checked by itself, so that a fault is laid at the door of the file that has it. */
static cJSON *load(const struct library *library, const char *name, int depth)
{
    struct reading reading = {.arena = library->arena, .err = library->err};
    struct preset *preset = record_new(library->arena, &preset_record);

    if (depth > MOST_EXTENSIONS)
        return fail_null(library->err, "presets extend each other in a circle");

    const char *text = find(library, name);

    if (!text)
        return NULL;

    const cJSON *file = json_parse(library->arena, text, library->err);
    cJSON *json =
        file && expect_object(file, "", library->err) ? write_out(library, file, depth) : NULL;

    if (!json || !record_read(&reading, &preset_record, preset, json, "") ||
        !preset_compile(&reading, preset, ""))
        return fail_null_in(library->err, "%s", name);
    return json;
}

/* `json` is a name or an object. */
static cJSON *write_out(const struct library *library, const cJSON *json, int depth)
{
    const cJSON *base = json_get(json, "extends");
    const cJSON *format = json_get(json, "format");

    if (cJSON_IsString(json))
        return load(library, json->valuestring, depth + 1);
    if (format && (!cJSON_IsNumber(format) || format->valueint != PRESET_FORMAT))
        return fail_null(library->err, "this version reads only format %d", PRESET_FORMAT);
    if (base && !cJSON_IsString(base))
        return fail_null(library->err, "expected a preset's name in quotes after \"extends\"");

    cJSON *preset =
        base ? load(library, base->valuestring, depth + 1) : json_object(library->arena);

    if (!preset)
        return NULL;
    json_merge_patch(preset, json);
    cJSON_DeleteItemFromObjectCaseSensitive(preset, "extends");
    cJSON_DeleteItemFromObjectCaseSensitive(preset, "format");
    return preset;
}

/* Of the preset beneath, only how units check and shatter is left, unless the new one says. */
static void supplant(cJSON *preset, cJSON *beneath)
{
    for (cJSON *key = cJSON_IsObject(beneath) ? beneath->child : NULL, *next; key; key = next) {
        bool kept = text_equal(key->string, "check") || text_equal(key->string, "shattered");

        next = key->next;
        if (!kept || json_get(preset, key->string))
            cJSON_Delete(cJSON_DetachItemViaPointer(beneath, key));
    }
}

/* An object with neither "extends" nor "name" is a patch like any other. */
static bool settle(const struct library *library, cJSON *holder, cJSON *beneath, const char *path)
{
    const cJSON *named = json_get(holder, "rally");

    if (!cJSON_IsString(named) && !json_get(named, "extends") && !json_get(named, "name"))
        return true;

    cJSON *preset = write_out(library, named, 0);

    if (!preset)
        return fail_in(library->err, "%s/rally", path);
    for (const cJSON *key = named->child; key; key = key->next)
        if (cJSON_IsNull(key) && !json_get(preset, key->string))
            json_add_text(preset, key->string, NULL);
    supplant(preset, json_get(beneath, "rally"));
    cJSON_DeleteItemFromObjectCaseSensitive(holder, "rally");
    json_add_copy(holder, "rally", preset);
    return true;
}

bool presets_write_out(struct arena *arena, struct origin *origin, cJSON *patch, cJSON *base,
                       const char *path, struct error *err)
{
    const struct library library = {arena, origin, err};
    cJSON *type;

    cJSON_ArrayForEach (type, json_get(patch, "units"))
        if (type->string &&
            !settle(&library, type, json_get(json_get(base, "units"), type->string),
                    json_path(arena, json_path(arena, path, "units"), type->string)))
            return false;
    return settle(&library, patch, base, path) &&
           settle(&library, json_get(json_get(patch, "defaults"), "units"),
                  json_get(json_get(base, "defaults"), "units"),
                  arena_printf(arena, "%s/defaults/units", path));
}
