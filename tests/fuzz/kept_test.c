/*
 * Replays kept/TARGET/: "sound", which shows that the target still reaches its parser, and each
 * input that once broke a promise. Those named "refused-..." must be, and all others accepted.
 */
#include "support/test.h"

#include "fuzz/fuzz.h"

#include "base/text.h"

#include <glob.h>
#include <string.h>

static void replay(fuzz_function *run)
{
    const struct fuzz_target *target = fuzz_targets;
    glob_t found;

    while (target->run != run)
        target++;

    const char *pattern = source_path(arena_printf(arena, "tests/fuzz/kept/%s/*", target->name));

    ck_assert_msg(glob(pattern, 0, NULL, &found) == 0, "nothing matches %s", pattern);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        bool bad = text_starts(strrchr(path, '/'), "/refused-");
        struct bytes input;

        assert_ok(file_read(arena, path, &input, err));
        ck_assert_msg(fuzz_run(target, input) != bad, "%s was %s", path,
                      bad ? "accepted" : "refused");
    }
    globfree(&found);
}

TEST(archives)
{
    replay(fuzz_archives);
}

TEST(commands)
{
    replay(fuzz_commands);
}

TEST(mail)
{
    replay(fuzz_mail);
}

TEST(orders)
{
    replay(fuzz_orders);
}

TEST(scenarios)
{
    replay(fuzz_scenarios);
}

TEST(templates)
{
    replay(fuzz_templates);
}
