#include "store/health.h"

#include "store/sql.h"

struct health health_get(struct store *store)
{
    struct query query = sql_query(store,
                                   "SELECT created, last_fetch, inbox_down_since, "
                                   "outbox_down_since, last_quota, alerted FROM host",
                                   NULL);
    struct health health = {0};

    while (sql_next(&query)) {
        health.created = sql_int(&query);
        health.last_fetch = sql_int(&query);
        health.inbox_down_since = sql_int(&query);
        health.outbox_down_since = sql_int(&query);
        health.last_quota = sql_int(&query);
        health.alerted = sql_int(&query);
    }
    return health;
}

void health_save(struct store *store, const struct health *health)
{
    sql_run(store,
            "UPDATE host SET last_fetch = ?, inbox_down_since = ?, outbox_down_since = ?, "
            "last_quota = ?, alerted = ?",
            WITH(OPT(health->last_fetch), OPT(health->inbox_down_since),
                 OPT(health->outbox_down_since), OPT(health->last_quota), INT(health->alerted)));
}

bool key_is_known(struct store *store, struct bytes mark)
{
    return sql_one_int(store, "SELECT 1 FROM host WHERE key_mark = ?", WITH(BLOB(mark)));
}

void key_adopt(struct store *store, struct bytes mark)
{
    sql_run(store, "UPDATE host SET key_mark = ?", WITH(BLOB(mark)));
    sql_run(store, "UPDATE players SET password_mark = NULL", NULL);
}

void tally_add(struct store *store, const char *kind, const char *address, time_t now)
{
    sql_run(store, "INSERT INTO tallies (kind, address, time) VALUES (?, ?, ?)",
            WITH(TEXT(kind), TEXT(address), INT(now)));
}

void tally_clear(struct store *store, const char *kind, const char *address)
{
    sql_run(store, "DELETE FROM tallies WHERE kind = ? AND address = ?",
            WITH(TEXT(kind), TEXT(address)));
}

int tally_since(struct store *store, const char *kind, const char *address, time_t since)
{
    if (!address)
        return (int)sql_one_int(store, "SELECT count(*) FROM tallies WHERE kind = ? AND time > ?",
                                WITH(TEXT(kind), INT(since)));
    return (int)sql_one_int(
        store, "SELECT count(*) FROM tallies WHERE kind = ? AND address = ? AND time > ?",
        WITH(TEXT(kind), TEXT(address), INT(since)));
}

void tallies_expire(struct store *store, time_t before, time_t after)
{
    sql_run(store, "DELETE FROM tallies WHERE time NOT BETWEEN ? AND ?",
            WITH(INT(before), INT(after)));
}

void records_rewind(struct store *store, time_t now)
{
    sql_run(store, "UPDATE orders SET received = ?1 WHERE received > ?1", WITH(INT(now)));
    sql_run(store, "UPDATE turns SET closed = min(closed, ?1), ran = ?1 WHERE ran > ?1",
            WITH(INT(now)));
}
