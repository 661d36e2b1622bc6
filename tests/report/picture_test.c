#include "support/random_game.h"
#include "support/small_game.h"
#include "support/test.h"

#include "base/file.h"
#include "report/picture/picture.h"

#include <png.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    CLEAR = 0xeeeac6,
    SEA = 0xa6cbe3,
    RIVER = 0x3f86c4,
    ROAD = 0x8a5a2e,
    BORDER = 0x7d3f6e,
    RED = 0xc5312a,
    BLUE = 0x1c4f9e,
    TOLERANCE = 8,
};

static const char *const grids[] = {"hex", "square"};

/* A picture, as a reader of its PNG sees it. */
struct print {
    const struct world *world;
    struct picture picture;
    uint8_t *rgb;
};

static struct print print_of(const struct world *world, const char *side, struct frame frame)
{
    const struct paintbox *paintbox = paintbox_load(arena, NULL, err);
    const struct view *view = view_build(arena, world, side ? side_named(world, side) : UMPIRE);
    png_image image = {.version = PNG_IMAGE_VERSION};
    struct print print = {.world = world};

    assert_ok(paintbox && picture_draw(arena, paintbox, view, frame, &print.picture, err));
    ck_assert(
        png_image_begin_read_from_memory(&image, print.picture.png.data, print.picture.png.length));
    ck_assert_int_eq(image.width, print.picture.width);
    ck_assert_int_eq(image.height, print.picture.height);
    image.format = PNG_FORMAT_RGB;
    print.rgb = arena_array(arena, (size_t)image.width * image.height, 3);
    ck_assert(png_image_finish_read(&image, NULL, print.rgb, 0, NULL));
    return print;
}

static struct print whole(const char *patch, const char *side)
{
    return print_of(small_world(patch), side, (struct frame){0});
}

static bool same_bytes(struct bytes a, struct bytes b)
{
    return a.length == b.length && !memcmp(a.data, b.data, a.length);
}

static bool alike(struct print a, struct print b)
{
    return same_bytes(a.picture.png, b.picture.png);
}

static int colour_at(const struct print *print, struct point at)
{
    const uint8_t *rgb = print->rgb + 3 * ((size_t)at.y * print->picture.width + (size_t)at.x);

    return rgb[0] << 16 | rgb[1] << 8 | rgb[2];
}

static bool is_near(int a, int b)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((a >> shift & 255) - (b >> shift & 255)) > TOLERANCE)
            return false;
    return true;
}

static struct point middle_of(const struct print *print, const char *cell)
{
    return layout_middle(&print->picture.layout, cell_named(print->world, cell));
}

static struct point edge_of(const struct print *print, const char *a, const char *b)
{
    return point_toward(middle_of(print, a), middle_of(print, b), 0.5);
}

/* Clear of the cell's label, symbol and lone counter. */
static int ground_of(const struct print *print, int cell)
{
    const struct layout *layout = &print->picture.layout;

    return colour_at(print, point_moved(layout_middle(layout, cell), -0.37 * layout->across,
                                        -0.2 * layout->across));
}

/* How many pixels have the colour, within `reach` cells each way. */
static int count_near(const struct print *print, struct point at, double reach, int colour)
{
    int pixels = (int)(reach * print->picture.layout.across);
    int count = 0;

    for (int y = -pixels; y <= pixels; y++)
        for (int x = -pixels; x <= pixels; x++)
            count += is_near(colour_at(print, point_moved(at, x, y)), colour);
    return count;
}

static int count_in(const struct print *print, const char *cell, int colour)
{
    return count_near(print, middle_of(print, cell), 0.45, colour);
}

static bool crosses(const struct print *print, const char *a, const char *b, int colour)
{
    return count_near(print, edge_of(print, a, b), 0.1, colour);
}

/* Whether one cell has its colour in just the pixels where the other has its own. */
static bool same_shapes(const struct print *print, const char *a, int colour_a, const char *b,
                        int colour_b)
{
    int reach = (int)(0.3 * print->picture.layout.across);
    int differing = 0;

    for (int y = -reach; y <= reach; y++)
        for (int x = -reach; x <= reach; x++)
            differing +=
                is_near(colour_at(print, point_moved(middle_of(print, a), x, y)), colour_a) !=
                is_near(colour_at(print, point_moved(middle_of(print, b), x, y)), colour_b);
    return differing < 30;
}

