/* Armies from the ruleset to the receipt and the report. What they do in play is in cases. */
#include "support/test.h"

#include "support/small_game.h"

#include "base/text.h"
#include "orders/orders.h"
#include "play/play.h"
#include "report/report.h"
#include "scenario/scenario.h"
#include "staff/forecast.h"

#define IMPERIAL(more) "{'forces': [], 'rules': {'extends': 'imperial', " more "}}"
#define WITH_UNITS(units)                                                                          \
    "{'rules': 'imperial', 'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': " units    \
    "}]}"
#define NEEDS "'die': 6, 'needs': {'E': 2, 'P': 3, 'R': 4, 'I': 5}"

TEST(what_cannot_work_is_refused_with_the_reason)
{
    static const char *const faults[][2] = {
        {IMPERIAL("'operations': null"), "/march/operations: there are no markers to spend"},
        {IMPERIAL("'march': {'sure': 0}"), "/march/results: its rows run up to \"sure\""},
        {IMPERIAL("'march': {'results': ['slwo']}"), "did you mean \"slow\"?"},
        {IMPERIAL("'march': {'slow': 0}"), "/march/slow"},
        {IMPERIAL("'operations': {'every': 0}"), "/operations/every"},
        {IMPERIAL("'operations': {'start': 4}"), "/operations/start: that is more than \"most\""},
        {IMPERIAL("'operations': {'intelligence': 4}"), "no HQ could pay that"},
        {IMPERIAL("'armies': {'conceal': false}"), "spies are sent to an HQ in sight"},
        {IMPERIAL("'units': {'corps-hq': null, 'supreme-hq': null}"),
         "/armies: it needs a unit type of the arm \"hq\""},
        {IMPERIAL("'units': {'cavalry': null, 'irregular-cavalry': null}"),
         "/recon: it needs a unit type of the arm \"cavalry\""},
        {IMPERIAL("'units': {'guards': {'supreme': true}}"), "only a type of the arm \"hq\""},
        {IMPERIAL("'battle': {'breach': null}"), "no battle could destroy it"},
        {IMPERIAL("'battle': {'system': 'none'}"), "/armies/combine: it works through the table"},
        {IMPERIAL("'intel': {'range': 0}"), "scouts must see the next cell"},
        {IMPERIAL("'supply': {'system': 'none'}"), "/demoralization/hunger_turns: turns out of"},
        {IMPERIAL("'demoralization': {'hunger_points': 8}"), "there is attrition only where"},
        {IMPERIAL("'demoralization': {'will': {'low': 125}}"), "\"low\" must be below \"high\""},
        {IMPERIAL("'recon': {'needs': {'I': null}}"), "/recon/needs"},
        {"{'forces': [], 'rules': {'extends': 'civil-war',"
         " 'demoralization': {'beaten': 20, 'share': 50, " NEEDS "}}}",
         "/demoralization: it works through the table of odds"},
        {WITH_UNITS("[{'type': 'corps-hq'}, {'type': 'redoubt'}]"), "never joins an army"},
        {WITH_UNITS("[{'type': 'infantry', 'hq': 'Gurko'}]"), "A has no such HQ"},
        {WITH_UNITS("[{'type': 'infantry', 'markers': 1}]"), "only an HQ does"},
        {WITH_UNITS("[{'type': 'corps-hq', 'markers': 4}]"), "at most 3 markers"},
    };
    struct scenario scenario;

    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(scenario_from_json(arena, small_scenario(faults[i][0]), ".", &scenario, err),
                       faults[i][1]);
}

static struct world *campaign(void)
{
    return small_world(
        "{'rules': 'imperial', 'forces': ["
        " {'id': 'Court', 'side': 'red', 'at': '0101', 'units': [{'type': 'supreme-hq', 'id': "
        "'Tsar'}]},"
        " {'id': 'West', 'side': 'red', 'at': '0101', 'units': [{'type': 'corps-hq', 'id': "
        "'Gurko'},"
        "   {'type': 'infantry', 'count': 10}, {'type': 'cavalry', 'id': 'Hussars'}]},"
        " {'id': 'East', 'side': 'red', 'at': '0101', 'units': ["
        "   {'type': 'corps-hq', 'id': 'Radetsky', 'markers': 0}, {'type': 'rifles', 'id': "
        "'Jagers'}]},"
        " {'id': 'Don', 'side': 'red', 'at': '0101', 'units': [{'type': 'cavalry', 'id': "
        "'Cossacks'}]},"
        " {'id': 'Works', 'side': 'red', 'at': '0101', 'units': [{'type': 'redoubt'}]},"
        " {'id': 'Widin', 'side': 'blue', 'at': '0104', 'units': [{'type': 'corps-hq', 'id': "
        "'Osman'},"
        "   {'type': 'militia', 'id': 'Redif'}]},"
        " {'id': 'Far', 'side': 'blue', 'at': '0505', 'units': [{'type': 'corps-hq', 'id': "
        "'Suleiman'}]}]}");
}

