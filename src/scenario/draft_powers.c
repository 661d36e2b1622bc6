/* Who lives on a random map: capitals far apart, towns between them, roads, and equal armies. */
#include "scenario/draft.h"

#include <limits.h>
#include <string.h>

enum {
    CANDIDATE_SITES = 16,
    CELLS_FOR_A_TOWN = 20,
    MOST_TOWNS = 24,
    CELLS_FOR_A_CITY = 80, /* where armies draw on them */
    MOST_CITIES = 200,
    TOWNS_FOR_AN_ARSENAL = 4,
    CAPITAL_POINTS = 3,
    FORCES_IN_A_CELL = 2, /* while a side has the room */
};

/* A different one for each number below 20 * 20 * 13, since STRIDE shares no factor with that. */
static const char *place_name(struct arena *arena, int number)
{
    static const char *const heads[] = {"Alb", "Bar", "Cal", "Dor", "Eld", "Fal", "Gar",
                                        "Hel", "Ist", "Kor", "Lem", "Mar", "Nor", "Orv",
                                        "Pel", "Ros", "Sar", "Tal", "Ulm", "Ver"};
    static const char *const middles[] = {"ab", "ad", "al", "an", "ar", "ed", "el",
                                          "em", "en", "es", "ic", "id", "il", "in",
                                          "iv", "ol", "on", "or", "ul", "un"};
    static const char *const tails[] = {"a",  "ae",  "ara", "e",  "ene", "i", "ia",
                                        "is", "ium", "o",   "on", "os",  "um"};
    enum { STRIDE = 1987 };

    number = number * STRIDE % (COUNT_OF(heads) * COUNT_OF(middles) * COUNT_OF(tails));
    return arena_printf(arena, "%s%s%s", heads[number % COUNT_OF(heads)],
                        middles[number / COUNT_OF(heads) % COUNT_OF(middles)],
                        tails[number / COUNT_OF(heads) / COUNT_OF(middles)]);
}

static int site_merit(const struct draft *draft, int cell, int side)
{
    return draft->homeland && draft->homeland[cell] != side ? 0 : draft->distance[cell];
}

/*
 * Of a few free cells, the farthest from any place. Those that are taken move to the list's head.
 */
static int choose_site(struct draft *draft, int side)
{
    int *free_cells = draft->land.at + draft->places.count;
    int count = draft->land.count - draft->places.count;
    int best = draft_roll(draft, count);

    for (int i = 1; i < CANDIDATE_SITES; i++) {
        int other = draft_roll(draft, count);

        if (site_merit(draft, free_cells[other], side) > site_merit(draft, free_cells[best], side))
            best = other;
    }

    int site = free_cells[best];

    free_cells[best] = free_cells[0];
    free_cells[0] = site;
    return site;
}

static int step_toward_place(struct draft *draft, int cell)
{
    for (int direction = draft_roll(draft, DIRECTIONS);; direction++) {
        int next = map_step(&draft->map, cell, direction % DIRECTIONS);

        if (next != NOWHERE && draft->distance[next] < draft->distance[cell])
            return next;
    }
}

/* To the nearest of the earlier places, so that roads join them all. */
static void lay_road(struct draft *draft, int cell)
{
    int_list road = {0};

    list_add(draft->arena, &road, cell);
    while (draft->distance[cell]) {
        cell = step_toward_place(draft, cell);
        list_add(draft->arena, &road, cell);
    }
    list_add(draft->arena, &draft->roads, road);
}

/* Gives the newest place the cells that are nearer to it than to any other. */
static void claim_land(struct draft *draft, int site, int_list *queue)
{
    queue->count = 0;
    draft->distance[site] = 0;
    list_add(draft->arena, queue, site);
    for (int i = 0; i < queue->count; i++) {
        int cell = queue->at[i];

        draft->nearest[cell] = draft->places.count - 1;
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            int next = map_step(&draft->map, cell, direction);

            if (next != NOWHERE && draft->distance[next] > draft->distance[cell] + 1) {
                draft->distance[next] = draft->distance[cell] + 1;
                list_add(draft->arena, queue, next);
            }
        }
    }
}

