/* Saving the present world. Most rows outlast a turn unchanged, so only the others are written. */
#include "store/worlds.h"

#include "base/text.h"
#include "store/sql.h"
#include "store/world_tables.h"

/* One SQL table while it is brought up to date. */
struct saving {
    struct arena *arena;
    struct store *store;
    row_id campaign;
    const struct setting *setting;
    struct sql_table sql;
    LIST(const void *) fresh; /* the rows that are not stored as they now are */
    LIST(text_list) stale;    /* the keys of the stored rows that the world no longer has */
};

struct world_changes {
    LIST(struct saving) savings;
    int turn;
};

struct wanted_row {
    const void *row;
    bool stored; /* just as it is */
};

static bool is_key(const struct field *field)
{
    return field->flags & FIELD_KEY;
}

enum columns { ALL_COLUMNS, KEYS, OTHERS };

/* Each of the columns, as the pattern has it for every %. */
static const char *each_column(const struct saving *saving, enum columns which, const char *pattern)
{
    struct buffer out = {.arena = saving->arena};
    text_list parts = text_split(saving->arena, pattern, '%');

    EACH (field, saving->sql.fields)
        if (which == ALL_COLUMNS || (which == KEYS) == is_key(field))
            buffer_add_text(&out, text_join(saving->arena, parts, field->name));
    return buffer_text(&out);
}

static struct value value_of(const struct saving *saving, const struct field *field,
                             const void *row)
{
    return field_get(saving->arena, saving->setting, field, row);
}

static bool is_worth_a_row(const struct saving *saving, const void *row)
{
    if (!saving->sql.apart)
        return true;
    EACH (field, saving->sql.fields)
        if (field->table && !field_is_usual(field, value_of(saving, field, row)))
            return true;
    return false;
}

/* No key holds a line break. */
static const char *joined(const struct saving *saving, text_list key)
{
    return key.count == 1 ? key.at[0] : text_join(saving->arena, key, "\n");
}

static const char *key_of_row(const struct saving *saving, const void *row, text_list *key)
{
    key->count = 0;
    EACH (field, saving->sql.fields) {
        if (!is_key(field))
            continue;

        struct value value = value_of(saving, field, row);

        list_add(saving->arena, key,
                 value.text ? value.text : arena_printf(saving->arena, "%d", (int)value.number));
    }
    return joined(saving, *key);
}

static text_list stored_key(const struct saving *saving, sqlite3_stmt *statement)
{
    text_list key = {0};

    for (int i = 0; i < saving->sql.fields.count; i++)
        if (is_key(saving->sql.fields.at[i]))
            list_add(saving->arena, &key,
                     arena_strdup(saving->arena,
                                  must_have((void *)sqlite3_column_text(statement, i + 1))));
    return key;
}

static void bind_value(sqlite3_stmt *statement, int position, struct value value)
{
    if (value.type == VALUE_FIXED)
        sqlite3_bind_double(statement, position, (double)value.number / FIXED_ONE);
    else if (value.type == VALUE_WHOLE || value.type == VALUE_BOOL)
        sqlite3_bind_int64(statement, position, value.number);
    else
        sqlite3_bind_text(statement, position, value.text, -1, SQLITE_STATIC);
}

static bool column_holds(sqlite3_stmt *statement, int column, struct value value)
{
    if (value.type == VALUE_FIXED)
        return sqlite3_column_double(statement, column) == (double)value.number / FIXED_ONE;
    if (value.type == VALUE_WHOLE || value.type == VALUE_BOOL)
        return sqlite3_column_int64(statement, column) == value.number;
    return text_equal((const char *)sqlite3_column_text(statement, column), value.text);
}

static bool row_holds(const struct saving *saving, sqlite3_stmt *statement, const void *row)
{
    for (int i = 0; i < saving->sql.fields.count; i++)
        if (!column_holds(statement, i + 1, value_of(saving, saving->sql.fields.at[i], row)))
            return false;
    return true;
}

