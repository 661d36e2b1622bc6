#include "report/report.h"

#include "base/text.h"
#include "report/dispatches.h"
#include "report/writer.h"
#include "world/rail.h"

const char *report_month(int month)
{
    static const char *const months[] = {"January",   "February", "March",    "April",
                                         "May",       "June",     "July",     "August",
                                         "September", "October",  "November", "December"};

    return months[month - 1];
}

const char *report_date(struct arena *arena, const struct setting *setting, int turn)
{
    struct date date = setting_date(setting, turn);
    int parts = setting->rules.calendar.turns_per_month;

    return arena_printf(arena, "%s %d%s%s", report_month(date.month), MAX(date.year, -date.year),
                        date.year < 0 ? " BC" : "",
                        parts > 1 ? arena_printf(arena, " (%d of %d)", date.part + 1, parts) : "");
}

static void add_sightings(const struct writer *writer, cJSON *data)
{
    cJSON *contacts = json_add_array(data, "contacts");
    cJSON *depots = json_add_array(data, "depots");

    EACH (depot, writer->side->depots) {
        cJSON *json = json_add_object(depots, NULL);

        add_cell(writer, json, "at", depot->at);
        json_add_fixed(json, "supply", for_reading(depot->supply));
    }
    EACH (sighting, writer->side->sightings) {
        if (sighting->chit) {
            cJSON *json = json_add_object(contacts, NULL);
            enum standing standing = side_standing(writer->side, sighting->whose);

            add_cell(writer, json, "at", sighting->at);
            json_add_text(json, "whose", side_name(writer, sighting->whose));
            json_add_text(json, "standing", standing == HOSTILE ? NULL : standing_names[standing]);
            json_add_text(json, "chit", sighting->chit);
            json_add_text(json, "size",
                          chit_range(writer->arena, &writer->setting->rules.intel, sighting->chit));
            json_add_fixed(json, "estimate", sighting->estimate);
            json_add_text(json, "hqs",
                          text_series(writer->arena,
                                      side_hqs_in(writer->arena, writer->side, sighting), " and "));
            json_add_int(json, "seen", sighting->seen);
            json_add_bool(json, "stale", sighting->seen < writer->view->turn);
        }
        if (sighting->depot_owner != NOBODY) {
            cJSON *json = json_add_object(depots, NULL);

            add_cell(writer, json, "at", sighting->at);
            json_add_text(json, "whose", side_name(writer, sighting->depot_owner));
            json_add_int(json, "seen", sighting->seen);
        }
    }
    json_add_bool(data, "has_contacts", contacts->child);
    json_add_bool(data, "has_depots", depots->child);
}

static void add_place(const struct writer *writer, cJSON *json, const struct place *place)
{
    struct known_place known = view_place(writer->view, place);
    const struct region *region = writer->setting->map.cells[place->at].region;
    int summons = side_next_summons(writer->setting, writer->side, place->at);

    add_cell(writer, json, "at", place->at);
    json_add_bool(json, "capital", place->capital);
    json_add_bool(json, "port", place->port);
    json_add_int(json, "walls", writer->setting->rules.city.siege.die ? place->walls : 0);
    json_add_text(json, "region", region ? region->id : NULL);
    json_add_int(json, "worth", place->points);
    json_add_int(json, "summons_from",
                 summons > writer->view->turn + 1 && known.owner != writer->side->id ? summons : 0);
    json_add_bool(json, "known", known.known);
    json_add_bool(json, "own", known.owner == writer->side->id);
    json_add_text(json, "owner", side_name(writer, known.owner));
    json_add_int(json, "seen", known.seen);
    json_add_bool(json, "stale", known.seen < writer->view->turn);
}

/* The side's own come first. */
static void add_places(const struct writer *writer, cJSON *data)
{
    place_list places = view_places(writer->arena, writer->view);
    cJSON *list = json_add_array(data, "places");
    cJSON *sieges = json_add_array(data, "sieges");

    for (int own = 1; own >= 0; own--)
        EACH (place, places)
            if ((view_place(writer->view, place).owner == writer->side->id) == own)
                add_place(writer, json_add_object(list, NULL), place);
    EACH (holding, writer->side->holdings) {
        cJSON *json = holding->besieger != NOBODY ? json_add_object(sieges, NULL) : NULL;

        if (json) {
            add_cell(writer, json, "at", holding->place->at);
            json_add_text(json, "enemy", side_name(writer, holding->besieger));
            json_add_int(json, "turns", holding->siege);
        }
    }
    json_add_bool(data, "has_places", places.count);
    json_add_int(data, "more_places", writer->setting->places.count - places.count);
}

