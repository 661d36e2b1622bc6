/*
 * A player made of rules of thumb. It sees one side's view and writes order text like anyone else,
 * so it can know nothing that a player could not. It keeps nothing from turn to turn, and so can
 * take over any side at any time. Every side's bot is the same.
 */
#ifndef STAFF_BOT_H
#define STAFF_BOT_H

#include "view/view.h"

/*
 * The coming turn's orders, one a line, for whatever the lines `given` leave unordered. `temper` is
 * any text: it shades which objectives the bot prefers, so that games differ, and the same text and
 * view give the same orders.
 */
text_list bot_orders(struct arena *arena, const struct view *view, text_list given,
                     const char *temper);

#endif
