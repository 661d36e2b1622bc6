#include "report/picture/pen.h"

#include <math.h>
#include <stdlib.h>

colour colour_mix(colour from, colour to, double share)
{
    uint32_t part = (uint32_t)(share * 256);
    uint32_t red_blue = (from & 0xff00ff) * (256 - part) + (to & 0xff00ff) * part;
    uint32_t green = (from & 0xff00) * (256 - part) + (to & 0xff00) * part;

    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static void release(void *pen)
{
    cairo_destroy(pen);
}

cairo_t *pen_new(struct arena *arena, cairo_format_t format, int width, int height)
{
    cairo_surface_t *image = cairo_image_surface_create(format, width, height);
    cairo_t *pen = cairo_create(image);

    cairo_surface_destroy(image);
    /* Every size is within cairo's limits, so only memory can fail. */
    arena_adopt(arena, must_have(cairo_status(pen) ? NULL : pen), release);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    return pen;
}

void pen_dip(cairo_t *pen, colour ink, double opacity)
{
    cairo_set_source_rgba(pen, (ink >> 16 & 255) / 255.0, (ink >> 8 & 255) / 255.0,
                          (ink & 255) / 255.0, opacity);
}

void pen_stroke(cairo_t *pen, colour ink, double width)
{
    pen_dip(pen, ink, 1);
    cairo_set_line_width(pen, width);
    cairo_stroke(pen);
}

void pen_fill(cairo_t *pen, colour ink)
{
    pen_dip(pen, ink, 1);
    cairo_fill(pen);
}

void pen_fill_and_edge(cairo_t *pen, colour fill, colour edge, double width)
{
    pen_dip(pen, fill, 1);
    cairo_fill_preserve(pen);
    pen_stroke(pen, edge, width);
}

static void curve(cairo_t *pen, struct bend bend)
{
    struct point first = point_toward(bend.from, bend.corner, bend.pull);
    struct point second = point_toward(bend.to, bend.corner, bend.pull);

    cairo_curve_to(pen, first.x, first.y, second.x, second.y, bend.to.x, bend.to.y);
}

void pen_trace_bend(cairo_t *pen, struct bend bend)
{
    cairo_move_to(pen, bend.from.x, bend.from.y);
    curve(pen, bend);
}

void pen_trace_cell(cairo_t *pen, const struct layout *layout, struct point middle)
{
    cairo_new_sub_path(pen);
    for (int i = 0; i < layout->corners; i++) {
        struct point corner = layout_corner(layout, middle, i);

        cairo_line_to(pen, corner.x, corner.y);
    }
    cairo_close_path(pen);
}

static double read_length(const char **figure, double radius)
{
    char *end;
    long hundredths = strtol(*figure, &end, 10);

    *figure = end;
    return (double)hundredths * radius / 100;
}

static struct point read_point(const char **figure, struct point middle, double radius)
{
    double east = read_length(figure, radius);

    return point_moved(middle, east, read_length(figure, radius));
}

void pen_trace_figure(cairo_t *pen, const char *figure, struct point middle, double radius)
{
    struct point at = middle;

    while (*figure) {
        char verb = *figure++;
        struct point from = at;

        if (verb == 'Z')
            cairo_close_path(pen);
        if (verb == 'Z' || verb == ' ')
            continue;
        at = read_point(&figure, middle, radius);
        if (verb == 'M' || verb == 'O')
            cairo_new_sub_path(pen);
        if (verb == 'O') {
            cairo_arc(pen, at.x, at.y, read_length(&figure, radius), 0, 2 * M_PI);
        } else if (verb == 'Q') {
            struct point corner = at;

            at = read_point(&figure, middle, radius);
            curve(pen, (struct bend){from, corner, at, 2 / 3.0});
        } else {
            cairo_line_to(pen, at.x, at.y);
        }
    }
}

struct pixels pixels_borrow(cairo_t *pen)
{
    cairo_surface_t *image = cairo_get_target(pen);

    cairo_surface_flush(image);
    return (struct pixels){(void *)cairo_image_surface_get_data(image),
                           cairo_image_surface_get_width(image),
                           cairo_image_surface_get_height(image)};
}

void pixels_return(cairo_t *pen)
{
    cairo_surface_mark_dirty(cairo_get_target(pen));
}

void pixels_line(struct pixels pixels, struct point from, struct point to, colour ink)
{
    double length = MAX(fabs(to.x - from.x), fabs(to.y - from.y));
    int steps = (int)length + 1;

    for (int i = 0; i <= steps; i++) {
        struct point at = point_toward(from, to, (double)i / steps);

        if (at.x >= 0 && at.x < pixels.width && at.y >= 0 && at.y < pixels.height)
            pixels.at[(int)at.y * pixels.width + (int)at.x] = ink;
    }
}
