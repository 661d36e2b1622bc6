#include "world/grid.h"

#include <stdlib.h>

const char *const grid_shape_names[] = {"hex", "square", NULL};
const char *const direction_names[] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW", NULL};

static const struct {
    int east;
    int south;
    int hex_degrees;
} compass[DIRECTIONS] = {{0, -1, 0},  {1, -1, 60},  {1, 0, 90},   {1, 1, 120},
                         {0, 1, 180}, {-1, 1, 240}, {-1, 0, 270}, {-1, -1, 300}};

bool grid_has_direction(const struct grid *grid, enum direction direction)
{
    return grid->shape == GRID_SQUARE || (direction != EAST && direction != WEST);
}

bool grid_is_diagonal(const struct grid *grid, enum direction direction)
{
    return grid->shape == GRID_SQUARE && compass[direction].east && compass[direction].south;
}

int grid_neighbour(const struct grid *grid, int cell, enum direction direction)
{
    int column = cell % grid->width;
    int row = cell / grid->width + compass[direction].south;

    /* A slanting step between hexes goes half a row, so every second one stays in its row. */
    if (grid->shape == GRID_HEX && compass[direction].east &&
        (compass[direction].south > 0) != (column % 2 == 1))
        row = cell / grid->width;
    column += compass[direction].east;
    if (!grid_has_direction(grid, direction) || column < 0 || column >= grid->width || row < 0 ||
        row >= grid->height)
        return NOWHERE;
    return row * grid->width + column;
}

void grid_neighbours(const struct grid *grid, int cell, int around[DIRECTIONS])
{
    int column = cell % grid->width;
    bool inland = grid->shape == GRID_SQUARE && column && column < grid->width - 1 &&
                  cell >= grid->width && cell < grid_size(grid) - grid->width;

    for (int i = 0; i < DIRECTIONS; i++)
        around[i] = inland ? cell + compass[i].south * grid->width + compass[i].east
                           : grid_neighbour(grid, cell, (enum direction)i);
}

bool grid_direction(const struct grid *grid, int from, int to, enum direction *direction)
{
    for (*direction = NORTH; *direction < NORTH_WEST; ++*direction)
        if (grid_neighbour(grid, from, *direction) == to)
            return true;
    return grid_neighbour(grid, from, *direction) == to;
}

/* How far south a hex's centre lies, in half rows. */
static int half_rows(const struct grid *grid, int cell)
{
    return 2 * (cell / grid->width) + cell % grid->width % 2;
}

int grid_distance(const struct grid *grid, int a, int b)
{
    int across = abs(a % grid->width - b % grid->width);

    if (grid->shape == GRID_SQUARE)
        return MAX(across, abs(a / grid->width - b / grid->width));
    return across + MAX(0, abs(half_rows(grid, a) - half_rows(grid, b)) - across) / 2;
}

int64_t grid_crow_flight(const struct grid *grid, int a, int b)
{
    int64_t across = a % grid->width - b % grid->width;
    int64_t down = a / grid->width - b / grid->width;

    if (grid->shape == GRID_SQUARE)
        return across * across + down * down;
    down = half_rows(grid, a) - half_rows(grid, b);
    return 3 * across * across + down * down;
}

int grid_degrees_between(const struct grid *grid, enum direction a, enum direction b)
{
    int degrees = grid->shape == GRID_HEX ? abs(compass[a].hex_degrees - compass[b].hex_degrees)
                                          : abs((int)a - (int)b) * 360 / DIRECTIONS;

    return MIN(degrees, 360 - degrees);
}

void grid_cells_within(struct arena *arena, const struct grid *grid, int centre, int range,
                       int_list *cells)
{
    int column = centre % grid->width;
    int row = centre / grid->width;

    cells->count = 0;
    for (int y = MAX(0, row - range); y <= MIN(grid->height - 1, row + range); y++) {
        for (int x = MAX(0, column - range); x <= MIN(grid->width - 1, column + range); x++) {
            int down = abs(2 * (y - row) + x % 2 - column % 2);

            if (grid->shape == GRID_SQUARE || down + abs(x - column) <= 2 * range)
                list_add(arena, cells, y * grid->width + x);
        }
    }
}
