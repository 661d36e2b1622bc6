/* The results from the tabletop that are known as a turn is played, and which battles need one. */
#ifndef PLAY_RESULTS_H
#define PLAY_RESULTS_H

#include "engine/tabletop/tabletop.h"

/* The result of a battle that is left to the dice. */
#define RESULT_ROLLED "ROLL"

struct known_result {
    const char *mark; /* of its battle; with NULL, it is for the next battle in the cell `at` */
    int at;
    const char *text;

    /* Set in play. */
    bool used;
    const char *plain; /* the text as it is kept; NULL if it does not fit the battle */
    const char *flaw;  /* and why not. The battle is then rolled */
};

struct results {
    struct arena *arena;
    const struct setting *setting;
    LIST(struct known_result) known;

    /*
     * A battle with no result is awaited if each army has this stacking, and people play a side in
     * it. With 0 none is.
     */
    int least;
    const bool *peopled; /* by side */

    bool rolls_the_rest; /* those that would be awaited are only listed, and the turn goes on */
    LIST(const struct engagement *) rolled;

    struct tabletop tabletop;
};

/* For the dice of the turn. NULL if every battle is left to them. */
struct tabletop *results_tabletop(struct results *results);

/* After play: fails with the first result that did not fit its battle, or that had none. */
bool results_all_fitted(const struct results *results, struct error *err);

/* "Capua (0712), Carthage against Rome" */
const char *engagement_title(struct arena *arena, const struct setting *setting,
                             const struct engagement *battle);

#endif
