#include "host/filing.h"

#include "base/text.h"
#include "host/post.h"
#include "host/stand_in.h"

const char *slot_of(struct arena *arena, const char *kind, const char *subject)
{
    return arena_printf(arena, "%s\n%s", kind, subject);
}

static void note_splits(struct filing *filing, order_lines lines)
{
    EACH (line, lines) {
        if (line.kind != LINE_ORDER || !line.formed)
            continue;

        const char *elder = index_get(&filing->parents, line.order.force);

        index_put(filing->job->arena, &filing->parents, line.order.other,
                  elder ? elder : line.order.force);
    }
}

/* The force whose commander has the say over this one. NULL, for the treasury, stays so. */
static const char *in_whose_command(const struct filing *filing, const char *force)
{
    const char *parent = force ? index_get(&filing->parents, force) : NULL;

    return parent ? parent : force;
}

/* What is paid for is the treasury's business, even where it is for one force. */
static const char *force_in_question(const struct filing *filing, const struct order *order)
{
    return order->kind == ORDER_REFIT ? NULL : in_whose_command(filing, order->force);
}

/* The same for an order on file. */
static const char *force_on_file(const struct filing *filing, const struct filed_order *order)
{
    bool for_side = text_equal(order->kind, order_kind_names[ORDER_REFIT]) || !*order->subject ||
                    text_equal(order->kind, order_kind_names[ORDER_RECRUIT]);

    return for_side ? NULL : in_whose_command(filing, order->subject);
}

/* That which its author holds now: a leader who has stepped down or left overrules nobody. */
static enum rank present_rank(const struct filing *filing, const struct filed_order *order)
{
    const struct seat *author = index_get_number(&filing->roll.by_id, order->seat);
    enum rank rank;

    if (!order->seat)
        return order->rank;
    return author && rank_over(&filing->roll, author, force_on_file(filing, order), &rank)
               ? rank
               : RANK_DEPUTY;
}

void filing_open(struct filing *filing, bool only_to_look)
{
    struct job *job = filing->job;

    filing->side = setting_side_id(filing->view->setting, filing->view->side->id);
    filing->roll = roll_call(job, filing->campaign);
    filing->had_bot = !only_to_look && orders_drop_bots(job->store, filing->campaign, filing->side);

    filed_orders orders = orders_filed(job->arena, job->store, filing->campaign, filing->side);

    EACH (order, orders) {
        if (order.rank != RANK_BOT)
            list_add(job->arena, &filing->on_file, order.text);
        if (order.rank != RANK_BOT && order.in_sequence)
            list_add(job->arena, &filing->regroupings, order);
    }
    if (filing->regroupings.count && filing->seat && !filing->seat->leader)
        note_splits(filing, orders_read(job->arena, filing->view, filing->on_file));
    for (int i = orders.count - 1; i >= 0; i--) {
        struct filed_order *order = &orders.at[i];
        const struct filed_order *highest = index_get(&filing->ranks, order->subject);

        if (order->rank == RANK_BOT)
            continue;
        order->rank = present_rank(filing, order);
        index_put(job->arena, &filing->slots, slot_of(job->arena, order->kind, order->subject),
                  order);
        if (!highest || order->rank > highest->rank)
            index_put(job->arena, &filing->ranks, order->subject, order);
    }
}

static bool filers_rank(const struct filing *filing, const char *force, enum rank *rank)
{
    *rank = RANK_LEADER;
    return !filing->seat || rank_over(&filing->roll, filing->seat, force, rank);
}

static int orders_for(order_lines lines, const char *force)
{
    int count = 0;

    EACH (line, lines)
        count += line.kind == LINE_ORDER && text_equal(line.order.force, force);
    return count;
}

static text_list on_file_but_for(const struct filing *filing, const char *regrouped)
{
    struct arena *arena = filing->job->arena;
    struct index left_out = {0};
    text_list kept = {0};

    EACH (order, filing->regroupings)
        if (text_equal(order.subject, regrouped))
            index_put(arena, &left_out, order.text, order.text);
    EACH (text, filing->on_file)
        if (!index_get(&left_out, text))
            list_add(arena, &kept, text);
    return kept;
}

static bool has_refusal(order_lines lines)
{
    EACH (line, lines)
        if (line.kind != LINE_ORDER && line.kind != LINE_CHATTER)
            return true;
    return false;
}

/* A junior who came first must not have put a force out of reach, by joining or embarking it. */
order_lines filing_read(struct filing *filing, text_list lines)
{
    struct arena *arena = filing->job->arena;
    order_lines read = orders_read_more(arena, filing->view, filing->on_file, lines);

    EACH (order, filing->regroupings) {
        enum rank rank;

        if (!has_refusal(read) || index_get(&filing->yielding, order.subject) ||
            !filers_rank(filing, force_on_file(filing, &order), &rank) ||
            rank <= present_rank(filing, &order))
            continue;

        text_list rest = on_file_but_for(filing, order.subject);
        order_lines again = orders_read_more(arena, filing->view, rest, lines);

        if (orders_for(again, order.subject) > orders_for(read, order.subject)) {
            index_put(arena, &filing->yielding, order.subject, order.subject);
            filing->on_file = rest;
            read = again;
        }
    }
    note_splits(filing, read);
    return read;
}

