/* What a unit is under rules that have brigades and lines, and whose soil it stands on. */
#ifndef WORLD_BRIGADE_H
#define WORLD_BRIGADE_H

#include "world/side.h"

/* Gives a unit what its type and the rules say of whatever it has not been given. */
void unit_equip(const struct rules *rules, struct unit *unit);

/* Troops that bear arms: no HQ, engineers, train or ship, and not while they are shattered. */
bool type_bears_arms(const struct unit_type *type);
bool unit_is_combatant(const struct unit *unit);

/* A CQ; an AQ. */
bool unit_is_corps_hq(const struct unit *unit);
bool unit_is_army_hq(const struct unit *unit);

/* The supply that it can carry: a train's loads, or a corps HQ's stock. */
fixed unit_supply_room(const struct rules *rules, const struct unit *unit);

/* Its corps HQ with the largest stock, or NULL. */
struct unit *force_corps_hq(const struct force *force);

/* After a defeat: the segments of marching that it has yet to give up, or UNTIL_REINFORCED. */
int force_rests(const struct force *force);

/* line.supply and line.comms, as last traced. Under rules with no lines, every unit has both. */
bool unit_has_supply(const struct rules *rules, const struct unit *unit);
bool unit_has_comms(const struct rules *rules, const struct unit *unit);

/* The id of the side's next unit of a type: "US14IN", or with no code "rome-legion-7". */
const char *unit_next_id(struct arena *arena, const struct setting *setting, struct side *side,
                         const struct unit_type *type);

/* The number in an id of the first kind, or 0. */
int unit_number(struct arena *arena, const struct setting *setting, int side,
                const struct unit *unit);

/*
 * ALLIED on home soil and HOSTILE on hostile soil, by the region's owner at the start. Where the
 * land was nobody's, a place goes by its own first owner.
 */
int soil_owner(const struct map *map, int cell);
enum standing soil_at(const struct setting *setting, const struct side *side, int cell);

/* ammo.resupply: whether the place would make ammunition for this side. */
bool place_is_arsenal(const struct setting *setting, const struct side *side,
                      const struct place *place);

#endif
