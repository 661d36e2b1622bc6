/* The section of a ruleset for battles on the field. */
#ifndef WORLD_RULES_FIELD_H
#define WORLD_RULES_FIELD_H

#include "world/field.h"

enum { BEST_DEFENCE = 4, LAST_RANK = 3, HIGHEST_WORK = 9 };

enum ground_kind {
    GROUND_OPEN,
    GROUND_WOOD,
    GROUND_HILL,
    GROUND_MARSH,
    GROUND_TOWN,
    GROUND_FORD,
    GROUND_WATER,
    GROUND_CRAG,
    GROUND_KINDS,
    PASSABLE_GROUNDS = GROUND_WATER,
};

enum attitude {
    ATTITUDE_NONE, /* left to the brigade */
    ATTITUDE_ASSAULT,
    ATTITUDE_ATTACK,
    ATTITUDE_DEFEND,
    ATTITUDE_LAST_DITCH,
    ATTITUDE_SKIRMISH,
    ATTITUDE_EVADE,
    ATTITUDES,
};

enum fighting { FIGHTING_FIRE, FIGHTING_MELEE };

extern const char *const attitude_names[];

struct going {
    int defence;
    int cost;
};

/* What the field of a terrain is made of, in percentages. The rest is open. */
struct land {
    const char *name;
    int share[GROUND_KINDS];
};

/* How a type of unit, or else an arm, behaves on the field. */
struct troop {
    const char *name;
    fixed fire; /* the strength of one man */
    fixed city; /* the same in a cell with a place; or 0 if it is no different */
    fixed melee;
    int range;      /* in spots */
    int pace;       /* what it can spend on steps in a round */
    fixed frontage; /* the spaces that a man takes */
    int rank;       /* unless it is told otherwise */
    bool slow;      /* it never has the best initiative */
};

/* The percentages that an attitude adds. */
struct bearing {
    int strength;
    int losses;
};

struct initiative_rules {
    int base;
    fixed quality; /* each is what a point of that takes off or, for fatigue, adds */
    fixed morale;
    fixed experience;
    fixed fatigue;
};

struct fire_rules {
    fixed deadliness; /* men hit in a round, as a percentage of strength */
    int luck;         /* the percentage by which the die moves that either way */
    int_list quality; /* the percentage that each grade adds to the men that it hits */
    int ammo;         /* used in a battle */
    int third_rank;   /* the percentage that it counts */
    int_list ground;  /* the percentage that each rating adds to a defender's strength */
    int wading;       /* and that a ford adds to an attacker's */
    int flank;
    struct bearing attitudes[ATTITUDES];
};

/* The chance of closing is in percent. */
struct close_rules {
    int chance;
    fixed quality;
    fixed morale;
    int assault;
    fixed deadliness;
};

struct fort_rules {
    int men;
    int turns; /* for each level that the work will have */
    int highest;
    fixed shelter; /* losses are divided by one and this much for each level */
};

struct surrender_rules {
    int after;  /* turns */
    int chance; /* percent, for each turn beyond */
};

struct field_rules {
    enum fighting fighting;
    struct going ground[PASSABLE_GROUNDS];
    int uneven; /* the percentage of spots that are a point better or worse than their kind */
    LIST(struct land) lands;
    LIST(struct troop) troops;
    int inches;    /* of a tabletop, to a spot */
    int entry;     /* rows */
    int approach;  /* the most rounds in which nobody strikes */
    int rounds;    /* of fighting, or of manoeuvre where there is none */
    int room;      /* the spaces of a spot */
    fixed overlap; /* how many times as long a line must be to overlap another */
    int retreat;   /* what a unit can spend on falling back */
    int gives_way; /* the percentage of a party's men, lost or broken, that ends the battle */
    int told;      /* the enemy's losses are known to the nearest so many men */
    struct initiative_rules initiative;
    struct fire_rules fire;
    struct close_rules close;
    struct fort_rules fort;
    struct surrender_rules surrender;
};

struct rules;
struct unit_type;

extern const struct record field_rules_record;

/* A terrain that is not listed has an open field. */
const struct land *field_land(const struct field_rules *rules, const char *terrain) NEVER_NULL;

/* By the type's name, or else its arm's. One that has neither cannot fight or move. */
const struct troop *field_troop(const struct field_rules *rules,
                                const struct unit_type *type) NEVER_NULL;

/* What the field tables cannot check. */
bool rules_check_field(const struct rules *rules, const char *path, struct error *err);

#endif
