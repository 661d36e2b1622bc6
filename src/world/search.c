/* A*, with its nodes in a hash table so that a short march costs little on a large map. */
#include "world/search.h"

#include "base/heap.h"

struct node {
    int cell;
    fixed cost;
    const struct node *before;
    bool settled;
};

struct search {
    struct arena *arena;
    const struct setting *setting;
    const struct side *side;
    struct journey journey;
    fixed cheapest_step;
    struct index nodes;
    heap open;
};

static fixed cheapest_step(const struct rules *rules, enum season season, enum element element)
{
    const struct leader_rules *leader = &rules->move.leader;
    fixed cheapest = INT64_MAX;

    EACH (terrain, rules->terrain) {
        fixed sail = terrain.sail[season];

        if (element != BY_SEA && !terrain.impassable)
            cheapest = MIN(cheapest, MIN(terrain.road[season], terrain.offroad[season]));
        if (element != BY_LAND && sail)
            cheapest =
                MIN(cheapest, element == BY_SEA ? sail : sail * leader->speed / leader->sailing);
    }
    if (element == BY_SEA && rules->move.river.sail[season])
        cheapest = MIN(cheapest, rules->move.river.sail[season]);
    return cheapest == INT64_MAX ? 0 : cheapest;
}

int search_step(const struct map *map, const struct side *side, int from, enum direction direction,
                enum element element)
{
    int to = map_way(map, from, direction, element);

    if (to == NOWHERE || element == BY_LAND)
        return to;
    if (element == BY_SEA)
        return is_navigable(map->cells[to].terrain) ||
                       map_has_link(map->cells[from].waterways, direction) ||
                       side_knows_friendly_place(side, to)
                   ? to
                   : NOWHERE;

    bool puts_to_sea = !map->cells[from].terrain->impassable && map->cells[to].terrain->impassable;

    return !puts_to_sea || (map_has_port(map, from) && side_knows_friendly_place(side, from))
               ? to
               : NOWHERE;
}

/* How many steps are left at the least. */
static int steps_left(const struct search *search, int cell)
{
    int distance = grid_distance(&search->setting->map.grid, cell, search->journey.to);

    return MAX(0, distance - search->journey.beside);
}

static void reach(struct search *search, int cell, fixed cost, const struct node *before)
{
    const struct grid *grid = &search->setting->map.grid;
    struct node *node = index_get_number(&search->nodes, cell);

    if (node && node->cost <= cost)
        return;
    if (!node) {
        node = NEW(search->arena, struct node);
        index_put_number(search->arena, &search->nodes, cell, node);
    }
    *node = (struct node){.cell = cell, .cost = cost, .before = before};

    fixed hope = search->cheapest_step * steps_left(search, cell);
    /* Of equally cheap ways, the straightest looks the least strange. */
    int64_t tie = grid_crow_flight(grid, cell, search->journey.to) * grid_size(grid) + cell;

    heap_push(search->arena, &search->open, (struct heap_entry){cost + hope, tie, node});
}

static void reach_neighbours(struct search *search, const struct node *node)
{
    const struct map *map = &search->setting->map;
    const struct move_rules *rules = &search->setting->rules.move;
    const struct journey *journey = &search->journey;

    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
        int next = search_step(map, search->side, node->cell, direction, journey->gait.element);

        if (next == NOWHERE)
            continue;

        fixed cost =
            map_way_cost(map, rules, node->cell, direction, journey->season, journey->gait);

        if (next != journey->to && side_knows_enemy_at(search->side, next))
            cost += rules->detour;
        reach(search, next, node->cost + cost, node);
    }
}

static bool is_end(const struct search *search, int cell)
{
    return !steps_left(search, cell) &&
           (!search->journey.beside || map_floats(&search->setting->map, cell));
}

static const struct node *find_end(struct search *search)
{
    reach(search, search->journey.from, 0, NULL);
    while (search->open.count) {
        struct node *node = heap_pop(&search->open).item;

        if (is_end(search, node->cell))
            return node;
        if (!node->settled)
            reach_neighbours(search, node);
        node->settled = true;
    }
    return NULL;
}

bool search_route(struct arena *arena, const struct setting *setting, const struct side *side,
                  struct journey journey, step_list *route)
{
    struct search search = {
        .arena = arena_new(),
        .setting = setting,
        .side = side,
        .journey = journey,
        .cheapest_step = cheapest_step(&setting->rules, journey.season, journey.gait.element)};
    const struct node *end = find_end(&search);
    int_list backwards = {0};

    for (const struct node *node = end; node && node->before; node = node->before)
        list_add(search.arena, &backwards, node->cell);
    while (backwards.count)
        list_add(arena, route,
                 (struct step){.kind = STEP_MARCH, .cell = backwards.at[--backwards.count]});
    arena_free(search.arena);
    return end;
}
