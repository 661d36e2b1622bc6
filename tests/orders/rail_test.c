/* Railways and waterways from the scenario to the order sheet. What they do in play is in cases. */
#include "support/test.h"

#include "support/small_game.h"

#include "base/text.h"
#include "orders/orders.h"
#include "scenario/scenario.h"

#define SQUARES(more)                                                                              \
    "{'rules': 'civil-war', 'forces': [],"                                                         \
    " 'map': {'grid': 'square', 'legend': {'.': 'clear', '^': 'mountain', '~': 'sea'},"            \
    "         'rows': ['.....', '.....', '..^..', '.^..~', '....~'], " more "}}"

TEST(a_faulty_railway_or_waterway_is_refused_with_its_cause)
{
    static const char *const faults[][2] = {
        {SQUARES("'railways': [['0101', '0301']]"),
         "/map/railways/0/1: 0301 is not next to 0101; list every cell that the railway passes"},
        {SQUARES("'railways': [['0101']]"), "/map/railways/0: give at least 2 cells"},
        {SQUARES("'railways': [['0302', '0303']]"), "0303 is mountain, where no track can lie"},
        {SQUARES("'railways': [['0203', '0304']]"), "impassable ground bars the way"},
        {SQUARES("'waterways': [['0504', '0304']]"), "every cell that the waterway passes"},
        {SQUARES("'waterways': [['0504', '0404'], ['0202', '0302']]"),
         "/map/waterways/1: no ship can reach 0202"},
        {"{'map': {'waterways': [['0101', '0102']]}}", "these rules let no ship up a river"},
        {"{'victory': {'conditions': [{'side': 'red', 'laurels': 5}]}}",
         "/victory/conditions/0/laurels: the rules have no \"laurels\""},
    };
    struct scenario scenario;

    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(scenario_from_json(arena, small_scenario(faults[i][0]), ".", &scenario, err),
                       faults[i][1]);
}

TEST(idle_track_and_an_unknown_colour_are_warned_of)
{
    struct scenario scenario;
    cJSON *json = small_scenario("{'map': {'railways': [['0101', '0102']]},"
                                 " 'sides': [{'id': 'red', 'colour': 'gray'}, {'id': 'blue'}]}");

    assert_ok(scenario_from_json(arena, json, ".", &scenario, err));

    const char *warnings = text_join(arena, scenario_warnings(arena, &scenario), "\n");

    assert_contains(warnings, "the rules have no \"rail\", so nobody can ride");
    assert_contains(warnings,
                    "the colour of red is not one that maps have; did you mean \"grey\"?");
}

/* One line of 90 squares, whose last three are nearest to blue's city, and a spur beside it. */
static struct world *long_line(void)
{
    struct buffer row = {.arena = arena};
    struct buffer line = {.arena = arena};

    for (int column = 1; column <= 90; column++) {
        buffer_add_char(&row, '.');
        buffer_printf(&line, "%s'%02d01'", column > 1 ? ", " : "", column);
    }
    return small_world(arena_printf(
        arena,
        "{'rules': 'civil-war', 'map': {'grid': 'square', 'rows': ['%s', '%s'],"
        "   'railways': [[%s], ['0102', '0202']]},"
        " 'places': [{'id': 'West', 'at': '0101', 'owner': 'red'},"
        "   {'id': 'East', 'at': '8501', 'owner': 'red'}, {'id': 'End', 'at': '9001', 'owner': "
        "'blue'}],"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'infantry'}]},"
        "   {'id': 'Host', 'side': 'red', 'at': '0101', 'units': [{'type': 'cavalry', 'count': "
        "6}]},"
        "   {'id': 'Few', 'side': 'red', 'at': '0101', 'units': [{'type': 'infantry', 'men': "
        "499}]},"
        "   {'id': 'Off', 'side': 'red', 'at': '0502', 'units': [{'type': 'infantry'}]}]}",
        buffer_text(&row), buffer_text(&row), buffer_text(&line)));
}

TEST(a_ride_that_cannot_be_made_is_refused_with_its_cause)
{
    static const char *const refusals[][2] = {
        {"RAIL A TO 8201", "is 81 cells long, and a route by rail has at most 80"},
        {"RAIL A TO End", "the track at 8801 is not yours"},
        {"RAIL A TO 0202", "no railway joins West (0101) to 0202"},
        {"RAIL A TO Eats", "did you mean \"East\"?"},
        {"RAIL A TO West", "A is there already"},
        {"RAIL A", "say where A is to ride"},
        {"RAIL Off TO West", "0502, which has no railway"},
        {"RAIL Host TO 0501", "needs 18000 spaces, and your trains have 15000"},
        {"WRECK Few", "that takes 500 men"},
        {"REPAIR A", "the track at West (0101) is whole"},
    };
    const struct view *view = red_view(long_line());

    for (int i = 0; i < COUNT_OF(refusals); i++) {
        struct order_line line = orders_read(arena, view, text_lines(arena, refusals[i][0])).at[0];

        ck_assert_msg(line.problem, "%s was taken", refusals[i][0]);
        assert_contains(line.problem, refusals[i][1]);
    }
}

TEST(the_longest_ride_takes_two_turns_and_stays_on_the_order_sheet)
{
    struct world *world = long_line();

    small_play(world, "entrain A 8101");
    assert_contains(text_join(arena, orders_standing(arena, red_view(world)), "\n"),
                    "RAIL A TO 8101");
    small_play(world, "");
    ck_assert_int_eq(force_named(world, "A")->at, cell_named(world, "8101"));
    assert_contains(text_join(arena, orders_standing(arena, red_view(world)), "\n"), "HOLD A");
}
