#include "report/picture/layout.h"

#include <math.h>

enum {
    MOST_PIXELS = 11 * 1000 * 1000,
    TALLEST_GROUND = 8000,
    USUAL_WIDTH = 2000,
    NARROWEST_UNASKED = 640,

    /* From column to column. */
    LEAST_DETAILED = 14,
    LEAST_WANTED = 56,
    MOST_WANTED = 96,
    MOST_ACROSS = 128,
};

static const struct {
    double down;  /* a row's height, in columns */
    double wider; /* the columns and rows that the cells' points and stagger add */
    double taller;
    int corners;
    enum direction edges[MOST_CORNERS];
    struct point offsets[MOST_CORNERS]; /* of the corners, in columns and rows */
} shapes[] = {
    /* clang-format off */
    [GRID_HEX] = {1.1547, 1 / 3.0, 0.5, 6,
                  {NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, NORTH_WEST},
                  {{1 / 3.0, -0.5}, {2 / 3.0, 0}, {1 / 3.0, 0.5},
                   {-1 / 3.0, 0.5}, {-2 / 3.0, 0}, {-1 / 3.0, -0.5}}},
    [GRID_SQUARE] = {1, 0, 0, 4,
                     {NORTH, EAST, SOUTH, WEST},
                     {{0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}}},
    /* clang-format on */
};

static void choose_scale(struct layout *layout, double columns, double rows, int width, int tallest)
{
    double down = shapes[layout->grid.shape].down;
    double across = fmin(((width ? width : WIDEST_PICTURE) - 2 * MARGIN) / columns, MOST_ACROSS);

    if (!width)
        across = fmin(across, CLAMP(USUAL_WIDTH / columns, LEAST_WANTED, MOST_WANTED));
    across = fmin(across, (tallest ? tallest : TALLEST_GROUND) / (rows * down));
    across = fmin(across, sqrt(MOST_PIXELS / (columns * rows * down)));
    if (width)
        across = fmin(across, MOST_PIXELS / (width * rows * down));

    layout->detailed = across >= LEAST_DETAILED;
    layout->across = layout->detailed || !width ? floor(across) : across;
    layout->down = layout->across * down;
    if (layout->detailed && layout->grid.shape == GRID_HEX)
        layout->down = 2 * round(layout->down / 2);
}

struct layout layout_plan(const struct grid *grid, struct window window, int width, int tallest,
                          int top)
{
    struct layout layout = {.grid = *grid,
                            .window = window,
                            .corners = shapes[grid->shape].corners,
                            .edges = shapes[grid->shape].edges};
    double wider = shapes[grid->shape].wider;
    double columns = window.columns + wider;
    double rows = window.rows + shapes[grid->shape].taller;

    width = width ? CLAMP(width, NARROWEST_PICTURE, WIDEST_PICTURE) : 0;
    choose_scale(&layout, columns, rows, width, tallest);

    double ground = columns * layout.across;

    layout.width = width ? width : MAX((int)ceil(ground) + 2 * MARGIN, NARROWEST_UNASKED);

    double left = floor((layout.width - ground) / 2);

    layout.ground = (struct box){left, top, left + ground, top + rows * layout.down};
    /* The edges fall in the middles of pixels, where a thin line is sharp. */
    layout.origin =
        (struct point){left + (1 + wider) * layout.across / 2 + 0.5, top + layout.down / 2 + 0.5};
    return layout;
}

int layout_first(const struct layout *layout)
{
    return layout->window.row * layout->grid.width + layout->window.column;
}

int layout_next(const struct layout *layout, int cell)
{
    const struct window *window = &layout->window;

    if (cell % layout->grid.width + 1 < window->column + window->columns)
        return cell + 1;
    cell += layout->grid.width + 1 - window->columns;
    return cell / layout->grid.width < window->row + window->rows ? cell : NOWHERE;
}

bool layout_shows(const struct layout *layout, int cell)
{
    return cell != NOWHERE &&
           window_has(&layout->window, cell % layout->grid.width, cell / layout->grid.width);
}

int layout_number(const struct layout *layout, int cell)
{
    return (cell / layout->grid.width - layout->window.row) * layout->window.columns +
           cell % layout->grid.width - layout->window.column;
}

/* In rows. */
static double stagger(const struct layout *layout, int column)
{
    return column % 2 ? shapes[layout->grid.shape].taller : 0;
}

struct point layout_middle(const struct layout *layout, int cell)
{
    int column = cell % layout->grid.width;
    int row = cell / layout->grid.width;

    return point_moved(layout->origin, (column - layout->window.column) * layout->across,
                       (row - layout->window.row + stagger(layout, column)) * layout->down);
}

struct point layout_corner(const struct layout *layout, struct point middle, int corner)
{
    struct point offset = shapes[layout->grid.shape].offsets[corner % layout->corners];

    return point_moved(middle, offset.x * layout->across, offset.y * layout->down);
}

/* This is asked very often, and floor() is a call. Good from -FAR up. */
static int nearest(double number)
{
    enum { FAR = 1 << 16 };

    return (int)(number + (FAR + 0.5)) - FAR;
}

/* A column and row, which need not be on the grid. */
struct slot {
    int column;
    int row;
};

static struct slot slot_at(const struct layout *layout, struct point point)
{
    double x = (point.x - layout->origin.x) / layout->across + layout->window.column;
    double y = (point.y - layout->origin.y) / layout->down + layout->window.row;
    int column = nearest(x);
    int row = nearest(y - stagger(layout, column));

    /* Beyond a hex's slanting edge lies the point of one in the next column. */
    if (layout->grid.shape == GRID_HEX &&
        1.5 * fabs(x - column) + fabs(y - stagger(layout, column) - row) > 1) {
        column += x < column ? -1 : 1;
        row = nearest(y - stagger(layout, column));
    }
    return (struct slot){column, row};
}

static int cell_of(const struct layout *layout, struct slot at)
{
    return window_has(&layout->window, at.column, at.row) ? at.row * layout->grid.width + at.column
                                                          : NOWHERE;
}

int layout_cell_at(const struct layout *layout, struct point point)
{
    return cell_of(layout, slot_at(layout, point));
}

/* A cell is convex and under two columns wide, so its end can be found by halving. */
struct pixel_run layout_run(const struct layout *layout, int x, int y, int width)
{
    struct slot first = slot_at(layout, (struct point){x + 0.5, y + 0.5});
    int inside = x;
    int beyond = MIN(x + 1 + (int)(2 * layout->across), width);

    while (beyond - inside > 1) {
        int middle = (inside + beyond) / 2;
        struct slot at = slot_at(layout, (struct point){middle + 0.5, y + 0.5});

        if (at.column == first.column && at.row == first.row)
            inside = middle;
        else
            beyond = middle;
    }
    return (struct pixel_run){cell_of(layout, first), x, beyond};
}
