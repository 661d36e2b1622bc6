#include "world/route.h"

#include "base/text.h"

#include <string.h>

static const char *const prefixes[] = {
    [STEP_FORAGE] = "forage:",
    [STEP_DEVASTATE] = "devastate:",
    [STEP_LAND] = "land:",
    [STEP_DROP] = "drop:",
};

/* A unit's id as one word. */
static void add_escaped(struct buffer *out, const char *id)
{
    for (; *id; id++) {
        if (*id == ' ' || *id == '%')
            buffer_printf(out, "%%%02X", (unsigned)*id);
        else
            buffer_add_char(out, *id);
    }
}

static const char *unescaped(struct arena *arena, const char *word)
{
    struct buffer out = {.arena = arena};

    for (; *word; word++) {
        bool space = text_starts(word, "%20");

        buffer_add_char(&out, (char)(space ? ' ' : *word));
        if (space || text_starts(word, "%25"))
            word += 2;
    }
    return buffer_text(&out);
}

const char *route_words(struct arena *arena, const struct map *map, step_list route)
{
    struct buffer out = {.arena = arena};

    EACH (step, route) {
        if (out.length)
            buffer_add_char(&out, ' ');
        if (step.kind == STEP_MARCH) {
            buffer_add_text(&out, map_label(map, step.cell));
            continue;
        }
        buffer_add_text(&out, prefixes[step.kind]);
        if (step.kind == STEP_DROP)
            add_escaped(&out, step.unit);
        else
            fixed_print(&out, step.points);
        if (step.kind == STEP_LAND)
            buffer_printf(&out, ":%s", map_label(map, step.cell));
    }
    return buffer_text(&out);
}

/* `rest` is what follows the prefix. */
static bool read_pause(struct arena *arena, const struct map *map, const char *rest,
                       struct step *step)
{
    if (step->kind == STEP_DROP) {
        step->unit = unescaped(arena, rest);
        return *step->unit;
    }
    if (step->kind == STEP_LAND) {
        const char *colon = strchr(rest, ':');

        step->cell = colon ? map_find(map, text_lower(arena, colon + 1)) : NOWHERE;
        if (step->cell == NOWHERE)
            return false;
        rest = arena_copy(arena, rest, (size_t)(colon - rest));
    }
    return fixed_parse(rest, &step->points) && step->points > 0;
}

static bool step_from_word(struct arena *arena, const struct map *map, const char *word,
                           struct step *step)
{
    for (int kind = STEP_FORAGE; kind < COUNT_OF(prefixes); kind++) {
        if (text_starts(word, prefixes[kind])) {
            *step = (struct step){.kind = (enum step_kind)kind, .cell = NOWHERE};
            return read_pause(arena, map, word + strlen(prefixes[kind]), step);
        }
    }
    *step = (struct step){.kind = STEP_MARCH, .cell = map_find(map, text_lower(arena, word))};
    return step->cell != NOWHERE;
}

bool route_from_words(struct arena *arena, const struct map *map, const char *words,
                      step_list *route, struct error *err)
{
    text_list parts = text_split(arena, words, ' ');

    *route = (step_list){0};
    EACH (word, parts) {
        struct step step;

        if (!step_from_word(arena, map, word, &step))
            return fail(err, "\"%s\" is no step of a route", word);
        list_add(arena, route, step);
    }
    return true;
}

int route_end(step_list route, int start)
{
    EACH (step, route)
        if (step.kind == STEP_MARCH)
            start = step.cell;
    return start;
}

int route_next_cell(step_list route)
{
    EACH (step, route)
        if (step.kind != STEP_DROP)
            return step.kind == STEP_MARCH ? step.cell : NOWHERE;
    return NOWHERE;
}

int route_landing(step_list route)
{
    EACH (step, route)
        if (step.kind == STEP_LAND)
            return step.cell;
    return NOWHERE;
}
