#include "store/world_tables.h"

#include "base/text.h"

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

sql_tables sql_tables_for(struct arena *arena, const struct table *table)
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
