/* An order as the engine takes it: read, checked and routed. */
#ifndef WORLD_ORDER_H
#define WORLD_ORDER_H

#include "world/regroup.h"

/*
 * A later order replaces an earlier one of its kind for that force, save that regroupings add up.
 * The engine takes them in this sequence.
 */
enum order_kind {
    ORDER_REGROUP,
    ORDER_TASK,
    ORDER_FORCED_MARCH,
    ORDER_STANCE,
    ORDER_RECON,
    ORDER_SCREEN,
    ORDER_OPERATIONS,
    ORDER_SPY,
    ORDER_LOSSES,
    ORDER_SUMMONS,
    ORDER_SIEGE,
    ORDER_PILLAGE,
    ORDER_SALLY,
    ORDER_PLACE,
    ORDER_FACE,
    ORDER_AIM,
    ORDER_ATTITUDE,
    ORDER_RANK,
    ORDER_DISMOUNT,
    ORDER_FORTIFY,
    ORDER_MERGE,
    ORDER_REFIT,

    /* These are for the side, and name no force. */
    ORDER_RECRUIT,
    ORDER_DONATIVE,
    ORDER_DRAW,
    ORDER_CONCEDE,

    ORDER_KINDS
};

/* The rolls on which markers are spent are a set of bits: one for each segment, from 1, or this. */
enum { FIRST_ROLL = 1 << 0 };

struct order {
    int side;
    const char *force;
    enum order_kind kind;
    bool withdrawn; /* it only takes back an earlier one */
    bool detaches;  /* `force` is a unit's id, under which it first leaves its force */

    enum task task;      /* ORDER_TASK; with no task and no route, it holds */
    step_list route;     /* ORDER_TASK */
    int number;          /* of MP, recruits or money; ORDER_OPERATIONS: see FIRST_ROLL */
    enum stance stance;  /* ORDER_STANCE */
    enum siege siege;    /* ORDER_SIEGE */
    text_list units;     /* ids, as they were listed */
    enum regrouping how; /* ORDER_REGROUP */
    const char *other;   /* ORDER_REGROUP and TASK_REJOIN: the force that gains. ORDER_SPY: an HQ */

    /* From ORDER_PLACE to ORDER_FORTIFY. A rank is its `number`. */
    const char *unit; /* or NULL, for all of the force's */
    int spot;
    enum aspect aspect;
    enum attitude attitude;

    const struct place *place; /* ORDER_RECRUIT */
    const struct unit_type *type;
};

typedef LIST(struct order) order_list;

#endif
