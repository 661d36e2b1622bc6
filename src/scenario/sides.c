/* What a scenario says of its sides that is not public, and how they stand to each other. */
#include "scenario/parts.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_HISTORY = 100000 };

struct entry {
    int id;
    const char *briefing;
    const char *briefing_file;
    fixed treasury;
    int morale[MORALE_TRACKS];
    LIST(struct morale_change) history;
};

/* clang-format off */

static const struct record morale_record = {sizeof(int[MORALE_TRACKS]), (const struct field[]){
    {"political", FIELD_WHOLE, POLITICAL * sizeof(int), .most = MOST_MORALE, .usual = -1},
    {"military", FIELD_WHOLE, MILITARY * sizeof(int), .most = MOST_MORALE, .usual = -1},
    {0}}};

const struct record side_entry_record = RECORD(struct entry,
    FIELD(struct entry, id, FIELD_SIDE),
    FIELD(struct entry, briefing, FIELD_TEXT),
    FIELD(struct entry, briefing_file, FIELD_TEXT),
    FIELD(struct entry, treasury, FIELD_FIXED, .most = MOST_MONEY),
    FIELD(struct entry, morale, FIELD_RECORD, .record = &morale_record),
    FIELD(struct entry, history, FIELD_LIST, .most = LONGEST_HISTORY,
          .element = ELEMENT(struct morale_change, FIELD_RECORD, .record = &morale_change_record)),
    ELSEWHERE("name"), ELSEWHERE("people"), ELSEWHERE("colour"), ELSEWHERE("code"));

/* clang-format on */

static int by_date(const void *left, const void *right)
{
    const struct morale_change *a = left;
    const struct morale_change *b = right;

    if (a->turn != b->turn)
        return COMPARE(a->turn, b->turn);
    if (a->track != b->track)
        return COMPARE(a->track, b->track);
    if (a->change != b->change)
        return COMPARE(a->change, b->change);
    return a->at != b->at ? COMPARE(a->at, b->at) : strcmp(a->cause, b->cause);
}

static void add_history(struct world *world, struct entry *entry)
{
    for (int i = 0; i < entry->history.count; i++)
        if (!entry->history.at[i].cause)
            entry->history.at[i].cause = "scenario";
    list_sort(&entry->history, by_date);
    for (int i = 0; i < entry->history.count; i++) {
        struct morale_change *change = &entry->history.at[i];

        change->side = entry->id;
        change->number = i + 1;
        list_add(world->arena, &world->history, change);
    }
}

static bool read_briefing(struct reading *reading, struct origin *origin, struct entry *entry)
{
    if (entry->briefing)
        return fail(reading->err, "this side has a \"briefing\" already; keep one");

    const char *text = origin_read(reading->arena, origin, entry->briefing_file, reading->err);
    struct buffer out = {.arena = reading->arena};

    if (!text)
        return false;
    for (text = text_strip(reading->arena, text); *text;) {
        struct bytes line = text_next_line(&text);

        while (line.length && strchr(" \t", line.data[line.length - 1]))
            line.length--;
        buffer_add(&out, line.data, line.length);
        buffer_add_text(&out, *text ? "\n" : "");
    }
    entry->briefing = out.length ? buffer_text(&out) : NULL;
    return true;
}

static bool read_side(struct world *world, struct reading *reading, struct origin *origin,
                      const cJSON *json)
{
    const char *path = json_path_index(world->arena, "/sides", world->sides.count);
    struct entry *entry = record_new(world->arena, &side_entry_record);
    struct side *side = record_new(world->arena, &side_record);

    if (!record_read(reading, &side_entry_record, entry, json, path))
        return false;
    if (entry->briefing_file && !read_briefing(reading, origin, entry))
        return fail_in(reading->err, "%s/briefing_file", path);
    side->id = entry->id;
    side->briefing = entry->briefing;
    side->treasury = entry->treasury;
    for (int track = 0; track < MORALE_TRACKS; track++)
        side->morale[track] =
            entry->morale[track] < 0 ? world->setting->rules.morale.start : entry->morale[track];
    list_add(world->arena, &world->sides, side);
    add_history(world, entry);
    return true;
}

static bool read_relation(struct world *world, struct reading *reading, struct index *pairs,
                          const cJSON *json)
{
    const char *path = json_path_index(world->arena, "/relations", world->relations.count);
    struct relation *relation = record_new(world->arena, &relation_record);

    if (!record_read(reading, &relation_record, relation, json, path))
        return false;
    *relation = (struct relation){MIN(relation->side, relation->other),
                                  MAX(relation->side, relation->other), relation->standing};

    int64_t pair = (int64_t)relation->side * MOST_SIDES + relation->other;

    if (relation->side == relation->other)
        return fail(reading->err, "%s: a relation is between two different sides", path);
    if (index_get_number(pairs, pair))
        return fail(reading->err, "%s: these two are related already; one entry holds both ways",
                    path);
    index_put_number(world->arena, pairs, pair, relation);
    list_add(world->arena, &world->relations, relation);
    return true;
}

bool sides_read(struct world *world, struct origin *origin, const cJSON *scenario,
                struct error *err)
{
    struct reading reading = {world->arena, world->setting, err, .stored = false};
    struct index pairs = {0};
    const cJSON *item;

    cJSON_ArrayForEach (item, json_get(scenario, "sides"))
        if (!read_side(world, &reading, origin, item))
            return false;
    if (!expect_list(json_get(scenario, "relations"), "/relations", err))
        return false;
    if (cJSON_GetArraySize(json_get(scenario, "relations")) > MOST_RELATIONS)
        return fail(err, "/relations: a scenario has at most %d relations", MOST_RELATIONS);
    cJSON_ArrayForEach (item, json_get(scenario, "relations"))
        if (!read_relation(world, &reading, &pairs, item))
            return false;
    return true;
}