static void compare_with_store(struct saving *saving, const struct index *wanted)
{
    struct query query =
        sql_query(saving->store,
                  arena_printf(saving->arena, "SELECT campaign%s FROM %s WHERE campaign = ?",
                               each_column(saving, ALL_COLUMNS, ", \"%\""), saving->sql.name),
                  WITH(INT(saving->campaign)));

    while (sql_next(&query)) {
        text_list key = stored_key(saving, query.statement);
        struct wanted_row *found = index_get(wanted, joined(saving, key));

        if (found)
            found->stored = row_holds(saving, query.statement, found->row);
        else
            list_add(saving->arena, &saving->stale, key);
    }
}

static const char *upsert_statement(const struct saving *saving)
{
    const char *changes = each_column(saving, OTHERS, ", \"%\" = excluded.\"%\"");

    return arena_printf(saving->arena,
                        "INSERT INTO %s (campaign%s) VALUES (?%s) ON CONFLICT DO UPDATE SET%s",
                        saving->sql.name, each_column(saving, ALL_COLUMNS, ", \"%\""),
                        each_column(saving, ALL_COLUMNS, ", ?"), changes + 1);
}

static void find_changes(struct saving *saving, row_list rows)
{
    struct wanted_row *wanted = arena_array(saving->arena, (size_t)rows.count, sizeof *wanted);
    struct index by_key = {0};
    text_list key = {0};
    int count = 0;

    EACH (row, rows) {
        if (is_worth_a_row(saving, row)) {
            wanted[count].row = row;
            index_put(saving->arena, &by_key, key_of_row(saving, row, &key), &wanted[count++]);
        }
    }
    compare_with_store(saving, &by_key);
    for (int i = 0; i < count; i++)
        if (!wanted[i].stored)
            list_add(saving->arena, &saving->fresh, wanted[i].row);
}

static void write_fresh(const struct saving *saving)
{
    struct query upsert = sql_query(saving->store, upsert_statement(saving), NULL);

    EACH (row, saving->fresh) {
        if (!upsert.statement)
            return;
        sqlite3_bind_int64(upsert.statement, 1, saving->campaign);
        for (int i = 0; i < saving->sql.fields.count; i++)
            bind_value(upsert.statement, i + 2, value_of(saving, saving->sql.fields.at[i], row));
        sql_repeat(&upsert);
    }
    sql_stop(&upsert);
}

static void delete_stale(const struct saving *saving)
{
    const char *delete =
        arena_printf(saving->arena, "DELETE FROM %s WHERE campaign = ?%s", saving->sql.name,
                     each_column(saving, KEYS, " AND \"%\" = ?"));

    EACH (key, saving->stale) {
        struct query query = sql_query(saving->store, delete, WITH(INT(saving->campaign)));

        for (int i = 0; query.statement && i < key.count; i++)
            bind_value(query.statement, i + 2, value_text(key.at[i]));
        sql_next(&query);
    }
}

const struct world_changes *world_compare(struct arena *arena, struct store *store, row_id campaign,
                                          const struct world *world)
{
    struct world_changes *changes = NEW(arena, struct world_changes);

    changes->turn = world->turn;
    for (const struct table *table = world_tables; table->name; table++) {
        sql_tables tables = sql_tables_for(arena, table);

        EACH (sql, tables) {
            struct saving saving = {arena, store, campaign, world->setting, .sql = sql};

            find_changes(&saving, table_rows(world, table));
            list_add(arena, &changes->savings, saving);
        }
    }
    return changes;
}

void world_save_changes(struct campaign *campaign, const struct world_changes *changes)
{
    EACH (saving, changes->savings)
        write_fresh(&saving);
    /* Only now, or a force that is gone would take with it the units that have left it. */
    for (int i = changes->savings.count - 1; i >= 0; i--)
        delete_stale(&changes->savings.at[i]);
    campaign->turn = changes->turn;
    campaign->edition++;
}

void world_save(struct store *store, struct campaign *campaign, const struct world *world)
{
    struct arena *arena = arena_new();

    world_save_changes(campaign, world_compare(arena, store, campaign->id, world));
    arena_free(arena);
}
