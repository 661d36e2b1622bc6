#include "world/map.h"

#include "world/setting.h"

/* The two straight directions that make up a diagonal one. */
static enum direction left_of(enum direction direction)
{
    return (direction + DIRECTIONS - 1) % DIRECTIONS;
}

static enum direction right_of(enum direction direction)
{
    return (direction + 1) % DIRECTIONS;
}

static int passable_neighbour(const struct map *map, int from, enum direction direction)
{
    int to = grid_neighbour(&map->grid, from, direction);

    return to != NOWHERE && !map->cells[to].terrain->impassable ? to : NOWHERE;
}

enum water map_water_on(const struct map *map, int cell, enum direction direction)
{
    return map->cells[cell].waters >> WATER_BITS * direction & ((1U << WATER_BITS) - 1);
}

static enum water water_on_way(const struct map *map, int from, enum direction first,
                               enum direction second)
{
    return MAX(map_water_on(map, from, first),
               map_water_on(map, grid_neighbour(&map->grid, from, first), second));
}

/* A diagonal step takes the easier way round the corner. */
enum water map_water_crossed(const struct map *map, int from, enum direction direction)
{
    enum water water = map_water_on(map, from, direction);

    if (water || !grid_is_diagonal(&map->grid, direction))
        return water;
    return MIN(water_on_way(map, from, left_of(direction), right_of(direction)),
               water_on_way(map, from, right_of(direction), left_of(direction)));
}

/* river.impassable */
static bool is_barred(const struct map *map, int from, enum direction direction, int to)
{
    return map->barriers && to != NOWHERE && !(map->cells[from].road && map->cells[to].road) &&
           map_water_crossed(map, from, direction) == WATER_IMPASSABLE;
}

int map_step(const struct map *map, int from, enum direction direction)
{
    /* Nobody slips between two impassable squares that touch at a corner. */
    if (grid_is_diagonal(&map->grid, direction) &&
        passable_neighbour(map, from, left_of(direction)) == NOWHERE &&
        passable_neighbour(map, from, right_of(direction)) == NOWHERE)
        return NOWHERE;

    int to = passable_neighbour(map, from, direction);

    return is_barred(map, from, direction, to) ? NOWHERE : to;
}

static bool river_on(const struct map *map, int cell, enum direction direction)
{
    return map->cells[cell].rivers & 1U << direction;
}

static bool river_on_way(const struct map *map, int from, enum direction first,
                         enum direction second)
{
    return river_on(map, from, first) ||
           river_on(map, grid_neighbour(&map->grid, from, first), second);
}

bool map_crosses_river(const struct map *map, int from, enum direction direction)
{
    if (river_on(map, from, direction))
        return true;
    /* A diagonal step crosses a river that lies across both ways round the corner. */
    return grid_is_diagonal(&map->grid, direction) &&
           river_on_way(map, from, left_of(direction), right_of(direction)) &&
           river_on_way(map, from, right_of(direction), left_of(direction));
}

static fixed marching_cost(const struct map *map, const struct move_rules *rules, int from,
                           enum direction direction, enum season season, struct gait gait)
{
    const struct cell *entered = &map->cells[grid_neighbour(&map->grid, from, direction)];
    bool on_road = map->cells[from].road && entered->road;
    fixed cost = on_road ? entered->terrain->road[season] : entered->terrain->offroad[season];

    if (grid_is_diagonal(&map->grid, direction))
        cost = fixed_times(cost, rules->diagonal);
    if (map_crosses_river(map, from, direction)) {
        fixed river = on_road ? rules->river.road[season] : rules->river.offroad[season];

        cost += gait.bridged ? MIN(river, rules->river.pontoon[season]) : river;
    }
    return gait.with_train && !on_road ? fixed_times(cost, rules->train.offroad) : cost;
}

fixed map_step_cost(const struct map *map, const struct move_rules *rules, int from,
                    enum direction direction, enum season season, bool with_train)
{
    return marching_cost(map, rules, from, direction, season,
                         (struct gait){.with_train = with_train});
}

bool map_has_port(const struct map *map, int cell)
{
    return map->cells[cell].place && map->cells[cell].place->port;
}

static bool is_water(const struct map *map, int cell)
{
    return cell != NOWHERE && is_navigable(map->cells[cell].terrain);
}

static bool is_water_or_port(const struct map *map, int cell)
{
    return is_water(map, cell) || map_has_port(map, cell);
}

bool map_floats(const struct map *map, int cell)
{
    return is_water(map, cell) || map->cells[cell].waterways;
}

bool map_can_stand(const struct map *map, int cell, enum element element)
{
    if (element == BY_SEA)
        return map_floats(map, cell) || map_has_port(map, cell);
    return !map->cells[cell].terrain->impassable || (element == BY_EITHER && is_water(map, cell));
}

static int sea_step(const struct map *map, int from, enum direction direction)
{
    const struct grid *grid = &map->grid;
    int to = grid_neighbour(grid, from, direction);

    if (to == NOWHERE || !is_water_or_port(map, from) || !is_water_or_port(map, to) ||
        (!is_water(map, from) && !is_water(map, to)))
        return NOWHERE;
    if (grid_is_diagonal(grid, direction) &&
        !is_water(map, grid_neighbour(grid, from, left_of(direction))) &&
        !is_water(map, grid_neighbour(grid, from, right_of(direction))))
        return NOWHERE;
    return to;
}

int map_way(const struct map *map, int from, enum direction direction, enum element element)
{
    if (element == BY_SEA && map_has_link(map->cells[from].waterways, direction))
        return grid_neighbour(&map->grid, from, direction);

    int to = element == BY_SEA ? NOWHERE : map_step(map, from, direction);

    return to == NOWHERE && element != BY_LAND ? sea_step(map, from, direction) : to;
}

/* A port costs as much as the water before it. */
static fixed sailing_cost(const struct map *map, const struct move_rules *rules, int from,
                          enum direction direction, enum season season)
{
    int to = grid_neighbour(&map->grid, from, direction);
    fixed cost = map_has_link(map->cells[from].waterways, direction) && !is_water(map, to)
                     ? rules->river.sail[season]
                     : map->cells[is_water(map, to) ? to : from].terrain->sail[season];

    return grid_is_diagonal(&map->grid, direction) ? fixed_times(cost, rules->diagonal) : cost;
}

fixed map_way_cost(const struct map *map, const struct move_rules *rules, int from,
                   enum direction direction, enum season season, struct gait gait)
{
    if (gait.element == BY_SEA)
        return sailing_cost(map, rules, from, direction, season);
    /* A leader's clock runs at his speed on land, so the sea is cheaper for him in proportion. */
    if (gait.element == BY_EITHER && sea_step(map, from, direction) != NOWHERE)
        return MAX(1, sailing_cost(map, rules, from, direction, season) * rules->leader.speed /
                          rules->leader.sailing);
    return marching_cost(map, rules, from, direction, season, gait);
}
