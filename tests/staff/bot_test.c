#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "base/text.h"
#include "play/play.h"
#include "staff/bot.h"

#define FORCE(id, side, at, units)                                                                 \
    "{'id': '" id "', 'side': '" side "', 'at': '" at "', 'units': [" units "]}"
#define LEGIONS(count) "{'type': 'legion', 'count': " #count "}"
#define LEGEND "'legend': {'.': 'clear', 'd': 'desert', '~': 'sea', '^': 'mountain'}"

static text_list orders_of(const struct world *world, int side, const char *given)
{
    return bot_orders(arena, view_build(arena, world, side),
                      (struct spared){.given = text_lines(arena, given)}, "calm");
}

static const char *red_orders(const struct world *world, const char *given)
{
    return arena_printf(arena, "%s\n",
                        text_join(arena, orders_of(world, side_named(world, "red"), given), "\n"));
}

/* Red's bot against a blue that does nothing. Gives the stacking that red lost to hunger. */
static fixed let_red_play(struct world *world, int turns)
{
    fixed starved = 0;

    while (world->turn < turns) {
        small_play(world, red_orders(world, ""));
        EACH (event, world->events)
            if (text_equal(event->rule, "unit.loss") && event->side == side_named(world, "red") &&
                text_equal(event->facts.at[0].value.text, "supply.attrition"))
                starved += event->facts.at[1].value.number;
    }
    return starved;
}

static bool red_holds(const struct world *world, const char *cell)
{
    const struct place *place = world->setting->map.cells[cell_named(world, cell)].place;

    return world_holding(world, place)->owner == side_named(world, "red");
}

TEST(it_takes_a_town_by_summons_or_siege_and_then_the_next)
{
    struct world *world = small_world(
        "{'places': [{'id': 'Near', 'at': '0103', 'owner': 'blue'}, {'id': 'Far', 'at': '0501'}],"
        " 'forces': [" FORCE("A", "red", "0101", LEGIONS(4)) "]}");

    assert_contains(red_orders(world, ""), "MOVE A 0102 0103\nSUMMON A\n");
    let_red_play(world, 8);
    ck_assert(red_holds(world, "Near") && red_holds(world, "Far"));
}

TEST(it_attacks_the_weak_and_keeps_away_from_the_strong)
{
    struct world *weak = small_world("{'forces': [" FORCE("A", "red", "0303", LEGIONS(4)) "," FORCE(
        "Z", "blue", "0305", LEGIONS(1)) "]}");
    struct world *strong = small_world("{'forces': [" FORCE(
        "A", "red", "0303", LEGIONS(1)) "," FORCE("Z", "blue", "0305", LEGIONS(4)) "]}");

    assert_contains(red_orders(weak, ""), "MOVE A 0304 0305\n");
    assert_contains(red_orders(strong, ""), "STANCE A EVADE");
    let_red_play(strong, 1);
    ck_assert_int_gt(grid_distance(&strong->setting->map.grid, force_named(strong, "A")->at,
                                   cell_named(strong, "0305")),
                     2);
}

TEST(it_goes_round_a_desert_that_would_starve_it)
{
    struct world *world = small_world(
        "{'map': {" LEGEND ", 'rows': ['...', 'dd.', 'dd.', 'dd.', 'dd.', 'dd.', '...']},"
        " 'places': [{'id': 'Oasis', 'at': '0107'}],"
        " 'forces': [" FORCE("A", "red", "0101", LEGIONS(5)) "]}");

    ck_assert_int_eq(let_red_play(world, 8), 0);
    ck_assert(red_holds(world, "Oasis"));
}

#define FOOT(count) "{'type': 'light-foot', 'count': " #count "}"
#define TWO_BANDS FORCE("A", "red", "0101", FOOT(3)) "," FORCE("B", "red", "0301", FOOT(2))

TEST(it_gathers_small_forces_into_one_that_can_besiege)
{
    struct world *world =
        small_world("{'places': [{'id': 'Town', 'at': '0505'}], 'forces': [" TWO_BANDS "]}");

    let_red_play(world, 10);
    ck_assert_int_eq(world->forces.count, 1);
    ck_assert(red_holds(world, "Town"));
}

TEST(it_fetches_an_army_with_a_fleet_and_lands_it_overseas)
{
    struct world *world =
        small_world("{'map': {" LEGEND ", 'rows': ['..~~~.', '..~~~.', '..~~~.', '..~~~.']},"
                    " 'places': [{'id': 'Home', 'at': '0202', 'owner': 'red', 'port': true},"
                    "            {'id': 'Isle', 'at': '0603', 'owner': 'blue', 'points': 5}],"
                    " 'forces': [" FORCE("A", "red", "0104", LEGIONS(3)) "," FORCE(
                        "F", "red", "0401", "{'type': 'warship', 'count': 3}") "]}");

    let_red_play(world, 8);
    ck_assert(red_holds(world, "Isle"));
}

