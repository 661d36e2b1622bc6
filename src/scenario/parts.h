/* What the files of scenario/ share. */
#ifndef SCENARIO_PARTS_H
#define SCENARIO_PARTS_H

#include "scenario/origin.h"
#include "world/state.h"

enum { MOST_DEPOTS = 100000, MOST_RELATIONS = 500000 };

/* The whole ruleset that is shipped under this name, or lies in this file. */
cJSON *ruleset_load(struct arena *arena, struct origin *origin, const char *name,
                    struct error *err);

/* The whole ruleset that a scenario's "rules" stands for. */
cJSON *ruleset_resolve(struct arena *arena, struct origin *origin, const cJSON *rules,
                       struct error *err);

/* The keys of a side that banner_record leaves to others. */
extern const struct record side_entry_record;

/* Fills the tables of sides, their morale history and their relations. */
bool sides_read(struct world *world, struct origin *origin, const cJSON *scenario,
                struct error *err);

/* A force as it is gathered, with totals that spare going through its units for each new one. */
struct roll {
    struct force force;
    fixed stacking;
    fixed strength;
    bool ships;
    bool troops;
    int *said_on; /* for each column of a table, the first line that gave it a value */
};

/* The forces read so far. */
struct muster {
    struct world *world;
    struct reading reading;
    struct index force_keys; /* rolls by side and folded id, as a player must tell them apart */
    struct index force_ids;
    struct index unit_keys; /* by force and folded id */
    struct index unit_ids;
};

/* Sets a bare int. */
extern const struct field unit_count_field;

/* The roll of an earlier force that has this one's name, or NULL. */
struct roll *muster_find(struct muster *muster, const struct force *force);

/* Both check what they are given. A unit with no id is given one later. */
struct roll *muster_force(struct muster *muster, const struct force *force);
bool muster_units(struct muster *muster, struct roll *roll, struct unit model, int count);

bool muster_from_json(struct muster *muster, const cJSON *forces);
bool muster_from_table(struct muster *muster, struct arena *scratch, const char *text);
void muster_name_units(struct muster *muster);

#endif
