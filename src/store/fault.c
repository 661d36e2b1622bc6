/* A store's faults, in words that name the cause and what the operator can do about it. */
#include "store/sql.h"

#include "base/file.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

const char *const sql_file_endings[] = {"", "-wal", "-shm", "-journal", NULL};

static bool may_write(const char *path, struct error *err)
{
    return access(path, W_OK) == 0 || errno == ENOENT ||
           fail(err, "cannot write %s: %s", path, strerror(errno));
}

bool sql_may_write(const char *path, struct error *err)
{
    for (const char *const *ending = sql_file_endings; *ending; ending++)
        if (!may_write(arena_printf(err->arena, "%s%s", path, *ending), err))
            return false;
    return may_write(path_folder(err->arena, path), err);
}

static void record(struct store *store, const char *text, bool may_recover)
{
    arena_free(store->fault_arena);
    store->fault_arena = arena_new();
    store->fault = arena_printf(store->fault_arena, "%s: %s", store->path, text);
    store->may_recover = may_recover;
    store->faults++;
}

/* `cause` is the system's own error, which SQLite's words leave out. */
static const char *explain(struct arena *arena, const struct store *store, int cause)
{
    const char *words = sqlite3_errmsg(store->db);

    switch (sqlite3_errcode(store->db)) {
    case SQLITE_BUSY:
        return arena_printf(arena,
                            "another program, such as sqlite3, has kept it locked for %d seconds",
                            LOCK_WAIT_SECONDS);
    case SQLITE_FULL:
        return "the disk is full";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return cause ? arena_printf(arena, "%s: %s", words, strerror(cause)) : words;
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return arena_printf(arena, DAMAGED, words);
    default:
        return words;
    }
}

void sql_fault(struct store *store, const char *damage)
{
    if (store->fault)
        return;

    int cause = errno;
    int code = damage ? SQLITE_CORRUPT : sqlite3_errcode(store->db);
    struct arena *arena = arena_new();

    record(store, damage ? damage : explain(arena, store, cause),
           code == SQLITE_BUSY || code == SQLITE_LOCKED || code == SQLITE_FULL ||
               code == SQLITE_IOERR || code == SQLITE_READONLY || code == SQLITE_CANTOPEN ||
               code == SQLITE_NOMEM);
    arena_free(arena);
}

void sql_check_place(struct store *store)
{
    int moved = 0;

    if (!store->fault &&
        sqlite3_file_control(store->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved) == SQLITE_OK &&
        moved)
        record(store, "it was moved or replaced while in use; put it back, or start again", true);
}