static const char *name_of_author(const struct filing *filing, const struct filed_order *order)
{
    const char *name = name_of_seat(&filing->roll, order->seat);

    if (name)
        return name;
    return order->seat ? "a player who has left" : "the game master, or a vote of your side,";
}

const char *filing_obstacle(const struct filing *filing, const struct order_line *line)
{
    struct arena *arena = filing->job->arena;
    const char *force = force_in_question(filing, &line->order);
    const struct filed_order *held = index_get(
        &filing->slots, slot_of(arena, order_kind_names[line->order.kind], line->subject));
    /* Nobody slips out of a superior's order by regrouping the force. */
    const struct filed_order *rival =
        line->order.kind == ORDER_REGROUP ? index_get(&filing->ranks, line->subject) : held;
    enum rank rank;

    if (!filers_rank(filing, force, &rank))
        return force ? arena_printf(arena, "%s commands that force, and you are not his deputy",
                                    name_of_seat(&filing->roll,
                                                 commission_of(&filing->roll, force).commander))
                     : "only your side's leader can spend its money or make terms; see also VOTE";
    if (!filing->seat)
        return NULL;
    if (rival && rival->rank > rank && rival->seat != filing->seat->id)
        return arena_printf(arena, "you are overruled: %s has ordered %s",
                            name_of_author(filing, rival), rival->text);
    if (held && held->rank >= rank && held->received > filing->received)
        return "a mail that came later has given this force such an order";
    return NULL;
}

static void displace(struct filing *filing, const struct filed_order *order, const char *successor)
{
    struct filed_order told = *order;

    if (!order->seat || (filing->seat && order->seat == filing->seat->id) ||
        text_equal(order->text, successor))
        return;
    told.text = successor
                    ? arena_printf(filing->job->arena, "- %s\n  is now %s", order->text, successor)
                    : arena_printf(filing->job->arena, "- %s\n  is cancelled", order->text);
    list_add(filing->job->arena, &filing->displaced, told);
}

void filing_add(struct filing *filing, const struct order_line *line)
{
    struct job *job = filing->job;
    struct filed_order order = {filing->side,
                                line->subject,
                                order_kind_names[line->order.kind],
                                line->text,
                                filing->author,
                                .seat = filing->seat ? filing->seat->id : 0,
                                .received = filing->received,
                                .in_sequence = line->order.kind == ORDER_REGROUP};
    const char *slot = slot_of(job->arena, order.kind, order.subject);
    const struct filed_order *held = index_get(&filing->slots, slot);
    bool begun = index_get(&filing->begun, slot);

    if (index_get(&filing->yielding, order.subject) && !order.in_sequence) {
        index_put(job->arena, &filing->yielding, order.subject, NULL);
        EACH (junior, filing->regroupings)
            if (text_equal(junior.subject, order.subject))
                filing_cancel(filing, junior);
    }
    filers_rank(filing, force_in_question(filing, &line->order), &order.rank);
    order.follows = order.in_sequence && begun;
    if (order.in_sequence)
        index_put(job->arena, &filing->yielding, order.subject, NULL);
    if (held && !begun)
        displace(filing, held, line->text);
    index_put(job->arena, &filing->begun, slot, slot);
    filing->regrouped = filing->regrouped || order.in_sequence;
    order_file(job->store, filing->campaign, order);
}

bool filing_cancel(struct filing *filing, struct filed_order order)
{
    bool own = filing->seat && order.seat == filing->seat->id;
    enum rank rank;

    if (!own && (!filers_rank(filing, force_on_file(filing, &order), &rank) ||
                 rank < present_rank(filing, &order)))
        return false;
    displace(filing, &order, NULL);
    order_withdraw(filing->job->store, filing->campaign, order);
    return true;
}

/*
 * A regrouping that is sent again goes to the end of the file. Those that were built on it are then
 * refused where they stand, and so must follow it there.
 */
static void keep_what_was_built(const struct filing *filing)
{
    struct job *job = filing->job;
    order_lines lines =
        orders_read(job->arena, filing->view,
                    orders_on_file(job->arena, job->store, filing->campaign, filing->side));

    EACH (line, lines)
        if (line.kind != LINE_ORDER)
            order_put_last(job->store, filing->campaign, filing->side, line.typed);
}

static bool tell_the_overruled(const struct filing *filing, struct seat *seat)
{
    struct job *job = filing->job;
    text_list changes = {0};

    EACH (order, filing->displaced)
        if (order.seat == seat->id)
            list_add(job->arena, &changes, order.text);
    return !changes.count ||
           post_notice_to(job, filing->campaign, (seat_list){&seat, 1, 1}, "overruled",
                          arena_printf(job->arena, "%s has changed what you ordered:\n\n%s",
                                       filing->seat ? filing->seat->name
                                                    : "The game master, or a vote of your side,",
                                       text_join(job->arena, changes, "\n")));
}

bool filing_close(struct filing *filing)
{
    if (filing->regrouped && filing->on_file.count)
        keep_what_was_built(filing);
    if (filing->had_bot)
        stand_in(filing->job->store, filing->campaign, filing->view, (struct spared){0});
    EACH (seat, filing->roll.seats)
        if (filing->displaced.count && !tell_the_overruled(filing, seat))
            return false;
    return true;
}
