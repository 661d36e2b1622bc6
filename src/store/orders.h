/* The orders on file for a campaign's open turn. See store.h for how faults are told. */
#ifndef STORE_ORDERS_H
#define STORE_ORDERS_H

#include "store/campaigns.h"

/* A higher rank's order stands against a lower's, whichever came first. */
enum rank { RANK_BOT, RANK_DEPUTY, RANK_COMMANDER, RANK_LEADER };

struct filed_order {
    const char *side;
    const char *subject;
    const char *kind;
    const char *text;
    const char *author;
    row_id seat; /* the author's, if he is a player */
    enum rank rank;
    time_t received;
    bool in_sequence; /* it keeps its place among the side's other such orders */
    bool follows;     /* and is added to its subject's, where otherwise it replaces them all */
};

typedef LIST(struct filed_order) filed_orders;

/* In place of the subject's orders of that kind, whoever gave them. */
void order_file(struct store *store, const struct campaign *campaign, struct filed_order order);

/* Takes the subject's orders of that kind off the file. */
void order_withdraw(struct store *store, const struct campaign *campaign, struct filed_order order);

/* Moves the first order in sequence that has this text to the end of the sequence. */
void order_put_last(struct store *store, const struct campaign *campaign, const char *side,
                    const char *text);

/* Those in sequence first; then by subject and kind. */
filed_orders orders_filed(struct arena *arena, struct store *store, const struct campaign *campaign,
                          const char *side);
text_list orders_on_file(struct arena *arena, struct store *store, const struct campaign *campaign,
                         const char *side);

/* Takes a bot's orders for the side off the file; false if there were none. */
bool orders_drop_bots(struct store *store, const struct campaign *campaign, const char *side);

/* The same for a seat's, giving their number. */
int orders_drop_seats(struct store *store, const struct campaign *campaign, row_id seat);

#endif
