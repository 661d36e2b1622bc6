/* The way of fighting of the rifle: field.fire, and then field.close. */
#ifndef ENGINE_FIRE_FIRE_H
#define ENGINE_FIRE_FIRE_H

#include "engine/field/fray.h"

extern const struct way_of_fighting fire_fighting;

#endif
