/* Messages between seats. They go under a name, never an address, and without any password. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/post.h"
#include "host/secrets.h"
#include "report/wrap.h"
#include "store/health.h"
#include "world/state.h"

#include <string.h>

enum { LONGEST_MESSAGE = 20000, MOST_COPIES_IN_A_DAY = 1000, MOST_WORDS_IN_A_NAME = 4 };

static const char tally[] = "copy of a message";

struct audience {
    seat_list seats;
    const char *name; /* as the message says to whom it went */
    bool outside;     /* it holds somebody who is neither a game master nor of the sender's side */
    bool masters;     /* it holds only game masters */
};

static bool find_audience(struct call *call, const struct roll *roll, const char *typed,
                          struct audience *audience)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    const char *key = text_fold(job->arena, typed);
    const struct banner *banner = world ? index_get(&world->setting->side_names, key) : NULL;
    const char *own = call->seat ? call->seat->side : NULL;
    bool team = own && text_equal(key, "team");

    if (text_equal(key, "all")) {
        *audience = (struct audience){roll->seats, .name = "everybody"};
    } else if (text_equal(key, "gm") || text_equal(key, "game master")) {
        *audience = (struct audience){seats_in_role(job, call->campaign, ROLE_MASTER, NULL),
                                      .name = "the game master"};
    } else if (banner || team) {
        *audience = (struct audience){
            seats_in_role(job, call->campaign, ROLE_PLAYER, team ? own : banner->id),
            .name = team ? "your team" : banner->name};
    } else {
        struct seat *seat = seat_named(call, roll, typed);

        if (!seat)
            return false;
        *audience = (struct audience){.name = "you alone"};
        list_add(job->arena, &audience->seats, seat);
    }
    audience->masters = true;
    EACH (seat, audience->seats) {
        audience->masters = audience->masters && seat->role == ROLE_MASTER;
        audience->outside = audience->outside ||
                            (seat->role != ROLE_MASTER && !(own && text_equal(seat->side, own)));
    }
    return true;
}

/*
 * The name ends at a colon or the line's end. Failing that it is the longest that the line begins
 * with, so that what is meant for the player "Rome 2" does not go to all of Rome.
 */
static bool read_address_line(struct call *call, const struct roll *roll, struct audience *audience,
                              const char **text)
{
    struct arena *arena = call->job->arena;
    const char *line = call->raw + strspn(call->raw, " :\t");
    word_list words = words_of(arena, line);

    if (words.count > 1 && words_match(words, "to")) {
        line = words.at[0].rest;
        words = words_from(words, 1);
    }
    if (!words.count)
        return fail(call->job->err, "say to whom: %s", call->command->usage);

    size_t length = strcspn(line, ":");

    *text = line + length + (line[length] == ':');
    if (find_audience(call, roll, text_trim(arena, arena_copy(arena, line, length)), audience))
        return true;
    if (line[length] &&
        words_of(arena, arena_copy(arena, line, length)).count <= MOST_WORDS_IN_A_NAME)
        return false;
    for (int count = MIN(words.count, MOST_WORDS_IN_A_NAME); count; count--) {
        int number;

        /* Nor what is meant for a "Rome 7" who is not there. */
        if (count < words.count && text_to_int(words.at[count].key, 0, INT32_MAX, &number))
            continue;
        *text = words.at[count - 1].rest;
        if (find_audience(call, roll,
                          text_trim(arena, arena_copy(arena, line, (size_t)(*text - line))),
                          audience))
            return true;
    }
    return fail(call->job->err, "it is not clear who is meant; put a colon after the name: %s",
                call->command->usage);
}

static bool check_press(const struct call *call, const struct audience *audience, bool anonymous)
{
    enum press press = call->campaign->press;
    struct error *err = call->job->err;

    if (office_of(call->seat) == A_MASTER || (audience->masters && !anonymous))
        return true;
    if (anonymous && press != PRESS_ANONYMOUS)
        return fail(err, "this campaign allows no anonymous messages");
    if (call->campaign->status == CAMPAIGN_ENDED)
        return true;
    if (call->seat->role == ROLE_OBSERVER || press == PRESS_NONE)
        return fail(err, "you may write only to the game master: MESSAGE GM");
    return press != PRESS_TEAM || !audience->outside ||
           fail(err, "this campaign allows messages only to your team and the game master");
}

/* A mail program may have put it in a signature. */
static const char *without_address(struct arena *arena, const char *text, const char *address)
{
    struct buffer out = {.arena = arena};
    const char *lower = text_lower(arena, text);
    const char *at = lower;

    for (const char *found; (found = strstr(at, address)); at = found + strlen(address)) {
        buffer_add(&out, text + (at - lower), (size_t)(found - at));
        buffer_add_text(&out, "[address]");
    }
    buffer_add_text(&out, text + (at - lower));
    return buffer_text(&out);
}

