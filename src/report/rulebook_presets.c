/* The presets of a ruleset, each clause as a sentence. */
#include "report/rulebook_data.h"

#include "base/text.h"
#include "world/ground.h"
#include "world/rally_words.h"

static const char *const bar_phrases[] = {
    [BAR_STRIKE] = "strike",
    [BAR_ADVANCE] = "advance",
    [BAR_MOVE] = "move of its own will",
    [BAR_TURN] = "turn",
};

static const char *or_null(const char *text)
{
    return *text ? text : NULL;
}

/* A row for each band. The record's fields are the strains, in their order. */
static void add_check(const struct preset *preset, cJSON *json)
{
    cJSON *rows = json_add_array(json, "bands");

    for (int strain = 0; strain < STRAINS; strain++) {
        EACH (band, preset->check.bands[strain]) {
            cJSON *row = json_add_object(rows, NULL);

            json_add_text(row, "strain", check_bands_record.fields[strain].name);
            json_add_int(row, "from", band.from);
            json_add_fixed(row, "retreat", band.retreat);
            json_add_fixed(row, "rout", band.rout);
        }
    }
}

static void add_marks(const struct book *book, const struct preset *preset, cJSON *json)
{
    cJSON *marks = json_add_array(json, "marked");

    EACH (mark, preset->marks) {
        cJSON *item = json_add_object(marks, NULL);
        text_list bars = {0};

        EACH (bar, mark.bars)
            list_add(book->arena, &bars, bar_phrases[bar]);
        json_add_text(item, "mark", mark.name);
        json_add_bool(item, "broken", mark.nerve);
        json_add_bool(item, "routed", mark.nerve == NERVE_ROUTS);
        json_add_text(item, "bars", or_null(text_series(book->arena, bars, " or ")));
        json_add_int(item, "weakens", mark.weakens);
    }
}

static void add_modifiers(const struct book *book, const struct preset *preset,
                          const struct clause *clause, cJSON *json)
{
    struct arena *arena = book->arena;
    text_list phrases = {0};

    EACH (modifier, clause->modifiers) {
        struct buffer phrase = {.arena = arena};

        buffer_printf(&phrase, "%+d", modifier.add);
        if (modifier.per.text)
            buffer_printf(&phrase, " for each point of %s", words_for_amount(arena, &modifier.per));
        if (modifier.provisos.count)
            buffer_printf(&phrase, " if %s", words_for_provisos(arena, preset, modifier.provisos));
        list_add(arena, &phrases, buffer_text(&phrase));
    }
    json_add_text(json, "modifiers", or_null(text_join(arena, phrases, "; ")));
}

static void add_results(const struct book *book, const struct preset *preset,
                        const struct clause *clause, cJSON *json)
{
    cJSON *results = json_add_array(json, "results");

    EACH (result, clause->results) {
        cJSON *item = json_add_object(results, NULL);

        json_add_int(item, "natural", result.natural);
        json_add_text(item, "from", or_null(words_for_amount(book->arena, &result.from)));
        json_add_text(item, "to", or_null(words_for_amount(book->arena, &result.to)));
        json_add_bool(item, "any", !result.natural && !result.from.text && !result.to.text);
        json_add_text(item, "then", words_for_effects(book->arena, preset, result.effects));
    }
}

static void add_clause(const struct book *book, const struct preset *preset,
                       const struct clause *clause, cJSON *json)
{
    struct arena *arena = book->arena;
    char *when = arena_strdup(arena, words_for_moments(arena, clause->moments));

    *when = *text_upper(arena, when);
    json_add_text(json, "when", when);
    json_add_bool(json, "otherwise", clause->otherwise);
    json_add_text(json, "if", or_null(words_for_provisos(arena, preset, clause->provisos)));
    json_add_int(json, "costs", clause->costs);
    json_add_bool(json, "by_side", clause->payer == PAID_BY_SIDE);
    json_add_bool(json, "by_leader", clause->payer == PAID_BY_LEADER);
    json_add_bool(json, "by_chief", clause->payer == PAID_BY_CHIEF);
    json_add_text(json, "roll", or_null(words_for_amount(arena, &clause->roll)));
    json_add_bool(json, "shared", clause->roller == FOR_FORCE);
    json_add_bool(json, "each", clause->roller == FOR_POINT);
    json_add_bool(json, "card", clause->card);
    json_add_text(json, "then", words_for_effects(arena, preset, clause->effects));
    add_modifiers(book, preset, clause, json);
    add_results(book, preset, clause, json);
}

static cJSON *describe(const struct book *book, const struct preset *preset)
{
    struct arena *arena = book->arena;
    cJSON *json = json_object(arena);
    cJSON *clauses = json_add_array(json, "sentences");

    book_add_record(book, json, &preset_record, preset);
    json_add_text(json, "shatters",
                  arena_printf(arena, "%d to %d", preset->shattered[0], preset->shattered[1]));
    json_add_text(json, "pursues", or_null(words_for_amount(arena, &preset->flight.pursuit)));
    json_add_text(json, "purse", or_null(words_for_amount(arena, &preset->commands)));
    add_check(preset, json);
    add_marks(book, preset, json);
    for (int i = 0; i < preset->clauses.count; i++)
        if (rules_have_field(book->rules) || preset->clauses.at[i].moments >> ON_DEFEAT)
            add_clause(book, preset, &preset->clauses.at[i], json_add_object(clauses, NULL));
    return json;
}

/* A preset, and the types that have it: none for the game's. */
struct entry {
    cJSON *json;
    text_list types;
};

void book_add_presets(const struct book *book, cJSON *data)
{
    const struct rules *rules = book->rules;
    LIST(struct entry *) entries = {0};
    struct index by_text = {0};
    bool named = false;
    bool shatters = false;

    for (int i = -1; i < rules->units.count; i++) {
        const struct preset *preset = i < 0 ? &rules->rally : &rules->units.at[i].rally;

        if (!preset->clauses.count)
            continue;

        cJSON *json = describe(book, preset);
        const char *text = json_text(book->arena, json, JSON_COMPACT);
        struct entry *entry = index_get(&by_text, text);

        if (!entry) {
            entry = NEW(book->arena, struct entry);
            entry->json = json;
            json_add_bool(json, "usual", i < 0);
            index_put(book->arena, &by_text, text, entry);
            list_add(book->arena, &entries, entry);
        }
        if (i >= 0)
            list_add(book->arena, &entry->types, rules->units.at[i].name);
        named = named || preset->name;
        shatters = shatters || preset->shattered[1] || preset_has_check(preset);
    }
    if (!entries.count) {
        json_add_text(data, "presets", NULL);
        return;
    }

    cJSON *presets = json_add_object(data, "presets");
    cJSON *list = json_add_array(presets, "list");

    json_add_bool(presets, "any_named", named);
    json_add_bool(presets, "any_shatter", shatters);
    EACH (entry, entries) {
        json_add_text(entry->json, "types", text_series(book->arena, entry->types, " and "));
        json_add_copy(list, NULL, entry->json);
    }
}
