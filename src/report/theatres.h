/*
 * A side's forces, grouped into parts of the map that are small enough to be read on a phone. They
 * depend on the view alone, so players whose forces are near each other share a picture.
 */
#ifndef REPORT_THEATRES_H
#define REPORT_THEATRES_H

#include "report/window.h"
#include "view/view.h"

struct theatre {
    int number; /* from 1 */
    struct window window;
    bool whole;                /* it is all of the map */
    const struct place *place; /* the nearest to its chief force, if it shows any */
};

typedef LIST(const struct theatre *) theatre_list;

struct theatres {
    force_list forces; /* those that a reader most wants to see come first */
    struct index by_cell;
    theatre_list all; /* never empty */
};

struct theatres theatres_find(struct arena *arena, const struct view *view);

/* The chief few that have a force of `command`, an index of ids; with none, of the whole side. */
theatre_list theatres_of(struct arena *arena, const struct theatres *theatres,
                         const struct index *command, int most);

#endif
