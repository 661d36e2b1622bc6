/* Railways as one side knows them: whose the track is, the way along it, and room in the trains. */
#ifndef WORLD_RAIL_H
#define WORLD_RAIL_H

#include "world/side.h"

/* Whether the rules have railways and the map has track. */
bool rail_is_used(const struct setting *setting);

struct known_track {
    int owner;
    bool wrecked;
};

/*
 * After `turn`. Track that it saw then, or where it remembers a force, is as it was seen. The rest
 * is taken for that of whoever held the nearest city when last heard of, as rail.revert makes it.
 */
struct known_track rail_known(const struct setting *setting, const struct side *side, int turn,
                              int cell);

/* Whose track a route may use, as far as the side knows. */
enum rail_way { RAIL_FRIENDLY, RAIL_ANY };

struct rail_journey {
    const struct side *side;
    int turn;
    int from;
    enum rail_way way;
};

/* For each cell that the journey can reach, the stop before it; the first has NULL. */
struct stop {
    int cell;
    int steps;
    const struct stop *before;
};

struct index rail_survey(struct arena *arena, const struct setting *setting,
                         struct rail_journey journey);

/* The steps to a stop. */
step_list rail_route(struct arena *arena, const struct stop *end);

/* rail.move: the spaces that the side's trains have in one turn. */
fixed rail_capacity(const struct rail_rules *rules, const struct side *side);

/* rail.wreck and rail.repair: whether it has the men. Units that count none always have. */
bool force_is_rail_gang(const struct rail_rules *rules, const struct force *force);

#endif
