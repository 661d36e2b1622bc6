/*
 * How a unit can move over a board. It passes through allies, and nobody slips diagonally between
 * two spots that are closed to him, so that it can go just where straight steps lead.
 */
#ifndef ENGINE_FIELD_PATHS_H
#define ENGINE_FIELD_PATHS_H

#include "engine/field/board.h"

enum { UNREACHABLE = 1000000000 };

struct paths {
    int cost[SPOTS];
    int from[SPOTS];
};

/* `halts` marks the spots where a move must end, and may be NULL. */
void paths_find(const struct board *board, const struct fighter *fighter, const bool *halts,
                struct paths *paths);

/* The spot that it can reach which is nearest to this one. */
int paths_nearest(const struct board *board, const struct fighter *fighter,
                  const struct paths *paths, int spot);

/*
 * Where it gets to on the way to a spot that it can reach, as far as `allowance` pays for and there
 * is room; and its going there. With any allowance at all it can take one step.
 */
int paths_end(const struct board *board, const struct fighter *fighter, const struct paths *paths,
              int goal, int allowance);
void paths_follow(struct board *board, struct fighter *fighter, const struct paths *paths, int goal,
                  int allowance);

#endif
