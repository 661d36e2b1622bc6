/*
 * The true world, of which no player may learn but through a view. orders/, report/, staff/ and
 * view/ must not reach this header, save view/build.c and staff/imagine.c; see tests/layers.sh.
 */
#ifndef WORLD_STATE_H
#define WORLD_STATE_H

#include "world/side.h"

struct devastation {
    int at;
    int turn;
};

/* Kept only where it is not as it was at the start. */
struct track {
    int at;
    int owner;
    int wrecked; /* the turn, or 0 */
};

struct track track_at_start(const struct map *map, int cell);

typedef LIST(struct side *) side_list;

struct world {
    struct arena *arena;
    const struct setting *setting;
    const char *source; /* the JSON that the setting was read from */
    int turn;           /* how many have run */

    /* The tables, each in the order of its keys. */
    side_list sides; /* by number */
    LIST(struct relation *) relations;
    LIST(struct morale_change *) history;
    LIST(struct holding *) holdings; /* beside setting->places */
    LIST(struct incident *) incidents;
    force_list forces; /* with those that have yet to arrive */
    unit_list units;
    LIST(struct depot *) depots;
    LIST(struct work *) works;
    LIST(struct devastation *) devastation;
    LIST(struct track *) tracks;
    LIST(struct sighting *) sightings;
    identified_list identified;

    event_list events; /* of the last turn, as they happened */

    struct index force_named;
    struct index depot_at;
    struct index devastation_at;
    struct index track_at;
};

/* One of the world's lists, for whatever saves or loads them all. */
struct table {
    const char *name;
    const struct record *record;
    size_t offset;
    int (*compare)(const void *, const void *);
};

/* Ends with a zeroed entry. A table comes after those that it refers to. */
extern const struct table world_tables[];

typedef LIST(void *) row_list;

row_list table_rows(const struct world *world, const struct table *table);
void *table_add_row(struct world *world, const struct table *table) NEVER_NULL;
const struct table *table_named(const char *name);

/* A world with a setting and empty tables. `scenario` is as for setting_read. */
struct world *world_new(struct arena *arena, const cJSON *scenario, struct error *err);
struct world *world_from_source(struct arena *arena, const char *source, struct error *err);

/*
 * Call this after filling the tables. It sorts them, so that the order of a file's rows can decide
 * nothing, checks that they fit together, and works out the indexes and each side's share.
 */
bool world_arrange(struct world *world, struct error *err);

/* Call this after play: it drops what was destroyed or forgotten, and arranges the rest. */
bool world_tidy(struct world *world, struct error *err);

/* For an arranged world from outside the engine: no side has a name that another could coin. */
bool world_check_names(const struct world *world, struct error *err);

struct holding *world_holding(const struct world *world, const struct place *place);

/*
 * Whoever holds all of a region's capitals, or all its places if it has none; NOBODY if they are
 * divided. While none of those has changed hands, an owner that the scenario named keeps it.
 */
int world_region_holder(const struct world *world, const struct region *region);

/* Those of which the side is the holder, in no order. Its share of the holdings must be current. */
region_list world_regions_held(struct arena *arena, const struct world *world, int side);

/* city.pillage: the last turn in which the region pays no tax, or 0 if it was never pillaged. */
int world_pillaged_until(const struct world *world, const struct region *region);

/* What its places are worth, and its laurels where the scenario counts them. */
int world_points(const struct world *world, int side);
bool world_has_ended(const struct world *world);

#endif
