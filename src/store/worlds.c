/* The present world. */
#include "store/worlds.h"

#include "base/text.h"
#include "base/zip.h"
#include "store/sql.h"

#include <math.h>

typedef LIST(const struct field *) field_list;

/* One SQL table: a record's own, or one that keeps some of its fields apart, beside their keys. */
struct sql_table {
    const char *name;
    bool apart;
    field_list fields;
};

typedef LIST(struct sql_table) sql_tables;

static struct sql_table sql_table_for(struct arena *arena, const struct table *table,
                                      const char *apart)
{
    struct sql_table sql = {apart ? apart : table->name, apart, {0}};

    for (const struct field *field = table->record->fields; field->name; field++)
        if (field_value_type(field) != VALUE_NONE &&
            (field->flags & FIELD_KEY || text_equal(field->table, apart)))
            list_add(arena, &sql.fields, field);
    return sql;
}

/* The record's own comes first. */
static sql_tables sql_tables_for(struct arena *arena, const struct table *table)
{
    sql_tables tables = {0};

    list_add(arena, &tables, sql_table_for(arena, table, NULL));
    for (const struct field *field = table->record->fields; field->name; field++) {
        bool known = !field->table;

        EACH (sql, tables)
            known = known || text_equal(sql.name, field->table);
        if (!known)
            list_add(arena, &tables, sql_table_for(arena, table, field->table));
    }
    return tables;
}

static const char *insert_statement(struct arena *arena, const struct sql_table *sql)
{
    struct buffer names = {.arena = arena};
    struct buffer marks = {.arena = arena};

    EACH (field, sql->fields) {
        buffer_printf(&names, ", \"%s\"", field->name);
        buffer_add_text(&marks, ", ?");
    }
    return arena_printf(arena, "INSERT INTO %s (campaign%s) VALUES (?%s)", sql->name,
                        buffer_text(&names), buffer_text(&marks));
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

static void save_rows(struct arena *arena, struct store *store, row_id campaign,
                      const struct world *world, row_list rows, const struct sql_table *sql)
{
    const char *insert = insert_statement(arena, sql);

    EACH (row, rows) {
        struct query query = sql_query(store, insert, WITH(INT(campaign)));
        bool worth_a_row = !sql->apart;

        for (int i = 0; query.statement && i < sql->fields.count; i++) {
            const struct field *field = sql->fields.at[i];
            struct value value = field_get(arena, world->setting, field, row);

            worth_a_row = worth_a_row || (field->table && !field_is_usual(field, value));
            bind_value(query.statement, i + 2, value);
        }
        if (worth_a_row)
            sql_next(&query);
        sql_stop(&query);
    }
}

void world_save(struct store *store, struct campaign *campaign, const struct world *world)
{
    struct arena *arena = arena_new();
    const struct table *table = world_tables;

    while (table->name)
        table++;
    /* Backwards, so that no row is left to cascade; the tables kept apart do. */
    while (table > world_tables)
        sql_run(store, arena_printf(arena, "DELETE FROM %s WHERE campaign = ?", (--table)->name),
                WITH(INT(campaign->id)));
    for (table = world_tables; table->name; table++) {
        sql_tables tables = sql_tables_for(arena, table);

        EACH (sql, tables)
            save_rows(arena, store, campaign->id, world, table_rows(world, table), &sql);
    }
    arena_free(arena);
    campaign->turn = world->turn;
    campaign->edition++;
}

/* Selects every field of the record once, and lists them in `fields`. */
static const char *select_statement(struct arena *arena, const struct table *table,
                                    field_list *fields)
{
    sql_tables tables = sql_tables_for(arena, table);
    struct buffer names = {.arena = arena};
    struct buffer joins = {.arena = arena};

    EACH (sql, tables) {
        if (sql.apart)
            buffer_printf(&joins, " LEFT JOIN %s USING (campaign", sql.name);
        EACH (field, sql.fields) {
            if (sql.apart && !field->table) {
                buffer_printf(&joins, ", \"%s\"", field->name);
                continue;
            }
            buffer_printf(&names, "%s%s.\"%s\"", names.length ? ", " : "", sql.name, field->name);
            list_add(arena, fields, field);
        }
        if (sql.apart)
            buffer_add_char(&joins, ')');
    }
    return arena_printf(arena, "SELECT %s FROM %s%s WHERE campaign = ?", buffer_text(&names),
                        table->name, buffer_text(&joins));
}

static struct value column_value(sqlite3_stmt *statement, int column, enum value_type type)
{
    if (sqlite3_column_type(statement, column) == SQLITE_NULL)
        return value_text(NULL);
    if (type == VALUE_FIXED || type == VALUE_WHOLE) {
        /* Far beyond what any field allows, so that a wild edit is refused and cannot overflow. */
        const double wild = 1e12;
        double number = sqlite3_column_double(statement, column);

        return value_fixed(llround(CLAMP(number, -wild, wild) * FIXED_ONE));
    }
    if (type == VALUE_BOOL)
        return value_bool(sqlite3_column_int(statement, column));
    return (struct value){type, .text = (const char *)sqlite3_column_text(statement, column)};
}

static bool load_table(struct store *store, row_id campaign, struct world *world,
                       const struct table *table, struct error *err)
{
    struct reading reading = {world->arena, world->setting, err, .stored = true};
    field_list fields = {0};
    struct query query =
        sql_query(store, select_statement(world->arena, table, &fields), WITH(INT(campaign)));

    while (sql_next(&query)) {
        void *row = table_add_row(world, table);

        for (int i = 0; i < fields.count; i++) {
            const struct field *field = fields.at[i];

            if (!field_set(&reading, field, row,
                           column_value(query.statement, i, field_value_type(field)))) {
                error_locate(err, "the table %s, row %s, column %s", table->name,
                             sqlite3_column_text(query.statement, 0), field->name);
                sql_stop(&query);
                return false;
            }
        }
    }
    return true;
}

void setting_save(struct store *store, row_id campaign, int turn, const struct world *world)
{
    sql_run(store, "INSERT OR REPLACE INTO settings (campaign, turn, packed) VALUES (?, ?, ?)",
            WITH(INT(campaign), INT(turn), BLOB(zip_pack(world->arena, bytes_of(world->source)))));
}

void settings_drop_from(struct store *store, row_id campaign, int turn)
{
    sql_run(store, "DELETE FROM settings WHERE campaign = ? AND turn >= ?",
            WITH(INT(campaign), INT(turn)));
}

struct world *setting_load(struct arena *arena, struct store *store, row_id campaign, int turn,
                           struct error *err)
{
    struct bytes source = sql_one_packed(
        arena, store,
        "SELECT packed FROM settings WHERE campaign = ? AND turn <= ? ORDER BY turn DESC LIMIT 1",
        WITH(INT(campaign), INT(turn)));
    struct world *world = world_from_source(arena, source.data, err);

    return world ? world : fail_null_in(err, "the campaign's copy of its scenario");
}

struct world *world_load(struct arena *arena, struct store *store, const struct campaign *campaign,
                         struct error *err)
{
    struct world *world = setting_load(arena, store, campaign->id, open_turn(campaign), err);

    if (!world)
        return NULL;
    world->turn = campaign->turn;
    for (const struct table *table = world_tables; table->name; table++)
        if (!load_table(store, campaign->id, world, table, err))
            return NULL;
    return world_arrange(world, err) ? world : NULL;
}
