/*
 * A random playable scenario, as the files of a folder. The same wish gives the same bytes on every
 * machine. Terrains and unit types are chosen by their properties, so any ruleset will do.
 */
#ifndef SCENARIO_GENERATE_H
#define SCENARIO_GENERATE_H

#include "base/error.h"
#include "base/list.h"

/* The numbers are within a scenario's limits, and there are two sides or more. */
struct wish {
    int sides;
    int units;
    int width;
    int height;
    const char *rules; /* a shipped name, a JSON file, or NULL for the first that is shipped */
    const char *seed;
};

struct made_file {
    const char *name;
    const char *text;
};

typedef LIST(struct made_file) made_files;

bool scenario_generate(struct arena *arena, struct wish wish, made_files *files, struct error *err);

#endif
