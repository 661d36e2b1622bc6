/*
 * The geometry of hexes and squares. A cell is a number, counted along the rows from the
 * north-west. Hexes have flat tops, and every second column stands half a cell lower.
 */
#ifndef WORLD_GRID_H
#define WORLD_GRID_H

#include "world/record.h"

enum grid_shape { GRID_HEX, GRID_SQUARE };

extern const char *const grid_shape_names[];

/* Hexes have no east or west. */
enum direction { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST };
enum { DIRECTIONS = 8 };

/* "N", "NE" and so on, ending in NULL. */
extern const char *const direction_names[];

struct grid {
    enum grid_shape shape;
    int width;
    int height;
};

static inline int grid_size(const struct grid *grid)
{
    return grid->width * grid->height;
}

bool grid_has_direction(const struct grid *grid, enum direction direction);
bool grid_is_diagonal(const struct grid *grid, enum direction direction);

/* NOWHERE if that is off the map, or no direction of this grid. */
int grid_neighbour(const struct grid *grid, int cell, enum direction direction);

/* The same for every direction at once. */
void grid_neighbours(const struct grid *grid, int cell, int around[DIRECTIONS]);

/* False unless the cells are neighbours. */
bool grid_direction(const struct grid *grid, int from, int to, enum direction *direction);

/* In steps. */
int grid_distance(const struct grid *grid, int a, int b);

/* From 0 to 180. */
int grid_degrees_between(const struct grid *grid, enum direction a, enum direction b);

/* The square of the distance as the crow flies, in the grid's own units: only for comparing. */
int64_t grid_crow_flight(const struct grid *grid, int a, int b);

/* Replaces `cells` with those at most `range` steps from `centre`, in order. */
void grid_cells_within(struct arena *arena, const struct grid *grid, int centre, int range,
                       int_list *cells);

#endif
