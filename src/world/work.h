/* Field works, and the part of a unit that says where it stands on a field and what it was told. */
#ifndef WORLD_WORK_H
#define WORLD_WORK_H

#include "world/rules_field.h"
#include "world/spot.h"

/* A direction that may be left unsaid: 1 more than the direction. */
enum aspect { ASPECT_NONE, ASPECT_ALL_ROUND = DIRECTIONS + 1 };

extern const char *const aspect_names[];

static inline enum aspect aspect_of(enum direction direction)
{
    return (enum aspect)(direction + 1);
}

static inline bool is_direction(enum aspect aspect)
{
    return aspect != ASPECT_NONE && aspect != ASPECT_ALL_ROUND;
}

static inline enum direction direction_in(enum aspect aspect)
{
    return (enum direction)(aspect - 1);
}

/* What a unit is to do on the field of one cell. They are forgotten when it leaves that cell. */
struct instructions {
    int at; /* or NOWHERE */
    int post;
    enum aspect face;
    int aim;
    enum aspect build;
    int dug; /* the turns that it has spent on that work */
};

static const struct instructions NO_INSTRUCTIONS = {.at = NOWHERE};

/* fort.build. It shelters whoever stands there, and `side` says only who knows of it from afar. */
struct work {
    int at;
    int spot;
    enum direction facing;
    int side;
    int level;
};

extern const struct record work_record;

/* In the order of the table's keys. */
int work_compare(const struct work *a, const struct work *b);

#endif
