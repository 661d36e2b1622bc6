#include "support/test.h"

#include "support/small_game.h"

#include "scenario/scenario.h"

#define UNITS(units) "{'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [" units "]}]}"
#define FORCE(keys) "{'forces': [{" keys ", 'units': [{'type': 'legion'}]}]}"
#define LABELS(keys) "{'forces': [], 'map': {'rows': ['..', '..'], 'labels': {" keys "}}}"

/* A patch to the small scenario, where the fault is said to be, and what is said of it. */
static const char *const faults[][3] = {
    {"{'side': []}", "/side", "unknown key \"side\"; did you mean \"sides\"?"},
    {"{'map': null}", "at the top", "the key \"map\" is missing; add it"},
    {"{'format': 2}", "/format", "from 1 to 1, not 2"},
    {"{'start': {'month': 13}}", "/start/month", "from 1 to 12, not 13"},
    {"{'start': {'month': '7'}}", "/start/month", "leave out the quotes"},
    {"{'start': {'year': 0}}", "/start/year", "1 BC is -1"},

    {"{'rules': 'anciant'}", "/rules", "did you mean \"ancient\"?"},
    {"{'rules': 7}", "/rules", "expected an object"},
    {"{'rules': {'calendar': null}}", "/rules", "\"calendar\" is missing"},
    {"{'rules': {'suply': {}}}", "/rules/suply", "did you mean \"supply\"?"},
    {"{'rules': {'supply': {'packs': null}}}", "/rules/supply", "\"packs\" is missing"},
    {"{'rules': {'supply': {'packs': 0.0001}}}", "/rules/supply/packs", "three decimals"},
    {"{'rules': {'supply': {'recovery': [1, 0]}}}", "/rules/supply/recovery/1", "from 1 to 1000"},
    {"{'rules': {'terrain': {'clear': {'supply': 24}}}}", "/rules/terrain/clear/supply",
     "a list of exactly 2"},
    {"{'rules': {'terrain': {'bog': {'road': [0, 1]}}}}", "/rules/terrain/bog", "costs above 0"},
    {"{'rules': {'units': {'x': {'arm': 'calvary'}}}}", "/rules/units/x/arm", "mean \"cavalry\"?"},
    {"{'rules': {'move': {'train': null}}}", "/rules/units/train", "the section \"train\""},
    {"{'rules': {'battle': {'table': [{'odds': [2, 1], 'results': [[5, 5]]},"
     "                                {'odds': [1, 1], 'results': [[5, 5]]}]}}}",
     "/rules/battle/table/1/odds", "from the worst odds to the best"},
    {"{'rules': {'intel': {'chits': [{'chit': 'A', 'up_to': 8}, {'chit': 'B'}, {'chit': 'C'}]}}}",
     "/rules/intel/chits/1/up_to", "from the smallest to the largest"},
    {"{'rules': {'supply': {'meals': [[4, 4], [2, 6]]}}}", "/rules/supply/meals/1",
     "speed 2 has its meals already"},

    {"{'map': {'grid': 'hexes'}}", "/map/grid", "hex"},
    {"{'map': {'rows': ['..', '.']}}", "/map/rows/1", "has 1 cells, but the first has 2"},
    {"{'map': {'rows': ['.x']}}", "/map/rows/0", "\"x\" in column 2 is not in the legend"},
    {"{'map': {'legend': {'f': 'forrest'}}}", "/map/legend/f", "did you mean \"forest\"?"},
    {"{'map': {'legend': {'ff': 'forest'}}}", "/map/legend/ff", "one character"},
    {"{'map': {'roads': [['0101', '0103']]}}", "/map/roads/0/1", "list every cell"},
    {"{'map': {'rivers': [['0101', '0103']]}}", "/map/rivers/0", "between two neighbours"},
    {"{'map': {'fields': {'0101': ['...']}}}", "/map/fields/0101", "15 rows of 15"},
    {LABELS("'columns': ['A'], 'rows': ['1', '2']"), "/map/labels", "labels for 1"},
    {LABELS("'columns': ['1', '11'], 'rows': ['1', '11']"), "/map/labels", "both be called 111"},
    {LABELS("'columns': ['M', 'N'], 'rows': ['D', 'E']"), "/map/labels", "for the direction"},

    {"{'sides': []}", "/sides", "from 1 to 5000 sides"},
    {"{'sides': [{'id': 'red'}, {'id': 'RÉD'}]}", "/sides/1/id", "taken by an earlier entry"},
    {"{'sides': [{'id': '...'}]}", "/sides/0/id", "a letter or a digit"},
    {"{'sides': [{'id': 'red', 'morale': 90}]}", "/sides/0/morale", "expected an object"},
    {"{'sides': [{'id': 'red', 'history': [{'change': 1}]}]}", "/sides/0/history/0", "\"track\""},
    {"{'relations': [{'side': 'red', 'other': 'red', 'standing': 'allied'}]}", "/relations/0",
     "two different sides"},
    {"{'places': [{'id': 'X', 'at': '0101'}, {'id': 'Y', 'at': '0101'}]}", "/places/1/at",
     "X stands there already"},
    {"{'places': [{'id': '0202', 'at': '0101'}]}", "/places/0/id", "choose another name"},
    {"{'regions': [{'id': 'X', 'cells': ['0101']}, {'id': 'Y', 'cells': ['0101']}]}",
     "/regions/1/cells", "lies in X already"},
    {"{'depots': [{'at': '0101', 'side': 'red'}, {'at': '0101', 'side': 'red'}]}", "/depots/1/at",
     "add the two together"},
    {"{'victory': {'conditions': [{'side': 'red'}]}}", "/victory/conditions/0", "asks for nothing"},
    {"{'victory': {'conditions': [{'side': 'red', 'hold': ['Rome']}]}}",
     "/victory/conditions/0/hold/0", "there is no place \"Rome\""},

    {FORCE("'id': 'A', 'side': 'rde', 'at': '0101'"), "/forces/0/side", "did you mean \"red\"?"},
    {FORCE("'id': 'A', 'side': 'red', 'at': '0106'"), "/forces/0/at", "runs from 0101 to 0505"},
    {FORCE("'id': 'A', 'side': 'red', 'at': 101"), "/forces/0/at", "a cell's label in quotes"},
    {FORCE("'id': 'A', 'side': 'red', 'at': '0101', 'banked': 1"), "/forces/0/banked", "unknown"},
    {FORCE("'id': 'A\\nB', 'side': 'red', 'at': '0101'"), "/forces/0/id", "holds a line break"},
    {"{'map': {'rows': ['^']}}", "/forces/0/units/0", "mountain and impassable"},
    {"{'forces': 'missing.csv'}", "/forces", "missing.csv: cannot read"},
    {UNITS(""), "/forces/0", "at least one unit"},
    {UNITS("{'type': 'legoin'}"), "/forces/0/units/0/type", "did you mean \"legion\"?"},
    {UNITS("{'type': 'legion', 'count': 0}"), "/forces/0/units/0/count", "from 1 to"},
    {UNITS("{'type': 'legion', 'count': 5001}"), "/forces/0/units/0", "at most 5000 units"},
    {UNITS("{'type': 'legion', 'id': 'X', 'count': 2}"), "/forces/0/units/0", "an id or a count"},
    {UNITS("{'type': 'legion', 'id': 'X'}, {'type': 'legion', 'id': 'X'}"), "/forces/0/units/1",
     "rename one"},
    {UNITS("{'type': 'legion', 'id': 'X'}, {'type': 'legion', 'id': 'x'}"), "/forces/0/units/1",
     "rename one"},
    {UNITS("{'type': 'legion', 'supply': 5}"), "/forces/0/units/0", "legion is no train"},
    {UNITS("{'type': 'train', 'supply': 769}"), "/forces/0/units/0", "at most 768 supply"},
    {UNITS("{'type': 'archers', 'half': true}"), "/forces/0/units/0", "only heavy units"},
    {"{'rules': 'medieval', 'forces': [{'id': 'A', 'side': 'red', 'at': '0101',"
     " 'units': [{'type': 'billmen', 'dismounted': true}]}]}",
     "/forces/0/units/0", "billmen cannot dismount"},
    {"{'rules': 'medieval', 'forces': [{'id': 'A', 'side': 'red', 'at': '0101',"
     " 'units': [{'type': 'peasants', 'class': 'E'}]}]}",
     "/forces/0/units/0", "morale_class"},
    {UNITS("{'type': 'legion', 'men': 400}"), "/forces/0/units/0", "do not count the men"},
    {"{'rules': {'units': {'x': {'men': 1}}}, 'forces': [{'id': 'A', 'side': 'red', 'at': '0101',"
     " 'units': [{'type': 'x', 'men': 1000000}]}]}",
     "/forces/0/units/0", "at most 100000 stacking"},
};

