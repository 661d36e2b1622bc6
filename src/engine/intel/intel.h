/* Sight: the only code that turns what is true into what a side knows of others. */
#ifndef ENGINE_INTEL_INTEL_H
#define ENGINE_INTEL_INTEL_H

#include "engine/systems.h"

extern const struct march_hooks intel_hooks;

/* Every side looks at all that is in sight, and is told what it has sighted since it last did. */
void intel_look_around(struct turn *turn);

/* Makes events of what each side has newly sighted. */
void intel_tell_news(struct turn *turn);

/* The force sees its new surroundings, and whoever can sees it leave and arrive. */
void intel_after_step(struct turn *turn, struct marcher *marcher, int from);

/* Shows a cell to whoever has it in sight. */
void intel_show_watchers(struct turn *turn, int cell);

/* Whether the side or an ally has the cell in sight at this moment. */
bool intel_watches(struct turn *turn, int side, int cell);

/* Shows a side one cell, in sight or not. */
void intel_show(struct turn *turn, int side, int cell);

/* recon.attempt and intel.operation: the side and its allies identify the units that are given
 * back. Those of an army are all but its HQ. */
unit_list intel_scout(struct turn *turn, int side, int cell);
unit_list intel_spy(struct turn *turn, int side, const struct force *army);

/* Whether the side remembers identifying this unit of the force where it now stands. */
bool intel_has_revealed(const struct turn *turn, int side, const struct force *force,
                        const struct unit *unit);

/* intel.age: forgets what has been out of sight too long. */
void intel_age(struct turn *turn);

#endif
