/*
 * Small, crowded games from a seed, for property tests: hexes or squares, four sides of which two
 * are allied and two neutral, and every kind of unit, ground, water and order. A fault fails the
 * test.
 */
#ifndef TESTS_SUPPORT_RANDOM_GAME_H
#define TESTS_SUPPORT_RANDOM_GAME_H

#include "engine/engine.h"
#include "view/view.h"

/* Any state is a good one to start from. */
struct random {
    uint64_t state;
};

int random_below(struct random *random, int limit);

/* Reorders the items of a JSON list or object. */
void random_shuffle(struct random *random, cJSON *json);

/*
 * Even seeds give hexes, and odd ones squares. In every third game marching in takes a place, and
 * every fifth has no money. Seeds that leave 2 or 5 in 7 have lines of supply and brigades, and
 * those that leave 3 or 5 railways and gunnery. There are no victory conditions.
 */
cJSON *random_scenario(int seed);
cJSON *random_foraging_scenario(int seed); /* the same, but never with lines or railways */
void random_add_rail(struct random *random, cJSON *scenario);
void random_add_lines(struct random *random, cJSON *scenario);

/* Those that leave 6 forage, and fight hand to hand. */
void random_add_melee(struct random *random, cJSON *scenario);

/* And that one into one of battle on the field; and orders for it, for the force known as `id`. */
void random_add_field(struct random *random, cJSON *scenario);
void random_field_orders(struct random *random, const struct force *force, const char *id,
                         text_list *lines);

/* Seeds that leave 4 in 7, or 9 in 14, have the rules for armies; and orders under those. */
void random_add_armies(struct random *random, cJSON *scenario);
void random_army_orders(struct random *random, const struct view *view, const char *id,
                        text_list *lines);

/* The same with room to hide in. */
cJSON *random_scenario_on(int seed, int width, int height);

/* Sound orders for the coming turn, which depend only on the seed and on what the view shows. */
text_list random_order_lines(const struct view *view, int seed);

/* Those of every side, read against its view. */
order_list random_orders(const struct world *world, int seed);

struct dice random_dice(int seed);

/* The scenario's world, after its sides have taken their first look around. */
struct world *random_begin(const cJSON *scenario, int seed);

/* Plays one turn with the seed's orders and dice. */
void random_play(struct world *world, int seed);

/*
 * Runs the test on so many seeds, each with a fresh `arena`; and says whether a game is to be
 * played on. For a long run, set RANDOM_FIRST, RANDOM_GAMES, RANDOM_TURNS and
 * CK_TIMEOUT_MULTIPLIER.
 */
void random_games(int count, void (*test)(int seed));
void random_game(int seed, void (*test)(int seed));
bool random_goes_on(const struct world *world, int turns);
int random_turns(int usual);

/* A copy that has been through a snapshot. */
struct world *saved_and_loaded(const struct world *world);

#endif
