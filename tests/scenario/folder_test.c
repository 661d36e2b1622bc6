/* A scenario as a folder of text maps and tables. */
#include "support/test.h"

#include "support/small_game.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "scenario/scenario.h"
#include "world/snapshot.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const files[][2] = {
    {"scenario.json",
     "{\"rules\": \"ancient\",\n \"map\": {\"legend\": {\".\": \"clear\", \"~\": \"sea\"},\n"
     "  \"rows\": \"map.txt\", \"regions\": \"regions.txt\", \"roads\": \"roads.txt\",\n"
     "  \"rivers\": \"./rivers.txt\"},\n \"sides\": \"sides.csv\", \"relations\": "
     "\"relations.csv\","
     " \"places\": \"places.csv\",\n \"regions\": \"regions.csv\", \"depots\": \"depots.csv\","
     " \"forces\": \"forces.csv\"}\n"},
    {"map.txt", "..........\n.........~\n"},
    {"regions.txt", "LL........\nL.........\n"},
    {"roads.txt", "0101 0201 0301\n"},
    {"rivers.txt", "0101 0102\n0901 1001\n"},
    {"sides.csv", "id,name,treasury,political,briefing_file\nred,Rouge é,2000,90,red/orders.txt\n"
                  "blue,,12.5,,\n"},
    {"red/orders.txt", "Hold.\n\nThen march.\n"},
    {"relations.csv", "side,other,standing\nred,blue,neutral\n"},
    {"places.csv", "id,at,owner,capital,recruits,levy\nNîmes,0101,red,true,legion light-foot,8\n"
                   "Ostia,1001,,false,,\n"},
    {"regions.csv",
     "id,tax,mark,cells\nLatium,2000,L,\nCoast,,,0901 0902\nCape,,,1001\nRest,,,all\n"},
    {"depots.csv", "at,side,supply\nNîmes,red,1500\n"},
    {"forces.csv", "side,force,at,stance,arrives,packs,attrition,type,supply\n"
                   "red,A,0101,evade,3,2.5,4,legion,\nred,A,0101,evade,3,2.5,4,train,300\n"},
};

static const char as_json[] =
    "{'rules': 'ancient', 'map': {'legend': {'.': 'clear', '~': 'sea'},"
    "  'rows': ['..........', '.........~'],"
    "  'roads': [['0101', '0201', '0301']], 'rivers': [['0101', '0102'], ['0901', '1001']]},"
    " 'sides': [{'id': 'red', 'name': 'Rouge é', 'treasury': 2000, 'morale': {'political': 90},"
    "            'briefing': 'Hold.\\n\\nThen march.'}, {'id': 'blue', 'treasury': 12.5}],"
    " 'relations': [{'side': 'red', 'other': 'blue', 'standing': 'neutral'}],"
    " 'places': [{'id': 'Nîmes', 'at': '0101', 'owner': 'red', 'capital': true,"
    "             'recruits': ['legion', 'light-foot'], 'levy': 8}, {'id': 'Ostia', 'at': '1001'}],"
    " 'regions': [{'id': 'Latium', 'tax': 2000, 'cells': ['0101', '0201', '0102']},"
    "             {'id': 'Coast', 'cells': ['0901', '0902']}, {'id': 'Cape', 'cells': ['1001']},"
    "             {'id': 'Rest', 'cells': 'all'}],"
    " 'depots': [{'at': '0101', 'side': 'red', 'supply': 1500}],"
    " 'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'stance': 'evade', 'arrives': 3,"
    "             'supply': 2.5, 'attrition': 4,"
    "             'units': [{'type': 'legion'}, {'type': 'train', 'supply': 300}]}]}";

static const char *folder_path(const char *name)
{
    return scratch_path(arena_printf(arena, "game/%s", name));
}

static void write_file(const char *name, const char *text)
{
    scratch_file(arena_printf(arena, "game/%s", name), text);
}

