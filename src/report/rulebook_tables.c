/* The rulebook's tables. Each has `heads`, and `rows` that have a `head` and `cells`. */
#include "report/rulebook_data.h"

cJSON *add_table(cJSON *tables, const char *name, int first, int count)
{
    cJSON *table = json_add_object(tables, name);
    cJSON *heads = json_add_array(table, "heads");

    for (int i = 0; i < count; i++)
        json_add_int(heads, NULL, first + i);
    return json_add_array(table, "rows");
}

cJSON *add_row(cJSON *rows, const char *head)
{
    cJSON *row = json_add_object(rows, NULL);

    json_add_text(row, "head", head);
    return json_add_array(row, "cells");
}

/* Turned, so that the die runs across. Each of the ruleset's columns serves `span` points. */
static void add_losses(const struct book *book, cJSON *tables, const char *name, dice_table losses,
                       int span)
{
    cJSON *rows = add_table(tables, name, 1, losses.count);
    int columns = 0;

    EACH (face, losses)
        columns = MAX(columns, face.count);
    for (int column = 1; column <= columns; column++) {
        const char *end = span > 1 ? arena_printf(book->arena, "-%d", column * span) : "";
        cJSON *cells = add_row(rows, arena_printf(book->arena, "%d%s", (column - 1) * span + 1,
                                                  column == columns ? "+" : end));

        for (int face = 1; face <= losses.count; face++)
            json_add_int(cells, NULL, table_read(losses, face, column));
    }
    json_add_int(json_get(tables, name), "die", losses.count);
}

static void add_odds(const struct book *book, cJSON *tables)
{
    const struct battle_rules *rules = &book->rules->battle;
    int rolls = 0;

    EACH (column, rules->table)
        rolls = MAX(rolls, column.results.count);

    cJSON *rows = add_table(tables, "odds", rules->lowest_roll, rolls);

    EACH (column, rules->table) {
        cJSON *cells =
            add_row(rows, arena_printf(book->arena, "%d:%d", column.odds[0], column.odds[1]));

        for (int i = 0; i < rolls; i++) {
            struct battle_result result = column.results.at[MIN(i, column.results.count - 1)];

            json_add_text(cells, NULL,
                          arena_printf(book->arena, "%d/%d", result.attacker, result.defender));
        }
    }
}

static void add_meals(const struct book *book, cJSON *tables)
{
    cJSON *rows = add_table(tables, "meals", 0, 0);

    EACH (meals, book->rules->supply.meals) {
        cJSON *cells = add_row(rows, arena_printf(book->arena, "%d", meals.count));

        EACH (meal, meals)
            json_add_fixed(cells, NULL, meal);
    }
}

/* A row for each chit, and a cell for each morale. */
static void add_battle_morale(const struct book *book, cJSON *tables)
{
    cJSON *rows = add_table(tables, "battle_morale", 0, 0);

    for (int size = 0; size < book->rules->intel.chits.count; size++) {
        cJSON *cells = add_row(rows, book->rules->intel.chits.at[size].chit);

        for (int track = 0; track < MORALE_TRACKS; track++) {
            int_list changes = book->rules->morale.tracks[track].battle;

            json_add_int(cells, NULL, changes.count ? changes.at[MIN(size, changes.count - 1)] : 0);
        }
    }
}

static void add_attitudes(const struct book *book, cJSON *tables)
{
    cJSON *rows = add_table(tables, "attitudes", 0, 0);

    for (int attitude = ATTITUDE_ASSAULT; attitude < ATTITUDES; attitude++) {
        const struct bearing *bearing = &book->rules->field.fire.attitudes[attitude];
        cJSON *cells = add_row(rows, attitude_names[attitude]);

        json_add_int(cells, NULL, bearing->strength);
        json_add_int(cells, NULL, bearing->losses);
    }
}

static void add_march(const struct book *book, cJSON *tables)
{
    const struct march_rules *rules = &book->rules->march;
    cJSON *rows = add_table(tables, "march", 0, 0);

    for (int row = 0; rules->die && row <= rules->results.count; row++) {
        int total = rules->lowest + row;
        const char *end = row == rules->results.count ? " or more" : "";

        json_add_text(
            add_row(rows, arena_printf(book->arena, "%d%s", total, row ? end : " or less")), NULL,
            march_result_names[march_result_for(rules, total, false)]);
    }
}

static void add_span(const struct book *book, cJSON *spans, const char *name, const int *span)
{
    json_add_text(spans, name, arena_printf(book->arena, "%d to %d", span[0], span[1]));
}

void book_add_tables(const struct book *book, cJSON *data)
{
    const struct attrition_rules *attrition = &book->rules->supply.attrition;
    cJSON *tables = json_add_object(data, "tables");
    cJSON *spans = json_add_object(data, "spans");

    add_span(book, spans, "foraging", book->rules->lines.desertion.foraging);
    add_span(book, spans, "starving", book->rules->lines.desertion.starving);
    add_losses(book, tables, "forced", book->rules->move.forced.losses, 1);
    add_losses(book, tables, "attrition", attrition->losses, attrition->points_per_column);
    add_attitudes(book, tables);
    add_odds(book, tables);
    add_march(book, tables);
    add_meals(book, tables);
    add_battle_morale(book, tables);
}
