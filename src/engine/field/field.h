/*
 * Battle on the field. This folder knows the ground, who stands where, how they move and when a
 * battle ends. How they hurt each other is a way of fighting (fray.h), and whether they stand it is
 * engine/rally/.
 */
#ifndef ENGINE_FIELD_FIELD_H
#define ENGINE_FIELD_FIELD_H

#include "engine/systems.h"

extern const struct battle_system field_system;

#endif
