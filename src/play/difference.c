#include "play/difference.h"

#include "base/text.h"

enum { LONGEST_SHOWN = 200 };

bool is_prose(const char *key)
{
    return text_equal(key, "title") || text_equal(key, "briefing");
}

event_list events_by_witness(struct arena *arena, const struct world *world)
{
    event_list events = {0};

    EACH (event, world->events)
        if (event->side == NOBODY)
            list_add(arena, &events, event);
    EACH (side, world->sides)
        EACH (event, side->events)
            list_add(arena, &events, event);
    return events;
}

/* Either text may be NULL. */
static bool differ(struct error *err, const char *what, const char *recorded, const char *replayed)
{
    return fail(err, "%s: the archive has %s, and the replay %s", what,
                recorded ? text_excerpt(err->arena, recorded, LONGEST_SHOWN) : "nothing",
                replayed ? text_excerpt(err->arena, replayed, LONGEST_SHOWN) : "nothing");
}

static const char *shown(struct arena *arena, const cJSON *json)
{
    return json ? json_text(arena, json, JSON_COMPACT) : NULL;
}

static bool json_agrees(const cJSON *a, const cJSON *b, const char *path, struct error *err)
{
    struct arena *arena = err->arena;

    if (!cJSON_IsObject(a) || !cJSON_IsObject(b))
        return text_equal(shown(arena, a), shown(arena, b)) ||
               differ(err, path, shown(arena, a), shown(arena, b));
    for (const cJSON *item = a->child; item; item = item->next)
        if (!is_prose(item->string) && !json_agrees(item, json_get(b, item->string),
                                                    json_path(arena, path, item->string), err))
            return false;
    for (const cJSON *item = b->child; item; item = item->next)
        if (!is_prose(item->string) && !json_get(a, item->string))
            return differ(err, json_path(arena, path, item->string), NULL, shown(arena, item));
    return true;
}

static bool settings_agree(const char *recorded, const char *replayed, struct error *err)
{
    return text_equal(recorded, replayed) ||
           json_agrees(json_parse(err->arena, recorded, err), json_parse(err->arena, replayed, err),
                       "the setting at ", err);
}

/* NULL past the last row. */
static const char *row_name(struct arena *arena, const struct world *world,
                            const struct table *table, int number)
{
    row_list rows = table_rows(world, table);
    text_list keys = {0};

    if (number >= rows.count)
        return NULL;
    for (const struct field *field = table->record->fields; field->name; field++)
        if (field->flags & FIELD_KEY)
            list_add(
                arena, &keys,
                value_json_text(arena, field_get(arena, world->setting, field, rows.at[number])));
    return text_join(arena, keys, " ");
}

static bool rows_agree(const struct world *recorded, const struct world *replayed,
                       const struct table *table, int number, struct error *err)
{
    struct arena *arena = err->arena;
    const char *name = row_name(arena, recorded, table, number);
    const char *other = row_name(arena, replayed, table, number);

    if (!text_equal(name, other))
        return differ(err, arena_printf(arena, "%s, row %d", table->name, number + 1), name, other);
    for (const struct field *field = table->record->fields; field->name; field++) {
        if (field_value_type(field) == VALUE_NONE || is_prose(field->name))
            continue;

        struct value a =
            field_get(arena, recorded->setting, field, table_rows(recorded, table).at[number]);
        struct value b =
            field_get(arena, replayed->setting, field, table_rows(replayed, table).at[number]);

        if (a.number != b.number || !text_equal(a.text, b.text))
            return differ(err, arena_printf(arena, "%s, %s, %s", table->name, name, field->name),
                          value_json_text(arena, a), value_json_text(arena, b));
    }
    return true;
}

static text_list event_lines(struct arena *arena, const struct world *world)
{
    return text_lines(arena,
                      events_print(arena, world->setting, events_by_witness(arena, world)).data);
}

static bool events_agree(const struct world *recorded, const struct world *replayed,
                         struct error *err)
{
    text_list a = event_lines(err->arena, recorded);
    text_list b = event_lines(err->arena, replayed);

    for (int i = 0; i < MAX(a.count, b.count); i++) {
        const char *ours = i < a.count ? a.at[i] : NULL;
        const char *theirs = i < b.count ? b.at[i] : NULL;

        if (!text_equal(ours, theirs))
            return differ(err, arena_printf(err->arena, "event %d", i + 1), ours, theirs);
    }
    return true;
}

bool worlds_agree(const struct world *recorded, const struct world *replayed, struct error *err)
{
    if (!settings_agree(recorded->source, replayed->source, err))
        return false;
    for (const struct table *table = world_tables; table->name; table++) {
        int rows = MAX(table_rows(recorded, table).count, table_rows(replayed, table).count);

        for (int i = 0; i < rows; i++)
            if (!rows_agree(recorded, replayed, table, i, err))
                return false;
    }
    return events_agree(recorded, replayed, err);
}
