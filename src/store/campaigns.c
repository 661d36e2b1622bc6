#include "store/campaigns.h"

#include "store/sql.h"

const char *const campaign_status_names[] = {"forming", "running", "paused", "ended", NULL};
static const char *const role_names[] = {"player", "master", NULL};

void campaign_add(struct store *store, struct campaign *campaign)
{
    campaign->id = sql_insert(
        store, "INSERT INTO campaigns (name, title, seed, seed_chosen) VALUES (?, ?, ?, ?)",
        WITH(TEXT(campaign->name), TEXT(campaign->title), BLOB(campaign->seed),
             INT(campaign->seed_chosen)));
}

void campaign_save(struct store *store, struct campaign *campaign)
{
    campaign->furthest = MAX(campaign->furthest, campaign->turn);
    campaign->revision++;
    sql_run(store,
            "UPDATE campaigns SET status = ?, turn = ?, furthest = ?, revision = revision + 1, "
            "edition = ?, deadline = ?, beat = ?, period = ?, called = ?, locked = ?, "
            "told_waiting = ?, text_reports = ? WHERE id = ?",
            WITH(TEXT(campaign_status_names[campaign->status]), INT(campaign->turn),
                 INT(campaign->furthest), INT(campaign->edition), OPT(campaign->deadline),
                 OPT(campaign->beat), OPT(campaign->period), OPT(campaign->called),
                 INT(campaign->locked), INT(campaign->told_waiting), INT(campaign->text_reports),
                 INT(campaign->id)));
}

#define CAMPAIGNS                                                                                  \
    "SELECT id, name, title, seed, seed_chosen, status, turn, furthest, revision, edition, "       \
    "deadline, beat, period, called, locked, told_waiting, text_reports FROM campaigns "

static campaign_list read_campaigns(struct arena *arena, struct query query)
{
    campaign_list campaigns = {0};

    while (sql_next(&query)) {
        struct campaign *campaign = NEW(arena, struct campaign);

        campaign->id = sql_int(&query);
        campaign->name = sql_text(arena, &query);
        campaign->title = sql_text(arena, &query);
        campaign->seed = sql_blob(arena, &query);
        campaign->seed_chosen = sql_int(&query);
        campaign->status = sql_choice(&query, campaign_status_names);
        campaign->turn = (int)sql_int(&query);
        campaign->furthest = (int)sql_int(&query);
        campaign->revision = sql_int(&query);
        campaign->edition = sql_int(&query);
        campaign->deadline = sql_int(&query);
        campaign->beat = sql_int(&query);
        campaign->period = sql_int(&query);
        campaign->called = sql_int(&query);
        campaign->locked = sql_int(&query);
        campaign->told_waiting = sql_int(&query);
        campaign->text_reports = sql_int(&query);
        list_add(arena, &campaigns, campaign);
    }
    return campaigns;
}

struct campaign *campaign_get(struct arena *arena, struct store *store, row_id id)
{
    campaign_list found =
        read_campaigns(arena, sql_query(store, CAMPAIGNS "WHERE id = ?", WITH(INT(id))));

    return found.count ? found.at[0] : NULL;
}

struct campaign *campaign_named(struct arena *arena, struct store *store, const char *name)
{
    return campaign_get(
        arena, store,
        sql_one_int(store, "SELECT id FROM campaigns WHERE name = ?", WITH(TEXT(name))));
}

campaign_list campaigns_all(struct arena *arena, struct store *store)
{
    return read_campaigns(arena, sql_query(store, CAMPAIGNS "ORDER BY id", NULL));
}

static void count_revision(struct store *store, row_id campaign)
{
    sql_run(store, "UPDATE campaigns SET revision = revision + 1 WHERE id = ?",
            WITH(INT(campaign)));
}

void seat_add(struct store *store, struct seat *seat)
{
    seat->id =
        sql_insert(store,
                   "INSERT INTO players (campaign, role, side, address, password_hash, "
                   "password_mark) VALUES (?, ?, ?, ?, ?, ?)",
                   WITH(INT(seat->campaign), TEXT(role_names[seat->role]), TEXT(seat->side),
                        TEXT(seat->address), TEXT(seat->password_hash), BLOB(seat->password_mark)));
    count_revision(store, seat->campaign);
}

