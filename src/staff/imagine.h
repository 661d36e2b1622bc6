/*
 * A world made up from one side's view, in which the engine can rehearse its turns. It holds
 * copies of all that the side has, and of the rest only what the side knows:
 *
 * - A place is held by whoever was last known to hold it.
 * - An enemy or ally seen in the last turn stands where he was seen. Older chits have gone.
 * - A stranger's depot is empty, and land seen devastated is so until it recovers.
 */
#ifndef STAFF_IMAGINE_H
#define STAFF_IMAGINE_H

#include "view/view.h"
#include "world/order.h"

struct imagined;

/* `view` must be a side's. It is only read. */
struct imagined *imagine(struct arena *arena, const struct view *view) NEVER_NULL;

/* Is shown each of the side's forces on the map after the opening, each segment and the close. */
typedef void force_watcher(void *self, const struct force *force, int segment);

/* Rehearses the next turn, as engine_rehearse describes, and gives the side's events. */
bool imagined_turn(struct imagined *imagined, order_list orders, force_watcher *watcher, void *self,
                   event_list *events, struct error *err);

/* One of the side's forces as it stands now, by its id; or NULL. */
const struct force *imagined_force(const struct imagined *imagined, const char *id);

#endif
