#include "host/backups.h"

#include "base/file.h"
#include "base/log.h"
#include "base/text.h"
#include "store/backup.h"
#include "store/health.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define STAMP "%Y%m%dT%H%M%SZ"

struct backup {
    const char *path;
    time_t age; /* from now in either direction, since the clock may have been wrong */
};

typedef LIST(struct backup) backup_list;

const char *backups_stamp(struct arena *arena, time_t when)
{
    char stamp[40] = "";
    struct tm parts;

    if (gmtime_r(&when, &parts))
        (void)strftime(stamp, sizeof stamp, STAMP, &parts);
    return arena_strdup(arena, stamp);
}

static const char *folder_of(struct job *job)
{
    return path_join(job->arena, job->host->folder, job->host->config.backup_folder);
}

static int by_age(const void *left, const void *right)
{
    return COMPARE(((const struct backup *)left)->age, ((const struct backup *)right)->age);
}

/* Youngest first: the backups, or else the drafts that a daemon's death left behind. */
static backup_list find(struct job *job, bool drafts)
{
    const char *folder = folder_of(job);
    DIR *listing = opendir(folder);
    backup_list found = {0};

    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = arena_strdup(job->arena, entry->d_name);
        struct tm parts = {0};
        const char *rest = strptime(name, "galloper-" STAMP ".db", &parts);

        if (rest && (drafts ? text_ends(rest, ".new") || text_ends(rest, ".new-journal") : !*rest))
            list_add(job->arena, &found,
                     (struct backup){path_join(job->arena, folder, name),
                                     llabs(job->now - timegm(&parts))});
    }
    if (listing)
        closedir(listing);
    list_sort(&found, by_age);
    return found;
}

const char *backups_latest(struct job *job)
{
    backup_list backups = find(job, false);

    return backups.count ? backups.at[0].path : NULL;
}

static void remove_all_but(backup_list backups, int spared)
{
    EACH (backup, backups)
        if (spared-- <= 0 && unlink(backup.path) != 0)
            log_warning("host", "backup-left", "file=\"%s\" why=\"%s\"", backup.path,
                        strerror(errno));
}

/* In one that cannot be listed, a backup would always seem due. */
static bool make_folder(struct job *job)
{
    const char *folder = folder_of(job);

    return folder_make(folder, job->err) &&
           (access(folder, R_OK) == 0 ||
            fail(job->err, "%s: cannot read: %s", folder, strerror(errno)));
}

bool backups_attend(struct job *job)
{
    const struct config *config = &job->host->config;

    if (!config->backup_hours)
        return true;

    backup_list backups = find(job, false);
    time_t age =
        backups.count ? backups.at[0].age : llabs(job->now - health_get(job->store).created);

    if (!store_check(job->store, job->err))
        return false;
    if (age < (time_t)config->backup_hours * HOUR)
        return true;

    const char *path =
        path_join(job->arena, folder_of(job),
                  arena_printf(job->arena, "galloper-%s.db", backups_stamp(job->arena, job->now)));

    remove_all_but(find(job, true), 0);
    if (!make_folder(job) ||
        !backup_make(host_store_path(job->arena, job->host->folder), path, job->err))
        return false;
    log_info("host", "backed-up", "file=\"%s\"", path);
    remove_all_but(backups, config->backups_kept - 1);
    return true;
}
