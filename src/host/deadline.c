#include "host/deadline.h"

#include "base/log.h"
#include "host/clerk.h"
#include "host/post.h"
#include "host/timetable.h"
#include "host/when.h"
#include "host/zone.h"

/* A deadline further off than this leaves time enough to read a late receipt. */
enum { TIME_ENOUGH = HOUR, WEEK_DAYS = 7 };

time_t turn_closes(const struct campaign *campaign)
{
    time_t deadline = campaign->deadline;

    if (campaign->status != CAMPAIGN_RUNNING || campaign->withheld)
        return 0;
    return campaign->early && (!deadline || campaign->early < deadline) ? campaign->early
                                                                        : deadline;
}

bool turn_has_closed(const struct campaign *campaign, time_t when)
{
    return campaign->called || (turn_closes(campaign) && when > turn_closes(campaign));
}

void deadline_set(struct campaign *campaign, time_t deadline, time_t now)
{
    campaign->deadline = deadline;
    campaign->opened = now;
    campaign->early = campaign->promised = 0;
    campaign->overtime = campaign->told_waiting = false;
}

/* It has no days if the campaign has none. */
static struct timetable timetable_of(struct arena *arena, const struct campaign *campaign)
{
    struct error unread = {.arena = arena};
    struct timetable timetable;

    if (campaign->timetable &&
        timetable_parse(arena, campaign->timetable, NULL, &timetable, &unread))
        return timetable;
    return (struct timetable){0};
}

/* A period of whole days keeps its time of day in the campaign's zone. */
static time_t next_in_series(const struct campaign *campaign, const struct timetable *timetable,
                             time_t after)
{
    time_t period = campaign->period;
    const char *zone = period % DAY ? NULL : campaign->zone;

    if (!period)
        return timetable_next(timetable, after);
    if (campaign->beat > after)
        return campaign->beat;

    time_t local = zone_to_local(zone, campaign->beat);

    local += period * MAX(1, (after - campaign->beat) / period);
    while (zone_from_local(zone, local) <= after)
        local += period;
    return zone_from_local(zone, local);
}

time_t deadline_after(struct arena *arena, const struct campaign *campaign, time_t after)
{
    struct timetable timetable = timetable_of(arena, campaign);
    time_t next = next_in_series(campaign, &timetable, after);

    EACH (holiday, campaign->holidays)
        if (next >= holiday.start && next < holiday.end)
            next = next_in_series(campaign, &timetable, holiday.end - 1);
    return next;
}

static time_t shortest_gap(struct arena *arena, const struct campaign *campaign)
{
    unsigned days = timetable_of(arena, campaign).days;

    for (unsigned gap = 1; days && gap <= WEEK_DAYS; gap++)
        if ((days << gap | days >> (WEEK_DAYS - gap)) & days)
            return (time_t)gap * DAY;
    return campaign->period;
}

void deadline_advance(struct arena *arena, struct campaign *campaign, time_t now)
{
    if (campaign->period && !campaign->beat)
        campaign->beat = when_after(now, campaign->period);

    time_t soonest = now + (shortest_gap(arena, campaign) + 1) / 2;

    deadline_set(campaign, deadline_after(arena, campaign, soonest - 1), now);
}

static time_t respite_for(struct job *job, const struct campaign *campaign)
{
    time_t respite = (time_t)job->host->config.respite_minutes * MINUTE;
    time_t gap = shortest_gap(job->arena, campaign);

    return gap ? MIN(respite, gap) : respite;
}

/* Gives whether the deadline was near or past, and so has moved. */
static bool put_back(struct job *job, struct campaign *campaign)
{
    time_t respite = respite_for(job, campaign);
    time_t enough = job->now + MIN(respite, TIME_ENOUGH);

    if (!turn_closes(campaign) || !respite)
        return false;
    if (campaign->early && campaign->early < enough)
        campaign->early = when_after(job->now, respite);
    if (!campaign->deadline || campaign->deadline >= enough)
        return false;
    if (!campaign->promised)
        campaign->promised = campaign->deadline;
    campaign->deadline = when_after(job->now, respite);
    campaign->opened = job->now;
    campaign->told_waiting = false;
    log_warning(campaign->name, "deadline-put-back", "turn=%d deadline=\"%s\"", open_turn(campaign),
                when_text(job->arena, campaign->deadline));
    return true;
}

bool deadline_give_respite(struct job *job, struct campaign *campaign)
{
    time_t early = campaign->early;
    bool moved = put_back(job, campaign);

    if (moved || campaign->early != early)
        campaign_save(job->store, campaign);
    return !moved || post_notice(job, campaign, NULL, "respite", NULL);
}

bool deadline_hold(struct job *job, struct campaign *campaign)
{
    campaign->status = CAMPAIGN_PAUSED;
    campaign->promised = campaign->promised ? campaign->promised : campaign->deadline;
    campaign->opened = job->now;
    campaign->clock_held = true;
    campaign_save(job->store, campaign);
    log_warning(campaign->name, "turn-held", "turn=%d why=clock", open_turn(campaign));
    return post_notice(job, campaign, NULL, "stopped", NULL);
}

bool deadline_rewind(struct job *job, struct campaign *campaign)
{
    time_t now = job->now;
    time_t before = campaign->deadline;
    bool resumes = campaign->clock_held && campaign->opened > now;

    if (resumes) {
        campaign->status = CAMPAIGN_RUNNING;
        campaign->clock_held = false;
    }
    if (campaign->opened > now && campaign->promised && before) {
        campaign->deadline = campaign->promised;
        campaign->promised = 0;
        campaign->overtime = campaign->overtime && campaign->deadline - campaign->grace < now;
    }
    campaign->opened = MIN(campaign->opened, now);
    campaign->called = MIN(campaign->called, now);
    campaign->early = MIN(campaign->early, now + MAX(campaign->settle, TIME_ENOUGH));
    put_back(job, campaign);
    if (resumes) {
        campaign->early = 0;
        /* A campaign that cannot be read must not hold up the others. */
        (void)clerk_count_ready(job, campaign);
    }
    campaign_save(job->store, campaign);
    return (campaign->deadline == before && !resumes) || !turn_closes(campaign) ||
           post_notice(job, campaign, NULL, "rewound", NULL);
}
