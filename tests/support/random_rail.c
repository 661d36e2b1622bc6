/* Gives a random game railways, a navigable river, gunnery, batteries, pontoons and laurels. */
#include "support/random_game.h"

#include "support/small_game.h"
#include "support/test.h"

#include "scenario/scenario.h"

/* Trains are slow and few, so that on a small map rides take two turns and forces wait for them. */
static const char rail_patch[] =
    "{'rail': {'speed': 4, 'longest': 9, 'capacity': 16, 'per_manufacturing': 1, 'gang': 500,"
    "          'mends': 3},"
    " 'naval': {'hits': [0.5, 1, 2], 'wreck': 40, 'range': 1, 'battery': 2},"
    " 'laurels': {'land': 0.2, 'naval': [1, 5], 'battery': 25},"
    " 'move': {'river': {'sail': [1, 2], 'pontoon': [0.5, 0.5]}},"
    " 'units': {'warship': {'men': 100}, 'archers': {'arm': 'battery', 'men': 50},"
    "           'regiment': {'arm': 'engineer'}}}";

static void add_link(cJSON *paths, const struct map *map, int from, int to)
{
    cJSON *path = json_add_array(paths, NULL);

    json_add_text(path, NULL, map_label(map, from));
    json_add_text(path, NULL, map_label(map, to));
}

/* From the eastern edge, which is sea, to the western. */
static void add_waterway(cJSON *paths, const struct map *map, int row)
{
    for (int column = map->grid.width - 1; column > 0; column--)
        add_link(paths, map, row * map->grid.width + column, row * map->grid.width + column - 1);
}

void random_add_rail(struct random *random, cJSON *scenario)
{
    struct scenario bare;

    assert_ok(scenario_from_json(arena, scenario, ".", &bare, err));

    const struct map *map = &bare.world->setting->map;
    cJSON *railways = json_add_array(json_get(scenario, "map"), "railways");

    for (int cell = 0; cell < grid_size(&map->grid); cell++)
        for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++)
            if (!map->cells[cell].terrain->impassable && !random_below(random, 6) &&
                map_step(map, cell, direction) != NOWHERE)
                add_link(railways, map, cell, map_step(map, cell, direction));
    add_waterway(json_add_array(json_get(scenario, "map"), "waterways"), map,
                 random_below(random, map->grid.height));
    json_merge_patch(json_get(scenario, "rules"), json_of(rail_patch));
}
