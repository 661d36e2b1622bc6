/* The followed sides' fortunes, turn by turn. */
#include "report/chronicle/parts.h"

enum gauge { POINTS, STACKING, POLITICAL_MORALE, MILITARY_MORALE, GAUGES };

static const char *const measure_names[] = {"points", "stacking", "political", "military"};

void charts_note(struct chronicle *chronicle, const struct view *truth)
{
    if (!chronicle->series)
        chronicle->series =
            arena_array(chronicle->arena, (size_t)MOST_FOLLOWED * GAUGES, sizeof(int_list));
    for (int i = 0; i < chronicle->followed.count; i++) {
        const struct side *side = truth->sides.at[chronicle->followed.at[i]];
        const int values[GAUGES] = {
            [POINTS] = truth->points.at[side->id],
            [STACKING] = (int)MIN(side_stacking(side) / FIXED_ONE, INT32_MAX),
            [POLITICAL_MORALE] = side->morale[POLITICAL],
            [MILITARY_MORALE] = side->morale[MILITARY],
        };

        for (int measure = 0; measure < GAUGES; measure++)
            list_add(chronicle->arena, &chronicle->series[i * GAUGES + measure], values[measure]);
    }
}

/* Gives the highest value. */
static int add_line(const struct chronicle *chronicle, int number, int measure, cJSON *json)
{
    int_list values = chronicle->series[number * GAUGES + measure];
    struct buffer points = {.arena = chronicle->arena};
    int highest = 0;

    for (int turn = 0; turn < values.count; turn++) {
        buffer_printf(&points, "%s%d,%d", turn ? " " : "", turn, values.at[turn]);
        highest = MAX(highest, values.at[turn]);
    }
    livery_describe(chronicle, chronicle->followed.at[number], json);
    json_add_int(json, "dash", number % 4);
    json_add_text(json, "course", buffer_text(&points));
    json_add_int(json, "final", values.at[values.count - 1]);
    return highest;
}

void charts_describe(const struct chronicle *chronicle, cJSON *data)
{
    cJSON *charts = json_add_array(data, "charts");

    for (int measure = 0; chronicle->last->turn && measure < GAUGES; measure++) {
        cJSON *chart = json_add_object(charts, NULL);
        cJSON *lines = json_add_array(chart, "lines");
        int highest = 0;

        for (int i = 0; i < chronicle->followed.count; i++) {
            int own = add_line(chronicle, i, measure, json_add_object(lines, NULL));

            highest = MAX(highest, own);
        }
        json_add_bool(chart, arena_printf(chronicle->arena, "of_%s", measure_names[measure]), true);
        json_add_int(chart, "highest", highest);
        if (!highest)
            cJSON_Delete(cJSON_DetachItemViaPointer(charts, chart));
    }
}
