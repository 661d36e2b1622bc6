/* What is true of depots under any system of supply. */
#ifndef ENGINE_SUPPLY_DEPOTS_H
#define ENGINE_SUPPLY_DEPOTS_H

#include "engine/turn.h"

/* The depot in the force's cell, whoever's it is; if there was none, an empty one of its side. */
struct depot *depot_found(struct turn *turn, const struct marcher *marcher) NEVER_NULL;

/* supply.depot: each falls to an enemy who holds its cell alone. */
void depots_fall(struct turn *turn);

#endif