static void write_folder(void)
{
    for (int i = 0; i < COUNT_OF(files); i++)
        write_file(files[i][0], files[i][1]);
}

/* The state, and the setting as a campaign reads it back from its store. */
static const char *describe(const struct world *world)
{
    const struct world *stored = world_from_source(arena, world->source, err);
    struct buffer out = {.arena = arena};

    assert_ok(stored);

    const struct setting *setting = stored->setting;

    buffer_add_text(&out, snapshot_print(arena, world).data);
    for (int i = 0; i < grid_size(&setting->map.grid); i++) {
        const struct cell *cell = &setting->map.cells[i];

        buffer_printf(&out, "\n%s %d %d %s %d", cell->terrain->name, cell->road, cell->rivers,
                      cell->region->id, cell->region->tax);
    }
    EACH (side, setting->sides)
        buffer_printf(&out, "\n%s", side.name);
    EACH (place, setting->places) {
        buffer_printf(&out, "\n%d %d %s", place.at, place.capital, fixed_text(arena, place.levy));
        EACH (type, place.recruits)
            buffer_printf(&out, " %s", type->name);
    }
    return buffer_text(&out);
}

static const char *load(void)
{
    struct scenario scenario;

    return scenario_load(arena, folder_path(""), &scenario, err) ? describe(scenario.world) : NULL;
}

static const char *load_with(const char *name, const char *text)
{
    write_folder();
    write_file(name, text);
    return load();
}

static const char *expected(void)
{
    struct scenario scenario;

    assert_ok(scenario_from_json(arena, json_of(as_json), ".", &scenario, err));
    return describe(scenario.world);
}

static void assert_as_expected(const char *loaded, const char *what)
{
    ck_assert_msg(loaded, "%s: %s", what, err->text);
    ck_assert_msg(text_equal(loaded, expected()), "%s reads otherwise", what);
}

TEST(a_folder_gives_the_same_world_as_json_and_a_source_that_needs_no_file)
{
    write_folder();
    assert_as_expected(load(), "the folder");
}

enum encoding { MARKED_UTF8, WINDOWS_1252, UTF16_LITTLE, UTF16_BIG, ENCODINGS };

/* With CRLF too. The texts here are all Latin-1. */
static struct bytes encode(const char *text, enum encoding encoding)
{
    static const char *const marks[] = {"\xEF\xBB\xBF", "", "\xFF\xFE", "\xFE\xFF"};
    struct buffer out = {.arena = arena};

    buffer_add_text(&out, marks[encoding]);
    text = text_join(arena, text_split(arena, text, '\n'), " \r\n");
    for (int32_t character; (character = text_next(&text));) {
        const char wide[] = {0, (char)character, 0};

        if (encoding == MARKED_UTF8)
            text_add_character(&out, character);
        else
            buffer_add(&out, wide + (encoding != UTF16_BIG), encoding == WINDOWS_1252 ? 1 : 2);
    }
    return buffer_bytes(&out);
}

TEST(every_file_may_have_any_encoding_with_crlf_and_trailing_blanks)
{
    write_folder();
    for (int encoding = 0; encoding < ENCODINGS; encoding++) {
        for (int i = 0; i < COUNT_OF(files); i++)
            assert_ok(file_write(folder_path(files[i][0]), encode(files[i][1], encoding), err));
        assert_as_expected(load(), arena_printf(arena, "encoding %d", encoding));
    }
}