static void add_victory(const struct writer *writer, cJSON *data)
{
    const struct victory *victory = &writer->setting->victory;

    if (!victory->possible)
        return;

    cJSON *json = json_add_object(data, "victory");
    cJSON *conditions = json_add_array(json, "conditions");

    json_add_int(json, "last_turn", victory->last_turn);
    json_add_bool(json, "imminent", victory->last_turn == writer->view->turn + 1);
    json_add_int(json, "laurels_per_point", victory->laurels_per_point);
    json_add_int(json, "score", writer->view->points.at[0]);
    EACH (condition, victory->conditions) {
        text_list places = {0};

        if (condition.side != writer->side->id)
            continue;

        cJSON *entry = json_add_object(conditions, NULL);

        EACH (place, condition.hold)
            list_add(writer->arena, &places, place->id);
        json_add_text(entry, "hold", text_series(writer->arena, places, " and "));
        json_add_int(entry, "points", condition.points);
        json_add_int(entry, "least_laurels", condition.laurels);
        json_add_bool(entry, "laurels_alone",
                      !condition.hold.count && !condition.points && !condition.morale &&
                          condition.enemy_morale < 0);
        json_add_int(entry, "morale", condition.morale);
        json_add_int(entry, "enemy_morale_below", condition.enemy_morale + 1);
    }
}

static void add_rail_and_laurels(const struct writer *writer, cJSON *data)
{
    const struct rules *rules = &writer->setting->rules;
    text_list wrecks = {0};

    EACH (track, writer->view->tracks)
        if (track.wrecked)
            list_add(writer->arena, &wrecks,
                     setting_cell_name(writer->arena, writer->setting, track.at));
    json_add_text(data, "wrecks", text_series(writer->arena, wrecks, " and "));
    if (rail_is_used(writer->setting))
        json_add_fixed(data, "rail_capacity", rail_capacity(&rules->rail, writer->side));
    if (!rules->laurels.land)
        return;

    cJSON *json = json_add_object(data, "honours");

    json_add_fixed(json, "laurels", for_reading(writer->side->laurels));
    json_add_fixed(json, "yielded", for_reading(writer->side->yielded));
}

static void add_standing(const struct writer *writer, cJSON *data)
{
    const struct view *view = writer->view;
    const struct will_rules *will = &view->setting->rules.demoralization.will;
    text_list devastated = {0};
    text_list dissolved = {0};
    text_list offering = {0};

    for (enum result result = RESULT_PLAYING; result <= RESULT_LOST; result++)
        json_add_bool(data, result_names[result], writer->side->result == result);
    EACH (cell, view->devastated)
        list_add(writer->arena, &devastated, setting_cell_name(writer->arena, view->setting, cell));
    EACH (side, view->dissolved)
        list_add(writer->arena, &dissolved, side_name(writer, side));
    EACH (side, view->offering)
        list_add(writer->arena, &offering, side_name(writer, side));
    json_add_text(data, "offering_draw", text_series(writer->arena, offering, " and "));
    json_add_text(data, "devastated", text_series(writer->arena, devastated, " and "));
    json_add_text(data, "dissolved", text_series(writer->arena, dissolved, " and "));
    json_add_text(data, "national_will",
                  will->modifier ? national_will_name(will, writer->side->morale[POLITICAL])
                                 : NULL);
}

struct report *report_prepare(struct arena *arena, const struct templates *templates,
                              const struct view *view, passage_list warnings, struct error *err)
{
    const struct setting *setting = view->setting;
    struct writer writer = writer_for(arena, view);
    struct report *report = NEW(arena, struct report);
    cJSON *data = json_object(arena);

    *report = (struct report){view, data, json_add_array(json_object(arena), "forces"),
                              .theatres = theatres_find(arena, view)};
    json_add_int(data, "report", view->turn);
    json_add_text(data, "side", side_name(&writer, view->side->id));
    json_add_text(data, "briefing", view->turn ? NULL : view->side->briefing);
    json_add_text(data, "date", report_date(arena, setting, view->turn));
    json_add_text(data, "next_date", report_date(arena, setting, view->turn + 1));
    json_add_bool(data, "winter", setting_season(setting, view->turn + 1) == WINTER);
    json_add_bool(data, "foraging", setting->rules.supply.system == SUPPLY_FORAGE);
    write_forces(&writer, report->forces);
    write_reinforcements(&writer, data);
    write_treasury(&writer, data);
    write_morale(&writer, data);
    add_sightings(&writer, data);
    write_identified(&writer, data);
    add_places(&writer, data);
    add_victory(&writer, data);
    add_standing(&writer, data);
    add_rail_and_laurels(&writer, data);
    return dispatches_write(arena, templates, view, &report->paragraphs, err) &&
                   write_notes(&writer, templates, warnings, report, err)
               ? report
               : NULL;
}

bool report_describe(struct arena *arena, const struct templates *templates,
                     const struct view *view, cJSON *data, struct error *err)
{
    const struct report *report = report_prepare(arena, templates, view, (passage_list){0}, err);

    if (report)
        report_address(arena, report, &(struct index){0}, data);
    return report;
}
