#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "world/search.h"

static const fixed UNREACHED = INT64_MAX;

static fixed price(const struct setting *setting, const struct side *side, struct journey journey,
                   int from, enum direction way)
{
    int to = map_step(&setting->map, from, way);
    bool shunned = to != journey.to && side_knows_enemy_at(side, to);

    ck_assert(to != NOWHERE);
    return (shunned ? setting->rules.move.detour : 0) +
           map_step_cost(&setting->map, &setting->rules.move, from, way, journey.season,
                         journey.gait.with_train);
}

/* Tries every step again and again, until none makes any cell cheaper. */
static fixed cheapest(const struct setting *setting, const struct side *side,
                      struct journey journey)
{
    int cells = grid_size(&setting->map.grid);
    fixed *costs = arena_array(arena, (size_t)cells, sizeof *costs);

    for (int cell = 0; cell < cells; cell++)
        costs[cell] = cell == journey.from ? 0 : UNREACHED;
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < cells * DIRECTIONS; i++) {
            int from = i / DIRECTIONS;
            enum direction way = (enum direction)(i % DIRECTIONS);
            int to = map_step(&setting->map, from, way);

            if (to == NOWHERE || costs[from] == UNREACHED)
                continue;

            fixed cost = costs[from] + price(setting, side, journey, from, way);

            changed = changed || cost < costs[to];
            costs[to] = MIN(costs[to], cost);
        }
    }
    return costs[journey.to];
}

static fixed searched(const struct setting *setting, const struct side *side,
                      struct journey journey)
{
    step_list route = {0};
    int at = journey.from;
    fixed cost = 0;

    if (!search_route(arena, setting, side, journey, &route))
        return UNREACHED;
    EACH (step, route) {
        enum direction way;

        ck_assert(grid_direction(&setting->map.grid, at, step.cell, &way));
        cost += price(setting, side, journey, at, way);
        at = step.cell;
    }
    ck_assert_int_eq(at, journey.to);
    return cost;
}

TEST(the_route_found_is_the_cheapest_there_is)
{
    int unreached = 0;

    for (int seed = 0; seed < 10; seed++) {
        const struct world *world = random_begin(random_scenario(seed), seed);
        struct random random = {(uint64_t)seed};

        EACH (force, world->forces) {
            const struct side *side = world->sides.at[force->side];
            struct journey journey = {force->at,
                                      random_below(&random, grid_size(&world->setting->map.grid)),
                                      (enum season)random_below(&random, SEASONS),
                                      .gait = {BY_LAND, random_below(&random, 2)}};
            fixed cost = cheapest(world->setting, side, journey);

            ck_assert_int_eq(searched(world->setting, side, journey), cost);
            unreached += cost == UNREACHED;
        }
    }
    ck_assert_int_gt(unreached, 0);
}

static const char *way_past(int range)
{
    const struct world *world = small_world(
        arena_printf(arena,
                     "{'rules': {'intel': {'range': %d}}, 'forces': ["
                     " {'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]},"
                     " {'id': 'Z', 'side': 'blue', 'at': '0103', 'units': [{'type': 'legion'}]}]}",
                     range));
    struct journey journey = {cell_named(world, "0101"), cell_named(world, "0105"),
                              .season = SUMMER};
    step_list route = {0};

    ck_assert(search_route(arena, world->setting, world->sides.at[side_named(world, "red")],
                           journey, &route));
    return route_words(arena, &world->setting->map, route);
}

TEST(a_route_goes_round_an_enemy_only_if_the_side_knows_of_him)
{
    ck_assert_str_eq(way_past(1), "0102 0103 0104 0105");
    assert_lacks(way_past(2), "0103");
}
