#include "report/theatres.h"

#include <string.h>

enum {
    COLUMNS = 11,
    ROWS = 11,
    RIM = 2,  /* cells that are shown beyond each of a theatre's forces */
    SLACK = 2 /* a map that is only this much larger is shown whole */
};

struct survey {
    struct arena *arena;
    const struct view *view;
    const struct grid *grid;
    struct theatres *theatres;
    struct index occupied; /* by cell */
    int_list near;
};

/* Armies come before fleets, which come before leaders alone. */
static int by_weight(const void *left, const void *right)
{
    const struct force *a = *(struct force *const *)left;
    const struct force *b = *(struct force *const *)right;
    fixed heavier = (force_is_fleet(b) ? force_stacking(b) / 4 : force_stacking(b)) -
                    (force_is_fleet(a) ? force_stacking(a) / 4 : force_stacking(a));

    return heavier ? COMPARE(heavier, 0) : strcmp(a->id, b->id);
}

/* Leaves the span as it was if the cell would leave less than `rim` around it. */
static bool stretch(struct span *span, const struct grid *grid, int cell, int rim)
{
    struct span wider = span_with(*span, grid, cell);

    if (wider.east - wider.west >= COLUMNS - 2 * rim || wider.south - wider.north >= ROWS - 2 * rim)
        return false;
    *span = wider;
    return true;
}

static int centred(int first, int last, int size, int limit)
{
    return CLAMP(first - (size - (last - first + 1)) / 2, 0, limit - size);
}

static struct window window_round(const struct grid *grid, struct span span)
{
    int columns = grid->width <= COLUMNS + SLACK ? grid->width : COLUMNS;
    int rows = grid->height <= ROWS + 2 * SLACK ? grid->height : ROWS;

    return (struct window){centred(span.west, span.east, columns, grid->width),
                           centred(span.north, span.south, rows, grid->height), columns, rows};
}

/* Whether the window shows a column or row with a rim beyond it, or with the map's own edge. */
static bool is_well_in(int at, int first, int size, int limit)
{
    return at >= (first ? first + RIM : 0) &&
           at < (first + size < limit ? first + size - RIM : limit);
}

/* It takes in the nearest forces that are in no theatre yet, and then where the chief is going. */
static struct span span_round(struct survey *survey, int heart, step_list route)
{
    const struct grid *grid = survey->grid;
    struct span span = {heart % grid->width, heart / grid->width, heart % grid->width,
                        heart / grid->width};
    int_list others = {0};

    grid_cells_within(survey->arena, grid, heart, COLUMNS - 2 * RIM - 1, &survey->near);
    EACH (cell, survey->near)
        if (index_get_number(&survey->occupied, cell) &&
            !index_get_number(&survey->theatres->by_cell, cell))
            list_add(survey->arena, &others, cell);
    for (int far = 1; far < COLUMNS - 2 * RIM; far++)
        EACH (cell, others)
            if (grid_distance(grid, heart, cell) == far)
                stretch(&span, grid, cell, RIM);
    EACH (step, route)
        if (step.kind == STEP_MARCH && !stretch(&span, grid, step.cell, RIM))
            break;
    return span;
}

static void claim(struct survey *survey, struct theatre *theatre, int heart)
{
    const struct grid *grid = survey->grid;
    const struct window *window = &theatre->window;

    for (int row = window->row; row < window->row + window->rows; row++) {
        for (int column = window->column; column < window->column + window->columns; column++) {
            int cell = row * grid->width + column;
            const struct place *place = survey->view->setting->map.cells[cell].place;

            if (place && (!theatre->place || grid_distance(grid, heart, cell) <
                                                 grid_distance(grid, heart, theatre->place->at)))
                theatre->place = place;
            if (index_get_number(&survey->occupied, cell) &&
                !index_get_number(&survey->theatres->by_cell, cell) &&
                is_well_in(column, window->column, window->columns, grid->width) &&
                is_well_in(row, window->row, window->rows, grid->height))
                index_put_number(survey->arena, &survey->theatres->by_cell, cell, theatre);
        }
    }
}

static void add_theatre(struct survey *survey, const struct force *chief, int heart)
{
    const struct grid *grid = survey->grid;
    struct theatre *theatre = NEW(survey->arena, struct theatre);

    theatre->number = survey->theatres->all.count + 1;
    theatre->window =
        window_round(grid, span_round(survey, heart, chief ? chief->route : (step_list){0}));
    theatre->whole = theatre->window.columns == grid->width && theatre->window.rows == grid->height;
    claim(survey, theatre, heart);
    list_add(survey->arena, &survey->theatres->all, theatre);
}

/* A side with no force looks at one of its places, or else at where it last was. */
static int last_stand(const struct side *side)
{
    if (side->holdings.count)
        return side->holdings.at[0]->place->at;
    EACH (event, side->events)
        if (event->at != NOWHERE)
            return event->at;
    return 0;
}

struct theatres theatres_find(struct arena *arena, const struct view *view)
{
    struct theatres theatres = {0};
    struct survey survey = {arena, view, &view->setting->map.grid, .theatres = &theatres};

    EACH (force, view->side->forces) {
        list_add(arena, &theatres.forces, force);
        index_put_number(arena, &survey.occupied, force->at, force);
    }
    list_sort(&theatres.forces, by_weight);
    EACH (force, theatres.forces)
        if (!index_get_number(&theatres.by_cell, force->at))
            add_theatre(&survey, force, force->at);
    if (!theatres.all.count)
        add_theatre(&survey, NULL, last_stand(view->side));
    return theatres;
}

theatre_list theatres_of(struct arena *arena, const struct theatres *theatres,
                         const struct index *command, int most)
{
    theatre_list chosen = {0};
    struct index taken = {0};

    EACH (force, theatres->forces) {
        const struct theatre *theatre = index_get_number(&theatres->by_cell, force->at);

        if (chosen.count == most)
            break;
        if ((!command->used || index_get(command, force->id)) &&
            !index_get_number(&taken, theatre->number)) {
            index_put_number(arena, &taken, theatre->number, theatre);
            list_add(arena, &chosen, theatre);
        }
    }
    if (!chosen.count)
        list_add(arena, &chosen, theatres->all.at[0]);
    return chosen;
}
