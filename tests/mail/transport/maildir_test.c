#include "mail/transport/harness.h"

#include "base/file.h"
#include "mail/maildir.h"
#include "mail/reader.h"

#include <sys/stat.h>
#include <unistd.h>

enum { SINCE = 1000000, LONG_WAIT = 20000, PROMPT = 5000, NOBODY = 65534 };

static struct inbox *open_maildir(struct inbox_options options)
{
    options.since = SINCE;
    assert_ok(maildir_make(scratch_path("in"), err));
    return must_open_inbox((struct account){.url = "maildir:in", .folder = scratch_path(".")},
                           options);
}

static const char *drop(const char *name, const char *subject, time_t seconds, long nanoseconds)
{
    const char *path = scratch_file(arena_printf(arena, "in/%s", name),
                                    arena_printf(arena, "Subject: %s\n\nbody\n", subject));

    set_time(path, seconds, nanoseconds);
    return path;
}

TEST(maildir_takes_new_and_cur_in_order_of_time)
{
    struct inbox *inbox = open_maildir((struct inbox_options){0});
    struct notes notes = {0};

    drop("cur/old:2,S", "old", SINCE - 1, 999999999);
    drop("new/z any name", "1", 5, 0);
    drop("cur/y:2,S", "2", SINCE, 0);
    drop(".Junk/new/x", "3", SINCE, 1);
    drop("new/.a", "4", SINCE, 2);
    drop(".Spam/cur/b", "5", SINCE, 2);
    drop("tmp/unfinished", "no", SINCE, 0);
    shell("cd '%s'; mkdir folder; mkfifo pipe; ln -s nowhere link", scratch_path("in/new"));
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "1 2 3 4 5");
    ck_assert(notes.arrivals.at[0].received == 5 && !notes.arrivals.at[0].junk);
    ck_assert(notes.arrivals.at[2].junk && notes.arrivals.at[4].junk);
    ck_assert(file_exists(scratch_path("in/cur/z any name:2,")));
    ck_assert(file_exists(scratch_path("in/.Junk/new/x")));

    shell("cd '%s'; mv .a:2, .a:2,RS", scratch_path("in/cur"));
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "");
    ck_assert_str_eq(fetch_subjects(open_maildir((struct inbox_options){0}), &notes), "");
}

TEST(maildir_does_not_look_twice_at_what_is_done)
{
    struct inbox *inbox = open_maildir((struct inbox_options){.junk_folder = ""});
    struct notes notes = {0};

    drop("cur/a:2,", "a", SINCE, 0);
    drop(".Junk/new/x", "junk", SINCE, 0);
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "a");
    notes.questions = 0;
    drop("cur/b:2,", "b", SINCE, 0);
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "b");
    ck_assert_int_eq(notes.questions, 1);
}

TEST(a_mail_that_another_program_swaps_into_cur_is_found)
{
    struct inbox *inbox = open_maildir((struct inbox_options){0});
    struct notes notes = {0};

    drop("new/a", "a", SINCE, 0);
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "a");
    ck_assert_int_eq(unlink(scratch_path("in/cur/a:2,")), 0);
    drop("cur/b:2,S", "b", SINCE, 1);
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "b");
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "");
}

TEST(a_name_used_again_is_another_mail_and_replaces_none)
{
    struct inbox *inbox = open_maildir((struct inbox_options){0});
    struct notes notes = {0};

    for (int i = 0; i < 3; i++) {
        const char *subject = arena_printf(arena, "%d", i);

        drop("new/orders.eml", subject, SINCE, i);
        ck_assert_str_eq(fetch_subjects(inbox, &notes), subject);
    }
    ck_assert_int_eq(count_files(scratch_path("in/cur")), 3);
    ck_assert_str_eq(fetch_subjects(open_maildir((struct inbox_options){0}), &notes), "");
}

