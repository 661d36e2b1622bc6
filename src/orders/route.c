/* The steps of a MOVE. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/army.h"
#include "world/search.h"

#include <string.h>

enum { LONGEST_ROUTE = 5000, LONGEST_PAUSE = 100 };

static const char *const direction_words[DIRECTIONS][3] = {
    {"n", "north"}, {"ne", "northeast", "north-east"},
    {"e", "east"},  {"se", "southeast", "south-east"},
    {"s", "south"}, {"sw", "southwest", "south-west"},
    {"w", "west"},  {"nw", "northwest", "north-west"},
};

bool accept_direction(struct parser *parser, enum direction *direction)
{
    for (*direction = NORTH; *direction <= NORTH_WEST; ++*direction)
        for (int i = 0; i < 3; i++)
            if (accept_word(parser, direction_words[*direction][i]))
                return true;
    return false;
}

static bool accept_filler(struct parser *parser)
{
    static const char *const fillers[] = {"then", "and", "-", "--", "->", "\u2192"};

    for (int i = 0; i < COUNT_OF(fillers); i++)
        if (accept_word(parser, fillers[i]))
            return true;
    return false;
}

static const char *cell_name(const struct parser *parser, int cell)
{
    return setting_cell_name(parser->arena, parser->setting, cell);
}

void write_cell(struct parser *parser, int cell)
{
    const struct map *map = &parser->setting->map;
    const struct place *place = map->cells[cell].place;

    buffer_printf(&parser->text, " %s",
                  place ? name_as_typed(parser->arena, place->id) : map_label(map, cell));
}

static enum element element_of(const struct parser *parser)
{
    return force_gait(&parser->setting->rules.move, parser->force).element;
}

static bool check_ground(struct parser *parser, int cell)
{
    const struct map *map = &parser->setting->map;
    const char *terrain = map->cells[cell].terrain->name;

    if (map_can_stand(map, cell, element_of(parser)))
        return true;
    if (element_of(parser) == BY_SEA)
        return fail(&parser->err,
                    "%s is %s, where no ship can go; to put troops ashore, write LAND %s",
                    cell_name(parser, cell), terrain, map_label(map, cell));
    if (is_navigable(map->cells[cell].terrain))
        return fail(&parser->err, "%s is %s, which troops cross only aboard a fleet",
                    cell_name(parser, cell), terrain);
    return fail(&parser->err, "%s is %s, which no force can enter", cell_name(parser, cell),
                terrain);
}

static bool refuse_way(struct parser *parser, int from, int to, enum direction direction)
{
    const struct map *map = &parser->setting->map;
    bool puts_to_sea = element_of(parser) == BY_EITHER && map->cells[to].terrain->impassable &&
                       !map->cells[from].terrain->impassable;
    const char *obstacle = map_water_crossed(map, from, direction) == WATER_IMPASSABLE
                               ? "an impassable river"
                               : "impassable ground on both sides";

    if (map_way(map, from, direction, element_of(parser)) == NOWHERE &&
        (!puts_to_sea || map_has_port(map, from)))
        return fail(&parser->err, "%s bars the way from %s to %s",
                    element_of(parser) == BY_SEA ? "land" : obstacle, cell_name(parser, from),
                    cell_name(parser, to));
    if (element_of(parser) == BY_SEA)
        return fail(&parser->err,
                    "%s is no friendly port; a fleet blockades it from the water beside",
                    cell_name(parser, to));
    return fail(&parser->err, "a leader puts to sea only from a friendly port, and %s is none",
                cell_name(parser, from));
}

static bool add_step(struct parser *parser, int *at, enum direction direction)
{
    const struct map *map = &parser->setting->map;
    int to = grid_neighbour(&map->grid, *at, direction);

    if (!grid_has_direction(&map->grid, direction))
        return fail(&parser->err,
                    "hexes have no side to the %s; the directions are N, NE, SE, S, "
                    "SW and NW",
                    direction_words[direction][1]);
    if (to == NOWHERE)
        return fail(&parser->err, "%s from %s leads off the map", direction_names[direction],
                    cell_name(parser, *at));
    if (!check_ground(parser, to))
        return false;
    if (search_step(map, parser->view->side, *at, direction, element_of(parser)) == NOWHERE)
        return refuse_way(parser, *at, to, direction);
    list_add(parser->arena, &parser->line->order.route, (struct step){STEP_MARCH, .cell = to});
    *at = to;
    return true;
}

/* Whether the fleet will still have troops aboard after the steps read so far. */
static bool is_laden(const struct parser *parser)
{
    return route_landing(parser->line->order.route) == NOWHERE &&
           roster_is_laden(parser->roster, parser->force);
}