TEST(every_file_reads_the_same_however_it_was_saved)
{
    static const char *const variants[][2] = {
        {"map.txt", "\n  . . . . . . . . . .\n\n.\t.\t.\t.\t.\t.\t.\t.\t.\t~\n\n\n"},
        {"roads.txt", "# The Appian Way\n\n101, 201 # so far\n,,\n\xC2\xA0\n201;301\t\n"},
        {"rivers.txt", "101,102\r901\t1,001\r"},
        {"sides.csv",
         "sep=;\nThe sides, all of them;;\n\nID;Name;Treasury;Political;Briefing file\n"
         "blue;;12,5\n;;;;\nred;Rouge é;2.000;90,00;red/orders.txt;;\n"},
        {"sides.csv",
         "id,name,treasury,political,briefing,notes\nblue,,12.50,,,\"poor, weak\"\n"
         "# Red moves first\nred,Rouge é,\"2,000\",+90,\"Hold.\r\n\r\nThen march.\"\n"},
        {"sides.csv", "id\tname\ttreasury\tpolitical\tbriefing_file\nblue\t\t12.5\n"
                      "red\tRouge é\t2,000\t90\tred/orders.txt\n"},
        {"sides.csv", "id,name,treasury,political,briefing_file\nblue,,12.5\n"
                      "red,Rouge\u00A0e\u0301,2000,90,red/orders.txt\n"},
        {"relations.csv", ",,,\n,Side,Other,Standing\n,BLUE,Red,NEUTRAL\n"},
        {"places.csv",
         "id;at;owner;capital;recruits;levy\nNîmes;101;RED;WAHR;Legion, LIGHT-FOOT;8,0\n"
         "Ostia;1.001;;FALSCH\n"},
        {"places.csv", "id|at|owner|capital|recruits|levy\nNîmes|101.0|red|x|legion;light-foot|8\n"
                       "Ostia|1 001\n"},
        {"regions.csv", "id,tax,mark,cells\nLatium,\"2,000\",L,\nCoast,,,\"901,902\"\n"
                        "Cape,,,\"1,001\"\nRest,,,ALL\n"},
        {"depots.csv", "at,side,supply\nNIMES,red,\"1,500.00\"\n"},
        {"depots.csv", "at,side,supply,Remarks\n101,red,1.50000E+03,full\n"},
        {"depots.csv", "at;side;supply\n101;red;1\xE2\x80\xAF"
                       "500,00\n"},
        {"forces.csv", "side,force,at,stance,arrives,packs,attrition,type,supply\n"
                       "red,A,101,Evade,,2.5,,legion,\n,A,,,3,2.50,4,TRAIN,300\n"},
    };

    for (int i = 0; i < COUNT_OF(variants); i++)
        assert_as_expected(load_with(variants[i][0], variants[i][1]), variants[i][1]);
}

