#include "host/vigil.h"

#include "base/file.h"
#include "base/log.h"
#include "host/child.h"
#include "host/deadline.h"
#include "host/post.h"
#include "host/when.h"
#include "store/health.h"
#include "store/incoming.h"

enum {
    /* No campaign is left alone so long: the clock is more likely to be wrong. */
    INCREDIBLE_GAP = 30 * DAY,
    KEEP_MAIL = 30 * DAY,
    MOST_STRANGERS_KEPT = 100,
    MOST_STRANGERS_BYTES = 10 * 1000 * 1000,
    ALERT_SECONDS = 30,
};

/* A dead account cannot say so by mail. The program is run once for each spell of trouble. */
static void alert(struct job *job, const char *which, const char *why)
{
    const char *program = job->host->config.alert_program;
    const char *path = path_join(job->arena, job->host->folder, program);
    const char *message = arena_printf(job->arena, "Galloper (%s): the %s is down: %s",
                                       job->host->config.address, which, why);
    struct child child = {path, (const char *[]){path, message, NULL}, ALERT_SECONDS,
                          .stop = job->host->config.inbox.stop};
    struct error fault = {.arena = job->arena};

    if (!child_run(&child, &fault))
        log_error("host", "alert-failed", "why=\"%s\"", fault.text);
    else if (child.status != 0)
        log_error("host", "alert-failed", "status=%d output=\"%s\"", child.status, child.output);
}

void vigil_spell(struct job *job, struct spell *spell, const char *which, const char *why)
{
    const struct config *config = &job->host->config;

    if (!spell->since || spell->since > job->now)
        spell->since = job->now;
    if (!config->alert_program || spell->alerted ||
        job->now - spell->since < (time_t)config->alert_minutes * MINUTE)
        return;
    spell->alerted = true;
    alert(job, which, why);
}

/* Saves the health and commits, and then raises the alarm if it is time to. */
static bool commit_trouble(struct job *job, struct health *health, time_t since, const char *which,
                           const char *why)
{
    const struct config *config = &job->host->config;
    bool due = config->alert_program && !health->alerted &&
               job->now - since >= (time_t)config->alert_minutes * MINUTE;

    health->alerted = health->alerted || due;
    health_save(job->store, health);
    if (!store_commit(job->store, job->err))
        return false;
    if (due)
        alert(job, which, why);
    return true;
}

static void save_recovery(struct job *job, struct health *health)
{
    health->alerted = health->alerted && (health->inbox_down_since || health->outbox_down_since);
    health_save(job->store, health);
}

/* Only a person can tell which of two very different times is the right one. */
static bool tell_of_jump(struct job *job, const struct campaign *campaign, time_t gap)
{
    return post_memo(job, campaign, campaign->clock_held ? "clock_held" : "clock",
                     arena_printf(job->arena, "from %s to %s",
                                  when_text_in(job->arena, job->now - gap, campaign->zone),
                                  when_text_in(job->arena, job->now, campaign->zone)));
}

static bool make_up_in(struct job *job, struct campaign *campaign, time_t gap, bool first_fetch)
{
    bool incredible = gap < -DAY || gap > INCREDIBLE_GAP;

    if (gap > INCREDIBLE_GAP && !campaign->called && turn_has_closed(campaign, job->now))
        return deadline_hold(job, campaign) && tell_of_jump(job, campaign, gap);
    return (gap < 0 ? deadline_rewind : deadline_give_respite)(job, campaign) &&
           (first_fetch || !incredible || !turn_closes(campaign) ||
            tell_of_jump(job, campaign, gap));
}

static bool make_up_for(struct job *job, time_t gap, bool first_fetch)
{
    campaign_list campaigns = campaigns_all(job->arena, job->store);

    if (gap < 0)
        records_rewind(job->store, job->now);
    EACH (campaign, campaigns)
        if (!make_up_in(job, campaign, gap, first_fetch))
            return false;
    return true;
}

bool vigil_inbox_read(struct job *job, bool was_running, bool *outage)
{
    struct health health = health_get(job->store);
    time_t gap = job->now - (health.last_fetch ? health.last_fetch : health.created);
    bool done = true;

    *outage = gap > OUTAGE_SECONDS + job->host->config.poll_seconds;
    /* An idle daemon need not write to the disk at every poll. */
    if (health.last_fetch && gap >= 0 && gap < MINUTE && !health.inbox_down_since)
        return store_check(job->store, job->err);

    store_begin(job->store);
    if (gap < -OUTAGE_SECONDS ||
        (*outage && (was_running || health.inbox_down_since || gap > INCREDIBLE_GAP)))
        done = make_up_for(job, gap, !health.last_fetch);
    health.last_fetch = job->now;
    health.inbox_down_since = 0;
    save_recovery(job, &health);
    return store_end(job->store, done, job->err);
}

bool vigil_inbox_down(struct job *job, const char *why)
{
    store_begin(job->store);

    struct health health = health_get(job->store);
    campaign_list campaigns = campaigns_all(job->arena, job->store);

    EACH (campaign, campaigns) {
        if (campaign->called || campaign->told_waiting || !turn_has_closed(campaign, job->now))
            continue;

        cJSON *data = json_object(job->arena);

        json_add_bool(data, "waiting", true);
        campaign->told_waiting = true;
        campaign_save(job->store, campaign);
        log_warning(campaign->name, "turn-waiting", "turn=%d", open_turn(campaign));
        if (!post_trouble(job, campaign, data, why))
            return store_end(job->store, false, job->err);
    }
    if (!health.inbox_down_since)
        health.inbox_down_since = job->now;
    return commit_trouble(job, &health, health.inbox_down_since, "inbox", why);
}

bool vigil_outbox(struct job *job, enum sending outcome, const char *why)
{
    struct health health = health_get(job->store);

    if (outcome == SENDING_DONE && !health.outbox_down_since)
        return store_check(job->store, job->err);
    store_begin(job->store);
    if (outcome == SENDING_DONE) {
        health.outbox_down_since = 0;
        save_recovery(job, &health);
        return store_commit(job->store, job->err);
    }
    if (outcome == SENDING_QUOTA)
        health.last_quota = job->now;
    if (!health.outbox_down_since)
        health.outbox_down_since = job->now;
    return commit_trouble(job, &health, health.outbox_down_since, "outbox", why);
}

bool vigil_tidy(struct job *job)
{
    store_begin(job->store);
    incoming_expire(job->store, job->now - KEEP_MAIL, MOST_STRANGERS_KEPT, MOST_STRANGERS_BYTES);
    outgoing_expire(job->store, job->now - KEEP_MAIL);
    tallies_expire(job->store, job->now - DAY, job->now + DAY);
    return store_commit(job->store, job->err);
}
