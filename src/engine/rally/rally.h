/*
 * Breaking and recovering. Every kind of battle says here when a unit has failed a check, and hands
 * its beaten over here, so that none has rules of its own for what follows. That is all in the
 * unit's preset (world/rules_rally.h), whose clauses this folder runs.
 */
#ifndef ENGINE_RALLY_RALLY_H
#define ENGINE_RALLY_RALLY_H

#include "engine/battle/battle.h"

struct fray;
struct fighter;

/* Ends in NULL. */
extern const char *const nerve_names[];

/* What a unit has just been through. */
struct ordeal {
    int lost;   /* the percentage of its men, in this battle */
    int flanks; /* that are open */
    int melee;  /* +1 if it has won one, and -1 if it has lost one */
};

/* field.check: how many a unit has had, and the last that it failed, or else the last. */
struct check {
    int count;
    struct ordeal ordeal;
    fixed retreat; /* the chances, in percent */
    fixed rout;
    int roll;
    enum nerve verdict;
};

enum unit_fate { IT_SURVIVES, IT_SHATTERS, IT_IS_LOST, IT_MERGES };

/* What becomes of a unit in one battle. */
struct trial {
    struct check check;
    enum nerve nerve; /* how it counts, by its marks and whether it is still on the field */
    unsigned marks;   /* a bit for each of its preset's */
    int points;
    enum unit_fate fate; /* which it meets when the battle is over */
    bool blocked;        /* it has had no way to go */
    int stragglers;
    event_list events;            /* held back, to follow the account of its battle */
    const struct event *last_hit; /* the last of them that tells only of points for being hit */

    int began;       /* on this spot, in this round */
    bool in_contact; /* as the round began */
    bool hit;        /* since its preset last heard of it */
    bool under_fire; /* in this round */

    /* The last rounds in which it was marked, made to rout, passed through, caught and pursuing. */
    int marked_in;
    int routed_in;
    int passed_in;
    int caught_in;
    int pursued_in;
};

/* hunger.dissolve, before anything else. False if that leaves nobody in one of the parties. */
bool rally_open_battle(struct turn *turn, const struct battle *battle);

/* For the field, in the order of a round. */

void rally_begin_round(struct fray *fray);
void rally_after_moves(struct fray *fray);

/* Those who have been `struck` take field.check, and the presets hear of all who were hit. */
void rally_after_blows(struct fray *fray);
void rally_end_round(struct fray *fray);

/* When the battle is over: tells what the unit went through. It may be destroyed. */
void rally_conclude(struct fray *fray, struct fighter *fighter);

/* For a way of fighting. */

/*
 * The unit has failed the way's own morale check: by a little, NERVE_RETREATS, or NERVE_ROUTS. It
 * and others may move, lose men or leave the field; and it may still stand afterwards.
 */
void rally_fail(struct fray *fray, struct fighter *fighter, enum nerve verdict);

/* Whether a mark forbids it this. */
bool rally_bars(const struct fray *fray, const struct fighter *fighter, enum bar bar);

/* The percentage of its blows' strength that its marks and points leave it. */
int rally_vigour(const struct fray *fray, const struct fighter *fighter);

/* For any battle. */

/* For a battle with no field: each unit of the party checks once, for this percentage lost. */
void rally_test_party(struct turn *turn, const struct party *party, int lost);

/* The beaten leave the cell: battle.leader, if there was any fighting, and battle.retreat. */
void rally_give_way(struct turn *turn, const struct party *beaten, const struct party *winners,
                    bool fought);

/* As a segment begins: those who must rest after a defeat give up its marching. */
void rally_rest(struct turn *turn);

/* shatter.reform, at the close, once the lines are traced. */
void rally_recover(struct turn *turn);

#endif
