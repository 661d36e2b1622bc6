#include "store/incoming.h"

#include "store/sql.h"

static const char *const incoming_state_names[] = {"new", "handled", "aside", "stranger", NULL};

bool incoming_was_taken(struct store *store, const char *folder, const char *key)
{
    return sql_one_int(store, "SELECT 1 FROM mail_taken WHERE folder = ? AND key = ?",
                       WITH(TEXT(folder), TEXT(key)));
}

void incoming_mark_taken(struct store *store, const char *folder, const char *key)
{
    sql_run(store, "INSERT OR IGNORE INTO mail_taken (folder, key) VALUES (?, ?)",
            WITH(TEXT(folder), TEXT(key)));
}

row_id incoming_add(struct store *store, const struct incoming *mail, struct bytes raw, time_t now)
{
    return sql_insert(
        store,
        "INSERT INTO mail_in (received, stored, junk, too_large, raw) VALUES (?, ?, ?, ?, ?)",
        WITH(INT(mail->received), INT(now), INT(mail->junk), INT(mail->too_large),
             BLOB(raw.data ? raw : bytes_of(""))));
}

#define INCOMING "SELECT id, received, junk, too_large, state, sender, note FROM mail_in "

static incoming_list read_incoming(struct arena *arena, struct query query)
{
    incoming_list mails = {0};

    while (sql_next(&query)) {
        struct incoming mail = {.id = sql_int(&query)};

        mail.received = sql_int(&query);
        mail.junk = sql_int(&query);
        mail.too_large = sql_int(&query);
        mail.state = sql_choice(&query, incoming_state_names);
        mail.sender = sql_text(arena, &query);
        mail.note = sql_text(arena, &query);
        list_add(arena, &mails, mail);
    }
    return mails;
}

static struct incoming first_of(incoming_list mails)
{
    return mails.count ? mails.at[0] : (struct incoming){0};
}

incoming_list incoming_in_state(struct arena *arena, struct store *store, enum incoming_state state)
{
    return read_incoming(arena, sql_query(store, INCOMING "WHERE state = ? ORDER BY received, id",
                                          WITH(TEXT(incoming_state_names[state]))));
}

struct incoming incoming_get(struct arena *arena, struct store *store, row_id id)
{
    return first_of(read_incoming(arena, sql_query(store, INCOMING "WHERE id = ?", WITH(INT(id)))));
}

struct incoming incoming_with_note(struct arena *arena, struct store *store, const char *note)
{
    return first_of(read_incoming(
        arena, sql_query(store, INCOMING "WHERE instr(note, ?) ORDER BY id DESC LIMIT 1",
                         WITH(TEXT(note)))));
}

struct bytes incoming_raw(struct arena *arena, struct store *store, row_id id)
{
    struct query query = sql_query(store, "SELECT raw FROM mail_in WHERE id = ?", WITH(INT(id)));
    struct bytes raw = {0};

    while (sql_next(&query))
        raw = sql_blob(arena, &query);
    return raw;
}

bool incoming_is_repeat(struct store *store, struct bytes fingerprint)
{
    return sql_one_int(store, "SELECT 1 FROM mail_in WHERE fingerprint = ?",
                       WITH(BLOB(fingerprint)));
}

void incoming_settle(struct store *store, const struct incoming *mail)
{
    sql_run(store,
            "UPDATE mail_in SET state = ?1, sender = ?2, note = ?3, fingerprint = ?4, "
            "raw = iif(?1 = 'handled', NULL, raw) WHERE id = ?5",
            WITH(TEXT(incoming_state_names[mail->state]), TEXT(mail->sender), TEXT(mail->note),
                 BLOB(mail->fingerprint), INT(mail->id)));
}

void incoming_expire(struct store *store, time_t before, int most_strangers, int most_bytes)
{
    sql_run(store, "DELETE FROM mail_in WHERE state IN ('aside', 'stranger') AND stored < ?",
            WITH(INT(before)));
    sql_run(store,
            "DELETE FROM mail_in WHERE id IN (SELECT id FROM (SELECT id, count(*) OVER newer AS n, "
            "sum(length(raw)) OVER newer AS size FROM mail_in WHERE state = 'stranger' "
            "WINDOW newer AS (ORDER BY id DESC)) WHERE n > ? OR size > ?)",
            WITH(INT(most_strangers), INT(most_bytes)));
}
