/* Colours, strokes and small figures, over cairo. */
#ifndef REPORT_PICTURE_PEN_H
#define REPORT_PICTURE_PEN_H

#include "report/picture/layout.h"

#include <cairo.h>

/* 0xRRGGBB. */
typedef uint32_t colour;

enum {
    PAPER = 0xfaf7ee,
    INK = 0x26221e,
    FAINT_INK = 0x6b6258,
    WHITE = 0xffffff,
};

colour colour_mix(colour from, colour to, double share);

/* A new image and the means to draw on it, which last as long as the arena. */
cairo_t *pen_new(struct arena *arena, cairo_format_t format, int width, int height);

void pen_dip(cairo_t *pen, colour ink, double opacity);
void pen_stroke(cairo_t *pen, colour ink, double width);
void pen_fill(cairo_t *pen, colour ink);
void pen_fill_and_edge(cairo_t *pen, colour fill, colour edge, double width);

/* A line that is drawn toward a corner, and turns before it. */
struct bend {
    struct point from;
    struct point corner;
    struct point to;
    double pull; /* 2/3 gives a parabola, and 1 a tight turn */
};

/* These three add to the path. */
void pen_trace_bend(cairo_t *pen, struct bend bend);
void pen_trace_cell(cairo_t *pen, const struct layout *layout, struct point middle);

/*
 * A figure is written as in SVG, with M, L, Q and Z, and "O x y radius" for a circle. Its numbers
 * are hundredths of `radius`.
 */
void pen_trace_figure(cairo_t *pen, const char *figure, struct point middle, double radius);

/* An image's own pixels, for work that is too fine or too plentiful for cairo. */
struct pixels {
    uint32_t *at; /* row after row; the top byte means nothing */
    int width;
    int height;
};

/* The pen must rest until they are given back. */
struct pixels pixels_borrow(cairo_t *pen);
void pixels_return(cairo_t *pen);
void pixels_line(struct pixels pixels, struct point from, struct point to, colour ink);

#endif
