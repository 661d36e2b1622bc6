/*
 * What everybody knows of a campaign and play never changes: its rules, its map, who takes part,
 * the places as they stood at the start, and how it is won. Nothing here is secret.
 */
#ifndef WORLD_SETTING_H
#define WORLD_SETTING_H

#include "world/calendar.h"
#include "world/map.h"

enum { SCENARIO_FORMAT = 1, MOST_SIDES = 5000, MOST_PLACES = 100000, MOST_REGIONS = 100000 };

typedef LIST(const struct region *) region_list;

/* A side as the others know it. Its number is its place in `sides`, which is in order of id. */
struct banner {
    const char *id;
    const char *name;
    const char *people;  /* or NULL */
    const char *colour;  /* one of the palette's, by name; or NULL */
    const char *code;    /* the "US" of "US14IN"; or NULL */
    region_list regions; /* those whose first owner it is */
};

struct place {
    const char *id;
    int at;
    int first_owner;
    bool capital;
    bool port;
    int manufacturing;
    const char *people; /* or NULL */
    int points;
    int walls;
    LIST(const struct unit_type *) recruits;
    fixed levy;      /* the stacking that it can raise in a year */
    bool industrial; /* its recruits come of its manufacturing, and serve only on home soil */
};

typedef LIST(const struct place *) place_list;

struct region {
    const char *id;
    int first_owner;
    int tax;
    place_list places; /* in order of id */
};

/* A side wins when all that one of its conditions names is true. */
struct condition {
    int side;
    place_list hold;
    int points;
    int laurels;
    int morale;       /* its own political morale is at least this */
    int enemy_morale; /* no hostile side's is above this; -1 if not named */
};

struct victory {
    bool possible;
    int last_turn;         /* or 0 */
    int laurels_per_point; /* or 0, if only places give points */
    LIST(struct condition) conditions;
};

struct setting {
    const char *title;
    struct rules rules;
    struct date start;
    struct map map;
    LIST(struct banner) sides;
    LIST(struct place) places; /* in order of id */
    LIST(struct region) regions;
    bool ports; /* there are some */
    bool money; /* a side has a treasury, or a region pays tax */
    struct victory victory;
    struct index side_names; /* by folded id */
    struct index place_names;
};

/* The keys of an entry of "sides", "places" and "regions". */
extern const struct record banner_record;
extern const struct record place_record;
extern const struct record region_record;

/* Reads these parts of a scenario, whose "rules" must be a whole ruleset. */
const struct setting *setting_read(struct arena *arena, const cJSON *scenario, struct error *err);

/* Names are matched as text_fold matches them. A cell may go by its place's name. */
bool setting_find_side(const struct setting *setting, const char *name, int *side,
                       struct error *err);
bool setting_find_place(const struct setting *setting, const char *name, const struct place **place,
                        struct error *err);
bool setting_find_cell(const struct setting *setting, const char *name, int *cell,
                       struct error *err);

/* NULL for NOBODY. */
const char *setting_side_id(const struct setting *setting, int side);

/* "Capua (0712)", or just the label. */
const char *setting_cell_name(struct arena *arena, const struct setting *setting, int cell);

struct date setting_date(const struct setting *setting, int turn);
enum season setting_season(const struct setting *setting, int turn);
int setting_turns_in(const struct setting *setting, int months);

/* supply.devastate: whether all devastation lifts as this turn opens. */
bool setting_land_recovers(const struct setting *setting, int turn);

#endif
