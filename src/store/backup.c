#include "store/backup.h"

#include "base/durable.h"
#include "base/file.h"
#include "base/text.h"
#include "store/sql.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* A copy that took the last of the disk would stop the store that it is meant to guard. */
enum { MB = 1000 * 1000, ROOM_TO_SPARE = 4 * MB };

enum { LONGEST_VERDICT = 200 };

static bool has_room(struct store *original, const char *draft, struct error *err)
{
    int64_t needed = ROOM_TO_SPARE + sql_one_int(original,
                                                 "SELECT (page_count - freelist_count) * page_size "
                                                 "FROM pragma_page_count, pragma_freelist_count, "
                                                 "pragma_page_size",
                                                 NULL);
    struct statvfs disk;

    return statvfs(draft, &disk) != 0 || !disk.f_blocks ||
           (uint64_t)disk.f_bavail * disk.f_frsize >= (uint64_t)needed ||
           fail(err, "%s: the disk is too full; a copy needs %lld MB free",
                path_folder(err->arena, draft), (long long)needed / MB + 1);
}

/* A copy is built afresh from the rows that can be found, so it would hide that some were lost. */
static bool is_sound(struct store *store, struct error *err)
{
    const char *verdict = sql_one_text(err->arena, store, "PRAGMA integrity_check(1)", NULL);

    if (verdict && !text_equal(verdict, "ok"))
        sql_fault(store, arena_printf(err->arena, DAMAGED,
                                      text_excerpt(err->arena, verdict, LONGEST_VERDICT)));
    return store_check(store, err);
}

static bool copy_to(struct arena *arena, const char *path, const char *draft, struct error *err)
{
    struct store *original = sql_connect(arena, path, SQLITE_OPEN_READONLY);

    if (sql_one_int(original, "PRAGMA application_id", NULL) != APPLICATION_ID)
        sql_fault(original, "this is not a Galloper store");
    if (!is_sound(original, err) || !file_write(draft, bytes_of(""), err) ||
        !has_room(original, draft, err))
        return false;
    sql_run(original, "VACUUM INTO ?", WITH(TEXT(draft)));
    return store_check(original, err) || fail_in(err, "copying to %s", path_folder(arena, draft));
}

static bool pause_campaigns(struct arena *arena, const char *draft, struct error *err)
{
    struct store *copy = sql_connect(arena, draft, SQLITE_OPEN_READWRITE);

    sql_script(copy, "PRAGMA journal_mode = OFF; UPDATE campaigns SET status = 'paused', "
                     "called = NULL, clock_held = 0 WHERE status IN ('running', 'paused')");
    return store_check(copy, err);
}

bool backup_make(const char *path, const char *copy, struct error *err)
{
    const char *draft = arena_printf(err->arena, "%s.%ld.new", copy, (long)getpid());
    struct arena *connections = arena_new();
    bool copied =
        copy_to(connections, path, draft, err) && pause_campaigns(connections, draft, err);

    arena_free(connections);
    if (!copied)
        backup_remove(err->arena, draft);
    return copied && durable_place(draft, copy, err);
}

static void remove_files(struct arena *arena, const char *path, const char *const *endings)
{
    for (; *endings; endings++)
        unlink(arena_printf(arena, "%s%s", path, *endings));
}

/* By second names where the disk has them, so that there is a store at every moment. */
bool backup_put_in_place(const char *copy, const char *path, const char *aside, struct error *err)
{
    for (const char *const *ending = sql_file_endings; *ending; ending++) {
        const char *file = arena_printf(err->arena, "%s%s", path, *ending);
        const char *kept = arena_printf(err->arena, "%s%s", aside, *ending);

        if (link(file, kept) != 0 && errno != ENOENT && rename(file, kept) != 0)
            return fail(err, "%s: cannot move: %s", file, strerror(errno));
    }
    remove_files(err->arena, path, sql_file_endings + 1);
    return durable_place(copy, path, err);
}

void backup_remove(struct arena *arena, const char *path)
{
    remove_files(arena, path, sql_file_endings);
}
