/* A small scenario for tests to vary. Their JSON is written with ' for ", to spare the eye. */
#ifndef TESTS_SUPPORT_SMALL_GAME_H
#define TESTS_SUPPORT_SMALL_GAME_H

#include "engine/engine.h"
#include "view/view.h"

cJSON *json_of(const char *text);

/*
 * Five by five clear hexes in July under the ancient rules, with red's force A of one legion at
 * 0101 and blue's force Z of one at 0505; changed by a JSON merge patch.
 */
cJSON *small_scenario(const char *patch);

/* Its world, after the sides have taken their first look around. */
struct world *small_world(const char *patch);

/* Plays a turn in which only red gives orders, one a line. */
void small_play(struct world *world, const char *orders);
const struct view *red_view(const struct world *world);

int side_named(const struct world *world, const char *id);
int cell_named(const struct world *world, const char *label);
struct force *force_named(const struct world *world, const char *id);

#endif
