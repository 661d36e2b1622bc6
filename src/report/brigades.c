/* The condition of a force's brigades, and what each draws on. */
#include "report/writer.h"

#include "base/text.h"
#include "report/dispatches.h"
#include "world/army.h"
#include "world/brigade.h"
#include "world/stands.h"

static void add_lines(const struct writer *writer, cJSON *json, const struct unit *unit)
{
    json_add_bool(json, "from_city", unit->source == SOURCE_CITY);
    json_add_bool(json, "from_depot", unit->source == SOURCE_DEPOT);
    json_add_bool(json, "from_corps", unit->source == SOURCE_CORPS && !unit_is_corps_hq(unit));
    json_add_bool(json, "from_stock", unit->source == SOURCE_CORPS && unit_is_corps_hq(unit));
    json_add_bool(json, "from_ships", unit->source == SOURCE_SHIPS);
    if (unit->source_at != NOWHERE)
        add_cell(writer, json, "source", unit->source_at);
    json_add_int(json, "unsupplied", unit->unsupplied);
    json_add_bool(json, "living_off_land", unit->foraging);
    json_add_bool(json, "comms", unit->comms);
    json_add_fixed(json, "stock", for_reading(unit->supply));
    json_add_fixed(json, "stock_room", unit_supply_room(&writer->setting->rules, unit));
    json_add_bool(json, "provisions", unit->supply && unit->provisions);
}

/* The work on its spot that faces each way, as "N 2 and SE 1". */
static const char *works_under(const struct writer *writer, int cell, int spot)
{
    text_list works = {0};

    EACH (work, writer->side->works)
        if (work->at == cell && work->spot == spot)
            list_add(
                writer->arena, &works,
                arena_printf(writer->arena, "%s %d", direction_names[work->facing], work->level));
    return text_series(writer->arena, works, " and ");
}

static void add_station(const struct writer *writer, cJSON *json, const struct force *force,
                        const struct unit *unit)
{
    const struct instructions *told = &unit->told;

    json_add_text(json, "spot", spot_label(unit->spot));
    json_add_text(json, "facing", direction_names[unit->facing]);
    json_add_text(json, "works", works_under(writer, force->at, unit->spot));
    json_add_text(json, "attitude", unit->attitude ? attitude_names[unit->attitude] : NULL);
    json_add_int(json, "rank", unit->rank);
    json_add_text(json, "post", told->post == unit->spot ? NULL : spot_label(told->post));
    json_add_text(json, "aim", spot_label(told->aim));
    json_add_bool(json, "digging", told->build);
    json_add_bool(json, "shut_in", unit->besieged);
}

/* Whether quality, morale, experience, fatigue or ammunition can decide anything. */
static bool shows_condition(const struct rules *rules)
{
    return (rules_have_field(rules) && !rules_have_melee(rules)) || rules->brigades.fatigue.spent ||
           rules->lines.dissolve.turns || rules->brigades.experience.battle;
}

static void add_harness(const struct melee_rules *rules, cJSON *json, const struct unit *unit)
{
    json_add_int(json, "stands", unit_stands(unit));
    json_add_text(json, "troop", troop_type_names[unit_troop_type(unit)]);
    json_add_text(json, "class", morale_class_names[unit_morale_class(rules, unit)]);
    json_add_bool(json, "dismounted", unit_is_dismounted(unit));
    json_add_int(json, "fatigue_points", unit->fatigue_points);
    json_add_bool(json, "worn", unit_is_worn(rules, unit));
}

static bool are_fed_alike(const struct force *force)
{
    const struct unit *first = force->units.at[0];

    EACH (unit, force->units)
        if (unit->source != first->source || unit->source_at != first->source_at ||
            unit->unsupplied != first->unsupplied || unit->foraging != first->foraging ||
            unit->comms != first->comms || (unit->source == SOURCE_CORPS && unit_is_corps_hq(unit)))
            return false;
    return true;
}

void write_brigades(const struct writer *writer, cJSON *json, const struct force *force)
{
    const struct rules *rules = &writer->setting->rules;

    if (!(rules_have_brigades(rules) || rules_have_melee(rules)) || force_is_fleet(force))
        return;

    cJSON *brigades = json_add_array(json, "brigades");
    bool hungry = false;
    bool unarmed = false;

    json_add_bool(json, "by_brigade", true);
    add_force_name(writer, json, "rejoining", force->task == TASK_REJOIN ? force->parent : NULL);
    /* Where no ammunition hangs on it, one source for all is told once. */
    if (rules_have_lines(rules) && !shows_condition(rules) && force->units.count > 1 &&
        are_fed_alike(force))
        add_lines(writer, json_add_object(json, "all_alike"), force->units.at[0]);
    EACH (unit, force->units) {
        cJSON *brigade = json_add_object(brigades, NULL);

        json_add_text(brigade, "id", unit->id);
        json_add_text(brigade, "type", unit->type->name);
        json_add_int(brigade, "men", unit->men);
        json_add_text(brigade, "class",
                      unit->training && !unit_is_fortification(unit) ? class_names[unit->training]
                                                                     : NULL);
        json_add_bool(brigade, "shaken", unit->status == STATUS_DEMORALIZED);
        json_add_bool(brigade, "graded", shows_condition(rules));
        json_add_int(brigade, "guns", MAX(0, unit->guns));
        json_add_int(brigade, "rating", unit->rating);
        json_add_int(brigade, "quality", unit->quality);
        json_add_int(brigade, "morale", unit->morale);
        json_add_int(brigade, "experience", unit->experience);
        json_add_int(brigade, "fatigue", unit->fatigue);
        json_add_bool(brigade, "armed", unit->ammo >= 0);
        json_add_int(brigade, "ammo", MAX(0, unit->ammo));
        json_add_int(brigade, "deserters", unit->deserters);
        json_add_bool(brigade, "shattered", unit->status == STATUS_SHATTERED);
        if (rules_have_melee(rules) && unit_stands(unit))
            add_harness(&rules->melee, json_add_object(brigade, "harness"), unit);
        if (rules_have_field(rules))
            add_station(writer, json_add_object(brigade, "station"), force, unit);
        if (rules_have_lines(rules))
            add_lines(writer, json_add_object(brigade, "lines"), unit);
        hungry = hungry || !unit_has_supply(rules, unit);
        unarmed = unarmed || !unit->ammo;
    }
    json_add_bool(json, "hungry", hungry);
    json_add_bool(json, "unarmed", unarmed);
}
