#include "host/stand_in.h"

#include "base/text.h"
#include "orders/orders.h"
#include "world/state.h"

void stand_in(struct store *store, const struct campaign *campaign, const struct view *view,
              struct spared spared)
{
    struct arena *arena = arena_new();
    const char *id = setting_side_id(view->setting, view->side->id);

    orders_drop_bots(store, campaign, id);
    spared.given = orders_on_file(arena, store, campaign, id);

    order_lines lines = orders_read_more(arena, view, spared.given,
                                         bot_orders(arena, view, spared, campaign->name));

    EACH (line, lines) {
        bool regroups = line.order.kind == ORDER_REGROUP;

        if (line.kind == LINE_ORDER)
            order_file(store, campaign,
                       (struct filed_order){id, line.subject, order_kind_names[line.order.kind],
                                            line.text, "bot", .rank = RANK_BOT,
                                            .in_sequence = regroups, .follows = regroups});
    }
    arena_free(arena);
}

static bool was_heard(const struct campaign *campaign, const struct roll *roll, row_id id)
{
    const struct seat *seat = index_get_number(&roll->by_id, id);

    return seat && !owes_orders(campaign, seat);
}

/*
 * The forces of those who were heard from keep their standing orders. Gives false if that leaves
 * the bot nothing to do.
 */
static bool spare_the_present(struct arena *arena, const struct campaign *campaign,
                              const struct roll *roll, const struct view *view,
                              struct spared *spared)
{
    const char *id = setting_side_id(view->setting, view->side->id);
    bool manned = false;

    EACH (seat, roll->seats) {
        manned = manned || text_equal(seat->side, id);
        if (text_equal(seat->side, id) && seat->leader)
            spared->treasury = !owes_orders(campaign, seat);
    }
    EACH (force, view->side->forces) {
        struct commission commission = commission_of(roll, force->id);

        if (commission.commander ? was_heard(campaign, roll, commission.commander) ||
                                       was_heard(campaign, roll, commission.deputy)
                                 : spared->treasury)
            list_add(arena, &spared->forces, force->id);
    }
    return manned && (!spared->treasury || spared->forces.count < view->side->forces.count);
}

bool stand_in_where_due(struct job *job, const struct campaign *campaign)
{
    struct index bots = bot_sides_in(job->arena, job->store, campaign->id);

    /* A rerun keeps the orders that it had. */
    if (orders_are_fixed(campaign) || (!bots.used && campaign->missed != MISSED_BOT))
        return true;

    const struct world *world = job_world(job, campaign);
    struct roll roll = roll_call(job, campaign);

    if (!world)
        return false;
    EACH (side, world->sides) {
        struct arena *arena = arena_new();
        const struct view *view = view_build(arena, world, side->id);
        struct spared spared = {0};

        if (index_get(&bots, setting_side_id(world->setting, side->id)) ||
            (campaign->missed == MISSED_BOT &&
             spare_the_present(arena, campaign, &roll, view, &spared)))
            stand_in(job->store, campaign, view, spared);
        arena_free(arena);
    }
    host_forget_world(job->host);
    return true;
}
