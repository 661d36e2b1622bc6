/* Looking in on a host. */
#include "cli/cli.h"

#include "base/text.h"
#include "host/backups.h"
#include "host/lock.h"
#include "host/queues.h"
#include "host/when.h"
#include "store/health.h"

#include <stdlib.h>

enum { LONGEST_ABOUT = 300 };

static void print_entry(struct arena *arena, const struct queue_entry *entry)
{
    print("%s  %s  %s  %s\n    %s\n", entry->id, entry->state, when_text(arena, entry->time),
          entry->address, text_excerpt(arena, entry->about, LONGEST_ABOUT));
}

static void print_campaign(struct arena *arena, const struct campaign *campaign)
{
    print("%s: %s", campaign->name, campaign_status_names[campaign->status]);
    if (campaign->status == CAMPAIGN_ENDED)
        print(" after turn %d\n", campaign->turn);
    else if (campaign->adjourned)
        print(", turn %d waits for the tabletop\n", open_turn(campaign));
    else if (campaign->deadline)
        print(", turn %d is due %s\n", open_turn(campaign), when_text(arena, campaign->deadline));
    else
        print(", turn %d has no deadline\n", open_turn(campaign));
}

int run_host_status(struct invocation *call)
{
    struct arena *arena = call->arena;
    struct job job;
    int stuck = 0;
    int outgoing = 0;

    if (!open_job(call, &job))
        return refused(call);
    store_begin_reading(job.store);

    campaign_list campaigns = campaigns_all(arena, job.store);
    queue_entries entries = queues_list(&job);
    struct health health = health_get(job.store);
    const char *backup = backups_latest(&job);

    if (!store_commit(job.store, call->err))
        return refused(call);
    print("The daemon is %srunning.\n", daemon_process(arena, call->folder) ? "" : "not ");
    if (backup)
        print("The latest backup is %s.\n", backup);
    EACH (campaign, campaigns)
        print_campaign(arena, campaign);
    if (!campaigns.count)
        print("There are no campaigns.\n");
    if (health.inbox_down_since)
        print("The inbox has been down since %s.\n", when_text(arena, health.inbox_down_since));
    if (health.outbox_down_since)
        print("The outbox has been down since %s.\n", when_text(arena, health.outbox_down_since));
    EACH (entry, entries) {
        stuck += entry.stuck;
        outgoing += text_starts(entry.id, "out-");
    }
    print("Mail: %d waiting or set aside, %d unsent, %d stuck%s.\n", entries.count - outgoing,
          outgoing, stuck, stuck ? "; see \"galloper mail\"" : "");
    return stuck || health.inbox_down_since ? EXIT_REFUSED : EXIT_SUCCESS;
}

static bool list_mail(struct job *job)
{
    queue_entries entries = queues_list(job);

    if (!store_check(job->store, job->err))
        return false;
    EACH (entry, entries)
        print_entry(job->arena, &entry);
    if (!entries.count)
        print("No mail is waiting or set aside.\n");
    return true;
}

static bool show_mail(struct job *job, const char *id)
{
    const char *text = queues_show(job, id);

    if (!store_check(job->store, job->err) || !text)
        return false;
    print("%s", text);
    return true;
}

static bool settle_mail(struct job *job, text_list ids, bool (*settle)(struct job *, const char *))
{
    bool done = true;

    store_begin(job->store);
    EACH (id, ids)
        done = done && settle(job, id);
    if (!store_end(job->store, done, job->err))
        return false;
    daemon_wake(job->arena, job->host->folder);
    return true;
}

int run_mail(struct invocation *call)
{
    const char *verb = call->operands.count ? call->operands.at[0] : "list";
    text_list ids = {0};
    struct job job;

    for (int i = 1; i < call->operands.count; i++)
        list_add(call->arena, &ids, call->operands.at[i]);

    bool lists = text_equal(verb, "list") && !ids.count;
    bool shows = text_equal(verb, "show") && ids.count == 1;
    bool retries = text_equal(verb, "retry") && ids.count;
    bool drops = text_equal(verb, "drop") && ids.count;

    if (!lists && !shows && !retries && !drops)
        return misused(call, "say list, or show, retry or drop and an id such as in-12 or out-7");
    if (!open_job(call, &job) || (lists && !list_mail(&job)) ||
        (shows && !show_mail(&job, ids.at[0])) ||
        ((retries || drops) && !settle_mail(&job, ids, retries ? queues_retry : queues_drop)))
        return refused(call);
    return EXIT_SUCCESS;
}
