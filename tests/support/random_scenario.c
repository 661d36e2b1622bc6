/* The scenario of a random game, to which random_rail.c and its like then add. */
#include "support/random_game.h"

#include "support/test.h"

#include "base/text.h"

#include <string.h>

enum { CROWDED_WIDTH = 9, CROWDED_HEIGHT = 7, ARMIES_A_SIDE = 4, DEPOTS = 3 };

static const char *const side_ids[] = {"red", "blue", "green", "gold"};

/* Whatever takes a year in the ancient rules is hurried, so that a short game sees it. */
static const char scenario_head[] =
    "{\"rules\": {\"extends\": \"ancient\","
    "  \"city\": {\"summons\": {\"months\": 2, \"needs\": 6}, \"pillage\": {\"months\": 3}},"
    "  \"money\": {\"months\": 2, \"upkeep\": {\"after\": 2}},"
    "  \"move\": {\"sea\": {\"endurance\": 1}},"
    "  \"intel\": {\"range\": 2, \"memory\": 3}, \"morale\": {\"military\": {\"fade_after\": 2}},"
    "  \"units\": {\"regiment\": {\"speed\": 9, \"stacking\": 3, \"strength\": 9, \"men\": 700},"
    "    \"hulk\": {\"arm\": \"ship\", \"weight\": \"heavy\", \"speed\": 6, \"stacking\": 4,"
    "               \"strength\": 6, \"carries\": 16, \"price\": 6}}},"
    " \"map\": {\"legend\": {\".\": \"clear\", \"f\": \"forest\", \"r\": \"rough\","
    "   \"d\": \"desert\", \"^\": \"mountain\", \"~\": \"sea\", \"=\": \"strait\"}},"
    " \"relations\": [{\"side\": \"red\", \"other\": \"green\", \"standing\": \"allied\"},"
    "                 {\"side\": \"gold\", \"other\": \"green\", \"standing\": \"neutral\"}]}";

struct sketch {
    struct random random;
    struct grid grid;
    bool money;
    char *ground;
    bool *settled;
};

static const char *label(const struct sketch *sketch, int cell)
{
    return arena_printf(arena, "%02d%02d", cell % sketch->grid.width + 1,
                        cell / sketch->grid.width + 1);
}

/* The last column of the mainland. */
static int coast_of(const struct sketch *sketch)
{
    return sketch->grid.width - SEABOARD;
}

static int open_cell(struct sketch *sketch)
{
    int cell;

    do
        cell = random_below(&sketch->random, grid_size(&sketch->grid));
    while (strchr("^~", sketch->ground[cell]));
    return cell;
}

static void add_path(struct sketch *sketch, cJSON *paths, int length)
{
    cJSON *path = json_add_array(paths, NULL);

    for (int cell = open_cell(sketch), next; length > 0; length--, cell = next) {
        json_add_text(path, NULL, label(sketch, cell));
        do
            next = grid_neighbour(&sketch->grid, cell,
                                  (enum direction)random_below(&sketch->random, DIRECTIONS));
        while (next == NOWHERE);
    }
}

static void draw_map(struct sketch *sketch, cJSON *map)
{
    static const char kinds[] = {'.', '.', '.', '.', '.', 'f', 'f', 'r', 'd', 'd', 'd', '^'};
    static const char waters[] = {'~', '~', '~', '~', '='};
    cJSON *rows = json_add_array(map, "rows");
    cJSON *roads = json_add_array(map, "roads");
    cJSON *rivers = json_add_array(map, "rivers");

    json_add_text(map, "grid", sketch->grid.shape == GRID_HEX ? "hex" : "square");
    for (int cell = 0; cell < grid_size(&sketch->grid); cell++) {
        int offshore = cell % sketch->grid.width - coast_of(sketch);

        sketch->ground[cell] = PICK(&sketch->random, kinds);
        if (offshore == 1 || (offshore > 1 && !one_in(&sketch->random, 3)))
            sketch->ground[cell] = PICK(&sketch->random, waters);
    }
    for (int first = 0; first < grid_size(&sketch->grid); first += sketch->grid.width)
        json_add_text(rows, NULL,
                      arena_copy(arena, &sketch->ground[first], (size_t)sketch->grid.width));
    for (int i = 0; i < 3; i++)
        add_path(sketch, roads, 8);
    for (int i = 0; i < 16; i++)
        add_path(sketch, rivers, 2);
}

