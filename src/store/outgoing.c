#include "store/outgoing.h"

#include "store/sql.h"

const char *const outgoing_state_names[] = {"queued", "sent", "failed", "dropped", NULL};

row_id part_add(struct store *store, struct bytes packed)
{
    return sql_insert(store, "INSERT INTO mail_parts (packed) VALUES (?)", WITH(BLOB(packed)));
}

struct bytes part_get(struct arena *arena, struct store *store, row_id part)
{
    return sql_one_packed(arena, store, "SELECT packed FROM mail_parts WHERE id = ?",
                          WITH(INT(part)));
}

void outgoing_add(struct store *store, struct outgoing *mail)
{
    mail->id = sql_insert(
        store,
        "INSERT INTO mail_out (campaign, turn, player, kind, recipient, subject, token, domain, "
        "answers, body, created, expires) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(OPT(mail->campaign), INT(mail->turn), OPT(mail->seat), TEXT(mail->kind),
             TEXT(mail->recipient), TEXT(mail->subject), TEXT(mail->token), TEXT(mail->domain),
             TEXT(mail->answers), OPT(mail->body), INT(mail->created), OPT(mail->expires)));
}

static const char *const use_names[] = {"file", "page", "picture", NULL};

void enclosures_add(struct store *store, row_id mail, enclosure_list enclosures)
{
    for (int i = 0; i < enclosures.count; i++) {
        struct enclosure *enclosure = enclosures.at[i];

        if (!enclosure->part)
            enclosure->part = part_add(store, enclosure->packed);
        sql_run(store,
                "INSERT INTO enclosures (mail, number, use, name, type, part) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                WITH(INT(mail), INT(i), TEXT(use_names[enclosure->use]), TEXT(enclosure->name),
                     TEXT(enclosure->type), INT(enclosure->part)));
    }
}

enclosure_list enclosures_of(struct arena *arena, struct store *store, row_id mail)
{
    struct query query = sql_query(
        store, "SELECT use, name, type, part FROM enclosures WHERE mail = ? ORDER BY number",
        WITH(INT(mail)));
    enclosure_list enclosures = {0};

    while (sql_next(&query)) {
        struct enclosure *enclosure = NEW(arena, struct enclosure);

        enclosure->use = sql_choice(&query, use_names);
        enclosure->name = sql_text(arena, &query);
        enclosure->type = sql_text(arena, &query);
        enclosure->part = sql_int(&query);
        list_add(arena, &enclosures, enclosure);
    }
    return enclosures;
}

void outgoing_save(struct store *store, const struct outgoing *mail, time_t now)
{
    bool finished = mail->state == OUTGOING_SENT || mail->state == OUTGOING_DROPPED;

    /* What was dropped while it was being tried has no body left to queue again. */
    sql_run(store,
            "UPDATE mail_out SET state = ?1, attempts = ?2, next_try = ?3, problem = ?4, "
            "settled = iif(?1 = 'queued', NULL, ?5), body = iif(?6, NULL, body) "
            "WHERE id = ?7 AND (?6 OR body IS NOT NULL)",
            WITH(TEXT(outgoing_state_names[mail->state]), INT(mail->attempts), INT(mail->next_try),
                 TEXT(mail->problem), INT(now), INT(finished), INT(mail->id)));
}

#define OUTGOING                                                                                   \
    "SELECT id, campaign, turn, player, kind, recipient, subject, token, domain, answers, body, "  \
    "created, expires, state, attempts, next_try, problem FROM mail_out "

