#include "support/cases.h"

#include "support/test.h"

#include "base/text.h"
#include "engine/engine.h"

#include <glob.h>

text_list case_paths(void)
{
    text_list paths = {0};
    glob_t found;

    ck_assert_int_eq(glob(source_path("tests/cases/*.json"), 0, NULL, &found), 0);
    ck_assert_int_eq(glob(source_path("tests/cases/*/*.json"), GLOB_APPEND, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        list_add(arena, &paths, arena_strdup(arena, found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

bool is_rule(const char *name)
{
    for (const char *const *rule = rule_names; *rule; rule++)
        if (text_equal(*rule, name))
            return true;
    return text_starts(name, PRESET_PREFIX);
}
