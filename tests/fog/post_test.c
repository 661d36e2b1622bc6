/* The trials of desk_test.c through the real host, with all that it puts in a mail. */
#include "fog/series.h"

#include "support/test.h"

#include "base/text.h"

#include <string.h>

enum { TRIALS = 2 };

/* Each must turn up among the parts compared: in the name of one, and in its contents. */
static const struct {
    const char *name;
    const char *words;
} expected[] = {
    {"report text", "SEGMENT 1"},         {"report application/json", "\"events\""},
    {"receipt text", "Would be refused"}, {"receipt text", "(you)"},
    {"receipt text", "FORECAST"},         {"report text/html", "<table"},
    {"report image/png map", "PNG"},      {"receipt text", "you have no force"},
};

static bool seen[COUNT_OF(expected)];

static void tick_off(struct parcel parcel)
{
    for (int i = 0; i < COUNT_OF(expected); i++)
        if (text_starts(parcel.name, expected[i].name) &&
            strstr(parcel.contents.data, expected[i].words))
            seen[i] = true;
}

TEST(no_secret_changes_any_part_of_any_mail_that_is_queued_for_a_side)
{
    scratch_path(""); /* so that the folder's name outlasts each trial's arena */
    hold_trials((struct plan){.medium = &by_post, .onlooker = tick_off}, TRIALS);
    hold_until_compared(TRIALS);
    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_msg(seen[i], "no %s with \"%s\" was compared", expected[i].name,
                      expected[i].words);
}
