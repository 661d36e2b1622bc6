/* The ways that a force could go from one cell, nearest first, by what its side knows. */
#ifndef STAFF_SURVEY_H
#define STAFF_SURVEY_H

#include "base/heap.h"
#include "view/view.h"

struct reach {
    int cell;
    fixed points; /* the MP that the way takes */
    fixed effort; /* and with what hunger and danger add, by which it was chosen */
    int steps;
    const struct reach *before; /* NULL at the start */
    bool settled;
};

/*
 * What a step into the cell adds to its effort; or less than 0 if the way cannot go on from there.
 */
typedef fixed hardship(const void *judge, int cell, fixed points);

struct survey {
    struct arena *arena;
    const struct view *view;
    struct gait gait;
    hardship *hardship;
    const void *judge;

    LIST(const struct reach *) found; /* in order of effort */
    struct index reaches;             /* by cell */
    heap open;
};

/* The first five members must be set. */
void survey_begin(struct survey *survey, int from);

/* Finds the next nearest cell; NULL when there are no more. */
const struct reach *survey_next(struct survey *survey);

#endif
