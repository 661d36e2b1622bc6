/* The game master's say over who takes part. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/post.h"
#include "host/seating.h"
#include "host/secrets.h"
#include "world/state.h"

#include <string.h>

/* A person as a line or a pasted row gives him: the address, and the words around it. */
struct entry {
    const char *address;
    text_list words;
    int before;           /* how many of those stand before the address */
    const char *password; /* or NULL */
};

/* Commas, semicolons, bars and quotes are a spreadsheet's, and part words as spaces do. */
static text_list words_in_row(struct arena *arena, const char *row)
{
    char *text = arena_strdup(arena, row);
    text_list words = {0};

    for (char *c = text; (c = strpbrk(c, ",;|\""));)
        *c = ' ';

    text_list parts = text_split(arena, text, ' ');

    EACH (part, parts)
        if (*part)
            list_add(arena, &words, part);
    return words;
}

/* Next to nothing is shown back, since a password may be anywhere in a line that is muddled. */
static bool read_entry(struct call *call, const char *text, struct entry *entry)
{
    struct job *job = call->job;
    const char *sign = strchr(text, '@');
    const char *rest = "";

    *entry = (struct entry){0};
    if (!*text)
        return fail(job->err, "write %s, or paste a list into the mail below this line",
                    call->command->usage);
    if (!sign)
        return fail(job->err, "give a mail address: %s", call->command->usage);
    if (password_announced(job->arena, arena_copy(job->arena, text, (size_t)(sign - text)), &rest))
        return fail(job->err, "give a mail address, before any password: %s", call->command->usage);
    entry->password = password_announced(job->arena, sign + strcspn(sign, " "), &rest);
    if (entry->password && *text_trim(job->arena, rest))
        return fail(job->err, "a password is one word, and ends the line");

    const char *end = entry->password ? strstr(text_lower(job->arena, sign), " password") : NULL;
    size_t length = end ? (size_t)(sign - text) + strlen(sign) - strlen(end) : strlen(text);
    text_list words = words_in_row(job->arena, arena_copy(job->arena, text, length));
    const char *typed = NULL;

    EACH (word, words) {
        if (!typed && strchr(word, '@')) {
            typed = word;
            entry->before = entry->words.count;
        } else if (typed && strchr(word, '@') && !strstr(word, typed)) {
            return fail(job->err, "give one person a line");
        } else if (!typed || !strstr(word, typed)) {
            list_add(job->arena, &entry->words, word);
        }
    }
    /* Only in a row with columns may a name follow the address; elsewhere it may be a password. */
    if (entry->words.count > entry->before && !strpbrk(call->raw, "\t,;|"))
        return fail(job->err, "all that may follow the address is the word PASSWORD and one more");
    entry->address = typed ? address_in(call, typed) : NULL;
    return entry->address;
}

static const char *name_from(struct arena *arena, text_list words, int first, int count)
{
    return count > 0 ? text_join(arena, (text_list){words.at + first, count, 0}, " ") : NULL;
}

/* The side stands first or last among the words, and the rest are the player's name. */
static bool read_side_and_name(struct call *call, const struct setting *setting, text_list words,
                               struct enrolment *enrolment)
{
    struct job *job = call->job;

    if (!words.count)
        return fail(job->err,
                    "give a side and then a mail address, as in PLAYER ADD red ann@example.org");
    for (int last = 0; last <= 1; last++) {
        for (int count = MIN(words.count, LONGEST_NAME); count; count--) {
            int others = words.count - count;

            enrolment->name = name_from(job->arena, words, last ? 0 : count, others);
            if (setting_find_side(setting, name_from(job->arena, words, last ? others : 0, count),
                                  &enrolment->side, job->err))
                return true;
        }
    }
    return setting_find_side(setting, words.at[0], &enrolment->side, job->err);
}

/* A further column may be anything, even a password, and must not become part of a name. */
static bool check_columns(struct call *call, const struct entry *entry, const char *name)
{
    struct arena *arena = call->job->arena;
    const char *before = name_from(arena, entry->words, 0, entry->before);
    const char *after =
        name_from(arena, entry->words, entry->before, entry->words.count - entry->before);

    return !name || !before || !after || strstr(before, name) || strstr(after, name) ||
           fail(call->job->err,
                "a row has only a side, a name and an address; leave out the other columns");
}

static bool enrol(struct call *call, enum role role)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    struct entry entry;

    if (!world || !read_entry(call, call->rest, &entry))
        return false;

    struct enrolment enrolment = {role, NOBODY, entry.address,
                                  name_from(job->arena, entry.words, 0, entry.words.count),
                                  entry.password};

    if (role == ROLE_PLAYER && !read_side_and_name(call, world->setting, entry.words, &enrolment))
        return false;
    if (!check_columns(call, &entry, enrolment.name))
        return false;

    const struct seat *seat = seat_somebody(job, call->campaign, world->setting, &enrolment);

    if (!seat)
        return false;

    const char *office = role == ROLE_MASTER ? "is a game master" : "is an observer";

    say(call, "%s %s as %s, and is sent a welcome%s.", seat->address,
        seat->side ? arena_printf(job->arena, "plays %s", seat->side) : office, seat->name,
        entry.password ? "; tell them the password yourself" : " with a password");

    struct call aside = *call;

    aside.result = (struct buffer){.arena = job->arena};
    warn_of_sending_cap(&aside);
    call->aftermath.warning = aside.result.length ? buffer_text(&aside.result) : NULL;
    return true;
}

