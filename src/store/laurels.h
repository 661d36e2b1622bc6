/* The laurels that players have been credited with, turn by turn, so that a rollback takes them. */
#ifndef STORE_LAURELS_H
#define STORE_LAURELS_H

#include "base/fixed.h"
#include "store/campaigns.h"

struct credit {
    row_id seat;
    fixed laurels;
};

typedef LIST(struct credit) credit_list;

/* The turn must be in the history. */
void credits_add(struct store *store, row_id campaign, int turn, credit_list credits);

/* Each seat's sum, up to and with that turn. */
credit_list credits_until(struct arena *arena, struct store *store, row_id campaign, int turn);

#endif