/* With the sender's passwords blanked, wherever he has typed them. */
static const char *read_text(struct call *call, const char *first)
{
    struct job *job = call->job;
    struct censor censor =
        censor_new(job, seats_of(job->arena, job->store, call->author), (text_list){0});
    const char *text =
        text_trim(job->arena, arena_printf(job->arena, "%s\n%s", first,
                                           text_join(job->arena, call->below, "\n")));

    if (call->below.count == 1 && text_equal(call->below.at[0], UNCLOSED_MESSAGE))
        return fail_null(
            job->err,
            "it is not clear where this message ends, so it was not sent; put END MESSAGE "
            "on a line after it, above any orders or signature");
    if (!*text)
        return fail_null(job->err, "the message is empty: %s", call->command->usage);
    if (strlen(text) > LONGEST_MESSAGE)
        return fail_null(job->err, "a message has at most %d bytes", LONGEST_MESSAGE);
    if (office_of(call->seat) != A_MASTER)
        text = without_address(job->arena, text, call->author);
    return censor_ours(&censor, text);
}

static bool may_send(struct call *call, int copies)
{
    struct job *job = call->job;

    if (office_of(call->seat) == A_MASTER)
        return true;
    if (tally_since(job->store, tally, call->author, job->now - DAY) + copies >
        MOST_COPIES_IN_A_DAY)
        return fail(job->err, "your messages may reach %d mailboxes in a day; try again tomorrow",
                    MOST_COPIES_IN_A_DAY);
    for (int i = 0; i < copies; i++)
        tally_add(job->store, tally, call->author, job->now);
    return true;
}

/* With room for the mark before each line, so that none can pass for words of ours. */
static void add_folded(struct arena *arena, cJSON *list, const char *line)
{
    static const char margin[] = "  ";
    text_list parts =
        text_lines(arena, text_wrap(arena, arena_printf(arena, "%s%s", margin, line)));

    EACH (part, parts)
        json_add_text(list, NULL, part + MIN(strspn(part, " "), strlen(margin)));
    if (!parts.count)
        json_add_text(list, NULL, "");
}

static bool send_message(struct call *call, const struct audience *audience, const char *first,
                         bool anonymous)
{
    struct job *job = call->job;
    const char *text = check_press(call, audience, anonymous) ? read_text(call, first) : NULL;
    cJSON *more = json_object(job->arena);
    struct index sent = {0};
    seat_list seats = {0};

    /* One copy for somebody with two seats, and none for the sender. */
    index_put(job->arena, &sent, call->author, call);
    EACH (seat, audience->seats) {
        if (!index_get(&sent, seat->address))
            list_add(job->arena, &seats, seat);
        index_put(job->arena, &sent, seat->address, seat);
    }
    if (!text || !may_send(call, seats.count))
        return false;
    if (!seats.count)
        return fail(job->err, "there is nobody else to read it");
    if (!anonymous) {
        json_add_text(more, "sender", call->seat ? call->seat->name : "The operator");
        if (call->seat && call->seat->side)
            json_add_text(more, "side", call->seat->side);
        json_add_bool(more, "official", office_of(call->seat) == A_MASTER);
    }
    json_add_text(more, "audience", audience->name);

    cJSON *list = json_add_array(more, "lines");
    text_list lines = text_lines(job->arena, text);

    EACH (line, lines)
        add_folded(job->arena, list, line);
    call->entry = "A message was sent.";
    say(call, "Sent%s, to %d %s.", anonymous ? " without your name" : "", seats.count,
        seats.count == 1 ? "reader" : "readers");
    return post_circular(job, call->campaign, seats, (struct circular){"message", .more = more});
}

static bool send_addressed(struct call *call, bool anonymous)
{
    struct roll roll = roll_call(call->job, call->campaign);
    struct audience audience = {0};
    const char *first = "";

    return read_address_line(call, &roll, &audience, &first) &&
           send_message(call, &audience, first, anonymous);
}

bool run_message(struct call *call)
{
    return send_addressed(call, false);
}

bool run_anonymous(struct call *call)
{
    return send_addressed(call, true);
}

bool run_broadcast(struct call *call)
{
    struct roll roll = roll_call(call->job, call->campaign);
    struct audience audience = {0};

    return find_audience(call, &roll, "all", &audience) &&
           send_message(call, &audience, call->raw + strspn(call->raw, " :"), false);
}
