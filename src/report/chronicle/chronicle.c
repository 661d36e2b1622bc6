#include "report/chronicle/parts.h"

#include "base/text.h"
#include "report/dispatches.h"

#include <string.h>

enum {
    PAGE_ALLOWANCE = 4 * 1000 * 1000, /* for all turns together; the ground comes on top */
    MOST_RANKED = 40,
    LONGEST_BRIEFING = 8000,
};

struct rank {
    int side;
    bool won;
    int points;
    fixed stacking;
};

static int by_success(const void *left, const void *right)
{
    const struct rank *a = left;
    const struct rank *b = right;

    if (a->won != b->won)
        return b->won - a->won;
    if (a->points != b->points)
        return COMPARE(b->points, a->points);
    return a->stacking != b->stacking ? COMPARE(b->stacking, a->stacking) : a->side - b->side;
}

static int by_number(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

static void choose_sides(struct chronicle *chronicle, int favoured)
{
    struct arena *arena = chronicle->arena;
    const struct view *last = chronicle->last;
    LIST(struct rank) ranks = {0};

    EACH (side, last->sides)
        list_add(arena, &ranks,
                 (struct rank){side->id, side->result == RESULT_WON, last->points.at[side->id],
                               side_stacking(side)});
    list_sort(&ranks, by_success);
    if (favoured != NOBODY)
        list_add(arena, &chronicle->followed, favoured);
    EACH (rank, ranks) {
        list_add(arena, &chronicle->ranking, rank.side);
        if (rank.side != favoured && chronicle->followed.count < MOST_FOLLOWED)
            list_add(arena, &chronicle->followed, rank.side);
    }
    /* The order of the sides should not give the ending away. */
    list_sort(&chronicle->followed, by_number);
}

struct chronicle *chronicle_begin(const struct templates *templates, const struct view *last,
                                  int favoured, struct error *err)
{
    struct chronicle *chronicle = NEW(err->arena, struct chronicle);

    *chronicle = (struct chronicle){err->arena,
                                    templates,
                                    last,
                                    last->setting,
                                    .allowance = PAGE_ALLOWANCE / (last->turn + 1),
                                    .turns = {err->arena}};
    choose_sides(chronicle, favoured);
    pieces_begin(chronicle);
    return ground_paint(chronicle, err) ? chronicle : NULL;
}

int_list chronicle_followed(const struct chronicle *chronicle)
{
    return chronicle->followed;
}

/* As many as there is room for. */
static void add_paragraphs(passage_list paragraphs, int room, cJSON *json)
{
    cJSON *segments = json_add_array(json, "segments");
    cJSON *texts = NULL;
    int count = 0;

    for (; count < paragraphs.count; count++) {
        struct passage paragraph = paragraphs.at[count];

        room -= (int)strlen(paragraph.text);
        if (room < 0)
            break;
        if (!count || paragraph.rank != paragraphs.at[count - 1].rank) {
            cJSON *segment = json_add_object(segments, NULL);

            json_add_bool(segment, "opening", paragraph.rank == OPENING);
            json_add_bool(segment, "close", paragraph.rank == CLOSE);
            json_add_int(segment, "number", paragraph.rank == CLOSE ? 0 : paragraph.rank);
            texts = json_add_array(segment, "paragraphs");
        }
        json_add_text(texts, NULL, paragraph.text);
    }
    json_add_int(json, "left_out", paragraphs.count - count);
}

static bool add_dispatches(const struct chronicle *chronicle, const struct view *view, cJSON *json,
                           struct error *err)
{
    const char *briefing = view->turn ? NULL : view->side->briefing;
    text_list lines = text_lines(err->arena, briefing ? briefing : "");
    cJSON *shown = json_add_array(json, "briefing");
    passage_list paragraphs = {0};
    int room = LONGEST_BRIEFING;

    livery_describe(chronicle, view->side->id, json);
    EACH (line, lines) {
        if (*line && room > 0)
            json_add_text(shown, NULL, text_excerpt(err->arena, line, room));
        room -= (int)strlen(line);
    }
    if (!dispatches_write(err->arena, chronicle->templates, view, &paragraphs, err))
        return false;
    add_paragraphs(paragraphs, chronicle->allowance / 2 / chronicle->followed.count, json);
    json_add_bool(json, "silent", !paragraphs.count && !shown->child);
    return true;
}

bool chronicle_add(struct chronicle *chronicle, view_list views, cJSON *data, struct error *err)
{
    const struct view *truth = views.at[0];
    cJSON *sides = json_add_array(data, "sides");

    json_add_int(data, "turn", truth->turn);
    json_add_text(data, "date", report_date(err->arena, truth->setting, MAX(1, truth->turn)));
    json_add_bool(data, "winter",
                  truth->turn && setting_season(truth->setting, truth->turn) == WINTER);
    headlines_write(err->arena, chronicle, truth, data);
    pieces_of_turn(err->arena, chronicle, views, data);
    charts_note(chronicle, truth);
    for (int i = 1; i < views.count; i++)
        if (!add_dispatches(chronicle, views.at[i], json_add_object(sides, NULL), err))
            return false;

    const char *html =
        templates_render_html(err->arena, chronicle->templates, "chronicle/turn", data, 0, err);

    buffer_add_text(&chronicle->turns, html ? html : "");
    return html;
}

static void add_outcome(const struct chronicle *chronicle, cJSON *data)
{
    const struct view *last = chronicle->last;
    cJSON *ranking = json_add_array(data, "ranking");
    text_list victors = {0};

    for (int i = 0; i < MIN(chronicle->ranking.count, MOST_RANKED); i++) {
        const struct side *side = last->sides.at[chronicle->ranking.at[i]];
        cJSON *json = json_add_object(ranking, NULL);

        livery_describe(chronicle, side->id, json);
        json_add_bool(json, result_names[side->result], true);
        json_add_int(json, "points", last->points.at[side->id]);
        json_add_int(json, "held", side->holdings.count);
        json_add_int(json, "stacking", side_stacking(side) / FIXED_ONE);
        if (side->result == RESULT_WON)
            list_add(chronicle->arena, &victors, json_get_text(json, "name"));
    }
    json_add_text(data, "victors", text_series(chronicle->arena, victors, " and "));
    json_add_int(data, "more_ranked", MAX(0, chronicle->ranking.count - MOST_RANKED));
}

const char *chronicle_finish(struct chronicle *chronicle, cJSON *data, struct error *err)
{
    struct arena *arena = chronicle->arena;
    int turns = chronicle->last->turn;
    cJSON *followed = json_add_array(data, "followed");

    EACH (side, chronicle->followed)
        livery_describe(chronicle, side, json_add_object(followed, NULL));
    json_add_int(data, "unfollowed", chronicle->ranking.count - chronicle->followed.count);
    json_add_int(data, "last_turn", turns);
    json_add_bool(data, "one_turn", turns == 1);
    json_add_text(data, "first_date", report_date(arena, chronicle->setting, 1));
    json_add_text(data, "last_date", report_date(arena, chronicle->setting, MAX(1, turns)));
    json_add_text(data, "turns", buffer_text(&chronicle->turns));
    add_outcome(chronicle, data);
    ground_describe(chronicle, data);
    pieces_finish(chronicle, data);
    charts_describe(chronicle, data);
    return templates_render_html(arena, chronicle->templates, "chronicle/page", data, 0, err);
}
