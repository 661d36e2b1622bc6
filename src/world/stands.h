/* What a unit is under the rules of close combat. One that does not fight has no stands. */
#ifndef WORLD_STANDS_H
#define WORLD_STANDS_H

#include "world/force.h"

/* Its type's, by the share of its men that is left, rounded up. */
int unit_stands(const struct unit *unit);

/* melee.small-scale: how many its stands count as, to strike, to shoot and to take hits. */
int unit_stands_counted(const struct melee_rules *rules, const struct unit *unit);

/* melee.dismount */
bool unit_is_dismounted(const struct unit *unit);

/* That of its own, or else its type's, on horseback. */
enum morale_class unit_own_class(const struct unit *unit);

/* As it fights now, on horseback or on foot. */
enum troop_type unit_troop_type(const struct unit *unit);
enum morale_class unit_morale_class(const struct melee_rules *rules, const struct unit *unit);

/* melee.worn and melee.early-wear: at how many fatigue points it is, and whether it has them. */
int unit_worn_at(const struct melee_rules *rules, const struct unit *unit);
bool unit_is_worn(const struct melee_rules *rules, const struct unit *unit);

#endif
