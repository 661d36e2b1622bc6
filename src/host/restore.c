#include "host/restore.h"

#include "base/file.h"
#include "host/backups.h"
#include "host/lock.h"
#include "host/post.h"
#include "store/backup.h"
#include "store/incoming.h"
#include "store/journal.h"

struct rescue {
    struct incoming mail;
    struct bytes raw;
};

/* Mail that was piped in, or deleted from the mailbox, is nowhere else. */
static void rescue_mail(struct job *job, const char *path, struct restoration *done)
{
    static const enum incoming_state states[] = {INCOMING_NEW, INCOMING_ASIDE};
    struct arena *arena = job->host->arena;
    struct error fault = {.arena = job->arena};
    struct store *old = store_open(arena, path, &fault);
    LIST(struct rescue) rescued = {0};

    for (int i = 0; old && i < COUNT_OF(states); i++) {
        incoming_list mails = incoming_in_state(arena, old, states[i]);

        store_check(old, &fault);
        EACH (mail, mails) {
            struct bytes raw = incoming_raw(arena, old, mail.id);
            struct incoming kept = incoming_get(arena, job->store, mail.id);

            if (store_check(old, &fault) && raw.length && kept.received != mail.received)
                list_add(arena, &rescued, (struct rescue){mail, raw});
        }
    }
    /* Only now, so that none takes the id of one that has yet to be looked for. */
    EACH (each, rescued)
        incoming_add(job->store, &each.mail, each.raw, job->now);
    done->rescued = rescued.count;
    done->unread = fault.text;
}

static bool tell_masters(struct job *job)
{
    campaign_list campaigns = campaigns_all(job->arena, job->store);

    EACH (campaign, campaigns) {
        journal_add(job->store, campaign->id,
                    (struct journal_entry){open_turn(campaign), job->now, "shell", JOURNAL_RESTORE,
                                           "Restored from a backup.", NULL});
        if (campaign->status != CAMPAIGN_ENDED &&
            !post_memo(job, campaign, "restored", campaign_status_names[campaign->status]))
            return false;
    }
    return true;
}

/* The stores are closed on return, so that each is one file. */
static bool prepare(const char *folder, const char *draft, struct restoration *done,
                    struct error *err)
{
    struct arena *arena = arena_new();
    struct host *host = host_open_on(arena, folder, store_open(arena, draft, err), err);
    const char *path = host_store_path(arena, folder);
    bool ready = host;

    if (host) {
        struct job job = job_begin(host, err);

        store_begin(job.store);
        if (file_exists(path))
            rescue_mail(&job, path, done);
        ready = store_end(job.store, tell_masters(&job), err);
    }
    arena_free(arena);
    return ready && (!file_exists(arena_printf(err->arena, "%s-wal", draft)) ||
                     fail(err, "%s: cannot be written whole; the disk may be full", draft));
}

static const char *place_aside(struct arena *arena, const char *path)
{
    const char *aside = NULL;

    for (time_t when = time(NULL); !aside || file_exists(aside); when++)
        aside = arena_printf(arena, "%s.replaced-%s", path, backups_stamp(arena, when));
    return aside;
}

bool restore_backup(const char *folder, const char *backup, struct restoration *done,
                    struct error *err)
{
    struct arena *arena = err->arena;
    const char *path = host_store_path(arena, folder);
    const char *draft = arena_printf(arena, "%s.restoring", path);
    const char *aside = place_aside(arena, path);
    struct config config;
    struct duty duty;

    *done = (struct restoration){.replaced = file_exists(path) ? aside : NULL};
    /* The settings are read first, so that no lock is left in a folder that is not ours. */
    if (!config_read(arena, folder, &config, err) || !daemon_lock(arena, folder, &duty, err))
        return false;
    backup_remove(arena, draft);
    if (backup_make(backup, draft, err) && prepare(folder, draft, done, err) &&
        backup_put_in_place(draft, path, aside, err))
        return true;
    backup_remove(arena, draft);
    return false;
}
