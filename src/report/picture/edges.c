/*
 * What runs between cells: coasts, rivers and borders. A line is drawn a corner at a time, from the
 * middle of one edge to the middle of the next, and the pieces meet without a kink.
 */
#include "report/picture/canvas.h"

#include <math.h>

enum {
    MOST_AT_CORNER = 4,
    LEAST_FOR_LINES = 2, /* pixels to a cell */
    LONGEST_DASHED = 44, /* the edge beyond which a border grows no bolder */
    SHORE = 0x4a7ba0,
    SHALLOWS = 0xd3e8f1,
    RIVER = 0x3f86c4,
    BORDER = 0x7d3f6e,
    PALE_BORDER = 0xb08aa4,
};

typedef bool parting(const struct canvas *canvas, int a, int b);

/* A corner, the cells around it, and the edges there that a line follows. */
struct corner {
    struct point at;
    int cells[MOST_AT_CORNER];
    int cell_count;
    int edges[MOST_AT_CORNER]; /* edge N follows cell N */
    struct point middles[MOST_AT_CORNER];
    int edge_count;
};

typedef void corner_painter(struct canvas *canvas, const struct corner *corner);

static bool is_coast(const struct canvas *canvas, int a, int b)
{
    return look_at(canvas, a)->water != look_at(canvas, b)->water &&
           layout_shows(canvas->layout, a) && layout_shows(canvas->layout, b);
}

static bool is_river(const struct canvas *canvas, int a, int b)
{
    enum direction direction;

    return canvas->map->cells[a].rivers && grid_direction(&canvas->map->grid, a, b, &direction) &&
           canvas->map->cells[a].rivers >> direction & 1;
}

static bool is_border(const struct canvas *canvas, int a, int b)
{
    return canvas->map->cells[a].region != canvas->map->cells[b].region &&
           !look_at(canvas, a)->water && !look_at(canvas, b)->water;
}

/* False if the corner is left to an earlier cell, or no line comes to it. */
static bool survey(const struct canvas *canvas, int cell, int number, parting *parts,
                   struct corner *corner)
{
    const struct layout *layout = canvas->layout;
    enum direction before = layout->edges[number];
    enum direction after = layout->edges[(number + 1) % layout->corners];
    int *cells = corner->cells;
    int count = 0;

    cells[count++] = cell;
    cells[count++] = grid_neighbour(&layout->grid, cell, before);
    if (layout->grid.shape == GRID_SQUARE)
        cells[count++] = grid_neighbour(&layout->grid, cell, (enum direction)(before + 1));
    cells[count++] = grid_neighbour(&layout->grid, cell, after);
    corner->cell_count = count;
    corner->edge_count = 0;
    for (int i = 0; i < count; i++) {
        int a = cells[i];
        int b = cells[(i + 1) % count];

        if (a < cell && layout_shows(layout, a))
            return false;
        if (a == NOWHERE || b == NOWHERE || !parts(canvas, a, b) ||
            !(layout_shows(layout, a) || layout_shows(layout, b)))
            continue;
        corner->edges[corner->edge_count] = i;
        corner->middles[corner->edge_count++] =
            point_toward(layout_middle(layout, a), layout_middle(layout, b), 0.5);
    }
    corner->at = layout_corner(layout, layout_middle(layout, cell), number);
    return corner->edge_count;
}

/* Each returns whether it drew anything. */
static bool paint_corners(struct canvas *canvas, parting *parts, corner_painter *paint)
{
    struct corner corner;
    bool any = false;

    EACH_CELL (cell, canvas->layout) {
        for (int i = 0; i < canvas->layout->corners; i++) {
            if (survey(canvas, cell, i, parts, &corner)) {
                paint(canvas, &corner);
                any = true;
            }
        }
    }
    return any;
}

static bool paint_hairlines(struct canvas *canvas, parting *parts, colour ink)
{
    const struct layout *layout = canvas->layout;
    bool any = false;

    if (layout->across < LEAST_FOR_LINES)
        return false;

    struct pixels pixels = pixels_borrow(canvas->pen);

    EACH_CELL (cell, layout) {
        for (int i = 1; i <= layout->corners / 2; i++) {
            int other = grid_neighbour(&layout->grid, cell, layout->edges[i]);

            if (other == NOWHERE || !parts(canvas, cell, other))
                continue;

            struct point middle = layout_middle(layout, cell);

            pixels_line(pixels, layout_corner(layout, middle, i - 1),
                        layout_corner(layout, middle, i), ink);
            any = true;
        }
    }
    pixels_return(canvas->pen);
    return any;
}

