#include "support/random_game.h"
#include "support/small_game.h"
#include "support/test.h"

#include "scenario/scenario.h"
#include "world/ground.h"

/* Three by three squares, whose middle one is 0202. */
static const struct setting *country(const char *patch)
{
    cJSON *json = small_scenario(
        "{'rules': 'civil-war', 'forces': null,"
        " 'map': {'grid': 'square', 'rows': ['...', '...', '...'],"
        "         'legend': {'f': 'forest', '~': 'sea', 'p': 'pass', 'm': 'marsh'}}}");

    json_merge_patch(json, json_of(patch));
    return random_begin(json, 0)->setting;
}

static struct ground middle_of(const struct setting *setting)
{
    struct ground ground;

    ground_lay(&setting->rules.field, &setting->map, 4, &ground);
    return ground;
}

/* In the rows from `first` to `last` deep from an edge. */
static int count(const struct ground *ground, enum ground_kind kind, enum direction edge, int first,
                 int last)
{
    int found = 0;

    EACH_SPOT (spot)
        found += ground->at[spot].kind == kind && spot_depth(spot, edge) >= first &&
                 spot_depth(spot, edge) <= last;
    return found;
}

TEST(a_spot_is_written_column_then_row)
{
    int spot;

    assert_ok(spot_parse("14-3", &spot, err));
    ck_assert(spot_column(spot) == 14 && spot_row(spot) == 3);
    ck_assert_str_eq(spot_label(spot + spot_steps[SOUTH_WEST]), "13-4");
    assert_refused(spot_parse("15-3", &spot, err), "from 0 to 14");
    assert_refused(spot_parse("7", &spot, err), "a column and a row");
}

TEST(a_forest_has_its_share_of_woods_and_a_plain_has_more_toward_one)
{
    struct ground forest = middle_of(country("{'map': {'rows': ['fff', 'fff', 'fff']}}"));
    struct ground plain = middle_of(country("{}"));
    struct ground skirts = middle_of(country("{'map': {'rows': ['.f.', 'f.f', '.f.']}}"));
    int woods = count(&forest, GROUND_WOOD, NORTH, 0, 14);

    ck_assert_msg(woods >= 135 && woods <= 140, "60%% of 225 is not %d", woods);
    ck_assert_int_gt(count(&skirts, GROUND_WOOD, NORTH, 0, 14),
                     count(&plain, GROUND_WOOD, NORTH, 0, 14));
}

TEST(the_sea_and_mountains_give_a_shore_that_is_no_way_out)
{
    struct ground ground = middle_of(country("{'map': {'rows': ['...', '^.~', '...']}}"));

    ck_assert_int_eq(count(&ground, GROUND_WATER, EAST, 0, 0), FIELD_SPOTS);
    ck_assert_int_eq(count(&ground, GROUND_CRAG, WEST, 0, 0), FIELD_SPOTS);
    ck_assert_int_eq(count(&ground, GROUND_WATER, EAST, 3, 14), 0);
    ck_assert(ground.at[spot_at(7, 0)].exit && !ground.at[spot_at(14, 7)].exit);
}

TEST(a_river_is_crossed_only_at_fords_and_the_road_has_a_bridge)
{
    struct ground ground = middle_of(
        country("{'map': {'rivers': [['0202', '0201']], 'roads': [['0201', '0202', '0302']]},"
                " 'places': [{'id': 'Town', 'at': '0202'}]}"));
    bool fords[SPOTS] = {false};
    bool reached[SPOTS] = {[MIDDLE_SPOT] = true};
    bool bridged = false;

    EACH_SPOT (spot) {
        fords[spot] = ground.at[spot].kind == GROUND_FORD;
        bridged = bridged || (fords[spot] && ground.at[spot].road && spot_column(spot) == 7);
    }
    ground_flood(&ground, fords, reached);
    ck_assert(bridged && !reached[spot_at(7, 0)] && reached[spot_at(7, 14)]);
    ck_assert(ground.at[spot_at(14, 7)].road && !ground.at[spot_at(0, 7)].road);
    ck_assert_int_eq(count(&ground, GROUND_TOWN, NORTH, 6, 8), 5);
}

static void try_every_field(int seed)
{
    const struct setting *setting = random_begin(random_scenario(7 * seed + 5), seed)->setting;
    const struct map *map = &setting->map;

    for (int cell = 0; cell < grid_size(&map->grid); cell++) {
        bool reached[SPOTS] = {[MIDDLE_SPOT] = true};
        bool has_way = false;
        bool has_exit = false;
        struct ground ground;

        ground_lay(&setting->rules.field, map, cell, &ground);
        ground_flood(&ground, NULL, reached);
        EACH_SPOT (spot) {
            if (reached[spot] != (ground.at[spot].cost > 0))
                ck_abort_msg("seed %d, cell %d: %s is a pocket", seed, cell, spot_label(spot));
            has_exit = has_exit || (reached[spot] && ground.at[spot].exit);
        }
        for (enum direction way = NORTH; way <= NORTH_WEST; way++)
            has_way = has_way || map_step(map, cell, way) != NOWHERE;
        ck_assert_msg(has_exit || !has_way, "seed %d: cell %d has no way out", seed, cell);
    }
}

TEST(on_hexes_and_squares_all_passable_ground_is_joined_and_leads_out)
{
    random_games(6, try_every_field);
}

static const char *drawn(const char *first_row)
{
    struct buffer rows = {.arena = arena};

    for (int row = 1; row < FIELD_SPOTS; row++)
        buffer_add_text(&rows, ", '...............'");
    return arena_printf(arena, "{'map': {'fields': {'0202': ['%s'%s]}}}", first_row,
                        buffer_text(&rows));
}

TEST(a_drawn_field_is_taken_as_drawn_and_a_strange_mark_is_refused)
{
    struct ground ground = middle_of(country(drawn("~4+w...........")));
    struct scenario scenario;

    ck_assert_int_eq(count(&ground, GROUND_OPEN, NORTH, 0, 14), 222);
    ck_assert(!ground.at[spot_at(0, 0)].cost && ground.at[spot_at(1, 0)].defence == 4);
    ck_assert(ground.at[spot_at(2, 0)].road && ground.at[spot_at(3, 0)].kind == GROUND_WOOD);
    assert_refused(
        scenario_from_json(arena, small_scenario(drawn("..é............")), ".", &scenario, err),
        "/map/fields/0202/0: a field is drawn with . open, = road, w wood");
}
