#include "support/small_game.h"
#include "support/test.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "host/reports.h"
#include "report/rulebook.h"
#include "report/wrap.h"
#include "scenario/scenario.h"
#include "world/rules_records.h"

#include <fnmatch.h>
#include <string.h>

static const char *book_in(struct arena *scratch, const struct setting *setting)
{
    static const struct templates *templates;
    cJSON *data = json_object(scratch);

    templates = templates ? templates : templates_load(arena, NULL, err);
    add_order_help(scratch, data, setting);

    const char *text = rulebook_write(scratch, templates, setting, data, err);

    assert_ok(text);
    return text;
}

/* The sample of `ancient`, in which everything can arise, changed by a merge patch. */
static const struct setting *sample(const char *patch)
{
    struct scenario scenario;

    assert_ok(
        scenario_load(arena, source_path("contrib/rulebook-samples/ancient.json"), &scenario, err));

    cJSON *json = json_copy(arena, scenario.json);

    json_merge_patch(json, json_of(patch));
    if (json_get_text(json, "rules")) {
        const char *file = arena_printf(arena, "etc/rules/%s.json", json_get_text(json, "rules"));

        cJSON_DeleteItemFromObject(json, "rules");
        json_add_copy(json, "rules", json_parse(arena, shipped_text(file), err));
    }

    const struct setting *setting = setting_read(arena, json, err);

    assert_ok(setting);
    return setting;
}

static const char *book_of(const char *patch)
{
    return book_in(arena, sample(patch));
}

/* On one line, so that a test need not know where it folds. */
static const char *unfolded(const char *text)
{
    text_list lines = text_lines(arena, text);

    for (int i = 0; i < lines.count; i++)
        lines.at[i] = text_trim(arena, lines.at[i]);
    return text_join(arena, lines, " ");
}

TEST(the_manuals_copy_is_not_stale)
{
    const char *copy =
        file_read_text(arena, source_path("docs/reference/rulebooks/ancient.md"), err);

    ck_assert_msg(
        text_equal(copy, book_of("{}")),
        "docs/reference/rulebooks/ancient.md is stale. Remake it, and read what changed:\n"
        "    contrib/rulebooks");
}

TEST(no_number_is_written_in_its_templates)
{
    text_list names = shipped_names(arena, "templates/rulebook", ".mustache");

    ck_assert_int_gt(names.count, 1);
    EACH (name, names) {
        const char *path = arena_printf(arena, "templates/rulebook%s.mustache", name);
        const char *number = strpbrk(shipped_text(path), "0123456789");

        ck_assert_msg(!number, "%s: %.40s", path, number);
    }
}

/* The numbers of `ancient` that the engine never reads. */
static const char *const idle_numbers[] = {
    "/terrain/mountain/supply/*", "/terrain/mountain/*road/*", "/terrain/mountain/defence",
    "/terrain/sea/supply/*",      "/terrain/sea/*road/*",      "/terrain/sea/defence",
    "/units/leader/speed",        "/units/train/speed",        "/intel/chits/3/up_to",
    "/morale/political/fade/*",
};

static bool matches_any(const char *rule, const char *words)
{
    text_list patterns = text_split(arena, words, ' ');

    EACH (pattern, patterns)
        if (fnmatch(pattern, rule, 0) == 0)
            return true;
    return false;
}

/* What only a ruleset with brigades or armies reads. */
static const char for_brigades[] =
    "/lines/* /brigades/* /field/* /rally/* "
    "/rail/* /move/river/pontoon/* /units/*/armour "
    "/units/*/guns /units/*/quality /units/*/rally/* /melee/* /units/*/stands /units/*/limit "
    "/march/* /operations/* /demoralization/* /recon/* /battle/meeting/* /battle/breach "
    "/units/*/stock /units/*/manufacturing /money/industry";

static void assert_fit_to_mail(const char *text);

struct walk {
    const struct setting *setting;
    const char *before;
    const char *ignored; /* patterns of paths */
    int tried;
    text_list unseen;
};

