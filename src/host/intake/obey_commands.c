/* Commands by mail: who may give them, and which must be confirmed. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "orders/orders.h"
#include "store/journal.h"

#include <string.h>

enum { KEYWORD_WORDS = 2, FEW_WORDS = 4, LONG_WORD = 5 };

unsigned offices_of_sender(const struct visit *visit)
{
    unsigned offices = 0;

    for (enum role role = ROLE_PLAYER; role < ROLES; role++)
        offices |= visit->seats[role] ? office_of(visit->seats[role]) : 0;
    return offices;
}

bool visit_has_master_commands(const struct visit *visit)
{
    EACH (line, visit->heading.lines) {
        const struct command *command = command_in(visit, line);
        struct arena *scratch = arena_new();

        command = command ? command_find(opening_of_line(scratch, line), A_MASTER) : NULL;
        arena_free(scratch);
        if (command && command->offices & A_MASTER && !(command->flags & NEEDS_NO_PROOF))
            return true;
    }
    return false;
}

/* A muddled line about a player may hold his password anywhere, so only its start is shown back. */
static void refuse_command(struct visit *visit, const char *line, const char *problem)
{
    struct arena *arena = visit->job->arena;

    line = arena_copy(arena, line, strcspn(line, "\n"));

    word_list words = words_of(arena, line);
    const char *about = arena_printf(arena, "%s%s", words.at[0].key, command_suggest(arena, words));

    if (words.count > KEYWORD_WORDS &&
        (strchr(line, '@') || strstr(text_lower(arena, about), "player"))) {
        /* A pasted row with no address is known by its first cells. */
        bool row = !strchr(line, '@') && strchr(line, '\t') && words.count > KEYWORD_WORDS + 1;
        const char *start =
            row ? arena_printf(arena, "%s %s %s %s ...", words.at[0].text, words.at[1].text,
                               words.at[2].text, words.at[3].text)
                : arena_printf(arena, "%s %s ...", words.at[0].text, words.at[1].text);

        line = start;
        for (int i = KEYWORD_WORDS; i < words.count && line == start; i++)
            if (strchr(words.at[i].text, '@') && strchr(strchr(words.at[i].text, '@'), '.'))
                line = arena_printf(arena, "%s %s ...", start, words.at[i].text);
    }
    refuse_line(visit, line, problem);
}

void check_masters_talk(struct visit *visit, const char *line)
{
    struct arena *scratch = arena_new();
    word_list words = words_of(scratch, text_excerpt(scratch, line, LONGEST_NAME));
    const char *suggestion = command_suggest(scratch, words);
    bool shouted = words.count && word_is_shouted(&words.at[0]) && strlen(words.at[0].key) > 2;
    /* "Bob" under a mail is no slip for BOT. */
    bool slip = *suggestion && !command_find(words, 0) &&
                (strpbrk(line, "@0123456789") ||
                 (words.count <= KEYWORD_WORDS && strlen(words.at[0].key) >= LONG_WORD));

    if (is_order(words) && visit->seats[ROLE_PLAYER])
        refuse_line(visit, line, "the last turn's reports are withheld; RELEASE them first");
    else if (is_order(words) && (shouted || words.count <= FEW_WORDS))
        refuse_line(visit, line,
                    "you play no side; to file an order for one, write ORDER side first");
    else if (strchr(line, '@') && strchr(line, '\t'))
        refuse_command(visit, line,
                       "a pasted list needs PLAYER ADD, or the like, on a line above it");
    else if (slip || (shouted && !command_find(words, 0)))
        refuse_command(visit, line,
                       arena_printf(visit->job->arena, "this is no command%s",
                                    *suggestion ? suggestion : "; HELP lists them"));
    arena_free(scratch);
}

/* A game master's commands need his password even in a reply, unless he is confirming them. */
static bool is_proven_for(const struct visit *visit, const struct batch *batch, enum role role)
{
    if (batch->confirmed)
        return visit->seats[role] && visit->seats[role]->id == batch->confirmed->id;
    return role == ROLE_MASTER ? visit->proofs[role] == PROOF_PASSWORD
                               : visit->proofs[role] != PROOF_NONE;
}

/* A command, and the sender's seat that gives it. */
struct giving {
    const struct command *command;
    struct seat *seat;
    bool proven;
};

/*
 * Of two seats, one that may give it comes first, and then one that is proven. Where both may and
 * are, it is the game master's if the command differs for him, and else the player's.
 */
static struct giving choose_seat(const struct visit *visit, const struct batch *batch,
                                 const char *line)
{
    word_list words = opening_of_line(visit->job->arena, line);
    struct giving best = {0};
    int best_claim = -1;

    for (enum role role = ROLE_PLAYER; role < ROLES; role++) {
        struct seat *seat = visit->seats[role];

        if (!seat)
            continue;

        struct giving giving = {command_find(words, office_of(seat)), seat,
                                is_proven_for(visit, batch, role)};
        bool may = !command_bar(giving.command, visit->campaign, seat);
        int claim = 8 * may + 4 * !!(giving.command->offices & office_of(seat)) +
                    2 * giving.proven +
                    (giving.command->offices == A_MASTER && !(giving.command->flags & LIFTS_FOG));

        if (claim > best_claim) {
            best = giving;
            best_claim = claim;
        }
    }
    return best;
}

bool came_before_restoring(const struct visit *visit)
{
    const struct job *job = visit->job;

    return visit->incoming->received < journal_restored(job->store, visit->campaign->id, job->now);
}