/* Under lines of supply the sides found towns in turn, each on its own soil if it finds room. */
static void settle(const struct draft *draft, struct draft_place *place)
{
    int side = draft->places.count % draft->wish.sides;
    int round = draft->places.count / draft->wish.sides;
    int arsenal = draft->rules.lines.arsenal;

    if (round)
        *place = (struct draft_place){
            place->id, place->at, draft->homeland[place->at] == side ? side : NOBODY, .points = 1};
    place->manufacturing = round % TOWNS_FOR_AN_ARSENAL ? 1 : arsenal;
    EACH (type, draft->rules.units)
        if (!round)
            place->manufacturing = MAX(place->manufacturing, type.manufacturing);
}

static void found_place(struct draft *draft, int owner, int first_name, int_list *queue)
{
    struct draft_place place = {
        .id = place_name(draft->arena, first_name + draft->places.count),
        .at = choose_site(draft, draft->places.count % draft->wish.sides),
        .owner = owner,
    };

    place.points = owner == NOBODY ? 1 + draft_roll(draft, CAPITAL_POINTS - 1) : CAPITAL_POINTS;
    if (rules_have_lines(&draft->rules))
        settle(draft, &place);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = grid_neighbour(&draft->map.grid, place.at, direction);

        if (next != NOWHERE && is_navigable(draft->map.cells[next].terrain))
            place.port = true;
    }
    EACH (course, draft->waterways)
        EACH (cell, course)
            place.port = place.port || cell == place.at;
    if (draft->places.count)
        lay_road(draft, place.at);
    list_add(draft->arena, &draft->places, place);
    claim_land(draft, place.at, queue);
}

/* Up to `wanted` cells of the capital's own land, the nearest first. */
static int_list camps_of(struct draft *draft, int side, int wanted, bool *taken)
{
    int_list camps = {0};

    taken[draft->places.at[side].at] = true;
    list_add(draft->arena, &camps, draft->places.at[side].at);
    for (int i = 0; i < camps.count; i++) {
        for (int direction = 0; direction < DIRECTIONS && camps.count < wanted; direction++) {
            int next = map_step(&draft->map, camps.at[i], direction);

            if (next != NOWHERE && !taken[next] && draft->nearest[next] == side) {
                taken[next] = true;
                list_add(draft->arena, &camps, next);
            }
        }
    }
    return camps;
}

/*
 * Every side has the same troops, save that the first few have one more if the units do not divide.
 */
static void raise_armies(struct draft *draft)
{
    const struct wish *wish = &draft->wish;
    bool *taken = arena_array(draft->arena, (size_t)grid_size(&draft->map.grid), sizeof *taken);
    size_t largest = (size_t)div_up(wish->units, wish->sides);
    const struct unit_type **army = arena_array(draft->arena, largest, sizeof *army);

    for (size_t i = 0; i < largest; i++)
        army[i] = draft_hq(draft, (int)i) ? draft_hq(draft, (int)i) : draft_any_troops(draft);
    for (int side = 0; side < wish->sides; side++) {
        int count = wish->units / wish->sides + (side < wish->units % wish->sides);
        int_list camps = camps_of(draft, side, (int)div_up(count, FORCES_IN_A_CELL), taken);

        for (int i = 0; i < count; i++)
            list_add(draft->arena, &draft->forces,
                     (struct draft_force){side, i + 1, camps.at[i % camps.count], army[i]});
    }
}

void draft_powers(struct draft *draft)
{
    size_t size = (size_t)grid_size(&draft->map.grid);
    int sides = draft->wish.sides;
    bool lines = rules_have_lines(&draft->rules);
    int cities = lines ? MIN(draft->land.count / CELLS_FOR_A_CITY, MOST_CITIES) : 0;
    int towns = MAX(cities, CLAMP(draft->land.count / CELLS_FOR_A_TOWN, 1, MOST_TOWNS));

    /* Where the towns have owners, each side has as many. */
    towns -= lines ? towns % sides : 0;

    int first_name = draft_roll(draft, 10000);
    int_list queue = {0};

    draft->nearest = arena_array(draft->arena, size, sizeof(int));
    draft->distance = arena_array(draft->arena, size, sizeof(int));
    EACH (cell, draft->land)
        draft->distance[cell] = INT_MAX;
    for (int i = 0; i < MIN(sides + towns, draft->land.count); i++) {
        found_place(draft, i < sides ? i : NOBODY, first_name, &queue);
        if (lines && i == sides - 1)
            draft->homeland = memcpy(arena_array(draft->arena, size, sizeof(int)), draft->nearest,
                                     size * sizeof(int));
    }
    raise_armies(draft);
}
