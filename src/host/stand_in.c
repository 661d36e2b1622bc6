#include "host/stand_in.h"

#include "orders/orders.h"
#include "staff/bot.h"

void stand_in(struct store *store, const struct campaign *campaign, const struct view *view)
{
    struct arena *arena = arena_new();
    const char *id = setting_side_id(view->setting, view->side->id);

    bot_orders_drop(store, campaign, id);

    text_list given = orders_on_file(arena, store, campaign->id, open_turn(campaign), id);
    order_lines lines =
        orders_read_more(arena, view, given, bot_orders(arena, view, given, campaign->name));

    /* Filed as of the earliest moment, so that any order of a player's replaces them. */
    EACH (line, lines) {
        bool regroups = line.order.kind == ORDER_REGROUP;

        if (line.kind == LINE_ORDER)
            order_file(store, campaign,
                       (struct filed_order){id, line.subject, order_kind_names[line.order.kind],
                                            line.text, bot_author, .received = 0,
                                            .in_sequence = regroups, .follows = regroups});
    }
    arena_free(arena);
}
