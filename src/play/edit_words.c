/* The words of an edit, and the things that they name. */
#include "play/edit_parts.h"

#include "world/regroup.h"

#include <string.h>

/* A name of more words needs its quotes. */
enum { MOST_WORDS_IN_NAME = 12 };

typedef bool finder(struct editor *editor, const char *name, void *found);

bool edit_accept(struct editor *editor, const char *keyword)
{
    int length = words_match(words_from(editor->words, editor->next), keyword);

    editor->next += length;
    return length;
}

bool edit_expect_more(struct editor *editor)
{
    return editor->next < editor->words.count ||
           fail(editor->err, "the line ends too soon; write %s", editor->usage);
}

bool edit_expect_end(struct editor *editor)
{
    return editor->next == editor->words.count ||
           fail(editor->err, "\"%s\" is left over; write %s",
                text_excerpt(editor->arena, edit_take_rest(editor), LONGEST_NAME), editor->usage);
}

const char *edit_take(struct editor *editor, int count)
{
    struct buffer out = {.arena = editor->arena};
    bool quoted = false;

    for (int i = 0; i < count; i++) {
        const struct word *word = &editor->words.at[editor->next++];

        buffer_printf(&out, "%s%s", i ? " " : "", word->text);
        quoted = word->quoted;
    }

    const char *text = buffer_text(&out);

    if (editor->next == editor->words.count && !quoted && text_ends(text, "."))
        text = arena_copy(editor->arena, text, strlen(text) - 1);
    return text_normalise(editor->arena, text);
}

const char *edit_take_rest(struct editor *editor)
{
    return edit_take(editor, editor->words.count - editor->next);
}

/* How many of the coming words could be one name, with a word left after it. */
static int longest_name(const struct editor *editor)
{
    word_list words = words_from(editor->words, editor->next);
    int count = 1;

    while (count < MIN(words.count - 1, MOST_WORDS_IN_NAME) && !words.at[0].quoted &&
           !words.at[count].quoted)
        count++;
    return count;
}

/*
 * A name that is not known is taken to end before a key of `record`, or else with its first word.
 */
static int likely_name(const struct editor *editor, const struct record *record)
{
    for (int count = 1; record && count <= longest_name(editor); count++) {
        word_list after = words_from(editor->words, editor->next + count);

        if (after.count && (record_field(record, after.at[0].key) || words_match(after, "REMOVE") ||
                            words_match(after, "ADD")))
            return count;
    }
    return 1;
}

static bool take_name(struct editor *editor, finder *find, const struct record *record, void *found)
{
    int start = editor->next;

    if (!edit_expect_more(editor))
        return false;
    for (int count = longest_name(editor); count > 0; count--, editor->next = start)
        if (find(editor, edit_take(editor, count), found))
            return edit_expect_more(editor);
    /* Once more, for the error that is most to the point. */
    return find(editor, edit_take(editor, likely_name(editor, record)), found);
}

/* A search for one name among many. An exact match is best, and then one that is typed alike. */
enum likeness { UNLIKE, ALIKE_IF_SHORTENED, ALIKE, EXACT };

struct match {
    struct arena *arena;
    const char *name;
    const char *key;
    enum likeness best;
    void *thing;
    text_list tied;
    text_list all;
};

static struct match match_for(struct arena *arena, const char *name)
{
    return (struct match){arena, name, .key = text_fold(arena, name)};
}

static enum likeness likeness_of(const struct match *match, const char *id, const char *shortened)
{
    if (text_equal(id, match->name))
        return EXACT;
    if (text_equal(text_fold(match->arena, id), match->key))
        return ALIKE;
    return shortened != id && text_equal(text_fold(match->arena, shortened), match->key)
               ? ALIKE_IF_SHORTENED
               : UNLIKE;
}

static void match_try(struct match *match, const char *id, const char *shortened, void *thing)
{
    enum likeness likeness = likeness_of(match, id, shortened);

    list_add(match->arena, &match->all, id);
    if (likeness == UNLIKE || likeness < match->best)
        return;
    if (likeness > match->best)
        match->tied.count = 0;
    match->best = likeness;
    match->thing = thing;
    list_add(match->arena, &match->tied, id);
}

static void *match_result(const struct match *match, const char *kind, struct error *err)
{
    const char *shown = text_excerpt(match->arena, match->name, LONGEST_NAME);

    if (match->tied.count > 1)
        return fail_null(err, "\"%s\" could be %s; write the one that you mean exactly so", shown,
                         text_series(match->arena, match->tied, " or "));
    return match->thing ? match->thing
                        : fail_null(err, "there is no %s \"%s\"%s", kind, shown,
                                    text_suggest(match->arena, match->name, match->all));
}

bool edit_find_force(struct editor *editor, const char *name, struct force **force)
{
    struct match match = match_for(editor->arena, name);

    EACH (other, editor->world->forces)
        match_try(&match, other->id,
                  regroup_own_name(editor->arena, editor->world->setting, other->side, other->id),
                  other);
    *force = match_result(&match, "force", editor->err);
    return *force;
}

/* "heavy foot" and "legions" do for "heavy-foot" and "legion". */
bool edit_find_type(struct editor *editor, const char *name, const struct unit_type **type)
{
    const struct rules *rules = &editor->world->setting->rules;
    struct arena *arena = editor->arena;
    struct match match = match_for(arena, name);

    for (int i = 0; i < rules->units.count; i++) {
        const char *id = rules->units.at[i].name;
        const char *loose = text_join(arena, text_split(arena, id, '-'), " ");

        if (text_ends(match.key, "s") && !text_ends(id, "s"))
            loose = arena_printf(arena, "%ss", strchr(match.key, '-') ? id : loose);
        match_try(&match, id, loose, &rules->units.at[i]);
    }
    *type = match_result(&match, "unit type", editor->err);
    return *type;
}

static bool find_force(struct editor *editor, const char *name, void *found)
{
    return edit_find_force(editor, name, found);
}

static bool find_unit(struct editor *editor, const char *name, void *found)
{
    struct match match = match_for(editor->arena, name);
    struct unit **unit = found;

    EACH (other, editor->world->units)
        match_try(&match, other->id, other->id, other);
    *unit = match_result(&match, "unit", editor->err);
    return *unit;
}

static bool find_place(struct editor *editor, const char *name, void *found)
{
    return setting_find_place(editor->world->setting, name, found, editor->err);
}

static bool find_side(struct editor *editor, const char *name, void *found)
{
    return setting_find_side(editor->world->setting, name, found, editor->err);
}

static bool find_cell(struct editor *editor, const char *name, void *found)
{
    return setting_find_cell(editor->world->setting, name, found, editor->err);
}

bool edit_take_force(struct editor *editor, struct force **force)
{
    return take_name(editor, find_force, &force_record, force);
}

bool edit_take_unit(struct editor *editor, struct unit **unit)
{
    return take_name(editor, find_unit, &unit_record, unit);
}

bool edit_take_place(struct editor *editor, const struct place **place)
{
    return take_name(editor, find_place, &holding_record, place);
}

bool edit_take_side(struct editor *editor, int *side)
{
    return take_name(editor, find_side, NULL, side);
}

bool edit_take_cell(struct editor *editor, int *cell)
{
    return take_name(editor, find_cell, NULL, cell);
}
