/* How a case is read and judged. */
#include "support/test.h"

#include "support/small_game.h"

#include "play/case.h"

static struct verdict verdict;

static bool adjudicate(const char *patch)
{
    const char *text = json_text(arena, small_scenario(patch), JSON_INDENTED);
    struct scenario scenario;

    assert_ok(scenario_load(arena, scratch_file("case.json", text), &scenario, err));
    return case_adjudicate(arena, &scenario, &verdict, err);
}

TEST(a_case_that_cannot_be_played_is_told_why)
{
    static const char *const faults[][2] = {
        {"[]", "a case needs at least one turn"},
        {"{}", "/turns: expected a list"},
        {"[{'order': {}}]", "/turns/0/order: unknown key \"order\"; did you mean \"orders\"?"},
        {"[{'repeat': 0}]", "/turns/0/repeat: expected a whole number from 1"},
        {"[{}, {'orders': {'rde': []}}]", "/turns/1/orders/rde: there is no side \"rde\""},
        {"[{'orders': {'red': 'HOLD A'}}]", "/turns/0/orders/red: expected a list of orders"},
        {"[{'orders': {'red': ['HOLD Z']}}]", "/turns/0/orders/red: \"HOLD Z\": you have no force"},
        {"[{'orders': {'red': ['Hello']}}]", "/turns/0/orders/red: \"Hello\": no order"},
        {"[{'dice': {'battle.ods': 1}}]", "/turns/0/dice/battle.ods: the engine has no rule"},
        {"[{'dice': {'battle.odds': [1, 0]}}]", "/turns/0/dice/battle.odds: expected a whole"},
        {"[{'orders': {'red': ['MOVE A TO 0505']}, 'dice': {'battle.odds': 7}, 'repeat': 2}]",
         "/turns/0: the die of battle.odds reads 1 to 6"},
        {"[{'expect': {'state/turn': 1}}]", "/turns/0/expect: \"state/turn\" is no JSON pointer"},
        {"[{'events': {}}]", "/turns/0/events: expected a list"},
    };

    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(adjudicate(arena_printf(arena, "{'turns': %s}", faults[i][0])),
                       arena_printf(arena, "case.json: %s", faults[i][1]));
    assert_refused(adjudicate("{'victory': {'last_turn': 1}, 'turns': [{}, {}]}"),
                   "/turns/1: the game ended with turn 1");
}

TEST(each_expectation_that_fails_is_told)
{
    assert_ok(adjudicate(
        "{'turns': [{'orders': {'red': ['MOVE A S']}, 'repeat': 2,"
        "  'expect': {'/state/turn': 2, '/state/forces/A/at': '0102', '/state/forces/Z/at': null,"
        "             '/state/forces/B': null, '/state/forces/A/colour': 1},"
        "  'events': [{'rule': 'move.cost', 'force': 'A'}, {'rule': 'move.cost', 'force': 'Z'}],"
        "  'no_events': [{'rule': 'battle.odds'}, {'force': 'A', 'from': '0102'}]}]}"));
    ck_assert_int_eq(cJSON_GetArraySize(json_get(verdict.result, "turns")), 2);
    ck_assert_int_eq(verdict.failures.count, 5);
    assert_contains(verdict.failures.at[0], "/A/at: expected \"0102\", but found \"0103\"");
    assert_contains(verdict.failures.at[1], "/Z/at: expected nothing, but found \"0505\"");
    assert_contains(verdict.failures.at[2], "/colour: expected 1, but found nothing");
    assert_contains(verdict.failures.at[3], "/turns/0/events/1: no event matches");
    assert_contains(verdict.failures.at[4], "/turns/0/no_events/1: this event was not to happen");
}

TEST(a_misspelt_rule_that_would_pass_unnoticed_is_warned_of)
{
    assert_ok(adjudicate("{'covers': ['move.cots'],"
                         " 'turns': [{'no_events': [{'rule': 'supply.atrition'}]}]}"));
    ck_assert_int_eq(verdict.failures.count, 0);
    ck_assert_int_eq(verdict.warnings.count, 2);
    assert_contains(verdict.warnings.at[1], "did you mean \"supply.attrition\"?");
}

/* The case's expectations hold for about half of all seeds. */
static void assert_even_chance(const char *keys)
{
    int passed = 0;

    for (int seed = 0; seed < 30; seed++) {
        assert_ok(adjudicate(arena_printf(arena, "{'seed': '%d', %s}", seed, keys)));
        passed += !verdict.failures.count;
    }
    ck_assert_msg(passed >= 8 && passed <= 22, "%d of 30", passed);
}

TEST(the_seed_decides_which_of_two_equals_arrives_first)
{
    assert_even_chance(
        "'forces': [{'id': 'A', 'side': 'red', 'at': '0102', 'units': [{'type': 'legion'}]},"
        "           {'id': 'Z', 'side': 'blue', 'at': '0103', 'units': [{'type': 'legion'}]}],"
        "'turns': [{'orders': {'red': ['MOVE A S'], 'blue': ['MOVE Z N']},"
        "           'events': [{'rule': 'battle.odds', 'segment': 1, 'at': '0103'}]}]");
}

TEST(the_seed_decides_who_gets_a_depots_last_meal_after_a_forced_march)
{
    assert_even_chance(
        "'rules': {'supply': {'packs': 0}},"
        "'depots': [{'at': '0102', 'side': 'red', 'supply': 4}],"
        "'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]},"
        "           {'id': 'B', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]}],"
        "'turns': [{'orders': {'red': ['MOVE A FORAGE 10 S', 'FORCEMARCH A 2',"
        "                              'MOVE B FORAGE 10 S', 'FORCEMARCH B 2']},"
        "           'events': [{'rule': 'supply.eat', 'force': 'A', 'depot': 4}]}]");
}
