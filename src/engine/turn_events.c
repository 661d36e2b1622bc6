/* The part of turn.h that records what happens. */
#include "engine/turn.h"

#include "base/text.h"

/* The rule that says when an order cannot be carried out. The first row that fits counts. */
static const struct {
    const char *order;  /* or NULL for any */
    const char *reason; /* likewise */
    const char *rule;
} lapse_causes[] = {
    {NULL, "gone", "order.lapse"},
    {NULL, "fleet", "move.sea"},
    {"MOVE", "besieged", "city.walls"},
    {"MOVE", "troops", "unit.regroup"},
    {"FORCEMARCH", NULL, "move.force-march"},
    {"EVADE", NULL, "move.evade"},
    {"EMBARK", NULL, "move.sea"},
    {"OPERATIONS", NULL, "march.operations"},
    {"SPY", NULL, "intel.operation"},
    {"DROP", "chief", "army.reorganise"},
    {"REJOIN", NULL, "unit.detach"},
    {"DEPOT", "stock", "line.supply"},
    {"DEPOT", "full", "line.supply"},
    {"DEPOT", "enemy", "line.supply"},
    {"DEPOT", NULL, "supply.depot"},
    {"LOAD", NULL, "supply.train"},
    {"DEVASTATE", NULL, "supply.devastate"},
    {"RECRUIT", NULL, "unit.recruit"},
    {"REFIT", NULL, "unit.refit"},
    {"SALLY", NULL, "city.walls"},
    {"SUMMON", NULL, "city.summon"},
    {"BESIEGE", NULL, "city.siege"},
    {"ASSAULT", NULL, "city.siege"},
    {"PILLAGE", NULL, "city.pillage"},
    {"DONATIVE", NULL, "morale.donative"},
    {NULL, "units", "unit.regroup"},
};

static const char *lapse_cause(const char *order, const char *reason)
{
    for (int i = 0; i < COUNT_OF(lapse_causes); i++)
        if ((!lapse_causes[i].order || text_equal(lapse_causes[i].order, order)) &&
            (!lapse_causes[i].reason || text_equal(lapse_causes[i].reason, reason)))
            return lapse_causes[i].rule;
    return "order.lapse";
}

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

struct event *side_lapse_event(struct turn *turn, int side, int at, const char *order,
                               const char *reason)
{
    struct event *event = side_event(turn, "order.lapse", side, at);

    note(turn, event, "order", value_text(order));
    note(turn, event, "reason", value_text(reason));
    note(turn, event, "cause", value_text(lapse_cause(order, reason)));
    return event;
}

struct event *lapse_event(struct turn *turn, const struct marcher *marcher, const char *order,
                          const char *reason)
{
    struct event *event =
        side_lapse_event(turn, marcher->force->side, marcher->force->at, order, reason);

    event->force = marcher->force->id;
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

void note_modified_roll(struct turn *turn, struct event *event, int roll, int modifier)
{
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "modifier", value_whole(modifier));
    note(turn, event, "total", value_whole(roll + modifier));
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
