/* Lines of supply, beyond what one case can show. */
#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "base/text.h"
#include "orders/orders.h"
#include "world/brigade.h"

/* One row of squares, all of it blue's soil, and red's city at its western end. */
static cJSON *corridor(const char *forces)
{
    return json_of(arena_printf(
        arena,
        "{'rules': {'extends': 'civil-war', 'intel': {'range': 1}}, 'start': {'month': 7},"
        " 'map': {'grid': 'square', 'legend': {'.': 'clear'}, 'rows': ['....................']},"
        " 'sides': [{'id': 'red'}, {'id': 'blue'}, {'id': 'green'}],"
        " 'regions': [{'id': 'South', 'owner': 'blue', 'cells': 'all'}],"
        " 'places': [{'id': 'Base', 'at': '0101', 'owner': 'red'}], 'forces': [%s]}",
        forces));
}

static const char *red_view_with(const char *cutter)
{
    struct world *world = random_begin(
        corridor(arena_printf(
            arena, "{'id': 'Q', 'side': 'red', 'at': '0901', 'units': [{'type': 'corps-hq'}]}, %s",
            cutter)),
        0);

    small_play(world, "");
    return json_text(arena, view_json(arena, view_build(arena, world, side_named(world, "red"))),
                     JSON_COMPACT);
}

TEST(a_side_learns_that_its_line_is_cut_but_not_where_or_by_whom)
{
    const char *cut = red_view_with("{'id': 'Y', 'side': 'blue', 'at': '0401', 'arrives': 1,"
                                    " 'units': [{'type': 'militia'}]}");

    assert_contains(cut, "line.contact");
    ck_assert_str_eq(cut, red_view_with("{'id': 'Z', 'side': 'green', 'at': '0601', 'arrives': 1,"
                                        " 'units': [{'type': 'cavalry', 'count': 9}]}"));
    assert_lacks(red_view_with("{'id': 'Y', 'side': 'blue', 'at': '1501', 'arrives': 1,"
                               " 'units': [{'type': 'militia'}]}"),
                 "line.contact");
}

/* Twelve weeks give each 12 even chances to lose its 6 points, and 61 in 100 do. */
TEST(most_raids_of_twelve_weeks_end_unarmed_thinned_and_ready_to_break)
{
    enum { RAIDS = 100, WEEKS = 12 };
    const cJSON *scenario =
        corridor("{'id': 'R', 'side': 'red', 'at': '2001', 'units': [{'type': 'cavalry'}]}");
    int unarmed = 0;
    int shaken = 0;

    for (int seed = 0; seed < RAIDS; seed++) {
        struct world *world = random_begin(scenario, seed);
        struct dice dice = random_dice(seed);

        while (world->turn < WEEKS)
            assert_ok(engine_play(world, (order_list){0}, &dice, NULL, err));

        const struct unit *raiders = world->units.at[0];

        ck_assert_int_lt(raiders->men, 800);
        unarmed += !raiders->ammo;
        shaken += raiders->morale < world->setting->rules.lines.dissolve.morale;
    }
    ck_assert(unarmed > 48 && unarmed < 74);
    ck_assert_int_gt(shaken, 85);
}

/* line.contact again, as slowly and plainly as it is written. */
static bool has_unit(const struct world *world, const struct side *side, int cell,
                     enum standing standing, bool (*test)(const struct unit *))
{
    EACH (force, world->forces)
        if (force->at == cell && !force->arrives && !force->aboard && !force_is_fleet(force) &&
            !world->setting->map.cells[cell].terrain->impassable &&
            side_standing(side, force->side) == standing)
            EACH (unit, force->units)
                if (!test || test(unit))
                    return true;
    return false;
}

static bool is_rider(const struct unit *unit)
{
    return unit->type->arm == ARM_CAVALRY && unit_is_combatant(unit);
}

static bool is_wall(const struct world *world, const struct side *side, int cell)
{
    return world->setting->map.cells[cell].terrain->impassable ||
           (has_unit(world, side, cell, HOSTILE, NULL) &&
            !has_unit(world, side, cell, ALLIED, NULL));
}

static bool is_barred(const struct world *world, const struct side *side, int cell)
{
    const struct grid *grid = &world->setting->map.grid;

    for (int near = 0; near < grid_size(grid); near++)
        if (grid_distance(grid, cell, near) == 1 &&
            has_unit(world, side, near, HOSTILE, is_rider) &&
            !has_unit(world, side, cell, ALLIED, unit_is_combatant))
            return true;
    return is_wall(world, side, cell);
}

