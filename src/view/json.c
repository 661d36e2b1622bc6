/* A view as JSON. What is stored comes from the field tables, and what follows from it is added. */
#include "view/view.h"

#include "world/army.h"
#include "world/brigade.h"
#include "world/stands.h"

enum { VIEW_FORMAT = 1 };

struct writer {
    struct arena *arena;
    const struct view *view;
    const struct setting *setting;
    cJSON *sides;
    cJSON *forces;
    cJSON *units;
    cJSON *depots;
    cJSON *reinforcements;
    cJSON *works;          /* NULL under rules with no field */
    struct index holdings; /* of the sides that are known in full, by cell */
};

static void add_fields(const struct writer *writer, cJSON *json, const struct record *record,
                       const void *row)
{
    for (const struct field *field = record->fields; field->name; field++) {
        if (field->flags & FIELD_KEY)
            continue;

        struct value value = field_get(writer->arena, writer->setting, field, row);

        if (!(field->flags & FIELD_QUIET) || !field_is_usual(field, value))
            value_add_to_json(json, field->name, value);
    }
}

static const char *label(const struct writer *writer, int cell)
{
    return map_label(&writer->setting->map, cell);
}

static void add_side_id(const struct writer *writer, cJSON *json, const char *key, int side)
{
    if (side != NOBODY)
        json_add_text(json, key, setting_side_id(writer->setting, side));
}

static void add_reinforcement(const struct writer *writer, const struct force *force)
{
    cJSON *json = json_add_object(writer->reinforcements, force->id);

    add_side_id(writer, json, "side", force->side);
    json_add_text(json, "at", label(writer, force->at));
    json_add_int(json, "arrives", force->arrives);
    json_add_fixed(json, "stacking", force_stacking(force));
    json_add_fixed(json, "strength", force_strength(force));
}

/* Where the rules keep these, they are given even while they have their usual values. */
static void add_condition(const struct writer *writer, cJSON *json, const struct unit *unit)
{
    static const char *const keys[] = {"status", "fatigue", "unsupplied", "source", "comms"};

    for (int i = 0; i < COUNT_OF(keys); i++)
        if (!json_get(json, keys[i]))
            value_add_to_json(json, keys[i],
                              field_get(writer->arena, writer->setting,
                                        record_field(&unit_record, keys[i]), unit));
}

static void add_station(cJSON *json, const struct unit *unit)
{
    if (unit->spot && !json_get(json, "facing"))
        json_add_text(json, "facing", direction_names[unit->facing]);
    if (!json_get(json, "besieged"))
        json_add_bool(json, "besieged", false);
}

static void add_harness(const struct melee_rules *rules, cJSON *json, const struct unit *unit)
{
    json_add_int(json, "stands", unit_stands(unit));
    json_add_text(json, "troop", troop_type_names[unit_troop_type(unit)]);
    json_add_bool(json, "worn", unit_is_worn(rules, unit));
    if (!unit->fatigue_points)
        json_add_int(json, "fatigue_points", 0);
}

static void add_force(const struct writer *writer, const struct force *force)
{
    const struct rules *rules = &writer->setting->rules;
    cJSON *json = json_add_object(writer->forces, force->id);

    add_fields(writer, json, &force_record, force);
    if (!force->banked)
        cJSON_DeleteItemFromObjectCaseSensitive(json, "heading");
    json_add_fixed(json, "stacking", force_stacking(force));
    json_add_fixed(json, "strength", force_strength(force));
    json_add_int(json, "speed", force_speed(&rules->move, force));
    if (rules_have_armies(rules) && army_chief(force))
        json_add_text(json, "hq", army_chief(force)->id);
    EACH (unit, force->units) {
        json = json_add_object(writer->units, unit->id);
        add_fields(writer, json, &unit_record, unit);
        json_add_text(json, "at", label(writer, force->at));
        if (force->besieged && force->within)
            json_add_bool(json, "besieged", true);
        if (rules_have_field(rules))
            add_station(json, unit);
        if (rules_have_melee(rules) && unit_stands(unit))
            add_harness(&rules->melee, json, unit);
        if (unit_supply_room(rules, unit) && !unit->supply)
            json_add_int(json, "supply", 0);
        if (rules_have_brigades(rules))
            add_condition(writer, json, unit);
        if (rules->demoralization.die && !json_get(json, "status"))
            json_add_text(json, "status", status_names[unit->status]);
    }
}

