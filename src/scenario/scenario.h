/*
 * From a scenario's files to a world. Whatever is wrong with one is refused with the file's name,
 * the line or JSON path, and where it can be guessed, the mend.
 */
#ifndef SCENARIO_SCENARIO_H
#define SCENARIO_SCENARIO_H

#include "base/file.h"
#include "world/state.h"

struct scenario {
    const char *path;    /* of its JSON, as errors name it */
    const cJSON *json;   /* with its ruleset, its maps and its tables but the forces merged in */
    struct world *world; /* arranged, but no side has looked around yet */
};

/* `name` is a shipped scenario, a folder with a scenario.json, or a JSON file. */
bool scenario_load(struct arena *arena, const char *name, struct scenario *scenario,
                   struct error *err);

/* The same from JSON at hand. The files that it names are sought in `folder`. */
bool scenario_from_json(struct arena *arena, const cJSON *json, const char *folder,
                        struct scenario *scenario, struct error *err);

/*
 * The same from a mail's files, whose names match in any letter case; the disk is never touched.
 * The scenario is scenario.json, or else the only JSON file that has a "map".
 */
bool scenario_from_files(struct arena *arena, file_list files, struct scenario *scenario,
                         struct error *err);

text_list scenario_shipped_names(struct arena *arena);

/* What a game master would want to know, though it is no fault. A few of each kind at most. */
text_list scenario_warnings(struct arena *arena, const struct scenario *scenario);

#endif
