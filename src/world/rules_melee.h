/* The section of a ruleset for close combat, and what it makes of each type of unit. */
#ifndef WORLD_RULES_MELEE_H
#define WORLD_RULES_MELEE_H

#include "world/rules_field.h"

enum { MOST_STANDS = 100, MOST_FATIGUE_POINTS = 1000, MOST_HITS = 10000 };

enum troop_type {
    UNTYPED,
    KNIGHT_FOOT,
    HEAVY_FOOT,
    SUBHEAVY_FOOT,
    MEDIUM_FOOT,
    LIGHT_FOOT,
    SKIRMISH_FOOT,
    CATAPHRACTS,
    HEAVY_KNIGHTS,
    MEDIUM_KNIGHTS,
    HEAVY_CAVALRY,
    LIGHT_CAVALRY,
    CAMELRY,
    TROOP_TYPES,
};

enum morale_class { UNCLASSED, MORALE_A, MORALE_B, MORALE_C, MORALE_D, MORALE_E };

/* Each is more of an obstacle than the last. */
enum water {
    NO_WATER,
    WATER_STREAM,
    WATER_MINOR,
    WATER_MODERATE,
    WATER_MAJOR,
    WATER_IMPASSABLE,
    WATERS,
};

/* melee.morale: why a unit checks. The options put the last two into the list. */
enum check_cause {
    MET_FIERCE,
    RIDDEN_DOWN,
    WORN_AGAINST_FRESH,
    OUTFLANKED,
    BESTED,
    GALLED,
    WADING,
    IN_THE_ROUGH,
    CHECK_CAUSES,
};

/* What an army is mostly made of, when it chooses terrain. */
enum army_kind { OF_HORSE, OF_CLOSE_FOOT, OF_LOOSE_FOOT, OF_SHOOTERS, ARMY_KINDS };

/* Each ends in NULL. */
extern const char *const troop_type_names[];
extern const char *const morale_class_names[];
extern const char *const water_names[];
extern const char *const check_cause_names[];

static inline bool is_mounted(enum troop_type type)
{
    return type >= CATAPHRACTS;
}

static inline bool is_close_foot(enum troop_type type)
{
    return type >= KNIGHT_FOOT && type <= SUBHEAVY_FOOT;
}

static inline bool is_loose_foot(enum troop_type type)
{
    return type >= MEDIUM_FOOT && type <= SKIRMISH_FOOT;
}

static inline bool is_formed_foot(enum troop_type type)
{
    return type >= KNIGHT_FOOT && type <= LIGHT_FOOT;
}

/* From a row that has one for each troop type. */
static inline int factor_against(int_list factors, enum troop_type type)
{
    return factors.at[type - KNIGHT_FOOT];
}

struct troop_row {
    int_list factors;
    int stands; /* of a unit whose type gives none */
    int price;  /* of a stand */
};

struct class_row {
    int worn;       /* at so many fatigue points */
    int worn_early; /* the same, under melee.early-wear */
    int needs;      /* to pass a check */
    int price;      /* added to a stand's */
};

struct weapon {
    const char *name;
    int range;
    int volleys; /* in a battle */
    int_list factors;
    int armour; /* melee.bow-armour: the factor against heavy foot; 0 if it is no different */
    int price;  /* added to a stand's */
};

/* A unit type's part. Once the rules are read, nothing that `usual` can supply is left out. */
struct harness {
    enum troop_type troop;
    int stands;
    enum morale_class morale_class;
    const char *weapon_name;
    const struct weapon *weapon; /* or NULL */
    bool fierce;
    enum troop_type on_foot; /* UNTYPED if it may not dismount */
    bool dismounted;         /* it is raised to fight on foot */
    int limit;               /* the most stands of it that a side may raise; or 0 */
};

struct usual_harness {
    enum troop_type foot;
    enum troop_type horse;
    enum morale_class morale_class;
    const char *weapon; /* of a type that has `missile` */
};

struct strike_modifiers {
    int charge;
    int flank;
    int uphill; /* against foot on higher ground or behind works */
    int loose;  /* for loose foot in the rough */
    int horse;  /* for mounted troops in it */
    int worn;
    int bank;   /* river.minor */
    int wading; /* river.moderate */
};

struct strike_rules {
    int die;
    int_list hits; /* for a hundred stands, by the total, from 1 */
    int like;      /* melee.heavy-horse: the factor */
    struct strike_modifiers modifiers;
};

struct shooting_rules {
    int die;
    int cover; /* added to the factor, against a unit in a wood, a town or works */
    int moved; /* and for shooters who have */
};

struct check_modifiers {
    int fatigue; /* for each point */
    int flank;
    int support;
    int leader;
    int works;
    int bank;  /* river.minor */
    int rough; /* melee.rough */
};

struct check_rules {
    int dice;
    int die;
    int routs;   /* a unit that fails by so much */
    int support; /* how far it reaches, in spots */
    LIST(enum check_cause) order;
    struct check_modifiers modifiers;
};

struct price_rules {
    int unit;
    int leader;
};

struct scale_rules {
    int stands;
    int formed; /* the stands of formed foot */
    int counts; /* how many a stand counts as */
    int support[2];
    int limits[2];
    struct price_rules prices;
};

struct water_rules {
    enum water usual;
    bool unopposed; /* an impassable river can be crossed where nobody defends it */
    int die;
    int fords;    /* up to this roll */
    int least[2]; /* and at least this share of the length */
};

typedef LIST(enum ground_kind) ground_list;

struct offer_rules {
    int die;
    int stays;   /* from this roll */
    int size[2]; /* of a piece: its width and depth */
    ground_list by[ARMY_KINDS];
};

struct melee_options {
    bool pair_off;
    bool small_scale;
    bool waters[WATERS];
    bool fords;
    bool heavy_horse;
    bool retain;
    bool neutral;
    bool removal;
    bool dismount;
    bool rough;
    bool early_wear;
    bool horse_first;
    bool bow_armour;
};

struct melee_rules {
    struct melee_options options;
    struct troop_row troops[TROOP_TYPES];
    struct class_row classes[MORALE_E + 1];
    LIST(struct weapon) weapons;
    struct usual_harness usual;
    ground_list rough_ground;
    fixed toll; /* the percentage of a stand's men that a hit takes */
    int rest;   /* the fatigue points shed at a close */
    struct strike_rules strike;
    struct shooting_rules shoot;
    struct check_rules morale;
    struct price_rules prices;
    struct scale_rules scale;
    struct water_rules water;
    struct offer_rules terrain;
};

extern const struct record melee_rules_record;

/* What the field tables cannot check. It also completes the unit types and the order of checks. */
bool rules_settle_melee(struct reading *reading, struct rules *rules, const char *path);

/* melee.strike: what so many stands score with this total of factor, modifiers and die. */
int strike_hits(const struct strike_rules *rules, int total, int stands);

static inline bool melee_chooses_terrain(const struct melee_rules *rules)
{
    return rules->options.retain || rules->options.neutral || rules->options.removal;
}

/* In spots, with melee.small-scale. */
int support_reach(const struct melee_rules *rules);

/* A kind that is switched off counts as the next lesser that is on; NO_WATER as the usual. */
enum water water_counts_as(const struct rules *rules, enum water kind);

#endif
