/* The marches that forces have still to make, as arrows. */
#include "report/picture/canvas.h"

#include <math.h>

static double route_width(const struct canvas *canvas)
{
    return CLAMP(canvas->layout->across / 17, 1.6, 4.5);
}

static void draw_head(cairo_t *pen, struct point from, struct point tip, colour ink, double width)
{
    cairo_save(pen);
    cairo_translate(pen, tip.x, tip.y);
    cairo_rotate(pen, atan2(tip.y - from.y, tip.x - from.x));
    pen_trace_figure(pen, "M70 0 L-100 70 L-65 0 L-100 -70 Z", (struct point){0}, 2.8 * width);
    pen_fill_and_edge(pen, ink, WHITE, width / 4);
    cairo_restore(pen);
}

/* The white edging is cut square, so that it does not cover the piece before. */
static void stroke_route(cairo_t *pen, colour ink, double width)
{
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(pen, width * 1.7);
    pen_dip(pen, WHITE, 1);
    cairo_stroke_preserve(pen);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    pen_stroke(pen, ink, width);
}

/* The part of a route that lies in one cell. At its ends, `before` or `after` is that cell. */
static void draw_passage(struct canvas *canvas, int side, int before, int cell, int after)
{
    const struct layout *layout = canvas->layout;

    if ((before == cell && after == cell) || !layout_shows(layout, cell))
        return;

    colour ink = show_livery(canvas, side).cloth;
    struct point middle = layout_middle(layout, cell);
    struct bend bend = {point_toward(middle, layout_middle(layout, before), 0.5), middle,
                        point_toward(middle, layout_middle(layout, after), 0.5), 0.8};

    canvas->shown.features[FEATURE_ROUTE] = true;
    if (!layout->detailed) {
        struct pixels pixels = pixels_borrow(canvas->pen);

        pixels_line(pixels, bend.from, middle, ink);
        pixels_line(pixels, middle, bend.to, ink);
        pixels_return(canvas->pen);
        return;
    }
    if (before == cell - layout->grid.width || after == cell - layout->grid.width)
        cross_label(canvas, cell);
    /* It stops short of whatever stands at its end. */
    if (after == cell)
        bend.corner = bend.to = point_toward(middle, bend.from, 0.5);
    pen_trace_bend(canvas->pen, bend);
    stroke_route(canvas->pen, ink, route_width(canvas));
    /* A head in every cell tells it from a river or a road, and shows its way in any window. */
    if (after == cell) {
        draw_head(canvas->pen, bend.from, bend.to, ink, route_width(canvas) * 1.25);
    } else if (before != cell && before != after) {
        struct point chord = point_toward(bend.from, bend.to, 0.5);
        struct point tip = point_toward(chord, middle, 0.75 * bend.pull);

        draw_head(canvas->pen, point_moved(tip, bend.from.x - chord.x, bend.from.y - chord.y), tip,
                  ink, route_width(canvas) * 0.85);
    }
}

static void draw_route(struct canvas *canvas, const struct force *force)
{
    int before = force->at;
    int cell = force->at;

    EACH (step, force->route) {
        if (step.kind == STEP_MARCH) {
            draw_passage(canvas, force->side, before, cell, step.cell);
            before = cell;
            cell = step.cell;
        }
    }
    draw_passage(canvas, force->side, before, cell, cell);
}

void draw_routes(struct canvas *canvas)
{
    EACH (side, canvas->view->sides)
        EACH (force, side->forces)
            draw_route(canvas, force);
}

void route_sample(struct canvas *canvas, struct point middle)
{
    struct point from = point_moved(middle, -SAMPLE * 0.45, 0);
    struct point tip = point_moved(middle, SAMPLE * 0.3, 0);

    pen_trace_bend(canvas->pen, (struct bend){from, middle, tip, 1});
    stroke_route(canvas->pen, SAMPLE_CLOTH, 3);
    draw_head(canvas->pen, from, tip, SAMPLE_CLOTH, 3);
}