static const struct view *reds_view(const struct world *world)
{
    return view_build(arena, world, side_named(world, "red"));
}

static struct order_line last_line(const struct world *world, const char *mail)
{
    order_lines lines = orders_read(arena, reds_view(world), text_lines(arena, mail));

    return lines.at[lines.count - 1];
}

TEST(an_order_against_the_chain_of_command_is_refused_with_its_cause)
{
    static const char *const faults[][2] = {
        {"SPLIT West Gurko", "Gurko never leaves its army"},
        {"TRANSFER West Gurko TO Court", "Gurko never leaves its army"},
        {"JOIN East TO West", "only a supreme HQ may take other HQs into an army group, and Gurko"},
        {"JOIN Court TO West", "only a supreme HQ may take"},
        {"REJOIN East TO West", "only a supreme HQ may take"},
        {"JOIN Works TO West", "a fortification never joins an army"},
        {"JOIN West TO Works", "a fortification never joins an army"},
        {"JOIN East TO Court\nSPLIT Court Tsar", "Tsar never leaves its army"},
        {"JOIN East TO Court\nMOVE Radetsky S", "marches with the army group Court"},
        {"JOIN East TO Court\nJOIN West TO Court\nSPLIT Court Gurko Radetsky",
         "only under a supreme HQ"},
        {"MOVE Works S", "has a unit that cannot march"},
        {"OPERATIONS West", "say what the marker is for"},
        {"OPERATIONS West MARCH 4", "give the segments, from 1 to 3"},
        {"SPY West", "say which army"},
        {"SPY West ON Osmon", "did you mean \"Osman\"?"},
        {"SPY West ON Suleiman", "you know of no enemy HQ \"Suleiman\""},
        {"SPY West ON 0505", "you know of no enemy HQ at 0505"},
    };
    const struct world *world = campaign();

    for (int i = 0; i < COUNT_OF(faults); i++) {
        struct order_line line = last_line(world, faults[i][0]);

        ck_assert_msg(line.kind == LINE_MISTAKE, "%s was accepted", faults[i][0]);
        assert_contains(line.problem, faults[i][1]);
    }
    assert_contains(last_line(small_world("{}"), "RECON A").problem, "rules have no RECON");
}

TEST(a_sound_order_reads_back_the_same_and_an_idle_one_is_warned_of)
{
    static const char *const orders[][3] = {
        {"reconnoitre don", "RECON Don"},
        {"RECON Hussars", "RECON Hussars"},
        {"screen west none", "SCREEN West NONE"},
        {"operations gurko march 2 and 1", "OPERATIONS West MARCH 1 2"},
        {"OPERATIONS West MARCH NONE", "OPERATIONS West NONE"},
        {"spy court 0104", "SPY Court ON Osman"},
        {"RECON West", "RECON West", "cavalry in an army cannot scout"},
        {"SCREEN East", "SCREEN East", "it has no cavalry"},
        {"OPERATIONS Don MARCH", "OPERATIONS Don MARCH", "it has no HQ"},
        {"SPY East ON Osman", "SPY East ON Osman", "that takes 1 marker, and it has 0"},
        {"MOVE West S DROP Gurko S", "MOVE West S DROP Gurko S", "an HQ never leaves its army"},
    };
    const struct world *world = campaign();

    for (int i = 0; i < COUNT_OF(orders); i++) {
        struct order_line line = last_line(world, orders[i][0]);

        ck_assert_msg(line.kind == LINE_ORDER, "%s: %s", orders[i][0], line.problem);
        ck_assert_str_eq(line.text, orders[i][1]);
        ck_assert_str_eq(last_line(world, line.text).text, line.text);
        if (orders[i][2])
            assert_contains(line.warning, orders[i][2]);
        else
            ck_assert_pstr_eq(line.warning, NULL);
    }
}