static outgoing_list read_outgoing(struct arena *arena, struct query query)
{
    outgoing_list mails = {0};

    while (sql_next(&query)) {
        struct outgoing *mail = NEW(arena, struct outgoing);

        mail->id = sql_int(&query);
        mail->campaign = sql_int(&query);
        mail->turn = (int)sql_int(&query);
        mail->seat = sql_int(&query);
        mail->kind = sql_text(arena, &query);
        mail->recipient = sql_text(arena, &query);
        mail->subject = sql_text(arena, &query);
        mail->token = sql_text(arena, &query);
        mail->domain = sql_text(arena, &query);
        mail->answers = sql_text(arena, &query);
        mail->body = sql_int(&query);
        mail->created = sql_int(&query);
        mail->expires = sql_int(&query);
        mail->state = sql_choice(&query, outgoing_state_names);
        mail->attempts = (int)sql_int(&query);
        mail->next_try = sql_int(&query);
        mail->problem = sql_text(arena, &query);
        list_add(arena, &mails, mail);
    }
    return mails;
}

struct outgoing *outgoing_get(struct arena *arena, struct store *store, row_id id)
{
    outgoing_list found =
        read_outgoing(arena, sql_query(store, OUTGOING "WHERE id = ?", WITH(INT(id))));

    return found.count ? found.at[0] : NULL;
}

struct outgoing *outgoing_with_token(struct arena *arena, struct store *store, const char *token)
{
    return outgoing_get(
        arena, store,
        sql_one_int(store, "SELECT id FROM mail_out WHERE token = ?", WITH(TEXT(token))));
}

outgoing_list outgoing_in_state(struct arena *arena, struct store *store, enum outgoing_state state)
{
    return read_outgoing(arena, sql_query(store, OUTGOING "WHERE state = ? ORDER BY id",
                                          WITH(TEXT(outgoing_state_names[state]))));
}

int outgoing_sent_since(struct store *store, time_t since)
{
    return (int)sql_one_int(store,
                            "SELECT count(*) FROM mail_out WHERE state = 'sent' AND settled "
                            "BETWEEN ? AND unixepoch() + 1",
                            WITH(INT(since + 1)));
}

void outgoing_drop(struct store *store, row_id campaign, const char *kind, int turn)
{
    sql_run(
        store,
        "UPDATE mail_out SET state = 'dropped', body = NULL, "
        "settled = unixepoch() WHERE campaign = ? AND kind = ? AND turn >= ? AND body IS NOT NULL",
        WITH(INT(campaign), TEXT(kind), INT(turn)));
}

void outgoing_expire(struct store *store, time_t before)
{
    sql_run(store,
            "UPDATE mail_out SET state = 'dropped', body = NULL "
            "WHERE state = 'failed' AND settled < ?",
            WITH(INT(before)));
    sql_run(
        store,
        "DELETE FROM mail_out WHERE state IN ('sent', 'dropped') AND settled < ? AND NOT EXISTS "
        "(SELECT 1 FROM campaigns WHERE campaigns.id = campaign AND status <> 'ended' "
        "AND campaigns.turn <= mail_out.turn)",
        WITH(INT(before)));
}

void question_add(struct store *store, struct question question)
{
    sql_run(
        store, "INSERT INTO questions (mail, lines, files, proven) VALUES (?, ?, ?, ?)",
        WITH(INT(question.mail), BLOB(question.lines), BLOB(question.files), INT(question.proven)));
}

struct question question_take(struct arena *arena, struct store *store, row_id mail)
{
    struct query query = sql_query(store,
                                   "SELECT mail, turn, lines, files, proven FROM questions JOIN "
                                   "mail_out ON id = mail WHERE mail = ?",
                                   WITH(INT(mail)));
    struct question question = {0};

    while (sql_next(&query)) {
        question.mail = sql_int(&query);
        question.turn = (int)sql_int(&query);
        question.lines = sql_blob(arena, &query);
        question.files = sql_blob(arena, &query);
        question.proven = sql_int(&query);
    }
    sql_run(store, "DELETE FROM questions WHERE mail = ?", WITH(INT(mail)));
    return question;
}

struct question question_take_latest_proven(struct arena *arena, struct store *store, row_id seat)
{
    return question_take(arena, store,
                         sql_one_int(store,
                                     "SELECT max(mail) FROM questions JOIN mail_out ON id = mail "
                                     "WHERE player = ? AND proven",
                                     WITH(INT(seat))));
}
