/* The table of commands, at the shell: as the operator, or as somebody with an address. */
#include "cli/cli.h"

#include "base/text.h"
#include "host/commands/commands.h"
#include "host/founding.h"
#include "host/lock.h"
#include "orders/orders.h"
#include "report/wrap.h"

#include <stdlib.h>
#include <string.h>

struct giver {
    const char *game;    /* or NULL, if the address says which */
    const char *address; /* or NULL for the operator */
};

static const struct command *command_of(const void *arena, const char *line)
{
    return command_find(words_of((struct arena *)arena, line), 0);
}

static struct campaign *campaign_of(struct job *job, struct giver giver)
{
    if (giver.game)
        return job_campaign(job, giver.game);

    seat_list seats = seats_of(job->arena, job->store, giver.address);

    EACH (seat, seats)
        if (seat->campaign != seats.at[0]->campaign)
            return fail_null(job->err, "%s is in several campaigns; say which with --game",
                             giver.address);
    if (!seats.count)
        return fail_null(job->err, "%s has no seat in any campaign", giver.address);
    return campaign_get(job->arena, job->store, seats.at[0]->campaign);
}

/* Of the address's seats, a player's before a game master's, if it may give the command. */
static bool choose_seat(struct call *call, word_list words, const struct command **command)
{
    seat_list seats = seats_of(call->job->arena, call->job->store, call->author);

    EACH (seat, seats) {
        const struct command *own = command_find(words, office_of(seat));
        bool may = !command_bar(own, call->campaign, seat);

        if (seat->campaign == call->campaign->id &&
            (!call->seat || (may && (seat->role == ROLE_PLAYER ||
                                     command_bar(*command, call->campaign, call->seat))))) {
            call->seat = seat;
            *command = own;
        }
    }
    return call->seat ||
           fail(call->job->err, "%s has no seat in %s", call->author, call->campaign->name);
}

static void add_help(struct buffer *said, unsigned offices)
{
    for (const struct command *command = commands; command->keyword; command++)
        if (command->offices & offices)
            buffer_printf(said, "%s\n    %s\n", command->usage, command->summary);
}

static const char *address_among(struct arena *arena, word_list words)
{
    EACH (word, words) {
        if (text_starts(word.key, "password"))
            break;
        if (strchr(word.text, '@'))
            return arena_printf(arena, " %s", word.text);
    }
    return "";
}

/* Finds *campaign when the first command needs it. */
static bool give_command(struct job *job, struct giver giver, struct campaign **campaign,
                         const char *text, struct buffer *said, struct aftermath *aftermath)
{
    word_list words = words_of(job->arena, text_lines(job->arena, text).at[0]);
    const struct command *command = command_find(words, A_MASTER);
    struct call call = {job, .author = giver.address ? giver.address : "shell", .given = job->now,
                        .at_shell = true};

    if (!command && is_order(words))
        return fail(job->err,
                    "that is an order; file it with \"galloper gm NAME 'ORDER side order'\"");
    if (!command)
        return fail(job->err, "\"%s\" is no command%s",
                    text_excerpt(job->arena, words.at[0].text, LONGEST_NAME),
                    *command_suggest(job->arena, words) ? command_suggest(job->arena, words)
                                                        : "; 'HELP' lists them");
    if (!giver.address && !(command->offices & A_MASTER))
        return fail(job->err, "%s is not a game master's command; use \"galloper as ADDRESS\"",
                    command->keyword);
    if (!giver.address || !(command->offices & A_STRANGER)) {
        call.campaign = *campaign = *campaign ? *campaign : campaign_of(job, giver);
        if (!call.campaign || (giver.address && !choose_seat(&call, words, &command)))
            return false;

        const char *bar = command_bar(command, call.campaign, call.seat);

        if (bar)
            return fail(job->err, "%s: %s", command->keyword, bar);
    }
    if (!command_run(command, &call, text, false))
        /* Of a pasted list, the operator must know which row. Only the address is safe to show. */
        return fail_in(job->err, "%s%s", command->keyword, address_among(job->arena, call.words));
    buffer_add_text(said, buffer_text(&call.result));
    aftermath_add(aftermath, &call);
    if (call.wants_help)
        add_help(said, giver.address ? ~0U : A_MASTER);
    return true;
}

/* Commands stand or fall together, as far as a PROCESS: a turn is a step of its own. */
static bool give_commands(struct job *job, struct giver giver, text_list lines, int *next)
{
    struct buffer said = {.arena = job->arena};
    struct campaign *campaign = NULL;
    struct aftermath aftermath = {0};
    bool processed = false;
    bool done = true;

    store_begin(job->store);
    while (done && !processed && *next < lines.count) {
        const char *line = lines.at[(*next)++];

        done = give_command(job, giver, &campaign, line, &said, &aftermath);
        processed = words_match(words_of(job->arena, line), "PROCESS") ||
                    (campaign && campaign->adjourned && campaign->called);
    }
    if (!store_end(job->store, done && aftermath_post(job, campaign, &aftermath), job->err))
        return false;
    if (aftermath.warning)
        buffer_add_text(&said, aftermath.warning);
    print("%s", text_wrap(job->arena, buffer_text(&said)));
    return !processed || !campaign || run_now(job, campaign);
}

static int give(struct invocation *call, struct giver giver, text_list texts)
{
    struct job job;
    text_list lines = {0};
    bool processes = false;

    /* Each argument is read as a mail would be, so that a message ends where its argument does. */
    EACH (text, texts) {
        text_list parts =
            commands_gather(call->arena, text_lines(call->arena, text), command_of, call->arena);

        EACH (line, parts) {
            word_list words = words_of(call->arena, line);

            processes = processes || words_match(words, "PROCESS");
            if (words.count)
                list_add(call->arena, &lines, line);
        }
    }
    if (!lines.count)
        return misused(call, "the command is empty");
    if (!open_job(call, &job) || (processes && !answer_mail(&job)))
        return refused(call);
    if (giver.address) {
        giver.address = person_address(&job, giver.address);
        if (!giver.address)
            return refused(call);
    }
    for (int next = 0, first = 0; next < lines.count; first = next) {
        if (!give_commands(&job, giver, lines, &next)) {
            refused(call);
            if (next - first > 1)
                complain("the commands before that one were not carried out either");
            return EXIT_REFUSED;
        }
    }
    daemon_wake(call->arena, call->folder);
    return EXIT_SUCCESS;
}

static text_list after_the_first(text_list operands)
{
    return (text_list){operands.at + 1, operands.count - 1, 0};
}

int run_gm(struct invocation *call)
{
    return give(call, (struct giver){.game = call->operands.at[0]},
                after_the_first(call->operands));
}

int run_as(struct invocation *call)
{
    return give(call, (struct giver){option(call, "--game"), call->operands.at[0]},
                after_the_first(call->operands));
}

int run_bots(struct invocation *call)
{
    const char *side = option(call, "--side");
    const char *line = arena_printf(call->arena, "BOTS %s", side ? side : "");

    return give(call, (struct giver){.game = call->operands.at[0]}, (text_list){&line, 1, 1});
}
