/*
 * Reads a Maildir and its Junk folder. People drop files into new/ by hand, so any name counts,
 * at any age, and a name that comes again with another size or time is another mail.
 */
#include "mail/transport/source.h"

#include "base/file.h"
#include "base/text.h"
#include "mail/maildir.h"
#include "mail/reader.h"
#include "mail/transport/folder_watch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A folder's time is coarse: it may change again unseen within this long of its last change. */
enum { FOLDER_TIME_GRAIN_SECONDS = 2 };

#define FLAGS_MARK ":2,"
#define NAMESAKE_MARK ",N=" /* with a number, sets apart files that had the same name */

enum { LOTS = 1024 };

/*
 * Mail may be left for years, so its names are not kept: they are dealt into lots, each known by
 * the sum of its names' hashes. Only a lot whose sum has changed need be looked at again.
 */
struct names {
    uint64_t sums[LOTS];
};

/* One new/ or cur/. */
struct tray {
    const char *path;
    const char *folder; /* as the keeper knows it */
    bool junk;
    bool is_new;

    /* For cur/ only. */
    struct names examined;
    struct timespec changed; /* as it was last listed, or zero if that time cannot be relied on */
    bool all_done;
};

struct maildir {
    const struct endpoint *endpoint;
    const struct inbox_options *options;
    const char *handled_path; /* the Maildir into whose cur/ handled mail goes */
    LIST(struct tray *) trays;
    struct folder_watch *watch;
};

struct mail_file {
    struct tray *tray;
    const char *name;
};

/* Maildir++ keeps the folder "Games/Done" in ".Games.Done". */
static const char *subfolder(struct arena *arena, const char *name)
{
    return arena_printf(arena, "%s%s", *name == '.' ? "" : ".",
                        text_join(arena, text_split(arena, name, '/'), "."));
}

/* new/ comes first, so that a mail which moves to cur/ meanwhile is seen twice and not never. */
static void add_trays(struct arena *arena, struct maildir *maildir, const char *junk)
{
    static const char *const names[] = {"new", "cur"};
    const char *folder = maildir->endpoint->path;
    const char *url = maildir->endpoint->account.url;

    for (int i = 0; i < COUNT_OF(names); i++) {
        struct tray *tray = NEW(arena, struct tray);

        tray->path = path_join(arena, junk ? path_join(arena, folder, junk) : folder, names[i]);
        tray->folder = junk ? path_join(arena, url, junk) : url;
        tray->junk = junk;
        tray->is_new = i == 0;
        list_add(arena, &maildir->trays, tray);
    }
}

static void *open_source(struct arena *arena, const struct endpoint *endpoint,
                         const struct inbox_options *options, struct error *err)
{
    struct maildir *maildir = NEW(arena, struct maildir);

    (void)err;
    *maildir = (struct maildir){endpoint, options, .handled_path = endpoint->path};
    maildir->watch = folder_watch_open(arena, path_join(arena, endpoint->path, "new"));
    if (options->handled == HANDLED_MOVE)
        maildir->handled_path =
            path_join(arena, endpoint->path, subfolder(arena, options->handled_folder));
    add_trays(arena, maildir, NULL);
    if (!options->junk_folder) {
        add_trays(arena, maildir, ".Junk");
        add_trays(arena, maildir, ".Spam");
    } else if (*options->junk_folder) {
        add_trays(arena, maildir, subfolder(arena, options->junk_folder));
    }
    return maildir;
}

static bool connect_source(void *self, struct error *err)
{
    const struct maildir *maildir = self;
    const char *path = maildir->endpoint->path;
    DIR *folder = opendir(path_join(err->arena, path, "new"));

    if (!folder)
        return fail(err, "%s: cannot read this Maildir's new/: %s", path, strerror(errno));
    closedir(folder);
    return true;
}

static void hang_up(void *self)
{
    (void)self;
}

static bool same_time(struct timespec a, struct timespec b)
{
    return a.tv_sec == b.tv_sec && a.tv_nsec == b.tv_nsec;
}