bool run_player_add(struct call *call)
{
    return enrol(call, ROLE_PLAYER);
}

bool run_observer_add(struct call *call)
{
    return enrol(call, ROLE_OBSERVER);
}

bool run_master_add(struct call *call)
{
    return enrol(call, ROLE_MASTER);
}

/* Of one person's two seats, the one that is or is not a game master's. */
static struct seat *seat_of_kind(struct call *call, const struct roll *roll, const char *text,
                                 bool master)
{
    const struct seat *named = seat_named(call, roll, text);

    if (!named)
        return NULL;
    EACH (seat, roll->seats)
        if (text_equal(seat->address, named->address) && (seat->role == ROLE_MASTER) == master)
            return seat;
    return fail_null(call->job->err, "%s is no %s here; STATUS lists them", named->address,
                     master ? "game master" : "player");
}

/* Where anybody may JOIN, to empty a seat is as good as to give it away. */
static bool may_unseat(const struct call *call, bool cancelling)
{
    const struct campaign *campaign = call->campaign;

    if (!call->seat || !call->seat->barred || campaign->status == CAMPAIGN_FORMING ||
        campaign->status == CAMPAIGN_ENDED)
        return true;
    if (cancelling)
        return fail(call->job->err, "you are barred from cancelling a player's orders");
    return !campaign->open_seats ||
           fail(call->job->err, "you are barred from freeing a seat while anybody may JOIN");
}

bool run_player_remove(struct call *call)
{
    struct job *job = call->job;
    struct roll roll = roll_call(job, call->campaign);
    const char *cancel;
    const struct seat *seat =
        seat_of_kind(call, &roll, before_word(job->arena, call->rest, "cancel", &cancel), false);

    if (!seat)
        return false;
    if ((seat->side && !may_unseat(call, cancel)) || (cancel && !is_not_adjourned(call)))
        return false;
    if (cancel)
        orders_drop_seats(job->store, call->campaign, seat->id);

    struct seat *heir = unseat(job, seat);

    if (seat->side)
        say(call, "%s no longer plays %s. %s", seat->address, seat->side,
            cancel ? "Their orders for this turn are cancelled." : "Their orders stand.");
    else
        say(call, "%s is no longer an observer.", seat->address);
    if (heir)
        say(call, "%s leads the side now.", heir->name);
    else if (seat->leader)
        say(call, "Nobody plays %s now; see PLAYER ADD and BOT.", seat->side);
    return !heir || post_notice(job, call->campaign, heir->side, "leader", heir->name);
}

bool run_player_replace(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    struct roll roll = roll_call(job, call->campaign);
    const char *newcomer;
    const char *who = before_word(job->arena, call->rest, "with", &newcomer);
    struct entry entry;
    text_list cells = row_cells(job->arena, call->raw);

    if (!newcomer && cells.count > 1) {
        who = cells.at[0];
        newcomer = text_join(job->arena, (text_list){cells.at + 1, cells.count - 1, 0}, " ");
    }
    if (!newcomer)
        return fail(job->err, "write %s", call->command->usage);

    struct seat *seat = world ? seat_of_kind(call, &roll, who, false) : NULL;

    if (!seat || !read_entry(call, newcomer, &entry))
        return false;
    if (!seat->side)
        return fail(job->err, "%s is an observer; use PLAYER REMOVE and OBSERVER ADD",
                    seat->address);

    const char *old = seat->address;
    struct enrolment enrolment = {ROLE_PLAYER, NOBODY, entry.address,
                                  name_from(job->arena, entry.words, 0, entry.words.count),
                                  entry.password};

    if (!check_columns(call, &entry, enrolment.name) ||
        !seat_instead(job, call->campaign, world->setting, seat, &enrolment))
        return false;
    say(call,
        "%s plays %s as %s, in place of %s, and is sent a welcome. The seat's orders and commands "
        "stand.",
        seat->address, seat->side, seat->name, old);
    return true;
}

bool run_master_remove(struct call *call)
{
    struct roll roll = roll_call(call->job, call->campaign);
    const struct seat *seat = seat_of_kind(call, &roll, call->rest, true);

    if (!seat)
        return false;
    if (seats_in_role(call->job, call->campaign, ROLE_MASTER, NULL).count == 1)
        return fail(call->job->err, "%s is the only game master; MASTER ADD another first",
                    seat->address);
    unseat(call->job, seat);
    say(call, "%s is no longer a game master.", seat->address);
    return true;
}

static bool set_bar(struct call *call, bool barred)
{
    struct job *job = call->job;
    struct roll roll = roll_call(job, call->campaign);
    struct seat *seat = takes_only(call, "me") && call->seat
                            ? call->seat
                            : seat_of_kind(call, &roll, call->rest, true);

    if (!seat)
        return false;
    if (call->seat && call->seat->barred && call->seat->id != seat->id)
        return fail(job->err, "a game master who is barred cannot bar another");
    if (seat->barred == barred)
        return fail(job->err, "%s is %s", seat->name, barred ? "barred already" : "not barred");
    seat->barred = barred;
    seat_save(job->store, seat);
    say(call, "%s is %s barred from lifting the fog.", seat->name, barred ? "now" : "no longer");
    return post_notice(job, call->campaign, NULL, "umpired",
                       text_trim(job->arena, buffer_text(&call->result)));
}

bool run_bar(struct call *call)
{
    return set_bar(call, true);
}

bool run_unbar(struct call *call)
{
    return set_bar(call, false);
}