/* Squares turn more tightly, so that a line stays plainly on its edge. */
static void trace(struct canvas *canvas, const struct corner *corner)
{
    double pull = canvas->map->grid.shape == GRID_HEX ? 2 / 3.0 : 0.9;
    const struct point *middles = corner->middles;

    if (corner->edge_count == 2) {
        pen_trace_bend(canvas->pen, (struct bend){middles[0], corner->at, middles[1], pull});
        return;
    }
    for (int i = 0; i < corner->edge_count; i++) {
        cairo_move_to(canvas->pen, middles[i].x, middles[i].y);
        cairo_line_to(canvas->pen, corner->at.x, corner->at.y);
    }
}

static void paint_shallows(struct canvas *canvas, const struct corner *corner)
{
    trace(canvas, corner);
    pen_stroke(canvas->pen, SHALLOWS, canvas->layout->across * 0.2);
}

void draw_shallows(struct canvas *canvas)
{
    paint_corners(canvas, is_coast, paint_shallows);
}

/* Where the shore cuts a corner off one cell, the cells opposite take it. */
static void paint_cut_corner(struct canvas *canvas, const struct corner *corner)
{
    if (corner->edge_count != 2)
        return;

    int between = corner->edges[1] - corner->edges[0];
    int taker = corner->cells[corner->edges[between == 1 ? 0 : 1]];
    const struct look *look = look_at(canvas, taker);
    colour ink = look->water ? SHALLOWS : look->ground;

    if (2 * between == corner->cell_count)
        return;
    trace(canvas, corner);
    cairo_line_to(canvas->pen, corner->at.x, corner->at.y);
    cairo_close_path(canvas->pen);
    pen_fill_and_edge(canvas->pen, ink, ink, 1.5);
}

static void paint_shore(struct canvas *canvas, const struct corner *corner)
{
    trace(canvas, corner);
    pen_stroke(canvas->pen, SHORE, fmax(1.2, canvas->layout->across / 36));
}

void draw_coasts(struct canvas *canvas)
{
    if (!canvas->layout->detailed) {
        paint_hairlines(canvas, is_coast, SHORE);
        return;
    }
    paint_corners(canvas, is_coast, paint_cut_corner);
    paint_corners(canvas, is_coast, paint_shore);
}

/* Dashes, on a band that shows on both banks of a river. */
static void stroke_border(cairo_t *pen, double edge)
{
    double dashes[] = {edge * 0.28, edge * 0.2};

    cairo_save(pen);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(pen, edge * 0.24);
    pen_dip(pen, BORDER, 0.2);
    cairo_stroke_preserve(pen);
    cairo_set_dash(pen, dashes, COUNT_OF(dashes), dashes[0] / 2);
    pen_stroke(pen, BORDER, fmax(1, edge / 24));
    cairo_restore(pen);
}

static void paint_border(struct canvas *canvas, const struct corner *corner)
{
    trace(canvas, corner);
    stroke_border(canvas->pen, fmin(canvas->layout->across * 2 / 3, LONGEST_DASHED));
}

void draw_borders(struct canvas *canvas)
{
    if (!canvas->view->setting->regions.count)
        return;
    canvas->shown.features[FEATURE_BORDER] = canvas->layout->detailed
                                                 ? paint_corners(canvas, is_border, paint_border)
                                                 : paint_hairlines(canvas, is_border, PALE_BORDER);
}

/* Under close combat, a river is the broader the harder it is to cross. */
static const double breadths[WATERS] = {
    [NO_WATER] = 1,         [WATER_STREAM] = 0.4, [WATER_MINOR] = 0.75,
    [WATER_MODERATE] = 1.5, [WATER_MAJOR] = 2.3,  [WATER_IMPASSABLE] = 3,
};

static double river_width(const struct canvas *canvas)
{
    return fmax(1.6, canvas->layout->across / 15);
}

static void stroke_river(struct canvas *canvas, enum water water)
{
    pen_stroke(canvas->pen, RIVER, river_width(canvas) * breadths[water]);
    canvas->shown.features[FEATURE_RIVER + water] = true;
}

static enum water water_along(const struct canvas *canvas, const struct corner *corner, int edge)
{
    int from = corner->cells[corner->edges[edge]];
    int to = corner->cells[(corner->edges[edge] + 1) % corner->cell_count];
    enum direction direction;

    return grid_direction(&canvas->map->grid, from, to, &direction)
               ? map_water_on(canvas->map, from, direction)
               : NO_WATER;
}