static void add_incidents(const struct writer *writer, cJSON *json, const struct side *side)
{
    cJSON *summoned = json_add_object(json, "summoned");
    cJSON *pillaged = json_add_object(json, "pillaged");

    EACH (incident, side->incidents)
        json_add_int(incident->kind == INCIDENT_SUMMONS ? summoned : pillaged,
                     label(writer, incident->at), incident->turn);
}

static void add_works(const struct writer *writer, const struct side *side)
{
    EACH (work, side->works) {
        cJSON *json = json_add_object(writer->works, NULL);

        for (const struct field *field = work_record.fields; field->name; field++)
            value_add_to_json(json, field->name, field_get(NULL, writer->setting, field, work));
    }
}

static void add_regions(const struct writer *writer, cJSON *regions)
{
    EACH (known, writer->view->regions) {
        cJSON *json = json_add_object(regions, known.region->id);

        add_side_id(writer, json, "owner", known.holder);
        if (known.pillaged_until > writer->view->turn)
            json_add_int(json, "pillaged_until", known.pillaged_until);
    }
}

static void add_side(struct writer *writer, const struct side *side, int points)
{
    cJSON *json = json_add_object(writer->sides, setting_side_id(writer->setting, side->id));
    cJSON *morale = json_add_object(json, "morale");
    cJSON *history = json_add_array(json, "history");
    cJSON *relations = json_add_object(json, "relations");
    const struct will_rules *will = &writer->setting->rules.demoralization.will;

    for (int track = 0; track < MORALE_TRACKS; track++)
        json_add_int(morale, morale_track_names[track], side->morale[track]);
    if (will->modifier)
        json_add_text(json, "will", national_will_name(will, side->morale[POLITICAL]));
    EACH (change, side->history)
        add_fields(writer, json_add_object(history, NULL), &morale_change_record, change);
    for (int other = 0; side->relations.used && other < writer->setting->sides.count; other++)
        if (other != side->id && side_standing(side, other) != HOSTILE)
            json_add_text(relations, setting_side_id(writer->setting, other),
                          standing_names[side_standing(side, other)]);
    json_add_int(json, "points", points);
    json_add_text(json, "result", result_names[side->result]);
    if (writer->setting->money)
        json_add_fixed(json, "treasury", side->treasury);
    if (writer->setting->rules.laurels.land) {
        json_add_fixed(json, "laurels", side->laurels);
        json_add_fixed(json, "yielded", side->yielded);
    }
    add_incidents(writer, json, side);
    if (writer->works)
        add_works(writer, side);
    EACH (holding, side->holdings)
        index_put_number(writer->arena, &writer->holdings, holding->place->at, holding);
    EACH (force, side->forces)
        add_force(writer, force);
    EACH (force, side->awaited)
        add_reinforcement(writer, force);
    EACH (depot, side->depots)
        add_fields(writer, json_add_object(writer->depots, label(writer, depot->at)), &depot_record,
                   depot);
}

static void add_places(const struct writer *writer, cJSON *places)
{
    place_list listed = view_places(writer->arena, writer->view);

    EACH (place, listed) {
        struct known_place known = view_place(writer->view, place);
        const struct holding *holding = index_get_number(&writer->holdings, place->at);
        cJSON *json = json_add_object(places, place->id);

        json_add_text(json, "at", label(writer, place->at));
        if (holding)
            add_fields(writer, json, &holding_record, holding);
        else
            add_side_id(writer, json, "owner", known.owner);
        if (known.known && writer->view->side)
            json_add_int(json, "seen", known.seen);
    }
}

