/* Rulesets that extend others. */
#include "scenario/parts.h"

#include "base/shipped.h"
#include "base/text.h"
#include "scenario/presets.h"

enum { RULESET_FORMAT = 1, MOST_EXTENSIONS = 10 };

static cJSON *load(struct arena *arena, struct origin *origin, const char *name, int depth,
                   struct error *err);

/* A section that "extends" a ruleset is a patch on that one's, and takes the place of any other. */
static bool borrow_sections(struct arena *arena, struct origin *origin, cJSON *rules,
                            const cJSON *patch, int depth, struct error *err)
{
    const cJSON *section;

    cJSON_ArrayForEach (section, patch) {
        const char *name = json_get_text(section, "extends");

        /* What "rally" extends is a preset. */
        if (!name || text_equal(section->string, "rally"))
            continue;

        const cJSON *lender = load(arena, origin, name, depth + 1, err);
        const cJSON *lent = lender ? json_get(lender, section->string) : NULL;

        if (!lender)
            return fail_in(err, "%s/extends", section->string);
        if (!cJSON_IsObject(lent))
            return fail(err, "%s/extends: %s has no such section", section->string, name);

        cJSON *copy = json_copy(arena, lent);

        json_merge_patch(copy, section);
        cJSON_DeleteItemFromObjectCaseSensitive(copy, "extends");
        cJSON_DeleteItemFromObjectCaseSensitive(rules, section->string);
        json_add_copy(rules, section->string, copy);
    }
    return true;
}

static cJSON *patch_base(struct arena *arena, struct origin *origin, const cJSON *patch,
                         const char *path, int depth, struct error *err)
{
    const cJSON *base = json_get(patch, "extends");
    const cJSON *format = json_get(patch, "format");
    cJSON *own = json_copy(arena, patch);

    if (!expect_object(patch, path, err))
        return NULL;
    if (format && (!cJSON_IsNumber(format) || format->valueint != RULESET_FORMAT))
        return fail_null(err, "%s/format: this version reads only format %d", path, RULESET_FORMAT);
    if (!base)
        return presets_write_out(arena, origin, own, NULL, path, err) ? own : NULL;
    if (!cJSON_IsString(base))
        return fail_null(err, "%s/extends: expected a ruleset's name in quotes", path);

    cJSON *rules = load(arena, origin, base->valuestring, depth + 1, err);

    if (!rules)
        return fail_null_in(err, "%s/extends", path);
    if (!presets_write_out(arena, origin, own, rules, path, err))
        return NULL;
    json_merge_patch(rules, own);
    cJSON_DeleteItemFromObjectCaseSensitive(rules, "extends");
    return rules;
}

static cJSON *extend(struct arena *arena, struct origin *origin, const cJSON *patch,
                     const char *path, int depth, struct error *err)
{
    cJSON *rules = patch_base(arena, origin, patch, path, depth, err);

    if (rules && !borrow_sections(arena, origin, rules, patch, depth, err))
        return fail_null(err, "%s/%s", path, err->text);
    return rules;
}

static const char *find(struct arena *arena, struct origin *origin, const char *name,
                        struct error *err)
{
    if (text_ends(name, ".json"))
        return origin_read(arena, origin, name, err);

    const char *text = shipped_text(arena_printf(arena, "etc/rules/%s.json", name));

    return text ? text
                : fail_null(err, "no ruleset is called \"%s\"%s", name,
                            text_suggest(arena, name, shipped_rulesets(arena)));
}

/* Each file is checked by itself, so that a fault is laid at the door of the file that has it. */
static cJSON *load(struct arena *arena, struct origin *origin, const char *name, int depth,
                   struct error *err)
{
    if (depth > MOST_EXTENSIONS)
        return fail_null(err, "rulesets extend each other in a circle");

    const char *text = find(arena, origin, name, err);

    if (!text)
        return NULL;

    struct reading reading = {.arena = arena, .err = err};
    const cJSON *json = json_parse(arena, text, err);
    cJSON *rules = json ? extend(arena, origin, json, "", depth, err) : NULL;

    if (!rules || !rules_read(&reading, NEW(arena, struct rules), rules, ""))
        return fail_null_in(err, "%s", name);
    return rules;
}

cJSON *ruleset_load(struct arena *arena, struct origin *origin, const char *name, struct error *err)
{
    return load(arena, origin, name, 0, err);
}

cJSON *ruleset_resolve(struct arena *arena, struct origin *origin, const cJSON *rules,
                       struct error *err)
{
    if (!cJSON_IsString(rules))
        return extend(arena, origin, rules, "/rules", 0, err);

    cJSON *named = ruleset_load(arena, origin, rules->valuestring, err);

    return named ? named : fail_null_in(err, "/rules");
}
