/* The manual names every key and fact. The sources are searched, so that no new table is missed. */
#include "support/test.h"

#include "base/file.h"
#include "base/text.h"
#include "world/side.h"

#include <glob.h>
#include <regex.h>
#include <string.h>

/* In each pattern, the last group that takes part in a match is the name. */
static const char keys[] = "(FIELD\\(|NEED\\(|NEED_FOR\\([A-Z_]+, )struct [a-z_]+, ([a-z_]+),|"
                           "(FIELD_AS|ELSEWHERE)\\(\"([a-z_]+)\"|\\{\"([a-z_]+)\", FIELD_";
static const char facts[] = "note[a-z_]*\\(turn,[^;]*[a-z)],[ \n]+\"([a-z_]+)\"[,)]|"
                            "\\{\"([a-z_]+)\", modifiers\\.";
static const char json_keys[] = "(json_add_[a-z]+|add_side_id|add_cell)\\([^;\"]*\"([a-z_]+)\"";

static void add_names(text_list *names, const char *pattern, const char *source)
{
    regex_t regex;
    regmatch_t groups[6];

    ck_assert_int_eq(regcomp(&regex, pattern, REG_EXTENDED), 0);
    for (; regexec(&regex, source, COUNT_OF(groups), groups, 0) == 0; source += groups[0].rm_eo) {
        const regmatch_t *name = &groups[COUNT_OF(groups) - 1];

        while (name->rm_so < 0)
            name--;
        list_add(arena, names,
                 arena_copy(arena, source + name->rm_so, (size_t)(name->rm_eo - name->rm_so)));
    }
    regfree(&regex);
}

static text_list texts_of(const char *files)
{
    text_list texts = {0};
    glob_t found;

    ck_assert_int_eq(glob(source_path(files), GLOB_BRACE, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        list_add(arena, &texts, file_read_text(arena, found.gl_pathv[i], err));
    globfree(&found);
    return texts;
}

static void assert_documented(const char *page, const char *pattern, const char *sources)
{
    const char *text = text_join(arena, texts_of(page), "\n");
    text_list texts = texts_of(sources);
    text_list names = {0};

    EACH (source, texts)
        add_names(&names, pattern, source);
    ck_assert_int_gt(names.count, 20);
    EACH (name, names)
        ck_assert_msg(strstr(text, arena_printf(arena, "`%s`", name)), "%s lacks `%s`", page, name);
}

TEST(every_key_of_a_ruleset_is_documented)
{
    assert_documented("docs/reference/{ruleset-keys,rally}.md", keys, "src/world/rules*.c");
}

TEST(every_key_of_a_scenario_or_case_is_documented)
{
    const char *page = file_read_text(arena, source_path("docs/reference/scenario-keys.md"), err);
    const struct record *const records[] = {&force_record, &unit_record, &depot_record,
                                            &relation_record, &morale_change_record};

    assert_documented("docs/reference/scenario-keys.md", keys,
                      "src/{world/*_read,scenario/*,play/case}.c");
    for (int i = 0; i < COUNT_OF(records); i++)
        for (const struct field *field = records[i]->fields; field->name; field++)
            if (!(field->flags & FIELD_PLAYED))
                assert_contains(page, arena_printf(arena, "`%s`", field->name));
}

TEST(every_column_fact_and_key_that_we_write_is_documented)
{
    assert_documented("docs/formats.md", keys, "src/world/{event,force,side,state}.c");
    assert_documented("docs/formats.md", facts, "src/engine/{*,*/*}.c");
    assert_documented("docs/formats.md", json_keys, "src/{view/json,play/case}.c");
}

TEST(every_variable_of_the_report_and_the_rulebook_is_documented)
{
    assert_documented("docs/reference/templates.md", json_keys,
                      "src/report/{report,forces,treasury,dispatches,rulebook*}.c");
}
