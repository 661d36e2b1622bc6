/* field.deploy: how units come to stand where they do, outside a battle and as one opens. */
#ifndef ENGINE_FIELD_DEPLOY_H
#define ENGINE_FIELD_DEPLOY_H

#include "engine/field/board.h"

/* The edge or corner that it came in by in this turn. False if it did not come. */
bool deploy_entry(const struct turn *turn, const struct marcher *marcher, enum direction *entry);

/* Gives a spot to all who have none, save those who have marched in to attack unless `all`. */
void deploy_arrivals(struct board *board, bool all);

/* Those of `fighters` who are free to do so draw up across this spot, facing this way. */
void deploy_line(struct board *board, fighter_list fighters, int anchor, enum direction facing);

/* A segment's rounds with no battle: to their posts, or round the enemy that they invest. */
void deploy_manoeuvre(struct board *board);

/* Whether its order to invest is in force. */
bool is_investing(const struct marcher *marcher);

#endif
