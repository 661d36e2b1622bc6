#include "store/sql.h"

#include "base/file.h"
#include "base/shipped.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    APPLICATION_ID = 0x47414C50, /* "GALP" */
    LOCK_WAIT_MILLISECONDS = 20000,
};

static void run_script(struct store *store, const char *sql)
{
    if (!store->fault && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
        sql_fault(store, NULL);
}

bool store_check(struct store *store, struct error *err)
{
    if (!store->fault)
        return true;
    error_set(err, "%s", store->fault);
    store->fault = NULL;
    return false;
}

bool store_may_recover(const struct store *store)
{
    return store->may_recover;
}

void store_begin(struct store *store)
{
    store->may_recover = store->may_recover && store->fault;
    sql_run(store, "BEGIN IMMEDIATE", NULL);
}

void store_begin_reading(struct store *store)
{
    store->may_recover = store->may_recover && store->fault;
    sql_run(store, "BEGIN", NULL);
}

void store_abandon(struct store *store, struct error *err)
{
    store_check(store, err);
    if (!sqlite3_get_autocommit(store->db))
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
}

bool store_commit(struct store *store, struct error *err)
{
    sql_run(store, "COMMIT", NULL);
    if (!store->fault)
        return true;
    store_abandon(store, err);
    return false;
}

void store_begin_part(struct store *store)
{
    sql_run(store, "SAVEPOINT part", NULL);
}

void store_end_part(struct store *store, bool keep)
{
    if (!keep)
        sql_run(store, "ROLLBACK TO part", NULL);
    sql_run(store, "RELEASE part", NULL);
}

void store_scrub(struct store *store)
{
    sqlite3_busy_timeout(store->db, 0);
    sqlite3_wal_checkpoint_v2(store->db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    sqlite3_busy_timeout(store->db, LOCK_WAIT_MILLISECONDS);
}

/* Whoever restores a copy must not have it run a turn that the original has since run. */
static bool pause_campaigns_in(const char *path, struct error *err)
{
    static const char sql[] =
        "UPDATE campaigns SET status = 'paused', called = NULL WHERE status = 'running'";
    sqlite3 *copy;
    bool paused = (sqlite3_open(path, &copy) == SQLITE_OK &&
                   sqlite3_exec(copy, sql, NULL, NULL, NULL) == SQLITE_OK) ||
                  fail(err, "%s: %s", path, sqlite3_errmsg(copy));

    sqlite3_close(copy);
    return paused;
}

/* The copy takes its name only when it is whole. */
bool store_backup(struct store *store, const char *path, struct error *err)
{
    const char *draft = arena_printf(err->arena, "%s.%ld.new", path, (long)getpid());

    if (!file_write(draft, bytes_of(""), err))
        return false;
    sql_run(store, "VACUUM INTO ?", WITH(TEXT(draft)));

    bool copied = store_check(store, err) && pause_campaigns_in(draft, err) &&
                  (rename(draft, path) == 0 || fail(err, "%s: %s", path, strerror(errno)));

    if (!copied)
        unlink(draft);
    return copied;
}

static int format_of(struct store *store)
{
    return (int)sql_one_int(store, "PRAGMA user_version", NULL);
}

/* The format is the number of files of schema/ that have been run. */
static bool migrate(struct store *store, struct error *err)
{
    struct arena *arena = err->arena;
    text_list names = shipped_names(arena, "schema/", ".sql");
    int format = format_of(store);

    if (!store_check(store, err))
        return false;
    if (format > names.count)
        return fail(err,
                    "%s has format %d, and this version of Galloper knows only up to %d; use "
                    "a newer one",
                    store->path, format, names.count);
    if (format == names.count)
        return true;
    if (format && !store_backup(store, arena_printf(arena, "%s.v%d", store->path, format), err))
        return false;
    store_begin(store);
    /* Another process may have migrated it while we waited. */
    for (format = format_of(store); format < names.count; format++)
        run_script(store, shipped_text(arena_printf(arena, "schema/%s.sql", names.at[format])));
    run_script(store, arena_printf(arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                   APPLICATION_ID, format));
    return store_commit(store, err);
}

static void close_store(void *object)
{
    struct store *store = object;

    sqlite3_close(store->db);
    arena_free(store->fault_arena);
}

static struct store *connect_to(struct arena *arena, const char *path, bool fresh,
                                struct error *err)
{
    struct store *store = NEW(arena, struct store);

    *store = (struct store){.arena = arena, .path = path};
    arena_adopt(arena, store, close_store);
    if (sqlite3_open_v2(path, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK)
        sql_fault(store, NULL);
    else
        sqlite3_busy_timeout(store->db, LOCK_WAIT_MILLISECONDS);
    if (!fresh && sql_one_int(store, "PRAGMA application_id", NULL) != APPLICATION_ID)
        sql_fault(store, "this is not a Galloper store");

    run_script(store, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; "
                      "PRAGMA secure_delete = ON; PRAGMA cache_size = -16000");
    if (!migrate(store, err))
        return NULL;
    /* Only now, since nothing is to be changed in a file of a newer format. */
    run_script(store, "PRAGMA journal_mode = WAL");
    return store_check(store, err) ? store : NULL;
}

struct store *store_open(struct arena *arena, const char *path, struct error *err)
{
    return connect_to(arena, path, false, err);
}

struct store *store_create(struct arena *arena, const char *path, struct error *err)
{
    if (file_exists(path))
        return fail_null(err, "%s exists already", path);
    if (!file_write(path, bytes_of(""), err))
        return NULL;

    struct store *store = connect_to(arena, path, true, err);

    if (!store)
        unlink(path);
    return store;
}
