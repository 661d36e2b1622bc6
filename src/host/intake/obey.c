/* Acting on a mail's lines: what it confirms, then its orders, then its commands. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "host/deadline.h"
#include "orders/orders.h"
#include "store/worlds.h"

void refuse_line(struct visit *visit, const char *line, const char *problem)
{
    list_add(visit->job->arena, &visit->receipt.mistakes, (struct mistake){line, problem});
}

static const struct command *taken_as_command(const void *visit, const char *line)
{
    return command_in(visit, line);
}

/* Folded just before a password, which must not be taken for a line and shown back. */
static bool is_folded_at_password(struct arena *arena, const struct command *command,
                                  const char *line)
{
    return command->offices == A_MASTER && command->sequel != SEQUEL_TEXT &&
           text_ends(text_fold(arena, line), " password");
}

static bool obey(struct visit *visit, const struct batch *batch)
{
    struct arena *arena = visit->job->arena;
    text_list lines = commands_gather(arena, batch->lines, taken_as_command, visit);
    struct batch orders = {.for_open_turn = batch->for_open_turn};
    text_list given = {0};
    text_list talk = {0};
    bool ordered = false;

    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.at[i];
        const struct command *command = command_in(visit, line);

        if (command && i + 1 < lines.count && is_folded_at_password(arena, command, line))
            line = arena_printf(arena, "%s %s", line, lines.at[++i]);
        /* "CANCEL ALL" above new orders clears the way for them, and must not take them too. */
        if (command && text_equal(command->keyword, "CANCEL") && !ordered)
            obey_command(visit, batch, line);
        else if (command)
            list_add(arena, &given, line);
        ordered = ordered || (!command && is_order(opening_of_line(arena, line)));
        list_add(arena, &orders.lines, command ? "" : line);
    }
    if (!visit->seats[ROLE_PLAYER] || visit->campaign->withheld)
        talk = orders.lines;
    else if (!obey_orders(visit, &orders, &talk))
        return false;
    if (visit->seats[ROLE_MASTER])
        EACH (line, talk)
            check_masters_talk(visit, line);
    EACH (line, given)
        obey_command(visit, batch, line);
    return true;
}

/* By what it names and what it answers; failing both, by when it came. */
static bool is_for_open_turn(struct visit *visit)
{
    const struct campaign *campaign = visit->campaign;
    time_t received = visit->incoming->received;
    int named = visit->heading.turn;

    if (named == NO_TURN && !visit->parent)
        named = trust_turn_in_subject(visit);
    if (turn_has_closed(campaign, received) || (named != NO_TURN && named != open_turn(campaign)))
        return false;
    if (visit->parent || named != NO_TURN)
        return !visit->parent || visit->parent->turn == open_turn(campaign);

    struct turn_record last = history_record(visit->job->store, campaign->id, campaign->turn);

    visit->receipt.late = received < last.ran;
    return received >= last.closed && !came_before_restoring(visit);
}

/* The question of the mail that this one answers, if the seat that was asked is proven. */
static struct question take_parents_question(struct visit *visit, enum role *role)
{
    for (*role = ROLE_PLAYER; visit->parent && *role < ROLES; ++*role)
        if (visit->proofs[*role] != PROOF_NONE && visit->parent->seat == visit->seats[*role]->id)
            return question_take(visit->job->arena, visit->job->store, visit->parent->id);
    return (struct question){0};
}

/*
 * CONFIRM answers the mail that asked. Sent afresh with the password, it can answer only a question
 * about lines known to be the sender's own, or a forger could slip in his.
 */
static struct question take_question(struct visit *visit, enum role *role)
{
    struct job *job = visit->job;

    if (visit->parent)
        return take_parents_question(visit, role);
    for (*role = ROLE_PLAYER; *role < ROLES; ++*role) {
        struct question question = {0};

        if (visit->proofs[*role] != PROOF_NONE)
            question = question_take_latest_proven(job->arena, job->store, visit->seats[*role]->id);
        if (question.mail)
            return question;
    }
    return (struct question){0};
}

static bool confirm(struct visit *visit)
{
    enum role role;
    struct question question = take_question(visit, &role);
    const char *lines = unseal(visit->job, question.lines);

    if (!lines) {
        refuse_line(
            visit, "CONFIRM",
            "nothing is waiting for this; it works once, in a reply to the mail that asked for it");
        return true;
    }

    struct batch batch = {text_lines(visit->job->arena, lines),
                          question.turn == open_turn(visit->campaign),
                          .confirmed = visit->seats[role]};

    return obey(visit, &batch);
}

/* He answered a question with something like "yes", and will answer our next mail too. */
static void ask_again(struct visit *visit)
{
    enum role role;
    struct question question = take_parents_question(visit, &role);
    const char *lines = unseal(visit->job, question.lines);

    if (lines && question.turn == open_turn(visit->campaign)) {
        visit->receipt.held = text_lines(visit->job->arena, lines);
        visit->receipt.held_for = role;
        visit->receipt.held_orders = !command_in(visit, visit->receipt.held.at[0]);
        visit->receipt.needs_mailbox = !question.proven;
        visit->receipt.forgeable = !question.proven && visit->receipt.held_orders;
    }
}

bool visit_obey(struct visit *visit)
{
    struct batch own = {visit->heading.lines, .for_open_turn = is_for_open_turn(visit)};

    if ((visit->heading.confirm && !confirm(visit)) || !obey(visit, &own))
        return false;
    EACH (mistake, visit->heading.unread)
        refuse_line(visit, mistake.line, mistake.problem);
    if (!visit->receipt.filed && !visit->receipt.held.count && !visit->receipt.changed)
        ask_again(visit);
    if (visit->aftermath.warning)
        list_add(visit->job->arena, &visit->receipt.results,
                 (struct deed){"In all", visit->aftermath.warning});
    return aftermath_post(visit->job, visit->campaign, &visit->aftermath);
}
