#include "fog/series.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_MORE_TRIALS = 100 * SECRETS };

static struct plan plan;
static struct tally tally;
static int differences;
static int next_seed;

static bool is_long_run(void)
{
    return getenv("RANDOM_GAMES");
}

static void hold_trial(int seed)
{
    const char *difference = trial_run(plan, seed, &tally);

    /* A long run goes on, so as to show them all. */
    if (difference && is_long_run())
        printf("%s\n", difference);
    else if (difference)
        ck_abort_msg("%s", difference);
    next_seed = MAX(next_seed, seed + 1);
    differences += difference != NULL;
}

void hold_trials(struct plan series, int count)
{
    plan = series;
    next_seed = 0;
    plan.turns = random_turns(2);
    tally = (struct tally){0};
    ck_assert_int_eq(setvbuf(stdout, NULL, _IOLBF, 0), 0);
    random_games(count, hold_trial);
    if (is_long_run()) {
        printf("%s, %s: %d trials, %d compared over %d turns (%d with a change in sight), %lld "
               "bytes\n",
               plan.ruleset ? plan.ruleset : "random games",
               plan.medium == &by_post ? "by post" : "at the desk", tally.trials, tally.compared,
               tally.turns, tally.same_chit, tally.bytes);
        for (int i = 0; i < SECRETS; i++)
            printf("  %d %s\n", tally.by_secret[i], secrets[i].name);
    }
    ck_assert_int_eq(differences, 0);
    ck_assert_int_ge(3L * tally.compared, tally.trials);
}

void hold_until_compared(int secrets_wanted)
{
    int first = next_seed;

    for (int seed = first; seed < first + MOST_MORE_TRIALS; seed++)
        if (seed % SECRETS < secrets_wanted && !tally.by_secret[seed % SECRETS])
            random_game(seed, hold_trial);
    ck_assert_int_eq(differences, 0);
    for (int i = 0; i < secrets_wanted; i++)
        ck_assert_msg(tally.by_secret[i], "no trial with %s was compared", secrets[i].name);
}
