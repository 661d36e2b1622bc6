/*
 * What play does not change is painted once, as the reports' maps paint it, and with no lettering.
 */
#include "report/chronicle/parts.h"

#include "base/text.h"
#include "report/picture/canvas.h"
#include "report/picture/encode.h"

#include <sodium.h>

enum { CELL_PIXELS = 56, LEAST_WIDTH = 1100, MOST_WIDTH = 3000, LARGEST_PNG = 700 * 1000 };

static void (*const layers[])(struct canvas *) = {draw_ground, draw_borders, draw_rivers,
                                                  draw_roads, draw_outline};

static bool paint(struct chronicle *chronicle, const struct palette *palette, struct error *err)
{
    const struct setting *setting = chronicle->setting;
    const struct layout *layout = &chronicle->layout;
    struct arena *arena = arena_new();
    struct canvas canvas = {
        .arena = arena,
        .view = chronicle->last,
        .map = &setting->map,
        .layout = layout,
        .looks = palette_looks(arena, palette, &setting->rules),
        .pen =
            pen_new(arena, CAIRO_FORMAT_RGB24, layout->width, (int)layout->ground.bottom + MARGIN),
        .shown.terrain = arena_array(arena, (size_t)setting->rules.terrain.count, sizeof(bool)),
    };
    bool painted =
        !cairo_status(canvas.pen) ||
        fail(err, "cannot draw the map: %s", cairo_status_to_string(cairo_status(canvas.pen)));

    if (painted) {
        for (int i = 0; i < COUNT_OF(layers); i++)
            layers[i](&canvas);

        struct pixels pixels = pixels_borrow(canvas.pen);

        painted = encode_png(chronicle->arena, &pixels, 1, &chronicle->png, err);
    }
    arena_free(arena);
    return painted;
}

bool ground_paint(struct chronicle *chronicle, struct error *err)
{
    const struct grid *grid = &chronicle->setting->map.grid;
    const struct palette *palette = palette_load(chronicle->arena, err);
    int width = CLAMP((grid->width + 1) * CELL_PIXELS, LEAST_WIDTH, MOST_WIDTH);

    if (!palette)
        return false;
    chronicle->wardrobe = palette_wardrobe(chronicle->arena, palette, chronicle->setting);
    do {
        chronicle->layout =
            layout_plan(grid, (struct window){0, 0, grid->width, grid->height}, width, 0, MARGIN);
        if (!paint(chronicle, palette, err))
            return false;
        width = width * 2 / 3;
    } while (chronicle->png.length > LARGEST_PNG && width >= NARROWEST_PICTURE);
    return true;
}

static void add_colour(struct arena *arena, cJSON *json, const char *key, colour shade)
{
    json_add_text(json, key, arena_printf(arena, "#%06x", (unsigned)shade & WHITE));
}

void ground_describe(const struct chronicle *chronicle, cJSON *data)
{
    const struct layout *layout = &chronicle->layout;
    struct bytes png = chronicle->png;
    size_t size = sodium_base64_ENCODED_LEN(png.length, sodium_base64_VARIANT_ORIGINAL);
    cJSON *json = json_add_object(data, "ground");

    json_add_text(json, "png",
                  sodium_bin2base64(arena_alloc(chronicle->arena, size), size,
                                    (const unsigned char *)png.data, png.length,
                                    sodium_base64_VARIANT_ORIGINAL));
    json_add_int(json, "width", layout->width);
    json_add_int(json, "height", (int)layout->ground.bottom + MARGIN);
    json_add_int(json, "left", (int)layout->ground.left);
    json_add_int(json, "top", (int)layout->ground.top);
    json_add_int(json, "wide", (int)(layout->ground.right - layout->ground.left));
    json_add_int(json, "tall", (int)(layout->ground.bottom - layout->ground.top));
    json_add_int(json, "unit", (int)MAX(layout->across, layout->width / 100.0));
    add_colour(chronicle->arena, data, "paper", PAPER);
}

/* A figure is an SVG path, unless it is a circle. */
static const char *emblem_path(struct arena *arena, const char *figure)
{
    if (*figure != 'O')
        return figure;

    text_list numbers = text_split(arena, figure + 1, ' ');
    const char *radius = numbers.at[2];

    return arena_printf(arena, "M%s %s m-%s 0 a%s %s 0 1 0 0 -.1 Z", numbers.at[0], numbers.at[1],
                        radius, radius, radius);
}

void livery_describe(const struct chronicle *chronicle, int side, cJSON *json)
{
    struct livery livery = wardrobe_livery(&chronicle->wardrobe, side);
    struct arena *arena = arena_new();

    json_add_int(json, "number", side);
    json_add_text(json, "name", chronicle->setting->sides.at[side].name);
    add_colour(arena, json, "colour", livery.cloth);
    add_colour(arena, json, "bright", colour_mix(livery.cloth, WHITE, 0.4));
    json_add_text(json, "emblem", emblem_path(arena, livery.emblem));
    arena_free(arena);
}
