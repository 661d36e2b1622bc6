/* Starting, deadlines, holidays and pauses. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/clerk.h"
#include "host/deadline.h"
#include "host/mailing.h"
#include "host/tabletop/adjournment.h"
#include "host/timetable.h"
#include "host/turns.h"
#include "host/when.h"
#include "host/zone.h"

#include <string.h>

/* A report, and a receipt each for the orders and for second thoughts. */
enum { MAILS_PER_PLAYER_AND_TURN = 3, LONGEST_HOLIDAY = 366 * DAY };

void say_deadline(struct call *call)
{
    const struct campaign *campaign = call->campaign;
    struct arena *arena = call->job->arena;

    if (campaign->status == CAMPAIGN_ENDED)
        return;
    if (campaign->status == CAMPAIGN_PAUSED)
        say(call, "The campaign is paused, and no deadline counts until RESUME.");
    if (campaign->adjourned)
        say_awaited(call);
    else if (campaign->deadline)
        say(call, "The deadline for turn %d %s %s.", open_turn(campaign),
            campaign->deadline < call->job->now ? "was" : "is",
            time_for_caller(call, campaign->deadline));
    else if (campaign->overtime)
        say(call, "The deadline for turn %d has passed, and it waits for those who owe orders.",
            open_turn(campaign));
    else if (campaign->withheld && (campaign->period || campaign->timetable))
        say(call, "Turn %d gets its deadline with RELEASE.", open_turn(campaign));
    else if (campaign->status != CAMPAIGN_FORMING || (!campaign->period && !campaign->timetable))
        say(call, "There is no deadline: turn %d waits for DEADLINE or PROCESS.",
            open_turn(campaign));
    if (campaign->early)
        say(call, "Nobody is awaited, so it will be run at %s.",
            time_for_caller(call, campaign->early));
    if (campaign->period % DAY)
        say(call, "Deadlines come every %s.", span_text(arena, campaign->period));
    else if (campaign->period)
        say(call, "Deadlines come every %s, by the clocks of %s.",
            span_text(arena, campaign->period), campaign->zone ? campaign->zone : "UTC");
    if (campaign->timetable)
        say(call, "Deadlines fall %s%s.", text_starts(campaign->timetable, "daily") ? "" : "on ",
            campaign->timetable);
    EACH (holiday, campaign->holidays)
        if (holiday.end > call->job->now)
            say(call, "None falls from %s until %s.", time_for_caller(call, holiday.start),
                time_for_caller(call, holiday.end));
}

void warn_of_sending_cap(struct call *call)
{
    int cap = call->job->host->config.mails_per_day;

    if (!cap)
        return;

    time_t period = call->campaign->period;
    int64_t turns = period ? div_up(DAY, period) : 1;
    int64_t players = seats_in(call->job->arena, call->job->store, call->campaign->id).count - 1;
    long long mails = turns * players * MAILS_PER_PLAYER_AND_TURN;

    if (mails > cap)
        say(call,
            "Warning: this campaign may need %lld mails in a day, and the host can send %d. "
            "Some will be late.",
            mails, cap);
}

/* A deadline that passed while no turn could run must not run one the moment that it can. */
static void set_going(struct call *call)
{
    struct campaign *campaign = call->campaign;

    campaign->status = CAMPAIGN_RUNNING;
    adjournment_review(call->job, campaign, call->given);
    if (!campaign->withheld && !campaign->adjourned && campaign->deadline <= call->job->now)
        deadline_advance(call->job->arena, campaign, call->job->now);
    campaign->opened = call->job->now;
}

