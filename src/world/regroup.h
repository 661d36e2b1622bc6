/*
 * unit.regroup: how units pass between a side's forces. The engine does this to the world, and the
 * reader of orders to its own copies, so that a mail can order a force that it has just formed.
 */
#ifndef WORLD_REGROUP_H
#define WORLD_REGROUP_H

#include "world/setting.h"

#include "world/force.h"

enum regrouping { REGROUP_SPLIT, REGROUP_TRANSFER, REGROUP_JOIN, REGROUP_EMBARK };

/* A force with no units yet, which stands as `parent` does. */
struct force *regroup_offshoot(struct arena *arena, const struct force *parent,
                               const char *id) NEVER_NULL;

/* Moves units of `from` to `to`, with their share of its packs and with its hunger. */
void regroup_move(struct arena *arena, const struct supply_rules *rules, struct force *from,
                  struct force *to, unit_list units);

/* Those of the force's units that have one of these ids. */
unit_list regroup_pick(struct arena *arena, const struct force *force, text_list ids);

/* Whether the force can go on its way without these: its troops or ships must not all be left,
 * save by an army under army.drop. */
bool regroup_can_drop(const struct rules *rules, const struct force *force, unit_list units);

/* Puts the force aboard, wherever the fleet lies. */
void regroup_embark(struct force *force, struct force *fleet);

/* A fleet whose route ends in a port, with no landing on it, is given one there. */
void regroup_plan_landing(struct arena *arena, const struct setting *setting, struct force *fleet);

/* Whether `to` would keep within the limits of one force. */
bool regroup_has_room(const struct force *to, unit_list units);

/* Whether these units would make `to` a force of both ships and troops. */
bool regroup_would_mix(unit_list units, const struct force *to);

/*
 * No two forces share an id, yet a side must not learn that a name is taken by an enemy. So what
 * follows a name that a side chooses is its own: " of Rome".
 */
const char *regroup_surname(struct arena *arena, const struct setting *setting,
                            int side) NEVER_NULL;

/* The id without that surname, as the side itself knows the force. NULL gives NULL. */
const char *regroup_short_name(struct arena *arena, const char *surname, const char *id);
/* The same, for a caller with no surname at hand. */
const char *regroup_own_name(struct arena *arena, const struct setting *setting, int side,
                             const char *id);

#endif
