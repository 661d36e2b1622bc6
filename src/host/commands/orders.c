/* A player's commands about his orders and the open turn. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/clerk.h"
#include "host/filing.h"
#include "host/foretelling.h"

static bool open_file(struct call *call, struct filing *filing, bool only_to_look)
{
    *filing =
        (struct filing){call->job,  call->campaign, is_unfinished(call) ? callers_view(call) : NULL,
                        call->seat, call->author,   .received = call->given};
    if (!filing->view)
        return false;
    if (!only_to_look && call->campaign->locked)
        return fail(call->job->err, "this turn was rolled back, and its orders are locked; only "
                                    "the game master can change them");
    filing_open(filing, only_to_look);
    return true;
}

static const char *author_of(const struct filing *filing, const struct filed_order *order)
{
    const char *name = name_of_seat(&filing->roll, order->seat);

    if (name || order->seat)
        return name ? name : "a player who has left";
    return order->rank == RANK_BOT || text_equal(order->author, "vote") ? order->author
                                                                        : "game master";
}

static void say_forecast(struct call *call, const struct foretelling *foretelling)
{
    cJSON *told = foretell(call->job, foretelling);
    const cJSON *paragraph;

    cJSON_ArrayForEach (paragraph, json_get(told, "warnings"))
        say(call, "- Warning: %s", paragraph->valuestring);
    cJSON_ArrayForEach (paragraph, json_get(told, "forces"))
        say(call, "- %s", paragraph->valuestring);
    if (json_get_text(told, "note"))
        say(call, "%s", json_get_text(told, "note"));
}

bool run_orders(struct call *call)
{
    struct filing filing;

    if (!open_file(call, &filing, true))
        return false;

    filed_orders orders =
        orders_filed(call->job->arena, call->job->store, call->campaign, filing.side);

    EACH (order, orders)
        say(call, "%s (%s)", order.text, author_of(&filing, &order));
    if (!orders.count)
        say(call, "Your side has no orders on file for turn %d.", open_turn(call->campaign));
    /* By mail, the receipt has the forecast. */
    if (call->at_shell) {
        struct foretelling foretelling =
            foretelling_of_file(call->job, filing.view, orders, call->seat);

        say_forecast(call, &foretelling);
    }
    return true;
}

static void say_line(struct call *call, const struct filing *filing, const struct order_line *line)
{
    struct arena *arena = call->job->arena;
    const char *problem = line->kind == LINE_ORDER ? filing_obstacle(filing, line) : line->problem;

    if (problem) {
        say(call, "%s", line->text ? line->text : text_excerpt(arena, line->typed, LONGEST_NAME));
        say(call, "  Would be refused: %s", problem);
        return;
    }
    say(call, "%s", line->text);
    if (line->route)
        say(call, "  Route: %s; %s MP at speed %d.", line->route, fixed_text(arena, line->cost),
            line->speed);
    if (line->price)
        say(call, "  It costs %s.", fixed_text(arena, line->price));
    if (line->warning)
        say(call, "  Warning: %s.", line->warning);
}

/* The lines that would be filed, on top of those that are. */
static struct foretelling foretelling_of_check(const struct filing *filing, order_lines lines)
{
    struct arena *arena = filing->job->arena;
    struct foretelling foretelling = {filing->view, .only_foremost = true};
    order_lines on_file = orders_read(arena, filing->view, filing->on_file);
    struct index regrouped = {0};

    EACH (line, lines) {
        if (line.kind != LINE_ORDER || filing_obstacle(filing, &line))
            continue;
        list_add(arena, &foretelling.foremost, line);
        if (line.order.kind == ORDER_REGROUP)
            index_put(arena, &regrouped, line.subject, line.subject);
    }
    EACH (line, on_file)
        if (line.kind == LINE_ORDER &&
            !(line.order.kind == ORDER_REGROUP && index_get(&regrouped, line.subject)))
            list_add(arena, &foretelling.lines, line);
    EACH (line, foretelling.foremost)
        list_add(arena, &foretelling.lines, line);
    return foretelling;
}

bool run_check_orders(struct call *call)
{
    struct filing filing;

    if (!open_file(call, &filing, true))
        return false;

    order_lines lines =
        filing_read(&filing, call->words.count ? (text_list){&call->raw, 1, 1} : call->below);

    EACH (line, lines)
        if (line.kind != LINE_CHATTER)
            say_line(call, &filing, &line);
    if (!call->result.length)
        return fail(call->job->err,
                    "there is no order to check; put one after CHECK, or several below it");

    struct foretelling foretelling = foretelling_of_check(&filing, lines);

    if (foretelling.foremost.count)
        say_forecast(call, &foretelling);
    say(call, "Nothing of this is filed.");
    return true;
}

static bool is_meant(struct call *call, const struct filing *filing,
                     const struct filed_order *order)
{
    struct arena *arena = call->job->arena;
    const char *surname = regroup_surname(arena, filing->view->setting, filing->view->side->id);
    const char *key = text_fold(arena, call->rest);
    const char *force = order_subject_force(arena, order->subject);

    if (takes_only(call, "all"))
        return order->seat == call->seat->id;
    return text_equal(text_fold(arena, force), key) ||
           text_equal(text_fold(arena, order->text), key) ||
           text_equal(text_fold(arena, regroup_short_name(arena, surname, force)), key);
}

bool run_cancel(struct call *call)
{
    struct filing filing;

    if (!call->words.count)
        return fail(call->job->err, "say whose orders: %s", call->command->usage);
    if (!open_file(call, &filing, false))
        return false;

    filed_orders orders =
        orders_filed(call->job->arena, call->job->store, call->campaign, filing.side);

    EACH (order, orders)
        if (is_meant(call, &filing, &order))
            say(call, "%s: %s", filing_cancel(&filing, order) ? "Cancelled" : "Not yours to cancel",
                order.text);
    if (!call->result.length)
        return fail(call->job->err, "no such orders are on file; ORDERS lists them");
    call->entry = "Orders were cancelled.";
    return filing_close(&filing);
}

static bool set_readiness(struct call *call, bool ready)
{
    struct seat *seat = call->seat;
    int turn = open_turn(call->campaign);

    if (!takes_nothing(call) || !is_unfinished(call))
        return false;
    seat->ready = ready ? turn : 0;
    seat->waiting = ready ? 0 : turn;
    seat->missed = 0;
    seat->heard = ready ? turn : seat->heard;
    seat_save(call->job->store, seat);
    if (!clerk_count_ready(call->job, call->campaign))
        return false;
    if (!ready)
        say(call, "Turn %d will not run before its deadline.", turn);
    else if (call->campaign->early)
        say(call, "You are ready, and so is everybody: turn %d will be run at %s. WAIT stops that.",
            turn, time_for_caller(call, call->campaign->early));
    else
        say(call, "You are ready for turn %d.%s", turn,
            call->campaign->settle ? "" : " This campaign runs no turn early.");
    return true;
}

bool run_ready(struct call *call)
{
    return set_readiness(call, true);
}

bool run_wait(struct call *call)
{
    return set_readiness(call, false);
}
