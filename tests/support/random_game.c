#include "support/random_game.h"

#include "support/test.h"

#include "base/text.h"
#include "orders/orders.h"
#include "play/play.h"
#include "scenario/scenario.h"
#include "world/snapshot.h"

#include <stdlib.h>
#include <string.h>

#define PICK(random, array) (array)[random_below(random, COUNT_OF(array))]

/* The last columns are the coast, a channel and some islands. */
enum { CROWDED_WIDTH = 9, CROWDED_HEIGHT = 7, SEABOARD = 3, ARMIES_A_SIDE = 4, DEPOTS = 3 };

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

/* SplitMix64. */
int random_below(struct random *random, int limit)
{
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;

    mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EBU;
    return (int)((mixed ^ mixed >> 31U) % (uint64_t)limit);
}

static bool one_in(struct random *random, int odds)
{
    return random_below(random, odds) == 0;
}

void random_shuffle(struct random *random, cJSON *json)
{
    for (int left = cJSON_GetArraySize(json); left > 0; left--)
        cJSON_AddItemToArray(json, cJSON_DetachItemFromArray(json, random_below(random, left)));
}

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

/* Writes lines for one force or side, many of which will be refused. */
struct scribe {
    struct random random;
    const struct view *view;
    text_list *lines;
};

static struct scribe scribe_for(const struct view *view, const char *subject, int seed,
                                text_list *lines)
{
    struct scribe scribe = {{(uint64_t)seed * 1000 + (uint64_t)view->turn}, view, lines};

    for (const char *c = subject; *c; c++)
        scribe.random.state = scribe.random.state * 131 + (unsigned char)*c;
    return scribe;
}

static void sometimes(struct scribe *scribe, int odds, const char *keyword, const char *id,
                      const char *rest)
{
    if (one_in(&scribe->random, odds))
        list_add(arena, scribe->lines, arena_printf(arena, "%s \"%s\" %s", keyword, id, rest));
}

static const char *some_units(struct random *random, const struct force *force)
{
    const struct unit *unit = force->units.at[random_below(random, force->units.count)];

    if (one_in(random, 2))
        return arena_printf(arena, "\"%s\"", unit->id);
    return arena_printf(arena, "%s%s", one_in(random, 2) ? "1 " : "", unit->type->name);
}

static void add_step(struct scribe *scribe, const struct force *force, struct buffer *steps)
{
    struct random *random = &scribe->random;
    const struct setting *setting = scribe->view->setting;
    const struct grid *grid = &setting->map.grid;
    int cell = random_below(random, grid_size(grid));

    if (force_is_fleet(force))
        cell += grid->width - SEABOARD + random_below(random, SEABOARD) - cell % grid->width;
    if (one_in(random, 2))
        cell = setting->places.at[random_below(random, setting->places.count)].at;
    if (one_in(random, 8))
        buffer_printf(steps, " FORAGE %d", 1 + random_below(random, 5));
    else if (one_in(random, 10))
        buffer_printf(steps, " DROP %s", some_units(random, force));
    else if (one_in(random, 4))
        buffer_printf(steps, " %s", direction_names[random_below(random, DIRECTIONS)]);
    else
        buffer_printf(steps, " %s %s", force_is_fleet(force) && one_in(random, 8) ? "LAND" : "TO",
                      map_label(&setting->map, cell));
}

static void add_regroupings(struct scribe scribe, const struct force *force, force_list others)
{
    struct random *random = &scribe.random;
    const char *units = some_units(random, force);
    /* Names clash now and then, but only among forces whose own begin alike. */
    const char *name = arena_printf(arena, " AS %c wing %d", *force->id, random_below(random, 20));

    sometimes(&scribe, 6, "SPLIT", force->id,
              arena_printf(arena, "%s%s", units, one_in(random, 2) ? name : ""));
    EACH (other, others) {
        if (grid_distance(&scribe.view->setting->map.grid, force->at, other->at) > 1)
            continue;

        const char *id = arena_printf(arena, "\"%s\"", other->id);

        sometimes(&scribe, 8, "TRANSFER", force->id,
                  arena_printf(arena, "%s TO %s", some_units(random, force), id));
        sometimes(&scribe, 8, "JOIN", force->id, id);
        sometimes(&scribe, 2, "EMBARK", force->id, id);
    }
}

