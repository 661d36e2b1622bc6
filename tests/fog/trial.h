/*
 * A trial plays a generated game twice, the second time with a secret changed, and compares every
 * byte that one side receives for as long as it has an alibi (fog/alibi.h).
 */
#ifndef TESTS_FOG_TRIAL_H
#define TESTS_FOG_TRIAL_H

#include "fog/secrets.h"

struct parcel {
    const char *name;
    struct bytes contents;
};

/* One of the two games, as the viewer meets it. */
struct game {
    const struct medium *medium;
    struct world *world; /* the present one, with its last turn's events */
    int viewer;
    int seed;
    const struct leak *leak;
    LIST(struct parcel) received; /* since they were last compared */
    void *state;                  /* the medium's */
};

/* A way to play. Each step adds what the viewer gets to `received`. */
struct medium {
    bool looks_afresh; /* opening a game has every side look around */
    void (*open)(struct game *game);
    void (*write)(struct game *game, int side, text_list orders);
    void (*ask)(struct game *game, text_list probes); /* the viewer's, which are never filed */
    order_list (*play)(struct game *game);            /* gives the orders that counted */
};

/* The engine and the writers of reports, called directly; and the host, by mail. */
extern const struct medium at_the_desk;
extern const struct medium by_post;

void game_receive(struct game *game, const char *name, struct bytes contents);

/* A fault put in on purpose, to show that it would be found. Any part may be NULL. */
struct leak {
    void (*after_turn)(struct world *world, int viewer);
    const char *(*refusal)(const struct world *world, const char *typed, const char *problem);
    struct bytes (*enclosure)(const struct world *world); /* by post, with a copy of each report */
};

struct plan {
    const char *ruleset; /* for `galloper generate`; NULL for the games of random_game.h */
    const struct medium *medium;
    int turns;                              /* at most */
    const struct leak *leak;                /* or NULL */
    void (*onlooker)(struct parcel parcel); /* is shown what has been compared; or NULL */
    bool rail;   /* the games of random_game.h have railways, a river and gunnery */
    bool armies; /* or the rules for armies */
    bool melee;  /* or close combat */
};

struct tally {
    int trials;
    int compared;           /* trials in which a turn was, and the true worlds differed */
    int turns;              /* such turns */
    int same_chit;          /* of those, where something in sight differed */
    int by_secret[SECRETS]; /* as `compared` */
    long long bytes;
};

/* The secret is `seed % SECRETS`. Gives the first difference in what the viewer received, or NULL.
 */
const char *trial_run(struct plan plan, int seed, struct tally *tally);

#endif
