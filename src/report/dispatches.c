#include "report/dispatches.h"

#include "base/text.h"
#include "world/regroup.h"

#include <string.h>

struct scribe {
    struct arena *arena;
    const struct templates *templates;
    const struct view *view;
    const char *surname;
    struct error *err;
};

void paragraph_add(struct buffer *paragraph, const char *text)
{
    text_list lines = text_lines(paragraph->arena, text);

    EACH (line, lines) {
        const char *words = text_trim(paragraph->arena, line);

        if (*words && paragraph->length)
            buffer_add_char(paragraph, ' ');
        buffer_add_text(paragraph, words);
    }
}

/* What is told of one unit, below its force's paragraph. */
struct detail {
    const char *unit;
    text_list phrases;
};

struct paragraph {
    struct buffer text;
    const char *force;
    LIST(struct detail *) details;
    struct index by_unit;
    struct index rules; /* that it has told of */
};

static void add_detail(struct arena *arena, struct paragraph *paragraph, const char *unit,
                       const char *phrase)
{
    struct detail *detail = index_get(&paragraph->by_unit, unit);

    if (!detail) {
        detail = NEW(arena, struct detail);
        detail->unit = unit;
        index_put(arena, &paragraph->by_unit, unit, detail);
        list_add(arena, &paragraph->details, detail);
    }
    list_add(arena, &detail->phrases, phrase);
}

static bool tell(const struct scribe *scribe, const struct event *event,
                 struct paragraph *paragraph)
{
    struct arena *arena = scribe->arena;
    const char *name = arena_printf(arena, "events/%s", event->rule);
    const struct value *unit = event_fact(event, "unit");

    /* The presets share one template, unless the host gives one its own. */
    if (text_starts(event->rule, PRESET_PREFIX) && !templates_have(scribe->templates, name))
        name = "parts/rally";
    if (!templates_have(scribe->templates, name))
        return true;

    cJSON *data = json_object(arena);

    json_add_text(data, "rule", event->rule);
    json_add_bool(data, "first", !paragraph->text.length);
    json_add_bool(data, "again", index_get(&paragraph->rules, event->rule));
    dispatch_facts(arena, scribe->view, event, data);

    const char *text = templates_render(arena, scribe->templates, name, data, scribe->err);
    size_t before = paragraph->text.length;

    if (!text)
        return false;
    text += strspn(text, " \r\n");
    if (unit && unit->text && text_starts(text, "- ")) {
        struct buffer phrase = {.arena = arena};

        paragraph_add(&phrase, text + 2);
        add_detail(arena, paragraph, unit->text, buffer_text(&phrase));
    } else {
        paragraph_add(&paragraph->text, text);
    }
    if (paragraph->text.length > before)
        index_put(arena, &paragraph->rules, event->rule, event);
    return true;
}

static int by_unit(const void *a, const void *b)
{
    return strcmp((*(struct detail *const *)a)->unit, (*(struct detail *const *)b)->unit);
}

/* Each unit's details are a line of their own. */
static const char *finish(const struct scribe *scribe, struct paragraph *paragraph)
{
    struct buffer *text = &paragraph->text;

    if (!text->length && paragraph->details.count && paragraph->force)
        buffer_printf(text,
                      "%s:", regroup_short_name(scribe->arena, scribe->surname, paragraph->force));
    list_sort(&paragraph->details, by_unit);
    EACH (detail, paragraph->details)
        buffer_printf(text, "%s- %s %s.", text->length ? "\n" : "", detail->unit,
                      text_join(scribe->arena, detail->phrases, "; "));
    return buffer_text(text);
}

/* A paragraph for each force, one for what befell the side as a whole, and one for sightings. */
static bool tell_segment(const struct scribe *scribe, event_list events, int segment,
                         struct arena *kept, passage_list *passages)
{
    struct arena *arena = scribe->arena;
    struct paragraph general = {.text.arena = arena};
    struct paragraph sightings = {.text.arena = arena};
    LIST(struct paragraph *) paragraphs = {0};
    struct index by_force = {0};

    EACH (event, events) {
        if (event->segment != segment)
            continue;

        struct paragraph *rest = event_fact(event, "chit") ? &sightings : &general;
        struct paragraph *paragraph = event->force ? index_get(&by_force, event->force) : rest;

        if (!paragraph) {
            paragraph = NEW(arena, struct paragraph);
            *paragraph = (struct paragraph){{.arena = arena}, .force = event->force};
            index_put(arena, &by_force, event->force, paragraph);
            list_add(arena, &paragraphs, paragraph);
        }
        if (!tell(scribe, event, paragraph))
            return false;
    }
    list_add(arena, &paragraphs, &general);
    list_add(arena, &paragraphs, &sightings);
    EACH (paragraph, paragraphs) {
        const char *text = finish(scribe, paragraph);

        if (*text)
            list_add(kept, passages,
                     (struct passage){arena_strdup(kept, text), paragraph->force, segment});
    }
    return true;
}

bool dispatches_write(struct arena *arena, const struct templates *templates,
                      const struct view *view, passage_list *paragraphs, struct error *err)
{
    struct scribe scribe = {arena_new(), templates, view, .err = err};
    bool written = true;

    scribe.surname = regroup_surname(scribe.arena, view->setting, view->side->id);
    for (int segment = OPENING; written && view->turn && segment <= CLOSE; segment++)
        written = tell_segment(&scribe, view->side->events, segment, arena, paragraphs);
    arena_free(scribe.arena);
    return written;
}