static void walk_field(struct walk *walk, const struct field *field, char *holder,
                       const char *path);

static bool is_idle(const char *path)
{
    for (int i = 0; i < COUNT_OF(idle_numbers); i++)
        if (fnmatch(idle_numbers[i], path, 0) == 0)
            return true;
    return false;
}

static void nudge(const struct field *field, void *member, int by)
{
    if (field->type == FIELD_WHOLE)
        *(int *)member += by;
    else
        *(fixed *)member += fixed_of(by);
}

static void try_number(struct walk *walk, const struct field *field, void *member, const char *path)
{
    if (matches_any(path, walk->ignored))
        return;

    struct arena *scratch = arena_new();
    int by = field->type == FIELD_WHOLE && *(int *)member == field->most ? -1 : 1;

    nudge(field, member, by);
    if (text_equal(book_in(scratch, walk->setting), walk->before) != is_idle(path))
        list_add(arena, &walk->unseen, path);
    nudge(field, member, -by);
    walk->tried++;
    arena_free(scratch);
}

static void walk_record(struct walk *walk, const struct record *record, char *holder,
                        const char *path)
{
    for (const struct field *field = record->fields; field->name; field++)
        walk_field(walk, field, holder, json_path(arena, path, field->name));
}

static void walk_elements(struct walk *walk, const struct field *element, char *elements, int count,
                          const char *path)
{
    for (int i = 0; i < count; i++, elements += element->size)
        walk_field(walk, element, elements, json_path_index(arena, path, i));
}

static void walk_field(struct walk *walk, const struct field *field, char *holder, const char *path)
{
    char *member = holder + field->offset;
    LIST(char) list = {0};

    if (field->type == FIELD_LIST || field->type == FIELD_DICTIONARY)
        memcpy(&list, member, sizeof list);
    switch (field->type) {
    case FIELD_WHOLE:
    case FIELD_FIXED:
        try_number(walk, field, member, path);
        break;
    case FIELD_RECORD:
        walk_record(walk, field->record, member, path);
        break;
    case FIELD_ARRAY:
        walk_elements(walk, field->element, member, field->most, path);
        break;
    case FIELD_LIST:
        walk_elements(walk, field->element, list.at, list.count, path);
        break;
    case FIELD_DICTIONARY:
        for (int i = 0; i < list.count; i++, list.at += field->record->size)
            walk_record(walk, field->record, list.at,
                        json_path(arena, path, *(const char **)(void *)list.at));
        break;
    default:
        break;
    }
}

TEST(every_number_that_the_engine_reads_changes_the_book)
{
    struct setting *setting = (struct setting *)sample("{}");
    struct walk walk = {setting, .before = book_in(arena, setting), .ignored = for_brigades};

    walk_record(&walk, &rules_record, (char *)&setting->rules, "");
    ck_assert_int_gt(walk.tried, 500);
    ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                  text_join(arena, walk.unseen, " "));
}

static const char with_lines[] =
    "{'rules': 'civil-war', 'forces': null, 'map': {'legend': {'d': 'clear', '=': 'sea'}},"
    " 'places': [{'id': 'Roma', 'at': '0403', 'owner': 'rome', 'manufacturing': 5},"
    "            {'id': 'Carthago', 'at': '0703', 'owner': 'carthage'}]}";

TEST(every_number_of_lines_and_brigades_changes_the_book)
{
    struct setting *setting = (struct setting *)sample(with_lines);
    struct walk walk = {setting, .before = book_in(arena, setting), .ignored = ""};

    walk_record(&walk, &line_rules_record, (char *)&setting->rules.lines, "/lines");
    walk_record(&walk, &brigade_rules_record, (char *)&setting->rules.brigades, "/brigades");
    ck_assert_int_gt(walk.tried, 70);
    ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                  text_join(arena, walk.unseen, " "));
}