TEST(it_leaves_a_garrison_in_a_place_that_decides_the_war)
{
    struct world *world = small_world(
        "{'places': [{'id': 'Home', 'at': '0101', 'owner': 'red'}, {'id': 'Town', 'at': '0104'}],"
        " 'victory': {'conditions': [{'side': 'blue', 'hold': ['Home']}]},"
        " 'forces': [" FORCE("A", "red", "0101", LEGIONS(4)) "]}");

    let_red_play(world, 2);
    ck_assert_int_eq(force_named(world, "A")->at, cell_named(world, "0104"));
    ck_assert_int_eq(force_named(world, "A-legion-1")->at, cell_named(world, "0101"));
}

static const char rich_red[] =
    "{'sides': [{'id': 'red', 'treasury': 100}, {'id': 'blue'}],"
    " 'places': [{'id': 'Home', 'at': '0101', 'owner': 'red', 'recruits': ['legion'], 'levy': 8},"
    "            {'id': 'Town', 'at': '0104'}],"
    " 'forces': [" FORCE("A", "red", "0101", LEGIONS(2)) "," FORCE("B", "red", "0101",
                                                                   LEGIONS(1)) "]}";

TEST(it_recruits_what_the_levy_allows_and_joins_forces_that_stand_together)
{
    const char *orders = red_orders(small_world(rich_red), "");

    assert_contains(orders, "RECRUIT 2 legion AT Home");
    assert_contains(orders, "JOIN B TO A");
}

TEST(it_leaves_alone_what_a_player_has_ordered)
{
    const char *orders = red_orders(small_world(rich_red), "HOLD A\nDONATIVE 5");

    assert_contains(orders, "MOVE B ");
    assert_lacks(orders, " A ");
    assert_lacks(orders, " A\n");
    assert_lacks(orders, "RECRUIT");
}

TEST(a_hidden_force_changes_none_of_its_orders)
{
#define GAME(more)                                                                                 \
    "{'rules': {'intel': {'range': 1}}, 'places': [{'id': 'Town', 'at': '0105'}],"                 \
    " 'forces': [" FORCE("A", "red", "0101", LEGIONS(2)) more "]}"
    const char *alone = red_orders(small_world(GAME("")), "");

    ck_assert_str_eq(alone,
                     red_orders(small_world(GAME("," FORCE("Z", "blue", "0103", LEGIONS(9)))), ""));
    ck_assert_str_ne(alone,
                     red_orders(small_world(GAME("," FORCE("Z", "blue", "0102", LEGIONS(9)))), ""));
}

TEST(every_line_that_it_writes_in_generated_games_is_an_order)
{
    enum { GAMES = 20, TURNS = 8 };
    int written = 0;

    for (int seed = 0; seed < GAMES; seed++) {
        struct world *world = random_begin(random_scenario(seed), seed);
        struct dice dice = random_dice(seed);

        while (world->turn < TURNS && !world_has_ended(world)) {
            order_list orders = {0};

            /* A turn of random orders now and then leaves it positions that it would never choose.
             */
            if (world->turn % 3 == 0) {
                random_play(world, seed);
                continue;
            }
            EACH (side, world->sides)
                ck_assert_msg(play_read_orders(arena, world, side->id,
                                               orders_of(world, side->id, ""), &orders, err),
                              "seed %d, turn %d: %s", seed, world->turn + 1, err->text);
            written += orders.count;
            assert_ok(engine_play(world, orders, &dice, NULL, err));
        }
    }
    ck_assert_int_gt(written, (intmax_t)GAMES * TURNS);
}

/* Red's works at the west end of 40 squares of blue's soil, and blue's town at the east end. */
static struct world *long_road(const char *forces)
{
    return random_begin(
        json_of(arena_printf(
            arena,
            "{'rules': 'civil-war', 'sides': [{'id': 'red'}, {'id': 'blue'}],"
            " 'map': {'grid': 'square', 'legend': {'.': 'clear'},"
            "         'rows': ['........................................']},"
            " 'regions': [{'id': 'North', 'owner': 'red', 'cells': ['0101']},"
            "             {'id': 'South', 'owner': 'blue', 'cells': 'all'}],"
            " 'places': [{'id': 'Works', 'at': '0101', 'owner': 'red', 'manufacturing': 3},"
            "            {'id': 'Prize', 'at': '4001', 'owner': 'blue'}], 'forces': [%s]}",
            forces)),
        0);
}

static int hungry_turns(struct world *world, const char *unit_id, int turns)
{
    int hungry = 0;

    while (world->turn < turns && !red_holds(world, "Prize")) {
        small_play(world, red_orders(world, "RECRUIT 0 infantry AT Works"));
        EACH (unit, world->units)
            hungry += text_equal(unit->id, unit_id) && unit->unsupplied;
    }
    return hungry;
}

