/* How places shelter their friends, change hands and are pillaged. */
#ifndef ENGINE_CITY_CITY_H
#define ENGINE_CITY_CITY_H

#include "engine/systems.h"

/* city.walls: whether the force stands ashore at a friendly place, under rules that have sieges. */
bool walls_are_friendly(const struct turn *turn, const struct marcher *marcher);

/* Those in the cell who would rather not meet the enemy there go within the walls. */
void walls_shelter(struct turn *turn, int cell);

/* The same for every cell; and who has no enemy outside comes out, and who is besieged is so. */
void walls_review(struct turn *turn);

/* The place where the force stands, if it is ashore and the place an enemy's or nobody's. */
struct holding *place_to_take(const struct turn *turn, const struct marcher *marcher);

/* Whether its siege order is in force: it has reached a place that it may take. */
bool is_besieging(const struct turn *turn, const struct marcher *marcher);

/* A besieged force cannot march. */
extern const struct march_hooks siege_hooks;

/* At the close, by the rules of these names. */
void city_summon(struct turn *turn);
void city_besiege(struct turn *turn);
void city_occupy(struct turn *turn);
void city_pillage(struct turn *turn);

/* Pillage by a side's troops, and what it brings in. */
fixed pillage_cell(struct turn *turn, int side, int cell);

#endif
