/* Telling a bot's orders on file from those that people gave. */
#ifndef STORE_BOT_ORDERS_H
#define STORE_BOT_ORDERS_H

#include "store/campaigns.h"

/* The author of a bot's orders, which is no address. */
extern const char bot_author[];

/* Takes a side's off the file of the open turn, and leaves the rest. False if it had none. */
bool bot_orders_drop(struct store *store, const struct campaign *campaign, const char *side);

#endif
