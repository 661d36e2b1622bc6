#include "host/commands/handlers.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_SHOWN = 60 };

static bool run_help(struct call *call)
{
    call->wants_help = true;
    return true;
}

/* clang-format off */
const struct command commands[] = {
    {"PLAYER ADD", "PLAYER ADD side address [PASSWORD p]",
     "Seats a player and sends a welcome. If no password is given, the welcome brings one.",
     0, run_player_add},
    {"PLAYER REMOVE", "PLAYER REMOVE address",
     "Unseats a player at once. The side's orders stand.",
     NEEDS_CONFIRM, run_player_remove},
    {"START", "START",
     "Sends every player the opening report.",
     0, run_start},
    {"DEADLINE", "DEADLINE [time] [EVERY span] | NONE",
     "Sets when the open turn runs, and how often turns run after it. A time is such as "
     "2031-03-01T20:00Z or IN 2 days, and a span such as 1 week.",
     0, run_deadline},
    {"PAUSE", "PAUSE",
     "No deadline runs a turn until RESUME or PROCESS. Orders are still taken.",
     0, run_pause},
    {"RESUME", "RESUME",
     "Lets deadlines run turns again.",
     0, run_resume},
    {"PROCESS", "PROCESS turn",
     "Runs the open turn now. It names the turn, so that a mail sent twice does no harm.",
     0, run_process},
    {"ROLLBACK", "ROLLBACK turn",
     "Reopens a turn that has been run, with its orders and its dice. Later turns are lost.",
     NEEDS_CONFIRM, run_rollback},
    {"ORDER", "ORDER side order",
     "Files an order for a side, even when its orders are locked. Its players are told.",
     NEEDS_CONFIRM | LIFTS_FOG, run_order},
    {"BOTS", "BOTS [side]",
     "Has a bot order, for the open turn, every force of a side that has no order on file; with no "
     "side, of all sides.",
     NEEDS_CONFIRM, run_stand_in},
    {"UNLOCK", "UNLOCK",
     "After ROLLBACK, lets players change their orders. The turn gets new dice.",
     0, run_unlock},
    {"REPORTS", "REPORTS TEXT|FULL",
     "TEXT keeps reports to text and JSON. At present a full report has no more.",
     0, run_reports},
    {"STATUS", "STATUS",
     "Shows the turn, the deadline, the players and which sides have sent orders.",
     ONLY_LOOKS, run_status},
    {"HELP", "HELP",
     "Lists what you can send.",
     FOR_ANYONE | ONLY_LOOKS, run_help},
    {0},
};
/* clang-format on */

const struct command *command_find(word_list words)
{
    for (const struct command *command = commands; command->keyword; command++)
        if (words_match(words, command->keyword))
            return command;
    return NULL;
}

const char *command_suggest(struct arena *arena, word_list words)
{
    text_list keywords = {0};
    const char *nearest = NULL;

    for (const struct command *command = commands; command->keyword; command++)
        list_add(arena, &keywords, command->keyword);
    if (words.count > 1)
        nearest =
            text_nearest(arena_printf(arena, "%s %s", words.at[0].key, words.at[1].key), keywords);
    if (words.count > 1 && !nearest)
        nearest =
            text_nearest(arena_printf(arena, "%s %s", words.at[1].key, words.at[0].key), keywords);
    if (words.count && !nearest)
        nearest = text_nearest(words.at[0].key, keywords);
    return nearest ? arena_printf(arena, "; did you mean \"%s\"?", nearest) : "";
}

void say(struct call *call, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    buffer_printf(&call->result, "%s\n", arena_vprintf(call->job->arena, format, args));
    va_end(args);
}

bool takes_nothing(struct call *call)
{
    return !call->words.count ||
           fail(call->job->err,
                "\"%s\" does not belong here; this command stands alone on its line",
                text_excerpt(call->job->arena, call->rest, LONGEST_SHOWN));
}

/* With plain spaces and dashes, and without a comment, a colon before it or a full stop after. */
static const char *plain_rest(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};

    while (*text) {
        int32_t character = text_next(&text);

        if (character_is_space(character) && *text == '#')
            break;
        if (character_is_dash(character))
            character = '-';
        if (!character_is_invisible(character))
            text_add_character(&out, character_is_space(character) ? ' ' : character);
    }

    char *rest = text_trim(arena, buffer_text(&out) + strspn(buffer_text(&out), ": "));

    if (text_ends(rest, "."))
        rest[strlen(rest) - 1] = '\0';
    return rest;
}

bool command_run(const struct command *command, struct call *call, const char *line, bool trial)
{
    struct job *job = call->job;
    struct campaign before = *call->campaign;
    word_list words = words_of(job->arena, line);
    int length = words_match(words, command->keyword);

    call->words = words_from(words, length);
    call->rest = plain_rest(job->arena, words.at[length - 1].rest);
    call->result = (struct buffer){.arena = job->arena};
    store_begin_part(job->store);

    bool done = command->run(call);

    if (done && !(command->flags & ONLY_LOOKS)) {
        campaign_save(job->store, call->campaign);
        journal_add(job->store, &before, call->author, command->keyword, buffer_text(&call->result),
                    job->now);
    }
    store_end_part(job->store, done && !trial);
    if (!done || trial)
        *call->campaign = before;
    return done;
}

void add_command_help(cJSON *data, enum role role)
{
    cJSON *list = json_add_array(data, "command_help");

    for (const struct command *command = commands; command->keyword; command++) {
        if (role != ROLE_MASTER && !(command->flags & FOR_ANYONE))
            continue;

        cJSON *json = json_add_object(list, NULL);

        json_add_text(json, "usage", command->usage);
        json_add_text(json, "summary", command->summary);
    }
}
