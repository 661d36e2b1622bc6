/* Answers, within budgets that end any loop with a robot. They go to the From address alone. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "base/zip.h"
#include "host/foretelling.h"
#include "host/reports.h"
#include "orders/orders.h"
#include "store/health.h"

#include <string.h>

enum { MOST_MISTAKES_SHOWN = 30, LONGEST_LINE_SHOWN = 200, MOST_FORCES_NAMED = 30 };

/* In one day. Each is counted apart, so that forgeries cannot use up a player's own replies. */
static const struct {
    const char *name;
    int each;
    int in_all; /* 0 for no limit */
} budgets[] = {
    [REPLY_STRANGER] = {"reply to a stranger", 2, 50},
    [REPLY_LOBBY] = {"reply to a command that needs no seat", 8, 2000},
    [REPLY_REFUSAL] = {"refusal of unproven mail", 5, 0},
    [REPLY_QUESTION] = {"question about unproven mail", 8, 0},
    [REPLY_IDLE] = {"receipt for an idle reply", 10, 0},
    [REPLY_FRUITLESS] = {"receipt for a fruitless reply", 25, 0},
    [REPLY_WANTED] = {"receipt", 2000, 0},
};

/* Takes one reply from the budget, if it has one, and tells the template when it is the last. */
static bool spend(struct visit *visit, enum reply_budget budget, cJSON *data)
{
    struct job *job = visit->job;
    struct incoming *incoming = visit->incoming;
    const char *name = budgets[budget].name;
    int spent = tally_since(job->store, name, visit->mail->from, job->now - DAY);
    bool unproven = budget <= REPLY_QUESTION;
    const char *bar = NULL;

    if (incoming->junk && unproven)
        bar = "it was in the Junk folder";
    else if (!*visit->mail->from)
        bar = "it has no sender";
    else if (spent >= budgets[budget].each ||
             (budgets[budget].in_all &&
              tally_since(job->store, name, NULL, job->now - DAY) >= budgets[budget].in_all))
        bar = "too many like it today";
    if (bar) {
        incoming->note = arena_printf(job->arena, "%s; not answered: %s", incoming->note, bar);
        return false;
    }
    tally_add(job->store, name, visit->mail->from, job->now);
    for (int idle = REPLY_IDLE; visit->receipt.changed && idle <= REPLY_FRUITLESS; idle++)
        tally_clear(job->store, budgets[idle].name, visit->mail->from);
    json_add_bool(data, "last_reply", spent + 1 == budgets[budget].each);
    return true;
}

static bool draft_reply(struct visit *visit, const char *kind, const cJSON *data,
                        struct draft *draft)
{
    if (!post_draft(visit->job, kind, data, draft))
        return false;
    draft->answers = *visit->mail->id ? visit->mail->id : NULL;
    return true;
}

/* A reply to our answer speaks for the seat whose question it carries, and else for the player's.
 */
static const struct seat *seat_to_answer(const struct visit *visit)
{
    const struct receipt *receipt = &visit->receipt;

    if (receipt->held.count && visit->seats[receipt->held_for])
        return visit->seats[receipt->held_for];
    for (enum role role = ROLE_PLAYER; role < ROLES; role++)
        if (visit->seats[role])
            return visit->seats[role];
    return NULL;
}

/* To the sender's seat, unless he has just given it up. Returns the mail's id. */
static row_id post_answer(struct visit *visit, struct draft *draft)
{
    const struct seat *seat = seat_to_answer(visit);

    return seat ? post_to_seat(visit->job, draft, visit->campaign, seat)
                : post_to_address(visit->job, draft, visit->mail->from);
}

bool reply_to_stranger(struct visit *visit)
{
    cJSON *data = post_data(visit->job, NULL);
    struct draft draft;

    if (!spend(visit, REPLY_STRANGER, data))
        return true;
    if (!draft_reply(visit, "stranger", data, &draft))
        return false;
    post_to_address(visit->job, &draft, visit->mail->from);
    return true;
}

bool reply_refusal(struct visit *visit, const char *reason)
{
    cJSON *data = post_data_for(visit->job, visit->campaign, seat_to_answer(visit));
    struct draft draft;

    bool genuine = trust_is_genuine(visit);

    if (!spend(visit, genuine ? REPLY_FRUITLESS : REPLY_REFUSAL, data))
        return true;
    json_add_bool(data, "genuine", genuine);
    json_add_text(data, "reason", reason);
    json_add_bool(data, "wrong_password", visit->wrong_password);
    json_add_bool(data, "player", visit->seats[ROLE_PLAYER]);
    if (!draft_reply(visit, "refusal", data, &draft))
        return false;
    post_answer(visit, &draft);
    return true;
}