static const char *write_scenario(const char *path, const char *patch)
{
    return scratch_file(path, json_text(arena, small_scenario(patch), JSON_INDENTED));
}

TEST(a_fault_is_told_with_its_file_its_path_and_its_mend)
{
    struct scenario scenario;

    for (int i = 0; i < COUNT_OF(faults); i++) {
        const char *path = write_scenario("bad.json", faults[i][0]);

        ck_assert_msg(!scenario_load(arena, path, &scenario, err), "%s loads", faults[i][0]);
        assert_contains(err->text, arena_printf(arena, "bad.json: %s: ", faults[i][1]));
        assert_contains(err->text, faults[i][2]);
    }
}

TEST(a_file_that_is_not_json_is_told_by_its_line)
{
    struct scenario scenario;

    assert_refused(scenario_load(arena, scratch_file("a.json", "{\n\"a\": 1,\n}"), &scenario, err),
                   "a.json: line 3");
    assert_refused(scenario_load(arena, scratch_file("b.json", "[]"), &scenario, err),
                   "b.json: at the top: expected an object");
    assert_refused(scenario_load(arena, "no-such-game", &scenario, err), "neither a file");
}

TEST(a_folder_may_hold_house_rules_that_extend_each_other)
{
    struct scenario scenario;

    scratch_file("game/club.json", "{\"extends\": \"ancient\", \"intel\": {\"range\": 5}}");
    scratch_file("game/house.json", "{\"extends\": \"club.json\", \"intel\": {\"memory\": 2}}");
    write_scenario("game/scenario.json", "{'rules': 'house.json'}");
    assert_ok(scenario_load(arena, scratch_path("game"), &scenario, err));
    ck_assert_int_eq(scenario.world->setting->rules.intel.range, 5);
    ck_assert_int_eq(scenario.world->setting->rules.intel.memory, 2);

    scratch_file("game/club.json", "{\"extends\": \"ancient\", \"intel\": {\"rnage\": 5}}");
    assert_refused(scenario_load(arena, scratch_path("game"), &scenario, err),
                   "house.json: /extends: club.json: /intel/rnage: unknown key");
    scratch_file("game/club.json", "{\"extends\": \"house.json\"}");
    assert_refused(scenario_load(arena, scratch_path("game"), &scenario, err), "in a circle");
}

TEST(units_with_no_id_are_numbered_within_their_force_and_type)
{
    const struct force *force = force_named(
        small_world(UNITS("{'type': 'legion', 'half': true}, {'type': 'archers'},"
                          "{'type': 'legion', 'id': 'A-legion-1'}, {'type': 'legion'}")),
        "A");
    struct buffer ids = {.arena = arena};

    EACH (unit, force->units)
        buffer_printf(&ids, "%s%s ", unit->id, unit->half ? "/2" : "");
    ck_assert_str_eq(buffer_text(&ids), "A-archers-1 A-legion-1 A-legion-2 A-legion-3/2 ");
}

TEST(a_region_of_all_takes_the_cells_that_no_other_lists)
{
    const struct cell *cells =
        small_world("{'regions': [{'id': 'Rest', 'cells': 'all'}, {'id': 'X', 'cells': ['0201']}]}")
            ->setting->map.cells;

    ck_assert_str_eq(cells[0].region->id, "Rest");
    ck_assert_str_eq(cells[1].region->id, "X");
}
