/* What a receipt's forecast says. */
#include "host/foretelling_words.h"

#include "support/small_game.h"
#include "support/test.h"

#include "base/text.h"

/* clang-format off */
static const char campaign[] =
    "{'map': {'legend': {'~': 'sea'}, 'rows': ['..~~.', '..~~.', '..~~.', '..~~.', '..~~.']},"
    " 'sides': [{'id': 'red', 'treasury': 40}, {'id': 'blue'}],"
    " 'places': ["
    "  {'id': 'Ostia', 'at': '0201', 'owner': 'red', 'port': true, 'levy': 8,"
    "   'recruits': ['legion', 'heavy-cavalry']},"
    "  {'id': 'Capua', 'at': '0103', 'owner': 'blue'},"
    "  {'id': 'Utica', 'at': '0503', 'owner': 'blue', 'port': true}],"
    " 'forces': ["
    "  {'id': 'A', 'side': 'red', 'at': '0201', 'units': [{'type': 'legion', 'count': 2}]},"
    "  {'id': 'C', 'side': 'red', 'at': '0105', 'units': [{'type': 'heavy-cavalry'}]},"
    "  {'id': 'F', 'side': 'red', 'at': '0201', 'units': [{'type': 'warship', 'count': 2}]},"
    "  {'id': 'Z', 'side': 'blue', 'at': '0503', 'units': [{'type': 'legion'}]}]}";

static const char siege[] =
    "{'places': [{'id': 'Capua', 'at': '0102', 'owner': 'blue', 'walls': 3}],"
    " 'forces': ["
    "  {'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion', 'count': 4}]},"
    "  {'id': 'Z', 'side': 'blue', 'at': '0102', 'stance': 'defend',"
    "   'units': [{'type': 'legion', 'count': 4}]}]}";
/* clang-format on */

static const char *told_to(const struct world *world, const char *side, const char *mail)
{
    const struct view *view = view_build(arena, world, side_named(world, side));
    struct foretelling foretelling = {view,
                                      .lines = orders_read(arena, view, text_lines(arena, mail))};
    order_list orders = {0};
    cJSON *told = json_object(arena);

    EACH (line, foretelling.lines) {
        ck_assert_msg(line.kind == LINE_ORDER, "%s: %s", line.typed, line.problem);
        list_add(arena, &orders, line.order);
    }

    const struct forecast *forecast = forecast_make(arena, view, orders, 3, err);
    const struct templates *templates = templates_load(arena, NULL, err);

    assert_ok(forecast && templates &&
              foretelling_word(templates, &foretelling, forecast, told, err));
    return json_text(arena, told, JSON_COMPACT);
}

TEST(an_order_that_will_lapse_is_warned_of_with_the_reason)
{
    static const char *const doubts[][2] = {
        {"SUMMON A", "at Ostia (0201), where you know of no place to take"},
        {"MOVE A TO Capua\nSUMMON A", "\"warnings\":[]"},
        {"MOVE C TO Capua\nBESIEGE C", "C will not carry out its BESIEGE: it has too little"},
        {"EMBARK A ON F\nMOVE F TO Utica\nSUMMON A", "Utica (0503) has a garrison"},
        {"RECRUIT 3 legion AT Ostia", "of legion at Ostia (0201) will raise only 2: this year's"},
        {"DONATIVE 25\nRECRUIT legion AT Ostia", "the treasury will be too low"},
    };
    const struct world *world = small_world(campaign);

    for (int i = 0; i < COUNT_OF(doubts); i++)
        assert_contains(told_to(world, "red", doubts[i][0]), doubts[i][1]);
}

TEST(a_place_that_was_summoned_is_not_to_be_summoned_again_within_the_year)
{
    struct world *world = small_world(campaign);

    small_play(world, "MOVE A TO Capua\nSUMMON A");
    assert_contains(told_to(world, "red", "SUMMON A"), "you have summoned Capua (0103) too lately");
}

TEST(passengers_are_told_of_with_their_fleet)
{
    assert_contains(told_to(small_world(campaign), "red", "EMBARK A ON F\nMOVE F TO 0501"),
                    "A, aboard F, will land at 0501 in segment 1.");
}

TEST(both_sides_of_a_siege_are_foretold)
{
    struct world *world = small_world(siege);

    small_play(world, "MOVE A S\nBESIEGE A");
    ck_assert(force_named(world, "Z")->besieged);
    assert_contains(told_to(world, "red", "BESIEGE A"), "It will besiege the place.");
    assert_lacks(told_to(world, "red", "BESIEGE A"), "will meet");
    assert_contains(told_to(world, "blue", "HOLD Z"),
                    "live off the town, eat 32 SP from their packs");
    assert_contains(told_to(world, "blue", "MOVE Z S"), "it is besieged");
    assert_contains(told_to(world, "blue", "SALLY Z"), "Z will meet forces of red at Capua");
}

TEST(a_large_side_is_told_of_some_forces_and_how_many_more)
{
    struct buffer forces = {.arena = arena};
    struct buffer mail = {.arena = arena};

    for (int i = 0; i < 45; i++) {
        buffer_printf(&forces,
                      "%s{'id': 'F%d', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]}",
                      i ? "," : "", i);
        buffer_printf(&mail, "HOLD F%d\n", i);
    }

    const struct world *world =
        small_world(arena_printf(arena, "{'forces': [%s]}", buffer_text(&forces)));

    assert_contains(told_to(world, "red", buffer_text(&mail)),
                    "Warnings left out: 25. Forces left out: 5;");
}
