/* What any way of fighting needs: who meets whom, and where the beaten go. */
#ifndef ENGINE_BATTLE_BATTLE_H
#define ENGINE_BATTLE_BATTLE_H

#include "engine/systems.h"

/* Those who fight together: a leading force and its friends in the cell. */
struct party {
    struct marcher *leader;
    marcher_list forces;
    struct unit *unit; /* army.combine: the one unit of `leader` that attacks; or NULL for all */
    bool followed;     /* and another will attack after it, if it fails */
};

struct battle {
    int at;
    struct party attackers;
    struct party defenders;
};

/* March hooks for move.stance and move.contact. */
bool contact_allows_step(struct turn *turn, struct marcher *marcher, int to);
void contact_after_step(struct turn *turn, struct marcher *marcher, int from);

/* A force has come into a cell: those there who can slip away or take shelter do so. */
void contact_give_way(struct turn *turn, struct marcher *comer);

/* Then it and its enemies there stop each other, if any are left. */
void contact_pin(struct turn *turn, struct marcher *comer);

/* move.evade: true if it has got away. */
bool evade_attempt(struct turn *turn, struct marcher *marcher, struct marcher *comer);

/* move.overrun: destroys the comer's enemies in the open, or the comer, if either is too weak. */
void overrun_judge(struct turn *turn, struct marcher *comer);

/* move.intercept and battle.meeting */
extern const struct march_hooks intercept_hooks;

/*
 * Has `resolve` fight every battle of the segment. It must take one party out of the cell, unless
 * the system shares cells, and is called again for as long as enemies are left there of whom one
 * will attack.
 */
void battles_fight(struct turn *turn, void (*resolve)(struct turn *, const struct battle *));

/* The leader of each side in a party, the party's own leader first. */
marcher_list party_spokesmen(struct turn *turn, const struct party *party);
fixed party_strength(const struct party *party);

/* Those units of one of its forces that fight. The list is good until the force loses one. */
unit_list party_units(const struct party *party, const struct marcher *marcher);
struct party party_of_one(struct turn *turn, struct marcher *marcher);

/* battle.retreat, for those of `beaten` who still live. */
void battle_retreat(struct turn *turn, const struct party *beaten, const struct party *winners);

/* Where one of `beaten` would fall back to, or NOWHERE; and its going there. */
int retreat_way(struct turn *turn, const struct marcher *marcher, const struct party *beaten,
                const struct party *winners);
void retreat_to(struct turn *turn, struct marcher *marcher, int to);

#endif
