/* Who plays. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/founding.h"
#include "host/reports.h"
#include "host/secrets.h"

#include <string.h>

/* "side address PASSWORD p". */
struct enrolment {
    text_list side; /* all the words before the address */
    const char *address;
    const char *password; /* or NULL */
};

/* Mail programs turn a typed address into "a@x.org<mailto:a@x.org>" or "a@x.org [mailto:...]". */
static const char *without_link(struct arena *arena, const char *word)
{
    const char *link = strstr(word, "<mailto:");
    size_t length = link && link > word ? (size_t)(link - word) : strlen(word);

    return arena_copy(arena, word, length - (length && word[length - 1] == ','));
}

/* Next to nothing is shown back, since a password may be anywhere in a line that is muddled. */
static bool read_enrolment(struct call *call, struct enrolment *enrolment)
{
    struct job *job = call->job;
    text_list words = text_split(job->arena, call->rest, ' ');
    text_list after = {0};
    const char *rest = "";

    EACH (word, words) {
        if (!enrolment->address && strchr(word, '@'))
            enrolment->address = without_link(job->arena, word);
        else if (*word && !(enrolment->address && strstr(word, enrolment->address)))
            list_add(job->arena, enrolment->address ? &after : &enrolment->side, word);
    }
    if (!enrolment->side.count || !enrolment->address ||
        password_announced(job->arena, text_join(job->arena, enrolment->side, " "), &rest))
        return fail(job->err,
                    "give a side and then a mail address, as in PLAYER ADD red ann@example.org");
    enrolment->password = password_announced(job->arena, text_join(job->arena, after, " "), &rest);
    if (after.count && (!enrolment->password || *text_trim(job->arena, rest)))
        return fail(job->err, "all that may follow the address is the word PASSWORD and one more");
    enrolment->address = person_address(job, enrolment->address);
    return enrolment->address;
}

/* The player's name may stand between the side and the address, as in "red Ann Lee <ann@x.org>". */
static bool find_side(struct job *job, const struct setting *setting, text_list words, int *side)
{
    for (words.count = MIN(words.count, LONGEST_NAME); words.count; words.count--)
        if (setting_find_side(setting, text_join(job->arena, words, " "), side, job->err))
            return true;
    return false;
}

static struct seat *player_with(struct call *call, const char *address)
{
    seat_list seats = seats_of(call->job->arena, call->job->store, address);

    EACH (seat, seats)
        if (seat->campaign == call->campaign->id && seat->role == ROLE_PLAYER)
            return seat;
    return NULL;
}

static bool welcome(struct call *call, struct seat *seat, const struct setting *setting, int side,
                    const char *password)
{
    struct job *job = call->job;
    cJSON *data = post_data(job, call->campaign);
    struct draft draft;

    json_add_text(data, "side", setting->sides.at[side].name);
    json_add_text(data, "password", password);
    add_order_help(job->arena, data, setting);
    if (!post_draft(job, "welcome", data, &draft))
        return false;
    post_to_seat(job, &draft, call->campaign, seat);
    return call->campaign->status == CAMPAIGN_FORMING ||
           reports_send(job, call->campaign, (seat_list){&seat, 1, 1});
}

bool run_player_add(struct call *call)
{
    struct job *job = call->job;
    struct enrolment enrolment = {0};
    const struct world *world = job_world(job, call->campaign);
    int side;

    if (!world || !read_enrolment(call, &enrolment) ||
        !find_side(job, world->setting, enrolment.side, &side))
        return false;

    const struct seat *held = player_with(call, enrolment.address);
    const char *issued = enrolment.password ? NULL : password_new(job->arena);
    struct seat seat = {.campaign = call->campaign->id,
                        .role = ROLE_PLAYER,
                        .side = setting_side_id(world->setting, side),
                        .address = enrolment.address};

    if (held)
        return fail(job->err,
                    "%s plays %s already, and an address plays one side; PLAYER REMOVE "
                    "frees it",
                    held->address, held->side);
    if (!password_set(job, &seat, issued ? issued : enrolment.password))
        return false;
    seat_add(job->store, &seat);
    say(call, "%s plays %s, and is sent a welcome%s.", seat.address, seat.side,
        issued ? " with a password" : "; tell them the password yourself");
    warn_of_sending_cap(call);
    return welcome(call, &seat, world->setting, side, issued);
}

bool run_player_remove(struct call *call)
{
    struct job *job = call->job;
    const char *word = arena_copy(job->arena, call->rest, strcspn(call->rest, " "));
    const char *address = person_address(job, without_link(job->arena, word));
    const struct seat *seat = address ? player_with(call, address) : NULL;

    if (!seat)
        return address && fail(job->err, "%s is no player here; STATUS lists them", address);
    seat_remove(job->store, seat->id);
    say(call, "%s no longer plays %s. The side's orders stand.", address, seat->side);
    return true;
}

bool run_status(struct call *call)
{
    struct job *job = call->job;
    const struct campaign *campaign = call->campaign;
    const struct world *world = takes_nothing(call) ? job_world(job, campaign) : NULL;
    seat_list seats = seats_in(job->arena, job->store, campaign->id);

    if (!world)
        return false;
    say(call, "%s is %s, after %d turns.%s", campaign->name,
        campaign_status_names[campaign->status], campaign->turn,
        campaign->locked ? " Orders are locked." : "");
    say_deadline(call);
    EACH (side, world->setting->sides) {
        text_list players = {0};

        EACH (seat, seats)
            if (text_equal(seat->side, side.id))
                list_add(job->arena, &players,
                         arena_printf(job->arena, "%s%s", seat->address,
                                      seat->unreachable ? " (unreachable)" : ""));
        say(call, "%s: %s; %s.", side.id,
            players.count ? text_join(job->arena, players, ", ") : "no player",
            orders_on_file(job->arena, job->store, campaign->id, open_turn(campaign), side.id).count
                ? "orders on file"
                : "no orders yet");
    }
    return true;
}
