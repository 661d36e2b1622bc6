/* Whole games played by bots, to see how a scenario goes. */
#ifndef PLAY_SIMULATION_H
#define PLAY_SIMULATION_H

#include "world/state.h"

struct simulation {
    int games;
    int turns; /* after which a game is left unfinished */
    const char *seed;
    /* Is told of each turn that has been played; may be NULL. */
    void (*watch)(const struct simulation *simulation, int game, const struct world *world);
};

/* One game's dice and its bots' temper both come from the seed and the game's number. */
cJSON *simulation_run(struct arena *arena, const struct world *start,
                      const struct simulation *simulation, struct error *err);

#endif
