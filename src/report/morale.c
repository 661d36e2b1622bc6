/* How a side's morale came to be what it is, a row for each turn in which it changed. */
#include "report/writer.h"

#include "base/text.h"
#include "report/dispatches.h"

enum { MOST_ROWS = 12, MOST_CAUSES = 3 };

struct row {
    int turn;
    int morale[MORALE_TRACKS]; /* at its end */
    int change[MORALE_TRACKS];
    LIST(const struct morale_change *) causes;
};

static void add_cause(struct arena *arena, struct row *row, const struct morale_change *change)
{
    EACH (known, row->causes)
        if (text_equal(known->cause, change->cause) && known->at == change->at)
            return;
    if (row->causes.count <= MOST_CAUSES)
        list_add(arena, &row->causes, change);
}

/* Works back from today's morale, so the latest row comes first. */
static int find_rows(struct arena *arena, const struct side *side, struct row rows[MOST_ROWS])
{
    int morale[MORALE_TRACKS] = {side->morale[POLITICAL], side->morale[MILITARY]};
    int count = 0;

    for (int i = side->history.count - 1; i >= 0 && side->history.at[i]->turn > 0; i--) {
        const struct morale_change *change = side->history.at[i];

        if (!count || rows[count - 1].turn != change->turn) {
            if (count == MOST_ROWS)
                break;
            rows[count++] = (struct row){change->turn, .morale = {morale[0], morale[1]}};
        }
        rows[count - 1].change[change->track] += change->change;
        morale[change->track] -= change->change;
        add_cause(arena, &rows[count - 1], change);
    }
    return count;
}

static void add_row(const struct writer *writer, cJSON *json, const struct row *row, int highest)
{
    cJSON *causes = json_add_array(json, "causes");

    json_add_int(json, "after", row->turn);
    for (int track = 0; track < MORALE_TRACKS; track++) {
        cJSON *entry = json_add_object(json, morale_track_names[track]);
        int change = row->change[track];

        json_add_int(entry, "morale", row->morale[track]);
        json_add_text(entry, "change", change ? arena_printf(writer->arena, "%+d", change) : NULL);
        json_add_int(entry, "bar", MAX(1, 100 * (int64_t)row->morale[track] / highest));
    }
    for (int i = MIN(row->causes.count, MOST_CAUSES) - 1; i >= 0; i--) {
        cJSON *entry = json_add_object(causes, NULL);

        add_choice(writer->arena, entry, "cause", row->causes.at[i]->cause);
        if (row->causes.at[i]->at != NOWHERE)
            add_cell(writer, entry, "at", row->causes.at[i]->at);
        json_add_bool(entry, "last", !i);
    }
    json_add_bool(json, "more", row->causes.count > MOST_CAUSES);
}

void write_morale(const struct writer *writer, cJSON *data)
{
    struct row rows[MOST_ROWS];
    int count = find_rows(writer->arena, writer->side, rows);
    cJSON *list = json_add_array(data, "history");
    int highest = 1;

    for (int track = 0; track < MORALE_TRACKS; track++) {
        json_add_int(data, morale_track_names[track], writer->side->morale[track]);
        for (int i = 0; i < count; i++)
            highest = MAX(highest, rows[i].morale[track]);
    }
    for (int i = 0; i < count; i++)
        add_row(writer, json_add_object(list, NULL), &rows[i], highest);
    json_add_bool(data, "has_history", count);
}
