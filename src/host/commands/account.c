/* What somebody can change about his own seat. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/post.h"
#include "host/seating.h"
#include "host/secrets.h"
#include "host/when.h"
#include "host/zone.h"
#include "world/state.h"

#include <string.h>

static bool has_seat(const struct call *call)
{
    return call->seat ||
           fail(call->job->err, "this is for a person's own seat; use \"galloper as ADDRESS\"");
}

static bool save(const struct call *call)
{
    seat_save(call->job->store, call->seat);
    return true;
}

bool run_name(struct call *call)
{
    const struct world *world = has_seat(call) ? job_world(call->job, call->campaign) : NULL;
    struct roll roll = roll_call(call->job, call->campaign);
    const char *name = call->words.count == 1 ? call->words.at[0].text : call->rest;
    struct censor censor = censor_new(
        call->job, seats_of(call->job->arena, call->job->store, call->author), (text_list){0});

    if (!world || !check_name(call->job, &roll, world->setting, call->seat, name))
        return false;
    if (!text_equal(censor_ours(&censor, name), name))
        return fail(call->job->err, "that holds your password; choose another name");
    call->seat->name = name;
    say(call, "The others know you as %s.", name);
    return save(call);
}

bool run_zone(struct call *call)
{
    const char *zone =
        has_seat(call) ? zone_find(call->job->arena, call->rest, call->job->err) : NULL;

    if (!zone)
        return false;
    call->seat->zone = zone;
    say(call, "Times are shown to you in %s, where it is now %s.", zone,
        time_for_caller(call, call->job->now / MINUTE * MINUTE));
    return save(call);
}

bool run_format(struct call *call)
{
    for (enum format format = FORMAT_FULL; format_names[format]; format++) {
        if (takes_only(call, format_names[format])) {
            call->seat->format = format;
            say(call, "Your reports are %s.", text_upper(call->job->arena, format_names[format]));
            return save(call);
        }
    }
    return fail(call->job->err, "write %s", call->command->usage);
}

/* All of the sender's seats in this campaign. */
static seat_list own_seats(const struct call *call)
{
    seat_list seats = seats_of(call->job->arena, call->job->store, call->seat->address);
    seat_list own = {0};

    EACH (seat, seats)
        if (seat->campaign == call->campaign->id)
            list_add(call->job->arena, &own, seat->id == call->seat->id ? call->seat : seat);
    return own;
}

static bool tell_seat(const struct call *call, struct seat *seat, const char *flag,
                      const char *detail)
{
    cJSON *more = json_object(call->job->arena);

    json_add_text(more, flag, detail);
    json_add_bool(more, "master", seat->role == ROLE_MASTER);
    return post_circular(call->job, call->campaign, (seat_list){&seat, 1, 1},
                         (struct circular){"account", .more = more});
}

bool run_address(struct call *call)
{
    struct job *job = call->job;
    struct seat *seat = call->seat;
    const char *address =
        has_seat(call)
            ? address_in(call, arena_copy(job->arena, call->rest, strcspn(call->rest, " ")))
            : NULL;

    if (!address)
        return false;

    seat_list seats = seats_of(job->arena, job->store, address);

    /* Or a player could try addresses at no cost, to learn who takes part. */
    if (call->trial)
        return true;
    EACH (other, seats)
        if (other->campaign == seat->campaign)
            return fail(job->err, "that address cannot be used in this campaign");
    if (own_seats(call).count > 1)
        say(call, "Only your seat as %s moves; your other seat stays here.", seat->name);
    seat_revoke_tokens(job->store, seat->id);
    seat->address = address;
    seat->unreachable = NULL;
    say(call, "Your mail for %s goes to %s from now on. Your password is the same.",
        call->campaign->name, address);
    return save(call) && tell_seat(call, seat, "moved", seat->name);
}

/* With NULL, one is made and mailed. Replies to earlier mail prove nothing afterwards. */
static bool change_password(struct call *call, struct seat *seat, const char *chosen)
{
    struct job *job = call->job;
    const char *issued = chosen ? NULL : password_issue(job, seat);

    if (chosen ? !password_set(job, seat, chosen) : !issued)
        return false;
    seat_revoke_tokens(job->store, seat->id);
    seat_save(job->store, seat);
    return chosen || tell_seat(call, seat, "password", issued);
}

bool run_new_password(struct call *call)
{
    struct arena *arena = call->job->arena;
    const char *rest = "";
    const char *chosen =
        call->words.count
            ? password_announced(arena, arena_printf(arena, "password%s", call->raw), &rest)
            : NULL;

    if (!has_seat(call))
        return false;
    if (*text_trim(arena, rest))
        return fail(call->job->err, "a password is one word");
    say(call, "%s Replies to earlier mail no longer count.",
        chosen ? "It is changed." : "A new one is mailed to you.");
    return change_password(call, call->seat, chosen);
}

bool run_forgot_password(struct call *call)
{
    if (!has_seat(call))
        return false;

    seat_list seats = own_seats(call);

    EACH (seat, seats)
        if (!change_password(call, seat, NULL))
            return false;
    say(call, "A new one is mailed to you. Replies to earlier mail no longer count.");
    return true;
}

bool run_resign(struct call *call)
{
    struct job *job = call->job;
    const struct seat *seat = call->seat;

    if (!takes_nothing(call))
        return false;

    const struct seat *heir = unseat(job, seat);

    say(call, "You have left %s.%s", call->campaign->name,
        seat->side ? " Your orders on file stand." : "");
    return !seat->side ||
           (post_memo(job, call->campaign, "resigned",
                      arena_printf(job->arena, "%s (%s), of %s,", seat->name, seat->address,
                                   seat->side)) &&
            (!heir || post_notice(job, call->campaign, heir->side, "leader", heir->name)));
}

static bool set_absence(struct call *call, struct seat *seat, const char *until)
{
    struct job *job = call->job;
    time_t start;

    seat->absent_until = 0;
    if (until && !day_parse_in(until, zone_of(call->campaign, call->seat), job->now, &start,
                               &seat->absent_until, job->err))
        return false;
    if (until && seat->absent_until <= job->now)
        return fail(job->err, "that day has passed");
    seat_save(job->store, seat);
    if (until)
        say(call, "%s is away until %s.", seat->name, time_for_caller(call, seat->absent_until));
    else
        say(call, "%s is not away.", seat->name);
    return true;
}

bool run_absent(struct call *call)
{
    const char *until;

    before_word(call->job->arena, call->rest, "until", &until);
    if (!until && !takes_only(call, "none"))
        return fail(call->job->err, "write %s", call->command->usage);
    return set_absence(call, call->seat, until);
}

bool run_player_absent(struct call *call)
{
    struct roll roll = roll_call(call->job, call->campaign);
    const char *until;
    const char *none = NULL;
    const char *who = before_word(call->job->arena, call->rest, "until", &until);

    if (!until)
        who = before_word(call->job->arena, who, "none", &none);
    if (!until && !none)
        return fail(call->job->err, "write %s", call->command->usage);

    struct seat *seat = seat_named(call, &roll, who);

    return seat && set_absence(call, seat, until);
}
