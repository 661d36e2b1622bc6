/*
 * What the mechanisms share while one turn is played: who stands where, the dice, and the record
 * of events. None of it outlasts the turn; whatever must is in the world.
 */
#ifndef ENGINE_TURN_H
#define ENGINE_TURN_H

#include "engine/engine.h"

enum activity {
    IDLE,
    MARCHING,
    FORAGING, /* a pause on its route */
    WORKING,  /* a pause that leaves no time to forage */
    PINNED,
};

typedef LIST(struct marcher *) marcher_list;

/* A force during the turn. */
struct marcher {
    struct force *force;
    int number;       /* its place in turn->marchers */
    int64_t lot;      /* drawn for each segment; where two tie, the lower goes first */
    int speed;        /* fixed at the opening */
    int pace;         /* the MP that its clock runs through: its speed, unless it has none */
    bool tasked;      /* it has been given a new route or task */
    int forced_march; /* the MP ordered */
    enum activity activity;
    int target;    /* the cell that it is marching into, or else its own */
    int came_from; /* by its last step of this turn, or NOWHERE */
    int attack;    /* from 1 in the order in which forces marched into enemies; else 0 */
    bool arriving; /* at `target`, at this very moment */
    bool resting;  /* it gives up this segment's marching */
    bool sallying; /* it attacks in its own cell by order, or out of its walls */

    int marched_in; /* the last segment that has tired it, or 0 */
    bool fought;
    bool warned; /* by a rehearsal, that it will have no line of supply */
    bool spent;  /* it has been too tired to march */

    int operations;   /* the rolls on which it is to spend markers; see FIRST_ROLL */
    bool impetuous;   /* in this segment */
    bool meeting;     /* it attacks in a meeting engagement */
    unit_list scouts; /* that have made their attempts in this segment */

    bool riding;    /* it has trains for this turn */
    fixed bridging; /* what pontoons save it on this step; below 0, what warships deny it */

    marcher_list passengers; /* of a fleet */
    fixed hold;              /* that the fleet had when its passengers were last counted */
    struct larder *larder;
};

struct turn {
    struct arena *arena;
    struct world *world;
    const struct rules *rules;
    const struct map *map;
    int number;
    int segment;
    enum season season;
    struct cup cup;
    const struct rehearsal *rehearsal; /* NULL when the turn is played in earnest */

    LIST(const struct order *) orders; /* those that count, by side, kind and subject */
    struct index named;                /* marchers, by the ids that orders give */
    struct index typed;    /* forces, by side and folded id; empty until a force is founded */
    marcher_list marchers; /* in order of id, then any formed since the opening; the dead too */
    int mustered;          /* how many were on the map when the turn began */
    marcher_list by_lot;   /* those that began the segment */
    side_list sides;       /* whose money and sight are reckoned: in a rehearsal, only the one */
    marcher_list *present; /* by cell */
    int attacks;
    struct index shattered; /* the units that have been in this turn, by id */
    bool conceded;          /* a side has, in this turn */
    int_list near;          /* room for grid_cells_within */

    const struct supply_system *supply;
    const struct battle_system *battle;
    LIST(const struct march_hooks *) hooks;

    struct lookout *lookout;
    struct tracer *tracer;
};

struct turn *turn_new(struct world *world, int number, const struct dice *dice) NEVER_NULL;
void turn_free(struct turn *turn);
void turn_draw_lots(struct turn *turn);

/* Puts a force of the world on the map. */
struct marcher *turn_enlist(struct turn *turn, struct force *force) NEVER_NULL;

/* Whether a living force has this id, or one of this side has an id that is typed alike. */
bool turn_id_is_taken(struct turn *turn, int side, const char *id);

/* Adds a new force to the world and the map. If its id is taken, it gets a number. */
struct marcher *turn_found(struct turn *turn, struct force *force) NEVER_NULL;

/* move.allowance: fixes every force's speed, once they have regrouped. */
void turn_form_up(struct turn *turn);
void turn_set_pace(const struct turn *turn, struct marcher *marcher);

