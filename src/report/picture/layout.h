/*
 * Where cells lie in a picture. Cells that are large enough for detail stand a whole number of
 * pixels apart, so that like cells are drawn alike, which is quick and makes a small file.
 */
#ifndef REPORT_PICTURE_LAYOUT_H
#define REPORT_PICTURE_LAYOUT_H

#include "report/window.h"

enum { NARROWEST_PICTURE = 320, WIDEST_PICTURE = 4096, MARGIN = 16, MOST_CORNERS = 6 };

struct point {
    double x;
    double y;
};

struct box {
    double left;
    double top;
    double right;
    double bottom;
};

struct layout {
    struct grid grid;
    struct window window;
    int width;     /* of the picture */
    double across; /* from one column to the next, in pixels; the unit of every size */
    double down;
    bool detailed;
    struct box ground;   /* that the cells fill */
    struct point origin; /* the middle of the window's first cell, were it not a low one */
    int corners;
    const enum direction *edges; /* clockwise from the north; corner N ends edge N */
};

/* Runs with `cell` each cell of the window, in order. */
#define EACH_CELL(cell, layout)                                                                    \
    for (int cell = layout_first(layout); (cell) != NOWHERE; (cell) = layout_next(layout, cell))

/*
 * The window must lie on the grid. A width of 0 is chosen to suit it. `tallest` limits the ground's
 * height, unless it is 0. `top` is left free.
 */
struct layout layout_plan(const struct grid *grid, struct window window, int width, int tallest,
                          int top);

int layout_first(const struct layout *layout);
int layout_next(const struct layout *layout, int cell);

/* False for NOWHERE. */
bool layout_shows(const struct layout *layout, int cell);

/* A shown cell's place among those shown. */
int layout_number(const struct layout *layout, int cell);

struct point layout_middle(const struct layout *layout, int cell);
struct point layout_corner(const struct layout *layout, struct point middle, int corner);

/* NOWHERE unless a shown cell is there. */
int layout_cell_at(const struct layout *layout, struct point point);

/* Pixels side by side whose middles lie in one cell, or NOWHERE. `end` is not among them. */
struct pixel_run {
    int cell;
    int start;
    int end;
};

struct pixel_run layout_run(const struct layout *layout, int x, int y, int width);

/* Runs with `run` each such stretch of the line of pixels `y`, which is `width` long. */
#define EACH_RUN(run, layout, y, width)                                                            \
    for (struct pixel_run run = layout_run(layout, 0, y, width); (run).start < (width);            \
         (run) = layout_run(layout, (run).end, y, width))

static inline struct point point_toward(struct point from, struct point to, double share)
{
    return (struct point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static inline struct point point_moved(struct point point, double east, double south)
{
    return (struct point){point.x + east, point.y + south};
}

static inline struct box box_around(struct point middle, double width, double height)
{
    return (struct box){middle.x - width / 2, middle.y - height / 2, middle.x + width / 2,
                        middle.y + height / 2};
}

#endif
