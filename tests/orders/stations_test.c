#include "support/small_battle.h"
#include "support/test.h"

#include "base/text.h"
#include "orders/orders.h"

static const char corps[] =
    "{'map': {'rows': ['...', '..^', '...']},"
    " 'forces': [{'id': 'I Corps', 'side': 'red', 'at': '0202',"
    "             'units': [{'type': 'infantry', 'id': 'US1IN'}, {'type': 'corps-hq', 'id': "
    "'US1CQ'},"
    "                       {'type': 'infantry', 'id': 'US2IN', 'men': 499}]},"
    "            {'id': 'US3IN', 'side': 'red', 'at': '0101',"
    "             'units': [{'type': 'infantry', 'id': 'US3IN', 'men': 500},"
    "                       {'type': 'cavalry', 'id': 'US4CV'}]},"
    "            {'id': 'Z', 'side': 'blue', 'at': '0202', 'units': [{'type': 'infantry', 'id': "
    "'CS1IN'}]}]}";

static struct order_line read_in(const struct world *world, const char *text)
{
    return orders_read(arena, view_build(arena, world, side_named(world, "red")),
                       text_lines(arena, text))
        .at[0];
}

TEST(each_is_read_as_typed_and_reads_back)
{
    static const char *const lines[][2] = {
        {"place us1in at 7-12.", "PLACE \"I Corps\" US1IN 7-12"},
        {"PLACE I Corps 0-0", "PLACE \"I Corps\" 0-0"},
        {"PLACE US3IN US3IN none", "PLACE US3IN US3IN NONE"},
        {"face US4CV north-east", "FACE US3IN US4CV NE"},
        {"AIM US3IN 3-4", "AIM US3IN 3-4"},
        {"Attitude I Corps last ditch", "ATTITUDE \"I Corps\" LAST-DITCH"},
        {"RANK US2IN 3", "RANK \"I Corps\" US2IN 3"},
        {"ENTRENCH US3IN all round", "FORTIFY US3IN ALL"},
        {"FORTIFY US1IN W", "FORTIFY \"I Corps\" US1IN W"},
        {"ATTACK I Corps", "ATTACK \"I Corps\""},
        {"INVEST I Corps", "BESIEGE \"I Corps\""},
    };
    const struct world *world = small_battle("clear", 1, 1, corps);

    for (int i = 0; i < COUNT_OF(lines); i++) {
        for (int form = 0; form < 2; form++) {
            struct order_line line = read_in(world, lines[i][form]);

            ck_assert_msg(line.kind == LINE_ORDER, "%s: %s", lines[i][form], line.problem);
            ck_assert_str_eq(line.text, lines[i][1]);
        }
    }
    ck_assert_str_ne(read_in(world, "RANK US1IN 1").subject,
                     read_in(world, "RANK US2IN 1").subject);
}

TEST(a_bad_one_is_refused_and_a_doubtful_one_warned_of)
{
    static const char *const refusals[][2] = {
        {"PLACE US1IN 15-2", "from 0 to 14"},
        {"PLACE US1IN", "a column and a row"},
        {"PLACE CS1IN 7-7", "you have no force"},
        {"FACE US1IN left", "say which way"},
        {"ATTITUDE US1IN bold", "ASSAULT, ATTACK, DEFEND, LAST-DITCH, SKIRMISH or EVADE"},
        {"RANK US1IN 4", "from 1 to 3"},
        {"FORTIFY US2IN N", "500 men"},
        {"FORTIFY US1IN sideways", "does not belong here"},
        {"ATTACK US3IN", "shares its cell with no enemy"},
    };
    const struct world *world = small_battle("clear", 1, 1, corps);

    for (int i = 0; i < COUNT_OF(refusals); i++)
        assert_contains(read_in(world, refusals[i][0]).problem, refusals[i][1]);
    assert_contains(read_in(world, "FORTIFY I Corps").warning, "US2IN will not dig");
    assert_contains(read_in(world, "PLACE US1IN 14-7").warning, "that spot is crag");
    assert_contains(read_in(world, "BESIEGE US3IN").warning, "you know of no enemy");
}

TEST(an_order_for_a_brigade_overrides_that_for_its_force_in_either_sequence)
{
    struct world *world = small_battle("clear", 1, 1, corps);

    small_play(world, "RANK US1IN 1\nRANK I Corps 2\nRANK US2IN 1\nRANK US2IN 3");

    unit_list units = force_named(world, "I Corps")->units;

    ck_assert(units.at[0]->rank == 2 && units.at[1]->rank == 1 && units.at[2]->rank == 3);
}

TEST(a_brigade_that_marches_off_alone_takes_its_spot_where_it_arrives)
{
    struct world *world = small_battle("clear", 1, 1, corps);

    small_play(world, "PLACE US1IN 2-9\nMOVE US1IN S");
    ck_assert_int_eq(force_named(world, "US1IN")->at, cell_named(world, "0203"));
    ck_assert_str_eq(spot_label(force_named(world, "US1IN")->units.at[0]->spot), "2-9");
}

TEST(with_no_field_the_keywords_are_everyday_words)
{
    ck_assert_int_eq(read_in(small_world("{}"), "Face it, we are lost").kind, LINE_CHATTER);
}
