#include "support/test.h"

#include "base/log.h"
#include "host/child.h"

#include <string.h>

enum { LONG_TEXT = 300000, PATIENCE = 60 };

static const char *write_at_length(void *text)
{
    return memset(text, 'x', LONG_TEXT);
}

static const char *refuse(void *error)
{
    return fail_null(error, "no such side");
}

static const char *crash(void *self)
{
    (void)raise(SIGKILL);
    return self;
}

TEST(a_call_gives_its_whole_text_and_changes_nothing_here)
{
    char *text = arena_array(arena, LONG_TEXT + 1, 1);
    const char *given = child_call(write_at_length, text, PATIENCE, err);

    assert_ok(given);
    ck_assert_uint_eq(strspn(given, "x"), LONG_TEXT);
    ck_assert_str_eq(text, "");
}

static const char *log_and_answer(void *self)
{
    log_error("test", "expected", "in=child");
    return self;
}

TEST(what_a_call_logs_is_no_part_of_its_text)
{
    ck_assert_pstr_eq(child_call(log_and_answer, arena_strdup(arena, "all"), PATIENCE, err), "all");
}

TEST(a_call_that_fails_or_crashes_is_an_error)
{
    ck_assert_ptr_null(child_call(refuse, err, PATIENCE, err));
    ck_assert_str_eq(err->text, "no such side");
    ck_assert_ptr_null(child_call(crash, NULL, PATIENCE, err));
    ck_assert_str_eq(err->text, "the program crashed with signal 9");
}