bool run_start(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    const struct world *world = takes_nothing(call) ? job_world(job, campaign) : NULL;
    seat_list seats = seats_in(job->arena, job->store, campaign->id);
    struct index manned = bot_sides_in(job->arena, job->store, campaign->id);
    text_list empty = {0};

    if (!world)
        return false;
    if (campaign->status != CAMPAIGN_FORMING)
        return fail(job->err, "%s has started already", campaign->name);
    set_going(call);
    history_set_deadline(job->store, campaign->id, 0, campaign->deadline);
    EACH (seat, seats)
        if (seat->side)
            index_put(job->arena, &manned, seat->side, seat);
    EACH (side, world->setting->sides)
        if (!index_get(&manned, side.id))
            list_add(job->arena, &empty, side.id);
    say(call, "%s has started, and each player is sent the opening report.", campaign->name);
    if (empty.count)
        say(call, "Nobody plays %s, whose forces will hold.",
            text_series(job->arena, empty, " or "));
    say_deadline(call);
    return reports_send(job, campaign, 0, seats);
}

static bool read_time(struct call *call, const char *text, time_t *when)
{
    struct job *job = call->job;

    if (!when_parse_in(text, zone_of(call->campaign, call->seat), job->now, when, job->err))
        return false;
    /* A moment ago means now; anything earlier is a slip that would run the turn by accident. */
    if (*when < job->now - OUTAGE_SECONDS)
        return fail(job->err, "%s has passed, as it is now %s; PROCESS runs a turn at once",
                    text_excerpt(job->arena, text, LONGEST_NAME), time_for_caller(call, job->now));
    return true;
}

static bool read_timetable(struct call *call, time_t *deadline)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    struct timetable timetable;

    if (!timetable_parse(job->arena, call->rest, zone_of(campaign, call->seat), &timetable,
                         job->err))
        return false;
    campaign->timetable = timetable_text(job->arena, &timetable);
    campaign->period = 0;
    /* Readers who have chosen no zone then see the time that the game master named. */
    campaign->zone = campaign->zone ? campaign->zone : timetable.zone;
    *deadline =
        campaign->status == CAMPAIGN_FORMING ? 0 : deadline_after(job->arena, campaign, job->now);
    return true;
}

/* The place that ends a time, or else the zone in which it was read. NULL for UTC. */
static const char *zone_meant(const struct call *call, const char *time)
{
    struct error none = {.arena = call->job->arena};

    for (const char *space = strchr(time, ' '); space; space = strchr(space + 1, ' ')) {
        const char *zone = zone_find(call->job->arena, space + 1, &none);

        if (zone && strchr(zone, '/'))
            return zone;
    }
    return zone_of(call->campaign, call->seat);
}

static bool read_schedule(struct call *call, time_t *deadline)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    const char *span;
    const char *first = before_word(job->arena, call->rest, "every", &span);

    *deadline = 0;
    if (takes_only(call, "none")) {
        campaign->period = 0;
        campaign->timetable = NULL;
        return true;
    }
    if (!*call->rest)
        return fail(job->err, "say when, as in DEADLINE 2031-03-01T20:00Z, DEADLINE EVERY 3 days "
                              "or DEADLINE Tue Fri 20:00 Europe/Berlin");
    if (timetable_is_meant(call->rest) && !(span && *first))
        return read_timetable(call, deadline);
    if (span && !span_parse(span, &campaign->period, job->err))
        return false;
    if (span) {
        campaign->timetable = NULL;
        campaign->zone = campaign->zone ? campaign->zone : zone_meant(call, first);
    }
    if (first[strspn(first, " ,")])
        return read_time(call, first, deadline);
    /* Before the start, the first period is counted from START. */
    campaign->beat = when_after(job->now, campaign->period);
    *deadline =
        campaign->status == CAMPAIGN_FORMING ? 0 : deadline_after(job->arena, campaign, job->now);
    return true;
}

static bool tell_of_new_deadline(struct call *call, time_t before)
{
    struct campaign *campaign = call->campaign;

    if (!clerk_count_ready(call->job, campaign))
        return false;
    say_deadline(call);
    return campaign->status != CAMPAIGN_RUNNING || campaign->withheld ||
           campaign->deadline == before || post_notice(call->job, campaign, NULL, "moved", NULL);
}