static void add_rail_orders(struct scribe *scribe, const char *id)
{
    const struct map *map = &scribe->view->setting->map;

    for (int i = 0; i < 3; i++)
        sometimes(scribe, 1, "RAIL", id,
                  map_label(map, map->track.at[random_below(&scribe->random, map->track.count)]));
    sometimes(scribe, 8, "WRECK", id, "");
    sometimes(scribe, 2, "REPAIR", id, "");
}

static void add_orders(struct scribe scribe, const struct force *force, const char *id)
{
    static const char *const tasks[] = {"HOLD", "DEPOT", "LOAD", "LOAD", "DEVASTATE"};
    static const char *const threats[] = {"SUMMON", "BESIEGE", "BESIEGE", "ASSAULT", "PILLAGE"};
    struct random *random = &scribe.random;
    bool at_the_gates = scribe.view->setting->map.cells[force->at].place &&
                        !side_knows_friendly_place(scribe.view->side, force->at);
    struct buffer steps = {.arena = arena};

    for (int left = random_below(random, 2); left >= 0; left--)
        add_step(&scribe, force, &steps);
    if (at_the_gates || force->route.count ? one_in(random, 3) : !one_in(random, 4))
        sometimes(&scribe, 1, "MOVE", id, buffer_text(&steps));
    sometimes(&scribe, 5, PICK(random, tasks), id, "");

    const char *threat = PICK(random, threats);

    sometimes(&scribe, at_the_gates ? 1 : 2, threat, id, one_in(random, 10) ? "NONE" : "");
    sometimes(&scribe, 3, "FORCEMARCH", id, arena_printf(arena, "%d", 1 + random_below(random, 4)));
    sometimes(&scribe, 4, "STANCE", id, stance_names[random_below(random, 4)]);
    sometimes(&scribe, 6, "LOSSES", id, some_units(random, force));
    sometimes(&scribe, 3, "SALLY", id, "");
    sometimes(&scribe, 2, "MERGE", id, "");
    sometimes(&scribe, 2, "REFIT", id, "");
    if (scribe.view->setting->map.track.count)
        add_rail_orders(&scribe, id);
    if (rules_have_armies(&scribe.view->setting->rules))
        random_army_orders(random, scribe.view, id, scribe.lines);
    if (rules_have_melee(&scribe.view->setting->rules)) {
        sometimes(&scribe, 3, "DISMOUNT", id, "");
        sometimes(&scribe, 6, "MOVE", id,
                  arena_printf(arena, "DEVASTATE %s DEVASTATE", buffer_text(&steps)));
        random_field_orders(random, force, id, scribe.lines);
    }
    if (!rules_have_brigades(&scribe.view->setting->rules))
        return;
    sometimes(&scribe, 4, "MOVE", force->units.at[random_below(random, force->units.count)]->id,
              buffer_text(&steps));
    sometimes(&scribe, 2, "REJOIN", id, "");
    if (rules_have_field(&scribe.view->setting->rules))
        random_field_orders(random, force, id, scribe.lines);
}

/* Gold alone treats for peace, so that the war goes on. */
static void add_side_orders(struct scribe scribe)
{
    struct random *random = &scribe.random;
    const struct view *view = scribe.view;

    EACH (holding, view->side->holdings)
        EACH (type, holding->place->recruits)
            if (one_in(random, 8))
                list_add(arena, scribe.lines,
                         arena_printf(arena, "RECRUIT %d %s AT %s", random_below(random, 4),
                                      type->name, holding->place->id));
    if (one_in(random, 5))
        list_add(arena, scribe.lines, arena_printf(arena, "DONATIVE %d", random_below(random, 40)));
    if (!text_equal(setting_side_id(view->setting, view->side->id), "gold"))
        return;
    if (one_in(random, 3))
        list_add(arena, scribe.lines, view->side->offers_draw ? "OFFER DRAW NONE" : "OFFER DRAW");
    if (!view->dissolved.count)
        sometimes(&scribe, 40, "CONCEDE", "gold", "");
}

