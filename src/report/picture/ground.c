/* The cells themselves: their colours, symbols and grid, and the scars of devastation. */
#include "report/picture/canvas.h"

#include <math.h>

enum { LEAST_FOR_SYMBOLS = 18, SCAR = 0x6e2a12 };

/* A cell's picture, drawn once and pressed wherever it is wanted. */
struct stamp {
    cairo_t *pen;
    struct point middle;
};

static struct stamp stamp_new(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;
    struct point first = layout_middle(layout, layout_first(layout));
    int reach = (int)(layout->across * 2 / 3) + 2;

    return (struct stamp){pen_new(canvas->arena, CAIRO_FORMAT_ARGB32, 2 * reach + 1, 2 * reach + 1),
                          {reach + first.x - floor(first.x), reach + first.y - floor(first.y)}};
}

static void stamp_press(struct canvas *canvas, struct stamp stamp, int cell)
{
    struct point at = layout_middle(canvas->layout, cell);

    cairo_set_source_surface(canvas->pen, cairo_get_target(stamp.pen), round(at.x - stamp.middle.x),
                             round(at.y - stamp.middle.y));
    cairo_paint(canvas->pen);
}

static struct stamp terrain_stamp(struct canvas *canvas, const struct look *look)
{
    struct stamp stamp = stamp_new(canvas);

    if (canvas->layout->across >= LEAST_FOR_SYMBOLS)
        symbol_draw(stamp.pen, look->symbol, look->ground, stamp.middle, canvas->layout->across);
    pen_trace_cell(stamp.pen, canvas->layout, stamp.middle);
    pen_dip(stamp.pen, INK, look->water ? 0.07 : 0.13);
    cairo_set_line_width(stamp.pen, 1);
    cairo_stroke(stamp.pen);
    return stamp;
}

/* Pixel by pixel, which leaves no seams and takes no longer for a million cells than for one. */
static void flood(struct canvas *canvas, bool with_water)
{
    struct pixels pixels = pixels_borrow(canvas->pen);

    for (int y = 0; y < pixels.height; y++) {
        uint32_t *line = &pixels.at[(size_t)y * (size_t)pixels.width];

        EACH_RUN (run, canvas->layout, y, pixels.width) {
            const struct look *look = run.cell == NOWHERE ? NULL : look_at(canvas, run.cell);
            colour ground = look ? look->ground : PAPER;

            if (!look || with_water || !look->water)
                for (int x = run.start; x < run.end; x++)
                    line[x] = ground;
        }
    }
    pixels_return(canvas->pen);
}

void draw_ground(struct canvas *canvas)
{
    size_t terrains = (size_t)canvas->view->setting->rules.terrain.count;
    struct stamp *stamps = arena_array(canvas->arena, terrains, sizeof *stamps);
    bool water = false;

    EACH_CELL (cell, canvas->layout) {
        canvas->shown.terrain[terrain_number(canvas, cell)] = true;
        water |= look_at(canvas, cell)->water;
    }
    flood(canvas, true);
    if (water && canvas->layout->detailed) {
        /* The shallows are drawn on both sides of the shore, and the land then takes its own. */
        draw_shallows(canvas);
        flood(canvas, false);
    }
    if (water)
        draw_coasts(canvas);
    if (!canvas->layout->detailed)
        return;
    EACH_CELL (cell, canvas->layout) {
        struct stamp *stamp = &stamps[terrain_number(canvas, cell)];

        if (!stamp->pen)
            *stamp = terrain_stamp(canvas, look_at(canvas, cell));
        stamp_press(canvas, *stamp, cell);
    }
}

/* Hatches what the path encloses. */
static void scar(cairo_t *pen, struct point middle, double across)
{
    double gap = fmax(5, across / 8);
    int lines = (int)(across / gap) + 1;

    cairo_save(pen);
    cairo_clip(pen);
    pen_dip(pen, SCAR, 0.14);
    cairo_paint(pen);
    for (int i = -lines; i <= lines; i++) {
        cairo_move_to(pen, middle.x + i * gap - across, middle.y + across);
        cairo_rel_line_to(pen, 2 * across, -2 * across);
    }
    pen_dip(pen, SCAR, 0.5);
    cairo_set_line_width(pen, gap / 5);
    cairo_stroke(pen);
    cairo_restore(pen);
}

void draw_devastation(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;
    struct stamp stamp = stamp_new(canvas);

    pen_trace_cell(stamp.pen, layout, stamp.middle);
    scar(stamp.pen, stamp.middle, layout->across);
    EACH (cell, canvas->view->devastated) {
        if (layout_shows(layout, cell)) {
            stamp_press(canvas, stamp, cell);
            canvas->shown.features[FEATURE_DEVASTATION] = true;
        }
    }
}

static void trace_sample(struct canvas *canvas, struct point middle)
{
    struct layout layout = *canvas->layout;

    layout.down = SAMPLE;
    layout.across = layout.grid.shape == GRID_HEX ? SAMPLE * 0.866 : SAMPLE;
    pen_trace_cell(canvas->pen, &layout, middle);
}

void terrain_sample(struct canvas *canvas, const struct look *look, struct point middle)
{
    trace_sample(canvas, middle);
    pen_fill_and_edge(canvas->pen, look->ground, colour_mix(look->ground, INK, 0.4), 1);
    if (canvas->layout->across >= LEAST_FOR_SYMBOLS)
        symbol_draw(canvas->pen, look->symbol, look->ground, point_moved(middle, 0, -3),
                    SAMPLE * 0.95);
}

void devastation_sample(struct canvas *canvas, struct point middle)
{
    terrain_sample(canvas, &(struct look){.ground = PAPER}, middle);
    trace_sample(canvas, middle);
    scar(canvas->pen, middle, SAMPLE);
}
