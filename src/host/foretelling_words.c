#include "host/foretelling_words.h"

#include "base/text.h"
#include "report/dispatches.h"

#include <string.h>

enum { MOST_WARNINGS = 20, MOST_FORCES = 40 };

typedef LIST(const struct force_forecast *) force_forecasts;

struct seer {
    struct arena *arena;
    const struct templates *templates;
    const struct view *view;
    const char *surname;
    struct error *err;
    bool spoke_of_chance;
    int turn; /* that the present paragraph last spoke of */
};

static bool write_part(const struct seer *seer, const char *part, const cJSON *data,
                       struct buffer *paragraph)
{
    const char *text = templates_render(seer->arena, seer->templates, part, data, seer->err);

    if (text)
        paragraph_add(paragraph, text);
    return text;
}

static void add_cell(const struct seer *seer, cJSON *data, const char *key, int cell)
{
    json_add_text(data, key,
                  cell == NOWHERE ? NULL
                                  : setting_cell_name(seer->arena, seer->view->setting, cell));
}

/* Under its rule's name, with "_" for "." and "-". */
static void add_event(const struct seer *seer, cJSON *data, const struct event *event)
{
    char *key = arena_strdup(seer->arena, event->rule);

    for (char *mark = key; (mark = strpbrk(mark, ".-"));)
        *mark = '_';
    dispatch_facts(seer->arena, seer->view, event, json_add_object(data, key));
}

/* The first of its rule's events, with the amounts of the later ones added in. */
static void add_up(struct arena *arena, struct event *sum, const struct event *event)
{
    EACH (fact, event->facts) {
        int i = 0;

        while (i < sum->facts.count && !text_equal(sum->facts.at[i].name, fact.name))
            i++;
        if (i == sum->facts.count)
            list_add(arena, &sum->facts, fact);
        else if (fact.value.type == VALUE_FIXED || fact.value.type == VALUE_WHOLE)
            sum->facts.at[i].value.number += fact.value.number;
    }
}

static void add_events(const struct seer *seer, cJSON *data, event_list events)
{
    struct index by_rule = {0};
    event_list sums = {0};

    EACH (event, events) {
        struct event *sum = index_get(&by_rule, event->rule);

        if (!sum) {
            sum = NEW(seer->arena, struct event);
            *sum = (struct event){event->rule, .at = event->at};
            index_put(seer->arena, &by_rule, event->rule, sum);
            list_add(seer->arena, &sums, sum);
        }
        add_up(seer->arena, sum, event);
    }
    EACH (sum, sums)
        add_event(seer, data, sum);
}

static void add_turn(const struct seer *seer, cJSON *data, const char *key, int turn)
{
    cJSON *json = json_add_object(data, key);

    json_add_int(json, "turn", turn);
    json_add_text(json, "date", report_date(seer->arena, seer->view->setting, turn));
}

static void add_percent(const struct seer *seer, cJSON *data, const char *key, int chance)
{
    json_add_int(data, key, chance_in_percent(chance));
    json_add_bool(data, arena_printf(seer->arena, "%s_is_sure", key), chance == CERTAIN);
}

/* Of losses, which the closing note then explains. */
static void add_chance(struct seer *seer, cJSON *data, const char *key, int chance)
{
    add_percent(seer, data, key, chance);
    seer->spoke_of_chance = seer->spoke_of_chance || chance;
}

static cJSON *data_of(const struct seer *seer, const char *force)
{
    cJSON *data = json_object(seer->arena);

    json_add_text(data, "force", regroup_short_name(seer->arena, seer->surname, force));
    return data;
}

/* `outlook` is NULL for what befalls no one force. */
static bool write_setback(struct seer *seer, const struct outlook *outlook,
                          const struct event *event, struct buffer *paragraph)
{
    cJSON *data = data_of(seer, event->force);

    json_add_bool(data, "first", !paragraph->length);
    json_add_int(data, "segment", event->segment);
    add_event(seer, data, event);
    if (!outlook)
        return write_part(seer, "parts/setback", data, paragraph);
    if (outlook->turn > seer->turn)
        add_turn(seer, data, "later", outlook->turn);
    add_chance(seer, data, "chance", outlook->chance);
    add_percent(seer, data, "astray", outlook->astray);

    size_t length = paragraph->length;
    bool written = write_part(seer, "parts/setback", data, paragraph);

    /* The template passes over some. */
    seer->turn = paragraph->length > length ? outlook->turn : seer->turn;
    return written;
}

