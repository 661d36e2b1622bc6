/* A player's orders: filed, kept for CONFIRM, or refused. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "host/clerk.h"
#include "host/filing.h"
#include "store/battles.h"
#include "world/state.h"

/* Why no order of the sender's can be filed now, or NULL. */
static const char *bar_to_orders(const struct visit *visit)
{
    if (visit->campaign->status == CAMPAIGN_ENDED)
        return "the game is over";
    return visit->campaign->locked && !visit->campaign->adjourned
               ? "this turn was rolled back, and its orders are locked; only "
                 "the game master can change them"
               : NULL;
}

static bool must_be_confirmed(const struct visit *visit, const struct batch *batch)
{
    return visit->proofs[ROLE_PLAYER] == PROOF_NONE || !batch->for_open_turn;
}

static void take_order(struct visit *visit, const struct batch *batch, struct filing *filing,
                       const struct order_line *line)
{
    struct receipt *receipt = &visit->receipt;
    const char *bar = bar_to_orders(visit) ? bar_to_orders(visit) : filing_obstacle(filing, line);

    if (bar) {
        refuse_line(visit, line->typed, bar);
    } else if (visit->campaign->adjourned && visit->proofs[ROLE_PLAYER] != PROOF_NONE) {
        late_order_add(visit->job->store, filing->seat->id, line->text);
        list_add(visit->job->arena, &receipt->kept, line->text);
        receipt->changed = true;
    } else if (must_be_confirmed(visit, batch)) {
        list_add(visit->job->arena, &receipt->held, line->text);
        receipt->held_for = ROLE_PLAYER;
        receipt->held_orders = true;
        receipt->wrong_turn = receipt->wrong_turn || !batch->for_open_turn;
        receipt->forgeable = visit->proofs[ROLE_PLAYER] == PROOF_NONE;
    } else {
        filing_add(filing, line);
        receipt->filed++;
    }
}

static const char *slot_of_line(struct arena *arena, const struct order_line *line)
{
    return slot_of(arena, order_kind_names[line->order.kind], line->subject);
}

static void take_lines(struct visit *visit, const struct batch *batch, struct filing *filing,
                       text_list *talk)
{
    struct arena *arena = visit->job->arena;
    order_lines lines = filing_read(filing, batch->lines);
    struct index last = {0};

    for (int i = 0; i < lines.count; i++)
        if (lines.at[i].kind == LINE_ORDER)
            index_put(arena, &last, slot_of_line(arena, &lines.at[i]), &lines.at[i]);
    for (int i = 0; i < lines.count; i++) {
        const struct order_line *line = &lines.at[i];
        const struct order_line *winner =
            line->kind == LINE_ORDER ? index_get(&last, slot_of_line(arena, line)) : NULL;

        if (line->kind == LINE_CHATTER)
            list_add(arena, talk, line->typed);
        else if (!winner)
            refuse_line(visit, line->typed, line->problem);
        else if (winner == line || line->order.kind == ORDER_REGROUP)
            take_order(visit, batch, filing, line);
        else if (!text_equal(winner->text, line->text))
            refuse_line(
                visit, line->typed,
                arena_printf(arena, "a later line of your mail replaces it: %s", winner->text));
    }
}

static const char *all_on_file(const struct visit *visit)
{
    struct job *job = visit->job;

    return text_join(
        job->arena,
        orders_on_file(job->arena, job->store, visit->campaign, visit->seats[ROLE_PLAYER]->side),
        "\n");
}

/* He no longer owes orders, and a turn that waited only for him may close. */
static bool note_heard(struct visit *visit)
{
    struct campaign *campaign = visit->campaign;
    struct seat *seat = visit->seats[ROLE_PLAYER];

    if (!owes_orders(campaign, seat) && !seat->missed)
        return true;
    seat->heard = open_turn(campaign);
    seat->missed = 0;
    seat_save(visit->job->store, seat);
    if (!campaign->overtime)
        return true;
    if (!clerk_count_ready(visit->job, campaign))
        return false;
    campaign_save(visit->job->store, campaign);
    return true;
}

bool obey_orders(struct visit *visit, const struct batch *batch, text_list *talk)
{
    struct receipt *receipt = &visit->receipt;
    const struct seat *seat = visit->seats[ROLE_PLAYER];
    struct filing filing = {visit->job, visit->campaign, visit_view(visit),
                            seat,       seat->address,   .received = visit->incoming->received};
    const char *before = all_on_file(visit);
    int filed = receipt->filed;

    if (!filing.view)
        return false;
    filing_open(&filing, bar_to_orders(visit) || visit->campaign->adjourned ||
                             must_be_confirmed(visit, batch));
    take_lines(visit, batch, &filing, talk);
    if (!filing_close(&filing))
        return false;
    receipt->changed = receipt->changed || !text_equal(before, all_on_file(visit));
    return receipt->filed == filed || note_heard(visit);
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
