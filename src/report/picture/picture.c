#include "report/picture/picture.h"

#include "report/picture/canvas.h"
#include "report/picture/encode.h"
#include "report/picture/field.h"

#include <limits.h>

struct paintbox {
    struct fonts fonts;
    const struct palette *palette;
};

/* From the bottom up. */
static void (*const layers[])(struct canvas *) = {
    draw_ground,   draw_devastation, draw_waterways, draw_borders, draw_rivers,       draw_roads,
    draw_railways, draw_fog,         draw_outline,   draw_fights,  draw_supply_lines, draw_tracks,
    draw_routes,   draw_pieces,      draw_wants,     draw_names,
};

/* A phone shows a picture at about half its size. */
static const double PHONE_ZOOM = 1.35;

/* A picture that is taller than this, for its width, does not fit its screen. */
static const double PHONE_SHAPE = 1.75;

const struct paintbox *paintbox_load(struct arena *arena, const char *fonts, struct error *err)
{
    struct paintbox *paintbox = NEW(arena, struct paintbox);

    paintbox->palette = palette_load(arena, err);
    return paintbox->palette && fonts_read(arena, fonts, &paintbox->fonts, err) ? paintbox : NULL;
}

/* The part of the window that is on the grid, which may be nothing. */
static struct window on_grid(const struct grid *grid, struct window window)
{
    int64_t right = MIN((int64_t)window.column + window.columns, grid->width);
    int64_t bottom = MIN((int64_t)window.row + window.rows, grid->height);
    int column = MAX(window.column, 0);
    int row = MAX(window.row, 0);

    return (struct window){column, row, (int)MAX(right - column, 0), (int)MAX(bottom - row, 0)};
}

struct shown *picture_new_key(struct arena *arena, const struct view *view)
{
    const struct setting *setting = view->setting;
    struct shown *shown = NEW(arena, struct shown);

    shown->terrain = arena_array(arena, (size_t)setting->rules.terrain.count, sizeof(bool));
    shown->sides = arena_array(arena, (size_t)setting->sides.count, sizeof(bool));
    shown->chits = arena_array(arena, (size_t)setting->rules.intel.chits.count, sizeof(bool));
    return shown;
}

/* It has no pen yet, and no lettering if that fails. */
static struct canvas canvas_new(const struct paintbox *paintbox, const struct view *view,
                                const struct layout *layout, struct shown *key, struct error *err)
{
    struct arena *arena = arena_new();

    return (struct canvas){
        .arena = arena,
        .view = view,
        .map = &view->setting->map,
        .layout = layout,
        .looks = palette_looks(arena, paintbox->palette, &view->setting->rules),
        .wardrobe = palette_wardrobe(arena, paintbox->palette, view->setting),
        .lettering = lettering_open(arena, &paintbox->fonts, err),
        .shown = *(key ? key : picture_new_key(arena, view)),
        .zoom = key ? PHONE_ZOOM : 1,
    };
}

static bool take_band(cairo_t *pen, struct pixels *band, struct error *err)
{
    *band = pixels_borrow(pen);
    return !cairo_status(pen) ||
           fail(err, "cannot draw the map: %s", cairo_status_to_string(cairo_status(pen)));
}

/* The bands stand one above another. */
static bool finish(struct arena *arena, const struct canvas *canvas, const struct pixels *bands,
                   int count, struct picture *picture, struct error *err)
{
    picture->width = bands[0].width;
    picture->height = bands[0].height + (count > 1 ? bands[1].height : 0);
    if (!encode_png(canvas->arena, bands, count, &picture->png, err))
        return false;
    picture->png.data = arena_copy(arena, picture->png.data, picture->png.length);
    return true;
}

static bool paint(struct arena *arena, struct canvas *canvas, struct shown *key,
                  struct picture *picture, struct error *err)
{
    const struct layout *layout = canvas->layout;
    int height = (int)layout->ground.bottom + MARGIN;
    struct pixels bands[2];