/* A turn's chance is told once, though several rules may add to it. */
static bool write_setbacks(struct seer *seer, const struct force_forecast *force,
                           struct buffer *paragraph)
{
    seer->turn = seer->view->turn + 1;
    EACH (outlook, force->turns) {
        const struct event *risk = NULL;

        EACH (event, outlook->setbacks) {
            if (text_equal(event->rule, "forecast.risk"))
                risk = event;
            else if (!write_setback(seer, outlook, event, paragraph))
                return false;
        }
        if (risk && !write_setback(seer, outlook, risk, paragraph))
            return false;
    }
    return true;
}

/* The segments in which it moves. */
static void add_stages(const struct seer *seer, cJSON *data, const struct force_forecast *force)
{
    const struct outlook *outlook = force->turns.at[0];
    cJSON *stages = json_add_array(data, "stages");
    int_list moves = {0};

    for (int segment = 1; segment <= SEGMENTS; segment++)
        if (outlook->at[segment] != outlook->at[segment - 1] && outlook->at[segment] != NOWHERE)
            list_add(seer->arena, &moves, segment);
    json_add_bool(data, "moves", moves.count);
    for (int i = 0; i < moves.count; i++) {
        cJSON *stage = json_add_object(stages, NULL);

        add_cell(seer, stage, "at", outlook->at[moves.at[i]]);
        json_add_int(stage, "segment", moves.at[i]);
        json_add_bool(stage, "forced", moves.at[i] > MARCHING_SEGMENTS);
        json_add_bool(stage, "first", !i);
        json_add_bool(stage, "last", i == moves.count - 1);
        json_add_bool(stage, "arrives",
                      force->arrives == outlook->turn && force->segment == moves.at[i]);
    }
}

/* The rolls on the march table that may go wrong. */
static void add_rolls(const struct seer *seer, cJSON *data, const struct outlook *outlook)
{
    cJSON *rolls = json_add_array(data, "rolls");

    add_percent(seer, data, "astray", outlook->astray);
    EACH (event, outlook->events) {
        if (!text_equal(event->rule, "forecast.march"))
            continue;

        cJSON *json = json_add_object(rolls, NULL);

        dispatch_facts(seer->arena, seer->view, event, json);
        json_add_int(json, "segment", event->segment);
        json_add_bool(json, "first", json == rolls->child);
    }
}

static void add_journey(struct seer *seer, cJSON *data, const struct force_forecast *force)
{
    const struct outlook *last = force->turns.at[force->turns.count - 1];
    cJSON *journey = json_add_object(data, "journey");
    int chance = 0;

    EACH (outlook, force->turns)
        chance = chance_of_either(chance, outlook->chance);
    add_turn(seer, journey, "end", last->turn);
    add_cell(seer, journey, "goal", force->goal);
    add_cell(seer, journey, "at", last->battle ? last->battle->at : last->at[SEGMENTS]);
    json_add_bool(journey, "arrives", force->arrives);
    add_chance(seer, journey, "risk", chance == force->turns.at[0]->chance ? 0 : chance);
}

static bool write_force(struct seer *seer, const struct force_forecast *force,
                        struct buffer *paragraph)
{
    const struct outlook *outlook = force->turns.at[0];
    cJSON *data = data_of(seer, force->id);

    add_cell(seer, data, "from", outlook->at[OPENING]);
    add_stages(seer, data, force);
    add_rolls(seer, data, outlook);
    json_add_text(data, "aboard", regroup_short_name(seer->arena, seer->surname, force->aboard));
    add_events(seer, data, outlook->events);
    json_add_bool(data, "eats", outlook->eats);
    json_add_bool(data, "besieged", outlook->besieged);
    json_add_bool(data, "foraging", seer->view->setting->rules.supply.system == SUPPLY_FORAGE);
    json_add_fixed(data, "carried", for_reading(outlook->supply));
    json_add_int(data, "attrition", outlook->attrition);
    add_chance(seer, data, "chance", outlook->chance);
    json_add_int(data, "worst", outlook->worst);
    if (force->turns.count > 1)
        add_journey(seer, data, force);
    return write_part(seer, "parts/forecast", data, paragraph);
}

static struct index forces_named_in(struct arena *arena, order_lines lines)
{
    struct index named = {0};

    EACH (line, lines) {
        if (line.kind == LINE_ORDER && line.order.force)
            index_put(arena, &named, line.order.force, line.order.force);
        if (line.kind == LINE_ORDER && line.order.other)
            index_put(arena, &named, line.order.other, line.order.other);
    }
    return named;
}

