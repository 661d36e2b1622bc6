/* The words in which a preset is written: how each is read, and how it is put to a player. */
#ifndef WORLD_RALLY_WORDS_H
#define WORLD_RALLY_WORDS_H

#include "world/rules_rally.h"

/* Each ends in NULL. */
extern const char *const moment_names[];
extern const char *const figure_names[];
extern const char *const effect_names[];

/* Each reads the `text` that its second argument begins with. The error does not quote it. */
bool words_read_moments(struct reading *reading, struct clause *clause);
bool words_read_amount(struct reading *reading, struct amount *amount, const struct preset *preset);
bool words_read_proviso(struct reading *reading, struct proviso *proviso,
                        const struct preset *preset);
bool words_read_effect(struct reading *reading, struct effect *effect, const struct preset *preset);

/* "at the end of each round"; "2d6 plus its move"; "it is routed and it is not cavalry". */
const char *words_for_moments(struct arena *arena, unsigned moments) NEVER_NULL;
const char *words_for_amount(struct arena *arena, const struct amount *amount) NEVER_NULL;
const char *words_for_provisos(struct arena *arena, const struct preset *preset,
                               proviso_list provisos) NEVER_NULL;

/* "it becomes routed and flees 12 inches", or that nothing happens. */
const char *words_for_effects(struct arena *arena, const struct preset *preset,
                              effect_list effects) NEVER_NULL;

/* "d6", "2d10", "2 average dice". */
const char *words_for_dice(struct arena *arena, const struct summand *term) NEVER_NULL;

#endif