/* Clear ground with no forces, and more of the map's keys. */
static const char *plain(const char *grid, int width, int height, const char *more)
{
    struct buffer out = {.arena = arena};
    char *row = memset(arena_alloc(arena, (size_t)width + 1), '.', (size_t)width);

    buffer_printf(&out, "{'forces': [], 'map': {'grid': '%s', 'rows': [", grid);
    for (int y = 0; y < height; y++)
        buffer_printf(&out, "%s'%s'", y ? "," : "", row);
    buffer_printf(&out, "]%s%s}}", *more ? "," : "", more);
    return buffer_text(&out);
}

static const char *with_blue(const char *force)
{
    return arena_printf(
        arena,
        "{'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]},"
        "            {'side': 'blue', %s}]}",
        force);
}

TEST(every_point_of_a_cell_is_found_to_be_in_it)
{
    for (int shape = GRID_HEX; shape <= GRID_SQUARE; shape++) {
        struct grid grid = {(enum grid_shape)shape, 9, 7};
        struct layout layout = layout_plan(&grid, (struct window){1, 2, 6, 4}, 500, 0, 0);
        int count = 0;

        EACH_CELL (cell, &layout) {
            struct point middle = layout_middle(&layout, cell);

            ck_assert_int_eq(layout_number(&layout, cell), count++);
            for (int i = 0; i < layout.corners; i++) {
                struct point corner = layout_corner(&layout, middle, i);
                struct point edge = point_toward(
                    corner, layout_corner(&layout, middle, i + layout.corners - 1), 0.5);
                int other = grid_neighbour(&grid, cell, layout.edges[i]);

                ck_assert_int_eq(layout_cell_at(&layout, point_toward(middle, corner, 0.98)), cell);
                ck_assert_int_eq(layout_cell_at(&layout, point_toward(middle, edge, 1.02)),
                                 layout_shows(&layout, other) ? other : NOWHERE);
            }
        }
        ck_assert_int_eq(count, 24);
    }
}

static int pixels_in_the_wrong_run(const struct layout *layout, int y)
{
    int wrong = 0;
    int x = 0;

    EACH_RUN (run, layout, y, layout->width)
        for (wrong += run.start != x; x < run.end; x++)
            wrong += run.cell != layout_cell_at(layout, (struct point){x + 0.5, y + 0.5});
    return wrong + (x != layout->width);
}

TEST(a_line_of_pixels_is_cut_into_runs_where_its_cells_change)
{
    for (int shape = GRID_HEX; shape <= GRID_SQUARE; shape++) {
        for (int columns = 1; columns < 1000; columns *= 3) {
            struct grid grid = {(enum grid_shape)shape, 1000, 7};
            struct layout layout = layout_plan(&grid, (struct window){1, 2, columns, 2}, 500, 0, 3);
            int wrong = 0;

            for (int y = 0; y < layout.ground.bottom + 3; y++)
                wrong += pixels_in_the_wrong_run(&layout, y);
            ck_assert_int_eq(wrong, 0);
        }
    }
}

TEST(terrain_and_counters_are_in_their_cells)
{
    for (int i = 0; i < COUNT_OF(grids); i++) {
        struct print print =
            whole(arena_printf(arena,
                               "{'map': {'grid': '%s', 'legend': {'~': 'sea'},"
                               "         'rows': ['..~~~', '..~~~', '..~~~', '.....', '.....']}}",
                               grids[i]),
                  NULL);

        ck_assert(is_near(ground_of(&print, cell_named(print.world, "0402")), SEA));
        ck_assert(is_near(ground_of(&print, cell_named(print.world, "0204")), CLEAR));
        ck_assert_int_gt(count_in(&print, "0101", RED), 1000);
        ck_assert_int_gt(count_in(&print, "0505", BLUE), 1000);
        ck_assert_int_eq(count_in(&print, "0102", RED), 0);
    }
}

