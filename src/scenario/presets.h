/* Presets that a ruleset names. They are written out in it, so that a campaign keeps its own. */
#ifndef SCENARIO_PRESETS_H
#define SCENARIO_PRESETS_H

#include "base/json.h"
#include "scenario/origin.h"

/*
 * Puts each preset that `patch` names in its name's place, and clears its way in `base`, the rules
 * that it is to be merged into, if any. With no `origin`, only shipped presets can be named.
 */
bool presets_write_out(struct arena *arena, struct origin *origin, cJSON *patch, cJSON *base,
                       const char *path, struct error *err);

#endif
