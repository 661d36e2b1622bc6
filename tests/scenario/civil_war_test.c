/* What the shipped map of the Civil War must keep, however its recipe is changed. */
#include "support/test.h"

#include "support/small_game.h"

#include "base/text.h"
#include "scenario/scenario.h"
#include "world/rail.h"

static const struct world *shipped(const char *name)
{
    struct scenario scenario;

    assert_ok(scenario_load(arena, name, &scenario, err));
    ck_assert_str_eq(text_join(arena, scenario_warnings(arena, &scenario), "\n"), "");
    return scenario.world;
}

/* Without passing through `barred`, a cell. */
static const bool *sail_from(const struct map *map, int start, int barred)
{
    bool *reached = arena_array(arena, (size_t)grid_size(&map->grid), sizeof *reached);
    int_list front = {0};

    list_add(arena, &front, start);
    while (front.count) {
        int cell = front.at[--front.count];

        for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
            int next = map_way(map, cell, direction, BY_SEA);

            if (next != NOWHERE && next != barred && !reached[next]) {
                reached[next] = true;
                list_add(arena, &front, next);
            }
        }
    }
    return reached;
}

TEST(every_port_is_reached_from_the_ocean_and_rivers_only_by_their_mouths)
{
    static const char *const gates[][2] = {{"Mobile", "E6-Y5"},
                                           {"Selma", "Mobile"},
                                           {"B2-Z1", "Galveston"},
                                           {"Memphis", "New Orleans"},
                                           {"Nashville", "Fort Donelson"},
                                           {"Chattanooga", "Fort Henry"},
                                           {"St Louis", "Vicksburg"}};
    const struct world *world = shipped("civil-war-1861");
    const struct map *map = &world->setting->map;
    int ocean = cell_named(world, "N9-Z9");
    const bool *reached = sail_from(map, ocean, NOWHERE);

    ck_assert_int_eq(ocean, 140 * 120 - 1);
    ck_assert_int_eq(cell_named(world, "E6-Y6"), 106 * 140 + 46);
    EACH (place, world->setting->places)
        ck_assert_msg(!place.port || reached[place.at], "no ship reaches %s", place.id);
    for (int i = 0; i < COUNT_OF(gates); i++) {
        int behind = cell_named(world, gates[i][0]);

        ck_assert(reached[behind]);
        ck_assert_msg(!sail_from(map, ocean, cell_named(world, gates[i][1]))[behind],
                      "ships reach %s without passing %s", gates[i][0], gates[i][1]);
    }
}

TEST(the_trunk_lines_join_north_and_south)
{
    static const char *const termini[] = {"Boston",   "Chicago",     "St Louis", "Richmond",
                                          "Savannah", "New Orleans", "Memphis",  "Vicksburg"};
    const struct world *world = shipped("civil-war-1861");
    struct index stops = rail_survey(
        arena, world->setting,
        (struct rail_journey){world->sides.at[0], 0, cell_named(world, "Washington"), RAIL_ANY});

    for (int i = 0; i < COUNT_OF(termini); i++)
        ck_assert_msg(index_get_number(&stops, cell_named(world, termini[i])), "no line to %s",
                      termini[i]);
}

TEST(the_cadet_map_is_a_corner_of_the_whole)
{
    const struct world *whole = shipped("civil-war-1861");
    const struct map *corner = &shipped("civil-war-cadet")->setting->map;

    for (int cell = 0; cell < grid_size(&corner->grid); cell++) {
        const struct cell *ours = &corner->cells[cell];
        const struct cell *theirs =
            &whole->setting->map.cells[cell_named(whole, map_label(corner, cell))];

        ck_assert_str_eq(ours->terrain->name, theirs->terrain->name);
        ck_assert_pstr_eq(ours->place ? ours->place->id : NULL,
                          theirs->place ? theirs->place->id : NULL);
        ck_assert(!(ours->rails & ~theirs->rails) && !(ours->rivers & ~theirs->rivers));
    }
}