TEST(rivers_and_borders_follow_their_edges)
{
    for (int i = 0; i < COUNT_OF(grids); i++) {
        struct print print =
            whole(arena_printf(arena,
                               "{'map': {'grid': '%s', 'rivers': [['0302', '0303']]},"
                               " 'regions': [{'id': 'R', 'cells': ['0204']}]}",
                               grids[i]),
                  NULL);

        ck_assert(crosses(&print, "0302", "0303", RIVER));
        ck_assert(!crosses(&print, "0303", "0304", RIVER));
        ck_assert(crosses(&print, "0204", "0304", BORDER));
        ck_assert(!crosses(&print, "0302", "0303", BORDER));
    }
}

TEST(a_river_is_the_broader_the_harder_it_is_to_cross)
{
    static const char *const kinds[] = {"stream", "minor", "moderate", "major", "impassable"};
    int lesser = 0;

    for (int i = 0; i < COUNT_OF(kinds); i++) {
        struct print print = whole(arena_printf(arena,
                                                "{'rules': 'medieval', 'forces': [],"
                                                " 'map': {'waters': {'%s': [['0302', '0303']]}}}",
                                                kinds[i]),
                                   NULL);
        int pixels = count_near(&print, edge_of(&print, "0302", "0303"), 0.15, RIVER);

        ck_assert_int_gt(pixels, lesser);
        lesser = pixels;
    }
}

TEST(a_maps_names_are_written_at_their_cells)
{
    enum { INSCRIPTION = 0x1f5c96 };
    struct print print =
        whole(plain("hex", 5, 5, "'names': [{'text': 'Seine', 'at': '0303'}]"), NULL);

    ck_assert(count_near(&print, middle_of(&print, "0303"), 0.3, INSCRIPTION));
    ck_assert(!count_near(&print, middle_of(&print, "0305"), 0.3, INSCRIPTION));
}

TEST(a_river_across_a_corner_is_shown)
{
    struct print print = whole(plain("square", 3, 3, "'rivers': [['0101', '0202']]"), NULL);

    ck_assert(crosses(&print, "0101", "0202", RIVER));
}

TEST(a_bend_in_a_road_is_no_triangle)
{
    struct print print =
        whole(plain("hex", 5, 5, "'roads': [['0102', '0202', '0302', '0303', '0403']]"), NULL);

    ck_assert(crosses(&print, "0102", "0202", ROAD));
    ck_assert(crosses(&print, "0202", "0302", ROAD));
    ck_assert(crosses(&print, "0302", "0303", ROAD));
    ck_assert(!crosses(&print, "0202", "0303", ROAD));
}

TEST(roads_side_by_side_are_no_ladder)
{
    for (int i = 0; i < COUNT_OF(grids); i++) {
        struct print print = whole(plain(grids[i], 5, 5,
                                         "'roads': [['0201', '0202', '0203', '0204', '0205'],"
                                         "          ['0301', '0302', '0303', '0304', '0305']]"),
                                   NULL);

        ck_assert(crosses(&print, "0203", "0204", ROAD));
        ck_assert(crosses(&print, "0303", "0304", ROAD));
        ck_assert(!crosses(&print, "0203", "0303", ROAD));
        ck_assert(!crosses(&print, "0203", "0304", ROAD));
    }
}

TEST(a_terrain_that_the_palette_lacks_gets_a_look_of_its_own)
{
    struct print print =
        whole("{'rules': {'terrain': {'lagoon': {'impassable': true, 'sail': [1, 1]},"
              "                       'jungle': {'defence': 1}, 'scrub': {'defence': 1}}},"
              " 'map': {'grid': 'square', 'legend': {'l': 'lagoon', 'j': 'jungle', 's': 'scrub'},"
              "         'rows': ['.....', '..j.s', '.....', 'lll..', 'lll..']}}",
              NULL);
    int lagoon = ground_of(&print, cell_named(print.world, "0205"));
    int jungle = ground_of(&print, cell_named(print.world, "0302"));
    int scrub = ground_of(&print, cell_named(print.world, "0502"));

    ck_assert_int_gt(lagoon & 255, (lagoon >> 16) + 20);
    ck_assert(!is_near(jungle, scrub));
    ck_assert(!same_shapes(&print, "0302", jungle, "0502", scrub));
}

