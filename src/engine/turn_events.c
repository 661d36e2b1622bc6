/* The part of turn.h that records what happens. */
#include "engine/turn.h"

struct event *side_event(struct turn *turn, const char *rule, int side, int at)
{
    struct event *event = NEW(turn->world->arena, struct event);

    *event = (struct event){.rule = rule, .segment = turn->segment, .side = side, .at = at};
    list_add(turn->world->arena, &turn->world->events, event);
    return event;
}

struct event *force_event(struct turn *turn, const char *rule, const struct marcher *marcher)
{
    struct event *event = side_event(turn, rule, marcher->force->side, marcher->force->at);

    event->force = marcher->force->id;
    return event;
}

struct event *unit_event(struct turn *turn, const char *rule, const struct marcher *marcher,
                         const struct unit *unit)
{
    struct event *event = force_event(turn, rule, marcher);

    note(turn, event, "unit", value_text(unit->id));
    return event;
}

struct event *lapse_event(struct turn *turn, const struct marcher *marcher, const char *order,
                          const char *reason)
{
    struct event *event = force_event(turn, "order.lapse", marcher);

    note(turn, event, "order", value_text(order));
    note(turn, event, "reason", value_text(reason));
    return event;
}

void note(struct turn *turn, struct event *event, const char *name, struct value value)
{
    if (value.type == VALUE_NONE)
        return;
    if (value.text)
        value.text = arena_strdup(turn->world->arena, value.text);
    list_add(turn->world->arena, &event->facts, (struct fact){name, value});
}

void note_cell(struct turn *turn, struct event *event, const char *name, int cell)
{
    note(turn, event, name, value_text(map_label(turn->map, cell)));
}

void note_cells(struct turn *turn, struct event *event, const char *name, int_list cells)
{
    struct buffer words = {.arena = turn->arena};

    EACH (cell, cells) {
        if (words.length)
            buffer_add_char(&words, ' ');
        buffer_add_text(&words, map_label(turn->map, cell));
    }
    note(turn, event, name, value_words(buffer_text(&words)));
}

void note_side(struct turn *turn, struct event *event, const char *name, int side)
{
    note(turn, event, name, value_text(setting_side_id(turn->world->setting, side)));
}

void note_if(struct turn *turn, struct event *event, const char *name, bool truth)
{
    if (truth)
        note(turn, event, name, value_bool(true));
}

void note_amount(struct turn *turn, struct event *event, const char *name, fixed amount)
{
    if (amount)
        note(turn, event, name, value_fixed(amount));
}
