/* What the files of engine/lines/ share: who draws on what, as traced for one side. */
#ifndef ENGINE_LINES_NETWORK_H
#define ENGINE_LINES_NETWORK_H

#include "engine/lines/lines.h"
#include "world/brigade.h"

struct source {
    enum source_kind kind;
    int at;
    fixed *stock; /* that those who draw on it use up; NULL if there is no end to it */
    bool arms;    /* it has ammunition */
    bool rooted;  /* it is a city or depot, or draws on one */
};

/* A unit ashore or aboard, and what its lines have reached. */
struct mouth {
    struct marcher *marcher;
    struct unit *unit;
    struct source source;
    bool rooted; /* some source within its reach is, whether or not it draws on that one */
    bool comms;
};

typedef LIST(struct mouth *) mouth_list;

/* A side's own, with the cities and depots of its allies. */
struct network {
    const struct side *side;
    mouth_list mouths; /* by their forces' lots */
    int_list cities;
    int_list depots;
    struct index chained; /* by cell: the cities and depots with a chain of lines to an arsenal */
};

/*
 * One for each side, by number, with every mouth's source and communications. It changes nothing.
 */
struct network *networks_trace(struct turn *turn) NEVER_NULL;

/* line.supply: stocks are eaten, corps HQs load and build depots, and convoys arrive. */
void stocks_turn_over(struct turn *turn, const struct network *networks);

/* ammo.resupply and ammo.raiders. `company` counts the friendly units in its cell, and itself. */
void ammo_review(struct turn *turn, const struct mouth *mouth, int company);

/* Foraging, hunger.morale and hunger.desertion. The unit may be left with no men, and removed. */
void hunger_review(struct turn *turn, const struct mouth *mouth, int company);

void note_source(struct turn *turn, struct event *event, const struct mouth *mouth);

#endif
