#include "store/laurels.h"

#include "store/sql.h"

void credits_add(struct store *store, row_id campaign, int turn, credit_list credits)
{
    EACH (credit, credits)
        sql_run(store,
                "INSERT INTO laurels (campaign, turn, player, thousandths) VALUES (?, ?, ?, ?) ON "
                "CONFLICT DO UPDATE SET thousandths = thousandths + excluded.thousandths",
                WITH(INT(campaign), INT(turn), INT(credit.seat), INT(credit.laurels)));
}

credit_list credits_until(struct arena *arena, struct store *store, row_id campaign, int turn)
{
    struct query query =
        sql_query(store,
                  "SELECT player, sum(thousandths) FROM laurels WHERE campaign = ? "
                  "AND turn <= ? GROUP BY player",
                  WITH(INT(campaign), INT(turn)));
    credit_list credits = {0};

    while (sql_next(&query)) {
        struct credit credit = {.seat = sql_int(&query)};

        credit.laurels = sql_int(&query);
        list_add(arena, &credits, credit);
    }
    return credits;
}
