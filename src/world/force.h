/* Units, the forces that they march in, and depots. A side knows all of this about its own. */
#ifndef WORLD_FORCE_H
#define WORLD_FORCE_H

#include "world/route.h"
#include "world/work.h"

enum { MOST_UNITS = 200000, MOST_UNITS_IN_FORCE = 5000, MOST_ATTRITION = 1000000 };
enum { MOST_LAURELS = 1000000000 };
enum { MOST_MEN = 1000000, MOST_TURNS_UNSUPPLIED = 100000 };

/* For one force. They keep every product of the engine within 64 bits. */
enum { MOST_STACKING = 100000, MOST_STRENGTH = 10000000 };

enum stance { STANCE_ATTACK, STANCE_DEFEND, STANCE_EVADE, STANCE_INTERCEPT };
enum task { TASK_NONE, TASK_DEPOT, TASK_LOAD, TASK_REJOIN, TASK_RAIL, TASK_WRECK, TASK_REPAIR };
enum siege { SIEGE_NONE, SIEGE_STARVE, SIEGE_ASSAULT };
enum unit_status { STATUS_GOOD, STATUS_DEMORALIZED, STATUS_SHATTERED };
enum source_kind { SOURCE_NONE, SOURCE_CITY, SOURCE_DEPOT, SOURCE_CORPS, SOURCE_SHIPS };

extern const char *const stance_names[];
extern const char *const status_names[];
extern const char *const source_names[];

struct unit {
    const char *id;
    const char *force;
    const struct unit_type *type;
    bool half;
    fixed supply;   /* a train's, or a corps HQ's */
    int men;        /* where they are counted */
    int loss_order; /* from 1, as its owner listed it; 0 if he did not */
    int rating;     /* a leader's */
    int raised;     /* the turn */
    bool unpaid;    /* on the last pay day */
    int markers;    /* the operations markers of an HQ */
    const char *hq; /* in an army group, the HQ whose army it is in; NULL for the supreme HQ */

    /* A scenario may give these, and they are kept for the rulesets that use them. */
    enum unit_class training;
    int quality;
    int morale;
    int ammo;
    int unsupplied;
    int guns;
    int experience;
    int fatigue;
    enum unit_status status;
    int rests;       /* the segments of marching that it must give up, or UNTIL_REINFORCED */
    int deserters;   /* who may yet come back */
    bool provisions; /* a corps HQ last loaded where there was no ammunition */

    /* For close combat. */
    enum morale_class morale_class; /* or UNCLASSED, for its type's */
    int fatigue_points;
    int hits; /* that have not yet made one */
    bool dismounted;

    /* On the field of its cell. */
    int spot;
    enum direction facing;
    bool loose; /* nobody chose its spot for it, so it is free to find a better */
    bool besieged;
    int invested; /* the turns that it has ended besieged, one after another */
    enum attitude attitude;
    int rank; /* or 0, for its troop's */
    struct instructions told;

    /* As the lines were last traced. */
    enum source_kind source;
    int source_at;
    bool foraging;
    bool comms;
};

typedef LIST(struct unit *) unit_list;

struct force {
    const char *id;
    int side;
    int at;
    enum stance stance;
    enum task task; /* what it does where it stands; or, TASK_RAIL, that it rides its route */
    step_list route;
    fixed banked;
    enum direction heading; /* the way that `banked` was paid toward */
    fixed owed;             /* MP that a reconnaissance has yet to take from its march */

    bool winded;        /* it gives up its next segment of marching */
    int arrives;        /* the turn at whose opening it comes onto the map; then 0 */
    const char *aboard; /* the fleet that carries it, or NULL */
    const char *parent; /* unit.detach: the force that it left or is to join, or NULL */
    int at_sea;         /* the turns that it has ended far from a friendly port */

    /* Standing orders for its cavalry. */
    bool scouting;
    bool screening;

    /* What it will do at the turn's close, once its route has ended. */
    bool summoning;
    bool pillaging;
    enum siege siege;

    bool within; /* the walls of a friendly place, with an enemy outside */
    bool besieged;

    fixed supply; /* in its packs */
    int attrition;
    bool short_rations;  /* its last meal was half a ration or less */
    bool entered_hungry; /* it came here on such a meal, and has had no full one since */

    fixed laurels;

    unit_list units; /* in order of id; a force with none has been destroyed */
};

typedef LIST(struct force *) force_list;

struct depot {
    int at;
    int side;
    fixed supply;
};

extern const struct record unit_record;
extern const struct record force_record;
extern const struct record depot_record;

fixed unit_stacking(const struct unit *unit);
fixed unit_strength(const struct unit *unit);
bool unit_is_train(const struct unit *unit);
bool unit_is_leader(const struct unit *unit);
bool unit_is_ship(const struct unit *unit);

fixed force_stacking(const struct force *force);
fixed force_strength(const struct force *force);
bool force_has_train(const struct force *force);
bool force_has_pontoons(const struct force *force);
bool force_has_heavy_unit(const struct force *force);
bool force_is_all_cavalry(const struct force *force);
bool force_is_fleet(const struct force *force);
bool force_is_leaders_alone(const struct force *force);
bool force_seeks_battle(const struct force *force);
fixed force_stacking_of(const struct force *force, enum arm arm);

/* unit.fatigue: that of its most tired unit. */
int force_fatigue(const struct force *force);

/* Its best leader, or NULL; and his rating, or 0. */
const struct unit *force_leader(const struct force *force);
int force_rating(const struct force *force);

/* move.sea: the room that its ships have, and the room that it takes in a ship or a train. */
fixed force_hold(const struct force *force);
fixed force_bulk(const struct rules *rules, const struct force *force);

/* Gives up its route, its task, and what it meant to do on arriving. */
void force_halt(struct force *force);

/* As it goes from its cell: its units lose their spots, and what they were told to do there. */
void force_leave_field(struct force *force);

struct gait force_gait(const struct move_rules *rules, const struct force *force);

/* move.allowance: that of its slowest unit. move.leader: leaders keep up with any. */
int force_speed(const struct move_rules *rules, const struct force *force);

/* supply.eat and supply.train: what it eats at a usual meal. */
fixed force_ration(const struct supply_rules *rules, const struct force *force);

/* supply.carry and move.train: what its packs can hold, and what a train can. */
fixed force_pack_room(const struct supply_rules *rules, const struct force *force);
fixed train_room(const struct move_rules *rules);
fixed force_train_supply(const struct force *force);

/* In its packs and its trains together. */
fixed force_carried_supply(const struct force *force);

#endif
