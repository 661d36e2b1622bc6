/* The bot under rules with armies, the march table and reconnaissance. */
#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "base/text.h"
#include "staff/bot.h"

#include <string.h>

#define FORCE(id, side, at, units)                                                                 \
    "{'id': '" id "', 'side': '" side "', 'at': '" at "', 'units': [" units "]},"
#define UNIT(type, id) "{'type': '" type "', 'id': '" id "'}"
#define FOOT(count) "{'type': 'infantry', 'count': " #count "}"
#define ARMY(id, side, at, units) FORCE(id, side, at, UNIT("corps-hq", id) "," units)
#define GROUP(at, units) FORCE("King", "red", at, UNIT("supreme-hq", "King") "," units)
#define HORSE(id, side, at) FORCE(id, side, at, UNIT("cavalry", id))

/* A strip of open country, with red's Home at one end and blue's richer Prize at the other. */
static struct world *campaign(const char *forces)
{
    return random_begin(
        json_of(arena_printf(
            arena,
            "{'rules': {'extends': 'imperial', 'operations': {'start': 2, 'every': 1, 'most': 3}},"
            " 'sides': [{'id': 'red'}, {'id': 'blue'}],"
            " 'map': {'legend': {'.': 'clear'},"
            "         'rows': ['...', '...', '...', '...', '...', '...', '...', '...', '...']},"
            " 'places': [{'id': 'Home', 'at': '0201', 'owner': 'red', 'points': 1},"
            "            {'id': 'Prize', 'at': '0208', 'owner': 'blue', 'points': 3}],"
            " 'forces': [%.*s]}",
            (int)strlen(forces) - 1, forces)),
        0);
}

static const char *red_orders(const struct world *world)
{
    text_list lines = bot_orders(arena, view_build(arena, world, side_named(world, "red")),
                                 (struct spared){0}, "calm");

    return arena_printf(arena, "%s\n", text_join(arena, lines, "\n"));
}

static void let_red_play(struct world *world, int turns)
{
    while (world->turn < turns)
        small_play(world, red_orders(world));
}

TEST(an_army_is_kept_to_the_size_at_which_it_cannot_go_astray)
{
    struct world *large = campaign(ARMY("A", "red", "0201", FOOT(9)));
    struct world *small =
        campaign(ARMY("A", "red", "0201", FOOT(2)) FORCE("B", "red", "0201", FOOT(2)));

    let_red_play(large, 1);
    let_red_play(small, 1);
    ck_assert_int_eq(force_named(large, "A")->units.count, 7);
    ck_assert_int_eq(force_named(small, "A")->units.count, 5);
}

TEST(slow_militia_is_dropped_in_a_town_before_a_long_march)
{
#define SLOWED(at) ARMY("A", "red", at, FOOT(2) "," UNIT("militia", "M"))
    struct world *world = campaign(SLOWED("0201"));

    assert_contains(red_orders(world), "MOVE A DROP M 0202");
    let_red_play(world, 2);
    ck_assert_int_eq(force_named(world, "M")->units.count, 1);
    assert_lacks(red_orders(campaign(SLOWED("0202"))), "DROP");
}

TEST(militia_keep_their_town_and_a_fortress_does_not_lie_in_wait)
{
    assert_lacks(red_orders(campaign(FORCE("M", "red", "0201", UNIT("militia", "M")))), "MOVE");
    assert_lacks(red_orders(campaign(FORCE("F", "red", "0201", UNIT("fortress", "F"))
                                         HORSE("Z", "blue", "0203"))),
                 "INTERCEPT");
}

TEST(armies_form_a_group_only_under_a_supreme_hq_and_against_a_stronger_enemy)
{
#define TWO GROUP("0201", FOOT(2)) ARMY("A", "red", "0201", FOOT(2))
#define ENEMY ARMY("Z", "blue", "0204", FOOT(3))
    ck_assert(!strstr(red_orders(campaign(TWO)), "JOIN"));
    assert_contains(red_orders(campaign(TWO ENEMY)), "JOIN A TO King\n");
    ck_assert(!strstr(red_orders(campaign(ARMY("A", "red", "0201", FOOT(2))
                                              ARMY("B", "red", "0201", FOOT(2)) ENEMY)),
                      "JOIN"));
}

TEST(markers_go_on_the_rolls_that_could_send_a_force_astray)
{
    assert_contains(red_orders(campaign(GROUP("0201", FOOT(8)))), "OPERATIONS King MARCH");
    ck_assert(!strstr(red_orders(campaign(GROUP("0201", FOOT(6)))), "OPERATIONS"));
}

TEST(an_army_sends_out_one_of_its_cavalry_and_screens_with_the_other)
{
    const char *orders = red_orders(campaign(ARMY(
        "A", "red", "0201", FOOT(2) "," UNIT("cavalry", "C1") "," UNIT("cavalry", "C2")) ENEMY));

    assert_contains(orders, "SPLIT A C1\n");
    assert_contains(orders, "RECON C1\n");
    assert_contains(orders, "SCREEN A\n");
}

TEST(scouts_ride_up_to_a_garrison_and_back_but_keep_clear_of_an_army)
{
#define SCOUTING ARMY("A", "red", "0201", FOOT(1)) HORSE("C", "red", "0205")
    assert_contains(red_orders(campaign(SCOUTING FORCE("Z", "blue", "0208", FOOT(1)))),
                    "MOVE C 0206 0207 0206 0205\n");
    ck_assert(!strstr(red_orders(campaign(SCOUTING ARMY("Z", "blue", "0208", FOOT(1)))),
                      "MOVE C 0206 0207"));
}

TEST(it_spies_on_an_army_once_and_attacks_when_the_list_shows_it_weak)
{
    /* Their chit is that of troops twice as strong. */
    struct world *world = campaign(ARMY("A", "red", "0201", FOOT(3)) ARMY(
        "Z", "blue", "0204", "{'type': 'militia', 'count': 5}"));

    assert_contains(red_orders(world), "SPY A ON Z\n");
    ck_assert(!strstr(red_orders(world), "MOVE A 0202 0203 0204\n"));
    small_play(world, "SPY A ON Z");
    ck_assert(!strstr(red_orders(world), "SPY"));
    assert_contains(red_orders(world), "MOVE A 0202 0203 0204\n");
    assert_contains(red_orders(world), "STANCE A INTERCEPT\n");
}

TEST(a_garrison_that_nobody_has_scouted_is_taken_for_a_fortress)
{
#define GARRISON FORCE("Z", "blue", "0208", UNIT("militia", "Z"))
    ck_assert(!strstr(red_orders(campaign(ARMY("A", "red", "0205", FOOT(2)) GARRISON)), "0208"));
    assert_contains(red_orders(campaign(ARMY("A", "red", "0205", FOOT(4)) GARRISON)), "0208");
}

TEST(troops_with_no_hq_march_to_an_army_and_join_it)
{
    struct world *world =
        campaign(ARMY("A", "red", "0208", FOOT(2)) FORCE("B", "red", "0201", FOOT(1)));

    let_red_play(world, 5);
    ck_assert_int_eq(force_named(world, "A")->units.count, 4);
}
