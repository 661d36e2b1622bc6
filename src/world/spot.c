#include "world/spot.h"

#include "base/text.h"

#include <stdlib.h>

const int spot_steps[DIRECTIONS] = {-SPOT_STRIDE, 1 - SPOT_STRIDE, 1,  SPOT_STRIDE + 1,
                                    SPOT_STRIDE,  SPOT_STRIDE - 1, -1, -SPOT_STRIDE - 1};

/* clang-format off */
#define ROW(row) \
    {"0-" #row, "1-" #row, "2-" #row, "3-" #row, "4-" #row, "5-" #row, "6-" #row, "7-" #row, \
     "8-" #row, "9-" #row, "10-" #row, "11-" #row, "12-" #row, "13-" #row, "14-" #row}

static const char labels[FIELD_SPOTS][FIELD_SPOTS][sizeof "14-14"] = {
    ROW(0), ROW(1), ROW(2), ROW(3), ROW(4), ROW(5), ROW(6), ROW(7), ROW(8), ROW(9), ROW(10),
    ROW(11), ROW(12), ROW(13), ROW(14),
};
/* clang-format on */

int direction_east(enum direction direction)
{
    return spot_column(MIDDLE_SPOT + spot_steps[direction]) - spot_column(MIDDLE_SPOT);
}

int direction_south(enum direction direction)
{
    return spot_row(MIDDLE_SPOT + spot_steps[direction]) - spot_row(MIDDLE_SPOT);
}

enum direction direction_of(int east, int south)
{
    static const enum direction compass[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, NORTH, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    int column = abs(south) > 2 * abs(east) ? 0 : COMPARE(east, 0);
    int row = abs(east) > 2 * abs(south) ? 0 : COMPARE(south, 0);

    return compass[row + 1][column + 1];
}

bool spot_is_on_field(int spot)
{
    return spot_column(spot) >= 0 && spot_column(spot) < FIELD_SPOTS && spot_row(spot) >= 0 &&
           spot_row(spot) < FIELD_SPOTS;
}

int spot_distance(int a, int b)
{
    int across = abs(spot_column(a) - spot_column(b));
    int down = abs(spot_row(a) - spot_row(b));

    return MAX(across, down);
}

enum direction spot_bearing(int from, int to)
{
    return direction_of(spot_column(to) - spot_column(from), spot_row(to) - spot_row(from));
}

int spot_depth(int spot, enum direction edge)
{
    int east = direction_east(edge);
    int south = direction_south(edge);
    int across = east > 0 ? FIELD_SPOTS - 1 - spot_column(spot) : spot_column(spot);
    int down = south > 0 ? FIELD_SPOTS - 1 - spot_row(spot) : spot_row(spot);

    if (east && south)
        return MIN(across, down);
    return east ? across : down;
}

const char *spot_label(int spot)
{
    return spot ? labels[spot_row(spot)][spot_column(spot)] : NULL;
}

bool spot_parse(const char *text, int *spot, struct error *err)
{
    text_list parts = text_split(err->arena, text, '-');
    int column;
    int row;

    if (parts.count != 2 || !text_to_int(parts.at[0], 0, FIELD_SPOTS - 1, &column) ||
        !text_to_int(parts.at[1], 0, FIELD_SPOTS - 1, &row))
        return fail(err, "a spot is a column and a row from 0 to %d, such as \"7-7\"",
                    FIELD_SPOTS - 1);
    *spot = spot_at(column, row);
    return true;
}
