/*
 * A ruleset: which mechanisms are on, and every number that they use. A section that is left out
 * is all zeros, and its mechanism is off; so a ruleset that a campaign stored still reads when the
 * engine has learnt more. docs/reference/ruleset-keys.md explains each key.
 */
#ifndef WORLD_RULES_H
#define WORLD_RULES_H

#include "world/grid.h"
#include "world/rules_armies.h"
#include "world/rules_field.h"
#include "world/rules_lines.h"
#include "world/rules_melee.h"
#include "world/rules_rally.h"
#include "world/rules_transport.h"

enum season { SUMMER, WINTER, SEASONS };
enum arm {
    ARM_INFANTRY,
    ARM_CAVALRY,
    ARM_ARTILLERY,
    ARM_TRAIN,
    ARM_HQ,
    ARM_SHIP,
    ARM_MILITIA,
    ARM_ENGINEER,
    ARM_BATTERY,
    ARM_FORTIFICATION,
    ARMS
};
enum echelon { ECHELON_CORPS, ECHELON_ARMY };
enum weight { WEIGHT_LIGHT, WEIGHT_HEAVY };
enum supply_kind { SUPPLY_NONE, SUPPLY_FORAGE, SUPPLY_LINES };
enum battle_kind { BATTLE_NONE, BATTLE_ODDS, BATTLE_FIELD };
enum morale_track { POLITICAL, MILITARY, MORALE_TRACKS };

extern const char *const arm_names[];
extern const char *const morale_track_names[];

/* A fraction such as a third, which no decimal can give: [1, 3]. */
typedef int ratio[2];

static inline fixed ratio_of(const ratio share, fixed whole)
{
    return whole * share[0] / share[1];
}

static inline bool exceeds(fixed part, fixed whole, const ratio share)
{
    return part * share[1] > whole * share[0];
}

/* A row for each face of a die. */
typedef LIST(int_list) dice_table;

/* `face` and `column` count from 1, and a column past the last reads as the last. */
static inline int table_read(dice_table table, int face, int column)
{
    int_list row = table.at[face - 1];

    return row.at[MIN(column, row.count) - 1];
}

struct terrain {
    const char *name;
    fixed supply[SEASONS];
    fixed road[SEASONS];
    fixed offroad[SEASONS];
    fixed sail[SEASONS]; /* what a ship pays to enter; 0 where none can */
    int defence;
    bool impassable; /* by land */
};

static inline bool is_navigable(const struct terrain *terrain)
{
    return terrain->sail[SUMMER];
}

struct unit_type {
    const char *name;
    enum arm arm;
    enum weight weight;
    int speed;
    fixed stacking;
    fixed strength;
    int men; /* 0 where men are not counted */
    bool missile;
    fixed carries;       /* the stacking, or the spaces, that a ship has room for */
    struct preset rally; /* empty if it has the game's */
    int armour;          /* the percentage of naval fire that it turns */
    int price;
    const char *family;       /* its own name, unless the rules give another */
    const char *people;       /* only their sides can raise it; or NULL */
    enum unit_class training; /* of its units, unless they have their own */
    bool supreme;             /* an HQ that may lead an army group */

    struct harness harness; /* for close combat */

    int guns;
    int quality;          /* or 0 for the ruleset's */
    enum echelon echelon; /* of an HQ */
    fixed stock;          /* the supply that a corps HQ can carry */
    const char *code;     /* the "IN" of "US14IN"; or NULL */
    int manufacturing;    /* that a city needs to raise it; 0 if none does so unasked */
};

struct calendar_rules {
    int turns_per_month;
    int_list winter;
};

struct river_rules {
    fixed road[SEASONS];
    fixed offroad[SEASONS];
    fixed pontoon[SEASONS]; /* what a crossing by pontoons adds; 0 where there are none */
    fixed sail[SEASONS];    /* what a ship pays for a cell of a waterway; likewise */
};

struct forced_march_rules {
    int most;
    int free_for_cavalry;
    int die;
    dice_table losses;
};

struct train_rules {
    int load;
    int loads;
    int speed;
    fixed offroad;
};

struct intercept_rules {
    int range;
    int fleet_range;
    int die;
    int needs;
    int cavalry;
    int river;
};

struct evade_rules {
    int die;
    int needs;
    int faster;
};

struct leader_rules {
    int speed;
    int sailing;
};

struct sea_rules {
    fixed landing;
    int endurance; /* turns */
    int attrition; /* points for each turn beyond that */
};

struct move_rules {
    struct river_rules river;
    fixed diagonal;
    int free_turn; /* degrees */
    fixed detour;
    struct forced_march_rules forced;
    struct train_rules train;
    ratio overrun;
    struct intercept_rules intercept;
    struct evade_rules evade;
    struct leader_rules leader;
    struct sea_rules sea;
};

/* move.overrun */
static inline bool overwhelms(const struct move_rules *rules, fixed strength, fixed against)
{
    return rules->overrun[0] && strength &&
           strength * rules->overrun[1] >= against * rules->overrun[0];
}

struct attrition_rules {
    int points_per_column;
    dice_table losses;
    ratio shed;
    int least_shed;
};

struct devastation_rules {
    int heavy_cost;
    int light_cost;
    ratio yield;
    int lifts_in; /* a month */
};

typedef LIST(fixed) meal_list;

struct supply_rules {
    enum supply_kind system;
    int rations;
    LIST(meal_list) meals;
    fixed foraging;
    fixed place;
    fixed packs;
    fixed train_ration;
    fixed laden_train_ration;
    fixed laden_above;
    fixed depot;
    int shortfall_step;
    ratio severe_shortfall;
    int severe_factor;
    ratio recovery;
    int recovery_step;
    ratio refusal;
    int refusal_range;
    struct attrition_rules attrition;
    struct devastation_rules devastation;
    bool ports;
};

