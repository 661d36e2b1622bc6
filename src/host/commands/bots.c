/* Bots in place of players. */
#include "host/commands/handlers.h"

#include "host/turns.h"
#include "orders/orders.h"
#include "staff/bot.h"
#include "store/bot_orders.h"
#include "world/state.h"

/* Whatever people have ordered stands, and the bot sees to the rest. */
static void stand_in(const struct call *call, const struct world *world, int side)
{
    struct arena *arena = arena_new();
    struct store *store = call->job->store;
    const struct campaign *campaign = call->campaign;
    const char *id = setting_side_id(world->setting, side);
    const struct view *view = view_build(arena, world, side);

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

bool run_stand_in(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    int only = NOBODY;
    int count = 0;

    if (!world ||
        (call->campaign->status == CAMPAIGN_ENDED && !turn_can_run(call->campaign, job->err)) ||
        (*call->rest && !setting_find_side(world->setting, call->rest, &only, job->err)))
        return false;
    EACH (side, world->sides) {
        if ((only == NOBODY || only == side->id) && side->result == RESULT_PLAYING) {
            stand_in(call, world, side->id);
            count++;
        }
    }
    say(call, "Bots have filed orders for %d side%s in turn %d, wherever no player had.", count,
        count == 1 ? "" : "s", open_turn(call->campaign));
    return true;
}