/* Where rivers meet, or one changes its kind, each comes to the corner in its own breadth. */
static bool paint_confluence(struct canvas *canvas, const struct corner *corner)
{
    bool mixed = false;

    for (int i = 1; i < corner->edge_count; i++)
        mixed |= water_along(canvas, corner, i) != water_along(canvas, corner, 0);
    for (int i = 0; mixed && i < corner->edge_count; i++) {
        cairo_move_to(canvas->pen, corner->middles[i].x, corner->middles[i].y);
        cairo_line_to(canvas->pen, corner->at.x, corner->at.y);
        stroke_river(canvas, water_along(canvas, corner, i));
    }
    return mixed;
}

static void paint_river(struct canvas *canvas, const struct corner *corner)
{
    bool mouth = false;

    if (paint_confluence(canvas, corner))
        return;
    for (int i = 0; i < corner->cell_count; i++)
        mouth |= layout_shows(canvas->layout, corner->cells[i]) &&
                 look_at(canvas, corner->cells[i])->water;
    trace(canvas, corner);
    /* Between hexes, the shore has been rounded away from the corner. */
    if (mouth && corner->edge_count == 1 && canvas->map->grid.shape == GRID_HEX) {
        struct point shore = point_toward(corner->middles[0], corner->at, 1.25);

        cairo_line_to(canvas->pen, shore.x, shore.y);
    }
    stroke_river(canvas, water_along(canvas, corner, 0));
}

/* A river between squares that touch only at a corner, where no other river shows it. */
static void draw_corner_rivers(struct canvas *canvas, int cell)
{
    const struct layout *layout = canvas->layout;
    struct point middle = layout_middle(layout, cell);
    unsigned rivers = canvas->map->cells[cell].rivers;

    for (int i = 0; i < layout->corners; i++) {
        enum direction diagonal = (enum direction)(layout->edges[i] + 1);
        int other = grid_neighbour(&layout->grid, cell, diagonal);
        unsigned flanks = 1U << layout->edges[i] | 1U << layout->edges[(i + 1) % layout->corners];

        /* The other cell's flanks are the opposite directions, four bits round. */
        if (!(rivers >> diagonal & 1) || rivers & flanks ||
            canvas->map->cells[other].rivers & (flanks << 4 | flanks >> 4))
            continue;

        struct point at = layout_corner(layout, middle, i);
        struct point along = {(at.y - middle.y) * 0.3, (middle.x - at.x) * 0.3};

        cairo_move_to(canvas->pen, at.x - along.x, at.y - along.y);
        cairo_line_to(canvas->pen, at.x + along.x, at.y + along.y);
        stroke_river(canvas, map_water_on(canvas->map, cell, diagonal));
    }
}

void draw_rivers(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;

    if (!layout->detailed) {
        canvas->shown.features[FEATURE_RIVER] = paint_hairlines(canvas, is_river, RIVER);
        return;
    }
    paint_corners(canvas, is_river, paint_river);
    if (layout->grid.shape == GRID_SQUARE)
        EACH_CELL (cell, layout)
            draw_corner_rivers(canvas, cell);
}

/* Heavy where the map ends, and absent where only the window does. */
void draw_outline(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;

    EACH_CELL (cell, layout) {
        for (int i = 0; i < layout->corners; i++) {
            if (grid_neighbour(&layout->grid, cell, layout->edges[i]) != NOWHERE)
                continue;

            struct point middle = layout_middle(layout, cell);
            struct point from = layout_corner(layout, middle, i + layout->corners - 1);
            struct point to = layout_corner(layout, middle, i);

            cairo_move_to(canvas->pen, from.x, from.y);
            cairo_line_to(canvas->pen, to.x, to.y);
            pen_stroke(canvas->pen, FAINT_INK, layout->detailed ? 1.6 : 1);
        }
    }
}

void border_sample(struct canvas *canvas, struct point middle)
{
    pen_trace_figure(canvas->pen, "M-100 0 L100 0", middle, SAMPLE / 2.0);
    if (canvas->layout->detailed)
        stroke_border(canvas->pen, SAMPLE);
    else
        pen_stroke(canvas->pen, PALE_BORDER, 1.5);
}

void river_sample(struct canvas *canvas, enum water water, struct point middle)
{
    pen_trace_figure(canvas->pen, "M-90 15 Q-45 -50 0 0 Q45 50 90 -15", middle, SAMPLE / 2.0);
    pen_stroke(canvas->pen, RIVER, fmin(river_width(canvas), 3.5) * breadths[water]);
}
