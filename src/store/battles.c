#include "store/battles.h"

#include "store/sql.h"

void battle_save(struct store *store, row_id campaign, struct table_battle battle)
{
    sql_run(store,
            "INSERT INTO battles (campaign, number, turn, mark, title, result) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE "
            "SET (turn, mark, title, result) = (?3, ?4, ?5, ?6)",
            WITH(INT(campaign), INT(battle.number), INT(battle.turn), TEXT(battle.mark),
                 TEXT(battle.title), TEXT(battle.result)));
}

void battle_drop(struct store *store, row_id campaign, int number)
{
    sql_run(store, "DELETE FROM battles WHERE campaign = ? AND number = ?",
            WITH(INT(campaign), INT(number)));
}

void battles_drop_from(struct store *store, row_id campaign, int turn)
{
    sql_run(store, "DELETE FROM battles WHERE campaign = ? AND turn >= ?",
            WITH(INT(campaign), INT(turn)));
}

table_battles battles_of(struct arena *arena, struct store *store, row_id campaign, int turn)
{
    struct query query =
        sql_query(store,
                  "SELECT number, turn, mark, title, result, "
                  "EXISTS (SELECT 1 FROM briefs WHERE campaign = ?1 AND battle = number) "
                  "FROM battles WHERE campaign = ?1 AND ?2 IN (0, turn) ORDER BY number",
                  WITH(INT(campaign), INT(turn)));
    table_battles battles = {0};

    while (sql_next(&query)) {
        struct table_battle battle;

        battle.number = (int)sql_int(&query);
        battle.turn = (int)sql_int(&query);
        battle.mark = sql_text(arena, &query);
        battle.title = sql_text(arena, &query);
        battle.result = sql_text(arena, &query);
        battle.briefed = sql_int(&query);
        list_add(arena, &battles, battle);
    }
    return battles;
}

void brief_add(struct store *store, row_id campaign, struct brief brief)
{
    sql_run(store,
            "INSERT INTO briefs (campaign, battle, side, data, map, field) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            WITH(INT(campaign), INT(brief.battle), TEXT(brief.side), TEXT(brief.data),
                 BLOB(brief.map), BLOB(brief.field)));
}

void briefs_drop(struct store *store, row_id campaign)
{
    sql_run(store, "DELETE FROM briefs WHERE campaign = ?", WITH(INT(campaign)));
}

brief_list briefs_awaited(struct arena *arena, struct store *store, row_id campaign,
                          const char *side)
{
    struct query query =
        sql_query(store,
                  "SELECT battle, data, map, field FROM briefs JOIN battles "
                  "ON battles.campaign = briefs.campaign AND number = battle "
                  "WHERE briefs.campaign = ? AND side = ? AND result IS NULL ORDER BY battle",
                  WITH(INT(campaign), TEXT(side)));
    brief_list briefs = {0};

    while (sql_next(&query)) {
        struct brief brief = {.side = side};

        brief.battle = (int)sql_int(&query);
        brief.data = sql_text(arena, &query);
        brief.map = sql_blob(arena, &query);
        brief.field = sql_blob(arena, &query);
        list_add(arena, &briefs, brief);
    }
    return briefs;
}

void late_order_add(struct store *store, row_id seat, const char *line)
{
    sql_run(store, "INSERT OR REPLACE INTO late_orders (player, line) VALUES (?, ?)",
            WITH(INT(seat), TEXT(line)));
}

text_list late_orders_take(struct arena *arena, struct store *store, row_id seat)
{
    struct query query = sql_query(
        store, "SELECT line FROM late_orders WHERE player = ? ORDER BY id", WITH(INT(seat)));
    text_list lines = {0};

    while (sql_next(&query)) {
        const char *line = sql_text(arena, &query);

        list_add(arena, &lines, line);
    }
    sql_run(store, "DELETE FROM late_orders WHERE player = ?", WITH(INT(seat)));
    return lines;
}

row_ids late_order_seats(struct arena *arena, struct store *store, row_id campaign)
{
    struct query query = sql_query(store,
                                   "SELECT DISTINCT player FROM late_orders JOIN players "
                                   "ON players.id = player WHERE campaign = ? ORDER BY player",
                                   WITH(INT(campaign)));
    row_ids seats = {0};

    while (sql_next(&query)) {
        row_id seat = sql_int(&query);

        list_add(arena, &seats, seat);
    }
    return seats;
}
