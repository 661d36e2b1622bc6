/* What the files of engine/intel/ share. */
#ifndef ENGINE_INTEL_LOOKOUT_H
#define ENGINE_INTEL_LOOKOUT_H

#include "engine/intel/intel.h"

/* A chit that a side has newly seen. */
struct news {
    int side;
    int whose;
    const char *chit;
    int at;
    int number;    /* in the order of sighting */
    bool screened; /* only the cavalry there could be seen */
};

struct lookout {
    LIST(struct news) news;
    int_list cells; /* room for grid_cells_within */

    /* A side or cell that holds the present mark has been dealt with. */
    int mark;
    int *side_marks;
    int *cell_marks;
};

struct lookout *lookout_of(struct turn *turn) NEVER_NULL;

/* intel.detect: shows a side as much as it can see of a cell in range, which may be its cavalry. */
void intel_look_at(struct turn *turn, int side, int cell);
void intel_show_cavalry(struct turn *turn, int side, int cell);

/* army.conceal and recon.cover: the units that show themselves to a side which sees their cell. */
void intel_glimpse(struct turn *turn, int side, int cell, bool screened);
void intel_forget_units(struct turn *turn);

/* intel.reveal: tells each side in the force's cell what it has learnt of the others there. */
void intel_reveal(struct turn *turn, const struct marcher *marcher);

static inline bool keeps_watch(const struct turn *turn, int side)
{
    return side != NOBODY && (!turn->rehearsal || turn->rehearsal->side == side);
}

#endif
