#include "support/random_game.h"
#include "support/small_game.h"
#include "support/test.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "report/report.h"
#include "report/wrap.h"

#include <string.h>

enum { SEEDS = 6, TURNS = 7 };

static const struct templates *shipped_templates(void)
{
    const struct templates *templates = templates_load(arena, NULL, err);

    assert_ok(templates);
    return templates;
}

static cJSON *data_for(const struct templates *templates, const struct world *world, int side)
{
    cJSON *data = json_object(arena);

    assert_ok(report_describe(arena, templates, view_build(arena, world, side), data, err));
    return data;
}

static const char *report_for(const struct world *world, const char *side)
{
    const struct templates *templates = shipped_templates();

    return templates_render(arena, templates, "report",
                            data_for(templates, world, side_named(world, side)), err);
}

TEST(it_tells_the_turn_segment_by_segment)
{
    struct world *world = small_world("{}");

    small_play(world, "MOVE A S S S S");

    const char *text = report_for(world, "red");

    assert_contains(text, "SEGMENT 1\n\nA marched from 0101 through 0102 to 0103.\n");
    assert_contains(text, "SEGMENT 2\n\nA marched from 0103 through 0104 to 0105.\n");
    assert_contains(text, "SEGMENT 3\n\nNothing to report.\n");
    assert_contains(text, "Supply: packs 8 of 8; ration 4, land here 24\n");
    assert_lacks(text, "Attrition");
    assert_contains(text, "Nobody is in sight.");
}

TEST(a_contact_is_a_chit_with_no_name)
{
    struct world *world = small_world("{}");

    small_play(world, "MOVE A TO 0404");
    assert_contains(report_for(world, "red"), "- 0505: blue, chit A, stacking up to 8\n");
    assert_lacks(report_for(world, "red"), "Z");
}

TEST(sightings_have_a_paragraph_of_their_own)
{
    struct world *world = small_world(
        "{'forces': ["
        "{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion', 'count': 2}]},"
        "{'id': 'Y', 'side': 'blue', 'at': '0102', 'units': ["
        "  {'type': 'archers'}, {'type': 'leader'}]},"
        "{'id': 'Z', 'side': 'blue', 'at': '0105', 'units': [{'type': 'legion'}]}]}");

    small_play(world, "MOVE A S");
    assert_contains(report_for(world, "red"), "(morale.military: +2).\n\nScouts saw");
}

TEST(units_with_no_name_are_counted_beside_those_with_one)
{
    struct world *world =
        small_world("{'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': ["
                    "{'type': 'legion', 'count': 2}, {'type': 'legion', 'id': 'Prima'}]}]}");

    assert_contains(report_for(world, "red"), "3 legion (Prima, 2 unnamed)");
}

/* A fact that a template names but its event lacks leaves a hole in the sentence. */
TEST(no_sentence_of_a_random_game_has_a_hole_in_it)
{
    static const char *const holes[] = {"  ", " .", " ,", "()", "( ", " )", " %", "{{"};
    const struct templates *templates = shipped_templates();
    struct buffer told = {.arena = arena};

    for (int seed = 0; seed < SEEDS; seed++) {
        struct world *world = random_begin(random_scenario(seed), seed);

        for (int turn = 0; turn < TURNS; turn++) {
            random_play(world, seed);
            EACH (side, world->sides) {
                const cJSON *segment;
                const cJSON *paragraph;

                cJSON_ArrayForEach (segment,
                                    json_get(data_for(templates, world, side->id), "segments"))
                    cJSON_ArrayForEach (paragraph, json_get(segment, "paragraphs"))
                        buffer_printf(&told, "%s\n", paragraph->valuestring);
            }
        }
    }
    assert_contains(buffer_text(&told), "the attacker rolled");
    assert_contains(buffer_text(&told), "(supply.attrition: ");

    text_list paragraphs = text_lines(arena, buffer_text(&told));

    assert_contains(buffer_text(&told), ":\n- ");
    for (int line = 0; line < paragraphs.count; line++) {
        const char *text = paragraphs.at[line];
        bool heads_details =
            line + 1 < paragraphs.count && text_starts(paragraphs.at[line + 1], "- ");

        ck_assert_msg(text_ends(text, ".") || (heads_details && text_ends(text, ":")), "%s", text);
        for (int i = 0; i < COUNT_OF(holes); i++)
            assert_lacks(text, holes[i]);
    }
}

TEST(every_event_template_is_a_rules)
{
    text_list names = shipped_names(arena, "templates/events/", ".mustache");

    ck_assert_int_gt(names.count, 0);
    EACH (name, names) {
        const char *const *rule = rule_names;

        while (*rule && !text_equal(*rule, name))
            rule++;
        ck_assert_msg(*rule, "%s is no rule", name);
    }
}

static void assert_documented(const char *page, const cJSON *json)
{
    for (const cJSON *item = json->child; item; item = item->next) {
        if (item->string && !text_starts(item->string, "cause_"))
            assert_contains(page, arena_printf(arena, "`%s`", item->string));
        assert_documented(page, item);
    }
}

TEST(every_variable_is_in_the_manual)
{
    const char *page = file_read_text(arena, source_path("docs/reference/templates.md"), err);
    struct world *world = random_begin(random_scenario(1), 1);

    assert_ok(page);
    random_play(world, 1);
    EACH (side, world->sides)
        assert_documented(page, data_for(shipped_templates(), world, side->id));
}

TEST(dates_pass_from_bc_to_ad)
{
    const struct world *world = small_world("{'start': {'year': -1, 'month': 12}}");

    ck_assert_str_eq(report_date(arena, world->setting, 1), "December 1 BC");
    ck_assert_str_eq(report_date(arena, world->setting, 2), "January 1");
}

TEST(long_lines_are_folded_by_columns_under_their_bullet)
{
    const char *word = "ééééééééé"; /* nine columns in eighteen bytes */
    const char *seven = arena_printf(arena, "%1$s %1$s %1$s %1$s %1$s %1$s %1$s", word);
    char *unbroken = arena_alloc(arena, 101);

    memset(unbroken, 'x', 100);
    ck_assert_str_eq(
        text_wrap(arena, arena_printf(arena, "\n- %s %s  \n\n\n%s end\n\n", seven, word, unbroken)),
        arena_printf(arena, "- %s\n  %s\n\n%s\nend\n", seven, word, unbroken));
}
