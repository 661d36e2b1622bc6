/*
 * The condition that units are in: their morale, fatigue and experience. All of this does nothing
 * under rules that have no "brigades". world/brigade.h says who has supply and communications, and
 * engine/lines/lines.h has hunger.dissolve.
 */
#ifndef ENGINE_BRIGADE_BRIGADE_H
#define ENGINE_BRIGADE_BRIGADE_H

#include "engine/systems.h"

/*
 * Call this once after a land battle, before or after the beaten retreat. Every unit of the forces
 * that fought gains fatigue and experience, and morale.unit moves them and all the others of their
 * sides. `casualties` are the men that both parties lost.
 */
void brigades_after_battle(struct turn *turn, int at, marcher_list winners, marcher_list losers,
                           int64_t casualties);

/* morale.unit: the side has taken (+1) or lost (-1) the city in this cell. */
void brigades_hear_of_city(struct turn *turn, int side, int at, int sign);

/* For anything else that cheers or shakes a unit. It keeps to the limits, and records no event. */
void brigade_move_morale(struct unit *unit, int change);

/* unit.fatigue: marching tires a force, and one that is spent must rest. */
extern const struct march_hooks brigade_hooks;

/*
 * unit.detach, in the order of the opening: units that have orders leave their forces; those that
 * are to rejoin and have arrived do so, as at the close; and the rest of those are given routes.
 */
void brigades_detach(struct turn *turn);
void brigades_rejoin(struct turn *turn);
void brigades_set_out(struct turn *turn);

/* At the close, once the lines are traced: rest and drill, and the drift of morale. */
void brigades_recover(struct turn *turn);
void brigades_calm(struct turn *turn);

#endif