static void add_landing(struct parser *parser, int cell)
{
    step_list *route = &parser->line->order.route;
    const step_list *begun = &parser->force->route;
    struct step landing = {STEP_LAND, cell, .points = parser->setting->rules.move.sea.landing};

    /* To say it again is not to begin again. */
    if (!route->count && begun->count && begun->at[0].kind == STEP_LAND &&
        begun->at[0].cell == cell)
        landing = begun->at[0];
    list_add(parser->arena, route, landing);
}

static bool read_landing(struct parser *parser, int at)
{
    const struct map *map = &parser->setting->map;

    accept_word(parser, "at");

    int cell = accept_cell(parser);

    cell = cell == NOWHERE ? at : cell;
    if (!is_laden(parser))
        return fail(&parser->err, "%s will have no troops aboard to land", parser->force->id);
    if (map->cells[cell].terrain->impassable)
        return fail(&parser->err, "no troops can land on %s; name a shore beside the fleet",
                    map->cells[cell].terrain->name);
    if (grid_distance(&map->grid, at, cell) > map_floats(map, at))
        return fail(&parser->err,
                    "%s is not next to the water at %s; write TO %s to sail there and land",
                    cell_name(parser, cell), cell_name(parser, at), map_label(map, cell));
    add_landing(parser, cell);
    buffer_printf(&parser->text, " LAND %s", map_label(map, cell));
    return true;
}

static bool read_drop(struct parser *parser)
{
    text_list ids = {0};

    buffer_add_text(&parser->text, " DROP");
    if (roster_is_laden(parser->roster, parser->force))
        return fail(&parser->err, "%s has troops aboard, and needs all its ships",
                    parser->force->id);
    if (!expect_units(parser, &ids))
        return false;
    if (ids.count != 1)
        return fail(&parser->err,
                    "DROP takes one unit, once: give its name, or write 1 before its type");

    struct step drop = {STEP_DROP, NOWHERE, .unit = ids.at[0]};

    EACH (step, parser->line->order.route)
        if (step.kind == STEP_DROP)
            list_add(parser->arena, &ids, step.unit);

    const struct rules *rules = &parser->setting->rules;
    unit_list dropped = regroup_pick(parser->arena, parser->force, ids);

    if (!regroup_can_drop(rules, parser->force, dropped))
        return fail(&parser->err,
                    "%s cannot drop its last unit; to send a leader on alone, SPLIT it",
                    parser->force->id);
    if (army_objection(parser->arena, rules, parser->force, NULL, dropped))
        parser->line->warning = "an HQ never leaves its army, so it will march on with the rest";
    list_add(parser->arena, &parser->line->order.route, drop);
    return true;
}

/* A fleet that cannot enter the cell stops off it, and lands whom it carries. */
static bool lies_off(const struct parser *parser, int cell)
{
    const struct map *map = &parser->setting->map;

    return element_of(parser) == BY_SEA && !map->cells[cell].terrain->impassable &&
           !map_floats(map, cell) &&
           !(map_has_port(map, cell) && side_knows_friendly_place(parser->view->side, cell));
}