struct upkeep_rules {
    int after; /* months */
    ratio share;
    int die;
    int disbands; /* from this roll */
    int pillages;
};

struct money_rules {
    int months; /* from one pay day to the next */
    int levy_month;
    fixed industry; /* a city's levy for each level of its manufacturing */
    ratio refit;
    struct upkeep_rules upkeep;
};

/* The percentages that attacker and defender lose. Whoever loses more is beaten. */
struct battle_result {
    int attacker;
    int defender;
};

struct odds_column {
    ratio odds;
    LIST(struct battle_result) results; /* by modified roll, from `lowest_roll` up */
};

/* A roll up to `falls` kills a beaten leader, and one up to `captured` takes him. */
struct leader_fate_rules {
    int die;
    int falls;
    int captured;
    int destroyed; /* taken from the roll if his force is no more */
    int most;      /* that the better leader can add to the battle die */
};

struct battle_rules {
    enum battle_kind system;
    int die;
    int lowest_roll;
    LIST(struct odds_column) table;
    int river;
    int superiority;
    ratio superior_at;
    ratio remnant;
    struct leader_fate_rules leader;
    struct meeting_rules meeting;
    int breach; /* the percentage of the defenders' losses that destroys their fortifications */
};

/* What moves morale by a set amount. */
enum occasion { FOR_PLACE, FOR_CAPITAL, FOR_REGION, FOR_PILLAGE, FOR_LEADER, OCCASIONS };

struct track_rules {
    int_list battle; /* by the size of the beaten army's chit */
    int change[OCCASIONS];
    int fade_after;
    ratio fade;
};

struct donative_rules {
    int price; /* of one point */
    int most;  /* points in a turn */
};

struct morale_rules {
    int start;
    int clear_lead;
    int lead_bonus;
    struct track_rules tracks[MORALE_TRACKS];
    struct donative_rules donative;
};

struct chit_size {
    const char *chit;
    fixed up_to; /* the last has no limit */
};

struct intel_rules {
    int range;
    LIST(struct chit_size) chits;
    int error;
    int memory;
    bool by_lines; /* intel.detect */
};

/* What each circumstance adds to the die of a summons. */
struct summons_modifiers {
    int relief;
    int garrisons;
    int capital;
    int summoner_pillaged;
    int owner_pillaged;
    int people;
    int seat;
    int numbers;
};

struct summons_rules {
    int months; /* before a side may try again */
    fixed infantry;
    fixed cavalry;
    int die;
    int needs;
    int relief_range;
    int most_for_numbers;
    struct summons_modifiers modifiers;
};

struct siege_rules {
    ratio shelter; /* the odds against it at which even a bold force goes within the walls */
    fixed infantry;
    ratio per_garrison; /* and at least this share of the garrison's stacking */
    int die;
    int needs;
    int capital;
    int garrison;
    ratio open_port; /* the share of its hunger that a port feels while it is not blockaded */
    int assault;
    fixed toll;          /* the stacking that an assault costs, and as much again for each wall */
    ratio garrison_toll; /* and this share of the garrison's */
};

/* The stacking of infantry that it takes to besiege a garrison. */
static inline fixed siege_needs(const struct siege_rules *rules, fixed garrison)
{
    return MAX(rules->infantry, ratio_of(rules->per_garrison, garrison));
}

struct pillage_rules {
    int months;  /* for which the region pays no tax */
    fixed taxes; /* the loot, in the region's taxes */
    int place;   /* and more for a place that the pillager holds */
};

struct city_rules {
    bool occupation;
    struct summons_rules summons;
    struct siege_rules siege;
    struct pillage_rules pillage;
};

struct rules {
    const char *title;
    enum grid_shape grid; /* that it was made for, and that generated scenarios have */
    struct calendar_rules calendar;
    LIST(struct terrain) terrain;
    LIST(struct unit_type) units;
    struct move_rules move;
    struct army_rules armies;
    struct march_rules march;
    struct operations_rules operations;
    struct demoralization_rules demoralization;
    struct recon_rules recon;
    struct supply_rules supply;
    struct line_rules lines;
    struct brigade_rules brigades;
    struct battle_rules battle;
    struct field_rules field;
    struct melee_rules melee;
    struct preset rally;
    struct morale_rules morale;
    struct intel_rules intel;
    struct city_rules city;
    struct money_rules money;
    struct space_rules spaces;
    struct rail_rules rail;
    struct naval_rules naval;
    struct laurel_rules laurels;
};

static inline bool rules_have_lines(const struct rules *rules)
{
    return rules->supply.system == SUPPLY_LINES;
}

static inline bool rules_have_field(const struct rules *rules)
{
    return rules->battle.system == BATTLE_FIELD;
}

static inline bool rules_have_melee(const struct rules *rules)
{
    return rules_have_field(rules) && rules->field.fighting == FIGHTING_MELEE;
}

static inline bool rules_have_brigades(const struct rules *rules)
{
    return rules->brigades.quality;
}

static inline bool rules_have_armies(const struct rules *rules)
{
    return rules->armies.reorganise || rules->armies.conceal || rules->armies.combine;
}

/* `json` is a whole ruleset: whatever it extends has been merged in. */
bool rules_read(struct reading *reading, struct rules *rules, const cJSON *json, const char *path);

bool rules_find_unit_type(const struct rules *rules, const char *name,
                          const struct unit_type **type, struct error *err);
bool rules_find_terrain(const struct rules *rules, const char *name, const struct terrain **terrain,
                        struct error *err);

/* intel.chit: the place in `rules->chits` of the chit for this much stacking. */
int chit_for_stacking(const struct intel_rules *rules, fixed stacking);

#endif