static bool finds_city(const struct world *world, const struct side *side, int cell, int steps)
{
    const struct grid *grid = &world->setting->map.grid;
    const struct place *place = world->setting->map.cells[cell].place;

    if (place && side_standing(side, world_holding(world, place)->owner) == ALLIED)
        return true;
    for (enum direction way = NORTH; steps && way <= NORTH_WEST; way++) {
        int next = grid_neighbour(grid, cell, way);

        if (next == NOWHERE || is_barred(world, side, cell) || is_barred(world, side, next) ||
            (grid_is_diagonal(grid, way) &&
             is_wall(world, side, grid_neighbour(grid, cell, way - 1)) &&
             is_wall(world, side, grid_neighbour(grid, cell, (way + 1) % DIRECTIONS))))
            continue;
        if (finds_city(world, side, next, steps - 1))
            return true;
    }
    return false;
}

static int supplied[2];

/* With no depots, no stocks and CQs that reach no farther, a city is the only source. */
static void try_tracing(int seed)
{
    enum { REACH = 3 };
    cJSON *json = random_foraging_scenario(seed);

    random_add_lines(&(struct random){(uint64_t)seed}, json);
    json_merge_patch(json, json_of("{'depots': null, 'rules': {'lines': {'reach':"
                                   " {'city': 3, 'wagons': 3, 'corps': 0}}}}"));

    const struct world *world = random_begin(json, seed);

    EACH (side, world->sides) {
        EACH (force, side->forces) {
            const struct unit *unit = force->units.at[0];

            if (force_is_fleet(force) || (unit->source && unit->source != SOURCE_CITY))
                continue;
            ck_assert_msg(finds_city(world, side, force->at, REACH) ==
                              (unit->source == SOURCE_CITY),
                          "seed %d: %s", seed, force->id);
            supplied[unit->source == SOURCE_CITY]++;
        }
    }
}

TEST(the_tracer_agrees_with_a_plain_search)
{
    random_games(40, try_tracing);
    ck_assert_int_gt(supplied[false], 50);
    ck_assert_int_gt(supplied[true], 50);
}

static struct order_line read_for_corps(const char *text)
{
    struct world *world = random_begin(
        corridor("{'id': 'I Corps', 'side': 'red', 'at': '0101', 'units': ["
                 "  {'type': 'infantry', 'id': 'US1IN'}, {'type': 'cavalry', 'id': 'US2CV'}]},"
                 "{'id': 'Guard', 'side': 'red', 'at': '0301', 'units': ["
                 "  {'type': 'militia', 'id': 'US3MI'}]},"
                 "{'id': 'Y', 'side': 'blue', 'at': '0201', 'units': ["
                 "  {'type': 'militia', 'id': 'CS1MI'}, {'type': 'militia', 'id': 'CS2MI'}]}"),
        0);

    return orders_read(arena, view_build(arena, world, side_named(world, "red")),
                       text_lines(arena, text))
        .at[0];
}

TEST(a_brigade_is_ordered_by_its_own_id)
{
    struct order_line line = read_for_corps("move us2cv to 0501");

    ck_assert_str_eq(line.text, "MOVE US2CV TO 0501");
    ck_assert_int_eq(line.speed, 14);
    ck_assert(line.order.detaches);
    ck_assert_str_eq(read_for_corps("HOLD US3MI").text, "HOLD Guard");
    ck_assert_str_eq(read_for_corps("rejoin US1IN guard").text, "REJOIN US1IN TO Guard");
}

TEST(orders_that_no_brigade_can_follow_say_why)
{
    static const char *const mistakes[][2] = {
        {"MOVE CS1MI E", "you have no force \"CS1MI\""},
        {"REJOIN Guard", "say which force Guard is to join"},
        {"REJOIN Guard TO Guard", "name two different forces"},
        {"REJOIN Guard TO Y", "you have no force \"Y\""},
        {"DEPOT Guard", "Guard has no corps HQ"},
        {"RECRUIT infantry AT Base", "Base raises nothing for you"},
    };

    for (int i = 0; i < COUNT_OF(mistakes); i++)
        assert_contains(read_for_corps(mistakes[i][0]).problem, mistakes[i][1]);
}
