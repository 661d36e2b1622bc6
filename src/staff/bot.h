/*
 * A player made of rules of thumb. It sees one side's view and writes order text like anyone else,
 * so it can know nothing that a player could not. It keeps nothing from turn to turn, and so can
 * take over any side at any time. Every side's bot is the same.
 */
#ifndef STAFF_BOT_H
#define STAFF_BOT_H

#include "view/view.h"

/* What somebody else sees to. */
struct spared {
    text_list given;  /* the orders that people have given: their forces, and any spending */
    text_list forces; /* more, by id */
    bool treasury;
};

/*
 * The coming turn's orders, one a line. `temper` is any text: it shades which objectives the bot
 * prefers, so that games differ, and the same text and view give the same orders.
 */
text_list bot_orders(struct arena *arena, const struct view *view, struct spared spared,
                     const char *temper);

#endif
