/* An event's facts, as a reader wants them put. */
#include "report/dispatches.h"

#include "base/text.h"
#include "world/regroup.h"

struct scribe {
    struct arena *arena;
    const struct setting *setting;
    const char *surname;
};

fixed for_reading(fixed amount)
{
    const fixed tenth = FIXED_ONE / 10;

    return amount % (FIXED_ONE / 4) == 0 ? amount
                                         : MAX(tenth, (amount + tenth / 2) / tenth * tenth);
}

const char *chit_range(struct arena *arena, const struct intel_rules *rules, const char *chit)
{
    for (int i = 0; i < rules->chits.count; i++) {
        const char *most = fixed_text(arena, rules->chits.at[i].up_to);
        fixed below = i ? rules->chits.at[i - 1].up_to : 0;

        if (!text_equal(rules->chits.at[i].chit, chit))
            continue;
        if (i == rules->chits.count - 1)
            return arena_printf(arena, "over %s", fixed_text(arena, below));
        return i ? arena_printf(arena, "%s to %s", fixed_text(arena, below + FIXED_ONE), most)
                 : arena_printf(arena, "up to %s", most);
    }
    return "";
}

static const char *cell_name(const struct scribe *scribe, const char *label)
{
    int cell = map_find(&scribe->setting->map, text_lower(scribe->arena, label));

    return cell == NOWHERE ? label : setting_cell_name(scribe->arena, scribe->setting, cell);
}

static const char *cell_series(const struct scribe *scribe, const char *words, int left_off)
{
    text_list names = text_split(scribe->arena, words, ' ');

    names.count = MAX(0, names.count - left_off);
    for (int i = 0; i < names.count; i++)
        names.at[i] = cell_name(scribe, names.at[i]);
    return text_series(scribe->arena, names, " and ");
}

static void show_cell(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    json_add_text(data, fact.name, cell_name(scribe, fact.value.text));
}

static void show_cells(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    json_add_text(data, fact.name, cell_series(scribe, fact.value.text, 0));
}

static void show_path(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    show_cells(scribe, data, fact);
    json_add_text(data, "via", cell_series(scribe, fact.value.text, 1));
}

static void show_side(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    struct error unknown = {.arena = scribe->arena};
    int side;

    json_add_text(data, fact.name,
                  setting_find_side(scribe->setting, fact.value.text, &side, &unknown)
                      ? scribe->setting->sides.at[side].name
                      : fact.value.text);
}

/* Some rules have an amount under the same name, which is no text and never comes here. */
static void show_force(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    json_add_text(data, fact.name,
                  regroup_short_name(scribe->arena, scribe->surname, fact.value.text));
}

static void show_chit(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    json_add_text(data, fact.name, fact.value.text);
    json_add_text(data, "size",
                  chit_range(scribe->arena, &scribe->setting->rules.intel, fact.value.text));
}

void add_choice(struct arena *arena, cJSON *data, const char *name, const char *choice)
{
    char *flag = arena_printf(arena, "%s_%s", name, choice);

    for (char *c = flag; *c; c++)
        if (*c == '.' || *c == '-')
            *c = '_';
    json_add_text(data, name, choice);
    json_add_bool(data, flag, true);
}

static void show_choice(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    add_choice(scribe->arena, data, fact.name, fact.value.text);
}

/* The texts that a reader wants put otherwise than the engine records them. */
static const struct {
    const char *name;
    void (*show)(const struct scribe *scribe, cJSON *data, struct fact fact);
} showings[] = {
    {"from", show_cell},     {"to", show_cell},       {"better", show_cell},
    {"cells", show_cells},   {"path", show_path},     {"enemy", show_side},
    {"whose", show_side},    {"chit", show_chit},     {"cause", show_choice},
    {"result", show_choice}, {"reason", show_choice}, {"other", show_force},
    {"boarded", show_force}, {"landed", show_force},  {"flight", show_choice},
    {"kind", show_choice},
};

static void show_fact(const struct scribe *scribe, cJSON *data, struct fact fact)
{
    for (int i = 0; fact.value.text && i < COUNT_OF(showings); i++) {
        if (text_equal(showings[i].name, fact.name)) {
            showings[i].show(scribe, data, fact);
            return;
        }
    }
    if (fact.value.type == VALUE_FIXED)
        fact.value.number = for_reading(fact.value.number);
    value_add_to_json(data, fact.name, fact.value);
    if ((fact.value.type == VALUE_WHOLE || fact.value.type == VALUE_FIXED) && fact.value.number > 0)
        json_add_text(json_get(data, "plus"), fact.name, "+");
    if (fact.value.type == VALUE_WHOLE && fact.value.number == 1)
        json_add_bool(json_get(data, "one"), fact.name, true);
}

static const char *text_of(const struct event *event, const char *name)
{
    const struct value *fact = event_fact(event, name);

    return fact ? fact->text : NULL;
}

/* Whether the one unit that it tells of has the name of its force, or of the one that it forms. */
static bool is_namesake(const struct event *event)
{
    const char *unit = text_of(event, "unit");
    const char *units = text_of(event, "units");

    return unit ? text_equal(unit, event->force)
                : units && text_equal(units, text_of(event, "other"));
}

static void show_event(const struct scribe *scribe, cJSON *data, const struct event *event)
{
    json_add_bool(data, "namesake", is_namesake(event));
    json_add_text(data, "force", regroup_short_name(scribe->arena, scribe->surname, event->force));
    json_add_object(data, "plus");
    json_add_object(data, "one");
    if (event->at != NOWHERE)
        json_add_text(data, "at", setting_cell_name(scribe->arena, scribe->setting, event->at));
    EACH (fact, event->facts)
        show_fact(scribe, data, fact);
}

void dispatch_facts(struct arena *arena, const struct view *view, const struct event *event,
                    cJSON *data)
{
    struct scribe scribe = {arena, .setting = view->setting,
                            .surname = regroup_surname(arena, view->setting, view->side->id)};

    show_event(&scribe, data, event);
}
