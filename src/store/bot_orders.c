#include "store/bot_orders.h"

#include "store/sql.h"

const char bot_author[] = "bot";

bool bot_orders_drop(struct store *store, const struct campaign *campaign, const char *side)
{
    return sql_run(
               store,
               "DELETE FROM orders WHERE campaign = ? AND turn = ? AND side = ? AND author = ?",
               WITH(INT(campaign->id), INT(open_turn(campaign)), TEXT(side), TEXT(bot_author))) &&
           sql_run(store, "UPDATE campaigns SET revision = revision + 1 WHERE id = ?",
                   WITH(INT(campaign->id)));
}
