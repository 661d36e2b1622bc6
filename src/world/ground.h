/*
 * The field of a cell: the ground of each spot. Unless the scenario draws it, it follows from the
 * cell, its neighbours and the rules alone, so it is the same at every visit and for every side.
 */
#ifndef WORLD_GROUND_H
#define WORLD_GROUND_H

#include "world/map.h"

/* The rows between a river of the map and its edge, or one more. */
enum { RIVER_DEPTH = 2 };

struct patch {
    enum ground_kind kind;
    int defence;      /* from 0 to BEST_DEFENCE */
    int cost;         /* to step onto it; 0 where nobody can */
    enum water water; /* what it counts as in close combat, if it is a river or a ford */
    bool road;        /* over a ford, it is a bridge */
    bool exit;        /* it lies on an edge, and the cell beyond is on the map and passable */
};

/* The margin is all zeros, and so impassable. */
struct ground {
    struct patch at[SPOTS];
};

/* Ends in NULL. */
extern const char *const ground_names[];

void ground_lay(const struct field_rules *rules, const struct map *map, int cell,
                struct ground *ground);

/* Makes a spot into ground of another kind, as even as any. */
void ground_change(const struct field_rules *rules, struct patch *patch, enum ground_kind kind);

/* Whether a river of this kind can be waded anywhere. */
static inline bool is_shallow(enum water water)
{
    return water == WATER_STREAM || water == WATER_MINOR;
}

/* Fails, naming those that can, if a scenario cannot draw a field with this character. */
bool ground_check_mark(int32_t mark, struct error *err);

/*
 * Adds to `reached` every spot that straight steps lead to from one that is in it, over passable
 * ground that is not `barred`, which may be NULL.
 */
void ground_flood(const struct ground *ground, const bool *barred, bool reached[SPOTS]);

/* For ground_lay: kinds and roads alone. */
void ground_derive(const struct field_rules *rules, const struct map *map, int cell,
                   struct ground *ground);

/* The way out of a cell from a spot on this edge of its field. Hexes have two east and two west. */
enum direction ground_way_out(const struct grid *grid, enum direction edge, int spot);

/* From 0 to 999. It depends on its arguments alone. */
int ground_noise(int east, int south, int layer);

#endif
