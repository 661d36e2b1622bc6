/* How the world's records lie in SQL tables, for saving and loading alike. */
#ifndef STORE_WORLD_TABLES_H
#define STORE_WORLD_TABLES_H

#include "world/state.h"

typedef LIST(const struct field *) field_list;

/* One SQL table: a record's own, or one that keeps some of its fields apart, beside their keys. */
struct sql_table {
    const char *name;
    bool apart;
    field_list fields;
};

typedef LIST(struct sql_table) sql_tables;

/* The record's own comes first. */
sql_tables sql_tables_for(struct arena *arena, const struct table *table);

#endif
