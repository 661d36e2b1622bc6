/* A random map: patches of terrain, a coast, and rivers. */
#include "scenario/draft.h"

enum {
    CELLS_IN_PATCH = 6,
    PATCHES_FOR_A_PEAK = 14,
    WIDTH_FOR_A_SEA_CELL = 6,
    CELLS_FOR_BARRIERS = 36, /* a smaller map is all land */
    GIRTH_FOR_A_RIVER = 12,
    ROWS_FOR_A_RIVER = 12,
    TRIES_FOR_A_RIVER = 20,
};

/* Patches grow from random cells, at a random edge each time, until they meet. */
static void grow_patches(struct draft *draft, bool with_peaks)
{
    const struct grid *grid = &draft->map.grid;
    struct cell *cells = draft->map.cells;
    int_list edge = {0};

    for (int left = 2 + grid_size(grid) / CELLS_IN_PATCH; left; left--) {
        int cell = draft_roll(draft, grid_size(grid));
        bool peak = with_peaks && !draft_roll(draft, PATCHES_FOR_A_PEAK);

        cells[cell].terrain = peak ? draft->peak : draft_any_ground(draft);
        list_add(draft->arena, &edge, cell);
    }
    while (edge.count) {
        int i = draft_roll(draft, edge.count);
        int cell = edge.at[i];

        edge.at[i] = edge.at[--edge.count];
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = grid_neighbour(grid, cell, direction);

            if (next != NOWHERE && !cells[next].terrain) {
                cells[next].terrain = cells[cell].terrain;
                list_add(draft->arena, &edge, next);
            }
        }
    }
}

/* Along the east or the west edge, to a depth that wanders. */
static void flood_coast(struct draft *draft)
{
    const struct grid *grid = &draft->map.grid;
    int deepest = grid->width / WIDTH_FOR_A_SEA_CELL;
    int depth = 1 + deepest / 2;
    bool west = draft_roll(draft, 2);

    for (int row = 0; deepest && row < grid->height; row++) {
        depth += draft_roll(draft, 3) - 1;
        depth = CLAMP(depth, 1, deepest);
        for (int i = 0; i < depth; i++)
            draft->map.cells[row * grid->width + (west ? i : grid->width - 1 - i)].terrain =
                draft->sea;
    }
}

static int_list land_around(struct draft *draft, int start, bool *seen)
{
    int_list land = {0};

    seen[start] = true;
    list_add(draft->arena, &land, start);
    for (int i = 0; i < land.count; i++) {
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = map_step(&draft->map, land.at[i], direction);

            if (next != NOWHERE && !seen[next]) {
                seen[next] = true;
                list_add(draft->arena, &land, next);
            }
        }
    }
    return land;
}

/* The largest stretch of land stays, and what is cut off from it becomes impassable too. */
static void keep_mainland(struct draft *draft)
{
    int size = grid_size(&draft->map.grid);
    bool *seen = arena_array(draft->arena, (size_t)size, sizeof *seen);

    draft->land = (int_list){0};
    for (int start = 0; start < size; start++) {
        if (seen[start] || draft->map.cells[start].terrain->impassable)
            continue;

        int_list lesser = land_around(draft, start, seen);

        if (lesser.count > draft->land.count) {
            int_list greater = lesser;

            lesser = draft->land;
            draft->land = greater;
        }
        EACH (cell, lesser)
            draft->map.cells[cell].terrain = draft->peak ? draft->peak : draft->sea;
    }
}

static void make_land(struct draft *draft, bool with_barriers)
{
    draft->map.cells =
        arena_array(draft->arena, (size_t)grid_size(&draft->map.grid), sizeof(struct cell));
    grow_patches(draft, with_barriers && draft->peak);
    if (with_barriers && draft->sea)
        flood_coast(draft);
    keep_mainland(draft);
}

