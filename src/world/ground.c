#include "world/ground.h"

#include <string.h>

const char *const ground_names[] = {"open", "wood",  "hill", "marsh", "town",
                                    "ford", "water", "crag", NULL};

/* A digit draws open ground with that rating. */
static const struct mark {
    enum ground_kind kind;
    char mark;
    bool road;
    enum water river;
} marks[] = {
    {GROUND_OPEN, '.', .road = false},
    {GROUND_OPEN, '=', .road = true},
    {GROUND_WOOD, 'w', .road = false},
    {GROUND_HILL, 'h', .road = false},
    {GROUND_MARSH, 'm', .road = false},
    {GROUND_TOWN, '#', .road = false},
    {GROUND_FORD, ':', .road = false},
    {GROUND_FORD, '+', .road = true},
    {GROUND_WATER, '~', .road = false},
    {GROUND_CRAG, '^', .road = false},
    {GROUND_FORD, 's', .river = WATER_STREAM},
    {GROUND_FORD, 'r', .river = WATER_MINOR},
    {GROUND_WATER, 'R', .river = WATER_MODERATE},
    {GROUND_WATER, 'W', .river = WATER_MAJOR},
};

static bool is_rating(int32_t mark)
{
    return mark >= '0' && mark <= '0' + BEST_DEFENCE;
}

static const struct mark *find_mark(int32_t mark)
{
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (marks[i].mark == mark)
            return &marks[i];
    return is_rating(mark) ? &marks[0] : NULL;
}

bool ground_check_mark(int32_t mark, struct error *err)
{
    struct buffer known = {.arena = err->arena};

    if (find_mark(mark))
        return true;
    for (int i = 0; i < COUNT_OF(marks); i++) {
        const char *way = marks[i].kind == GROUND_FORD ? "bridge" : "road";
        const char *name =
            marks[i].river ? water_names[marks[i].river] : ground_names[marks[i].kind];

        buffer_printf(&known, "%c %s%s, ", marks[i].mark, marks[i].road ? way : name,
                      marks[i].river > WATER_STREAM ? " river" : "");
    }
    return fail(err, "a field is drawn with %sand 0 to %d for open ground of that defence",
                buffer_text(&known), BEST_DEFENCE);
}

int ground_noise(int east, int south, int layer)
{
    uint64_t mixed = (uint64_t)east << 40U | (uint64_t)south << 16U | (uint64_t)layer;

    for (int i = 0; i < 3; i++)
        mixed = ((mixed ^ mixed >> 29U) + 1) * 0x9e3779b97f4a7c15U;
    return (int)((mixed >> 32U) % 1000);
}

enum direction ground_way_out(const struct grid *grid, enum direction edge, int spot)
{
    if (grid_has_direction(grid, edge))
        return edge;
    return turned(edge, (spot_row(spot) > FIELD_SPOTS / 2) == (edge == EAST) ? 1 : -1);
}

static bool is_exit(const struct map *map, int cell, int spot)
{
    for (enum direction edge = NORTH; edge <= WEST; edge += 2) {
        if (spot_is_on_field(spot + spot_steps[edge]))
            continue;

        int beyond = grid_neighbour(&map->grid, cell, ground_way_out(&map->grid, edge, spot));

        if (beyond != NOWHERE && !map->cells[beyond].terrain->impassable)
            return true;
    }
    return false;
}

/* Folds and hollows make some spots of the countryside better or worse than their kind. */
static int unevenness(const struct field_rules *rules, int cell, int spot, enum ground_kind kind)
{
    int percent = ground_noise(cell, spot, GROUND_KINDS) / 10;

    if (kind > GROUND_MARSH || percent >= rules->uneven)
        return 0;
    return percent % 2 ? 1 : -1;
}

static const struct mark *mark_at(const char *drawing, int spot)
{
    return find_mark(drawing[spot_row(spot) * FIELD_SPOTS + spot_column(spot)]);
}

/* A ford lies in the greatest river that is drawn beside it, or else in one of the usual kind. */
static struct patch drawn_patch(const struct map *map, const char *drawing, int spot)
{
    const struct mark *mark = mark_at(drawing, spot);
    struct patch patch = {mark->kind, .road = mark->road};
    enum water river = mark->river;

    for (int way = 0; mark->kind == GROUND_FORD && !mark->river && way < DIRECTIONS; way++)
        if (spot_is_on_field(spot + spot_steps[way]))
            river = MAX(river, mark_at(drawing, spot + spot_steps[way])->river);
    if (river || mark->kind == GROUND_FORD)
        patch.water = map->counts_as[river];
    return patch;
}

void ground_change(const struct field_rules *rules, struct patch *patch, enum ground_kind kind)
{
    struct going going = kind < PASSABLE_GROUNDS ? rules->ground[kind] : (struct going){0};

    patch->kind = kind;
    patch->defence = going.defence;
    patch->cost = patch->road && going.cost ? rules->ground[GROUND_OPEN].cost : going.cost;
}

void ground_lay(const struct field_rules *rules, const struct map *map, int cell,
                struct ground *ground)
{
    const char *drawing = index_get_number(&map->fields, cell);

    memset(ground, 0, sizeof *ground);
    if (!drawing)
        ground_derive(rules, map, cell, ground);
    EACH_SPOT (spot) {
        struct patch *patch = &ground->at[spot];
        int mark = drawing ? drawing[spot_row(spot) * FIELD_SPOTS + spot_column(spot)] : 0;

        if (drawing)
            *patch = drawn_patch(map, drawing, spot);
        if (is_shallow(patch->water))
            patch->kind = GROUND_FORD;
        patch->exit = is_exit(map, cell, spot);
        ground_change(rules, patch, patch->kind);

        int defence = patch->defence + (drawing ? 0 : unevenness(rules, cell, spot, patch->kind));

        patch->defence = is_rating(mark) ? mark - '0' : CLAMP(defence, 0, BEST_DEFENCE);
    }
}

void ground_flood(const struct ground *ground, const bool *barred, bool reached[SPOTS])
{
    int waiting[SPOTS];
    int count = 0;

    EACH_SPOT (spot)
        if (reached[spot])
            waiting[count++] = spot;
    while (count) {
        int spot = waiting[--count];

        for (enum direction way = NORTH; way <= WEST; way += 2) {
            int next = spot + spot_steps[way];

            if (!reached[next] && spot_is_on_field(next) &&
                ground->at[next].kind < PASSABLE_GROUNDS && !(barred && barred[next])) {
                reached[next] = true;
                waiting[count++] = next;
            }
        }
    }
}
