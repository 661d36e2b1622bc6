/* battle.breach: the fortifications of those who defend a cell. */
#ifndef ENGINE_ARMY_BREACH_H
#define ENGINE_ARMY_BREACH_H

#include "engine/battle/battle.h"

bool party_is_fortified(const struct party *party);

/* Destroys them if the defenders' losses, as a percentage, are enough. Gives whether it did. */
bool breach_attempt(struct turn *turn, const struct party *defenders, int percent);

/* Tells both parties how the works fared, and whether the attackers carried them. */
void breach_tell(struct turn *turn, const struct battle *battle, bool breached, bool carried);

#endif
