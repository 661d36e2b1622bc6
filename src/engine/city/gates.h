/* What the files of engine/city/ share. */
#ifndef ENGINE_CITY_GATES_H
#define ENGINE_CITY_GATES_H

#include "engine/city/city.h"

/* The stacking of the force's enemies in its cell. */
fixed garrison_against(const struct turn *turn, const struct marcher *marcher);

/*
 * The place passes to the force's side, with whoever is in it, and perhaps its region too. Returns
 * the event that tells its owner, or NULL if it had none.
 */
struct event *place_take(struct turn *turn, struct holding *holding, struct marcher *marcher,
                         const char *rule);

void incident_remember(struct turn *turn, int side, enum incident_kind kind, int cell);

#endif
