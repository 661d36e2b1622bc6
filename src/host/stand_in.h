/* A bot's orders for a side in a campaign. */
#ifndef HOST_STAND_IN_H
#define HOST_STAND_IN_H

#include "store/bot_orders.h"
#include "view/view.h"

/* For the open turn, within the caller's step. Whatever people have ordered stands. */
void stand_in(struct store *store, const struct campaign *campaign, const struct view *view);

#endif