static bool is_named(const struct index *named, const struct force_forecast *force)
{
    return index_get(named, force->id) || (force->aboard && index_get(named, force->aboard));
}

static force_forecasts in_order_of_telling(struct arena *arena,
                                           const struct foretelling *foretelling,
                                           const struct forecast *forecast)
{
    struct index foremost = forces_named_in(arena, foretelling->foremost);
    force_forecasts forces = {0};

    EACH (force, forecast->forces)
        if (is_named(&foremost, force))
            list_add(arena, &forces, force);
    EACH (force, forecast->forces)
        if (!is_named(&foremost, force) && !foretelling->only_foremost)
            list_add(arena, &forces, force);
    return forces;
}

/* A list of paragraphs with a limit. */
struct column {
    cJSON *list;
    int room;
    int left_out;
};

static void add_paragraph(struct column *column, const struct buffer *paragraph)
{
    if (paragraph->length && column->room-- > 0)
        json_add_text(column->list, NULL, buffer_text(paragraph));
    else if (paragraph->length)
        column->left_out++;
}

static bool warn_the_side(struct seer *seer, const struct foretelling *foretelling,
                          event_list setbacks, struct column *warnings)
{
    bool concerned = !foretelling->only_foremost;

    EACH (line, foretelling->foremost)
        concerned = concerned || !line.order.force;
    for (int i = 0; concerned && i < setbacks.count; i++) {
        struct buffer paragraph = {.arena = seer->arena};

        if (!write_setback(seer, NULL, setbacks.at[i], &paragraph))
            return false;
        add_paragraph(warnings, &paragraph);
    }
    return true;
}

static bool add_note(const struct seer *seer, struct column warnings, struct column forces,
                     cJSON *told)
{
    cJSON *data = json_object(seer->arena);
    struct buffer note = {.arena = seer->arena};

    if (!warnings.list->child && !forces.list->child)
        return true;
    json_add_int(data, "more_warnings", warnings.left_out);
    json_add_int(data, "more_forces", forces.left_out);
    json_add_bool(data, "chances", seer->spoke_of_chance);
    if (!write_part(seer, "parts/assumed", data, &note))
        return false;
    json_add_text(told, "note", buffer_text(&note));
    return true;
}

bool foretelling_word(const struct templates *templates, const struct foretelling *foretelling,
                      const struct forecast *forecast, cJSON *told, struct error *err)
{
    struct arena *arena = err->arena;
    const struct view *view = foretelling->view;
    struct seer seer = {arena, templates, view,
                        regroup_surname(arena, view->setting, view->side->id), .err = err};
    struct column warnings = {json_add_array(told, "warnings"), .room = MOST_WARNINGS};
    struct column forces = {json_add_array(told, "forces"), .room = MOST_FORCES};
    struct index ordered = forces_named_in(arena, foretelling->lines);
    force_forecasts in_order = in_order_of_telling(arena, foretelling, forecast);

    if (!warn_the_side(&seer, foretelling, forecast->setbacks, &warnings))
        return false;
    EACH (force, in_order) {
        struct buffer warning = {.arena = arena};
        struct buffer story = {.arena = arena};
        /* One that joins another as the turn opens has no story of its own. */
        bool of_interest = (force->goal != NOWHERE || is_named(&ordered, force)) &&
                           force->turns.at[0]->at[OPENING] != NOWHERE;

        if (!write_setbacks(&seer, force, &warning) ||
            (of_interest && !write_force(&seer, force, &story)))
            return false;
        add_paragraph(&warnings, &warning);
        add_paragraph(&forces, &story);
    }
    return add_note(&seer, warnings, forces, told);
}

bool foretelling_warn(struct arena *arena, const struct templates *templates,
                      const struct view *view, passage_list *warnings, struct error *err)
{
    enum { RANK_OF_LOSSES = 2, RANK_OF_OTHERS = 3 };
    struct seer seer = {arena, templates, view,
                        regroup_surname(arena, view->setting, view->side->id), .err = err};
    const struct forecast *forecast = forecast_make(arena, view, (order_list){0}, 1, err);

    if (!forecast)
        return false;
    EACH (force, forecast->forces) {
        struct buffer warning = {.arena = arena};

        if (!write_setbacks(&seer, force, &warning))
            return false;
        if (warning.length)
            list_add(
                arena, warnings,
                (struct passage){buffer_text(&warning), force->id,
                                 force->turns.at[0]->chance ? RANK_OF_LOSSES : RANK_OF_OTHERS});
    }
    return true;
}
