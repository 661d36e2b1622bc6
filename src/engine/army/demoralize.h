/* Demoralization, and rallying from it. All of this does nothing under rules that have none. */
#ifndef ENGINE_ARMY_DEMORALIZE_H
#define ENGINE_ARMY_DEMORALIZE_H

#include "engine/battle/battle.h"

/* demoralize.effect: the strength with which they inflict losses. */
fixed unit_bite(const struct rules *rules, const struct unit *unit);
fixed party_bite(const struct rules *rules, const struct party *party);

/* Whether it has troops, and all of them are demoralized. */
bool force_is_demoralized(const struct force *force);

/* Off the field of battle, where nobody surrenders. `cause` is the rule. */
void demoralize_force(struct turn *turn, struct marcher *marcher, const char *cause);

/* In battle: those of the party that are demoralized already surrender to `victor`. */
void demoralize_party(struct turn *turn, const struct party *party, const struct marcher *victor,
                      const char *cause);

/* At the close, once the lines are traced: hunger, and then demoralize.rally. */
void demoralize_close(struct turn *turn);

#endif
