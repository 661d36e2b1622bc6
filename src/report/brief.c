#include "report/brief.h"

#include "base/text.h"
#include "report/dispatches.h"
#include "world/brigade.h"
#include "world/ground.h"

#include <string.h>

static bool is_awaited(const struct event *event, int at)
{
    return event->at == at && event_fact(event, "awaited");
}

/* The first of the side's events of the battle has all that it sees. */
static const struct event *first_event(const struct view *view, int at)
{
    event_list events = view->side->events;
    int i = 0;

    while (!is_awaited(events.at[i], at))
        i++;
    return events.at[i];
}

const struct scene *brief_scene(struct arena *arena, const struct view *view, int at)
{
    const struct event *event = first_event(view, at);

    return event_fact(event, "pieces") ? scene_of(arena, view, event) : NULL;
}

/* What the field has beside open ground, for a reader with no picture. */
static const char *features_of(struct arena *arena, const struct setting *setting, int at)
{
    int spots[GROUND_KINDS] = {0};
    text_list features = {0};
    struct ground ground;

    ground_lay(&setting->rules.field, &setting->map, at, &ground);
    EACH_SPOT (spot)
        spots[ground.at[spot].kind]++;
    for (enum ground_kind kind = GROUND_OPEN; kind < GROUND_KINDS; kind++)
        if (spots[kind])
            list_add(arena, &features,
                     arena_printf(arena, "%d %s", spots[kind], ground_names[kind]));
    return text_series(arena, features, " and ");
}

void brief_describe_ground(struct arena *arena, const struct view *view, int at, cJSON *data)
{
    const struct setting *setting = view->setting;
    const struct cell *cell = &setting->map.cells[at];
    const struct event *event = first_event(view, at);

    dispatch_facts(arena, view, event, data);
    cJSON_DeleteItemFromObjectCaseSensitive(data, "pieces");
    json_add_text(data, "side", setting->sides.at[view->side->id].name);
    json_add_text(data, "date", report_date(arena, setting, view->turn));
    json_add_int(data, "segment", event->segment);
    json_add_bool(data, "winter", setting_season(setting, view->turn) == WINTER);
    json_add_text(data, "terrain", cell->terrain->name);
    json_add_bool(data, "road", cell->road);
    json_add_text(data, "place", cell->place ? cell->place->id : NULL);
    if (rules_have_field(&setting->rules))
        json_add_text(data, "features", features_of(arena, setting, at));
    else
        json_add_int(data, "defence", cell->terrain->defence);
}

static void add_condition(const struct rules *rules, const struct unit *unit, cJSON *json)
{
    json_add_int(json, "quality", unit->quality);
    json_add_int(json, "morale", unit->morale);
    json_add_int(json, "experience", unit->experience);
    json_add_int(json, "fatigue", unit->fatigue);
    json_add_bool(json, "armed", unit->ammo >= 0);
    json_add_int(json, "ammo", MAX(0, unit->ammo));
    json_add_bool(json, "unsupplied", !unit_has_supply(rules, unit));
}

/* Where a scene has it, since units move on when a segment's battles are over. */
static const char *spot_in(struct arena *arena, const struct index *pieces, const struct unit *unit)
{
    char *word = arena_strdup(arena, unit->id);

    for (char *space = word; (space = strchr(space, ' '));)
        *space = '_';
    return index_get(pieces, word);
}

static void add_unit(struct arena *arena, const struct rules *rules, const struct index *pieces,
                     const struct unit *unit, cJSON *units)
{
    cJSON *json = json_add_object(units, NULL);

    json_add_text(json, "id", unit->id);
    json_add_text(json, "type", unit->type->name);
    json_add_bool(json, "half", unit->half);
    json_add_int(json, "men", unit->men);
    json_add_int(json, "guns", MAX(0, unit->guns));
    json_add_fixed(json, "strength", unit->men ? 0 : for_reading(unit_strength(unit)));
    json_add_int(json, "rating", unit->rating);
    json_add_bool(json, "shattered", unit->status == STATUS_SHATTERED);
    json_add_bool(json, "besieged", unit->besieged);
    json_add_text(json, "spot", spot_in(arena, pieces, unit));
    if (rules_have_brigades(rules))
        add_condition(rules, unit, json_add_object(json, "condition"));
}

static void add_force(struct arena *arena, const struct rules *rules, const struct index *pieces,
                      const struct force *force, cJSON *forces)
{
    cJSON *json = json_add_object(forces, NULL);
    cJSON *units = json_add_array(json, "units");
    int64_t men = 0;

    EACH (unit, force->units) {
        add_unit(arena, rules, pieces, unit, units);
        men += unit->men;
    }
    json_add_text(json, "id", force->id);
    json_add_fixed(json, "strength", for_reading(force_strength(force)));
    json_add_fixed(json, "stacking", for_reading(force_stacking(force)));
    json_add_int(json, "men", men);
    json_add_int(json, "attrition", force->attrition);
    json_add_bool(json, "short_rations", force->short_rations);
    json_add_bool(json, "within", force->within);
}

void brief_add_army(struct arena *arena, const struct view *view, int at, cJSON *armies)
{
    const struct scene *scene = brief_scene(arena, view, at);
    cJSON *json = json_add_object(armies, NULL);
    cJSON *forces = json_add_array(json, "forces");
    struct index engaged = {0};
    struct index pieces = {0};

    EACH (event, view->side->events)
        if (is_awaited(event, at))
            index_put(arena, &engaged, event->force, event);
    for (int i = 0; scene && i < scene->pieces.count; i++)
        index_put(arena, &pieces, scene->pieces.at[i].id, spot_label(scene->pieces.at[i].spot));
    EACH (force, view->side->forces)
        if (index_get(&engaged, force->id))
            add_force(arena, &view->setting->rules, &pieces, force, forces);
    json_add_text(json, "side", view->setting->sides.at[view->side->id].name);
    json_add_bool(json, "attacking", event_number(first_event(view, at), "attacking"));
    json_add_int(json, "military", view->side->morale[MILITARY]);
}

static const char *arms_against(struct arena *arena, const struct side *side,
                                const struct scene *scene)
{
    int counts[ARMS] = {0};
    text_list arms = {0};

    EACH (piece, scene->pieces)
        counts[piece.arm] += side_standing(side, piece.side) == HOSTILE;
    for (enum arm arm = ARM_INFANTRY; arm < ARMS; arm++)
        if (counts[arm])
            list_add(
                arena, &arms,
                arena_printf(arena, "%d %s", counts[arm], arm == ARM_HQ ? "HQ" : arm_names[arm]));
    return text_series(arena, arms, " and ");
}

void brief_describe_foe(struct arena *arena, const struct view *view, int at, cJSON *data)
{
    const struct sighting *sighting = side_sighting(view->side, at);
    const struct scene *scene = brief_scene(arena, view, at);
    cJSON *foe = json_add_object(data, "foe");

    json_add_fixed(foe, "estimate", sighting ? for_reading(sighting->estimate) : 0);
    json_add_text(foe, "arms", scene ? arms_against(arena, view->side, scene) : NULL);
}
