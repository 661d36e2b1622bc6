/* A scenario as the files of a mail. */
#include "support/test.h"

#include "base/shipped.h"
#include "base/text.h"
#include "scenario/scenario.h"

#include <unistd.h>

#define NAMING(map)                                                                                \
    "{\"rules\": \"ancient\", \"sides\": [{\"id\": \"red\"}, {\"id\": \"blue\"}], \"map\": "       \
    "{\"legend\": {\".\": \"clear\"}, \"rows\": \"" map "\"}}"

static file_list files;
static struct scenario scenario;

static void attach(const char *name, const char *text)
{
    list_add(arena, &files, (struct named_file){name, bytes_of(text)});
}

static bool load(void)
{
    return scenario_from_files(arena, files, &scenario, err);
}

TEST(each_shipped_scenario_loads_the_same_when_attached)
{
    ck_assert_int_gt(scenario_shipped_names(arena).count, 1);
    EACH (name, scenario_shipped_names(arena)) {
        const char *folder = arena_printf(arena, "etc/scenarios/%s/", name);
        struct scenario shipped;

        files.count = 0;
        EACH (file, shipped_names(arena, folder, ""))
            attach(text_upper(arena, file), shipped_text(path_join(arena, folder, file)));
        assert_ok(load() && scenario_load(arena, name, &shipped, err));
        ck_assert(text_equal(json_text(arena, scenario.json, JSON_COMPACT),
                             json_text(arena, shipped.json, JSON_COMPACT)));
        ck_assert_int_eq(scenario.world->forces.count, shipped.world->forces.count);
    }
}

TEST(the_scenario_is_known_by_its_name_or_its_map)
{
    attach("club.json", "{\"extends\": \"ancient\"}");
    assert_refused(load(), "no scenario.json is attached");
    attach("Gaul.JSON", NAMING("./île.txt"));
    list_add(arena, &files, (struct named_file){"I\u0302LE.txt", {"\xFF\xFE.\0.\0", 6}});
    assert_ok(load());
    ck_assert_str_eq(scenario.path, "Gaul.JSON");
    attach("spain.json", NAMING("île.txt"));
    assert_refused(load(), "Gaul.JSON and spain.json each have a \"map\"");
    attach("scenario.json", NAMING("île.txt"));
    assert_ok(load());
    ck_assert_str_eq(scenario.path, "scenario.json");
}

TEST(broken_json_is_shown_as_such)
{
    attach("gaul.json", "{\"map\":\n,}");
    assert_refused(load(), "gaul.json: line 2");
}

TEST(a_missing_file_is_not_sought_on_the_disk)
{
    ck_assert_int_eq(chdir(path_folder(arena, scratch_file("map.txt", "..\n"))), 0);
    attach("scenario.json", NAMING("map.txt"));
    attach("mpa.txt", "..\n");
    assert_refused(load(), "\"map.txt\" is not attached; the mail has scenario.json and mpa.txt");
}

TEST(an_archive_is_not_opened)
{
    assert_refused(load(), "the mail has no files");
    attach("gaul.ZIP", "PK");
    assert_refused(load(), "attach the files themselves");
    attach("scenario.json", NAMING("map.txt"));
    assert_refused(load(), "attach the files themselves");
}

TEST(two_files_of_one_name_are_refused)
{
    attach("scenario.json", NAMING("map.txt"));
    attach("map.txt", "..\n");
    attach("Map.txt", "...\n");
    assert_refused(load(), "two attached files are called \"Map.txt\"");
}
