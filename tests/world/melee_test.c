#include "support/small_game.h"
#include "support/test.h"

#include "scenario/scenario.h"
#include "world/ground.h"

/* A patch on `medieval` that cannot work, and what its refusal says. */
static const char *const refusals[][2] = {
    {"'melee': null", "needs the section \"melee\""},
    {"'rally': null", "says what a rout does"},
    {"'field': {'fighting': 'fire'}, 'rally': null", "the key \"fire\" is missing"},
    {"'melee': {'extends': 'ancient'}", "melee/extends: ancient has no such section"},
    {"'melee': {'morale': {'order': ['fierce', 'worn']}}", "must hold \"charged\""},
    {"'melee': {'morale': {'order': ['fierce', 'charged', 'worn', 'worn']}}", "listed twice"},
    {"'melee': {'morale': {'order': ['rough', 'fierce', 'charged', 'worn']}}",
     "leave out \"rough\""},
    {"'melee': {'scale': null, 'options': {'small_scale': true}}", "needs the section \"scale\""},
    {"'melee': {'terrain': null}", "needs the section \"terrain\""},
    {"'melee': {'terrain': {'horse': ['crag']}}", "not crag"},
    {"'melee': {'water': {'least': [3, 2]}}", "more fords than spots"},
    {"'melee': {'shoot': {'die': 0}}", "/melee/shoot/die: expected a whole number from 1"},
    {"'melee': {'troops': {'camelry': {'factors': [1]}}}", "from 12 to 12 entries"},
    {"'melee': {'usual': {'horse': 'light-foot'}}", "usual/horse: name a mounted type"},
    {"'melee': {'weapons': {'longbow': null}}", "units/longbowmen: the rules have no weapon"},
    {"'units': {'ghosts': {'stands': 3}}", "have \"men\" fight by stands"},
    {"'units': {'billmen': {'on_foot': 'heavy-foot'}}", "it is foot already"},
    {"'units': {'knights': {'on_foot': 'camelry'}}", "must name a type of foot"},
    {"'units': {'billmen': {'dismounted': true}}", "it needs \"on_foot\""},
};

static bool read_medieval(const char *rules, const char *map, struct scenario *scenario)
{
    const char *text =
        arena_printf(arena,
                     "{'rules': {'extends': 'medieval', %s}, 'sides': [{'id': 'red'}],"
                     " 'map': {'legend': {'.': 'clear'}, 'rows': ['...', '...', '...'], %s}}",
                     rules, map);

    return scenario_from_json(arena, json_of(text), ".", scenario, err);
}

TEST(rules_that_cannot_work_are_refused_with_the_reason)
{
    struct scenario scenario;

    for (int i = 0; i < COUNT_OF(refusals); i++) {
        ck_assert_msg(!read_medieval(refusals[i][0], "'grid': 'hex'", &scenario), "%s",
                      refusals[i][0]);
        assert_contains(err->text, refusals[i][1]);
    }
}

TEST(a_river_must_run_between_neighbours_whatever_its_kind)
{
    struct scenario scenario;

    ck_assert(
        !read_medieval("'grid': 'hex'", "'waters': {'major': [['0101', '0303']]}", &scenario));
    assert_contains(err->text, "/map/waters/major/0: 0303 is not next to 0101");
}

/* From the rim of a hex's field on that side, no dry way leads to the middle. */
TEST(a_river_on_any_one_side_of_a_hex_shuts_that_side_off)
{
    static const struct {
        const char *neighbour;
        int column;
        int row;
    } sides[] = {{"0201", 7, 0},  {"0302", 14, 3}, {"0303", 14, 11},
                 {"0203", 7, 14}, {"0103", 0, 11}, {"0102", 0, 3}};

    for (int i = 0; i < COUNT_OF(sides); i++) {
        struct scenario scenario;
        struct ground ground;
        bool wet[SPOTS] = {false};
        bool reached[SPOTS] = {[MIDDLE_SPOT] = true};

        assert_ok(read_medieval("'grid': 'hex'",
                                arena_printf(arena,
                                             "'grid': 'hex', 'waters': {'minor': [['0202', '%s']]}",
                                             sides[i].neighbour),
                                &scenario));

        const struct setting *setting = scenario.world->setting;

        ground_lay(&setting->rules.field, &setting->map, map_find(&setting->map, "0202"), &ground);
        EACH_SPOT (spot)
            wet[spot] = ground.at[spot].water == WATER_MINOR;
        ground_flood(&ground, wet, reached);
        for (int j = 0; j < COUNT_OF(sides); j++)
            ck_assert_msg(reached[spot_at(sides[j].column, sides[j].row)] == (i != j), "%d, %d", i,
                          j);
    }
}
