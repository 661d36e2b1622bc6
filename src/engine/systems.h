/*
 * Where rulesets differ in kind and not only in numbers. A ruleset picks one system of supply and
 * one of battle, and the turn calls them through these tables without asking which they are.
 */
#ifndef ENGINE_SYSTEMS_H
#define ENGINE_SYSTEMS_H

#include "engine/turn.h"

/* How a mechanism takes part in the march. Any of these may be NULL. */
struct march_hooks {
    /* It is about to pay toward this cell. If any hook refuses, it stands, and asks again later. */
    bool (*may_step)(struct turn *turn, struct marcher *marcher, int to);
    /* What a step that way is to cost it, given what it would cost otherwise. */
    fixed (*price)(struct turn *turn, struct marcher *marcher, enum direction direction,
                   fixed cost);
    /* It has marched from this cell into its present one, where an earlier hook may destroy it. */
    void (*stepped)(struct turn *turn, struct marcher *marcher, int from);
    /* It has finished a pause on its route. */
    void (*paused)(struct turn *turn, struct marcher *marcher, const struct step *pause);
    /* It has completed this whole MP of the turn, counting from 1. */
    void (*point)(struct turn *turn, struct marcher *marcher, int point);
    /* It has made a forced march, and has yet to roll for it. */
    void (*forced)(struct turn *turn, struct marcher *marcher);
};

struct supply_system {
    struct march_hooks march;
    void (*begin)(struct turn *turn); /* before the first turn; may be NULL */
    void (*open)(struct turn *turn);
    void (*after_marching)(struct turn *turn);
    void (*after_battles)(struct turn *turn);
    void (*close)(struct turn *turn);
};

struct battle_system {
    struct march_hooks march;
    bool shares_cells; /* enemies ashore who are in one cell already fight only by order */
    void (*begin)(struct turn *turn); /* before the first turn */
    void (*open)(struct turn *turn);
    void (*fight)(struct turn *turn);
    void (*close)(struct turn *turn);
};

/* For a moment at which a system has nothing to do. */
void system_idle(struct turn *turn);

/* Asks the hooks whether a force may enter a neighbouring cell; tells them that it has. */
bool hooks_allow_step(struct turn *turn, struct marcher *marcher, int to);
void hooks_tell_step(struct turn *turn, struct marcher *marcher, int from);

/* Sets the turn's `supply`, `battle` and `hooks` from its rules. */
void systems_choose(struct turn *turn);

#endif
