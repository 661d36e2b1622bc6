/* Railways: who holds the track, who rides it, and its wrecking. With no track, nothing happens. */
#ifndef ENGINE_RAIL_RAIL_H
#define ENGINE_RAIL_RAIL_H

#include "engine/systems.h"

/* rail.move: a rider pays one MP a cell and halts where the line is cut; troops take the track. */
extern const struct march_hooks rail_hooks;

/* Finds trains for the forces that are to ride, once their pace is set. */
void rail_entrain(struct turn *turn);

/* rail.revert, once the cities have changed hands. */
void rail_settle(struct turn *turn);

/* rail.wreck and rail.repair, at the close. */
void rail_work(struct turn *turn);

/* The track in a cell that has some, as it is. To change it, see world_track. */
struct track track_at(const struct turn *turn, int cell);

/* Adds the cell's track to what a side sees there. */
void track_observe(const struct turn *turn, struct sighting *sighting);

#endif