/* A line is cut only after it is censored, so that no part of a password is left at the cut. */
static const char *shown(const struct censor *censor, const char *line)
{
    struct arena *arena = censor->job->arena;
    const char *start =
        text_excerpt(arena, line + strspn(line, " \t"), LONGEST_LINE_SHOWN + LONGEST_PASSWORD);

    return text_excerpt(arena, censor_text(censor, start), LONGEST_LINE_SHOWN);
}

/* A run of one command, as from a pasted list, goes under one heading. */
static void add_results(const struct censor *censor, const struct receipt *receipt, cJSON *data)
{
    cJSON *results = json_add_array(data, "results");
    const char *heading = NULL;
    cJSON *lines = NULL;

    EACH (result, receipt->results) {
        text_list sentences = text_lines(censor->job->arena, result.text);

        if (!text_equal(heading, result.keyword)) {
            cJSON *json = json_add_object(results, NULL);

            heading = result.keyword;
            json_add_text(json, "line", heading);
            lines = json_add_array(json, "lines");
        }
        /* Only a checked line is shown back as it was typed. */
        EACH (sentence, sentences)
            json_add_text(lines, NULL,
                          text_equal(heading, "CHECK") ? censor_text(censor, sentence) : sentence);
    }
}

/* What anyone could have written is counted, and not shown back. */
static void add_lines(struct visit *visit, cJSON *data, bool proven)
{
    const struct receipt *receipt = &visit->receipt;
    struct censor censor = censor_new(visit->job, visit->all_seats, visit->heading.passwords);
    cJSON *mistakes = json_add_array(data, "mistakes");
    cJSON *held = json_add_array(data, "held");
    cJSON *kept = json_add_array(data, "kept");
    int listed = proven ? MIN(receipt->mistakes.count, MOST_MISTAKES_SHOWN) : 0;

    for (int i = 0; i < listed; i++) {
        cJSON *json = json_add_object(mistakes, NULL);

        json_add_text(json, "line", shown(&censor, receipt->mistakes.at[i].line));
        json_add_text(json, "problem", censor_ours(&censor, receipt->mistakes.at[i].problem));
    }
    add_results(&censor, receipt, data);
    EACH (line, receipt->held)
        json_add_text(
            held, NULL,
            is_order(opening_of_line(visit->job->arena, line)) ? line : censor_text(&censor, line));
    EACH (line, receipt->kept)
        json_add_text(kept, NULL, line);
    json_add_int(data, "more_mistakes", receipt->mistakes.count - listed);
}

static void add_on_file(struct job *job, const struct view *view, order_lines lines, cJSON *data)
{
    cJSON *on_file = json_add_array(data, "on_file");
    struct index forces = {0};
    const char *surname = regroup_surname(job->arena, view->setting, view->side->id);
    text_list idle = {0};
    bool warned = cJSON_GetArraySize(json_get(json_get(data, "forecast"), "warnings"));

    EACH (force, view->side->forces)
        index_put(job->arena, &forces, force->id, force);
    EACH (line, lines) {
        cJSON *json = json_add_object(on_file, NULL);

        json_add_text(json, "text", line.typed);
        warned = warned || line.kind != LINE_ORDER || line.warning;
        json_add_text(json, "warning",
                      line.kind == LINE_ORDER
                          ? line.warning
                          : arena_printf(job->arena, "this will not be carried out, since %s",
                                         line.problem ? line.problem : "it is no order"));
        if (line.kind != LINE_ORDER)
            continue;
        if (line.order.kind == ORDER_TASK || line.order.kind == ORDER_SIEGE ||
            (line.order.kind == ORDER_REGROUP && line.order.how >= REGROUP_JOIN &&
             !line.order.withdrawn))
            index_put(job->arena, &forces, line.order.force, NULL);
        json_add_text(json, "route", line.route);
        json_add_fixed(json, "cost", line.cost);
        json_add_int(json, "speed", line.speed);
        json_add_fixed(json, "price", line.price);
        json_add_text(json, "formed", line.formed);
    }
    EACH (force, view->side->forces)
        if (index_get(&forces, force->id))
            list_add(job->arena, &idle, regroup_short_name(job->arena, surname, force->id));
    json_add_bool(data, "warned", warned);
    json_add_text(data, "carrying_on",
                  idle.count > MOST_FORCES_NAMED ? arena_printf(job->arena, "%d forces", idle.count)
                                                 : text_series(job->arena, idle, " and "));
}