/* A cell of the coast if there is one free, and else any. */
static int site_for_place(struct sketch *sketch, bool coastal)
{
    for (int tries = 0;; tries++) {
        int cell = open_cell(sketch);

        if (!sketch->settled[cell] && sketch->ground[cell] != '=' &&
            (!coastal || cell % sketch->grid.width >= coast_of(sketch) || tries > 100))
            return cell;
    }
}

static int add_place(struct sketch *sketch, cJSON *places, const char *owner, bool port)
{
    static const char *const types[] = {"legion", "archers", "train", "warship", "hulk", "leader"};
    struct random *random = &sketch->random;
    int cell = site_for_place(sketch, port);
    const char *id = arena_printf(arena, "Città %c", 'A' + cJSON_GetArraySize(places));
    cJSON *place = json_add_object(places, NULL);
    cJSON *recruits = json_add_array(place, "recruits");

    sketch->settled[cell] = true;
    json_add_text(place, "id", id);
    json_add_text(place, "at", label(sketch, cell));
    if (owner)
        json_add_text(place, "owner", owner);
    json_add_bool(place, "port", port);
    json_add_bool(place, "capital", one_in(random, 4));
    json_add_int(place, "walls", random_below(random, 3));
    json_add_int(place, "points", random_below(random, 200));
    json_add_int(place, "levy", random_below(random, 20));
    for (int i = 0; i < COUNT_OF(types); i++)
        if (!one_in(random, 4))
            json_add_text(recruits, NULL, types[i]);
    return cell;
}

static void add_depots(struct sketch *sketch, cJSON *depots)
{
    bool *taken = arena_array(arena, (size_t)grid_size(&sketch->grid), sizeof *taken);

    for (int i = 0; i < DEPOTS; i++) {
        int cell = open_cell(sketch);

        if (taken[cell])
            continue;
        taken[cell] = true;

        cJSON *depot = json_add_object(depots, NULL);

        json_add_text(depot, "at", label(sketch, cell));
        json_add_text(depot, "side", PICK(&sketch->random, side_ids));
        json_add_int(depot, "supply", random_below(&sketch->random, 200));
    }
}

/* Bands of two rows, sea and all. The last row is in none. */
static void add_regions(struct sketch *sketch, cJSON *regions)
{
    for (int band = 0; band < sketch->grid.height / 2; band++) {
        cJSON *region = json_add_object(regions, NULL);
        cJSON *cells = json_add_array(region, "cells");

        json_add_text(region, "id", arena_printf(arena, "Region %d", band + 1));
        json_add_text(region, "owner", PICK(&sketch->random, side_ids));
        if (sketch->money)
            json_add_int(region, "tax", random_below(&sketch->random, 40));
        for (int cell = 0; cell < 2 * sketch->grid.width; cell++)
            json_add_text(cells, NULL, label(sketch, 2 * sketch->grid.width * band + cell));
    }
}

static void add_unit(struct random *random, cJSON *force, const char *type)
{
    cJSON *units = json_get(force, "units");
    cJSON *unit = json_add_object(units, NULL);
    bool train = text_equal(type, "train");

    json_add_text(unit, "type", type);
    if (train || text_equal(type, "leader")) {
        json_add_text(
            unit, "id",
            arena_printf(arena, "%s/%d", json_get_text(force, "id"), cJSON_GetArraySize(units)));
        json_add_int(unit, train ? "supply" : "rating", random_below(random, train ? 700 : 4));
    } else {
        json_add_int(unit, "count", 1 + random_below(random, 4));
    }
    if (strstr(type, "legion"))
        json_add_bool(unit, "half", one_in(random, 2));
}

static cJSON *add_force(struct sketch *sketch, cJSON *forces, const char *side, const char *name,
                        int cell)
{
    struct random *random = &sketch->random;
    cJSON *force = json_add_object(forces, NULL);

    json_add_text(force, "id", arena_printf(arena, "%s %s", side, name));
    json_add_text(force, "side", side);
    json_add_text(force, "at", label(sketch, cell));
    json_add_text(force, "stance", stance_names[one_in(random, 2) ? random_below(random, 4) : 0]);
    json_add_array(force, "units");
    if (one_in(random, 6))
        json_add_int(force, "arrives", 1 + random_below(random, 3));
    if (one_in(random, 2))
        add_unit(random, force, "leader");
    return force;
}

