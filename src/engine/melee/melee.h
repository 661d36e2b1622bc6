/*
 * The way of fighting of the sword and the bow. Units shoot, pair off and strike by their stands;
 * hits make fatigue, and fatigue fails checks of morale. What follows from that is engine/rally/'s.
 */
#ifndef ENGINE_MELEE_MELEE_H
#define ENGINE_MELEE_MELEE_H

#include "engine/field/fray.h"

extern const struct way_of_fighting melee_fighting;

#endif