static char *without_flags(struct arena *arena, const char *name)
{
    const char *flags = strstr(name, FLAGS_MARK);

    return arena_copy(arena, name, flags ? (size_t)(flags - name) : strlen(name));
}

/* It stays the same when we or a mail program move the file to cur/. */
static const char *key_of(struct arena *arena, const char *name, const struct stat *status)
{
    char *bare = without_flags(arena, name);
    char *namesake = strstr(bare, NAMESAKE_MARK);

    if (namesake)
        *namesake = '\0';
    return arena_printf(arena, "%s %lld %lld.%09ld", text_decode(arena, bytes_of(bare)),
                        (long long)status->st_size, (long long)status->st_mtim.tv_sec,
                        status->st_mtim.tv_nsec);
}

static void list_file(struct arena *arena, mail_listing *listing, struct tray *tray,
                      const char *name, const struct stat *status)
{
    struct mail_file *file = NEW(arena, struct mail_file);

    *file = (struct mail_file){tray, arena_strdup(arena, name)};
    list_add(arena, listing,
             (struct listed){.folder = tray->folder,
                             .key = key_of(arena, name, status),
                             .received = status->st_mtim,
                             .size = (size_t)status->st_size,
                             .junk = tray->junk,
                             .detail = file});
}

/* Whether a cur/ is just as it was when all in it was done. If not, notes how it is now. */
static bool is_unchanged(struct tray *tray, DIR *folder)
{
    struct stat status;

    if (tray->is_new || fstat(dirfd(folder), &status) != 0)
        return false;
    if (tray->all_done && tray->changed.tv_sec && same_time(tray->changed, status.st_ctim))
        return true;

    bool reliable = status.st_ctim.tv_sec < time(NULL) - FOLDER_TIME_GRAIN_SECONDS;

    tray->changed = reliable ? status.st_ctim : (struct timespec){0};
    tray->all_done = false;
    return false;
}

static uint64_t hash_of(const char *name)
{
    static const unsigned char key[crypto_shorthash_KEYBYTES];
    uint64_t hash;

    crypto_shorthash((unsigned char *)&hash, (const unsigned char *)name, strlen(name), key);
    return hash;
}

static void names_add(struct names *names, const char *name)
{
    uint64_t hash = hash_of(name);

    names->sums[hash % LOTS] += hash;
}

/* Says which lots are not as they were examined, and forgets those. */
static void find_changed_lots(struct tray *tray, DIR *folder, bool changed[LOTS])
{
    struct names found = {0};

    for (const struct dirent *entry; (entry = readdir(folder));)
        names_add(&found, entry->d_name);
    rewinddir(folder);
    for (int lot = 0; lot < LOTS; lot++) {
        changed[lot] = !found.sums[lot] || found.sums[lot] != tray->examined.sums[lot];
        if (changed[lot])
            tray->examined.sums[lot] = 0;
    }
}

static bool list_entries(const struct maildir *maildir, struct tray *tray, DIR *folder,
                         mail_listing *listing, struct error *err)
{
    bool changed[LOTS];
    const struct dirent *entry;

    find_changed_lots(tray, folder, changed);
    while (errno = 0, (entry = readdir(folder))) {
        const char *name = entry->d_name;
        struct stat status;

        if (!changed[hash_of(name) % LOTS])
            continue;
        if (fstatat(dirfd(folder), name, &status, 0) != 0) {
            /* A folder that may be listed but not entered would else seem empty. */
            if (text_equal(name, "."))
                break;
        } else if (S_ISREG(status.st_mode)) {
            if (tray->is_new || status.st_mtim.tv_sec >= maildir->options->since)
                list_file(err->arena, listing, tray, name, &status);
            else
                names_add(&tray->examined, name);
        }
    }
    return !errno || fail(err, "%s: cannot read: %s", tray->path, strerror(errno));
}

static bool list_source(void *self, const struct inbox_keeper *keeper, mail_listing *listing,
                        struct error *err)
{
    struct maildir *maildir = self;

