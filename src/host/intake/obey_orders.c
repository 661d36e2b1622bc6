/* A player's orders: filed, kept for CONFIRM, or refused. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "host/stand_in.h"
#include "orders/orders.h"
#include "world/state.h"

static void take_order(struct visit *visit, const struct batch *batch,
                       const struct order_line *line, bool follows)
{
    struct receipt *receipt = &visit->receipt;
    const struct seat *seat = visit->seats[ROLE_PLAYER];
    struct filed_order order = {.side = seat->side,
                                .subject = line->subject,
                                .kind = order_kind_names[line->order.kind],
                                .text = line->text,
                                .author = seat->address,
                                .received = visit->incoming->received,
                                .in_sequence = line->order.kind == ORDER_REGROUP,
                                .follows = follows};

    if (visit->campaign->status == CAMPAIGN_ENDED) {
        refuse_line(visit, line->typed, "the game is over");
    } else if (visit->campaign->locked) {
        refuse_line(visit, line->typed,
                    "this turn was rolled back, and its orders are locked; only the game master "
                    "can change them");
    } else if (visit->proofs[ROLE_PLAYER] == PROOF_NONE || !batch->for_open_turn) {
        list_add(visit->job->arena, &receipt->held, line->text);
        receipt->held_orders = true;
        receipt->wrong_turn = receipt->wrong_turn || !batch->for_open_turn;
        receipt->forgeable = visit->proofs[ROLE_PLAYER] == PROOF_NONE;
    } else if (order_file(visit->job->store, visit->campaign, order)) {
        receipt->filed++;
    } else {
        refuse_line(visit, line->typed,
                    "a mail that came later has given this force such an order");
    }
}

static const char *slot_of(struct arena *arena, const struct order_line *line)
{
    return arena_printf(arena, "%d %s", line->order.kind, line->subject);
}

static text_list all_on_file(const struct visit *visit)
{
    struct job *job = visit->job;

    return orders_on_file(job->arena, job->store, visit->campaign->id, open_turn(visit->campaign),
                          visit->seats[ROLE_PLAYER]->side);
}

static bool regroups_any(order_lines lines)
{
    EACH (line, lines)
        if (line.kind == LINE_ORDER && line.order.kind == ORDER_REGROUP)
            return true;
    return false;
}

/*
 * A regrouping that is sent again goes to the end of the file. Those that were built on it are then
 * refused where they stand, and so must follow it there.
 */
static void keep_what_was_built(const struct visit *visit, const struct view *view)
{
    order_lines lines = orders_read(visit->job->arena, view, all_on_file(visit));

    EACH (line, lines)
        if (line.kind != LINE_ORDER)
            order_put_last(visit->job->store, visit->campaign, visit->seats[ROLE_PLAYER]->side,
                           line.typed);
}

bool obey_orders(struct visit *visit, const struct batch *batch, text_list *talk)
{
    struct job *job = visit->job;
    const struct view *view = visit_view(visit);

    if (!view)
        return false;

    /* A bot that stands in gives way, and then plans again around what the player has ordered. */
    bool had_bot = visit->proofs[ROLE_PLAYER] != PROOF_NONE && !visit->campaign->locked &&
                   bot_orders_drop(job->store, visit->campaign, visit->seats[ROLE_PLAYER]->side);
    text_list before = all_on_file(visit);
    order_lines lines = orders_read_more(job->arena, view, before, batch->lines);
    /* The last line in each slot; of regroupings, which add up, the first. */
    struct index winners = {0};
    int filed = visit->receipt.filed;

    for (int i = 0; i < lines.count; i++) {
        const char *slot =
            lines.at[i].kind == LINE_ORDER ? slot_of(job->arena, &lines.at[i]) : NULL;

        if (slot && (lines.at[i].order.kind != ORDER_REGROUP || !index_get(&winners, slot)))
            index_put(job->arena, &winners, slot, &lines.at[i]);
    }
    for (int i = 0; i < lines.count; i++) {
        const struct order_line *line = &lines.at[i];
        const struct order_line *winner =
            line->kind == LINE_ORDER ? index_get(&winners, slot_of(job->arena, line)) : NULL;

        if (line->kind == LINE_CHATTER)
            list_add(job->arena, talk, line->typed);
        else if (!winner)
            refuse_line(visit, line->typed, line->problem);
        else if (winner == line || line->order.kind == ORDER_REGROUP)
            take_order(visit, batch, line, winner != line);
        else if (!text_equal(winner->text, line->text))
            refuse_line(visit, line->typed,
                        arena_printf(job->arena, "a later line of your mail replaces it: %s",
                                     winner->text));
    }
    if (before.count && visit->receipt.filed > filed && regroups_any(lines))
        keep_what_was_built(visit, view);
    visit->receipt.changed =
        visit->receipt.changed || !text_equal(text_join(job->arena, before, "\n"),
                                              text_join(job->arena, all_on_file(visit), "\n"));
    if (had_bot)
        stand_in(job->store, visit->campaign, view);
    return true;
}

const struct view *visit_view(const struct visit *visit)
{
    struct job *job = visit->job;
    const struct world *world = job_world(job, visit->campaign);
    int side;

    if (!world ||
        !setting_find_side(world->setting, visit->seats[ROLE_PLAYER]->side, &side, job->err))
        return NULL;
    return view_build(job->arena, world, side);
}
