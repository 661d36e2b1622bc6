/* Every case under tests/cases/, and that the cases and the rulebook keep up with the engine. */
#include "support/cases.h"
#include "support/test.h"

#include "base/file.h"
#include "base/text.h"
#include "engine/engine.h"
#include "play/case.h"

#include <string.h>

enum { MOST_COVERED = 5 };

TEST(every_case_passes_and_its_events_carry_known_names)
{
    text_list paths = case_paths();
    text_list faults = {0};

    EACH (path, paths) {
        struct scenario scenario;
        struct verdict verdict;
        const cJSON *turn;
        const cJSON *event;

        if (!scenario_load(arena, path, &scenario, err) ||
            !case_adjudicate(arena, &scenario, &verdict, err)) {
            list_add(arena, &faults, err->text);
            continue;
        }
        EACH (failure, verdict.failures)
            list_add(arena, &faults, arena_printf(arena, "%s: %s", path, failure));
        EACH (warning, verdict.warnings)
            list_add(arena, &faults, arena_printf(arena, "%s: %s", path, warning));
        cJSON_ArrayForEach (turn, json_get(verdict.result, "turns"))
            cJSON_ArrayForEach (event, json_get(turn, "events"))
                ck_assert_msg(is_rule(json_get_text(event, "rule")), "%s is not in rule_names",
                              json_get_text(event, "rule"));
    }
    ck_assert_msg(!faults.count, "\n%.3500s", text_join(arena, faults, "\n"));
}

static const char *the_manuals_rulebooks(void)
{
    static const char *const names[] = {"ancient", "imperial", "civil-war", "medieval"};
    struct buffer books = {.arena = arena};

    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *page = arena_printf(arena, "docs/reference/rulebooks/%s.md", names[i]);
        const char *text = file_read_text(arena, source_path(page), err);

        assert_ok(text);
        buffer_add_text(&books, text);
    }
    return buffer_text(&books);
}

TEST(every_rule_has_a_case_and_a_place_in_the_rulebook)
{
    const char *rulebooks = the_manuals_rulebooks();
    text_list paths = case_paths();
    struct index covered = {0};

    EACH (path, paths) {
        const cJSON *covers = json_get(json_read_file(arena, path, err), "covers");
        const cJSON *rule;

        ck_assert_msg(covers && cJSON_GetArraySize(covers) <= MOST_COVERED,
                      "%s must cover from 1 to %d rules", path, MOST_COVERED);
        cJSON_ArrayForEach (rule, covers)
            index_put(arena, &covered, rule->valuestring, path);
    }
    for (const char *const *rule = rule_names; *rule; rule++) {
        ck_assert_msg(index_get(&covered, *rule), "no case covers %s", *rule);
        ck_assert_msg(strstr(rulebooks, arena_printf(arena, "- `%s` ", *rule)),
                      "no rulebook in docs/ has %s; see contrib/rulebooks", *rule);
    }
}