TEST(every_number_of_the_field_changes_the_book)
{
    struct setting *setting = (struct setting *)sample(with_lines);
    struct walk walk = {setting, .before = book_in(arena, setting), .ignored = "/field/inches"};

    walk_record(&walk, &field_rules_record, (char *)&setting->rules.field, "/field");
    walk_record(&walk, &preset_record, (char *)&setting->rules.rally, "/rally");
    ck_assert_int_gt(walk.tried, 200);
    ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                  text_join(arena, walk.unseen, " "));
}

/* Each number is looked for under the options that use it. */
TEST(every_number_of_close_combat_changes_the_book)
{
    static const struct {
        const char *options;
        const char *ignored;
    } books[] = {
        {"'bow_armour': true", "/melee/scale/* /melee/classes/*/worn_early"},
        {"'small_scale': true, 'early_wear': true",
         "/melee/[!sc]* /melee/s[th]* /melee/classes/*/worn"},
    };

    for (int i = 0; i < COUNT_OF(books); i++) {
        struct scenario scenario;
        cJSON *json =
            json_read_file(arena, source_path("contrib/rulebook-samples/medieval.json"), err);

        json_merge_patch(
            json, json_of(arena_printf(
                      arena, "{'rules': {'extends': 'medieval', 'melee': {'options': {%s}}}}",
                      books[i].options)));
        assert_ok(scenario_from_json(arena, json, ".", &scenario, err));

        struct setting *setting = (struct setting *)scenario.world->setting;
        struct walk walk = {setting, book_in(arena, setting), .ignored = books[i].ignored};

        walk_record(&walk, &melee_rules_record, (char *)&setting->rules.melee, "/melee");
        assert_fit_to_mail(walk.before);
        ck_assert_int_gt(walk.tried, 20);
        ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                      text_join(arena, walk.unseen, " "));
    }
}

/* Between them these have every key. */
TEST(every_number_of_a_preset_changes_the_book)
{
    static const char *const cases[] = {"card-and-cover", "paid-disorder", "cohesion"};

    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *path = arena_printf(arena, "tests/cases/rally/%s.json", cases[i]);
        struct scenario scenario;

        assert_ok(scenario_load(arena, source_path(path), &scenario, err));

        struct rules *rules = (struct rules *)&scenario.world->setting->rules;
        struct walk walk = {scenario.world->setting, book_in(arena, scenario.world->setting),
                            .ignored = ""};

        assert_fit_to_mail(walk.before);
        walk_field(&walk, record_field(&field_rules_record, "inches"), (char *)&rules->field,
                   "/field/inches");
        walk_record(&walk, &preset_record, (char *)&rules->rally, "/rally");
        ck_assert_int_gt(walk.tried, 20);
        ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                      text_join(arena, walk.unseen, " "));
    }
}

TEST(every_number_of_rail_water_and_laurels_changes_the_book)
{
    struct scenario scenario;

    assert_ok(scenario_load(arena, "civil-war-cadet", &scenario, err));

    struct rules *rules = (struct rules *)&scenario.world->setting->rules;

    rules->laurels.raid = 1; /* or raid_cells would limit nothing */

    struct walk walk = {scenario.world->setting, book_in(arena, scenario.world->setting),
                        .ignored = ""};

    walk_record(&walk, &space_rules_record, (char *)&rules->spaces, "/spaces");
    walk_record(&walk, &rail_rules_record, (char *)&rules->rail, "/rail");
    walk_record(&walk, &naval_rules_record, (char *)&rules->naval, "/naval");
    walk_record(&walk, &laurel_rules_record, (char *)&rules->laurels, "/laurels");
    ck_assert_int_gt(walk.tried, 20);
    ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                  text_join(arena, walk.unseen, " "));
}

static const char with_armies[] =
    "{'rules': 'imperial', 'forces': null, 'map': {'legend': {'=': 'sea'}},"
    " 'places': [{'id': 'Roma', 'at': '0403', 'owner': 'rome'},"
    "            {'id': 'Carthago', 'at': '0703', 'owner': 'carthage'}]}";

