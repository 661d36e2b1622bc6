#include "store/seats.h"

#include "store/sql.h"

const char *const format_names[] = {"full", "text", "plain", NULL};
static const char *const vote_names[] = {"none", "draw", "concede", NULL};
static const char *const role_names[] = {"player", "master", "observer", NULL};

/* What can change, in the order in which it is written and read. */
#define COLUMNS                                                                                    \
    "address, password_hash, password_mark, unreachable, name, zone, format, leader, barred, "     \
    "vote, absent_until, heard, ready, waiting, missed "
#define MARKS "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?"
#define VALUES_OF(seat)                                                                            \
    TEXT(seat->address), TEXT(seat->password_hash), BLOB(seat->password_mark),                     \
        TEXT(seat->unreachable), TEXT(seat->name), TEXT(seat->zone),                               \
        TEXT(format_names[seat->format]), INT(seat->leader), INT(seat->barred),                    \
        TEXT(vote_names[seat->vote]), OPT(seat->absent_until), INT(seat->heard), INT(seat->ready), \
        INT(seat->waiting), INT(seat->missed)

void seat_add(struct store *store, struct seat *seat)
{
    seat->id = sql_insert(
        store,
        "INSERT INTO players (campaign, role, side, " COLUMNS ") VALUES (?, ?, ?, " MARKS ")",
        WITH(INT(seat->campaign), TEXT(role_names[seat->role]), TEXT(seat->side), VALUES_OF(seat)));
    campaign_count_revision(store, seat->campaign);
}

void seat_save(struct store *store, const struct seat *seat)
{
    sql_run(store, "UPDATE players SET (" COLUMNS ") = (" MARKS ") WHERE id = ?",
            WITH(VALUES_OF(seat), INT(seat->id)));
}

void seat_revoke_tokens(struct store *store, row_id id)
{
    sql_run(store, "DELETE FROM questions WHERE mail IN (SELECT id FROM mail_out WHERE player = ?)",
            WITH(INT(id)));
    sql_run(store, "UPDATE mail_out SET player = NULL WHERE player = ?", WITH(INT(id)));
}

void seat_drop_mail(struct store *store, row_id id)
{
    sql_run(store,
            "UPDATE mail_out SET state = 'dropped', body = NULL, "
            "settled = unixepoch() WHERE player = ? AND body IS NOT NULL",
            WITH(INT(id)));
}

void seat_remove(struct store *store, row_id id)
{
    campaign_count_revision(
        store, sql_one_int(store, "SELECT campaign FROM players WHERE id = ?", WITH(INT(id))));
    seat_drop_mail(store, id);
    seat_revoke_tokens(store, id);
    sql_run(store, "DELETE FROM players WHERE id = ?", WITH(INT(id)));
}

#define SEATS "SELECT id, campaign, role, side, " COLUMNS "FROM players "

static seat_list read_seats(struct arena *arena, struct query query)
{
    seat_list seats = {0};

    while (sql_next(&query)) {
        struct seat *seat = NEW(arena, struct seat);

        seat->id = sql_int(&query);
        seat->campaign = sql_int(&query);
        seat->role = sql_choice(&query, role_names);
        seat->side = sql_text(arena, &query);
        seat->address = sql_text(arena, &query);
        seat->password_hash = sql_text(arena, &query);
        seat->password_mark = sql_blob(arena, &query);
        seat->unreachable = sql_text(arena, &query);
        seat->name = sql_text(arena, &query);
        seat->zone = sql_text(arena, &query);
        seat->format = sql_choice(&query, format_names);
        seat->leader = sql_int(&query);
        seat->barred = sql_int(&query);
        seat->vote = sql_choice(&query, vote_names);
        seat->absent_until = sql_int(&query);
        seat->heard = (int)sql_int(&query);
        seat->ready = (int)sql_int(&query);
        seat->waiting = (int)sql_int(&query);
        seat->missed = (int)sql_int(&query);
        list_add(arena, &seats, seat);
    }
    return seats;
}

struct seat *seat_get(struct arena *arena, struct store *store, row_id id)
{
    seat_list found = read_seats(arena, sql_query(store, SEATS "WHERE id = ?", WITH(INT(id))));

    return found.count ? found.at[0] : NULL;
}

seat_list seats_in(struct arena *arena, struct store *store, row_id campaign)
{
    return read_seats(
        arena, sql_query(store, SEATS "WHERE campaign = ? ORDER BY id", WITH(INT(campaign))));
}

seat_list seats_all(struct arena *arena, struct store *store)
{
    return read_seats(arena, sql_query(store, SEATS "ORDER BY id", NULL));
}

seat_list seats_of(struct arena *arena, struct store *store, const char *address)
{
    return read_seats(arena,
                      sql_query(store, SEATS "WHERE address = ? ORDER BY id", WITH(TEXT(address))));
}

seat_list seats_on_side(struct arena *arena, struct store *store, row_id campaign, const char *side)
{
    return read_seats(arena, sql_query(store, SEATS "WHERE campaign = ? AND side = ? ORDER BY id",
                                       WITH(INT(campaign), TEXT(side))));
}

void commission_set(struct store *store, row_id campaign, const char *force,
                    struct commission commission)
{
    sql_run(store,
            "INSERT OR REPLACE INTO commissions (campaign, force, commander, deputy) VALUES (?, ?, "
            "?, ?)",
            WITH(INT(campaign), TEXT(force), OPT(commission.commander), OPT(commission.deputy)));
}

struct index commissions_in(struct arena *arena, struct store *store, row_id campaign)
{
    struct query query =
        sql_query(store,
                  "SELECT force, commander, deputy FROM commissions WHERE campaign = ? AND "
                  "coalesce(commander, deputy) IS NOT NULL",
                  WITH(INT(campaign)));
    struct index commissions = {0};

    while (sql_next(&query)) {
        const char *force = sql_text(arena, &query);
        struct commission *commission = NEW(arena, struct commission);

        commission->commander = sql_int(&query);
        commission->deputy = sql_int(&query);
        index_put(arena, &commissions, force, commission);
    }
    return commissions;
}

void bot_side_set(struct store *store, row_id campaign, const char *side, bool played)
{
    sql_run(store,
            played ? "INSERT OR IGNORE INTO bots (campaign, side) VALUES (?, ?)"
                   : "DELETE FROM bots WHERE campaign = ? AND side = ?",
            WITH(INT(campaign), TEXT(side)));
}

text_list bot_sides(struct arena *arena, struct store *store, row_id campaign)
{
    struct query query = sql_query(store, "SELECT side FROM bots WHERE campaign = ? ORDER BY side",
                                   WITH(INT(campaign)));
    text_list sides = {0};

    while (sql_next(&query))
        list_add(arena, &sides, sql_text(arena, &query));
    return sides;
}

struct index bot_sides_in(struct arena *arena, struct store *store, row_id campaign)
{
    text_list ids = bot_sides(arena, store, campaign);
    struct index sides = {0};

    EACH (side, ids)
        index_put(arena, &sides, side, side);
    return sides;
}