static const struct outlook *outlook_of(const char *id, const char *mail)
{
    const struct world *world = campaign();
    order_list orders = {0};

    assert_ok(play_read_orders(arena, world, side_named(world, "red"), text_lines(arena, mail),
                               &orders, err));

    const struct forecast *forecast = forecast_make(arena, reds_view(world), orders, 1, err);

    assert_ok(forecast);
    EACH (force, forecast->forces)
        if (text_equal(force->id, id))
            return force->turns.at[0];
    ck_abort_msg("nothing is foretold of %s", id);
}

static int chance_astray(const char *mail)
{
    return chance_in_percent(outlook_of("West", mail)->astray);
}

/* Twelve units march at -3, so that half the faces fail, and on a forced march all but one. */
TEST(a_forecast_gives_the_chance_that_a_march_goes_wrong)
{
    ck_assert_int_eq(chance_astray("HOLD West"), 0);
    ck_assert_int_eq(chance_astray("MOVE West SE"), 50);
    ck_assert_int_eq(chance_astray("MOVE West SE NE SE"), 75);
    ck_assert_int_eq(chance_astray("MOVE West SE NE SE\nOPERATIONS West MARCH"), 50);
    ck_assert_int_eq(chance_astray("MOVE West SE NE SE\nOPERATIONS West MARCH 1 2"), 0);
    ck_assert_int_eq(
        chance_astray("MOVE West SE NE SE NE S\nOPERATIONS West MARCH 1 2\nFORCEMARCH West 2"), 83);
}

static int setbacks_of_east(const char *mail)
{
    return outlook_of("East", mail)->setbacks.count;
}

/* East has four units with two of West's, and twelve with ten. */
TEST(a_march_that_can_only_be_slow_is_no_warning)
{
#define EAST(foot) "TRANSFER West " #foot " infantry TO East\nMOVE East SE"
    ck_assert_int_gt(outlook_of("East", EAST(2))->astray, 0);
    ck_assert_int_eq(setbacks_of_east(EAST(10)), setbacks_of_east(EAST(2)) + 1);
}

static const char *report_after(struct world *world, const char *orders)
{
    const struct templates *templates = templates_load(arena, NULL, err);
    cJSON *data = json_object(arena);

    small_play(world, orders);
    assert_ok(report_describe(arena, templates, reds_view(world), data, err));

    const char *text = templates_render(arena, templates, "report", data, err);

    assert_ok(text);
    return text;
}

TEST(a_report_does_not_repeat_itself)
{
    const char *text = report_after(
        small_world(
            "{'rules': 'imperial', 'places': [{'id': 'Home', 'at': '0101', 'owner': 'red'}], "
            "'forces': ["
            " {'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'supreme-hq'},"
            "   {'type': 'infantry', 'count': 3}, {'type': 'cavalry', 'id': 'Don'}]},"
            " {'id': 'F', 'side': 'blue', 'at': '0103', 'units': [{'type': 'fortress'}]}]}"),
        "SPLIT A Don\nMOVE Don S S\nRECON Don\nRECON A\nMOVE A SE");

    assert_contains(text, "A detached Don.");
    assert_contains(text, "It scouted 0103, and");
    assert_contains(text, "had no body of troops there");
    assert_contains(text, "12000 men\n");
    assert_contains(text, "Every unit: draws on Home (0101)\n");
    assert_lacks(text, "set out as ordered");
}

TEST(a_report_shows_the_chain_of_command_and_what_spies_learnt)
{
    const char *text =
        report_after(campaign(), "JOIN East TO Court\nSPY Court ON Osman\nSCREEN Don");

    assert_contains(text, "Army group of Tsar (markers 2)");
    assert_contains(text, "Under it, Radetsky (markers 1): Jagers; strength");
    assert_contains(text, "Its size gives -3 on the march table");
    assert_contains(text, "Its cavalry has orders to screen");
    assert_contains(text, ", with Osman\n");
    assert_lacks(text, "seen: Osman");
    assert_lacks(text, "\n\n  - ");
    assert_contains(text, "The army of Osman, of blue, by spies: Redif, militia, class I");
    assert_contains(text, "The national will is steady.");
    assert_lacks(text, "Suleiman");
}