static void add_sightings(const struct writer *writer, cJSON *contacts, const struct side *side)
{
    EACH (sighting, side->sightings) {
        const char *at = label(writer, sighting->at);

        if (sighting->chit) {
            cJSON *json = json_add_object(contacts, at);

            json_add_text(json, "chit", sighting->chit);
            add_side_id(writer, json, "side", sighting->whose);
            json_add_int(json, "seen", sighting->seen);
            if (sighting->estimate)
                json_add_fixed(json, "estimate", sighting->estimate);
        }
        if (sighting->depot_owner != NOBODY) {
            cJSON *json = json_add_object(writer->depots, at);

            add_side_id(writer, json, "side", sighting->depot_owner);
            json_add_int(json, "seen", sighting->seen);
        }
    }
}

static void add_identified(const struct writer *writer, cJSON *json, const struct side *side)
{
    const struct rules *rules = &writer->setting->rules;

    if (!rules->armies.conceal && !rules->recon.die)
        return;
    json = json_add_object(json, "identified");
    EACH (known, side->identified)
        add_fields(writer, json_add_object(json, known->id), &identified_record, known);
}

static void add_tracks(const struct writer *writer, cJSON *tracks)
{
    EACH (track, writer->view->tracks) {
        cJSON *json = json_add_object(tracks, label(writer, track.at));

        add_side_id(writer, json, "owner", track.owner);
        if (track.wrecked)
            json_add_bool(json, "wrecked", true);
        if (writer->view->side)
            json_add_int(json, "seen", track.seen);
    }
}

cJSON *view_json(struct arena *arena, const struct view *view)
{
    struct writer writer = {.arena = arena, .view = view, .setting = view->setting};
    struct date date = setting_date(view->setting, view->turn + 1);
    cJSON *json = json_object(arena);

    json_add_int(json, "format", VIEW_FORMAT);
    json_add_int(json, "turn", view->turn);
    json_add_bool(json, "ended", view->ended);
    if (view->side)
        add_side_id(&writer, json, "side", view->side->id);

    cJSON *next = json_add_object(json, "next");

    json_add_int(next, "year", date.year);
    json_add_int(next, "month", date.month);
    writer.sides = json_add_object(json, "sides");
    writer.forces = json_add_object(json, "forces");
    writer.units = json_add_object(json, "units");
    writer.reinforcements = json_add_object(json, "reinforcements");
    writer.depots = json_add_object(json, "depots");
    if (rules_have_field(&view->setting->rules))
        writer.works = json_add_array(json, "works");
    for (int i = 0; i < view->sides.count; i++)
        add_side(&writer, view->sides.at[i], view->points.at[i]);
    add_places(&writer, json_add_object(json, "places"));
    add_regions(&writer, json_add_object(json, "regions"));
    if (view->setting->map.track.count)
        add_tracks(&writer, json_add_object(json, "tracks"));

    cJSON *devastated = json_add_array(json, "devastated");
    cJSON *dissolved = json_add_array(json, "dissolved");
    cJSON *offering = json_add_array(json, "offering_draw");

    EACH (cell, view->devastated)
        json_add_text(devastated, NULL, label(&writer, cell));
    EACH (side, view->dissolved)
        add_side_id(&writer, dissolved, NULL, side);
    EACH (side, view->offering)
        add_side_id(&writer, offering, NULL, side);
    if (view->side) {
        add_sightings(&writer, json_add_object(json, "contacts"), view->side);
        add_identified(&writer, json, view->side);

        cJSON *events = json_add_array(json, "events");

        EACH (event, view->side->events)
            event_add_to_json(events, view->setting, event);
    }
    return json;
}
