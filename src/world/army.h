/*
 * Armies, and who serves under whom. The engine and the reader of orders both ask here, so that a
 * regrouping which is accepted can be carried out.
 */
#ifndef WORLD_ARMY_H
#define WORLD_ARMY_H

#include "world/force.h"

bool unit_is_fortification(const struct unit *unit);
bool force_has_fortification(const struct force *force);

/* A unit that has been given no class counts as R. */
enum unit_class unit_class(const struct unit *unit);

/* The HQ that leads an army: its supreme HQ, or else its best. NULL for any other force. */
const struct unit *army_chief(const struct force *force);

/* NULL if it has no HQ of that id. */
const struct unit *force_hq_named(const struct force *force, const char *id);

/* army.group: the HQ of the force whose army the unit is in. An HQ is in its own. */
const struct unit *army_hq_over(const struct force *force, const struct unit *chief,
                                const struct unit *unit);

/* army.group: those units of the force, and the armies of the lesser HQs among them. */
unit_list army_with_followers(struct arena *arena, const struct rules *rules,
                              const struct force *force, unit_list units);

/* army.reorganise and army.group: why `units` cannot leave `from` for `to`, or NULL if they can.
 * `to` is NULL for a new force. */
const char *army_objection(struct arena *arena, const struct rules *rules, const struct force *from,
                           const struct force *to, unit_list units);

/* Call this before `units` pass from one force to another: an army stays one inside a group. */
void army_hand_over(const struct force *from, const struct force *to, unit_list units);

/* For a force from a scenario or a game master. */
bool army_check(const struct rules *rules, const struct force *force, struct error *err);

/* army.drop: its speed on this route, without the units that it drops before its first step. */
int force_speed_on(struct arena *arena, const struct rules *rules, const struct force *force,
                   step_list route);

/* The HQ that pays for the force's operations: the one with most markers. NULL if it has no HQ. */
struct unit *force_paymaster(const struct force *force);

/* recon.attempt: whether the unit is cavalry in good order, in no army. */
bool unit_can_scout(const struct force *force, const struct unit *unit);

/* recon.cover: the unit that the force shows when it screens, or NULL if it has no cavalry. */
const struct unit *force_screen(const struct force *force);

#endif
