#include "support/small_battle.h"

#include "support/random_game.h"
#include "support/test.h"

struct world *small_battle(const char *terrain, int reds, int blues, const char *patch)
{
    cJSON *json = small_scenario(arena_printf(
        arena,
        "{'rules': 'civil-war',"
        " 'map': {'grid': 'square', 'legend': {'.': '%s'}, 'rows': ['...', '...', '...']},"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '0201',"
        "             'units': [{'type': 'infantry', 'count': %d}]},"
        "            {'id': 'Z', 'side': 'blue', 'at': '0202',"
        "             'units': [{'type': 'infantry', 'count': %d}]}]}",
        terrain, reds, blues));

    json_merge_patch(json, json_of(patch));
    return random_begin(json, 0);
}
