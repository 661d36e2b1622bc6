/*
 * A forecast in words, for a receipt or a command. It is made and worded in a child process with
 * little time, so that whatever goes wrong with it, orders are filed all the same.
 */
#ifndef HOST_FORETELLING_H
#define HOST_FORETELLING_H

#include "host/host.h"
#include "orders/orders.h"
#include "store/orders.h"

struct foretelling {
    const struct view *view;
    order_lines lines;    /* all the side's orders */
    order_lines foremost; /* those whose forces are told of first */
    bool only_foremost;
};

/* Of a side's orders on file, with the reader's latest foremost. */
struct foretelling foretelling_of_file(struct job *job, const struct view *view,
                                       filed_orders orders, const struct seat *reader);

/*
 * An object with the lists of paragraphs "warnings" and "forces", and a "note" on what is assumed,
 * unless there is nothing to tell. If no forecast can be made, the note says so.
 */
cJSON *foretell(struct job *job, const struct foretelling *foretelling) NEVER_NULL;

#endif