bool run_deadline(struct call *call)
{
    struct campaign *campaign = call->campaign;
    time_t before = campaign->deadline;
    time_t deadline;

    if (!is_unfinished(call) || !read_schedule(call, &deadline))
        return false;
    campaign->beat = deadline;
    deadline_set(campaign, deadline, call->job->now);

    bool told = tell_of_new_deadline(call, before);

    if (deadline && !campaign->period && !campaign->timetable)
        say(call, "It does not repeat: the turn after it will wait for DEADLINE or PROCESS.");
    warn_of_sending_cap(call);
    return told;
}

bool run_extend(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    time_t before = campaign->deadline;
    const char *until;
    const char *by;
    time_t span = 0;
    time_t deadline;

    before_word(job->arena, call->rest, "to", &until);
    before_word(job->arena, call->rest, "by", &by);
    if (!turn_can_run(campaign, job->err))
        return false;
    if (!before && !campaign->overtime)
        return fail(job->err, "turn %d has no deadline to put back; set one with DEADLINE",
                    open_turn(campaign));
    if (until ? !read_time(call, until, &deadline)
              : !span_parse(by ? by : call->rest, &span, job->err))
        return false;
    if (!until)
        deadline = before > job->now ? before + span : when_after(job->now, span);
    if (deadline <= before)
        return fail(job->err,
                    "that is no later than the deadline, %s; DEADLINE can bring it forward",
                    time_for_caller(call, before));
    deadline_set(campaign, deadline, job->now);
    return tell_of_new_deadline(call, before);
}

bool run_holiday(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    const char *zone = zone_of(campaign, call->seat);
    const char *last;
    const char *first = before_word(job->arena, call->rest, "to", &last);
    time_t before = campaign->deadline;
    struct holiday holiday;
    time_t unused;

    if (!is_unfinished(call))
        return false;
    if (takes_only(call, "none")) {
        holidays_clear(job->store, campaign);
        say(call, "There are no holidays.");
        return tell_of_new_deadline(call, before);
    }
    if (!day_parse_in(first, zone, job->now, &holiday.start, &holiday.end, job->err) ||
        (last && !day_parse_in(last, zone, holiday.start, &unused, &holiday.end, job->err)))
        return false;
    if (holiday.end <= MAX(holiday.start, job->now) ||
        holiday.end - holiday.start > LONGEST_HOLIDAY)
        return fail(job->err, "a holiday ends after it begins, in the future, and within a year");
    holiday_add(job->store, campaign, job->arena, holiday);
    if (before >= holiday.start && before < holiday.end) {
        time_t next = deadline_after(job->arena, campaign, before);

        deadline_set(campaign, next ? next : before + DAY * div_up(holiday.end - before, DAY),
                     job->now);
    }
    return tell_of_new_deadline(call, before);
}

bool run_pause(struct call *call)
{
    struct campaign *campaign = call->campaign;

    if (!takes_nothing(call) || !turn_can_run(campaign, call->job->err))
        return false;
    if (campaign->status == CAMPAIGN_PAUSED)
        return fail(call->job->err, "%s is paused already", campaign->name);
    campaign->status = CAMPAIGN_PAUSED;
    campaign->called = 0;
    say(call, "%s is paused.", campaign->name);
    return campaign->withheld || campaign->adjourned ||
           post_notice(call->job, campaign, NULL, "paused", NULL);
}

bool run_resume(struct call *call)
{
    struct campaign *campaign = call->campaign;

    if (!takes_nothing(call))
        return false;
    if (campaign->status != CAMPAIGN_PAUSED)
        return fail(call->job->err, "%s is not paused", campaign->name);
    set_going(call);
    if (!clerk_count_ready(call->job, campaign))
        return false;
    say(call, "%s is running again.", campaign->name);
    say_deadline(call);
    return campaign->withheld || campaign->adjourned ||
           post_notice(call->job, campaign, NULL, "moved", NULL);
}
