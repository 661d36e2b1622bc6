/* How units are lost, come together, pass between forces and arrive. */
#ifndef ENGINE_UNITS_UNITS_H
#define ENGINE_UNITS_UNITS_H

#include "engine/turn.h"

/*
 * unit.loss: `cause` is the rule that took the percentage. The force may be destroyed. Returns the
 * event, to which the cause may add its dice, or NULL if nothing was lost.
 */
struct event *units_lose(struct turn *turn, struct marcher *marcher, int percent,
                         const char *cause);

/*
 * Destroys all but its leaders and what `strength` covers: whole units, and one new half at most.
 */
void units_keep(struct turn *turn, struct marcher *marcher, fixed strength, const char *cause);

/* The same two, where only some of its units are exposed. */
struct event *units_lose_among(struct turn *turn, struct marcher *marcher, unit_list exposed,
                               int percent, const char *cause);
void units_keep_among(struct turn *turn, struct marcher *marcher, unit_list exposed, fixed strength,
                      const char *cause);

void units_destroy(struct turn *turn, struct marcher *marcher, struct unit *unit,
                   const char *cause);

/* The whole force is taken by `victor`. `event` is the one that says why. */
void units_surrender(struct turn *turn, struct marcher *marcher, const struct marcher *victor,
                     struct event *event);

/* battle.leader: each leader of a beaten force escapes, is captured or falls. */
void leaders_face_defeat(struct turn *turn, struct marcher *marcher, const struct marcher *victor);

/* With no roll. If `victor` is NULL, they drown. */
void leaders_capture(struct turn *turn, struct marcher *marcher, const struct marcher *victor);

/* One of them, whose fate the rule `cause` has settled. */
void leaders_lose(struct turn *turn, struct marcher *marcher, struct unit *leader,
                  const struct marcher *victor, bool captured, const char *cause);

/* unit.consolidate: like halves at a segment's end, and those of one family by order. */
void units_consolidate(struct turn *turn);
void units_merge(struct turn *turn);

/* unit.regroup: the orders to split, transfer, join and embark; and a DROP on a route. */
void units_regroup(struct turn *turn);
void units_drop(struct turn *turn, struct marcher *marcher, const char *unit);

/* unit.detach: a unit becomes a force under its own id; a force becomes part of another. */
void units_detach(struct turn *turn, struct marcher *marcher, struct unit *unit);
void units_rejoin(struct turn *turn, struct marcher *marcher, struct marcher *parent);

/* unit.reinforce */
void units_reinforce(struct turn *turn);

/* "Legio I and Legio II", or for many "4 legion and 1 train"; NULL for none. */
const char *units_roll_call(struct turn *turn, unit_list units);

/* The second way, however few they are. */
const char *units_by_type(struct turn *turn, unit_list units);

#endif