TEST(sides_and_kinds_of_force_differ_in_more_than_colour)
{
    struct print print = whole(
        "{'map': {'legend': {'~': 'sea'}, 'rows': ['.....', '.....', '..~..']}, 'forces': ["
        " {'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]},"
        " {'id': 'B', 'side': 'red', 'at': '0301', 'units': [{'type': 'legion'}]},"
        " {'id': 'C', 'side': 'red', 'at': '0103', 'units': [{'type': 'leader'}]},"
        " {'id': 'D', 'side': 'red', 'at': '0303', 'units': [{'type': 'warship', 'count': 2}]},"
        " {'id': 'Z', 'side': 'blue', 'at': '0501', 'units': [{'type': 'legion'}]}]}",
        NULL);

    ck_assert(same_shapes(&print, "0101", RED, "0301", RED));
    ck_assert(!same_shapes(&print, "0101", RED, "0501", BLUE));
    ck_assert(!same_shapes(&print, "0101", RED, "0103", RED));
    ck_assert(!same_shapes(&print, "0101", RED, "0303", RED));
}

#define IMPERIAL(forces) "{'rules': 'imperial', 'forces': [" forces "]}"
#define LONE(side, at, type, id)                                                                   \
    "{'id': '" at "', 'side': '" side "', 'at': '" at "', 'units': [{'type': '" type               \
    "', 'id': '" id "'}]}"

TEST(a_fortification_is_not_drawn_as_an_army)
{
    struct print print = whole(
        IMPERIAL(LONE("red", "0101", "fortress", "F") "," LONE("red", "0301", "pontoons", "P")),
        NULL);

    ck_assert(!same_shapes(&print, "0101", RED, "0301", RED));
}

TEST(a_chit_is_named_for_an_hq_and_for_no_other_unit)
{
#define FACING(type, id)                                                                           \
    whole(IMPERIAL(LONE("red", "0101", "infantry", "A") "," LONE("blue", "0103", type, id)), "re"  \
                                                                                             "d")
    ck_assert(!alike(FACING("corps-hq", "Osman"), FACING("corps-hq", "Reouf")));
    ck_assert(alike(FACING("militia", "Osman"), FACING("militia", "Reouf")));
}

TEST(two_sides_in_one_cell_both_show)
{
    struct print print =
        whole(with_blue("'id': 'Z', 'at': '0101', 'units': [{'type': 'legion'}]"), NULL);

    ck_assert_int_gt(count_in(&print, "0101", RED), 500);
    ck_assert_int_gt(count_in(&print, "0101", BLUE), 500);
}

TEST(a_force_that_has_not_arrived_is_not_drawn)
{
    struct print print = whole(
        with_blue("'id': 'Z', 'at': '0303', 'arrives': 3, 'units': [{'type': 'legion'}]"), NULL);

    ck_assert_int_eq(count_in(&print, "0303", BLUE), 0);
}

TEST(a_hidden_force_changes_no_byte)
{
    const char *one = with_blue("'id': 'Z', 'at': '0505', 'units': [{'type': 'legion'}]");
    const char *other = with_blue("'id': 'Y', 'at': '0504', 'units': [{'type': 'archers'}]");

    ck_assert(alike(whole(one, "red"), whole(other, "red")));
    ck_assert(!alike(whole(one, NULL), whole(other, NULL)));
}

TEST(a_chit_betrays_nothing_but_its_size)
{
    const char *one = with_blue("'id': 'Z', 'at': '0103', 'units': [{'type': 'legion'}]");
    const char *other = with_blue("'id': 'Y', 'at': '0103', 'units': [{'type': 'heavy-cavalry'}]");
    const char *larger =
        with_blue("'id': 'Z', 'at': '0103', 'units': [{'type': 'legion', 'count': 3}]");

    ck_assert(alike(whole(one, "red"), whole(other, "red")));
    ck_assert(!alike(whole(one, "red"), whole(larger, "red")));
}

TEST(a_chit_fades_with_age)
{
    struct world *world =
        small_world(with_blue("'id': 'Z', 'at': '0104', 'units': [{'type': 'legion'}]"));
    struct print print = print_of(world, "red", (struct frame){0});
    struct point rim =
        point_moved(middle_of(&print, "0104"), -0.24 * print.picture.layout.across, 0);
    int paleness = BLUE >> 16;

    ck_assert(is_near(colour_at(&print, rim), BLUE));
    for (int turn = 1; turn <= 3; turn++) {
        small_play(world, "MOVE A TO 0501");
        print = print_of(world, "red", (struct frame){0});
        if (turn > 1)
            ck_assert_int_gt(colour_at(&print, rim) >> 16, paleness);
        paleness = colour_at(&print, rim) >> 16;
    }
}

