/* Changes to a world that leave one side's own things, and its memory, as they were. */
#ifndef TESTS_FOG_SECRETS_H
#define TESTS_FOG_SECRETS_H

#include "support/random_game.h"

struct meddler {
    struct world *world;
    int viewer;
    struct random random;
    const char *reordered;      /* a force that is to get other orders, or NULL */
    const char *stilled;        /* a force that is to hold in both games, or NULL */
    const struct force *hermit; /* one that was added where it can affect nobody, or NULL */
    int silent; /* a side that sends idle orders in one game and none in the other, or NOBODY */
};

struct secret {
    const char *name;

    /* False if it found nothing to change. The caller then tidies the world. */
    bool (*change)(struct meddler *meddler);
};

enum { SECRETS = 21 };

extern const struct secret secrets[SECRETS];

#endif