void draft_land(struct draft *draft)
{
    int size = grid_size(&draft->map.grid);

    make_land(draft, size >= CELLS_FOR_BARRIERS);
    if (draft->land.count < MAX(size / 2, MIN(size, 2 * draft->wish.sides)))
        make_land(draft, false);
}

/* The hex across the side that lies so many sixths of a turn from north. */
static int across(const struct draft *draft, int cell, int sixths)
{
    static const enum direction sides[] = {NORTH, NORTH_EAST, SOUTH_EAST,
                                           SOUTH, SOUTH_WEST, NORTH_WEST};

    return map_step(&draft->map, cell, sides[(sixths + COUNT_OF(sides)) % COUNT_OF(sides)]);
}

/* It follows the sides of hexes until land ends, and bends so little that it never meets itself. */
static bool run_river(struct draft *draft, int longest)
{
    int bank = draft->land.at[draft_roll(draft, draft->land.count)];
    int course = draft_roll(draft, 6);
    int bend = 0;
    int length = 0;

    for (; length < longest && bank != NOWHERE; length++) {
        int far_bank = across(draft, bank, course + bend);
        int_list banks = {0};

        if (far_bank == NOWHERE)
            break;
        list_add(draft->arena, &banks, bank);
        list_add(draft->arena, &banks, far_bank);
        list_add(draft->arena, &draft->rivers, banks);
        if (bend < 0 || (!bend && draft_roll(draft, 2)))
            bank = across(draft, bank, course + bend++ - 1);
        else
            bend--;
    }
    return length;
}

static bool is_dry(const struct draft *draft, int cell)
{
    return !draft->map.cells[cell].terrain->impassable;
}

static void add_banks(struct draft *draft, int bank, int far_bank)
{
    int_list banks = {0};

    list_add(draft->arena, &banks, bank);
    list_add(draft->arena, &banks, far_bank);
    if (is_dry(draft, bank) && is_dry(draft, far_bank))
        list_add(draft->arena, &draft->rivers, banks);
}

/*
 * On squares a river runs inland from the coast or the map's edge, within the rows from `top` up to
 * `bottom`, until it meets a range. Ships follow its northern bank.
 */
static void run_inland(struct draft *draft, int top, int bottom)
{
    int width = draft->map.grid.width;
    int inland = draft->map.cells[width - 1].terrain == draft->sea ? -1 : 1;
    int row = top + draft_roll(draft, bottom - top);
    int cell = row * width + (inland > 0 ? 0 : width - 1);
    int_list course = {0};

    for (int left = width - 1 - draft_roll(draft, 1 + width / 3); left; left--) {
        int bend = draft_roll(draft, 3) ? 0 : 2 * draft_roll(draft, 2) - 1;
        int next = CLAMP(row + bend, top, bottom - 1);
        int corner = cell + (next > row ? width : 0);

        if (!is_dry(draft, cell) && draft->map.cells[cell].terrain != draft->sea)
            break;
        if (!is_dry(draft, cell) && course.count == 1 && !is_dry(draft, course.at[0]))
            course.count = 0;
        list_add(draft->arena, &course, cell);
        add_banks(draft, cell, cell + width);
        if (next != row)
            add_banks(draft, corner, corner + inland);
        cell += (next - row) * width + inland;
        row = next;
    }
    if (course.count > 1 && draft->rules.move.river.sail[SUMMER])
        list_add(draft->arena, &draft->waterways, course);
}

void draft_rivers(struct draft *draft)
{
    int height = draft->map.grid.height;
    int girth = draft->map.grid.width + height;
    int wanted = 1 + girth / GIRTH_FOR_A_RIVER;

    if (draft->map.grid.shape == GRID_SQUARE) {
        for (int top = 0; top < height - 1; top += ROWS_FOR_A_RIVER)
            run_inland(draft, top, MIN(top + ROWS_FOR_A_RIVER, height) - 1);
        return;
    }
    for (int tries = wanted * TRIES_FOR_A_RIVER; tries && wanted; tries--)
        wanted -= run_river(draft, girth);
}
