/* RULE: a path and a value, as a patch to the campaign's own copy of its ruleset. */
#include "play/edit_parts.h"

#include "scenario/presets.h"

#include <string.h>

static const char usage[] = "write a rule's path and its new value, as in RULE intel.range 4";

/* What was typed may mean several things, the likeliest first. JSON's null removes the key. */
typedef LIST(const cJSON *) meaning_list;

/* As a phone types it: with curled quotes, and perhaps a closing full stop or a comment. */
static const char *straightened(struct arena *arena, const char *typed)
{
    struct buffer out = {.arena = arena};
    const char *start = typed;
    int32_t first = text_next(&start);
    bool has_quotes = first == '[' || first == '{' || character_is_quote(first);

    while (*typed && *typed != '#') {
        int32_t character = text_next(&typed);

        if (character_is_quote(character))
            character = has_quotes ? '"' : '\'';
        else if (character_is_dash(character))
            character = '-';
        else if (character_is_space(character))
            character = ' ';
        if (!character_is_invisible(character))
            text_add_character(&out, character);
    }

    const char *text = text_trim(arena, buffer_text(&out));

    return arena_copy(arena, text, strlen(text) - text_ends(text, "."));
}

static void add_word(struct arena *arena, meaning_list *meanings, const char *word)
{
    list_add(arena, meanings, json_add_text(json_object(arena), "word", word));
}

static bool read_meanings(struct editor *editor, const char *rest, meaning_list *meanings)
{
    static const char *const keywords[][2] = {
        {"none", "null"}, {"null", "null"},   {"true", "true"},
        {"yes", "true"},  {"false", "false"}, {"no", "false"},
    };
    struct arena *arena = editor->arena;
    const char *typed = text_strip(arena, rest + strspn(rest, " \t:="));
    const char *plain = straightened(arena, typed);
    const char *lower = text_lower(arena, plain);
    const cJSON *json = json_parse(arena, typed, editor->err);

    if (!json && !*plain)
        return fail(editor->err, "%s", usage);
    for (int i = 0; i < COUNT_OF(keywords); i++)
        if (text_equal(lower, keywords[i][0]))
            plain = keywords[i][1];
    json = json ? json : json_parse(arena, plain, editor->err);
    if (!json && strchr("[{\"", *plain))
        return fail_in(editor->err, "the value is not JSON");
    if (json)
        list_add(arena, meanings, json);
    else
        add_word(arena, meanings, plain);
    /* A choice is in small letters, and one of them is "none". */
    if (!json || text_equal(lower, "none"))
        add_word(arena, meanings, lower);
    return true;
}

static text_list path_keys(struct arena *arena, const char *path)
{
    text_list parts = text_split(arena, path, strchr(path, '/') ? '/' : '.');
    text_list keys = {0};

    /* The reader's errors begin with /rules, and so a path may. */
    EACH (part, parts)
        if (*part && (keys.count || !text_equal(text_fold(arena, part), "rules")))
            list_add(arena, &keys, part);
    return keys;
}

static cJSON *child_named(struct arena *arena, const cJSON *parent, const char *key)
{
    cJSON *child = json_get(parent, key);
    cJSON *other;
    int index;

    if (cJSON_IsArray(parent))
        return text_to_int(key, 0, INT32_MAX, &index) ? cJSON_GetArrayItem(parent, index) : NULL;
    cJSON_ArrayForEach (other, parent)
        if (!child && text_equal(text_fold(arena, other->string), text_fold(arena, key)))
            child = other;
    return child;
}

/* Where a path leads in a ruleset. */
struct site {
    cJSON *parent;
    cJSON *item; /* or NULL, if the key is new */
    const char *key;
    text_list path; /* as the ruleset spells it */
};

static bool refuse_key(struct editor *editor, const struct site *site)
{
    struct arena *arena = editor->arena;
    text_list above = {site->path.at, site->path.count - 1, 0};
    const char *parent = above.count ? text_join(arena, above, ".") : "the ruleset";
    const char *key = text_excerpt(arena, site->key, LONGEST_NAME);
    text_list keys = {0};
    const cJSON *item;

    if (cJSON_IsArray(site->parent))
        return fail(editor->err, "%s is a list of %d, counted from 0, and has no \"%s\"", parent,
                    cJSON_GetArraySize(site->parent), key);
    if (!cJSON_IsObject(site->parent))
        return fail(editor->err, "%s is a single value, and has no \"%s\"", parent, key);
    cJSON_ArrayForEach (item, site->parent)
        list_add(arena, &keys, item->string);
    if (text_nearest(key, keys))
        return fail(editor->err, "%s has no \"%s\"%s", parent, key, text_suggest(arena, key, keys));
    return fail(editor->err, "%s has no \"%s\"; to add a section, give it whole in { }", parent,
                key);
}