TEST(every_number_of_armies_and_their_marches_changes_the_book)
{
    struct setting *setting = (struct setting *)sample(with_armies);
    struct rules *rules = &setting->rules;
    struct walk walk = {setting, .before = book_in(arena, setting), .ignored = ""};

    walk_record(&walk, &march_rules_record, (char *)&rules->march, "/march");
    walk_record(&walk, &operations_rules_record, (char *)&rules->operations, "/operations");
    walk_record(&walk, &demoralization_rules_record, (char *)&rules->demoralization,
                "/demoralization");
    walk_record(&walk, &recon_rules_record, (char *)&rules->recon, "/recon");
    walk_record(&walk, &meeting_rules_record, (char *)&rules->battle.meeting, "/battle/meeting");
    try_number(&walk, &(struct field){.type = FIELD_WHOLE}, &rules->battle.breach,
               "/battle/breach");
    ck_assert_int_gt(walk.tried, 30);
    ck_assert_msg(!walk.unseen.count, "give these a place in templates/rulebook/: %.2000s",
                  text_join(arena, walk.unseen, " "));
}

/* The rules that `ancient` does not have. */
static const char not_ancient[] =
    "line.* ammo.* hunger.* morale.unit unit.fatigue unit.experience "
    "unit.detach intel.detect field.* fort.* shatter.* battery.frontage "
    "rail.* river.sail pontoon.bridge naval.* laurels.* "
    "army.* march.* operations.gain battle.meeting battle.breach demoralize.* intel.operation "
    "recon.* melee.* river.* terrain.*";

/* A change to the sample, and the rules that go with it; a * stands for any letters. */
static const struct {
    const char *patch;
    const char *gone;
} switches[] = {
    {"{}", ""},
    {"{'rules': {'move': {'forced': null}}}", "move.force-*"},
    {"{'rules': {'move': {'overrun': null}}}", "move.overrun"},
    {"{'rules': {'move': {'intercept': null}}}", "move.intercept"},
    {"{'rules': {'move': {'evade': null}}}", "move.evade"},
    {"{'rules': {'move': {'leader': null}}}", "move.leader"},
    {"{'rules': {'move': {'river': null, 'detour': null}, 'calendar': {'winter': null}}}", ""},
    {"{'rules': {'units': {'train': null}}}", "*.train"},
    {"{'rules': {'units': {'leader': null}}}", "*.leader"},
    {"{'rules': {'units': {'warship': {'arm': 'infantry'}}}}", "move.sea battle.naval"},
    {"{'rules': {'supply': null}}", "supply.*"},
    {"{'rules': {'supply': {'system': 'none'}}}", "supply.*"},
    {"{'rules': {'supply': {'devastation': null, 'meals': null}}}", "supply.devastate"},
    {"{'rules': {'supply': {'ports': false}, 'units': {'warship': {'arm': 'infantry'}}}}",
     "*.sea battle.naval"},
    {"{'rules': {'battle': {'system': 'none'}}}",
     "battle.* move.contact move.stance move.evade move.overrun move.intercept morale.military"},
    {"{'rules': {'battle': {'leader': null}}}", "battle.leader"},
    {"{'rules': {'morale': {'donative': null}}}", "morale.donative"},
    {"{'rules': {'morale': {'military': null, 'political': null}}}", "morale.fade"},
    {"{'rules': {'city': {'summons': null}}}", "city.summon"},
    {"{'rules': {'city': {'siege': null}}}", "city.siege city.walls"},
    {"{'rules': {'city': {'pillage': null}}}", "city.pillage"},
    {"{'rules': {'city': null}}", "city.occupy city.walls city.s* city.pillage"},
    {"{'rules': {'money': {'upkeep': null}}}", "unit.upkeep unit.mutiny"},
    {"{'rules': {'money': {'refit': null}}}", "unit.refit"},
    {"{'rules': {'money': null}}", "unit.recruit unit.refit unit.upkeep unit.mutiny"},
    {"{'regions': null, 'sides': [{'id': 'rome'}, {'id': 'carthage'}]}",
     "unit.recruit unit.refit unit.upkeep unit.mutiny morale.donative city.tax city.pillage"},
    {"{'places': null, 'victory': null}", "city.occupy city.walls city.s* unit.recruit unit.refit"},
    {"{'map': {'legend': {'~': 'clear', '=': 'clear'}}}", "move.sea battle.naval"},
};

