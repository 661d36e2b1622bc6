/* A scenario while it is being generated. For generate.c and the files named draft_*.c. */
#ifndef SCENARIO_DRAFT_H
#define SCENARIO_DRAFT_H

#include "scenario/generate.h"
#include "world/map.h"

struct draft_place {
    const char *id;
    int at;
    int owner; /* or NOBODY */
    int points;
    int manufacturing;
    bool port;
};

struct draft_force {
    int side;
    int number; /* from 1, within its side */
    int at;
    const struct unit_type *type;
};

typedef LIST(const struct terrain *) terrain_list;
typedef LIST(const struct unit_type *) type_list;

struct draft {
    struct arena *arena;
    struct wish wish;
    uint64_t dice;
    const cJSON *ruleset; /* to be written out, unless it is a shipped one */
    struct rules rules;

    terrain_list ground;        /* what can be marched on, the commonest first */
    const struct terrain *sea;  /* or NULL */
    const struct terrain *peak; /* or NULL */
    type_list troops;

    struct map map;
    int_list land; /* all connected */
    path_list rivers;
    path_list waterways;
    path_list roads; /* from each place but the first, in their order */

    LIST(struct draft_place) places; /* the capitals first, by side */
    int *nearest;                    /* for each cell of land, the place */
    int *distance;                   /* and the steps to it */
    int *homeland; /* under lines of supply, the side whose soil it is; else NULL */
    LIST(struct draft_force) forces;
};

/* From 0 to one less than `count`. */
int draft_roll(struct draft *draft, int count);

/* The steps, in order. */
bool draft_choose_terrain(struct draft *draft, struct error *err);
bool draft_choose_troops(struct draft *draft, struct error *err);
void draft_land(struct draft *draft);
void draft_rivers(struct draft *draft);
void draft_powers(struct draft *draft);
made_files draft_files(struct draft *draft);

/* Under lines of supply, the HQ that stands at this place in every army's list; or NULL. */
const struct unit_type *draft_hq(const struct draft *draft, int number);

/* Each at random, the commoner more often. */
const struct terrain *draft_any_ground(struct draft *draft);
const struct unit_type *draft_any_troops(struct draft *draft);

#endif