text_list random_order_lines(const struct view *view, int seed)
{
    force_list forces = {0};
    struct index named = {0};
    text_list tried = {0};
    text_list sound = {0};

    EACH (force, view->side->forces)
        list_add(arena, &forces, force);
    EACH (force, view->side->awaited)
        list_add(arena, &forces, force);
    EACH (force, forces) {
        index_put(arena, &named, force->id, force);
        add_regroupings(scribe_for(view, force->id, -seed, &tried), force, forces);
    }

    order_lines read = orders_read(arena, view, tried);

    EACH (line, read)
        if (line.formed)
            add_orders(scribe_for(view, line.formed, seed, &tried),
                       index_get(&named, line.order.force), line.formed);
    EACH (force, forces)
        add_orders(scribe_for(view, force->id, seed, &tried), force, force->id);
    add_side_orders(
        scribe_for(view, view->side->holdings.count ? view->side->holdings.at[0]->place->id : "",
                   seed, &tried));
    read = orders_read(arena, view, tried);
    EACH (line, read)
        if (line.kind == LINE_ORDER)
            list_add(arena, &sound, line.typed);
    return sound;
}

order_list random_orders(const struct world *world, int seed)
{
    order_list orders = {0};

    EACH (side, world->sides) {
        text_list lines = random_order_lines(view_build(arena, world, side->id), seed);

        assert_ok(play_read_orders(arena, world, side->id, lines, &orders, err));
    }
    return orders;
}

struct dice random_dice(int seed)
{
    return (struct dice){.seed = seed_from_text(arena_printf(arena, "%d", seed))};
}

struct world *random_begin(const cJSON *scenario, int seed)
{
    struct dice dice = random_dice(seed);
    struct scenario loaded;

    assert_ok(scenario_from_json(arena, scenario, ".", &loaded, err));
    assert_ok(engine_begin(loaded.world, &dice, err));
    return loaded.world;
}

void random_play(struct world *world, int seed)
{
    struct dice dice = random_dice(seed);

    assert_ok(engine_play(world, random_orders(world, seed), &dice, NULL, err));
}

static int setting_or(const char *variable, int usual)
{
    const char *text = getenv(variable);
    int number = usual;

    ck_assert_msg(!text || text_to_int(text, 0, INT32_MAX / 2, &number), "%s is no number",
                  variable);
    return number;
}

void random_game(int seed, void (*test)(int seed))
{
    struct arena *outer = arena;

    arena = err->arena = arena_new();
    test(seed);
    arena_free(arena);
    arena = err->arena = outer;
}

void random_games(int count, void (*test)(int seed))
{
    int first = setting_or("RANDOM_FIRST", 0);
    int end = first + setting_or("RANDOM_GAMES", count);

    for (int seed = first; seed < end; seed++)
        random_game(seed, test);
}

int random_turns(int usual)
{
    return setting_or("RANDOM_TURNS", usual);
}

bool random_goes_on(const struct world *world, int turns)
{
    return world->turn < random_turns(turns) && !world_has_ended(world);
}

struct world *saved_and_loaded(const struct world *world)
{
    struct world *loaded = world_from_source(arena, world->source, err);

    assert_ok(loaded && snapshot_parse(loaded, snapshot_print(arena, world).data, err) &&
              events_parse(arena, loaded->setting,
                           events_print(arena, world->setting, world->events).data, &loaded->events,
                           err) &&
              world_arrange(loaded, err));
    return loaded;
}
