/* A side's chain of command, and what it has learnt of other sides' units. */
#include "report/writer.h"

#include "base/text.h"
#include "report/dispatches.h"
#include "world/army.h"

#include <string.h>

static void add_army(const struct writer *writer, cJSON *json, const struct force *force,
                     const struct unit *chief, const struct unit *hq)
{
    struct force army = {0};
    text_list ids = {0};

    EACH (unit, force->units) {
        if (unit != hq && army_hq_over(force, chief, unit) == hq) {
            list_add(writer->arena, &army.units, unit);
            list_add(writer->arena, &ids, unit->id);
        }
    }
    json_add_text(json, "hq", hq->id);
    json_add_bool(json, "lesser", hq != chief);
    json_add_text(json, "serving", text_series(writer->arena, ids, " and "));
    json_add_fixed(json, "strength", for_reading(force_strength(&army)));
    json_add_bool(json, "has_markers", hq->markers >= 0);
    json_add_int(json, "markers", hq->markers);
}

/* The chief first. */
static void add_chain(const struct writer *writer, cJSON *json, const struct force *force)
{
    const struct rules *rules = &writer->setting->rules;
    const struct unit *chief = army_chief(force);

    if (!chief || (!rules_have_armies(rules) && !rules->operations.most))
        return;

    cJSON *chain = json_add_array(json, "chain");

    add_army(writer, json_add_object(chain, NULL), force, chief, chief);
    EACH (unit, force->units)
        if (unit != chief && unit_is_leader(unit))
            add_army(writer, json_add_object(chain, NULL), force, chief, unit);
    json_add_bool(json, "army_group", chief->type->supreme && chain->child->next);
}

void write_army(const struct writer *writer, cJSON *json, const struct force *force)
{
    const struct march_rules *march = &writer->setting->rules.march;
    int demoralized = 0;

    EACH (unit, force->units)
        demoralized += unit->status == STATUS_DEMORALIZED;
    add_chain(writer, json, force);
    json_add_int(json, "demoralized", demoralized);
    json_add_bool(json, "scouting", force->scouting && force_screen(force) && !army_chief(force));
    json_add_bool(json, "screening", force->screening && force_screen(force));
    json_add_int(json, "unwieldy",
                 force_is_fleet(force) ? 0 : march_size_modifier(march, force->units.count));
}

/* Units of one story were learnt of together, and are told together. */
static int compare_stories(const struct identified *a, const struct identified *b)
{
    if (a->seen != b->seen)
        return b->seen - a->seen;
    if (a->whose != b->whose)
        return a->whose - b->whose;
    if (a->at != b->at)
        return a->at - b->at;
    if (a->source != b->source)
        return COMPARE(a->source, b->source);
    return strcmp(a->army ? a->army : "", b->army ? b->army : "");
}

static int by_story(const void *left, const void *right)
{
    const struct identified *a = *(struct identified *const *)left;
    const struct identified *b = *(struct identified *const *)right;

    return compare_stories(a, b) ? compare_stories(a, b) : strcmp(a->id, b->id);
}

/* Gives the list for its units. */
static cJSON *add_story(const struct writer *writer, cJSON *json, const struct identified *known)
{
    json_add_text(json, "whose", side_name(writer, known->whose));
    json_add_text(
        json, "at",
        known->at == NOWHERE ? NULL : setting_cell_name(writer->arena, writer->setting, known->at));
    json_add_text(json, "army", known->army);
    add_choice(writer->arena, json, "source", informant_names[known->source]);
    json_add_int(json, "seen", known->seen);
    json_add_bool(json, "stale", known->seen < writer->view->turn);
    return json_add_array(json, "units");
}

/* An HQ that was only seen from afar is named with its chit, while there is one. */
static bool is_told_with_chit(const struct side *side, const struct identified *known)
{
    const struct sighting *sighting =
        known->source == FROM_SIGHT ? index_get_number(&side->sighting_at, known->at) : NULL;

    return sighting && sighting_shows(sighting, known);
}

void write_identified(const struct writer *writer, cJSON *data)
{
    cJSON *stories = json_add_array(data, "identified");
    cJSON *units = NULL;
    identified_list all = {0};

    EACH (known, writer->side->identified)
        if (!is_told_with_chit(writer->side, known))
            list_add(writer->arena, &all, known);
    list_sort(&all, by_story);
    for (int i = 0; i < all.count; i++) {
        const struct identified *known = all.at[i];

        if (!i || compare_stories(all.at[i - 1], known))
            units = add_story(writer, json_add_object(stories, NULL), known);

        cJSON *json = json_add_object(units, NULL);

        json_add_bool(json, "first", json == units->child);
        json_add_text(json, "id", known->id);
        json_add_text(json, "type", known->type->name);
        json_add_text(json, "class", known->training ? class_names[known->training] : NULL);
        json_add_int(json, "men", known->men);
        json_add_bool(json, "half", known->half);
        json_add_text(json, "status", known->status ? status_names[known->status] : NULL);
    }
    json_add_bool(data, "has_identified", all.count);
}
