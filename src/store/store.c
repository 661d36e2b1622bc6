#include "store/sql.h"

#include "base/file.h"
#include "base/shipped.h"
#include "store/backup.h"

#include <unistd.h>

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

int store_faults(const struct store *store)
{
    return store->faults;
}

void store_begin(struct store *store)
{
    store->may_recover = store->may_recover && store->fault;
    sql_run(store, "BEGIN IMMEDIATE", NULL);
    sql_check_place(store);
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
    sqlite3_busy_timeout(store->db, 1000 * LOCK_WAIT_SECONDS);
}

static int format_of(struct store *store)
{
    return (int)sql_one_int(store, "PRAGMA user_version", NULL);
}

bool store_try_writing(struct store *store, struct error *err)
{
    store_begin(store);
    /* A row that is set to what it was is not written, but the header is. */
    sql_script(store, arena_printf(err->arena, "PRAGMA user_version = %d", format_of(store)));
    return store_commit(store, err);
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
    store_begin(store);
    /* Another process may have migrated it while we waited. */
    format = format_of(store);
    if (format && format < names.count &&
        !backup_make(store->path, arena_printf(arena, "%s.v%d", store->path, format), err)) {
        error_locate(err, "the store needs a new format, and must first be backed up");
        return store_end(store, false, err);
    }
    for (; format < names.count; format++)
        sql_script(store, shipped_text(arena_printf(arena, "schema/%s.sql", names.at[format])));
    sql_script(store, arena_printf(arena, "PRAGMA application_id = %d; PRAGMA user_version = %d",
                                   APPLICATION_ID, format));
    return store_commit(store, err);
}

static struct store *connect_to(struct arena *arena, const char *path, bool fresh,
                                struct error *err)
{
    /* SQLite would open it for reading alone, and stay so when the cause was gone. */
    if (!sql_may_write(path, err))
        return NULL;

    struct store *store = sql_connect(arena, path, SQLITE_OPEN_READWRITE);

    if (!fresh && sql_one_int(store, "PRAGMA application_id", NULL) != APPLICATION_ID)
        sql_fault(store, "this is not a Galloper store");

    sql_script(store, "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; "
                      "PRAGMA secure_delete = ON; PRAGMA cache_size = -16000");
    if (!migrate(store, err))
        return NULL;
    /* Only now, since nothing is to be changed in a file of a newer format. */
    sql_script(store, "PRAGMA journal_mode = WAL");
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
