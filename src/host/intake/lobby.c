/* Mail that needs no seat. It proves nothing, so whatever it would change waits for CONFIRM. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "base/zip.h"
#include "orders/orders.h"

#include <string.h>

enum { MOST_COMMANDS = 3, CREATE_WORDS = 4 };

/*
 * From somebody with a seat, "JOIN Mago TO Hannibal" is an order, and HELP is about his campaign.
 */
static const struct command *lobby_command_in(const struct visit *visit, const char *line)
{
    struct job *job = visit->job;
    word_list words = opening_of_line(job->arena, line);
    const struct command *command = command_find(words, A_STRANGER);

    if (!command || !(command->offices & A_STRANGER))
        return NULL;
    if (text_equal(command->keyword, "GAMES"))
        return words.count == 1 ? command : NULL;
    if (text_equal(command->keyword, "HELP"))
        return !visit->all_seats.count && (words.count == 1 || is_order(words_from(words, 1)) ||
                                           command_find(words_from(words, 1), 0))
                   ? command
                   : NULL;
    if (words.count < 2 || words_match(words_from(words, 2), "to") ||
        words_match(words_from(words, 2), "with"))
        return NULL;
    if (text_equal(command->keyword, "CREATE") &&
        (word_is_shouted(&words.at[0]) ||
         (words.count == CREATE_WORDS && words_match(words_from(words, 2), "from"))))
        return command;
    if (!visit->all_seats.count)
        return word_is_shouted(&words.at[0]) || words.count == 2 ||
                       campaign_named(job->arena, job->store, words.at[1].key)
                   ? command
                   : NULL;
    return words_match(words_from(words, 1), "game") ||
                   campaign_named(job->arena, job->store, words.at[1].key) ||
                   (visit->mail->files.count && words.count == 2 && words_match(words, "create"))
               ? command
               : NULL;
}

/* Our question to this very address, if the mail answers one. */
static const struct outgoing *lobby_parent(const struct visit *visit)
{
    const text_list names[] = {visit->mail->recipients, visit->mail->answers};

    for (int i = 0; i < COUNT_OF(names); i++) {
        EACH (name, names[i]) {
            const char *token = token_in(visit->job->arena, name);
            const struct outgoing *ours =
                token ? outgoing_with_token(visit->job->arena, visit->job->store, token) : NULL;

            if (ours)
                return text_equal(ours->kind, "lobby") &&
                               text_equal(ours->recipient, visit->mail->from)
                           ? ours
                           : NULL;
        }
    }
    return NULL;
}

/* What a mail has for the lobby, and whether it has anything for a campaign besides. */
struct business {
    text_list lines;
    bool creates;
    bool others;
};

static bool is_for_a_seat(const struct visit *visit, const char *line)
{
    word_list words = opening_of_line(visit->job->arena, line);
    const struct command *command = command_find(words, 0);

    return is_order(words) || opens_message(visit->job->arena, line) ||
           (command && !(command->offices & A_STRANGER) &&
            (word_is_shouted(&words.at[0]) || strchr(command->keyword, ' ')));
}

/* Not from attached files, which may be a scenario's, nor from the text of a message. */
static struct business business_of(const struct visit *visit)
{
    struct arena *arena = visit->job->arena;
    text_list lines = heading_read(arena, visit->mail->typed).lines;
    struct business business = {0};

    for (int i = 0; i < lines.count; i++) {
        const char *line = lines.at[i];
        const struct command *command = lobby_command_in(visit, line);

        if (opens_message(arena, line)) {
            int length = message_length(arena, lines, i);

            i = length ? i + length - 1 : lines.count;
        }
        if (command && business.lines.count < MOST_COMMANDS)
            list_add(arena, &business.lines, line);
        business.creates = business.creates || (command && text_equal(command->keyword, "CREATE"));
        business.others = business.others || (!command && is_for_a_seat(visit, line));
    }
    return business;
}

/*
 * A player's orders are not held up by a stray GAMES. But what follows CREATE is for the new
 * campaign, and must not be done in an old one.
 */
bool lobby_is_meant(const struct visit *visit)
{
    struct business business = business_of(visit);

    return (visit->heading.confirm && lobby_parent(visit)) ||
           (business.lines.count &&
            (!visit->all_seats.count || !business.others || business.creates));
}

static void obey_in_lobby(struct visit *visit, const char *line, file_list files, text_list *asked)
{
    struct job *job = visit->job;
    struct receipt *receipt = &visit->receipt;
    const struct command *command = command_find(words_of(job->arena, line), A_STRANGER);
    struct call call = {job, .author = visit->mail->from, .given = visit->incoming->received,
                        .files = files};
    bool asks = asked && command->flags & NEEDS_MAILBOX;

    if (!command_run(command, &call, line, asks)) {
        refuse_line(visit, command->keyword, job->err->text);
    } else if (asks) {
        list_add(job->arena, &receipt->held, line);
        list_add(job->arena, asked, call.question);
    } else if (call.wants_help) {
        receipt->help = true;
    } else {
        list_add(job->arena, &receipt->results,
                 (struct deed){command->keyword, buffer_text(&call.result)});
        receipt->changed = receipt->changed || !(command->flags & ONLY_LOOKS);
    }
}

static void confirm(struct visit *visit, const struct outgoing *parent)
{
    struct job *job = visit->job;
    struct question question = question_take(job->arena, job->store, parent->id);
    const char *text = unseal(job, question.lines);
    struct bytes packed = {0};
    file_list files = {0};

    if (!text ||
        (question.files.data && (!zip_unpack(job->arena, question.files, &packed, job->err) ||
                                 !files_unpack(job->arena, packed, &files)))) {
        refuse_line(
            visit, "CONFIRM",
            "nothing is waiting for this; it works once, in a reply to the mail that asked for it");
        return;
    }

    text_list lines = text_lines(job->arena, text);

    EACH (line, lines)
        obey_in_lobby(visit, line, files, NULL);
}

bool lobby_answer(struct visit *visit)
{
    const struct outgoing *parent = visit->heading.confirm ? lobby_parent(visit) : NULL;
    struct business business = business_of(visit);
    text_list lines = parent ? (text_list){0} : business.lines;
    text_list asked = {0};

    if (parent)
        confirm(visit, parent);
    EACH (line, lines)
        obey_in_lobby(visit, line, visit->mail->files, &asked);
    if (business.others)
        refuse_line(visit, "The other orders and commands",
                    "none was carried out; send them in a mail of their own");
    visit->incoming->note = asked.count ? "no seat needed; asked to confirm" : "no seat needed";
    return reply_from_lobby(visit, asked);
}