/* Its first army and its first fleet begin in its port, and its second army in its town. */
static void add_forces(struct sketch *sketch, cJSON *forces, const char *side, int port, int town)
{
    static const char *const troops[] = {"legion",     "veteran-legion", "heavy-foot",
                                         "light-foot", "archers",        "heavy-cavalry",
                                         "regiment",   "light-cavalry",  "train"};
    static const char *const ships[] = {"warship", "hulk"};
    struct random *random = &sketch->random;
    int homes[] = {port, town, one_in(random, 2) ? port : town};

    for (int i = 0; i < ARMIES_A_SIDE; i++) {
        cJSON *army =
            add_force(sketch, forces, side, arena_printf(arena, "army %d", i + 1),
                      i < 2 || (i == 2 && one_in(random, 2)) ? homes[i] : open_cell(sketch));

        for (int left = random_below(random, i ? 4 : 2); left >= 0; left--)
            add_unit(random, army, PICK(random, troops));
    }
    for (int i = 0; i < 2; i++) {
        int channel =
            random_below(random, sketch->grid.height) * sketch->grid.width + coast_of(sketch) + 1;
        cJSON *fleet = add_force(sketch, forces, side, arena_printf(arena, "fleet %d", i + 1),
                                 i && one_in(random, 2) ? channel : port);

        for (int left = random_below(random, 2); left >= 0; left--)
            add_unit(random, fleet, PICK(random, ships));
    }
}

cJSON *random_foraging_scenario(int seed)
{
    return random_scenario_on(seed, CROWDED_WIDTH, CROWDED_HEIGHT);
}

cJSON *random_scenario_on(int seed, int width, int height)
{
    size_t size = (size_t)width * (size_t)height;
    struct sketch sketch = {.random = {(uint64_t)seed},
                            .grid = {seed % 2 ? GRID_SQUARE : GRID_HEX, width, height},
                            .money = seed % 5 != 4,
                            .ground = arena_alloc(arena, size),
                            .settled = arena_array(arena, size, sizeof(bool))};
    cJSON *json = json_parse(arena, scenario_head, err);
    cJSON *sides = json_add_array(json, "sides");
    cJSON *forces = json_add_array(json, "forces");
    cJSON *places = json_add_array(json, "places");

    json_add_bool(json_get(json_get(json, "rules"), "city"), "occupation", seed % 3 == 0);
    json_add_int(json_add_object(json, "start"), "month", 1 + random_below(&sketch.random, 12));
    draw_map(&sketch, json_get(json, "map"));
    add_depots(&sketch, json_add_array(json, "depots"));
    add_regions(&sketch, json_add_array(json, "regions"));
    for (int i = 0; i < COUNT_OF(side_ids); i++) {
        cJSON *side = json_add_object(sides, NULL);
        int port = add_place(&sketch, places, side_ids[i], true);

        json_add_text(side, "id", side_ids[i]);
        if (sketch.money)
            json_add_int(side, "treasury", random_below(&sketch.random, 200));
        if (one_in(&sketch.random, 8))
            json_add_int(json_add_object(side, "morale"), "political", 5);
        add_forces(&sketch, forces, side_ids[i], port,
                   add_place(&sketch, places, side_ids[i], false));
    }
    add_place(&sketch, places, NULL, one_in(&sketch.random, 2));
    return json;
}

cJSON *random_scenario(int seed)
{
    cJSON *json = random_foraging_scenario(seed);

    if (seed % 7 == 3 || seed % 7 == 5)
        random_add_rail(&(struct random){(uint64_t)seed}, json);
    if (seed % 7 == 2 || seed % 7 == 5)
        random_add_lines(&(struct random){(uint64_t)seed}, json);
    if (seed % 7 == 5)
        random_add_field(&(struct random){(uint64_t)seed}, json);
    if (seed % 7 == 4 || seed % 14 == 9)
        random_add_armies(&(struct random){(uint64_t)seed}, json);
    if (seed % 7 == 6)
        random_add_melee(&(struct random){(uint64_t)seed}, json);
    return json;
}