TEST(just_what_is_out_of_range_is_shaded)
{
    for (int i = 0; i < 2 * COUNT_OF(grids); i++) {
        cJSON *scenario = small_scenario(plain(grids[i / 2], 12, 9, ""));
        const char *post = i % 2 ? "0505" : "0604";

        json_merge_patch(
            scenario, json_of(arena_printf(
                          arena, "{'places': [{'id': 'P', 'at': '%s', 'owner': 'red'}]}", post)));

        struct print print = print_of(random_begin(scenario, 0), "red", (struct frame){0});
        const struct layout *layout = &print.picture.layout;

        EACH_CELL (cell, layout)
            ck_assert_int_eq(is_near(ground_of(&print, cell), CLEAR),
                             grid_distance(&layout->grid, cell, cell_named(print.world, post)) <=
                                 3);
    }
}

TEST(a_route_is_drawn_for_its_own_side_alone)
{
    struct world *world = small_world("{}");

    small_play(world, "MOVE A FORAGE 20 S S");

    struct print own = print_of(world, "red", (struct frame){0});
    struct print other = print_of(world, "blue", (struct frame){0});

    ck_assert_int_gt(count_in(&own, "0102", RED), 100);
    ck_assert_int_eq(count_in(&own, "0104", RED), 0);
    ck_assert_int_eq(count_in(&other, "0102", RED), 0);
}

TEST(devastation_and_depots_are_marked)
{
    struct world *world = small_world("{'depots': [{'at': '0303', 'side': 'blue', 'supply': 9}]}");

    small_play(world, "DEVASTATE A");

    struct print print = print_of(world, NULL, (struct frame){0});

    ck_assert_int_gt(count_in(&print, "0303", BLUE), 100);
    ck_assert(!is_near(ground_of(&print, cell_named(world, "0101")), CLEAR));
}

TEST(a_window_has_the_wanted_width_and_only_its_cells)
{
    struct world *world = small_world("{}");
    struct print print = print_of(world, NULL, (struct frame){{3, 2, 50, 50}, .width = 777});
    struct picture picture;

    ck_assert_int_eq(print.picture.width, 777);
    ck_assert_int_eq(print.picture.layout.window.columns, 2);
    ck_assert_int_gt(count_in(&print, "0505", BLUE), 1000);
    for (int y = 0; y < print.picture.height; y++)
        for (int x = 0; x < print.picture.width; x++)
            if (is_near(colour_at(&print, (struct point){x, y}), RED))
                ck_abort_msg("red is on the map or in the legend");
    ck_assert_int_eq(print_of(world, NULL, (struct frame){.width = 1}).picture.width,
                     NARROWEST_PICTURE);
    assert_refused(picture_draw(arena, paintbox_load(arena, NULL, err),
                                view_build(arena, world, UMPIRE),
                                (struct frame){.window = {5, 0, 2, 2}}, &picture, err),
                   "has no cells; the map is 5 by 5");
}

TEST(surroundings_hold_a_sides_forces_and_routes)
{
    struct world *world = small_world("{}");

    small_play(world, "MOVE A FORAGE 20 S S");

    struct window own = picture_surroundings(view_build(arena, world, side_named(world, "red")), 1);
    struct window all = picture_surroundings(view_build(arena, world, UMPIRE), 1);

    ck_assert_mem_eq(&own, (&(struct window){0, 0, 2, 4}), sizeof own);
    ck_assert_mem_eq(&all, (&(struct window){0, 0, 5, 5}), sizeof all);
}

TEST(every_size_of_map_is_planned_within_bounds)
{
    static const int sizes[] = {1, 2, 35, 99, 230, 400, 1000};
    static const int widths[] = {0, 320, 1000, 100000};

    for (int i = 0; i < COUNT_OF(sizes) * COUNT_OF(sizes) * 2; i++) {
        struct grid grid = {(enum grid_shape)(i % 2), sizes[i / 2 % COUNT_OF(sizes)],
                            sizes[i / 2 / COUNT_OF(sizes)]};

        for (int j = 0; j < COUNT_OF(widths); j++) {
            struct layout layout =
                layout_plan(&grid, (struct window){0, 0, grid.width, grid.height}, widths[j], 0, 0);

            ck_assert(layout.across > 0 && layout.ground.left >= MARGIN - 1);
            ck_assert_int_le(layout.width, WIDEST_PICTURE);
            ck_assert(layout.ground.bottom < 9000 && layout.width * layout.ground.bottom < 12e6);
        }
    }
}

