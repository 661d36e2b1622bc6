/* Finding a command, and running it as one part of a step. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/clerk.h"
#include "store/journal.h"

#include <string.h>

unsigned office_of(const struct seat *seat)
{
    if (!seat || seat->role == ROLE_MASTER)
        return A_MASTER;
    if (seat->role == ROLE_OBSERVER)
        return AN_OBSERVER;
    return seat->leader ? A_PLAYER | A_LEADER : A_PLAYER;
}

const struct command *command_find(word_list words, unsigned offices)
{
    const struct command *found = NULL;
    int longest = 0;

    for (const struct command *command = commands; command->keyword; command++) {
        int length = words_match(words, command->keyword);

        if (length > longest || (found && length == longest && !(found->offices & offices) &&
                                 command->offices & offices)) {
            found = command;
            longest = length;
        }
    }
    return found;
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

const char *command_bar(const struct command *command, const struct campaign *campaign,
                        const struct seat *seat)
{
    bool begun = campaign->status != CAMPAIGN_FORMING;

    if (!(command->offices & office_of(seat))) {
        if (command->offices & A_LEADER)
            return "only a side's leader or the game master can give this command";
        return command->offices & A_PLAYER ? "only a player can give this command"
                                           : "only the game master can give this command";
    }
    /* Even at the end, since that may be withheld, or rolled back. */
    if (seat && seat->barred &&
        (command->flags & LIFTS_FOG || (begun && command->flags & OPENS_DOORS)))
        return "you are barred from what could lift the fog; ask another game master, or the "
               "operator";
    return NULL;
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

static void take_apart(const struct command *command, struct call *call, const char *text)
{
    struct arena *arena = call->job->arena;
    text_list lines = text_lines(arena, text);
    word_list words = words_of(arena, lines.at[0]);
    int length = words_match(words, command->keyword);

    call->command = command;
    call->words = words_from(words, length);
    call->raw = words.at[length - 1].rest;
    call->rest = plain_rest(arena, call->raw);
    call->below = (text_list){lines.at + 1, lines.count - 1, 0};
    call->result = (struct buffer){.arena = arena};
}

void note_in_journal(struct call *call, int turn)
{
    const char *name = call->seat ? call->seat->name : "The operator";
    const char *result = call->entry ? call->entry : buffer_text(&call->result);

    if (!call->noted)
        journal_add(call->job->store, call->campaign->id,
                    (struct journal_entry){turn, call->job->now, call->author,
                                           call->command->keyword,
                                           text_trim(call->job->arena, result),
                                           call->command->flags & UMPIRING ? name : NULL});
    call->noted = true;
}

static bool run_in_campaign(const struct command *command, struct call *call)
{
    int turn = open_turn(call->campaign);

    if (command->flags & NEEDS_OPEN_TURN && !is_not_adjourned(call))
        return false;
    if (!command->run(call)) {
        /* The cause of a world that cannot be read tells of what is in it. */
        if (call->seat && (call->seat->barred || call->seat->role != ROLE_MASTER) &&
            !job_world(call->job, call->campaign))
            error_set(call->job->err, "the host has a fault; please tell its operator");
        return false;
    }
    if (command->flags & ONLY_LOOKS)
        return true;
    /* Nearly any command may change whom the turn is waiting for. */
    if (!clerk_count_ready(call->job, call->campaign))
        return false;
    campaign_save(call->job->store, call->campaign);
    note_in_journal(call, turn);
    return true;
}

bool command_run(const struct command *command, struct call *call, const char *text, bool trial)
{
    struct job *job = call->job;
    struct campaign campaign = call->campaign ? *call->campaign : (struct campaign){0};
    struct seat seat = call->seat ? *call->seat : (struct seat){0};

    take_apart(command, call, text);
    call->trial = trial;
    store_begin_part(job->store);

    bool done = call->campaign ? run_in_campaign(command, call) : command->run(call);

    store_end_part(job->store, done && !trial);
    if (done && !trial)
        return true;
    if (call->campaign && call->campaign->edition != campaign.edition)
        host_forget_world(job->host);
    if (call->campaign)
        *call->campaign = campaign;
    else
        host_forget_world(job->host);
    if (call->seat)
        *call->seat = seat;
    return done;
}