TEST(a_fault_is_told_with_the_file_line_and_column_that_the_author_wrote)
{
    static const char *const faults[][3] = {
        {"map.txt", "\n", "the file is empty"},
        {"map.txt", "\n....\n\n..x.\n", "line 4: \"x\" in column 3 is not in the legend"},
        {"map.txt", "....\n...\n", "line 2: this row has 3 cells, but the first has 4"},
        {"regions.txt", "LL........\n", "this has 1 rows, but the map has 2"},
        {"regions.txt", "LL........\nL\n", "line 2: this row has 1 cells, but the map has 10"},
        {"regions.txt", "LL........\n.l........\n", "line 2: \"l\" in column 2 is no region's"},
        {"roads.txt", "# a\n\n0101 0301\n", "line 3: 0301 is not next to 0101"},
        {"roads.txt", "0101\n0101 0109\n", "line 2: there is no cell or place \"0109\""},
        {"rivers.txt", "0101 0201 0301\n", "line 1: give the 2 cells that the river runs between"},
        {"sides.csv", "id\n", "a scenario has from 1 to 5000 sides, not 0"},
        {"sides.csv", "Sides\nid\nred\n\nRED\n", "line 5: column \"id\": \"red\" is taken"},
        {"sides.csv", "id,treasury\nred,5\nTotal:,5\n", "line 3: this looks like a row of totals"},
        {"sides.csv", "id\nred\uFFFD\n", "line 2: column \"id\": \"red\uFFFD\" holds a NUL"},
        {"sides.csv", "id,anthem\n", "line 1: unknown column \"anthem\"; call it notes"},
        {"sides.csv", "id,military\nred,-1\n", "line 2: column \"military\": expected a whole"},
        {"sides.csv", "id,briefing_file\nred,x\n", "line 2: column \"briefing_file\": "},
        {"sides.csv", "id,briefing,briefing_file\nred,Go,x\n",
         "line 2: column \"briefing_file\": this side has a \"briefing\" already"},
        {"sides.csv", "id;treasury\nred;2,000\n",
         "line 2: column \"treasury\": \"2,000\" could be"},
        {"sides.csv", "id\ttreasury\nred\t2.000\n", "line 2: column \"treasury\": \"2.000\" could"},
        {"relations.csv", "side,other,standing\nred,red,allied", "line 2: a relation is between"},
        {"places.csv", "id,at,onwer\n",
         "line 1: unknown column \"onwer\"; did you mean \"owner\"?"},
        {"places.csv", "id,at\nA,\n", "line 2: column \"at\": this needs a value"},
        {"places.csv", "id,at\nA,101\nB,101\n", "line 3: column \"at\": A stands there already"},
        {"places.csv", "id,at,recruits\nA,101,legion archrs\n",
         "line 2: column \"recruits\": the rules have no unit type \"archrs\"; did you mean"},
        {"places.csv", "id,at,walls\nA,101,1.5\n", "line 2: column \"walls\": expected a whole"},
        {"regions.csv", "id,tax\nA,1\n", "line 2: a region needs \"cells\" or a \"mark\""},
        {"regions.csv", "id,mark\nA,LL\n", "line 2: column \"mark\": a mark is one character"},
        {"regions.csv", "id,mark\nA,L\nB,L\n", "line 3: column \"mark\": A has this mark already"},
        {"regions.csv", "id,mark,cells\nA,,101\nB,L\n", "line 2: column \"cells\": 0101 lies in B"},
        {"depots.csv", "at,side\n\n1002,red\n", "line 3: column \"at\": 1002 is sea"},
    };

    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(load_with(faults[i][0], faults[i][1]),
                       arena_printf(arena, "%s: %s", faults[i][0], faults[i][2]));
}

TEST(every_shipped_scenario_loads_from_inside_the_program)
{
    text_list names = shipped_names(arena, "etc/scenarios/", "/scenario.json");
    struct scenario scenario;

    ck_assert_int_eq(chdir(scratch_path("")), 0);
    EACH (name, names)
        assert_ok(scenario_load(arena, name, &scenario, err));
}

TEST(no_name_leads_out_of_the_folder)
{
    const char *secret = scratch_file("game-secret.txt", "hunter2");
    const char *const names[] = {secret, "../game-secret.txt", "red/../../game-secret.txt",
                                 "../none", "link"};

    write_folder();
    ck_assert_int_eq(symlink(secret, folder_path("link")), 0);
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_refused(
            load_with("sides.csv", arena_printf(arena, "id,briefing_file\nred,%s", names[i])),
            "is not inside the scenario's folder");
    scratch_file("club.json", "{\"extends\": \"ancient\"}");
    assert_refused(load_with("scenario.json", "{\"rules\": \"../club.json\"}"), "is not inside");

    ck_assert_int_eq(mkfifo(folder_path("pipe"), 0600), 0);
    assert_refused(load_with("sides.csv", "id,briefing_file\nred,pipe"), "not a plain file");
}

TEST(a_blank_cannot_be_a_terrain_of_a_text_map)
{
    assert_refused(load_with("scenario.json", "{\"rules\": \"ancient\", \"map\": {\"rows\": "
                                              "\"map.txt\", \"legend\": {\" \": \"sea\"}}}"),
                   "a blank cannot stand for a terrain");
}

TEST(peoples_that_are_typed_alike_are_one)
{
    const struct setting *setting =
        small_world("{'sides': [{'id': 'red', 'people': 'Latin'}, {'id': 'blue'}],"
                    " 'places': [{'id': 'Tibur', 'at': '0303', 'people': 'LATIN'}]}")
            ->setting;

    ck_assert_str_eq(setting->places.at[0].people, "Latin");
}
