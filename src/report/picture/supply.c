/* Lines of supply, from each force to where its units draw from, and those who have none. */
#include "report/picture/canvas.h"

enum { LINE_INK = 0x0b6b3a, WANT = 0xffd83d };

static void stroke_line(cairo_t *pen, struct point from, struct point source, double width)
{
    for (int rim = 1; rim >= 0; rim--) {
        cairo_move_to(pen, from.x, from.y);
        cairo_line_to(pen, source.x, source.y);
        pen_stroke(pen, rim ? WHITE : LINE_INK, rim ? 2 * width : width);
    }
    pen_trace_figure(pen, "M0 -100 L100 0 L0 100 L-100 0 Z", point_toward(from, source, 0.5),
                     2.6 * width);
    pen_fill_and_edge(pen, WHITE, LINE_INK, width * 0.7);
}

static void draw_line(struct canvas *canvas, int from, int source, struct index *drawn)
{
    const struct layout *layout = canvas->layout;
    int64_t key = (int64_t)from * grid_size(&layout->grid) + source;

    if (source == NOWHERE || source == from || index_get_number(drawn, key))
        return;
    index_put_number(canvas->arena, drawn, key, canvas);
    canvas->shown.features[FEATURE_SUPPLY_LINE] = true;
    stroke_line(canvas->pen, layout_middle(layout, from), layout_middle(layout, source),
                CLAMP(layout->across / 26, 1.2, 3));
}

void draw_supply_lines(struct canvas *canvas)
{
    const struct box *ground = &canvas->layout->ground;
    struct index drawn = {0};

    if (!rules_have_lines(&canvas->view->setting->rules) || !canvas->layout->detailed)
        return;
    cairo_save(canvas->pen);
    cairo_rectangle(canvas->pen, ground->left, ground->top, ground->right - ground->left,
                    ground->bottom - ground->top);
    cairo_clip(canvas->pen);
    EACH (side, canvas->view->sides)
        EACH (force, side->forces)
            if (layout_shows(canvas->layout, force->at))
                EACH (unit, force->units)
                    draw_line(canvas, force->at, unit->source_at, &drawn);
    cairo_restore(canvas->pen);
}

static void draw_want(cairo_t *pen, struct point middle, double radius)
{
    pen_trace_figure(pen, "M0 -100 L105 85 L-105 85 Z", middle, radius);
    pen_fill_and_edge(pen, WANT, INK, radius / 7);
    pen_trace_figure(pen, "M0 -35 L0 20 M0 56 L0 57", middle, radius);
    pen_stroke(pen, INK, radius / 4);
}

static bool is_in_want(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->unsupplied)
            return true;
    return false;
}

void draw_wants(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;
    double aside = canvas->shown.counter_size * 0.6;

    if (!rules_have_lines(&canvas->view->setting->rules))
        return;
    EACH (side, canvas->view->sides) {
        EACH (force, side->forces) {
            if (!layout_shows(layout, force->at) || !is_in_want(force))
                continue;
            canvas->shown.features[FEATURE_UNSUPPLIED] = true;
            draw_want(canvas->pen, point_moved(layout_middle(layout, force->at), aside, aside),
                      CLAMP(layout->across / 5, 5, 14));
        }
    }
}

void supply_line_sample(struct canvas *canvas, struct point middle)
{
    stroke_line(canvas->pen, point_moved(middle, -SAMPLE * 0.45, 0),
                point_moved(middle, SAMPLE * 0.45, 0), 2.2);
}

void want_sample(struct canvas *canvas, struct point middle)
{
    draw_want(canvas->pen, middle, SAMPLE * 0.38);
}
