/* Railways and waterways, which unlike roads join only the cells that follow each other. */
#include "world/map.h"

#include "world/setting.h"

static bool lay_link(struct map *map, int from, int to, bool rails, struct error *err)
{
    enum direction there;
    enum direction back;

    if (!grid_direction(&map->grid, from, to, &there) ||
        !grid_direction(&map->grid, to, from, &back))
        return fail(err, "%s is not next to %s; list every cell that the %s passes",
                    map_label(map, to), map_label(map, from), rails ? "railway" : "waterway");
    if (rails && map_step(map, from, there) == NOWHERE)
        return fail(err, "no track can run from %s to %s, since impassable ground bars the way",
                    map_label(map, from), map_label(map, to));
    *(rails ? &map->cells[from].rails : &map->cells[from].waterways) |= (uint8_t)(1U << there);
    *(rails ? &map->cells[to].rails : &map->cells[to].waterways) |= (uint8_t)(1U << back);
    return true;
}

static bool lay_paths(struct map *map, path_list paths, bool rails, const char *path,
                      struct error *err)
{
    for (int i = 0; i < paths.count; i++) {
        int_list cells = paths.at[i];

        if (cells.count < 2)
            return fail(err, "%s/%d: give at least 2 cells", path, i);
        for (int j = 0; j < cells.count; j++) {
            const struct terrain *terrain = map->cells[cells.at[j]].terrain;

            if (rails && terrain->impassable)
                return fail(err, "%s/%d/%d: %s is %s, where no track can lie", path, i, j,
                            map_label(map, cells.at[j]), terrain->name);
            if (j && !lay_link(map, cells.at[j - 1], cells.at[j], rails, err))
                return fail_in(err, "%s/%d/%d", path, i, j);
        }
    }
    return true;
}

bool map_lay_railways(struct reading *reading, struct map *map, path_list paths, const char *path)
{
    if (!lay_paths(map, paths, true, path, reading->err))
        return false;
    for (int cell = 0; paths.count && cell < grid_size(&map->grid); cell++)
        if (map->cells[cell].rails)
            list_add(reading->arena, &map->track, cell);
    return true;
}

static bool is_on_the_edge(const struct grid *grid, int cell)
{
    int column = cell % grid->width;
    int row = cell / grid->width;

    return !column || !row || column == grid->width - 1 || row == grid->height - 1;
}

/* From the mouths and the map's edge upstream, so that the order of the list decides nothing. */
static const bool *flood(struct arena *arena, const struct map *map)
{
    bool *reached = arena_array(arena, (size_t)grid_size(&map->grid), sizeof *reached);
    int_list front = {0};

    for (int cell = 0; cell < grid_size(&map->grid); cell++)
        if (map->cells[cell].waterways &&
            (is_navigable(map->cells[cell].terrain) || is_on_the_edge(&map->grid, cell)))
            list_add(arena, &front, cell);
    while (front.count) {
        int cell = front.at[--front.count];

        for (enum direction direction = NORTH; !reached[cell] && direction <= NORTH_WEST;
             direction++)
            if (map_has_link(map->cells[cell].waterways, direction))
                list_add(arena, &front, grid_neighbour(&map->grid, cell, direction));
        reached[cell] = true;
    }
    return reached;
}

bool map_lay_waterways(struct reading *reading, struct map *map, path_list paths, const char *path)
{
    if (!paths.count)
        return true;
    if (!reading->setting->rules.move.river.sail[SUMMER])
        return fail(reading->err,
                    "%s: these rules let no ship up a river; give them \"sail\" under \"move\" "
                    "and \"river\", or leave the waterways out",
                    path);
    if (!lay_paths(map, paths, false, path, reading->err))
        return false;
    map->has_waterways = true;

    const bool *reached = flood(reading->arena, map);

    for (int i = 0; i < paths.count; i++)
        if (!reached[paths.at[i].at[0]])
            return fail(reading->err,
                        "%s/%d: no ship can reach %s; begin this waterway in the sea, on another "
                        "one, or at the map's edge",
                        path, i, map_label(map, paths.at[i].at[0]));
    return true;
}

static bool is_nearer(const struct grid *grid, int cell, const struct place *place,
                      const struct place *other)
{
    int order = grid_distance(grid, cell, place->at) - grid_distance(grid, cell, other->at);

    if (!order)
        order = COMPARE(grid_crow_flight(grid, cell, place->at),
                        grid_crow_flight(grid, cell, other->at));
    return order ? order < 0 : place < other;
}

/* It spreads from all the places at once, so that the work does not grow as track times places. */
void map_find_stations(struct map *map)
{
    if (!map->track.count)
        return;

    struct arena *scratch = arena_new();
    int_list queue = {0};

    for (int cell = 0; cell < grid_size(&map->grid); cell++) {
        map->cells[cell].station = map->cells[cell].place;
        if (map->cells[cell].place)
            list_add(scratch, &queue, cell);
    }
    for (int i = 0; i < queue.count; i++) {
        const struct place *place = map->cells[queue.at[i]].station;

        for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
            int near = grid_neighbour(&map->grid, queue.at[i], direction);
            const struct place *known = near == NOWHERE ? place : map->cells[near].station;

            if (known != place && (!known || is_nearer(&map->grid, near, place, known))) {
                map->cells[near].station = place;
                list_add(scratch, &queue, near);
            }
        }
    }
    arena_free(scratch);
}
