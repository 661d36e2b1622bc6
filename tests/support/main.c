#include "support/test.h"

#include "base/file.h"
#include "base/list.h"
#include "base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

/* A test that spins meets the first limit, which a busy machine does not bring nearer. */
enum { PROCESSOR_SECONDS = 120, TIMEOUT_SECONDS = 600, LONGEST_SHOWN = 3000 };

struct arena *arena;
struct error *err;

static struct arena *runner_arena;
static LIST(Suite *) suites;
static LIST(const char *) suite_names;
static char *scratch;

static void set_up(void)
{
    (void)setrlimit(RLIMIT_CPU, &(struct rlimit){PROCESSOR_SECONDS, PROCESSOR_SECONDS + 1});
    arena = arena_new();
    err = NEW(arena, struct error);
    *err = (struct error){.arena = arena, .text = "(no error)"};
    scratch = NULL;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *where)
{
    (void)status, (void)kind, (void)where;
    return remove(path);
}

static void tear_down(void)
{
    if (scratch)
        nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    arena_free(arena);
}

/* "../tests/base/text_test.c" holds the suite "base/text". */
static const char *suite_name(const char *file)
{
    for (const char *found; (found = strstr(file, "tests/"));)
        file = found + strlen("tests/");
    return arena_copy(runner_arena, file, strlen(file) - strlen("_test.c"));
}

void test_enter(const char *file, const TTest *test)
{
    static const char *last_file;
    static TCase *tests;

    if (!runner_arena)
        runner_arena = arena_new();
    if (!text_equal(file, last_file)) {
        Suite *suite = suite_create(suite_name(file));

        tests = tcase_create(suite_name(file));
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(tests, set_up, tear_down);
        suite_add_tcase(suite, tests);
        list_add(runner_arena, &suites, suite);
        list_add(runner_arena, &suite_names, suite_name(file));
        last_file = file;
    }
    tcase_add_test(tests, test);
}

void test_find(const char *file, int line, const char *text, const char *part, bool wanted)
{
    ck_assert_msg(text && (strstr(text, part) != NULL) == wanted, "%s:%d: \"%s\" %s: %.*s", file,
                  line, part, wanted ? "is not in" : "is in", LONGEST_SHOWN, text ? text : "NULL");
}

const char *source_path(const char *path)
{
    return path_join(arena, SOURCE_ROOT, path);
}

const char *scratch_path(const char *path)
{
    if (!scratch) {
        const char *temporary = getenv("TMPDIR");

        /* Not in `arena`, which a test may swap for one that it frees sooner. */
        scratch =
            arena_printf(runner_arena, "%s/galloper-test-XXXXXX", temporary ? temporary : "/tmp");
        ck_assert_ptr_nonnull(mkdtemp(scratch));
    }
    return path_join(arena, scratch, path);
}

const char *scratch_file(const char *path, const char *text)
{
    path = scratch_path(path);
    assert_ok(folder_make(path_folder(arena, path), err) && file_write(path, bytes_of(text), err));
    return path;
}

/* With --list, only names the suites. */
int main(int argc, char **argv)
{
    SRunner *runner = srunner_create(NULL);

    EACH (suite, suites)
        srunner_add_suite(runner, suite);

    bool passed = true;

    if (argc == 2 && text_equal(argv[1], "--list")) {
        EACH (name, suite_names)
            passed &= puts(name) >= 0;
    } else {
        srunner_run_all(runner, CK_ENV);
        passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    }
    srunner_free(runner);
    arena_free(runner_arena);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
