#include "world/event.h"

#include "base/text.h"

/* clang-format off */
static const struct record event_record = RECORD(struct event,
    FIELD(struct event, rule, FIELD_TEXT),
    FIELD(struct event, segment, FIELD_WHOLE, .most = CLOSE),
    FIELD(struct event, side, FIELD_SIDE),
    FIELD(struct event, force, FIELD_TEXT),
    FIELD(struct event, at, FIELD_CELL));
/* clang-format on */

void event_add_to_json(cJSON *list, const struct setting *setting, const struct event *event)
{
    cJSON *json = json_add_object(list, NULL);

    for (const struct field *field = event_record.fields; field->name; field++)
        value_add_to_json(json, field->name, field_get(NULL, setting, field, event));
    EACH (fact, event->facts)
        value_add_to_json(json, fact.name, fact.value);
}

static void print_member(struct buffer *out, char before, const char *name, struct value value)
{
    if (value.type == VALUE_NONE)
        return;
    buffer_add_char(out, before);
    json_print_string(out, name);
    buffer_add_char(out, ':');
    value_print_json(out, value);
}

struct bytes events_print(struct arena *arena, const struct setting *setting, event_list events)
{
    struct buffer out = {.arena = arena};

    EACH (event, events) {
        for (const struct field *field = event_record.fields; field->name; field++)
            print_member(&out, field == event_record.fields ? '{' : ',', field->name,
                         field_get(arena, setting, field, event));
        EACH (fact, event->facts)
            print_member(&out, ',', fact.name, fact.value);
        buffer_add_text(&out, "}\n");
    }
    return buffer_bytes(&out);
}

static bool parse_event(struct reading *reading, const char *line, struct event *event)
{
    const cJSON *json = json_parse(reading->arena, line, reading->err);

    if (!json || !expect_object(json, "", reading->err))
        return false;
    for (const cJSON *item = json->child; item; item = item->next) {
        const struct field *field = record_field(&event_record, item->string);
        struct value value;

        if (!value_from_json(reading->arena, item, &value, reading->err) ||
            (field && !field_set(reading, field, event, value)))
            return fail_in(reading->err, "%s", item->string);
        if (!field)
            list_add(reading->arena, &event->facts, (struct fact){item->string, value});
    }
    return event->rule || fail(reading->err, "it has no rule");
}

bool events_parse(struct arena *arena, const struct setting *setting, const char *text,
                  event_list *events, struct error *err)
{
    struct reading reading = {arena, setting, err, .stored = true};
    text_list lines = text_lines(arena, text);

    for (int i = 0; i < lines.count; i++) {
        struct event *event = record_new(arena, &event_record);

        if (!parse_event(&reading, lines.at[i], event))
            return fail_in(err, "event %d", i + 1);
        list_add(arena, events, event);
    }
    return true;
}

const struct value *event_fact(const struct event *event, const char *name)
{
    for (int i = 0; i < event->facts.count; i++)
        if (text_equal(event->facts.at[i].name, name))
            return &event->facts.at[i].value;
    return NULL;
}

const char *event_text(const struct event *event, const char *name)
{
    const struct value *fact = event_fact(event, name);

    return fact ? fact->text : NULL;
}

int64_t event_number(const struct event *event, const char *name)
{
    const struct value *fact = event_fact(event, name);

    return fact ? fact->number : 0;
}

bool event_is_fight(const struct event *event)
{
    static const char *const rules[] = {"battle.odds",  "battle.naval", "battle.tabletop",
                                        "field.battle", "move.overrun", "naval.fire"};

    for (int i = 0; i < COUNT_OF(rules); i++)
        if (text_equal(event->rule, rules[i]))
            return event->at != NOWHERE && event_fact(event, "enemy");
    return false;
}
