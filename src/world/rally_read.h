/* Reading the short texts of a preset, in the words of rally_words.h. */
#ifndef WORLD_RALLY_READ_H
#define WORLD_RALLY_READ_H

#include "world/rules_rally.h"

/* Each reads the `text` that its second argument begins with. The error does not quote it. */
bool words_read_moments(struct reading *reading, struct clause *clause);
bool words_read_amount(struct reading *reading, struct amount *amount, const struct preset *preset);
bool words_read_proviso(struct reading *reading, struct proviso *proviso,
                        const struct preset *preset);
bool words_read_effect(struct reading *reading, struct effect *effect, const struct preset *preset);

#endif
