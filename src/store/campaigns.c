#include "store/campaigns.h"

#include "store/sql.h"

const char *const campaign_status_names[] = {"forming", "running", "paused", "ended", NULL};
const char *const missed_turn_names[] = {"stand", "bot", "wait", NULL};
const char *const press_names[] = {"signed", "anonymous", "team", "none", NULL};

/* What can change, in the order in which it is written and read. */
#define COLUMNS                                                                                    \
    "status, turn, furthest, edition, deadline, beat, period, called, locked, told_waiting, "      \
    "timetable, early, overtime, opened, reminded, withheld, text_reports, zone, grace, remind, "  \
    "settle, missed, replace_after, quorum, press, open_seats, review, promised, clock_held, "     \
    "adjourned, battles, tabletop "

void campaign_add(struct arena *arena, struct store *store, struct campaign *campaign)
{
    row_id id = sql_insert(
        store, "INSERT INTO campaigns (name, title, seed, seed_chosen) VALUES (?, ?, ?, ?)",
        WITH(TEXT(campaign->name), TEXT(campaign->title), BLOB(campaign->seed),
             INT(campaign->seed_chosen)));
    const struct campaign *added = campaign_get(arena, store, id);

    if (added)
        *campaign = *added;
}

void campaign_save(struct store *store, struct campaign *campaign)
{
    campaign->furthest = MAX(campaign->furthest, campaign->turn);
    campaign->clock_held = campaign->clock_held && campaign->status == CAMPAIGN_PAUSED;
    campaign->revision++;
    sql_run(store,
            "UPDATE campaigns SET revision = revision + 1, (" COLUMNS ") = "
            "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
            "?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
            "WHERE id = ?",
            WITH(TEXT(campaign_status_names[campaign->status]), INT(campaign->turn),
                 INT(campaign->furthest), INT(campaign->edition), OPT(campaign->deadline),
                 OPT(campaign->beat), OPT(campaign->period), OPT(campaign->called),
                 INT(campaign->locked), INT(campaign->told_waiting), TEXT(campaign->timetable),
                 OPT(campaign->early), INT(campaign->overtime), OPT(campaign->opened),
                 OPT(campaign->reminded), INT(campaign->withheld), INT(campaign->text_reports),
                 TEXT(campaign->zone), INT(campaign->grace), INT(campaign->remind),
                 INT(campaign->settle), TEXT(missed_turn_names[campaign->missed]),
                 INT(campaign->replace_after), INT(campaign->quorum),
                 TEXT(press_names[campaign->press]), INT(campaign->open_seats),
                 INT(campaign->review), OPT(campaign->promised), INT(campaign->clock_held),
                 OPT(campaign->adjourned), INT(campaign->battles), INT(campaign->tabletop),
                 INT(campaign->id)));
}

void campaign_count_revision(struct store *store, row_id campaign)
{
    sql_run(store, "UPDATE campaigns SET revision = revision + 1 WHERE id = ?",
            WITH(INT(campaign)));
}

static void load_holidays(struct arena *arena, struct store *store, struct campaign *campaign)
{
    struct query query =
        sql_query(store, "SELECT start, end FROM holidays WHERE campaign = ? ORDER BY start",
                  WITH(INT(campaign->id)));

    campaign->holidays.at = NULL;
    campaign->holidays.count = campaign->holidays.room = 0;
    while (sql_next(&query)) {
        struct holiday holiday;

        holiday.start = sql_int(&query);
        holiday.end = sql_int(&query);
        list_add(arena, &campaign->holidays, holiday);
    }
}

void holiday_add(struct store *store, struct campaign *campaign, struct arena *arena,
                 struct holiday holiday)
{
    sql_run(store, "INSERT OR IGNORE INTO holidays (campaign, start, end) VALUES (?, ?, ?)",
            WITH(INT(campaign->id), INT(holiday.start), INT(holiday.end)));
    load_holidays(arena, store, campaign);
}

void holidays_clear(struct store *store, struct campaign *campaign)
{
    sql_run(store, "DELETE FROM holidays WHERE campaign = ?", WITH(INT(campaign->id)));
    campaign->holidays.count = 0;
}

#define CAMPAIGNS "SELECT id, name, title, seed, seed_chosen, revision, " COLUMNS "FROM campaigns "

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
        campaign->revision = sql_int(&query);
        campaign->status = sql_choice(&query, campaign_status_names);
        campaign->turn = (int)sql_int(&query);
        campaign->furthest = (int)sql_int(&query);
        campaign->edition = sql_int(&query);
        campaign->deadline = sql_int(&query);
        campaign->beat = sql_int(&query);
        campaign->period = sql_int(&query);
        campaign->called = sql_int(&query);
        campaign->locked = sql_int(&query);
        campaign->told_waiting = sql_int(&query);
        campaign->timetable = sql_text(arena, &query);
        campaign->early = sql_int(&query);
        campaign->overtime = sql_int(&query);
        campaign->opened = sql_int(&query);
        campaign->reminded = sql_int(&query);
        campaign->withheld = sql_int(&query);
        campaign->text_reports = sql_int(&query);
        campaign->zone = sql_text(arena, &query);
        campaign->grace = sql_int(&query);
        campaign->remind = sql_int(&query);
        campaign->settle = sql_int(&query);
        campaign->missed = sql_choice(&query, missed_turn_names);
        campaign->replace_after = (int)sql_int(&query);
        campaign->quorum = (int)sql_int(&query);
        campaign->press = sql_choice(&query, press_names);
        campaign->open_seats = (int)sql_int(&query);
        campaign->review = sql_int(&query);
        campaign->promised = sql_int(&query);
        campaign->clock_held = sql_int(&query);
        campaign->adjourned = sql_int(&query);
        campaign->battles = (int)sql_int(&query);
        campaign->tabletop = (int)sql_int(&query);
        list_add(arena, &campaigns, campaign);
    }
    EACH (campaign, campaigns)
        load_holidays(arena, query.store, campaign);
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
