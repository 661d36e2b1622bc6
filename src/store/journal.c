#include "store/journal.h"

#include "store/sql.h"

void journal_add(struct store *store, row_id campaign, struct journal_entry entry)
{
    sql_run(store,
            "INSERT INTO journal (campaign, turn, time, author, command, result, umpire) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            WITH(INT(campaign), INT(entry.turn), INT(entry.time), TEXT(entry.author),
                 TEXT(entry.command), TEXT(entry.result), TEXT(entry.umpire)));
}

time_t journal_restored(struct store *store, row_id campaign, time_t now)
{
    return sql_one_int(
        store, "SELECT max(time) FROM journal WHERE campaign = ? AND command = ? AND time <= ?",
        WITH(INT(campaign), TEXT(JOURNAL_RESTORE), INT(now)));
}

journal journal_of_umpiring(struct arena *arena, struct store *store, row_id campaign)
{
    struct query query = sql_query(store,
                                   "SELECT turn, time, command, result, umpire FROM journal WHERE "
                                   "campaign = ? AND umpire IS NOT NULL ORDER BY id",
                                   WITH(INT(campaign)));
    journal entries = {0};

    while (sql_next(&query)) {
        struct journal_entry entry = {0};

        entry.turn = (int)sql_int(&query);
        entry.time = sql_int(&query);
        entry.command = sql_text(arena, &query);
        entry.result = sql_text(arena, &query);
        entry.umpire = sql_text(arena, &query);
        list_add(arena, &entries, entry);
    }
    return entries;
}

#define OF_TURN "FROM edits WHERE campaign = ? AND turn = ? "

void edit_add(struct store *store, const struct campaign *campaign, struct edit_line edit)
{
    sql_run(store, "INSERT INTO edits (campaign, turn, rule, line) VALUES (?, ?, ?, ?)",
            WITH(INT(campaign->id), INT(open_turn(campaign)), INT(edit.rule), TEXT(edit.line)));
}

edit_lines edits_of(struct arena *arena, struct store *store, const struct campaign *campaign)
{
    struct query query = sql_query(store, "SELECT rule, line " OF_TURN "ORDER BY id",
                                   WITH(INT(campaign->id), INT(open_turn(campaign))));
    edit_lines edits = {0};

    while (sql_next(&query)) {
        struct edit_line edit;

        edit.rule = sql_int(&query);
        edit.line = sql_text(arena, &query);
        list_add(arena, &edits, edit);
    }
    return edits;
}

void edit_drop_last(struct store *store, const struct campaign *campaign)
{
    sql_run(store, "DELETE FROM edits WHERE id = (SELECT max(id) " OF_TURN ")",
            WITH(INT(campaign->id), INT(open_turn(campaign))));
}
