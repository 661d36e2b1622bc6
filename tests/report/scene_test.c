#include "support/small_battle.h"
#include "support/test.h"

#include "report/picture/field.h"
#include "report/picture/picture.h"

#include <png.h>

static const struct view *view_of(const struct world *world, const char *side)
{
    return view_build(arena, world, side_named(world, side));
}

static struct picture picture_of(const struct view *view)
{
    const struct paintbox *paintbox = paintbox_load(arena, NULL, err);
    scene_list scenes = scenes_of(arena, view);
    struct picture picture;

    ck_assert_int_eq(scenes.count, 1);
    assert_ok(paintbox && picture_draw_field(arena, paintbox, view, scenes.at[0], &picture, err));
    return picture;
}

/* From 0 to 255, as one who sees no colour would have it: the mean over the middle of a spot. */
static int brightness_at(struct picture picture, int spot)
{
    enum { HALF = 10 };
    png_image image = {.version = PNG_IMAGE_VERSION};
    struct point middle = spot_middle(spot);
    int sum = 0;

    ck_assert(png_image_begin_read_from_memory(&image, picture.png.data, picture.png.length));
    image.format = PNG_FORMAT_GRAY;

    uint8_t *greys = arena_array(arena, image.width, image.height);

    ck_assert(png_image_finish_read(&image, NULL, greys, 0, NULL));
    for (int y = (int)middle.y - HALF; y < (int)middle.y + HALF; y++)
        for (int x = (int)middle.x - HALF; x < (int)middle.x + HALF; x++)
            sum += greys[y * picture.width + x];
    return sum / (4 * HALF * HALF);
}

TEST(a_siege_is_drawn_so_that_friend_and_foe_differ_without_colour)
{
    struct world *world = small_battle(
        "clear", 4, 1, "{'places': [{'id': 'Fort', 'at': '0202', 'owner': 'blue', 'walls': 2}]}");

    ck_assert_int_eq(scenes_of(arena, view_of(world, "red")).count, 0);
    small_play(world, "MOVE A S\nBESIEGE A");

    const struct view *view = view_of(world, "red");
    const struct scene *scene = scenes_of(arena, view).at[0];
    struct picture besiegers = picture_of(view);
    struct picture garrison = picture_of(view_of(world, "blue"));

    ck_assert_str_eq(scene_title(arena, view, scene), "The siege of Fort (0202)");
    ck_assert(scene->pieces.count == 5 && scene->cover[MIDDLE_SPOT][WEST] == 2);
    ck_assert_int_gt(brightness_at(besiegers, MIDDLE_SPOT),
                     brightness_at(garrison, MIDDLE_SPOT) + 40);
    ck_assert_int_lt(brightness_at(besiegers, MIDDLE_SPOT + 1) + 20,
                     brightness_at(garrison, MIDDLE_SPOT + 1));
}

TEST(a_great_battle_in_a_forest_makes_a_small_picture)
{
    for (int brigades = 25; brigades <= 100; brigades *= 4) {
        struct world *world = small_battle("forest", brigades, brigades, "{}");

        small_play(world, "MOVE A S");

        struct picture picture = picture_of(view_of(world, "red"));

        ck_assert_int_eq(picture.width, 720);
        ck_assert_uint_lt(picture.png.length, 40000);
    }
}
