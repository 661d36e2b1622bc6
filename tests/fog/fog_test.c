/* Change what a side cannot know, and nothing that it receives changes. See docs/fog.md. */
#include "fog/trial.h"

#include "support/test.h"

#include "base/shipped.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DESK_TRIALS = SECRETS, RULESET_TRIALS = 6, POST_TRIALS = 2, MOST_TRIALS = 2000 };

static struct plan plan;
static struct tally tally;

static void hold_trial(int seed)
{
    const char *difference = trial_run(plan, seed, &tally);

    if (difference)
        ck_abort_msg("%s", difference);
}

/* At least a third of the trials must come to a comparison, or the test would prove little. */
static void hold_trials(struct plan new_plan, int count)
{
    plan = new_plan;
    plan.turns = random_turns(2);
    tally = (struct tally){0};
    random_games(count, hold_trial);
    if (getenv("RANDOM_GAMES")) {
        printf("%s, %s: %d trials, %d compared over %d turns (%d with a change in sight), %lld "
               "bytes\n",
               plan.ruleset ? plan.ruleset : "random games",
               plan.medium == &by_post ? "by post" : "at the desk", tally.trials, tally.compared,
               tally.turns, tally.same_chit, tally.bytes);
        for (int i = 0; i < SECRETS; i++)
            printf("  %d %s\n", tally.by_secret[i], secrets[i].name);
        fflush(stdout);
    }
    ck_assert_int_ge(3L * tally.compared, tally.trials);
}

static void hold_until_compared(int secret, int held)
{
    for (int seed = secret; !tally.by_secret[secret] && seed < MOST_TRIALS; seed += SECRETS)
        if (seed >= held)
            random_game(seed, hold_trial);
    ck_assert_msg(tally.by_secret[secret], "no trial with %s was compared", secrets[secret].name);
}

TEST(no_secret_of_a_random_game_changes_what_a_side_is_told)
{
    hold_trials((struct plan){.medium = &at_the_desk}, DESK_TRIALS);
    for (int i = 0; i < SECRETS; i++)
        hold_until_compared(i, DESK_TRIALS);
}

TEST(nor_does_one_under_any_shipped_ruleset)
{
    text_list rulesets = shipped_names(arena, "etc/rules/", ".json");

    ck_assert_int_gt(rulesets.count, 0);
    EACH (ruleset, rulesets)
        hold_trials((struct plan){ruleset, .medium = &at_the_desk}, RULESET_TRIALS);
}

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

TEST(nor_any_part_of_any_mail_that_the_host_queues_for_it)
{
    scratch_path(""); /* so that the folder's name outlasts each trial's arena */
    hold_trials((struct plan){.medium = &by_post, .onlooker = tick_off}, POST_TRIALS);
    for (int i = 0; i < POST_TRIALS; i++)
        hold_until_compared(i, POST_TRIALS);
    for (int i = 0; i < COUNT_OF(expected); i++)
        ck_assert_msg(seen[i], "no %s with \"%s\" was compared", expected[i].name,
                      expected[i].words);
}
