/* Battles that were handed to the tabletop. See store.h for how faults are told. */
#ifndef STORE_BATTLES_H
#define STORE_BATTLES_H

#include "store/campaigns.h"

/* schema/001-host.sql explains the members. */
struct table_battle {
    int number;
    int turn;
    const char *mark;
    const char *title;
    const char *result; /* NULL while it is awaited */
    bool briefed;       /* it is one of those at which the turn has stopped; only for reading */
};

typedef LIST(struct table_battle) table_battles;

/* In place of any with its number. */
void battle_save(struct store *store, row_id campaign, struct table_battle battle);
void battle_drop(struct store *store, row_id campaign, int number);
void battles_drop_from(struct store *store, row_id campaign, int turn);

/* By number. With a turn of 0, all. */
table_battles battles_of(struct arena *arena, struct store *store, row_id campaign, int turn);

/* What one reader is told of a battle that is awaited. A picture may have no data. */
struct brief {
    int battle;
    const char *side; /* "" for the game masters */
    const char *data; /* JSON, for the templates */
    struct bytes map;
    struct bytes field;
};

typedef LIST(struct brief) brief_list;

void brief_add(struct store *store, row_id campaign, struct brief brief);
void briefs_drop(struct store *store, row_id campaign);

/* Those of battles that have no result yet, by number. */
brief_list briefs_awaited(struct arena *arena, struct store *store, row_id campaign,
                          const char *side);

/* Orders that came while their turn was adjourned. Taking them gives each line once, in order. */
void late_order_add(struct store *store, row_id seat, const char *line);
text_list late_orders_take(struct arena *arena, struct store *store, row_id seat);

typedef LIST(row_id) row_ids;

/* The seats that have any. */
row_ids late_order_seats(struct arena *arena, struct store *store, row_id campaign);

#endif
