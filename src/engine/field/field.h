/*
 * Battle on the field. This folder knows the ground, who stands where, how they move and when a
 * battle ends. How they hurt each other is a way of fighting (fray.h), and whether they stand it is
 * engine/rally/.
 */
#ifndef ENGINE_FIELD_FIELD_H
#define ENGINE_FIELD_FIELD_H

#include "engine/systems.h"

extern const struct battle_system field_system;

/* Any troops may march in beside an enemy. Fleets, and those who cannot fight, may halt short. */
bool field_allows_step(struct turn *turn, struct marcher *marcher, int to);

/* field.share: whether a force that has stepped leaves any enemy there alone. It halts if there is
 * one. */
bool field_enters_quietly(struct turn *turn, struct marcher *marcher);

#endif
