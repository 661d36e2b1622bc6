/* Shades what a side cannot see from where it stands; see intel.sight. */
#include "report/picture/canvas.h"

#include <stdlib.h>
#include <string.h>

enum { FOG = 0x4d5566 };

static const double THICKNESS = 0.26;

/* Whether each shown cell is in sight, column after column. */
struct sight {
    const struct layout *layout;
    int range;
    bool *cells;
};

static bool *in_sight(const struct sight *sight, int column, int row)
{
    const struct window *window = &sight->layout->window;

    return &sight->cells[(column - window->column) * window->rows + row - window->row];
}

/* A column at a time, since a ruleset may let a side see hundreds of cells. */
static void look_from(const struct sight *sight, int post)
{
    const struct grid *grid = &sight->layout->grid;
    const struct window *window = &sight->layout->window;
    int column = post % grid->width;
    int row = post / grid->width;
    int last = MIN(column + sight->range, window->column + window->columns - 1);

    for (int x = MAX(column - sight->range, window->column); x <= last; x++) {
        bool hexes = grid->shape == GRID_HEX;
        int half_rows = 2 * sight->range - (hexes ? abs(x - column) : 0);
        int lower = hexes ? x % 2 - column % 2 : 0;
        int top = MAX(row - (half_rows + lower) / 2, window->row);
        int bottom = MIN(row + (half_rows - lower) / 2, window->row + window->rows - 1);

        if (top <= bottom)
            memset(in_sight(sight, x, top), true, (size_t)bottom - (size_t)top + 1);
    }
}

/* Allies share what they see, and are known from this turn's sightings. */
static void look_around(const struct sight *sight, const struct view *view)
{
    const struct side *side = view->side;

    EACH (force, side->forces)
        look_from(sight, force->at);
    EACH (holding, side->holdings)
        look_from(sight, holding->place->at);
    EACH (sighting, side->sightings)
        if (sighting->seen == view->turn &&
            ((sighting->chit && side_standing(side, sighting->whose) == ALLIED) ||
             side_knows_friendly_place(side, sighting->at)))
            look_from(sight, sighting->at);
}

static void shade(uint32_t *pixels, int count)
{
    for (int i = 0; i < count;) {
        uint32_t clear = pixels[i];
        uint32_t shaded = colour_mix(clear, FOG, THICKNESS);

        while (i < count && pixels[i] == clear)
            pixels[i++] = shaded;
    }
}

bool *fog_sight(struct arena *arena, const struct layout *layout, const struct view *view)
{
    struct sight sight = {
        layout, view->setting->rules.intel.range,
        arena_array(arena, (size_t)layout->window.columns, (size_t)layout->window.rows)};

    look_around(&sight, view);
    return sight.cells;
}

void draw_fog(struct canvas *canvas)
{
    const struct layout *layout = canvas->layout;
    int width = layout->grid.width;

    if (!canvas->view->side)
        return;

    struct sight sight = {layout, .cells = fog_sight(canvas->arena, layout, canvas->view)};
    struct pixels pixels = pixels_borrow(canvas->pen);

    for (int y = 0; y < pixels.height; y++) {
        EACH_RUN (run, layout, y, pixels.width) {
            if (run.cell != NOWHERE && !*in_sight(&sight, run.cell % width, run.cell / width)) {
                shade(&pixels.at[y * pixels.width + run.start], run.end - run.start);
                canvas->shown.features[FEATURE_UNSEEN] = true;
            }
        }
    }
    pixels_return(canvas->pen);
}

void fog_sample(struct canvas *canvas, struct point middle)
{
    terrain_sample(canvas, &(struct look){.ground = colour_mix(PAPER, FOG, THICKNESS)}, middle);
}
