/* What secrets.c and secrets_of_forces.c share. */
#ifndef TESTS_FOG_MEDDLER_H
#define TESTS_FOG_MEDDLER_H

#include "fog/secrets.h"

enum { TRIES = 30 };

int meddler_below(struct meddler *meddler, int limit);
bool meddler_is_near(const struct meddler *meddler, int cell);

/* These give NOBODY or NOWHERE if they find none. */
int meddler_other_side(struct meddler *meddler);
int meddler_some_cell(struct meddler *meddler, enum element element);

bool meddler_add_force(struct meddler *meddler);
bool meddler_add_hermit(struct meddler *meddler);
bool meddler_move_force(struct meddler *meddler);
bool meddler_remove_force(struct meddler *meddler);
bool meddler_rename_force(struct meddler *meddler);
bool meddler_change_units(struct meddler *meddler);
bool meddler_change_behind_a_chit(struct meddler *meddler);
bool meddler_change_supply(struct meddler *meddler);
bool meddler_change_training(struct meddler *meddler);
bool meddler_change_stance(struct meddler *meddler);
bool meddler_change_orders(struct meddler *meddler);

#endif
