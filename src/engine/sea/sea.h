/* Fleets, the troops that they carry, and the ports that they keep open or shut. */
#ifndef ENGINE_SEA_SEA_H
#define ENGINE_SEA_SEA_H

#include "engine/systems.h"

/* move.sea and move.leader: who may enter or leave a port or cross a strait, and landings. */
extern const struct march_hooks sea_hooks;

/* False if there is no room. */
bool fleet_embark(struct turn *turn, struct marcher *fleet, struct marcher *troops);

/* battle.naval: troops go down with the ships that have been lost since they were last counted. */
void fleet_count_passengers(struct turn *turn, struct marcher *fleet);
void fleets_count_passengers(struct turn *turn);

/* supply.sea: a fleet that stays too long from a friendly port goes hungry. */
void fleets_use_stores(struct turn *turn);

/* The fleets that lie in a port which `victor` has taken from their side put to sea. */
void fleets_flee_port(struct turn *turn, int cell, struct marcher *victor);

/* Whether the ships of its enemies off a port are stronger than this side's and its allies'. */
bool port_is_blockaded(const struct turn *turn, int side, int cell);

/* Whether the ships of this side and its allies off a port are stronger than their enemies'. */
bool port_is_shut_by(const struct turn *turn, int side, int cell);

/* supply.sea: whether a port feeds the force while it stands in this cell. */
bool port_feeds(const struct turn *turn, const struct marcher *marcher, int cell);

#endif
