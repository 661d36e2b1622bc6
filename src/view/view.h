/*
 * The fog. A view is what one side knows after a turn, and nothing reaches a player but through
 * one. It borrows from the world that it was built from, and is good until that is played on.
 */
#ifndef VIEW_VIEW_H
#define VIEW_VIEW_H

#include "world/side.h"

struct world;

enum { UMPIRE = -2 };

struct known_region {
    const struct region *region;
    int holder;
    int pillaged_until; /* the last turn in which it pays no tax, or 0 */
};

struct seen_track {
    int at;
    int owner;
    bool wrecked;
    int seen; /* the turn */
};

struct view {
    const struct setting *setting;
    int turn;
    bool ended;
    int_list dissolved; /* sides, which everybody hears of */
    int_list offering;  /* a draw; likewise */

    const struct side *side;           /* the viewer; NULL in the umpire's view */
    LIST(const struct side *) sides;   /* that are known in full: the viewer, or all */
    int_list points;                   /* of each of those */
    int_list devastated;               /* cells */
    LIST(struct seen_track) tracks;    /* that the viewer remembers; for the umpire, all */
    LIST(struct known_region) regions; /* that the viewer holds; for the umpire, all */
    int_list owners;                   /* of all places, for the umpire alone; see view_place */
};

/* `viewer` is a side or UMPIRE. */
const struct view *view_build(struct arena *arena, const struct world *world,
                              int viewer) NEVER_NULL;

struct known_place {
    bool known;
    int owner;
    int seen; /* the turn */
};

/* Everybody knows who held what at the start, until that is as old as a forgotten chit. */
struct known_place view_place(const struct view *view, const struct place *place);

/* supply.sea: whether the viewer knows of a friendly port in or beside the cell. */
bool view_has_port_by(const struct view *view, int cell);

/* The next turn that opens with taxes and upkeep, or 0; and what a side's view expects of it. */
struct budget {
    int turn;
    fixed taxes;
    fixed upkeep;
};

struct budget view_budget(const struct view *view, int from_turn);

/*
 * The places that its report lists, in order of id: all at the start or if they are few, and
 * otherwise those that it has a sighting of, so that nothing grows as sides times places.
 */
place_list view_places(struct arena *arena, const struct view *view);

/* A side's JSON report or, from the umpire's view, the state. docs/formats.md describes both. */
cJSON *view_json(struct arena *arena, const struct view *view) NEVER_NULL;

#endif
