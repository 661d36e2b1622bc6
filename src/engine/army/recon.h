/* Cavalry that looks into the enemy's cells as it rides by, and the screens that hinder it. */
#ifndef ENGINE_ARMY_RECON_H
#define ENGINE_ARMY_RECON_H

#include "engine/systems.h"

extern const struct march_hooks recon_hooks;

/* recon.immunity: whether the force is one scout, which has tried in this segment and is alone. */
bool recon_is_immune(const struct turn *turn, const struct marcher *marcher);

#endif