/* Why the sender may not give this command now, or NULL if he may. */
static const char *bar_to(const struct visit *visit, const struct batch *batch,
                          struct giving giving, const char *line)
{
    const struct command *command = giving.command;
    bool master = giving.seat && giving.seat->role == ROLE_MASTER;

    if (!giving.seat)
        return "you no longer have a seat here";
    if (command->offices == A_STRANGER)
        return "send this in a mail of its own";

    const char *bar = command_bar(command, visit->campaign, giving.seat);

    if (bar || command->flags & NEEDS_NO_PROOF)
        return bar;
    if (!giving.proven && master)
        return visit->wrong_password
                   ? "the game master's password was wrong"
                   : "a game master's command needs his password, even in a reply";
    /* What a forger wrote is never shown back, so only a bare keyword can be kept. */
    if (!giving.proven &&
        (batch->confirmed || command->flags & ONLY_LOOKS ||
         opening_of_line(visit->job->arena, line).count > 1 || strchr(line, '\n')))
        return "this needs your password, or to be sent in a reply to a recent mail of ours";
    if (batch->confirmed && !batch->for_open_turn && (master || command->flags & FOR_ONE_TURN))
        return "a turn has been run since this was asked; send it again";
    if (master && !(command->flags & ONLY_LOOKS) && came_before_restoring(visit))
        return "the campaign has been restored from a backup since you wrote; send this again if "
               "you still want it";
    if (visit->campaign->withheld && !master)
        return "the last turn's reports are not yet released; send this again when you have yours";
    if (visit->campaign->called && visit->campaign->adjourned)
        return "the turn goes on when this mail has been answered, so what lets it go on must be "
               "the "
               "last command; send this one again";
    if (visit->campaign->called)
        return "the turn is run only when this mail has been answered, so PROCESS must be its last "
               "command; send this one again";
    return NULL;
}

static void hold(struct visit *visit, const struct batch *batch, struct giving giving,
                 const char *line)
{
    struct receipt *receipt = &visit->receipt;
    const struct command *command = giving.command;
    bool bare = !giving.proven;

    if (receipt->held.count && receipt->held_for != giving.seat->role) {
        refuse_command(visit, line,
                       "this cannot be kept until you CONFIRM; send it again afterwards");
        return;
    }
    /* Each would hash a password or send a mail, and one is all that can be meant. */
    EACH (other, receipt->held) {
        if (command->flags & NEEDS_MAILBOX &&
            words_match(opening_of_line(visit->job->arena, other), command->keyword)) {
            refuse_command(visit, line, "an earlier line of your mail asks for this already");
            return;
        }
    }
    list_add(visit->job->arena, &receipt->held,
             bare ? command->keyword : text_trim(visit->job->arena, line));
    if (command->sequel == SEQUEL_TEXT)
        list_add(visit->job->arena, &receipt->held, "END MESSAGE");
    receipt->held_for = giving.seat->role;
    receipt->needs_mailbox = receipt->needs_mailbox || command->flags & NEEDS_MAILBOX;
    receipt->forgeable = receipt->forgeable || bare;
    receipt->wrong_turn =
        receipt->wrong_turn || (command->flags & FOR_ONE_TURN && !batch->for_open_turn);
}

/* A command may have changed any of the sender's seats, or taken one away. */
static void reload_seats(struct visit *visit)
{
    for (enum role role = ROLE_PLAYER; role < ROLES; role++) {
        struct seat *seat = visit->seats[role] ? seat_get(visit->job->arena, visit->job->store,
                                                          visit->seats[role]->id)
                                               : NULL;

        visit->seats[role] = seat && text_equal(seat->address, visit->mail->from) ? seat : NULL;
    }
}

static void note_result(struct visit *visit, const struct call *call)
{
    struct receipt *receipt = &visit->receipt;

    if (call->wants_help) {
        receipt->help = true;
        return;
    }
    list_add(visit->job->arena, &receipt->results,
             (struct deed){call->command->keyword, buffer_text(&call->result)});
    aftermath_add(&visit->aftermath, call);
    if (!(call->command->flags & ONLY_LOOKS)) {
        receipt->changed = true;
        reload_seats(visit);
    }
}

void obey_command(struct visit *visit, const struct batch *batch, const char *line)
{
    struct job *job = visit->job;
    const struct receipt *receipt = &visit->receipt;
    struct giving giving = choose_seat(visit, batch, line);
    const char *bar = bar_to(visit, batch, giving, line);

    if (bar) {
        refuse_command(visit, line, bar);
        return;
    }

    unsigned flags = giving.command->flags;
    bool asks = !batch->confirmed && !(flags & ONLY_LOOKS && !(flags & NEEDS_CONFIRM)) &&
                (flags & (NEEDS_CONFIRM | NEEDS_MAILBOX) || !giving.proven ||
                 (flags & FOR_ONE_TURN && !batch->for_open_turn));
    /* Commands that follow one which must be confirmed may rest on it, and so are kept with it. */
    bool follows = receipt->held.count && receipt->held_for == giving.seat->role &&
                   !(flags & ONLY_LOOKS) && (!receipt->held_orders || flags & FOR_ONE_TURN);
    bool unclosed = text_ends(line, "\n" UNCLOSED_MESSAGE);
    bool untried =
        (follows && !unclosed) || (asks && (flags & (LIFTS_FOG | FOR_ONE_TURN) || !giving.proven));
    struct call call = {job, visit->campaign, giving.seat, visit->mail->from,
                        .given = visit->incoming->received};

    if (!untried && !command_run(giving.command, &call, line, asks))
        refuse_command(visit, line, job->err->text);
    else if (untried || asks)
        hold(visit, batch, giving, line);
    else
        note_result(visit, &call);
}
