#include "play/play.h"

#include "base/text.h"
#include "orders/orders.h"

/* Reading leaves far more behind than the orders themselves. The units' ids are the world's. */
static struct order copy_of(struct arena *arena, const struct order *order)
{
    struct order copy = *order;

    copy.force = text_copy(arena, order->force);
    copy.other = text_copy(arena, order->other);
    copy.route = (step_list){0};
    copy.units = (text_list){0};
    EACH (step, order->route)
        list_add(arena, &copy.route, step);
    EACH (id, order->units)
        list_add(arena, &copy.units, id);
    return copy;
}

bool play_read_orders(struct arena *arena, const struct world *world, int side, text_list lines,
                      order_list *orders, struct error *err)
{
    struct arena *scratch = arena_new();
    order_lines read = orders_read(scratch, view_build(scratch, world, side), lines);
    bool sound = true;

    EACH (line, read) {
        if (line.kind == LINE_ORDER)
            list_add(arena, orders, copy_of(arena, &line.order));
        else if (sound && words_of(scratch, line.typed).count)
            sound = fail(err, "\"%s\": %s", line.typed, line.problem ? line.problem : "no order");
    }
    arena_free(scratch);
    return sound;
}