static bool read_destination(struct parser *parser, int *at)
{
    const struct view *view = parser->view;
    int to = accept_cell(parser);

    if (to == NOWHERE && at_end(parser))
        return fail(&parser->err, "TO needs a cell or a place after it");
    if (to == NOWHERE) {
        setting_find_cell(parser->setting, rest_of_line(parser), &to, &parser->err);
        return false;
    }

    struct journey journey = {*at, to, setting_season(view->setting, view->turn + 1),
                              force_gait(&view->setting->rules.move, parser->force),
                              lies_off(parser, to)};

    if (!journey.beside && !check_ground(parser, to))
        return false;
    if (!search_route(parser->arena, view->setting, view->side, journey,
                      &parser->line->order.route))
        return fail(&parser->err, "there is no way by %s from %s to %s",
                    journey.gait.element == BY_SEA ? "sea" : "land", cell_name(parser, *at),
                    cell_name(parser, to));
    buffer_add_text(&parser->text, " TO");
    write_cell(parser, to);
    *at = route_end(parser->line->order.route, parser->force->at);
    if (journey.beside && is_laden(parser))
        add_landing(parser, to);
    return true;
}

/* A pause that the turn's end cut short has a fraction left, and an order sheet must say so. */
static bool accept_points(struct parser *parser, fixed *points)
{
    int whole;

    if (accept_number(parser, 0, INT32_MAX, &whole)) {
        *points = fixed_of(whole);
        return true;
    }
    if (at_end(parser) || !fixed_parse(parser->words.at[parser->next].text, points))
        return false;
    parser->next++;
    return true;
}

static bool read_pause(struct parser *parser)
{
    fixed points;

    if (parser->setting->rules.supply.system != SUPPLY_FORAGE)
        return fail(&parser->err, "forces do not forage under this campaign's rules");
    if (!accept_points(parser, &points) || points <= 0 || points > fixed_of(LONGEST_PAUSE))
        return fail(&parser->err, "FORAGE needs a number of MP, up to %d, as in FORAGE 2",
                    LONGEST_PAUSE);
    accept_word(parser, "mp");
    list_add(parser->arena, &parser->line->order.route,
             (struct step){STEP_FORAGE, NOWHERE, .points = points});
    buffer_printf(&parser->text, " FORAGE %s", fixed_text(parser->arena, points));
    return true;
}

static bool read_devastation(struct parser *parser)
{
    const struct supply_rules *rules = &parser->setting->rules.supply;

    if (rules->system != SUPPLY_FORAGE || !rules->devastation.lifts_in)
        return fail(&parser->err, "no land is laid waste under this campaign's rules");
    if (element_of(parser) != BY_LAND)
        return fail(&parser->err, "%s has no troops to lay the land waste", parser->force->id);
    add_devastation(parser);
    buffer_add_text(&parser->text, " DEVASTATE");
    return true;
}

static bool refuse_step(struct parser *parser)
{
    const char *word = parser->words.at[parser->next].text;
    text_list known = {0};
    int cell;

    for (int direction = 0; direction < DIRECTIONS; direction++)
        list_add(parser->arena, &known, direction_words[direction][1]);
    list_add(parser->arena, &known, "FORAGE");
    EACH (place, parser->setting->places)
        list_add(parser->arena, &known, place.id);
    if (*word >= '0' && *word <= '9' &&
        !setting_find_cell(parser->setting, word, &cell, &parser->err))
        return false;

    const char *nearest = text_nearest(word, known);

    word = text_excerpt(parser->arena, word, LONGEST_NAME);
    if (nearest)
        return fail(&parser->err, "\"%s\" is no step; did you mean \"%s\"?", word, nearest);
    return fail(&parser->err,
                "\"%s\" is no step; a step is a direction, a neighbouring cell, TO a "
                "cell or place, FORAGE so many MP, or DROP a unit",
                word);
}

