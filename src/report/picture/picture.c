#include "report/picture/picture.h"

#include "report/picture/canvas.h"
#include "report/picture/encode.h"

#include <limits.h>

struct paintbox {
    struct fonts fonts;
    const struct palette *palette;
};

/* From the bottom up. */
static void (*const layers[])(struct canvas *) = {
    draw_ground,  draw_devastation, draw_borders, draw_rivers, draw_roads, draw_fog,
    draw_outline, draw_routes,      draw_pieces,  draw_names,  draw_title,
};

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

static struct canvas canvas_new(struct arena *arena, const struct paintbox *paintbox,
                                const struct view *view, const struct layout *layout)
{
    const struct setting *setting = view->setting;
    int height = (int)layout->ground.bottom + MARGIN;

    return (struct canvas){
        .arena = arena,
        .view = view,
        .map = &setting->map,
        .layout = layout,
        .looks = palette_looks(arena, paintbox->palette, &setting->rules),
        .wardrobe = palette_wardrobe(arena, paintbox->palette, setting),
        .pen = pen_new(arena, CAIRO_FORMAT_RGB24, layout->width, height),
        .room = room_new(arena, (struct box){2, TITLE_HEIGHT - 8, layout->width - 2, height - 2}),
        .shown.terrain = arena_array(arena, (size_t)setting->rules.terrain.count, sizeof(bool)),
        .shown.sides = arena_array(arena, (size_t)setting->sides.count, sizeof(bool)),
        .shown.chits = arena_array(arena, (size_t)setting->rules.intel.chits.count, sizeof(bool)),
    };
}

static bool take_band(cairo_t *pen, struct pixels *band, struct error *err)
{
    *band = pixels_borrow(pen);
    return !cairo_status(pen) ||
           fail(err, "cannot draw the map: %s", cairo_status_to_string(cairo_status(pen)));
}

static bool paint(struct arena *arena, const struct paintbox *paintbox, const struct view *view,
                  struct picture *picture, struct error *err)
{
    struct canvas canvas = canvas_new(arena, paintbox, view, &picture->layout);
    struct pixels bands[2];

    canvas.lettering = lettering_open(arena, &paintbox->fonts, err);
    if (!canvas.lettering)
        return false;
    for (int i = 0; i < COUNT_OF(layers); i++)
        layers[i](&canvas);
    if (!take_band(canvas.pen, &bands[0], err))
        return false;
    draw_legend(&canvas);
    if (!take_band(canvas.pen, &bands[1], err))
        return false;
    picture->width = bands[0].width;
    picture->height = bands[0].height + bands[1].height;
    return encode_png(arena, bands, COUNT_OF(bands), &picture->png, err);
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
    picture->layout = layout_plan(grid, window, frame.width, TITLE_HEIGHT);

    struct arena *scratch = arena_new();
    bool drawn = paint(scratch, paintbox, view, picture, err);

    if (drawn)
        picture->png.data = arena_copy(arena, picture->png.data, picture->png.length);
    arena_free(scratch);
    return drawn;
}

/* The first and last columns and rows. */
struct span {
    int west;
    int north;
    int east;
    int south;
};

static void include(struct span *span, const struct grid *grid, int cell)
{
    span->west = MIN(span->west, cell % grid->width);
    span->east = MAX(span->east, cell % grid->width);
    span->north = MIN(span->north, cell / grid->width);
    span->south = MAX(span->south, cell / grid->width);
}

struct window picture_surroundings(const struct view *view, int margin)
{
    const struct grid *grid = &view->setting->map.grid;
    const struct window whole = {0, 0, grid->width, grid->height};
    struct span span = {INT_MAX, INT_MAX, -1, -1};

    if (!view->side)
        return whole;
    EACH (force, view->side->forces) {
        include(&span, grid, force->at);
        EACH (step, force->route)
            if (step.kind == STEP_MARCH)
                include(&span, grid, step.cell);
    }
    EACH (holding, view->side->holdings)
        include(&span, grid, holding->place->at);
    EACH (depot, view->side->depots)
        include(&span, grid, depot->at);
    if (span.east < 0)
        return whole;
    margin = CLAMP(margin, 0, MAP_LIMIT);
    return on_grid(grid, (struct window){span.west - margin, span.north - margin,
                                         span.east - span.west + 1 + 2 * margin,
                                         span.south - span.north + 1 + 2 * margin});
}
