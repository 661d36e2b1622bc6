/* The sections of a ruleset for railways, rivers that ships can sail, war afloat, and laurels. */
#ifndef WORLD_RULES_TRANSPORT_H
#define WORLD_RULES_TRANSPORT_H

#include "world/field.h"

/* The room that one man takes in a train or a ship. */
struct space_rules {
    fixed man;
    fixed artillery;
    fixed cavalry;
};

struct rail_rules {
    int speed;             /* cells a turn */
    int longest;           /* route */
    int capacity;          /* the spaces that a side's trains have in a turn */
    int per_manufacturing; /* and more for each point in its cities */
    int gang;              /* the men that it takes to wreck or repair */
    int mends;             /* the turns after which a wreck is made good unasked */
};

struct naval_rules {
    LIST(fixed) hits; /* the men that a point of strength kills, by the face of a die */
    int wreck;        /* the percentage of its men below which a ship or battery is lost */
    int range;        /* of a battery, in cells */
    fixed battery;    /* what its strength counts for against ships */
};

struct laurel_rules {
    fixed land;     /* for each casualty */
    int naval[2];   /* the share of that which a naval battle earns */
    int battery;    /* and more for each battery destroyed in one */
    int raid;       /* for each cell of hostile soil that is laid waste */
    int raid_cells; /* of a region that earn that; or 0 for all */
};

extern const struct record space_rules_record;
extern const struct record rail_rules_record;
extern const struct record naval_rules_record;
extern const struct record laurel_rules_record;

#endif
