/* Forces from a table, as spreadsheets save one. */
#include "support/test.h"

#include "support/small_game.h"

#include "scenario/scenario.h"
#include "world/snapshot.h"

#define HEADER "side,force,at,type,count,supply,men,half\n"

/* The world's snapshot, or NULL. */
static const char *load(const char *table)
{
    const cJSON *json =
        small_scenario("{'forces': 'army.csv', 'rules': {'units': {'foot': {'men': 2000}}}}");
    struct scenario scenario;

    scratch_file("army.csv", table);
    if (!scenario_from_json(arena, json, scratch_path(""), &scenario, err))
        return NULL;
    return snapshot_print(arena, scenario.world).data;
}

TEST(a_table_reads_the_same_however_it_was_saved)
{
    static const char *const tables[] = {
        HEADER "red,Légion,0102,foot,2,,1500,\nred,Légion,0102,train,,12.5,,\n"
               "blue,Z,0505,legion,,,,true\n",
        "\xEF\xBB\xBFOrder of battle;;\r\n\r\nSide;Force;At;Type;Count;Supply;Men;Half;\r\n"
        "red;Légion;102;Foot;2;;1.500;;\r\n;;;;;;;;\r\nRED;Légion;102;train;;12,5\r\n"
        "blue;Z;505;legion;1;;;TRUE;\r\n",
        "type\thalf\tmen\tsupply\tcount\tat\tforce\tside\nlegion\tyes\t\t\t\t505.0\tZ\tblue\n"
        "train\tno\t\t12.50\t1.0\t0102\tL\xE9gion\tred\nfoot\t\t1 500\t\t2\t0102\t L\xE9gion\tred",
        HEADER "\"red\",\"Légion\",\"0102\",\"foot\",\"2\",\"\",\"1,500\",\"\"\n"
               "red, Légion, 0102, train, , 12.5\nblue,Z,0505,legion,,,,1\n",
    };
    const char *plain = load(tables[0]);

    assert_ok(plain);
    assert_contains(plain, "[\"Légion-foot-2\",\"Légion\",\"foot\",false,0,1500,");
    assert_contains(plain, "[\"Légion-train-1\",\"Légion\",\"train\",false,12.5,");
    assert_contains(plain, "[\"Z-legion-1\",\"Z\",\"legion\",true,");
    for (int i = 1; i < COUNT_OF(tables); i++) {
        const char *other = load(tables[i]);

        assert_ok(other);
        ck_assert_str_eq(other, plain);
    }
}

TEST(a_bare_number_shows_that_a_padded_one_in_its_column_is_thousands)
{
    static const char *const tables[] = {
        "side;force;at;type;count;packs\nred;A;101;legion;300;2,000\nred;B;101;legion;300;500",
        "side\tforce\tat\ttype\tcount\tpacks\nred\tA\t101\tlegion\t300\t2,"
        "000\nred\tB\t101\tlegion\t300\t500",
        "side\tforce\tat\ttype\tcount\tpacks\nred\tA\t101\tlegion\t300\t2."
        "000\nred\tB\t101\tlegion\t300\t500",
    };
    const char *plain =
        load("side,force,at,type,count,packs\nred,A,101,legion,300,2000\nred,B,101,legion,300,500");

    assert_ok(plain);
    for (int i = 0; i < COUNT_OF(tables); i++) {
        const char *other = load(tables[i]);

        assert_ok(other);
        ck_assert_str_eq(other, plain);
    }
    assert_refused(
        load(
            "side;force;at;type;count;packs\nred;A;101;legion;300;2,125\nred;B;101;legion;300;500"),
        "could be thousands");
    assert_refused(load("side;force;at;type;count;packs\nred;A;101;legion;300;2,000\nred;B;101;"
                        "legion;300;5,000"),
                   "could be thousands");
}

TEST(a_fault_is_told_with_its_file_its_line_and_its_mend)
{
    static const char *const faults[][2] = {
        {"", "no row is a header with the columns force, side, at and type"},
        {HEADER, "line 1: no units follow the header"},
        {"side,force,at,type,cuont\nred,A,0101,foot", "line 1: unknown column \"cuont\"; did you"},
        {"side,force,at,type,Type\n", "line 1: two columns are called \"Type\""},
        {HEADER "\nred,A,0101,fot", "line 3: column \"type\": the rules have no unit type \"fot\""},
        {HEADER "red,,0101,foot", "line 2: column \"force\": this needs a value"},
        {HEADER "red,A,0101,foot,two", "line 2: column \"count\": expected a whole number"},
        {HEADER "red,A,0101,foot,2.000", "line 2: column \"count\": \"2.000\" could be thousands"},
        {HEADER "red,A,0101,train,,1.250", "line 2: column \"supply\": \"1.250\" could be"},
        {HEADER "red,A,0101,legion,,,,maybe", "line 2: column \"half\": expected true or false"},
        {HEADER "red,A,0101,foot,,,,,x", "line 2: \"x\" stands in column 9, which has no heading"},
        {HEADER "red,A,0101,foot\nred,a,0102,foot",
         "line 3: column \"at\": A has \"0102\" here but \"0101\" on line 2"},
        {HEADER "red,A,0101,foot\nblue,A,0101,foot",
         "line 3: column \"side\": A has \"blue\" here"},
        {HEADER "red,A,,foot", "line 2: column \"at\": this needs a value in the first row of A"},
        {"side,force,at,type,packs\nred,A,0101,foot\n,A,,foot,2\n,A,,foot,1.5",
         "line 4: column \"packs\": A has 1.5 here but 2 on line 3"},
        {"side,force,type\n", "line 1: the column \"at\" is missing"},
        {"side,force,at,type,banked\n", "line 1: unknown column \"banked\""},
        {HEADER "red,\"A,0101,foot\nred,B,0101,foot", "line 2: a double quote opens in column 2"},
        {"PK\x03\x04", "this is a spreadsheet's own file"},
    };

    for (int i = 0; i < COUNT_OF(faults); i++)
        assert_refused(load(faults[i][0]), arena_printf(arena, "army.csv: %s", faults[i][1]));
}
