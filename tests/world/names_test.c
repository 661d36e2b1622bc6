#include "support/small_game.h"
#include "support/test.h"

#include "scenario/scenario.h"

/* Red has a unit Guards, and blue a force and a unit of these names. */
static bool loads(const char *force, const char *unit)
{
    struct scenario scenario;
    const char *patch = arena_printf(
        arena,
        "{'sides': [{'id': 'red', 'treasury': 9}, {'id': 'blue'}], 'forces': ["
        "{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion', 'id': 'Guards'}]},"
        "{'id': '%s', 'side': 'blue', 'at': '0505', 'units': [{'type': 'legion', 'id': '%s'}]}]}",
        force, unit);

    return scenario_from_json(arena, small_scenario(patch), ".", &scenario, err);
}

TEST(no_side_may_hold_a_name_that_another_could_coin)
{
    assert_refused(loads("Guards", "Prima"), "blue has the name \"Guards\", which red could give");
    assert_refused(loads("Terror of red", "Prima"), "\"Terror of red\", which red");
    assert_refused(loads("Z", "Terror of red"), "\"Terror of red\", which red");
    assert_refused(loads("Z", "red-heavy-foot-2"), "\"red-heavy-foot-2\", which red");
    assert_refused(loads("red-legion-1", "Prima"), "\"red-legion-1\", which red");
}

TEST(a_side_may_hold_its_own_and_any_other)
{
    assert_ok(loads("Prima", "Prima"));
    assert_ok(loads("Terror of red of blue", "blue-legion-1"));
    assert_ok(loads("Guards 2", "red-banner-1"));
}
