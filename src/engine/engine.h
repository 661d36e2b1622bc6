/*
 * The game as a pure function: a world, orders and dice give the next world and its events. The
 * engine reads no clock or file, keeps nothing between calls and has no floating point.
 */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "engine/dice.h"
#include "world/order.h"
#include "world/state.h"

/* The name of every rule that the engine knows, in the rulebook's order, ending in NULL. */
extern const char *const rule_names[];

/* Those, and then the names of the presets that these rules have. */
text_list engine_rule_names(struct arena *arena, const struct rules *rules);

/* Where an event of one rule has this fact, another rule has modified its roll. */
struct rule_modifier {
    const char *event;
    const char *fact;
    const char *rule;
};

/* Ends with a zeroed entry. */
extern const struct rule_modifier rule_modifiers[];

/* For cases: is shown the world after each segment, tidied. */
struct onlooker {
    void (*look)(void *self, const struct world *world);
    void *self;
};

/* Lets each side of a new world take its first look around. */
bool engine_begin(struct world *world, const struct dice *dice, struct error *err);

/*
 * Plays the next turn. The orders must have been checked against this world's views; of two of one
 * kind for one force, the later counts. `onlooker` may be NULL. After a failure the world is
 * unfit for use. The turn may stop for a battle: see tabletop/tabletop.h.
 */
bool engine_play(struct world *world, order_list orders, const struct dice *dice,
                 const struct onlooker *onlooker, struct error *err);

/*
 * One side's trial of a turn, for forecasts. It is the same turn, save that nobody else keeps
 * watch, nobody fights or wins, and no die takes a loss. In their stead are two events:
 *
 *   forecast.battle  the force shares its cell with an `enemy` in the open
 *   forecast.risk    the rule `cause` would roll for losses: `chances` in `of` take some, and the
 *                    worst takes `percent`
 *
 * Every march goes as ordered, and where it might not there is a third:
 *
 *   forecast.march   with its `modifier`, `chances` in `of` go wrong: so many are `slow`, so many
 *                    `impetuous`, and so many `fall_back`
 *
 * Any other die shows 1.
 */
struct rehearsal {
    int side;
    /* Is shown the world, untidied, after the opening and after each segment. */
    void (*look)(void *self, const struct world *world, int segment);
    void *self;
};

/* The world's events are in place, but it needs world_tidy before anything else is done with it. */
void engine_rehearse(struct world *world, order_list orders, const struct rehearsal *rehearsal);

#endif
