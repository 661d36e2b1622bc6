/*
 * battle.tabletop: a land battle may be settled by people in place of the dice. The engine asks
 * what is known of each. If a result is still awaited the turn stops in that segment, and is played
 * again from its beginning once there is one: keyed dice bring it to the same battle.
 */
#ifndef ENGINE_TABLETOP_TABLETOP_H
#define ENGINE_TABLETOP_TABLETOP_H

#include "world/side.h"

enum { ATTACKING_ARMY, DEFENDING_ARMY, ARMIES, NO_ARMY = ARMIES };

struct army {
    int side; /* of its leading force */
    force_list forces;
    fixed stacking;
};

/* A battle that is about to be fought. It lasts as long as the world. */
struct engagement {
    const char *mark; /* the same only in the same segment and cell, between the same troops */
    int at;
    struct army armies[ARMIES];
};

enum fate { FATE_NONE, FATE_SHATTERED, FATE_KILLED, FATE_CAPTURED };

/* What befell one unit. */
struct toll {
    int men;     /* where they are counted */
    bool halved; /* where they are not; a half that is halved is destroyed */
    bool destroyed;
    enum fate fate;
};

struct outcome {
    int winner;            /* an army, or NO_ARMY */
    struct index tolls;    /* by a unit's id */
    struct index percents; /* to an int, by a force's id: its loss of what the tolls leave */
};

enum settling { SETTLE_BY_DICE, SETTLE_BY_OUTCOME, SETTLE_LATER };

struct tabletop {
    /* Its answer depends on nothing but the battle and what `self` held when the turn began. */
    enum settling (*ask)(void *self, const struct engagement *battle, struct outcome *outcome);
    void *self;

    /*
     * Set in play. If there are any, the world is left as it stood in their segment, fit only for
     * views. Each force in them then has an event with the fact "awaited".
     */
    LIST(const struct engagement *) awaited;
};

#endif
