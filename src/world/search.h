/* The one route search. It sees the map and what one side knows, so no route betrays a secret. */
#ifndef WORLD_SEARCH_H
#define WORLD_SEARCH_H

#include "world/side.h"

struct journey {
    int from;
    int to;
    enum season season;
    struct gait gait;
    bool beside; /* it ends on the water next to `to` */
};

/*
 * Adds the cheapest steps to `route`, going round known enemies on the way where that costs less
 * than the ruleset's detour. False if there is no way.
 */
bool search_route(struct arena *arena, const struct setting *setting, const struct side *side,
                  struct journey journey, step_list *route);

/* As map_way, but only through ports that the side takes for friendly. */
int search_step(const struct map *map, const struct side *side, int from, enum direction direction,
                enum element element);

#endif