TEST(the_smallest_thinnest_and_largest_maps_are_drawn)
{
    static const int sizes[][2] = {{1, 1}, {1, 1000}, {1000, 1}, {1000, 1000}};

    for (int i = 0; i < COUNT_OF(sizes); i++) {
        struct world *world = small_world(plain("hex", sizes[i][0], sizes[i][1], ""));

        ck_assert_int_lt(print_of(world, NULL, (struct frame){.width = 400}).picture.png.length,
                         200000);
    }
}

struct painter {
    const struct paintbox *paintbox;
    const struct view *view;
    struct arena *arena;
    struct picture picture;
    pthread_t thread;
};

static void *paint(void *self)
{
    struct painter *painter = self;
    struct error own = {.arena = painter->arena};

    picture_draw(painter->arena, painter->paintbox, painter->view, (struct frame){.width = 500},
                 &painter->picture, &own);
    return NULL;
}

TEST(threads_draw_the_same_bytes_of_a_game_in_play)
{
    for (int seed = 0; seed < 4; seed++) {
        struct world *world = random_begin(random_scenario(seed), seed);
        struct painter painters[3];

        random_play(world, seed);
        random_play(world, seed);

        struct painter first = {paintbox_load(arena, NULL, err),
                                view_build(arena, world, seed < 2 ? UMPIRE : 0), .arena = arena};

        paint(&first);
        ck_assert_int_gt(first.picture.png.length, 0);
        for (int i = 0; i < COUNT_OF(painters); i++) {
            painters[i] = (struct painter){first.paintbox, first.view, .arena = arena_new()};
            ck_assert(!pthread_create(&painters[i].thread, NULL, paint, &painters[i]));
        }
        for (int i = 0; i < COUNT_OF(painters); i++) {
            pthread_join(painters[i].thread, NULL);
            ck_assert(same_bytes(painters[i].picture.png, first.picture.png));
            arena_free(painters[i].arena);
        }
    }
}

TEST(missing_or_damaged_fonts_are_named)
{
    const char *folder = path_folder(arena, scratch_file("DejaVuSans.ttf", "x"));
    struct picture picture;

    assert_refused(paintbox_load(arena, folder, err), "DejaVuSans-Bold.ttf: cannot read");
    assert_contains(err->text, "fonts-dejavu-core");
    scratch_file("DejaVuSans-Bold.ttf", "x");
    scratch_file("DejaVuSerif-Bold.ttf", "x");
    assert_refused(picture_draw(arena, paintbox_load(arena, folder, err),
                                view_build(arena, small_world("{}"), UMPIRE), (struct frame){0},
                                &picture, err),
                   "DejaVuSans.ttf: this is no font");
}

TEST(a_march_and_a_battle_are_marked_for_those_who_saw_them)
{
    enum { FLASH = 0xffd83d };
    struct world *world = small_world(
        "{'sides': [{'id': 'red'}, {'id': 'blue'}, {'id': 'green'}], 'forces': ["
        "{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion', 'count': 4}]},"
        "{'id': 'Z', 'side': 'blue', 'at': '0103', 'units': [{'type': 'legion', 'count': 3}]},"
        "{'id': 'G', 'side': 'green', 'at': '0505', 'units': [{'type': 'legion'}]}]}");
    static const char *const viewers[] = {"red", "blue", "green"};

    small_play(world, "MOVE A S S");
    for (int i = 0; i < COUNT_OF(viewers); i++) {
        struct print print = print_of(world, viewers[i], (struct frame){0});

        ck_assert_int_eq(count_near(&print, edge_of(&print, "0101", "0102"), 0.2, RED) > 0, i == 0);
        ck_assert_int_eq(count_near(&print, middle_of(&print, "0103"), 0.6, FLASH) > 0, i < 2);
    }
}
