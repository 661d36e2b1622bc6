/*
 * Whether a side could have told two worlds apart. It is judged by geometry from the true worlds,
 * the orders and the forces' movements. It uses no view, no sighting and no code of engine/intel/,
 * and of the side's own things only where they were, so a leak cannot excuse itself.
 * docs/architecture.md gives the argument.
 */
#ifndef TESTS_FOG_ALIBI_H
#define TESTS_FOG_ALIBI_H

#include "engine/engine.h"

/* One turn of one world. */
struct passage {
    const struct world *before;
    order_list orders;
    const struct world *after; /* with the turn's events */
};

/* Whether the worlds agree in what the rules tell the viewer at any distance. */
bool same_news(const struct world *one, const struct world *other, int viewer);

enum alibi {
    NO_ALIBI,     /* the side may have seen or felt a difference */
    OUT_OF_SIGHT, /* nothing that it could have seen differed at all */
    SAME_CHIT,    /* something in sight differed, but stood still and showed the same face */
};

enum alibi alibi_for(struct passage one, struct passage other, int viewer);

/*
 * Whether nothing at all, of any side, was within sight of the cell. What is put there can then
 * change nothing elsewhere, so there is an alibi even if it turns out that something did change.
 */
bool is_remote(struct passage passage, int cell);

#endif
