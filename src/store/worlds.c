/* Loading the present world, and keeping its setting. */
#include "store/worlds.h"

#include "base/zip.h"
#include "store/sql.h"
#include "store/world_tables.h"

#include <math.h>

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
