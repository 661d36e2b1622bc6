#include "support/test.h"

#include "base/file.h"
#include "base/shipped.h"
#include "store/health.h"
#include "store/sql.h"

static struct store *new_store(void)
{
    struct store *store = store_create(arena, scratch_path("test.db"), err);

    assert_ok(store);
    return store;
}

TEST(it_is_durable_and_strict)
{
    struct store *store = new_store();

    ck_assert_str_eq(sql_one_text(arena, store, "PRAGMA journal_mode", NULL), "wal");
    ck_assert_int_eq(sql_one_int(store, "PRAGMA synchronous", NULL), 2);
    ck_assert_pstr_eq(
        sql_one_text(
            arena, store,
            "SELECT name FROM pragma_table_list WHERE NOT strict AND name NOT LIKE 'sqlite%'",
            NULL),
        NULL);
    assert_ok(store_check(store, err));
}

TEST(every_foreign_key_leads_an_index)
{
    struct store *store = new_store();
    const char *unindexed = sql_one_text(
        arena, store,
        "SELECT t.name || '.' || k.\"from\" FROM sqlite_schema t, pragma_foreign_key_list(t.name) "
        "k "
        "WHERE t.type = 'table' AND NOT EXISTS (SELECT 1 FROM pragma_index_list(t.name) l, "
        "pragma_index_info(l.name) i WHERE i.seqno = k.seq AND i.name = k.\"from\") AND NOT EXISTS "
        "(SELECT 1 FROM pragma_table_info(t.name) c WHERE c.pk = k.seq + 1 AND c.name = "
        "k.\"from\")",
        NULL);

    assert_ok(store_check(store, err));
    ck_assert_pstr_eq(unindexed, NULL);
}

TEST(a_fault_anywhere_in_a_step_undoes_all_of_it_and_no_more)
{
    struct store *store = new_store();

    store_begin(store);
    tally_add(store, "k", "before", 5);
    tally_add(store, "k", NULL, 5);
    tally_add(store, "k", "after", 5);
    assert_refused(store_commit(store, err), "NOT NULL");
    ck_assert(!store_may_recover(store));
    ck_assert_int_eq(tally_since(store, "k", NULL, 0), 0);

    store_begin(store);
    tally_add(store, "k", "kept", 5);
    store_begin_part(store);
    tally_add(store, "k", "undone", 5);
    store_end_part(store, false);
    assert_ok(store_commit(store, err));
    ck_assert_int_eq(tally_since(store, "k", NULL, 0), 1);
}

TEST(a_full_disk_may_be_recovered_from)
{
    struct store *store = new_store();

    sql_run(store, "PRAGMA max_page_count = 1", NULL);
    store_begin(store);
    sql_run(store, "INSERT INTO mail_parts (packed) VALUES (zeroblob(1000000))", NULL);
    assert_refused(store_commit(store, err), "full");
    ck_assert(store_may_recover(store));
}

static const char *first_format(void)
{
    text_list migrations = shipped_names(arena, "schema/", ".sql");
    const char *path = scratch_path("old.db");
    int64_t application = sql_one_int(new_store(), "PRAGMA application_id", NULL);
    const char *script = arena_printf(
        arena,
        "%s; UPDATE host SET created = 42; PRAGMA user_version = 1; PRAGMA application_id = %d",
        shipped_text(arena_printf(arena, "schema/%s.sql", migrations.at[0])), (int)application);
    sqlite3 *old;

    ck_assert_int_eq(sqlite3_open(path, &old), SQLITE_OK);
    ck_assert_int_eq(sqlite3_exec(old, script, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(old);
    return path;
}

TEST(an_older_format_is_backed_up_and_migrated)
{
    text_list migrations = shipped_names(arena, "schema/", ".sql");
    struct store *store = store_open(arena, first_format(), err);

    assert_ok(store);
    ck_assert_int_eq(sql_one_int(store, "PRAGMA user_version", NULL), migrations.count);
    ck_assert_int_eq(health_get(store).created, 42);
    ck_assert_int_eq(sql_one_int(store, "SELECT count(*) + 1 FROM units", NULL), 1);

    struct store *copy = sql_connect(arena, scratch_path("old.db.v1"), SQLITE_OPEN_READONLY);

    ck_assert_int_eq(sql_one_int(copy, "PRAGMA user_version", NULL), 1);
    ck_assert_int_eq(health_get(copy).created, 42);
}

TEST(no_store_is_migrated_that_cannot_be_backed_up)
{
    const char *path = first_format();

    assert_ok(folder_make(scratch_path("old.db.v1/in-the-way"), err));
    assert_refused(store_open(arena, path, err), "must first be backed up");

    struct store *old = sql_connect(arena, path, SQLITE_OPEN_READONLY);

    ck_assert_int_eq(sql_one_int(old, "PRAGMA user_version", NULL), 1);
}

TEST(another_programs_database_is_left_alone)
{
    const char *path = scratch_file("empty.db", "");
    struct bytes after;

    assert_refused(store_open(arena, path, err), "not a Galloper store");
    assert_ok(file_read(arena, path, &after, err));
    ck_assert_uint_eq(after.length, 0);
}
