/*
 * Laurels, for any way of fighting: the parties are counted before a battle and again after it.
 * Under rules with no "laurels" nothing is counted, and nothing earned.
 */
#ifndef ENGINE_LAURELS_LAURELS_H
#define ENGINE_LAURELS_LAURELS_H

#include "engine/battle/battle.h"

struct roll_entry {
    const struct marcher *marcher;
    const struct unit *unit;
    int men;
    fixed strength;
};

typedef LIST(struct roll_entry) battle_roll;

/* For a naval battle: only its ships, those aboard them, and its batteries. */
battle_roll laurels_call_roll(struct turn *turn, const struct party *party, bool naval);

/* Each party earns by what the other has lost since. Its forces share by the strength they had. */
void laurels_award(struct turn *turn, int at, battle_roll one, battle_roll other, bool naval);

/* laurels.raid: the force has laid its cell waste. */
void laurels_for_raid(struct turn *turn, const struct marcher *marcher);

#endif