/* The living force of this side that orders know by this id, or NULL. */
struct marcher *turn_find(const struct turn *turn, int side, const char *id);

/* For a new force that could not have the id that its side's orders give it. */
void turn_alias(struct turn *turn, const char *id, const struct marcher *marcher);

static inline bool is_alive(const struct marcher *marcher)
{
    return marcher->force->units.count;
}

/* At its route's end, and not still aboard a fleet. */
static inline bool has_arrived(const struct marcher *marcher)
{
    return !marcher->force->route.count && !marcher->force->aboard;
}

static inline struct side *side_of(const struct turn *turn, const struct marcher *marcher)
{
    return turn->world->sides.at[marcher->force->side];
}

enum standing standing_between(const struct turn *turn, int side, int other);
bool are_hostile(const struct turn *turn, const struct marcher *a, const struct marcher *b);

/* Troops and fleets do not meet, even in one cell, and passengers meet nobody. */
enum footing { ASHORE, AFLOAT, ABOARD };

enum footing footing_of(const struct turn *turn, const struct marcher *marcher);
bool can_meet(const struct turn *turn, const struct marcher *a, const struct marcher *b);

/* Whether an enemy that the force can meet is in the cell; or one that is outside the walls. */
bool enemy_stands_at(const struct turn *turn, const struct marcher *marcher, int cell);
bool enemy_in_the_open(const struct turn *turn, const struct marcher *marcher, int cell);

/* Whether the cell has a place of this side's or an ally's. */
bool is_friendly_place(const struct turn *turn, int side, int cell);

/*
 * The force that would take something of `owner`'s in this cell: the largest ashore that is hostile
 * to him, or of any side if he is NOBODY, provided that no enemy of its own is there. Else NULL.
 */
struct marcher *sole_holder(const struct turn *turn, int cell, int owner);

/* With its passengers. */
void turn_move(struct turn *turn, struct marcher *marcher, int to);

/* It goes no farther in this segment. */
void turn_stop(struct marcher *marcher);

/* For a force whose units have all gone to others. */
void turn_leave_cell(struct turn *turn, const struct marcher *marcher);

/* Takes a unit out of its force, and a force that is left with none off the map. */
void turn_remove_unit(struct turn *turn, struct marcher *marcher, struct unit *unit);
void turn_remove_force(struct turn *turn, struct marcher *marcher);

int turn_roll(struct turn *turn, const char *rule, const struct marcher *marcher, int faces);
int unit_roll(struct turn *turn, const char *rule, const struct unit *unit, int faces);

/* An event that one side witnesses, or only the umpire if it is NOBODY; and one about a force,
 * where it stands, for its own side. */
struct event *side_event(struct turn *turn, const char *rule, int side, int at) NEVER_NULL;
struct event *force_event(struct turn *turn, const char *rule,
                          const struct marcher *marcher) NEVER_NULL;

/* The same, about one of its units. */
struct event *unit_event(struct turn *turn, const char *rule, const struct marcher *marcher,
                         const struct unit *unit) NEVER_NULL;

/* order.lapse: an order cannot be carried out now that its time has come. */
struct event *lapse_event(struct turn *turn, const struct marcher *marcher, const char *order,
                          const char *reason) NEVER_NULL;

/* The same, of an order that is no living force's. */
struct event *side_lapse_event(struct turn *turn, int side, int at, const char *order,
                               const char *reason) NEVER_NULL;

/* Adds a fact. A text is copied. */
void note(struct turn *turn, struct event *event, const char *name, struct value value);
void note_cell(struct turn *turn, struct event *event, const char *name, int cell);
void note_cells(struct turn *turn, struct event *event, const char *name, int_list cells);
void note_side(struct turn *turn, struct event *event, const char *name, int side);

/* The `roll`, its `modifier` and their `total`. */
void note_modified_roll(struct turn *turn, struct event *event, int roll, int modifier);

/* These leave out a fact that is false or zero, which templates then take as absent. */
void note_if(struct turn *turn, struct event *event, const char *name, bool truth);
void note_amount(struct turn *turn, struct event *event, const char *name, fixed amount);

#endif
