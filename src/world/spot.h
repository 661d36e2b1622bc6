/*
 * The geometry of a field. A spot is a number, counted along the rows of a grid that has a margin
 * all round: so every spot has eight neighbours, and 0, which lies in the margin, means none.
 */
#ifndef WORLD_SPOT_H
#define WORLD_SPOT_H

#include "world/grid.h"

enum {
    FIELD_SPOTS = 15, /* along each edge */
    SPOT_STRIDE = FIELD_SPOTS + 2,
    SPOTS = SPOT_STRIDE * SPOT_STRIDE,
    NO_SPOT = 0,
    MIDDLE_SPOT = SPOTS / 2,
};

/* Runs with `spot` each spot of the field, in order. */
#define EACH_SPOT(spot)                                                                            \
    for (int spot = SPOT_STRIDE + 1; (spot) < SPOTS - SPOT_STRIDE;                                 \
         (spot) += spot_column(spot) == FIELD_SPOTS - 1 ? 3 : 1)

/* A step each way, in spots. */
extern const int spot_steps[DIRECTIONS];

static inline int spot_at(int column, int row)
{
    return (row + 1) * SPOT_STRIDE + column + 1;
}

static inline int spot_column(int spot)
{
    return spot % SPOT_STRIDE - 1;
}

static inline int spot_row(int spot)
{
    return spot / SPOT_STRIDE - 1;
}

/* By so many eighths of a circle, clockwise. */
static inline enum direction turned(enum direction direction, int eighths)
{
    return (enum direction)(((int)direction + eighths + DIRECTIONS) % DIRECTIONS);
}

static inline bool is_slanting(enum direction direction)
{
    return direction % 2;
}

/* How far a step that way goes to the east and to the south: -1, 0 or 1. */
int direction_east(enum direction direction);
int direction_south(enum direction direction);

/* The nearest of the eight to this line; north if it has no length. */
enum direction direction_of(int east, int south);

/* False in the margin. */
bool spot_is_on_field(int spot);

/* In steps, straight or diagonal. */
int spot_distance(int a, int b);
enum direction spot_bearing(int from, int to);

/* The rows between a spot and an edge. A corner has the two edges that meet there. */
int spot_depth(int spot, enum direction edge);

/* "7-7", column then row; NULL for NO_SPOT. */
const char *spot_label(int spot);
bool spot_parse(const char *text, int *spot, struct error *err);

#endif
