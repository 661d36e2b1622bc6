/* Change what a side cannot know, and nothing that it is told changes. */
#include "fog/series.h"

#include "support/test.h"

#include "base/shipped.h"

enum { RULESET_TRIALS = 6 };

TEST(no_secret_of_a_random_game_changes_what_a_side_is_told)
{
    hold_trials((struct plan){.medium = &at_the_desk}, SECRETS);
    hold_until_compared(SECRETS);
}

TEST(nor_does_one_with_railways_rivers_and_laurels)
{
    hold_trials((struct plan){.medium = &at_the_desk, .rail = true}, 2 * SECRETS);
}

TEST(nor_does_one_with_armies_scouts_and_spies)
{
    hold_trials((struct plan){.medium = &at_the_desk, .armies = true}, SECRETS);
}

TEST(nor_does_one_with_close_combat)
{
    hold_trials((struct plan){.medium = &at_the_desk, .melee = true}, SECRETS);
}

TEST(nor_does_one_under_any_shipped_ruleset)
{
    text_list rulesets = shipped_rulesets(arena);

    ck_assert_int_gt(rulesets.count, 0);
    EACH (ruleset, rulesets)
        hold_trials((struct plan){ruleset, .medium = &at_the_desk}, RULESET_TRIALS);
}