static bool wants_forecast(const struct receipt *receipt)
{
    EACH (result, receipt->results)
        if (text_equal(result.keyword, "ORDERS") || text_equal(result.keyword, "CANCEL"))
            return true;
    return receipt->filed;
}

static bool add_side(struct visit *visit, cJSON *data)
{
    const struct view *view = visit_view(visit);

    if (!view)
        return false;

    struct job *job = visit->job;
    const struct seat *seat = visit->seats[ROLE_PLAYER];
    struct foretelling file = foretelling_of_file(
        job, view, orders_filed(job->arena, job->store, visit->campaign, seat->side), seat);

    json_add_bool(data, "playing", true);
    if (wants_forecast(&visit->receipt))
        json_add_copy(data, "forecast", foretell(job, &file));
    add_on_file(job, view, file.lines, data);
    add_order_help(visit->job->arena, data, view->setting);
    return true;
}

static void add_summary(const struct visit *visit, cJSON *data)
{
    const struct receipt *receipt = &visit->receipt;

    json_add_int(data, "filed", receipt->filed);
    json_add_bool(data, "several", receipt->filed > 1);
    json_add_int(data, "refused", receipt->mistakes.count);
    json_add_int(data, "done", receipt->results.count);
    json_add_bool(data, "keeping", receipt->kept.count);
    json_add_bool(data, "asking", receipt->held.count);
    json_add_bool(data, "held_orders", receipt->held_orders);
    json_add_bool(data, "wrong_turn", receipt->wrong_turn);
    json_add_bool(data, "restored", receipt->wrong_turn && came_before_restoring(visit));
    json_add_bool(data, "unproven", receipt->forgeable && !receipt->wrong_turn);
    json_add_bool(data, "help", receipt->help);
    json_add_bool(data, "cut", visit->heading.cut);
    json_add_bool(data, "empty", receipt_is_empty(receipt));
    json_add_bool(data, "late", receipt->late && receipt->filed);
    if (receipt->help)
        add_command_help(data, A_STRANGER | offices_of_sender(visit));
}

bool reply_receipt(struct visit *visit, enum reply_budget budget)
{
    struct job *job = visit->job;
    const struct receipt *receipt = &visit->receipt;
    cJSON *data = post_data_for(job, visit->campaign, seat_to_answer(visit));
    bool playing = visit->seats[ROLE_PLAYER] && !visit->campaign->withheld &&
                   visit->campaign->status != CAMPAIGN_ENDED;
    struct draft draft;

    if (!spend(visit, budget, data)) {
        /* Nobody can be asked about what it holds, so the operator may have to look. */
        if (receipt->held.count)
            visit->incoming->state = INCOMING_STRANGER;
        return true;
    }
    add_summary(visit, data);
    add_lines(visit, data, budget != REPLY_QUESTION);
    if ((playing && !add_side(visit, data)) || !draft_reply(visit, "receipt", data, &draft))
        return false;

    row_id mail = post_answer(visit, &draft);

    if (receipt->held.count)
        question_add(job->store, (struct question){
                                     .mail = mail,
                                     .lines = seal(job, text_join(job->arena, receipt->held, "\n")),
                                     .proven = !receipt->forgeable && !receipt->needs_mailbox});
    return true;
}

bool reply_from_lobby(struct visit *visit, text_list asked)
{
    struct job *job = visit->job;
    const struct receipt *receipt = &visit->receipt;
    cJSON *data = post_data(job, NULL);
    struct question question = {.lines = seal(job, text_join(job->arena, receipt->held, "\n"))};
    struct draft draft;

    if (!spend(visit, receipt->changed ? REPLY_WANTED : REPLY_LOBBY, data))
        return true;
    add_summary(visit, data);
    add_lines(visit, data, true);
    json_add_text(data, "asked", text_series(job->arena, asked, " and "));
    if (!draft_reply(visit, "lobby", data, &draft))
        return false;
    question.mail = post_to_address(job, &draft, visit->mail->from);
    EACH (line, receipt->held)
        if (words_match(words_of(job->arena, line), "create") && visit->mail->files.count)
            question.files = zip_pack(job->arena, files_pack(job->arena, visit->mail->files));
    if (receipt->held.count)
        question_add(job->store, question);
    return true;
}
