#include "support/test.h"

#include "base/file.h"
#include "host/config.h"

#include <string.h>

#define HEAD "[host]\naddress = games@example.org\n"

static bool read_config(const char *text, struct config *config)
{
    return config_read(arena, path_folder(arena, scratch_file("galloper.conf", text)), config, err);
}

TEST(an_address_is_all_that_must_be_set)
{
    struct config config;

    assert_ok(read_config(HEAD, &config));
    ck_assert_str_eq(config.inbox.url, "maildir:mail/in");
    ck_assert_int_eq(config.poll_seconds, 60);
    ck_assert_int_eq(config.inbox_options.handled, HANDLED_LEAVE);
    ck_assert_ptr_null(config.inbox_options.junk_folder);
}

TEST(it_is_read_as_editors_save_it_and_no_value_is_cut)
{
    char *name = arena_alloc(arena, 1001);
    struct config config;

    memset(name, 'x', 1000);
    assert_ok(read_config(arena_printf(arena,
                                       "\xEF\xBB\xBF[Host]\r\n  Address = \"Games@Example.org\"\r\n"
                                       "# a comment\r\n[inbox]\r\n  url = imaps://h/a ;b #c\r\n"
                                       "  user = %s\r\njunk_folder =\r\nhandled = Delete",
                                       name),
                          &config));
    ck_assert_str_eq(config.address, "games@example.org");
    ck_assert_str_eq(config.inbox.url, "imaps://h/a ;b #c");
    ck_assert_str_eq(config.inbox.user, name);
    ck_assert_str_eq(config.inbox_options.junk_folder, "");
    ck_assert_int_eq(config.inbox_options.handled, HANDLED_DELETE);
}

TEST(no_break_spaces_from_a_web_page_count_as_spaces)
{
    struct config config;

    assert_ok(
        read_config("[host]\n\u00A0; mine\n\u00A0 address\u00A0=\u00A0x@b.org\u00A0\n", &config));
    ck_assert_str_eq(config.address, "x@b.org");
}

TEST(a_fault_is_named_with_its_line_and_its_mend)
{
    static const char *const cases[][2] = {
        {"", "\"address\" is missing under [host]"},
        {"address = a@b.org", "line 1: \"address\" belongs under [host]"},
        {"[host]\naddress = games", "line 2: address: \"games\" is not a mail address"},
        {HEAD "address = a@b.org", "line 3: \"address\" is set twice"},
        {HEAD "[inbx]\nurl = x",
         "line 4: \"url\" is in the unknown section [inbx]; did you mean \"inbox\"?"},
        {HEAD "[inbox]\nca_fiel = x", "line 4: unknown key \"ca_fiel\"; did you mean \"ca_file\"?"},
        {HEAD "[inbox]\ncolour = x", "[inbox] takes url, user"},
        {HEAD "[inbox]\npassword = hunter2", "name that with \"password_file\""},
        {HEAD "[inbox]\npoll_seconds = 0", "line 4: poll_seconds: expected a whole number from 1"},
        {HEAD "[inbox]\npoll_seconds = 60 ; a minute", "not \"60 ; a minute\""},
        {"[host]\naddress = a@b.org  # mine", "(a comment needs a line of its own)"},
        {HEAD "[inbox]\nhandled = burn", "choose from leave, move or delete"},
        {HEAD "just words\nnonsense = 1", "line 3: expected [section]"},
    };

    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct config config;

        assert_refused(read_config(cases[i][0], &config), cases[i][1]);
        assert_contains(err->text, "galloper.conf: ");
        assert_lacks(err->text, "hunter2");
    }
}
