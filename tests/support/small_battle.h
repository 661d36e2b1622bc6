/* A meeting under the civil-war rules, for the tests of the field. */
#ifndef TESTS_SUPPORT_SMALL_BATTLE_H
#define TESTS_SUPPORT_SMALL_BATTLE_H

#include "support/small_game.h"

/*
 * Three by three squares of one terrain. Red's force A is at 0201 and blue's force Z at 0202, each
 * of so many brigades of infantry; changed by a JSON merge patch.
 */
struct world *small_battle(const char *terrain, int reds, int blues, const char *patch);

#endif
