/* Who lives on a random map: capitals far apart, towns between them, roads, and equal armies. */
#include "scenario/draft.h"

#include <limits.h>

enum {
    CANDIDATE_SITES = 16,
    CELLS_FOR_A_TOWN = 20,
    MOST_TOWNS = 24,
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

/* Of a few free cells, the farthest from any place. Those that are taken move to the list's head.
 */
static int choose_site(struct draft *draft)
{
    int *free_cells = draft->land.at + draft->places.count;
    int count = draft->land.count - draft->places.count;
    int best = draft_roll(draft, count);

    for (int i = 1; i < CANDIDATE_SITES; i++) {
        int other = draft_roll(draft, count);

        if (draft->distance[free_cells[other]] > draft->distance[free_cells[best]])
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

static void found_place(struct draft *draft, int owner, int first_name, int_list *queue)
{
    struct draft_place place = {
        .id = place_name(draft->arena, first_name + draft->places.count),
        .at = choose_site(draft),
        .owner = owner,
    };

    place.points = owner == NOBODY ? 1 + draft_roll(draft, CAPITAL_POINTS - 1) : CAPITAL_POINTS;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = grid_neighbour(&draft->map.grid, place.at, direction);

        if (next != NOWHERE && is_navigable(draft->map.cells[next].terrain))
            place.port = true;
    }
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

/* Every side has the same troops, save that the first few have one more if the units do not divide.
 */
static void raise_armies(struct draft *draft)
{
    const struct wish *wish = &draft->wish;
    bool *taken = arena_array(draft->arena, (size_t)grid_size(&draft->map.grid), sizeof *taken);
    size_t largest = (size_t)div_up(wish->units, wish->sides);
    const struct unit_type **army = arena_array(draft->arena, largest, sizeof *army);

    for (size_t i = 0; i < largest; i++)
        army[i] = draft_any_troops(draft);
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
    int towns = CLAMP(draft->land.count / CELLS_FOR_A_TOWN, 1, MOST_TOWNS);
    int first_name = draft_roll(draft, 10000);
    int_list queue = {0};

    draft->nearest = arena_array(draft->arena, size, sizeof(int));
    draft->distance = arena_array(draft->arena, size, sizeof(int));
    EACH (cell, draft->land)
        draft->distance[cell] = INT_MAX;
    for (int i = 0; i < MIN(sides + towns, draft->land.count); i++)
        found_place(draft, i < sides ? i : NOBODY, first_name, &queue);
    raise_armies(draft);
}
