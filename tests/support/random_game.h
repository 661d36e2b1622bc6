/*
 * Small, crowded games from a seed, for property tests: hexes or squares, four sides of which two
 * are allied and two neutral, and every kind of unit, ground, water and order. A fault fails the
 * test.
 */
#ifndef TESTS_SUPPORT_RANDOM_GAME_H
#define TESTS_SUPPORT_RANDOM_GAME_H

#include "engine/engine.h"
#include "view/view.h"

/* The last columns of the map are the coast, a channel and some islands. */
enum { SEABOARD = 3 };

/* Any state is a good one to start from. */
struct random {
    uint64_t state;
};

int random_below(struct random *random, int limit);
bool one_in(struct random *random, int odds);
#define PICK(random, array) (array)[random_below(random, COUNT_OF(array))]

/* Reorders the items of a JSON list or object. */
void random_shuffle(struct random *random, cJSON *json);

/*
 * Even seeds give hexes, and odd ones squares. In every third game marching in takes a place, and
 * every fifth has no money. There are no victory conditions. What the seed leaves in 7 decides the
 * rest: 2 and 5 have lines of supply and brigades, 3 and 5 railways and gunnery, 5 the field, 4
 * (and 9 in 14) the rules for armies, and 6 close combat.
 */
cJSON *random_scenario(int seed);

/* With none of those; and the same with room to hide in. */
cJSON *random_foraging_scenario(int seed);
cJSON *random_scenario_on(int seed, int width, int height);

/* Each adds one of them. The field needs lines first. */
void random_add_rail(struct random *random, cJSON *scenario);
void random_add_lines(struct random *random, cJSON *scenario);
void random_add_field(struct random *random, cJSON *scenario);
void random_add_armies(struct random *random, cJSON *scenario);
void random_add_melee(struct random *random, cJSON *scenario);

/* Orders for the field, and under the rules for armies, for the force known as `id`. */
void random_field_orders(struct random *random, const struct force *force, const char *id,
                         text_list *lines);
void random_army_orders(struct random *random, const struct view *view, const char *id,
                        text_list *lines);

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