void seat_save(struct store *store, const struct seat *seat)
{
    sql_run(store, "UPDATE players SET password_mark = ?, unreachable = ? WHERE id = ?",
            WITH(BLOB(seat->password_mark), TEXT(seat->unreachable), INT(seat->id)));
}

void seat_remove(struct store *store, row_id id)
{
    count_revision(store,
                   sql_one_int(store, "SELECT campaign FROM players WHERE id = ?", WITH(INT(id))));
    sql_run(store,
            "UPDATE mail_out SET state = 'dropped', body = NULL, attachment = NULL, "
            "settled = unixepoch() WHERE player = ? AND body IS NOT NULL",
            WITH(INT(id)));
    sql_run(store, "DELETE FROM players WHERE id = ?", WITH(INT(id)));
}

#define SEATS                                                                                      \
    "SELECT id, campaign, role, side, address, password_hash, password_mark, unreachable "         \
    "FROM players "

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

#define IN_SLOT                                                                                    \
    "FROM orders WHERE campaign = ? AND turn = ? AND side = ? AND subject = ? AND kind = ?"
#define SLOT INT(campaign->id), INT(turn), TEXT(order.side), TEXT(order.subject), TEXT(order.kind)

static int64_t next_in_sequence(struct store *store, const struct campaign *campaign,
                                const char *side)
{
    return 1 + sql_one_int(
                   store,
                   "SELECT max(number) FROM orders WHERE campaign = ? AND turn = ? AND side = ?",
                   WITH(INT(campaign->id), INT(open_turn(campaign)), TEXT(side)));
}

bool order_file(struct store *store, const struct campaign *campaign, struct filed_order order)
{
    int turn = open_turn(campaign);
    int64_t number = 0;

    if (!order.overrules && sql_one_int(store, "SELECT count(*) " IN_SLOT " AND received > ?",
                                        WITH(SLOT, INT(order.received))))
        return false;
    count_revision(store, campaign->id);
    if (!order.follows)
        sql_run(store, "DELETE " IN_SLOT, WITH(SLOT));
    if (order.in_sequence)
        number = next_in_sequence(store, campaign, order.side);
    return sql_run(
        store,
        "INSERT INTO orders (campaign, turn, side, subject, kind, number, text, author, "
        "received) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(SLOT, INT(number), TEXT(order.text), TEXT(order.author), INT(order.received)));
}

void order_put_last(struct store *store, const struct campaign *campaign, const char *side,
                    const char *text)
{
    int64_t number = next_in_sequence(store, campaign, side);

    sql_run(store,
            "UPDATE orders SET number = ?1 WHERE campaign = ?2 AND turn = ?3 AND side = ?4 AND "
            "number = (SELECT min(number) FROM orders WHERE campaign = ?2 AND turn = ?3 AND "
            "side = ?4 AND text = ?5 AND number > 0)",
            WITH(INT(number), INT(campaign->id), INT(open_turn(campaign)), TEXT(side), TEXT(text)));
}

text_list orders_on_file(struct arena *arena, struct store *store, row_id campaign, int turn,
                         const char *side)
{
    struct query query =
        sql_query(store,
                  "SELECT text FROM orders WHERE campaign = ? AND turn = ? AND "
                  "side = ? ORDER BY number = 0, number, subject, kind <> 'task', kind",
                  WITH(INT(campaign), INT(turn), TEXT(side)));
    text_list texts = {0};

    while (sql_next(&query))
        list_add(arena, &texts, sql_text(arena, &query));
    return texts;
}

void journal_add(struct store *store, const struct campaign *campaign, const char *author,
                 const char *command, const char *result, time_t now)
{
    sql_run(store,
            "INSERT INTO journal (campaign, turn, time, author, command, result) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            WITH(INT(campaign->id), INT(open_turn(campaign)), INT(now), TEXT(author), TEXT(command),
                 TEXT(result)));
}
