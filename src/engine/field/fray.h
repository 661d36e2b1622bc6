/*
 * A battle on a board. In each round everybody moves, faces and picks a target, and then the way
 * of fighting plays its phases, after each of which those who were struck check their nerve.
 */
#ifndef ENGINE_FIELD_FRAY_H
#define ENGINE_FIELD_FRAY_H

#include "engine/field/paths.h"

struct fray {
    struct board *board;
    struct turn *turn;
    const struct battle *battle;
    const struct way_of_fighting *way;
    int line; /* where the defenders centre their line; NO_SPOT if nobody has marched in */
    enum direction front; /* that it faces */
    int round;            /* from 1 */
    int rounds;           /* in which somebody struck */
    bool struck;          /* in this one */
    bool at_grips;        /* somebody has stood beside his target */
    struct index memory;  /* kept by engine/rally/ */
};

struct way_of_fighting {
    /* From how many spots away it can strike now; 0 if it cannot at all. */
    int (*reach)(const struct fray *fray, const struct fighter *fighter);
    /* Each is called for every fighter that has a target, by initiative. They end in NULL. */
    void (*const *phases)(struct fray *fray, struct fighter *fighter);
    /* One blow, which the victim does not answer. */
    void (*free_blow)(struct fray *fray, struct fighter *striker, struct fighter *victim);
    /* Afterwards: the event of how it fought, to which the field adds its losses; or NULL. */
    struct event *(*account)(struct fray *fray, const struct fighter *fighter);
    /* Then any other events. */
    void (*remarks)(struct fray *fray, const struct fighter *fighter);

    /* The rest may be NULL. */

    /* Once the sides are taken, and before anybody draws up. It may change the ground. */
    void (*open)(struct fray *fray);
    /* It is about to move of its own will to this spot. False if it does not. */
    bool (*moves)(struct fray *fray, struct fighter *fighter, const struct paths *paths, int to);
    /* After the phases: blows that fall together, and checks that the way calls for itself. */
    void (*clash)(struct fray *fray);
    /* Whether the ground lets a force march into this cell. */
    bool (*may_step)(struct turn *turn, struct marcher *marcher, int to);
    /* At the turn's close. */
    void (*rest)(struct turn *turn);
};

/* For battles_fight. */
void fray_fight(struct turn *turn, const struct battle *battle, const struct way_of_fighting *way);

/* For a way of fighting. */

/* It is in the battle and on the field, bears arms, and has not broken. */
bool fighter_stands(const struct fighter *fighter);

/* field.flank: how many of its flanks are open, from 0 to 2. */
int fray_open_flanks(const struct fray *fray, const struct fighter *fighter);

/* The level of the works between it and a blow from that spot. */
int fray_cover(const struct fray *fray, const struct fighter *fighter, int from);

/* Takes so many men from the victim, or all that it has. */
void fray_strike(struct fray *fray, struct fighter *victim, int64_t men);

/* For the field's own files. */

static inline bool are_foes(const struct fighter *a, const struct fighter *b)
{
    return a->camp && b->camp && a->camp != b->camp;
}

void tactics_move(struct fray *fray);
void tactics_aim(struct fray *fray);

/* The best spot to fall back to that `allowance` pays for; NO_SPOT if all are beside a foe. */
int tactics_refuge(const struct board *board, struct fighter *fighter, int allowance);

/* Tells each side of the battle, and settles what follows from it. */
void aftermath_settle(struct fray *fray, enum camp beaten);

/* Whether the share of a camp's men that is lost or broken has reached the rules' limit. */
bool fray_gives_way(const struct fray *fray, enum camp camp);

#endif
