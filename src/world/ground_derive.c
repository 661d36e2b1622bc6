/* A field from the map: cover first, then shores, rivers, roads and the town, each over the last.
 */
#include "world/ground.h"

#include "world/setting.h"

/* The shapes of the landscape, in spots. */
enum {
    PATCH = 4,      /* between the knots of the noise, and so about the size of a wood */
    BLEND = 3,      /* the rows in which a neighbour's country shows */
    SHORE = 3,      /* the most that an impassable neighbour takes */
    FORD_EVERY = 5, /* along a river */
    LAST = FIELD_SPOTS - 1,
    NOISE = 1000,
};

enum layer { LAYER_SHORE = GROUND_KINDS + 1, LAYER_RIVER, LAYER_FORD };

struct survey {
    const struct field_rules *rules;
    const struct map *map;
    int cell;
    struct patch *at;
};

/* Smooth, and drawn over the whole map, so that a wood runs on into the next field. */
static int relief(const struct survey *survey, int spot, int layer)
{
    int east = survey->cell % survey->map->grid.width * FIELD_SPOTS + spot_column(spot);
    int south = survey->cell / survey->map->grid.width * FIELD_SPOTS + spot_row(spot);
    int sum = 0;

    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2;
        int below = corner / 2;

        sum += ground_noise(east / PATCH + right, south / PATCH + below, layer) *
               (right ? east % PATCH : PATCH - east % PATCH) *
               (below ? south % PATCH : PATCH - south % PATCH);
    }
    return sum / (PATCH * PATCH);
}

/* The terrain past an edge, or NULL off the map. */
static const struct terrain *beyond(const struct survey *survey, enum direction edge, int spot)
{
    const struct grid *grid = &survey->map->grid;
    int cell = grid_neighbour(grid, survey->cell, ground_way_out(grid, edge, spot));

    return cell == NOWHERE ? NULL : survey->map->cells[cell].terrain;
}

/* The spot so far along an edge, clockwise, and so deep from it. */
static int by_edge(enum direction edge, int along, int depth)
{
    const int middle = FIELD_SPOTS / 2;

    return MIDDLE_SPOT + (middle - depth) * spot_steps[edge] +
           (along - middle) * spot_steps[turned(edge, 2)];
}

/* For each spot, the percentage of such country as it lies in that has this kind of ground. */
static void blend_shares(const struct survey *survey, enum ground_kind kind, int shares[SPOTS])
{
    int own =
        field_land(survey->rules, survey->map->cells[survey->cell].terrain->name)->share[kind];

    EACH_SPOT (spot)
        shares[spot] = own;
    for (enum direction edge = NORTH; edge <= WEST; edge += 2) {
        for (int along = 0; along <= LAST; along++) {
            const struct terrain *next = beyond(survey, edge, by_edge(edge, along, 0));
            int other = next && !next->impassable
                            ? field_land(survey->rules, next->name)->share[kind]
                            : own;

            for (int depth = 0; depth < BLEND; depth++)
                shares[by_edge(edge, along, depth)] +=
                    (other - own) * (BLEND - depth) / (2 * BLEND);
        }
    }
}

/* It takes the spots where its own relief is lowest, as many as its share. */
static void scatter(const struct survey *survey, enum ground_kind kind)
{
    int shares[SPOTS];
    int heights[SPOTS];
    int lower[NOISE + 1] = {0};

    blend_shares(survey, kind, shares);
    EACH_SPOT (spot) {
        heights[spot] = relief(survey, spot, (int)kind);
        lower[heights[spot] + 1]++;
    }
    for (int height = 1; height <= NOISE; height++)
        lower[height] += lower[height - 1];
    EACH_SPOT (spot)
        if (lower[heights[spot]] * 100 < shares[spot] * FIELD_SPOTS * FIELD_SPOTS)
            survey->at[spot].kind = kind;
}

static void lay_shore(const struct survey *survey, enum direction edge)
{
    for (int along = 0; along <= LAST; along++) {
        int rim = by_edge(edge, along, 0);
        const struct terrain *next = beyond(survey, edge, rim);

        if (!next || !next->impassable)
            continue;

        bool wet = is_navigable(next) || field_land(survey->rules, next->name)->share[GROUND_WATER];

        for (int depth = relief(survey, rim, LAYER_SHORE) * SHORE / NOISE; depth >= 0; depth--)
            survey->at[by_edge(edge, along, depth)] =
                (struct patch){.kind = wet ? GROUND_WATER : GROUND_CRAG};
    }
}

static enum direction way_out(const struct survey *survey, enum direction edge, int along)
{
    return ground_way_out(&survey->map->grid, edge, by_edge(edge, along, 0));
}

static bool has_river(const struct survey *survey, enum direction edge, int along)
{
    return survey->map->cells[survey->cell].rivers & 1U << way_out(survey, edge, along);
}

/* Whether the river, on a hex, leaves the field here: it has no more of this side to follow. */
static bool turns_out(const struct survey *survey, enum direction edge, int along)
{
    if (grid_has_direction(&survey->map->grid, edge))
        return survey->map->grid.shape == GRID_HEX &&
               ((along == RIVER_DEPTH && !has_river(survey, turned(edge, -2), LAST)) ||
                (along == LAST - RIVER_DEPTH && !has_river(survey, turned(edge, 2), 0)));
    return (along && !has_river(survey, edge, along - 1)) ||
           (along < LAST && !has_river(survey, edge, along + 1));
}