TEST(what_cannot_arise_is_left_out_and_nothing_else)
{
    for (int i = 0; i < COUNT_OF(switches); i++) {
        const char *text = book_of(switches[i].patch);

        for (const char *const *rule = rule_names; *rule; rule++)
            ck_assert_msg(
                !strstr(text, arena_printf(arena, "- `%s` ", *rule)) ==
                    (matches_any(*rule, switches[i].gone) || matches_any(*rule, not_ancient)),
                "%s is wrong under %s", *rule, switches[i].patch);
    }
}

/* A variable that is misspelt, or belongs to a section that is off, leaves a hole. */
static void assert_fit_to_mail(const char *text)
{
    static const char *const holes[] = {"  ", " .", " ,", ",,", ",.", "()", " %", " d ", "{", "}"};
    text_list lines = text_lines(arena, text);

    EACH (line, lines) {
        ck_assert_msg(strlen(line) <= TEXT_WIDTH, "too long: %s", line);
        ck_assert_msg(*line != '|' || text_ends(line, "|"), "folded: %s", line);
        for (int i = 0; *line != '|' && i < COUNT_OF(holes); i++)
            assert_lacks(text_trim(arena, line), holes[i]);
    }
}

TEST(whatever_is_left_has_no_holes_and_fits_a_mail)
{
    for (int i = 0; i < COUNT_OF(switches); i++)
        assert_fit_to_mail(book_of(switches[i].patch));
    assert_fit_to_mail(book_of(with_lines));
    assert_fit_to_mail(book_of(with_armies));
    assert_fit_to_mail(book_in(arena, small_world("{}")->setting));
}

TEST(it_has_the_rulings_that_ancient_does_not_need)
{
    const char *text =
        unfolded(book_of("{'rules': {'city': {'occupation': true},"
                         "           'calendar': {'turns_per_month': 4},"
                         "           'units': {'legion': {'men': 4200, 'speed': 0}}}}"));

    assert_contains(text, "A place passes at the close of a turn to the largest force");
    assert_lacks(text, "Marching in does not take a place");
    assert_contains(text, "A month has 4 turns.");
    assert_contains(text, "A unit whose men are counted");
    assert_contains(text, "cannot march or retreat, and eats as if its speed were 8.");
}

TEST(a_short_row_of_a_table_is_filled_as_the_engine_reads_it)
{
    const char *text = book_of("{'rules': {'move': {'forced': {'losses': [[1, 2, 3], [4]]}}}}");

    assert_contains(text, "A d2 gives");
    assert_contains(text, "| 3+           | 3 | 4 |\n");
}

TEST(it_lists_only_the_ground_that_is_on_the_map)
{
    const char *text = book_in(arena, small_world("{}")->setting);

    assert_contains(text, "| ground | SP     | MP   |\n"
                          "|--------|--------|------|\n"
                          "| clear  | 24, 16 | 2, 3 |\n\n");
    assert_lacks(text, "diagonal");
}

TEST(it_gives_every_sides_conditions)
{
    const char *text = unfolded(
        book_of("{'victory': {'last_turn': 10, 'conditions': ["
                "  {'side': 'rome', 'hold': ['Roma', 'Carthago'], 'points': 20, 'morale': 50},"
                "  {'side': 'carthage', 'enemy_morale': 0}]}}"));

    assert_contains(text, "Turn 10, January 217 BC, is over.");
    assert_contains(text, "- Rome holds Roma and Carthago and has 20 points from places with "
                          "political morale of 50 or more.");
    assert_contains(text, "- Carthage fights on while every enemy's political morale is below 1.");
}
