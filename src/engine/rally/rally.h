/*
 * Breaking and recovering. Every kind of battle asks here whether a unit stands, and hands its
 * beaten over here, so that none has rules of its own for either. Where a broken unit goes on a
 * field is the field's business.
 */
#ifndef ENGINE_RALLY_RALLY_H
#define ENGINE_RALLY_RALLY_H

#include "engine/battle/battle.h"

enum nerve { NERVE_STANDS, NERVE_RETREATS, NERVE_ROUTS, NERVE_SHATTERS };

/* Ends in NULL. */
extern const char *const nerve_names[];

/* What a unit has just been through. */
struct ordeal {
    int lost;   /* the percentage of its men, in this battle */
    int flanks; /* that are open */
    int melee;  /* +1 if it has won one, and -1 if it has lost one */
};

/* A unit's checks in one battle: how many, and the last. */
struct trial {
    int checks;
    struct ordeal ordeal;
    fixed retreat; /* the chances, in percent */
    fixed rout;
    int roll;
    enum nerve nerve;
    bool blocked; /* it broke, and had no way to go */
};

/* hunger.dissolve, before anything else. False if that leaves nobody in one of the parties. */
bool rally_open_battle(struct turn *turn, const struct battle *battle);

/* field.check, if the ordeal calls for one. It sets the trial's `nerve`, and changes no unit. */
void rally_test(struct turn *turn, const struct unit *unit, struct ordeal ordeal,
                struct trial *trial);

/* When the battle is over: records the trial and does what follows. The unit may be destroyed. */
void rally_conclude(struct turn *turn, struct marcher *marcher, struct unit *unit,
                    const struct trial *trial);

/* For a battle with no field: each unit of the party checks once, for this percentage lost. */
void rally_test_party(struct turn *turn, const struct party *party, int lost);

/* The beaten leave the cell: battle.leader, if there was any fighting, and battle.retreat. */
void rally_give_way(struct turn *turn, const struct party *beaten, const struct party *winners,
                    bool fought);

/* shatter.reform, at the close, once the lines are traced. */
void rally_recover(struct turn *turn);

#endif
