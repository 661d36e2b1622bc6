/* What the files that read an outcome share. */
#ifndef PLAY_OUTCOME_PARTS_H
#define PLAY_OUTCOME_PARTS_H

#include "engine/tabletop/tabletop.h"

/* A side in a battle, one of its forces, or a unit of that. */
struct subject {
    const char *name;
    int army;
    int side;
    const struct force *force; /* NULL for a side */
    const struct unit *unit;   /* NULL for a side or a force */
};

struct loss {
    struct subject subject;
    int amount;
    bool in_men; /* and not in percent */
};

typedef LIST(struct loss) loss_list;

/* A new one is blank. */
struct toll *outcome_toll(struct arena *arena, struct outcome *outcome,
                          const struct unit *unit) NEVER_NULL;

/* Whether it can be taken, and beside the earlier ones. */
bool loss_check(loss_list earlier, const struct loss *loss, struct error *err);

/* Units' own losses come first, and a force's or a side's falls on what they leave. */
bool losses_share_out(const struct engagement *battle, loss_list losses, struct outcome *outcome,
                      struct error *err);

#endif
