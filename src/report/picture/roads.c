/*
 * Roads. A road belongs to a cell, and so joins every road beside it; drawn so, each bend and
 * junction would be a mesh. A link is therefore left out if better links make a short way round.
 * That never parts two cells, and does not depend on the window.
 */
#include "report/picture/canvas.h"

#include <math.h>

enum { LEAST_FOR_ROADS = 3, ROAD = 0x8a5a2e, VERGE = 0xf7f0dc };

struct network {
    const struct map *map;
    bool careful;   /* the cells are few and large enough for the best choice of links */
    uint8_t *links; /* for each shown cell, a bit for each direction that is drawn */
};

static int road_toward(const struct map *map, int cell, int direction)
{
    int other = grid_neighbour(&map->grid, cell, (enum direction)direction);

    return other != NOWHERE && map->cells[other].road ? other : NOWHERE;
}

/* The roads that touch both cells; or, given one cell twice, that touch it. */
static int roads_beside(const struct map *map, int a, int b)
{
    int count = 0;

    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int other = road_toward(map, a, direction);

        count += other != NOWHERE && grid_distance(&map->grid, other, b) == 1;
    }
    return count;
}

/* Places draw roads to them, and a cell among many roads has the least need of one more. */
static int crowding(const struct map *map, int cell)
{
    return roads_beside(map, cell, cell) + (map->cells[cell].place ? 0 : 2);
}

/* Worst are diagonals, and then the rungs between roads that run side by side. None tie. */
static int64_t cost(const struct network *network, int from, int to, int direction)
{
    const struct map *map = network->map;
    int64_t rank = grid_is_diagonal(&map->grid, (enum direction)direction);

    if (network->careful)
        rank =
            (rank * 8 + roads_beside(map, from, to)) * 32 + crowding(map, from) + crowding(map, to);
    return (rank * 4 + direction % 4) << 32 | MIN(from, to);
}

/* In links. Only a rung gives way to three, since a plain road that did would end blindly. */
static int longest_way_round(const struct network *network, int from, int to)
{
    int beside_rung = network->map->grid.shape == GRID_HEX ? 2 : 4;

    return network->careful && roads_beside(network->map, from, to) == beside_rung ? 3 : 2;
}

static bool has_way(const struct network *network, int from, int goal, int64_t limit, int links)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = road_toward(network->map, from, direction);

        if (next == NOWHERE || grid_distance(&network->map->grid, next, goal) >= links ||
            cost(network, from, next, direction) >= limit)
            continue;
        if (next == goal || has_way(network, next, goal, limit, links - 1))
            return true;
    }
    return false;
}

static int opposite(int direction)
{
    return (direction + DIRECTIONS / 2) % DIRECTIONS;
}

static void find_links(struct network *network, const struct layout *layout, int cell)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int other = road_toward(network->map, cell, direction);
        bool drawn;

        if (other == NOWHERE)
            continue;
        if (other < cell && layout_shows(layout, other))
            drawn = network->links[layout_number(layout, other)] >> opposite(direction) & 1;
        else
            drawn = !has_way(network, cell, other, cost(network, cell, other, direction),
                             longest_way_round(network, cell, other));
        network->links[layout_number(layout, cell)] |= (uint8_t)(drawn << direction);
    }
}

/* Where the cell's links leave it. */
static int find_exits(const struct network *network, const struct layout *layout, int cell,
                      struct point exits[DIRECTIONS])
{
    unsigned links = network->links[layout_number(layout, cell)];
    int count = 0;

    for (int direction = 0; direction < DIRECTIONS; direction++)
        if (links >> direction & 1)
            exits[count++] = point_toward(
                layout_middle(layout, cell),
                layout_middle(layout, road_toward(network->map, cell, direction)), 0.5);
    return count;
}

static void trace(struct canvas *canvas, const struct network *network, int cell)
{
    struct point exits[DIRECTIONS];
    struct point middle = layout_middle(canvas->layout, cell);
    int count = find_exits(network, canvas->layout, cell, exits);

    if (network->links[layout_number(canvas->layout, cell)] >> NORTH & 1)
        cross_label(canvas, cell);
    if (count == 2 && !canvas->map->cells[cell].place) {
        pen_trace_bend(canvas->pen, (struct bend){exits[0], middle, exits[1], 2 / 3.0});
        return;
    }
    if (!count)
        pen_trace_figure(canvas->pen, "M-20 0 L20 0", middle, canvas->layout->across);
    for (int i = 0; i < count; i++) {
        cairo_move_to(canvas->pen, exits[i].x, exits[i].y);
        cairo_line_to(canvas->pen, middle.x, middle.y);
    }
}

static double road_width(const struct canvas *canvas)
{
    return fmax(1.2, canvas->layout->across / 26);
}

static void stroke_all(struct canvas *canvas, const struct network *network, colour ink,
                       double width)
{
    EACH_CELL (cell, canvas->layout) {
        if (canvas->map->cells[cell].road) {
            trace(canvas, network, cell);
            pen_stroke(canvas->pen, ink, width);
        }
    }
}

static void draw_hairlines(struct canvas *canvas, const struct network *network)
{
    struct pixels pixels = pixels_borrow(canvas->pen);
    struct point exits[DIRECTIONS];

    EACH_CELL (cell, canvas->layout)
        for (int i = find_exits(network, canvas->layout, cell, exits); i--;)
            pixels_line(pixels, layout_middle(canvas->layout, cell), exits[i], ROAD);
    pixels_return(canvas->pen);
}

void draw_roads(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;
    struct network network = {
        canvas->map, layout->detailed,
        arena_array(canvas->arena, (size_t)layout->window.columns, (size_t)layout->window.rows)};

    if (layout->across < LEAST_FOR_ROADS)
        return;
    EACH_CELL (cell, layout) {
        if (canvas->map->cells[cell].road) {
            find_links(&network, layout, cell);
            canvas->shown.features[FEATURE_ROAD] = true;
        }
    }
    if (layout->detailed) {
        stroke_all(canvas, &network, VERGE, 2 * road_width(canvas));
        stroke_all(canvas, &network, ROAD, road_width(canvas));
    } else {
        draw_hairlines(canvas, &network);
    }
}

void road_sample(struct canvas *canvas, struct point middle)
{
    pen_trace_figure(canvas->pen, "M-90 25 Q0 -40 90 0", middle, SAMPLE / 2.0);
    pen_stroke(canvas->pen, ROAD, fmin(road_width(canvas), 2.4));
}
