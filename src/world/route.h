/* A force's route: the steps that it has still to take. */
#ifndef WORLD_ROUTE_H
#define WORLD_ROUTE_H

#include "world/map.h"

enum step_kind { STEP_MARCH, STEP_FORAGE, STEP_DEVASTATE, STEP_LAND, STEP_DROP };

struct step {
    enum step_kind kind;
    int cell;         /* that a march enters, or where a fleet lands its troops */
    fixed points;     /* MP that a pause has still to last */
    const char *unit; /* that it drops */
};

typedef LIST(struct step) step_list;

/* As it is stored: "0102 forage:2 0103 drop:Legio%20I land:3:0204". */
const char *route_words(struct arena *arena, const struct map *map, step_list route);
bool route_from_words(struct arena *arena, const struct map *map, const char *words,
                      step_list *route, struct error *err);

/* Where it ends, for a force that stands at `start`. */
int route_end(step_list route, int start);

/* The cell that it enters next, if no pause comes first; else NOWHERE. */
int route_next_cell(step_list route);

/* The cell of its first landing, or NOWHERE. */
int route_landing(step_list route);

#endif