TEST(a_corps_builds_depots_along_its_line_and_arrives_fed)
{
    struct world *world =
        long_road(FORCE("A", "red", "0101",
                        "{'type': 'infantry', 'id': 'US1IN'}, {'type': 'corps-hq', 'supply': 24}"));

    ck_assert_int_eq(hungry_turns(world, "US1IN", 30), 0);
    ck_assert(red_holds(world, "Prize"));
    ck_assert_int_ge(world->depots.count, 2);
}

TEST(a_starving_brigade_turns_back_and_a_lone_hq_finds_a_corps)
{
    struct world *world =
        long_road(FORCE("A", "red", "1201", "{'type': 'infantry', 'unsupplied': 3}") "," FORCE(
            "Q", "red", "0101", "{'type': 'corps-hq'}"));
    const char *orders = red_orders(world, "");

    assert_contains(orders, "MOVE A 1101 1001");
    assert_contains(orders, "REJOIN Q TO A");
}

TEST(a_starving_brigade_looks_past_the_towns_around_it_for_its_way_home)
{
    struct world *world = small_world(
        "{'rules': 'civil-war', 'map': {'grid': 'square', 'rows': ['........................']},"
        " 'places': [{'id': 'Home', 'at': '0101', 'owner': 'red'}, {'id': 'B', 'at': '1601'},"
        "            {'id': 'C', 'at': '1701'}, {'id': 'D', 'at': '1801'}, {'id': 'E', 'at': "
        "'1901'},"
        "            {'id': 'F', 'at': '2101'}, {'id': 'G', 'at': '2201'}, {'id': 'H', 'at': "
        "'2301'},"
        "            {'id': 'I', 'at': '2401'}],"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '2001',"
        "             'units': [{'type': 'infantry', 'unsupplied': 3}]}]}");

    assert_contains(red_orders(world, ""), "0501 0401");
}

TEST(land_that_lies_waste_under_rules_with_no_devastation_does_not_trouble_it)
{
    struct world *world =
        long_road(FORCE("A", "red", "0101", "{'type': 'infantry', 'unsupplied': 3}"));
    const char *before = red_orders(world, "");

    EACH (sighting, world->sightings)
        sighting->devastated = true;
    ck_assert_str_eq(red_orders(world, ""), before);
}

/* Red's soil is the west half, with Home at its middle; blue's Prize lies open in the east. */
static const char *orders_on_the_front(const char *forces)
{
    struct world *world = random_begin(
        json_of(arena_printf(
            arena,
            "{'rules': 'civil-war', 'sides': [{'id': 'red'}, {'id': 'blue'}],"
            " 'map': {'grid': 'square', 'legend': {'.': 'clear'},"
            "         'rows': ['........', '........', '........'],"
            "         'railways': [['0703', '0803']]},"
            " 'regions': [{'id': 'North', 'owner': 'red', 'cells': ['0202', '0302', '0402']},"
            "             {'id': 'South', 'owner': 'blue', 'cells': 'all'}],"
            " 'places': [{'id': 'Home', 'at': '0202', 'owner': 'red', 'points': 3},"
            "            {'id': 'Prize', 'at': '0701', 'owner': 'blue', 'points': 3}],"
            " 'forces': [%s]}",
            forces)),
        0);

    return red_orders(world, "");
}

#define BRIGADES(count) "{'type': 'infantry', 'count': " #count "}"

TEST(where_towns_are_open_it_fights_an_invader_of_its_own_size_before_it_invades)
{
    assert_contains(orders_on_the_front(FORCE("A", "red", "0302", BRIGADES(6))), "0701");

    const char *orders = orders_on_the_front(
        FORCE("A", "red", "0302", BRIGADES(6)) "," FORCE("Z", "blue", "0402", BRIGADES(6)));

    assert_contains(orders, "MOVE A 0402\n");
}

TEST(militia_keep_their_town_and_stand_to_defend_it)
{
    const char *orders = orders_on_the_front(FORCE(
        "A", "red", "0202", "{'type': 'militia'}") "," FORCE("Z", "blue", "0402", BRIGADES(6)));

    assert_contains(orders, "STANCE A DEFEND");
    ck_assert(!strstr(orders, "MOVE A"));
}

TEST(a_corps_leaves_its_batteries_and_marches)
{
    const char *orders = orders_on_the_front(
        FORCE("A", "red", "0202",
              BRIGADES(3) ", {'type': 'corps-hq'}, {'type': 'naval-battery', 'id': 'Guns'}"));

    assert_contains(orders, "SPLIT A Guns");
    assert_contains(orders, "MOVE A ");
}

TEST(raiders_keep_to_themselves_and_wreck_the_enemys_track)
{
    const char *orders =
        orders_on_the_front(FORCE("A", "red", "0803", "{'type': 'cavalry', 'count': 2}") "," FORCE(
            "B", "red", "0803", BRIGADES(3)));

    assert_contains(orders, "WRECK A");
    ck_assert(!strstr(orders, "JOIN"));
}