TEST(maildir_moves_and_deletes_only_what_was_kept)
{
    struct inbox *inbox =
        open_maildir((struct inbox_options){HANDLED_MOVE, .handled_folder = "Games/Done"});
    struct notes notes = {.refuse = "a"};

    drop("cur/old:2,", "old", SINCE - 1, 0);
    drop("new/a", "a", SINCE, 0);
    assert_refused(fetch(inbox, &notes), "the disk is full");
    notes.keep_anyway = true;
    assert_refused(fetch(inbox, &notes), "the disk is full");
    ck_assert(file_exists(scratch_path("in/new/a")));
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "");
    ck_assert(file_exists(scratch_path("in/.Games.Done/cur/a:2,")));

    drop("new/b", "b", SINCE, 0);
    drop(".Bin/new/c", "c", SINCE, 0);
    inbox = open_maildir((struct inbox_options){HANDLED_DELETE, .junk_folder = "Bin"});
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "b c");
    ck_assert_int_eq(count_files(scratch_path("in/new")), 0);
    ck_assert_int_eq(count_files(scratch_path("in/cur")), 1);
    ck_assert_int_eq(count_files(scratch_path("in/.Bin/new")), 1);
}

TEST(a_huge_empty_or_unreadable_file_blocks_no_other)
{
    struct inbox *inbox = open_maildir((struct inbox_options){0});
    struct notes notes = {0};
    const char *huge = drop("new/huge", "huge", 1, 0);
    const char *locked = drop("new/locked", "locked", 2, 0);
    bool root = geteuid() == 0;

    ck_assert_int_eq(truncate(huge, MAIL_LIMIT_BYTES + 1), 0);
    set_time(huge, 1, 0);
    set_time(scratch_file("in/new/empty", ""), 3, 0);
    drop("new/good", "good", 4, 0);
    ck_assert_int_eq(chmod(locked, 0), 0);
    if (root) {
        shell("chown -R %d '%s'", NOBODY, scratch_path("."));
        ck_assert_int_eq(seteuid(NOBODY), 0);
    }
    assert_refused(fetch(inbox, &notes), "locked: cannot read");
    ck_assert_int_eq(notes.arrivals.count, 4);
    ck_assert(notes.arrivals.at[0].too_large);
    ck_assert_str_eq(notes.arrivals.at[0].raw.data, "Subject: huge\n\n");
    assert_contains(notes.arrivals.at[1].unreadable, "Permission denied");
    assert_contains(notes.arrivals.at[3].raw.data, "good");
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "");
    ck_assert_int_eq(chmod(locked, 0600), 0);
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "locked");
    ck_assert(!root || seteuid(0) == 0);
}

TEST(a_maildir_that_is_gone_is_not_taken_for_empty)
{
    struct inbox *inbox = open_maildir((struct inbox_options){0});
    struct notes notes = {0};

    assert_ok(fetch(inbox, &notes));
    shell("rm -r '%s'", scratch_path("in"));
    assert_refused(fetch(inbox, &notes), "cannot read this Maildir");
}

TEST(waiting_on_a_maildir_ends_when_mail_comes)
{
    static const char *const ways[] = {"mv", "ln", "cp"};
    struct inbox *inbox = open_maildir((struct inbox_options){0});
    struct notes notes = {0};
    int wake[2];

    assert_ok(fetch(inbox, &notes) && maildir_deliver(scratch_path("in"), bytes_of("x"), err));
    ck_assert_int_lt(timed_wait(inbox, -1, LONG_WAIT), PROMPT);
    ck_assert_str_eq(fetch_subjects(inbox, &notes), "(none)");
    for (int i = 0; i < COUNT_OF(ways); i++) {
        shell("(sleep 0.05; %s '%s' '%s') &", ways[i],
              drop(arena_printf(arena, "tmp/%s", ways[i]), ways[i], SINCE, 0),
              scratch_path("in/new"));
        ck_assert_int_lt(timed_wait(inbox, -1, LONG_WAIT), PROMPT);
        ck_assert_str_eq(fetch_subjects(inbox, &notes), ways[i]);
    }
    assert_ok(fetch(inbox, &notes));
    ck_assert_int_ge(timed_wait(inbox, -1, 100), 99);
    ck_assert(pipe(wake) == 0 && write(wake[1], "!", 1) == 1);
    ck_assert_int_lt(timed_wait(inbox, wake[0], LONG_WAIT), PROMPT);
}