    (void)keeper;
    folder_watch_reset(maildir->watch);
    EACH (tray, maildir->trays) {
        DIR *folder = opendir(tray->path);

        if (!folder && errno == ENOENT && (tray->junk || !tray->is_new))
            continue;
        if (!folder)
            return fail(err, "%s: cannot read: %s", tray->path, strerror(errno));

        bool listed =
            is_unchanged(tray, folder) || list_entries(maildir, tray, folder, listing, err);

        closedir(folder);
        if (!listed)
            return false;
    }
    return true;
}

static const char *path_of(struct arena *arena, const struct mail_file *file)
{
    return path_join(arena, file->tray->path, file->name);
}

static bool is_as_listed(const struct listed *mail, const struct stat *status)
{
    return (size_t)status->st_size == mail->size && same_time(status->st_mtim, mail->received);
}

static enum reading read_source(void *self, const struct listed *mail, bool start_only,
                                struct bytes *raw, struct error *err)
{
    const char *path = path_of(err->arena, mail->detail);
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    enum reading reading = READING_DONE;
    struct stat status;

    (void)self;
    if (descriptor < 0) {
        reading = errno == ENOENT ? READING_GONE : READING_FAILED;
        error_set(err, "%s: cannot read: %s", path, strerror(errno));
        return reading;
    }
    if (!file_read_descriptor(err->arena, descriptor,
                              start_only ? HEADER_LIMIT_BYTES : MAIL_LIMIT_BYTES, raw, err)) {
        error_locate(err, "%s", path);
        reading = READING_FAILED;
    } else if (fstat(descriptor, &status) == 0 && !is_as_listed(mail, &status)) {
        reading = READING_GONE;
    }
    close(descriptor);
    return reading;
}

/* Where the file can go in a Maildir's cur/ without replacing another. */
static const char *free_place(struct arena *arena, const char *maildir, const char *name)
{
    const char *bare = without_flags(arena, name);
    const char *flags = name[strlen(bare)] ? name + strlen(bare) : FLAGS_MARK;
    const char *path = arena_printf(arena, "%s/cur/%s%s", maildir, bare, flags);

    for (int n = 2; file_exists(path); n++)
        path = arena_printf(arena, "%s/cur/%s" NAMESAKE_MARK "%d%s", maildir, bare, n, flags);
    return path;
}

static bool settle(void *self, const struct listed *mail, struct error *err)
{
    const struct maildir *maildir = self;
    const struct mail_file *file = mail->detail;
    enum handled_mail handled = maildir->options->handled;
    const char *path = path_of(err->arena, file);
    struct stat status;

    if (handled == HANDLED_LEAVE && !file->tray->is_new)
        return true;

    /* Whatever has taken its place has not been kept. */
    if (stat(path, &status) != 0 || !is_as_listed(mail, &status))
        return true;
    if (handled == HANDLED_DELETE)
        return unlink(path) == 0 || fail(err, "%s: cannot delete: %s", path, strerror(errno));
    if (!maildir_make(maildir->handled_path, err))
        return false;
    return rename(path, free_place(err->arena, maildir->handled_path, file->name)) == 0 ||
           fail(err, "%s: cannot move: %s", path, strerror(errno));
}

static bool finish(void *self, const mail_listing *listing)
{
    struct maildir *maildir = self;

    EACH (tray, maildir->trays)
        tray->all_done = true;
    EACH (mail, *listing) {
        const struct mail_file *file = mail.detail;
        bool stays = mail.junk || maildir->options->handled == HANDLED_LEAVE;

        if (!mail.done)
            file->tray->all_done = false;
        else if (stays && !file->tray->is_new)
            names_add(&file->tray->examined, file->name);
    }
    return true;
}

static void wait_source(void *self, struct pause pause)
{
    struct maildir *maildir = self;

    folder_watch_wait(maildir->watch, maildir->endpoint, pause);
}

const struct source maildir_source = {
    .open = open_source,
    .connect = connect_source,
    .hang_up = hang_up,
    .list = list_source,
    .read = read_source,
    .settle = settle,
    .finish = finish,
    .wait = wait_source,
};