    canvas->pen = pen_new(canvas->arena, CAIRO_FORMAT_RGB24, layout->width, height);
    canvas->room = room_new(canvas->arena,
                            (struct box){2, layout->ground.top - 8, layout->width - 2, height - 2});
    for (int i = 0; i < COUNT_OF(layers); i++)
        layers[i](canvas);
    if (key) {
        canvas->shown.counter_size = MAX(canvas->shown.counter_size, key->counter_size);
        *key = canvas->shown;
        return take_band(canvas->pen, &bands[0], err) &&
               finish(arena, canvas, bands, 1, picture, err);
    }
    draw_title(canvas);
    if (!take_band(canvas->pen, &bands[0], err))
        return false;
    draw_legend(canvas);
    return take_band(canvas->pen, &bands[1], err) && finish(arena, canvas, bands, 2, picture, err);
}

bool picture_draw(struct arena *arena, const struct paintbox *paintbox, const struct view *view,
                  struct frame frame, struct picture *picture, struct error *err)
{
    const struct grid *grid = &view->setting->map.grid;
    struct window window = {0, 0, grid->width, grid->height};

    if (frame.window.columns || frame.window.rows)
        window = on_grid(grid, frame.window);
    if (!window.columns || !window.rows)
        return fail(err, "that part of the map has no cells; the map is %d by %d", grid->width,
                    grid->height);
    picture->layout =
        frame.key ? layout_plan(grid, window, frame.width, (int)(frame.width * PHONE_SHAPE), MARGIN)
                  : layout_plan(grid, window, frame.width, 0, TITLE_HEIGHT);

    struct canvas canvas = canvas_new(paintbox, view, &picture->layout, frame.key, err);
    bool drawn = canvas.lettering && paint(arena, &canvas, frame.key, picture, err);

    arena_free(canvas.arena);
    return drawn;
}

bool picture_draw_field(struct arena *arena, const struct paintbox *paintbox,
                        const struct view *view, const struct scene *scene, struct picture *picture,
                        struct error *err)
{
    struct canvas canvas = canvas_new(paintbox, view, NULL, NULL, err);
    int height = canvas.lettering ? draw_field(&canvas, scene) : 0;
    struct pixels band = {0};
    bool drawn = canvas.lettering && take_band(canvas.pen, &band, err);

    band.height = height;
    drawn = drawn && finish(arena, &canvas, &band, 1, picture, err);
    arena_free(canvas.arena);
    return drawn;
}

bool picture_draw_key(struct arena *arena, const struct paintbox *paintbox, const struct view *view,
                      struct frame frame, struct picture *picture, struct error *err)
{
    picture->layout =
        layout_plan(&view->setting->map.grid, (struct window){0, 0, 1, 1}, frame.width, 0, 0);

    struct canvas canvas = canvas_new(paintbox, view, &picture->layout, frame.key, err);
    struct pixels band;

    if (canvas.lettering)
        draw_legend(&canvas);

    bool drawn = canvas.lettering && take_band(canvas.pen, &band, err) &&
                 finish(arena, &canvas, &band, 1, picture, err);

    arena_free(canvas.arena);
    return drawn;
}

const char *picture_colour_of(struct arena *arena, const struct paintbox *paintbox,
                              const struct view *view)
{
    struct wardrobe wardrobe = palette_wardrobe(arena, paintbox->palette, view->setting);

    return arena_printf(arena, "#%06x",
                        colour_mix(wardrobe_livery(&wardrobe, view->side->id).cloth, INK, 0.22));
}

struct window picture_surroundings(const struct view *view, int margin)
{
    const struct grid *grid = &view->setting->map.grid;
    const struct window whole = {0, 0, grid->width, grid->height};
    struct span span = {INT_MAX, INT_MAX, -1, -1};

    if (!view->side)
        return whole;
    EACH (force, view->side->forces) {
        span = span_with(span, grid, force->at);
        EACH (step, force->route)
            if (step.kind == STEP_MARCH)
                span = span_with(span, grid, step.cell);
    }
    EACH (holding, view->side->holdings)
        span = span_with(span, grid, holding->place->at);
    EACH (depot, view->side->depots)
        span = span_with(span, grid, depot->at);
    if (span.east < 0)
        return whole;
    margin = CLAMP(margin, 0, MAP_LIMIT);
    return on_grid(grid, (struct window){span.west - margin, span.north - margin,
                                         span.east - span.west + 1 + 2 * margin,
                                         span.south - span.north + 1 + 2 * margin});
}
