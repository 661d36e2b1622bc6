/* The parts of a report that are chosen for its reader: theatres, the sketch and the notes. */
#include "support/random_game.h"
#include "support/small_game.h"
#include "support/test.h"

#include "base/shipped.h"
#include "base/text.h"
#include "report/picture/layout.h"
#include "report/report.h"

#include <string.h>

static const struct report *prepared(const struct world *world, int side)
{
    const struct report *report =
        report_prepare(arena, templates_load(arena, NULL, err), view_build(arena, world, side),
                       (passage_list){0}, err);

    assert_ok(report);
    return report;
}

/* `force` is the reader's command, or NULL. */
static cJSON *copy_for(const struct world *world, const char *force)
{
    cJSON *data = json_object(arena);
    struct index command = {0};

    if (force)
        index_put(arena, &command, force, force);
    report_address(arena, prepared(world, side_named(world, "red")), &command, data);
    return data;
}

static const char *at(const cJSON *data, const char *pointer)
{
    return json_text(arena, json_pointer(arena, data, pointer), JSON_COMPACT);
}

static struct world *scattered(int width, int height, int step)
{
    struct buffer patch = {.arena = arena};
    char *row = arena_alloc(arena, (size_t)width + 1);

    memset(row, '.', (size_t)width);
    buffer_add_text(&patch, "{'map': {'rows': [");
    for (int y = 0; y < height; y++)
        buffer_printf(&patch, "%s'%s'", y ? "," : "", row);
    buffer_add_text(&patch, "]}, 'forces': [");
    for (int cell = 0; cell < width * height; cell += step)
        buffer_printf(&patch,
                      "%s{'id': 'F%d', 'side': 'red', 'at': '%02d%02d', 'units': [{'type': "
                      "'legion', 'count': %d}]}",
                      cell ? "," : "", cell, cell % width + 1, cell / width + 1, cell % 5 + 1);
    buffer_add_text(&patch, "]}");
    return small_world(buffer_text(&patch));
}

TEST(every_force_has_a_theatre_that_shows_two_cells_all_round_it)
{
    static const int shapes[][3] = {{1, 1, 1}, {13, 15, 7}, {14, 3, 5}, {3, 40, 11}, {45, 30, 37}};

    for (int i = 0; i < COUNT_OF(shapes); i++) {
        const struct world *world = scattered(shapes[i][0], shapes[i][1], shapes[i][2]);
        const struct grid *grid = &world->setting->map.grid;
        const struct report *report = prepared(world, side_named(world, "red"));
        int_list near = {0};

        EACH (force, report->view->side->forces) {
            struct index command = {0};

            index_put(arena, &command, force->id, force);

            theatre_list own = theatres_of(arena, &report->theatres, &command, 4);
            struct layout layout = layout_plan(grid, own.at[0]->window, 0, 0, 0);

            ck_assert_int_eq(own.count, 1);
            ck_assert_int_le(layout.window.columns, 13);
            ck_assert_int_eq(own.at[0]->whole, i < 2);
            grid_cells_within(arena, grid, force->at, 2, &near);
            EACH (cell, near)
                ck_assert(layout_shows(&layout, cell));
        }
    }
}

static const char *const two_armies =
    "{'map': {'legend': {'~': 'sea', 'm': 'mountain'}, 'rows': ['...~', '..m~', '...~']},"
    " 'places': [{'id': 'Town', 'at': '0101', 'owner': 'red'}], 'forces': ["
    "{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion', 'count': 6}]},"
    "{'id': 'B', 'side': 'red', 'at': '0301', 'units': [{'type': 'archers'}]},"
    "{'id': 'Y', 'side': 'blue', 'at': '0102', 'units': [{'type': 'legion', 'count': 2}]},"
    "{'id': 'Z', 'side': 'blue', 'at': '0303', 'units': [{'type': 'legion', 'count': 5}]}]}";

TEST(the_sketch_staggers_hexes_and_numbers_the_readers_forces_first)
{
    struct world *world = small_world(two_armies);

    small_play(world, "HOLD A");
    ck_assert_str_eq(at(copy_for(world, NULL), "/sketch/lines"), "[\"    01  02  03  04\","
                                                                 "\"01  #1      .2\","
                                                                 "\"        .       ~\","
                                                                 "\"02  .A      ^\","
                                                                 "\"        .       ~\","
                                                                 "\"03  .       .C\","
                                                                 "\"        .       ~\"]");
    ck_assert_str_eq(at(copy_for(world, "B"), "/sketch/stacks/0/names"), "\"B\"");
}

TEST(a_commander_is_warned_only_for_his_own_and_reads_of_them_first)
{
    struct world *world = small_world(two_armies);

    small_play(world, "MOVE A S\nMOVE B SW");
    assert_contains(at(copy_for(world, NULL), "/attention"), "B has a larger force of blue");
    assert_contains(at(copy_for(world, "B"), "/attention"), "B has a larger force of blue");
    ck_assert_str_eq(at(copy_for(world, "A"), "/attention"), "[]");
    ck_assert_str_eq(at(copy_for(world, "A"), "/segments/0/subjects/0"), "\"A\"");
    ck_assert_str_eq(at(copy_for(world, "B"), "/segments/0/subjects/0"), "\"B\"");
    assert_contains(at(copy_for(world, "B"), "/headlines"), "Victory at 0102: A beat blue.");
}

TEST(the_morale_history_gives_each_turns_morale_as_it_was)
{
    int rows = 0;

    for (int seed = 0; seed < 4; seed++) {
        struct world *world = random_begin(random_scenario(seed), seed);
        int_list was = {0};
        const cJSON *row;

        for (int turn = 0; turn < 6; turn++) {
            random_play(world, seed);
            list_add(arena, &was, world->sides.at[0]->morale[POLITICAL]);
        }
        cJSON_ArrayForEach (row, json_get(prepared(world, 0)->shared, "history")) {
            int turn = 0;

            ck_assert(text_to_int(at(row, "/after"), 1, was.count, &turn));
            ck_assert_str_eq(at(row, "/political/morale"),
                             arena_printf(arena, "%d", was.at[turn - 1]));
            rows++;
        }
    }
    ck_assert_int_gt(rows, 3);
}

TEST(every_headline_template_is_a_rules)
{
    text_list names = shipped_names(arena, "templates/headlines/", ".mustache");

    ck_assert_int_gt(names.count, 0);
    EACH (name, names)
        ck_assert_msg(shipped_text(arena_printf(arena, "templates/events/%s.mustache", name)),
                      "%s has a headline but no dispatch", name);
}