static bool read_step(struct parser *parser, int *at)
{
    const struct map *map = &parser->setting->map;
    int first = parser->next;
    int cell = accept_cell(parser);
    enum direction direction;

    /* "North Anna" is the place, but "North" alone is the direction even if a place is so named. */
    if (parser->next - first <= 1) {
        int after_cell = parser->next;

        parser->next = first;
        if (accept_filler(parser))
            return true;
        if (accept_word(parser, "to"))
            return read_destination(parser, at);
        if (accept_word(parser, "forage"))
            return read_pause(parser);
        if (accept_word(parser, "devastate"))
            return read_devastation(parser);
        if (accept_word(parser, "drop"))
            return read_drop(parser);
        if (force_is_fleet(parser->force) && accept_word(parser, "land"))
            return read_landing(parser, *at);
        if (accept_direction(parser, &direction)) {
            buffer_printf(&parser->text, " %s", direction_names[direction]);
            return add_step(parser, at, direction);
        }
        parser->next = after_cell;
    }
    if (cell == NOWHERE)
        return refuse_step(parser);
    /* Players often begin a route with the cell where the force stands. */
    if (cell != *at && !grid_direction(&map->grid, *at, cell, &direction))
        return fail(&parser->err, "%s is not next to %s; write TO %s to have the way found",
                    cell_name(parser, cell), cell_name(parser, *at), map_label(map, cell));
    buffer_printf(&parser->text, " %s", map_label(map, cell));
    return cell == *at || add_step(parser, at, direction);
}

/* "S-S-SE" and "0102-0103" are several steps, but "S-E" could be one or two, and is left alone. */
static void split_at_dashes(struct parser *parser)
{
    word_list words = {0};

    for (int i = 0; i < parser->words.count; i++) {
        struct word word = parser->words.at[i];
        struct parser whole = {parser->arena, parser->view, parser->setting,
                               .words = {&word, 1, 0}};
        struct parser pieces = whole;
        bool splits = i >= parser->next && !word.quoted && strchr(word.key, '-') &&
                      !(strlen(word.key) == 3 && strchr("ew", word.key[2])) &&
                      !looks_like_route(&whole);

        if (splits) {
            pieces.words =
                words_of(parser->arena,
                         text_join(parser->arena, text_split(parser->arena, word.key, '-'), " "));
            splits = pieces.words.count > 1 && looks_like_route(&pieces);
        }
        EACH (piece, splits ? pieces.words : whole.words)
            list_add(parser->arena, &words, piece);
    }
    parser->words = words;
}

bool read_route(struct parser *parser)
{
    const struct force *force = parser->force;
    int at = force->at;

    split_at_dashes(parser);

    while (accept_filler(parser))
        continue;
    if (at_end(parser))
        return fail(&parser->err, "say where %s is to go, as in \"MOVE %s S\" or \"MOVE %s TO %s\"",
                    force->id, force->id, force->id, map_label(&parser->setting->map, 0));
    while (!at_end(parser)) {
        if (!read_step(parser, &at))
            return false;
        if (parser->line->order.route.count > LONGEST_ROUTE)
            return fail(&parser->err, "a route has at most %d steps", LONGEST_ROUTE);
    }
    if (!force_speed_on(parser->arena, &parser->setting->rules, force, parser->line->order.route))
        return fail(&parser->err, "%s has a unit that cannot march", force->id);
    if (is_laden(parser) && map_has_port(&parser->setting->map, at))
        add_landing(parser, at);
    describe_route(parser);
    return true;
}

static bool accept_route_word(struct parser *parser)
{
    enum direction direction;
    fixed points;

    return accept_cell(parser) != NOWHERE || accept_direction(parser, &direction) ||
           accept_word(parser, "to") || accept_word(parser, "forage") || accept_filler(parser) ||
           accept_word(parser, "mp") || accept_word(parser, "land") ||
           accept_points(parser, &points);
}

bool looks_like_route(const struct parser *parser)
{
    struct parser ahead = *parser;

    while (accept_route_word(&ahead))
        continue;
    return at_end(&ahead);
}
