#include "store/orders.h"

#include "store/sql.h"

#define OF_SIDE "FROM orders WHERE campaign = ? AND turn = ? AND side = ? "
#define SIDE(side) INT(campaign->id), INT(open_turn(campaign)), TEXT(side)

static int64_t next_in_sequence(struct store *store, const struct campaign *campaign,
                                const char *side)
{
    return 1 + sql_one_int(store, "SELECT max(number) " OF_SIDE, WITH(SIDE(side)));
}

static int counted(struct store *store, const struct campaign *campaign, int changes)
{
    if (changes)
        campaign_count_revision(store, campaign->id);
    return changes;
}

void order_withdraw(struct store *store, const struct campaign *campaign, struct filed_order order)
{
    counted(store, campaign,
            sql_run(store, "DELETE " OF_SIDE "AND subject = ? AND kind = ?",
                    WITH(SIDE(order.side), TEXT(order.subject), TEXT(order.kind))));
}

void order_file(struct store *store, const struct campaign *campaign, struct filed_order order)
{
    if (!order.follows)
        order_withdraw(store, campaign, order);

    int64_t number = order.in_sequence ? next_in_sequence(store, campaign, order.side) : 0;

    counted(store, campaign,
            sql_run(store,
                    "INSERT INTO orders (campaign, turn, side, subject, kind, number, text, "
                    "author, player, "
                    "rank, received) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    WITH(SIDE(order.side), TEXT(order.subject), TEXT(order.kind), INT(number),
                         TEXT(order.text), TEXT(order.author), OPT(order.seat), INT(order.rank),
                         INT(order.received))));
}

void order_put_last(struct store *store, const struct campaign *campaign, const char *side,
                    const char *text)
{
    int64_t number = next_in_sequence(store, campaign, side);

    sql_run(store,
            "UPDATE orders SET number = ?1 WHERE campaign = ?2 AND turn = ?3 AND side = ?4 AND "
            "number = (SELECT min(number) FROM orders WHERE campaign = ?2 AND turn = ?3 AND "
            "side = ?4 AND text = ?5 AND number > 0)",
            WITH(INT(number), INT(campaign->id), INT(open_turn(campaign)), TEXT(side), TEXT(text)));
}

filed_orders orders_filed(struct arena *arena, struct store *store, const struct campaign *campaign,
                          const char *side)
{
    struct query query =
        sql_query(store,
                  "SELECT subject, kind, text, author, player, rank, received, number " OF_SIDE
                  "ORDER BY number = 0, number, subject, kind <> 'task', kind",
                  WITH(SIDE(side)));
    filed_orders orders = {0};

    while (sql_next(&query)) {
        struct filed_order order = {.side = side};

        order.subject = sql_text(arena, &query);
        order.kind = sql_text(arena, &query);
        order.text = sql_text(arena, &query);
        order.author = sql_text(arena, &query);
        order.seat = sql_int(&query);
        order.rank = (enum rank)sql_int(&query);
        order.received = sql_int(&query);
        order.in_sequence = sql_int(&query);
        list_add(arena, &orders, order);
    }
    return orders;
}

text_list orders_on_file(struct arena *arena, struct store *store, const struct campaign *campaign,
                         const char *side)
{
    filed_orders orders = orders_filed(arena, store, campaign, side);
    text_list texts = {0};

    EACH (order, orders)
        list_add(arena, &texts, order.text);
    return texts;
}

bool orders_drop_bots(struct store *store, const struct campaign *campaign, const char *side)
{
    return counted(
        store, campaign,
        sql_run(store, "DELETE " OF_SIDE "AND rank = ?", WITH(SIDE(side), INT(RANK_BOT))));
}

int orders_drop_seats(struct store *store, const struct campaign *campaign, row_id seat)
{
    return counted(store, campaign,
                   sql_run(store,
                           "DELETE FROM orders WHERE campaign = ? AND turn = ? AND player = ?",
                           WITH(INT(campaign->id), INT(open_turn(campaign)), INT(seat))));
}