/* Only the last key may be new, or a slip in a terrain's name would make a terrain. */
static bool find_site(struct editor *editor, cJSON *rules, text_list keys, struct site *site)
{
    *site = (struct site){.item = rules};
    EACH (key, keys) {
        if (!site->item)
            return refuse_key(editor, site);
        site->parent = site->item;
        site->item = child_named(editor->arena, site->parent, key);
        site->key = site->item && site->item->string
                        ? arena_strdup(editor->arena, site->item->string)
                        : text_lower(editor->arena, key);
        list_add(editor->arena, &site->path, site->key);
    }
    return site->item || cJSON_IsObject(site->parent) || refuse_key(editor, site);
}

static bool put(struct editor *editor, const struct site *site, const cJSON *value)
{
    if (cJSON_IsObject(site->parent)) {
        cJSON *patch = json_object(editor->arena);

        json_add_copy(patch, site->key, value);
        if (!presets_write_out(editor->arena, NULL, patch, site->parent, "", editor->err))
            return false;
        json_merge_patch(site->parent, patch);
    } else if (cJSON_IsNull(value)) {
        cJSON_Delete(cJSON_DetachItemViaPointer(site->parent, site->item));
    } else if (cJSON_IsObject(value) && cJSON_IsObject(site->item)) {
        json_merge_patch(site->item, value);
    } else {
        cJSON_ReplaceItemViaPointer(site->parent, site->item, json_copy(editor->arena, value));
    }
    return true;
}

/* A preset goes by its name. */
static const char *shown(struct arena *arena, const cJSON *json)
{
    const char *name = json_get_text(json, "name");

    if (json_get(json, "clauses"))
        return name ? text_excerpt(arena, name, LONGEST_QUOTED) : "a preset with no name";
    return json ? text_excerpt(arena, json_text(arena, json, JSON_COMPACT), LONGEST_QUOTED)
                : "not set";
}

/* Makes editor->world, with empty tables, and the account. */
static bool patch_rules(struct editor *editor, text_list keys, const cJSON *value)
{
    struct arena *arena = editor->arena;
    cJSON *scenario = json_parse(arena, editor->old->source, editor->err);
    struct site site;

    if (!scenario || !find_site(editor, json_get(scenario, "rules"), keys, &site))
        return false;
    if (!site.item && (cJSON_IsNull(value) || text_equal(cJSON_GetStringValue(value), "none")))
        return refuse_key(editor, &site);

    const char *old = shown(arena, site.item);

    if (!put(editor, &site, value))
        return false;
    editor->account = arena_printf(
        arena, "The rule %s was %s, is %s", text_join(arena, site.path, "."), old,
        shown(arena, cJSON_IsNull(value) ? NULL : child_named(arena, site.parent, site.key)));
    /* A preset may be named deeper in the value, as by a new type of unit. */
    if (!presets_write_out(arena, NULL, json_get(scenario, "rules"), NULL, "/rules", editor->err))
        return false;
    editor->world = world_new(arena, scenario, editor->err);
    return editor->world;
}

/* These say how a ruleset's file is read, and that is long past. */
static bool is_no_rule(const char *key)
{
    return text_equal(key, "format") || text_equal(key, "extends");
}

bool edit_rule(struct arena *arena, const struct world *world, const char *line,
               const struct dice *dice, struct edit *edit, struct error *err)
{
    struct editor editor = {arena, err, world, .words = words_of(arena, line)};
    text_list keys =
        editor.words.count ? path_keys(arena, editor.words.at[0].text) : (text_list){0};
    meaning_list meanings = {0};
    const char *error = NULL;

    if (!keys.count)
        return fail(err, "%s", usage);
    if (is_no_rule(text_fold(arena, keys.at[0])))
        return fail(err, "\"%s\" is no rule; change the rules one by one", keys.at[0]);
    if (!read_meanings(&editor, editor.words.at[0].rest, &meanings))
        return false;
    EACH (value, meanings) {
        if (patch_rules(&editor, keys, value))
            break;
        error = error ? error : err->text;
    }
    if (!editor.world)
        return fail(err, "%s", error);
    if (!edit_carry_over(&editor) || !edit_finish(&editor, dice, edit))
        return false;
    edit->rules_changed = true;
    return true;
}
