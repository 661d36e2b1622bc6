/* Railways and waterways, which join the middles of their cells. */
#include "report/picture/canvas.h"

#include <math.h>

enum {
    LEAST_FOR_WAYS = 3,
    LEAST_FOR_TIES = 14,
    RAIL = 0x2e2a26,
    CHANNEL = 0x86b9dc,
    WRECK = 0xd1261c
};

static unsigned links_of(const struct canvas *canvas, int cell, bool rails)
{
    return rails ? canvas->map->cells[cell].rails : canvas->map->cells[cell].waterways;
}

static void trace(const struct canvas *canvas, int cell, unsigned links)
{
    struct point middle = layout_middle(canvas->layout, cell);
    struct point exits[DIRECTIONS];
    int count = 0;

    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++)
        if (map_has_link(links, direction))
            exits[count++] = point_toward(
                middle,
                layout_middle(canvas->layout, grid_neighbour(&canvas->map->grid, cell, direction)),
                0.5);
    if (count == 2 && !canvas->map->cells[cell].place) {
        pen_trace_bend(canvas->pen, (struct bend){exits[0], middle, exits[1], 2 / 3.0});
        return;
    }
    for (int i = 0; i < count; i++) {
        cairo_move_to(canvas->pen, exits[i].x, exits[i].y);
        cairo_line_to(canvas->pen, middle.x, middle.y);
    }
}

static void stroke_rails(cairo_t *pen, double across)
{
    double gap = across / 5;

    if (across >= LEAST_FOR_TIES) {
        cairo_save(pen);
        cairo_set_line_cap(pen, CAIRO_LINE_CAP_BUTT);
        cairo_set_dash(pen, (double[]){1.2, gap - 1.2}, 2, gap / 2);
        cairo_set_line_width(pen, fmin(across / 4.5, 8));
        pen_dip(pen, RAIL, 1);
        cairo_stroke_preserve(pen);
        cairo_restore(pen);
    }
    pen_stroke(pen, RAIL, CLAMP(across / 22, 1, 2));
}

static void draw_ways(struct canvas *canvas, bool rails)
{
    double across = canvas->layout->across;

    if (across < LEAST_FOR_WAYS)
        return;
    EACH_CELL (cell, canvas->layout) {
        unsigned links = links_of(canvas, cell, rails);

        if (!links)
            continue;
        canvas->shown.features[rails ? FEATURE_RAILWAY : FEATURE_WATERWAY] = true;
        trace(canvas, cell, links);
        if (!rails) {
            pen_stroke(canvas->pen, CHANNEL, fmin(across * 0.45, 14));
            continue;
        }
        stroke_rails(canvas->pen, across);
        if (map_has_link(links, NORTH))
            cross_label(canvas, cell);
    }
}

void draw_waterways(struct canvas *canvas)
{
    draw_ways(canvas, false);
}

static void draw_wreck(cairo_t *pen, struct point middle, double radius)
{
    static const char cross[] = "M-100 -100 L100 100 M-100 100 L100 -100";

    pen_trace_figure(pen, cross, middle, radius);
    pen_stroke(pen, WHITE, radius);
    pen_trace_figure(pen, cross, middle, radius);
    pen_stroke(pen, WRECK, radius / 2);
}

void draw_railways(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;

    draw_ways(canvas, true);
    EACH (track, canvas->view->tracks) {
        if (track.wrecked && layout_shows(layout, track.at)) {
            draw_wreck(canvas->pen, layout_middle(layout, track.at), fmax(3, layout->across / 5));
            canvas->shown.features[FEATURE_WRECK] = true;
        }
    }
}

static const char sample_line[] = "M-90 25 Q0 -40 90 0";

void railway_sample(struct canvas *canvas, struct point middle)
{
    pen_trace_figure(canvas->pen, sample_line, middle, SAMPLE / 2.0);
    stroke_rails(canvas->pen, fmin(canvas->layout->across, SAMPLE));
}

void waterway_sample(struct canvas *canvas, struct point middle)
{
    pen_trace_figure(canvas->pen, sample_line, middle, SAMPLE / 2.0);
    pen_stroke(canvas->pen, CHANNEL, fmin(canvas->layout->across * 0.45, 9));
}

void wreck_sample(struct canvas *canvas, struct point middle)
{
    draw_wreck(canvas->pen, middle, SAMPLE / 5.0);
}
