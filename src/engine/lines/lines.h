/*
 * Supply by lines, which are traced at the turn's close. What came of it stays with each unit, and
 * world/brigade.h reads it: unit_has_supply and unit_has_comms.
 */
#ifndef ENGINE_LINES_LINES_H
#define ENGINE_LINES_LINES_H

#include "engine/systems.h"

extern const struct supply_system lines_system;

/*
 * hunger.dissolve: ask this once for each unit as a battle opens. It rolls and records the check if
 * one is due. True means that the unit must shatter, which is left to the caller.
 */
bool hunger_dissolves(struct turn *turn, const struct marcher *marcher, const struct unit *unit);

#endif
