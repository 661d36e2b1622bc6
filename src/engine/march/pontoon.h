/* pontoon.bridge: engineers on either bank make a river cheap to cross. */
#ifndef ENGINE_MARCH_PONTOON_H
#define ENGINE_MARCH_PONTOON_H

#include "engine/systems.h"

extern const struct march_hooks pontoon_hooks;

#endif