/* Where two rivers meet at a corner, each ends there, and so makes a bend. */
static void lay_river(const struct survey *survey, enum direction edge)
{
    bool narrow =
        survey->map->grid.shape == GRID_HEX && grid_has_direction(&survey->map->grid, edge);
    int first = narrow || has_river(survey, turned(edge, -2), LAST) ? RIVER_DEPTH : 0;
    int last = narrow || has_river(survey, turned(edge, 2), 0) ? LAST - RIVER_DEPTH : LAST;
    int ford = ground_noise(survey->cell, (int)edge, LAYER_FORD) % FORD_EVERY;
    int before = RIVER_DEPTH;

    for (int along = first; along <= last; along++) {
        bool wanders = along > RIVER_DEPTH + 1 && along < LAST - RIVER_DEPTH - 1;
        bool shallow = along % FORD_EVERY == ford;
        int depth = RIVER_DEPTH +
                    (wanders && relief(survey, by_edge(edge, along, 0), LAYER_RIVER) > NOISE / 2);

        if (!has_river(survey, edge, along))
            continue;

        enum water water = map_water_on(survey->map, survey->cell, way_out(survey, edge, along));
        struct patch river = {shallow || is_shallow(water) ? GROUND_FORD : GROUND_WATER,
                              .water = water};

        survey->at[by_edge(edge, along, before)] = survey->at[by_edge(edge, along, depth)] = river;
        for (int out = 0; out < depth && turns_out(survey, edge, along); out++)
            survey->at[by_edge(edge, along, out)] = river;
        before = depth;
    }
}

static void make_passable(struct patch *patch)
{
    if (patch->kind >= PASSABLE_GROUNDS)
        patch->kind = patch->kind == GROUND_WATER ? GROUND_FORD : GROUND_HILL;
}

static bool road_leads(const struct survey *survey, enum direction way)
{
    const struct map *map = survey->map;
    int next = map_step(map, survey->cell, way);

    return next != NOWHERE && map->cells[survey->cell].road && map->cells[next].road;
}

/* Every way that the map lets a force march can be walked from the middle of the field. */
static void lay_way(const struct survey *survey, enum direction way)
{
    const struct map *map = survey->map;
    bool corner = grid_is_diagonal(&map->grid, way);
    bool road =
        road_leads(survey, way) &&
        !(corner && (road_leads(survey, turned(way, -1)) || road_leads(survey, turned(way, 1))));

    if (map_step(map, survey->cell, way) == NOWHERE || (corner && !road))
        return;
    for (int spot = MIDDLE_SPOT; spot_is_on_field(spot); spot += spot_steps[way]) {
        int beside = spot + spot_steps[turned(way, 1)];

        make_passable(&survey->at[spot]);
        survey->at[spot].road |= road;
        if (is_slanting(way) && spot_is_on_field(beside))
            make_passable(&survey->at[beside]);
    }
}

static void lay_town(const struct survey *survey)
{
    const struct place *place = survey->map->cells[survey->cell].place;

    make_passable(&survey->at[MIDDLE_SPOT]);
    if (!place)
        return;
    survey->at[MIDDLE_SPOT].kind = GROUND_TOWN;
    for (enum direction way = NORTH; way <= NORTH_WEST; way++)
        if (place->capital || !is_slanting(way))
            survey->at[MIDDLE_SPOT + spot_steps[way]].kind = GROUND_TOWN;
}

/* So that the ground alone besieges nobody. */
static void fill_pockets(struct ground *ground)
{
    bool reached[SPOTS] = {[MIDDLE_SPOT] = true};

    ground_flood(ground, NULL, reached);
    EACH_SPOT (spot) {
        bool wet = false;

        if (reached[spot] || ground->at[spot].kind >= PASSABLE_GROUNDS)
            continue;
        for (enum direction way = NORTH; way <= WEST; way += 2)
            wet = wet || ground->at[spot + spot_steps[way]].kind == GROUND_WATER;
        ground->at[spot] = (struct patch){.kind = wet ? GROUND_WATER : GROUND_CRAG};
    }
}

void ground_derive(const struct field_rules *rules, const struct map *map, int cell,
                   struct ground *ground)
{
    static const enum ground_kind cover[] = {GROUND_MARSH, GROUND_HILL, GROUND_WOOD, GROUND_WATER,
                                             GROUND_CRAG};
    const struct survey survey = {rules, map, cell, ground->at};

    for (int i = 0; i < COUNT_OF(cover); i++)
        scatter(&survey, cover[i]);
    for (enum direction edge = NORTH; edge <= WEST; edge += 2)
        lay_river(&survey, edge);
    for (enum direction edge = NORTH; edge <= WEST; edge += 2)
        lay_shore(&survey, edge);
    for (enum direction way = NORTH; way <= NORTH_WEST; way++)
        lay_way(&survey, way);
    lay_town(&survey);
    fill_pockets(ground);
    /* The shallows of a pond are as a stream. */
    EACH_SPOT (spot)
        if (ground->at[spot].kind == GROUND_FORD && !ground->at[spot].water)
            ground->at[spot].water = map->counts_as[WATER_STREAM];
}
