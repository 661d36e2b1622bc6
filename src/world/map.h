/* The ground, which every side knows and play does not change. */
#ifndef WORLD_MAP_H
#define WORLD_MAP_H

#include "base/index.h"
#include "world/rules.h"
#include "world/spot.h"

enum { MAP_LIMIT = 1000, WATER_BITS = 4 };

struct cell {
    const struct terrain *terrain;
    const struct place *place;   /* or NULL */
    const struct region *region; /* or NULL */
    uint8_t rivers;              /* a bit for each direction in which one is crossed */
    uint8_t rails;               /* and for each in which track leads on */
    uint8_t waterways;           /* and a river that ships can sail */
    bool road;
    uint32_t waters;             /* WATER_BITS for each direction: what its river counts as */
    const struct place *station; /* the nearest place, on a map with track; or NULL */
};

static inline bool map_has_link(unsigned links, enum direction direction)
{
    return links >> direction & 1;
}

/* A name that pictures write on the map, as a river's or a sea's. It is no part of play. */
struct inscription {
    const char *text;
    int at;
};

typedef LIST(struct inscription) inscription_list;

struct map {
    struct grid grid;
    struct cell *cells;
    char *labels; /* one for each cell, `label_size` bytes apart */
    size_t label_size;
    text_list column_labels;
    text_list row_labels;
    struct index columns; /* a folded label to the first cell's label in that column */
    struct index rows;
    const char *separator; /* folded */
    int_list track;        /* the cells that have some */
    inscription_list names;
    bool has_waterways;
    enum water counts_as[WATERS]; /* by water_counts_as */
    bool barriers;                /* it has impassable rivers, and only bridges cross them */
    struct index fields;          /* by cell: the marks of a field that is drawn, row after row */
};

/* Reads the scenario's "map". The setting being read must have its rules and this map. */
bool map_read(struct reading *reading, struct map *map, const cJSON *json, const char *path);

/* Reads its "regions", a drawing of their marks. `marks` leads from a character to a region. */
bool map_read_regions(struct map *map, const struct index *marks, const cJSON *rows,
                      const char *path, struct error *err);

typedef LIST(int_list) path_list;

/* For map_read. */
bool map_lay_railways(struct reading *reading, struct map *map, path_list paths, const char *path);
bool map_lay_waterways(struct reading *reading, struct map *map, path_list paths, const char *path);

/* Once the places stand in their cells. Of two as many steps off, the straighter line decides. */
void map_find_stations(struct map *map);

/* NULL for NOWHERE. */
static inline const char *map_label(const struct map *map, int cell)
{
    return cell == NOWHERE ? NULL : map->labels + (size_t)cell * map->label_size;
}

/* The cell with this label, folded by text_fold, or NOWHERE. */
int map_find(const struct map *map, const char *key);

/* Names the cells by number, or by these texts if both lists have some. For map_read. */
bool map_make_labels(struct arena *arena, struct map *map, text_list columns, text_list rows,
                     const char *separator, struct error *err);

/* The cell that a march this way enters, or NOWHERE if the ground forbids it. */
int map_step(const struct map *map, int from, enum direction direction);
bool map_crosses_river(const struct map *map, int from, enum direction direction);

/* What a river counts as in close combat: on one side of a cell, and across a step. */
enum water map_water_on(const struct map *map, int cell, enum direction direction);
enum water map_water_crossed(const struct map *map, int from, enum direction direction);

/* move.cost and move.train, for a step that map_step allows. */
fixed map_step_cost(const struct map *map, const struct move_rules *rules, int from,
                    enum direction direction, enum season season, bool with_train);

enum element {
    BY_LAND,
    BY_SEA,    /* on navigable terrain, in ports, and along waterways */
    BY_EITHER, /* move.leader: by land, and to sea from a port */
};

/* How a force travels. */
struct gait {
    enum element element;
    bool with_train;
    bool bridged; /* it crosses rivers by pontoon */
};

/* Whether a ship there is on open water or a waterway, and so needs no port. */
bool map_floats(const struct map *map, int cell);

bool map_has_port(const struct map *map, int cell);
bool map_can_stand(const struct map *map, int cell, enum element element);

/* As map_step and map_step_cost, in any element. Whose a port is, the map does not know. */
int map_way(const struct map *map, int from, enum direction direction, enum element element);
fixed map_way_cost(const struct map *map, const struct move_rules *rules, int from,
                   enum direction direction, enum season season, struct gait gait);

#endif
