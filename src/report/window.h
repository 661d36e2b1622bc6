/* A rectangle of the map, as a picture or a sketch shows it. Columns and rows count from 0. */
#ifndef REPORT_WINDOW_H
#define REPORT_WINDOW_H

#include "world/grid.h"

struct window {
    int column;
    int row;
    int columns;
    int rows;
};

static inline bool window_has(const struct window *window, int column, int row)
{
    return column >= window->column && column < window->column + window->columns &&
           row >= window->row && row < window->row + window->rows;
}

/* The first and last columns and rows of some cells, from which a window is planned. */
struct span {
    int west;
    int north;
    int east;
    int south;
};

static inline struct span span_with(struct span span, const struct grid *grid, int cell)
{
    int column = cell % grid->width;
    int row = cell / grid->width;

    return (struct span){MIN(span.west, column), MIN(span.north, row), MAX(span.east, column),
                         MAX(span.south, row)};
}

#endif
