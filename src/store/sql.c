#include "store/sql.h"

#include "base/text.h"
#include "base/zip.h"

static void disconnect(void *object)
{
    struct store *store = object;

    sqlite3_close(store->db);
    arena_free(store->fault_arena);
}

struct store *sql_connect(struct arena *arena, const char *path, int mode)
{
    struct store *store = NEW(arena, struct store);

    *store = (struct store){.arena = arena, .path = path};
    arena_adopt(arena, store, disconnect);
    if (sqlite3_open_v2(path, &store->db, mode | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK)
        sql_fault(store, NULL);
    else
        sqlite3_busy_timeout(store->db, 1000 * LOCK_WAIT_SECONDS);
    return store;
}

void sql_script(struct store *store, const char *sql)
{
    if (!store->fault && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
        sql_fault(store, NULL);
}

static void finalize(void *statement)
{
    sqlite3_finalize(statement);
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    sqlite3_stmt *statement = index_get(&store->statements, sql);

    if (statement)
        return statement;
    if (sqlite3_prepare_v3(store->db, sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, NULL)) {
        sql_fault(store, NULL);
        return NULL;
    }
    arena_adopt(store->arena, statement, finalize);
    index_put(store->arena, &store->statements, arena_strdup(store->arena, sql), statement);
    return statement;
}

static int bind(sqlite3_stmt *statement, int position, const struct argument *argument)
{
    const struct bytes *bytes = &argument->bytes;

    switch (argument->type) {
    case ARGUMENT_INT:
        return sqlite3_bind_int64(statement, position, argument->number);
    case ARGUMENT_TEXT:
        return sqlite3_bind_text(statement, position, bytes->data, -1, SQLITE_STATIC);
    case ARGUMENT_BLOB:
        return sqlite3_bind_blob64(statement, position, bytes->data, bytes->length, SQLITE_STATIC);
    default:
        return sqlite3_bind_null(statement, position);
    }
}

struct query sql_query(struct store *store, const char *sql, const struct argument *arguments)
{
    struct query query = {store, store->fault ? NULL : prepare(store, sql), 0};

    for (int i = 0; query.statement && arguments && arguments[i].type != ARGUMENT_END; i++) {
        if (bind(query.statement, i + 1, &arguments[i]) != SQLITE_OK) {
            sql_fault(store, NULL);
            sql_stop(&query);
        }
    }
    return query;
}

void sql_stop(struct query *query)
{
    if (query->statement) {
        sqlite3_reset(query->statement);
        sqlite3_clear_bindings(query->statement);
    }
    query->statement = NULL;
}

bool sql_next(struct query *query)
{
    int status = query->statement ? sqlite3_step(query->statement) : SQLITE_DONE;

    query->column = 0;
    if (status == SQLITE_ROW)
        return true;
    if (status != SQLITE_DONE)
        sql_fault(query->store, NULL);
    sql_stop(query);
    return false;
}

void sql_repeat(struct query *query)
{
    if (sqlite3_step(query->statement) == SQLITE_DONE) {
        sqlite3_reset(query->statement);
        return;
    }
    sql_fault(query->store, NULL);
    sql_stop(query);
}

int64_t sql_int(struct query *query)
{
    return sqlite3_column_int64(query->statement, query->column++);
}

struct bytes sql_blob(struct arena *arena, struct query *query)
{
    int column = query->column++;

    if (sqlite3_column_type(query->statement, column) == SQLITE_NULL)
        return (struct bytes){0};

    const void *data = sqlite3_column_blob(query->statement, column);
    size_t length = (size_t)sqlite3_column_bytes(query->statement, column);

    return (struct bytes){arena_copy(arena, data, length), length};
}

const char *sql_text(struct arena *arena, struct query *query)
{
    return sql_blob(arena, query).data;
}

unsigned sql_choice(struct query *query, const char *const *names)
{
    const char *text = (const char *)sqlite3_column_text(query->statement, query->column++);

    for (unsigned i = 0; names[i]; i++)
        if (text_equal(names[i], text))
            return i;
    sql_fault(query->store, "a column holds a word that this version does not know");
    return 0;
}

int sql_run(struct store *store, const char *sql, const struct argument *arguments)
{
    struct query query = sql_query(store, sql, arguments);

    while (sql_next(&query))
        continue;
    return store->fault ? 0 : sqlite3_changes(store->db);
}

row_id sql_insert(struct store *store, const char *sql, const struct argument *arguments)
{
    return sql_run(store, sql, arguments) ? sqlite3_last_insert_rowid(store->db) : 0;
}

int64_t sql_one_int(struct store *store, const char *sql, const struct argument *arguments)
{
    struct query query = sql_query(store, sql, arguments);
    int64_t number = sql_next(&query) ? sql_int(&query) : 0;

    sql_stop(&query);
    return number;
}

static struct bytes one_blob(struct arena *arena, struct store *store, const char *sql,
                             const struct argument *arguments)
{
    struct query query = sql_query(store, sql, arguments);
    struct bytes bytes = sql_next(&query) ? sql_blob(arena, &query) : (struct bytes){0};

    sql_stop(&query);
    return bytes;
}

const char *sql_one_text(struct arena *arena, struct store *store, const char *sql,
                         const struct argument *arguments)
{
    return one_blob(arena, store, sql, arguments).data;
}

struct bytes sql_one_packed(struct arena *arena, struct store *store, const char *sql,
                            const struct argument *arguments)
{
    struct bytes packed = one_blob(arena, store, sql, arguments);
    struct error err = {.arena = arena};
    struct bytes plain;

    if (zip_unpack(arena, packed, &plain, &err))
        return plain;
    sql_fault(store, packed.data ? err.text : "a row that should be there is missing");
    return bytes_of("");
}
