/* A setting from a scenario's JSON. Each part names things in those before it. */
#include "world/setting.h"

#include "base/text.h"

#include <string.h>

enum { MOST_CELLS = MAP_LIMIT * MAP_LIMIT };

struct head {
    int format;
    const char *title;
    struct date start;
};

struct region_entry {
    struct region region;
    int_list cells;
    const char *mark;
};

/* The regions read so far. */
struct atlas {
    struct index names;
    struct index marks; /* by character */
    const struct region *everywhere;
    const cJSON *drawing;
    LIST(int_list) cells; /* that each lists */
};

#define NEEDED .flags = FIELD_REQUIRED

/* clang-format off */

static const struct record date_record = RECORD(struct date,
    FIELD(struct date, year, FIELD_WHOLE, .least = -9999, .most = 9999, .usual = 1),
    FIELD(struct date, month, FIELD_WHOLE, .least = 1, .most = 12, .usual = 7));

static const struct record head_record = RECORD(struct head,
    FIELD(struct head, format, FIELD_WHOLE, .least = 1, .most = SCENARIO_FORMAT),
    FIELD(struct head, title, FIELD_TEXT),
    FIELD(struct head, start, FIELD_RECORD, .record = &date_record),
    {.name = "rules", .type = FIELD_ELSEWHERE, NEEDED},
    {.name = "map", .type = FIELD_ELSEWHERE, NEEDED},
    {.name = "sides", .type = FIELD_ELSEWHERE, NEEDED},
    ELSEWHERE("regions"), ELSEWHERE("places"), ELSEWHERE("victory"), ELSEWHERE("relations"),
    ELSEWHERE("works"),
    ELSEWHERE("depots"), ELSEWHERE("forces"), ELSEWHERE("covers"), ELSEWHERE("seed"),
    ELSEWHERE("turns"));

const struct record banner_record = RECORD(struct banner,
    FIELD(struct banner, id, FIELD_NAME, NEEDED),
    FIELD(struct banner, name, FIELD_NAME),
    FIELD(struct banner, people, FIELD_NAME),
    FIELD(struct banner, colour, FIELD_NAME),
    FIELD(struct banner, code, FIELD_NAME),
    ELSEWHERE("briefing"), ELSEWHERE("briefing_file"), ELSEWHERE("morale"), ELSEWHERE("history"),
    ELSEWHERE("treasury"));

const struct record place_record = RECORD(struct place,
    FIELD(struct place, id, FIELD_NAME, NEEDED),
    FIELD(struct place, at, FIELD_CELL, NEEDED),
    FIELD_AS("owner", struct place, first_owner, FIELD_SIDE),
    FIELD(struct place, capital, FIELD_BOOL),
    FIELD(struct place, port, FIELD_BOOL),
    FIELD(struct place, manufacturing, FIELD_WHOLE, .most = 1000),
    FIELD(struct place, people, FIELD_NAME),
    FIELD(struct place, points, FIELD_WHOLE, .most = 10000),
    FIELD(struct place, walls, FIELD_WHOLE, .most = 10),
    FIELD(struct place, recruits, FIELD_LIST, .most = 1000,
          .element = ELEMENT(const struct unit_type *, FIELD_UNIT_TYPE)),
    FIELD(struct place, levy, FIELD_FIXED, .most = 10000));

const struct record region_record = RECORD(struct region_entry,
    FIELD_AS("id", struct region_entry, region.id, FIELD_NAME, NEEDED),
    FIELD_AS("owner", struct region_entry, region.first_owner, FIELD_SIDE),
    FIELD_AS("tax", struct region_entry, region.tax, FIELD_WHOLE, .most = 100000),
    FIELD(struct region_entry, cells, FIELD_LIST, .most = MOST_CELLS,
          .element = ELEMENT(int, FIELD_CELL)),
    FIELD(struct region_entry, mark, FIELD_TEXT));

static const struct record condition_record = RECORD(struct condition,
    FIELD(struct condition, side, FIELD_SIDE, NEEDED),
    FIELD(struct condition, hold, FIELD_LIST, .least = 1, .most = MOST_PLACES,
          .element = ELEMENT(const struct place *, FIELD_PLACE)),
    FIELD(struct condition, points, FIELD_WHOLE, .least = 1, .most = 1000000000),
    FIELD(struct condition, laurels, FIELD_WHOLE, .least = 1, .most = 1000000000),
    FIELD(struct condition, morale, FIELD_WHOLE, .least = 1, .most = 1000000),
    FIELD(struct condition, enemy_morale, FIELD_WHOLE, .most = 1000000, .usual = -1));

static const struct record victory_record = RECORD(struct victory,
    FIELD(struct victory, last_turn, FIELD_WHOLE, .least = 1, .most = 100000),
    FIELD(struct victory, laurels_per_point, FIELD_WHOLE, .least = 1, .most = 1000000),
    FIELD(struct victory, conditions, FIELD_LIST, .most = 10 * MOST_SIDES,
          .element = ELEMENT(struct condition, FIELD_RECORD, .record = &condition_record)));

/* clang-format on */

/* Banners, places and regions all begin with their ids. */
static int by_id(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Reads one entry of a list, and sees that no earlier one has a name that is typed alike. */
static bool read_named(struct reading *reading, const struct record *record, void *entry,
                       struct index *names, const cJSON *json, const char *path)
{
    record_clear(record, entry);
    if (!record_read(reading, record, entry, json, path))
        return false;

    const char *id = *(const char **)entry;
    const char *key = text_fold(reading->arena, id);
    const char *earlier = index_get(names, key);

    index_put(reading->arena, names, key, id);
    return !earlier || fail(reading->err, "%s/id: \"%s\" is taken by an earlier entry; rename one",
                            path, earlier);
}

static bool read_sides(struct reading *reading, struct setting *setting, const cJSON *json)
{
    struct arena *arena = reading->arena;
    struct index names = {0};
    int count = cJSON_GetArraySize(json);

    if (!expect_list(json, "/sides", reading->err))
        return false;
    if (count < 1 || count > MOST_SIDES)
        return fail(reading->err, "/sides: a scenario has from 1 to %d sides, not %d", MOST_SIDES,
                    count);
    for (const cJSON *item = json->child; item; item = item->next) {
        struct banner banner;

        if (!read_named(reading, &banner_record, &banner, &names, item,
                        json_path_index(arena, "/sides", setting->sides.count)))
            return false;
        banner.name = banner.name ? banner.name : banner.id;
        list_add(arena, &setting->sides, banner);
        setting->money = setting->money || json_get(item, "treasury");
    }
    list_sort(&setting->sides, by_id);
    for (int i = 0; i < count; i++)
        index_put(arena, &setting->side_names, text_fold(arena, setting->sides.at[i].id),
                  &setting->sides.at[i]);
    return true;
}

static bool read_places(struct reading *reading, struct setting *setting, const cJSON *json)
{
    struct arena *arena = reading->arena;
    struct index names = {0};
    struct index sites = {0};
    const cJSON *item;

    if (!expect_list(json, "/places", reading->err))
        return false;
    if (cJSON_GetArraySize(json) > MOST_PLACES)
        return fail(reading->err, "/places: a scenario has at most %d places", MOST_PLACES);
    cJSON_ArrayForEach (item, json) {
        const char *path = json_path_index(arena, "/places", setting->places.count);
        struct place place;

        if (!read_named(reading, &place_record, &place, &names, item, path))
            return false;
        if (index_get_number(&sites, place.at))
            return fail(reading->err, "%s/at: %s stands there already, and a cell holds one place",
                        path, (const char *)index_get_number(&sites, place.at));
        if (map_find(&setting->map, text_fold(arena, place.id)) != NOWHERE)
            return fail(reading->err, "%s/id: \"%s\" is a cell's label; choose another name", path,
                        place.id);
        index_put_number(arena, &sites, place.at, place.id);
        list_add(arena, &setting->places, place);
    }
    list_sort(&setting->places, by_id);
    for (int i = 0; i < setting->places.count; i++) {
        const struct place *place = &setting->places.at[i];

        index_put(arena, &setting->place_names, text_fold(arena, place->id), place);
        setting->map.cells[place->at].place = place;
        setting->ports = setting->ports || place->port;
    }
    map_find_stations(&setting->map);
    return true;
}

static bool claim_mark(struct reading *reading, struct atlas *atlas, const char *mark,
                       const struct region *region)
{
    int32_t character = text_next(&mark);
    const struct region *other = index_get_number(&atlas->marks, character);

    if (*mark || character == '.' || character_is_space(character))
        return fail(reading->err, "a mark is one character, and neither a blank nor a full stop");
    if (other)
        return fail(reading->err, "%s has this mark already; choose another", other->id);
    if (!atlas->drawing)
        return fail(reading->err, "the map has no \"regions\" to find this mark in; draw them");
    index_put_number(reading->arena, &atlas->marks, character, region);
    return true;
}

/* "all" stands for every cell that no other region has. */
static bool read_region(struct reading *reading, struct setting *setting, struct atlas *atlas,
                        const cJSON *json)
{
    const char *path = json_path_index(reading->arena, "/regions", setting->regions.count);
    bool all = text_equal(json_get_text(json, "cells"), "all");
    struct region *region = &setting->regions.at[setting->regions.count++];
    struct region_entry entry;

    if (all) {
        cJSON *listed = json_copy(reading->arena, json);

        cJSON_DeleteItemFromObjectCaseSensitive(listed, "cells");
        json_add_array(listed, "cells");
        json = listed;
    }
    if (!read_named(reading, &region_record, &entry, &atlas->names, json, path))
        return false;
    *region = entry.region;
    setting->money = setting->money || region->tax;
    if (!entry.mark && !json_get(json, "cells"))
        return fail(reading->err, "%s: a region needs \"cells\" or a \"mark\"; add one", path);
    if (entry.mark && !claim_mark(reading, atlas, entry.mark, region))
        return fail_in(reading->err, "%s/mark", path);
    if (all && atlas->everywhere)
        return fail(reading->err, "%s/cells: %s has \"all\" already; list this region's cells",
                    path, atlas->everywhere->id);
    if (all)
        atlas->everywhere = region;
    list_add(reading->arena, &atlas->cells, entry.cells);
    return true;
}

static bool lay_out_regions(struct setting *setting, const struct atlas *atlas, struct error *err)
{
    struct map *map = &setting->map;

    if (!map_read_regions(map, &atlas->marks, atlas->drawing, "/map/regions", err))
        return false;
    for (int i = 0; i < atlas->cells.count; i++) {
        EACH (cell, atlas->cells.at[i]) {
            const struct region *other = map->cells[cell].region;

            if (other && other != &setting->regions.at[i])
                return fail(err, "/regions/%d/cells: %s lies in %s already; keep it in one region",
                            i, map_label(map, cell), other->id);
            map->cells[cell].region = &setting->regions.at[i];
        }
    }
    for (int cell = 0; atlas->everywhere && cell < grid_size(&map->grid); cell++)
        if (!map->cells[cell].region)
            map->cells[cell].region = atlas->everywhere;
    return true;
}

static bool read_regions(struct reading *reading, struct setting *setting, const cJSON *scenario)
{
    struct atlas atlas = {.drawing = json_get(json_get(scenario, "map"), "regions")};
    const cJSON *json = json_get(scenario, "regions");
    const cJSON *item;

    if (!expect_list(json, "/regions", reading->err))
        return false;
    setting->regions.room = cJSON_GetArraySize(json);
    if (setting->regions.room > MOST_REGIONS)
        return fail(reading->err, "/regions: a scenario has at most %d regions", MOST_REGIONS);
    setting->regions.at =
        arena_array(reading->arena, (size_t)setting->regions.room, sizeof(struct region));
    cJSON_ArrayForEach (item, json)
        if (!read_region(reading, setting, &atlas, item))
            return false;
    if (!lay_out_regions(setting, &atlas, reading->err))
        return false;
    for (int i = 0; i < setting->places.count; i++) {
        const struct place *place = &setting->places.at[i];
        const struct region *region = setting->map.cells[place->at].region;

        if (region)
            list_add(reading->arena, &setting->regions.at[region - setting->regions.at].places,
                     place);
    }
    for (int i = 0; i < setting->regions.count; i++) {
        const struct region *region = &setting->regions.at[i];

        if (region->first_owner != NOBODY)
            list_add(reading->arena, &setting->sides.at[region->first_owner].regions, region);
    }
    return true;
}

static bool read_victory(struct reading *reading, struct victory *victory, const cJSON *json)
{
    static const char no_laurels[] = "the rules have no \"laurels\", so nobody can earn any";
    bool laurels = reading->setting->rules.laurels.land;

    if (!record_read(reading, &victory_record, victory, json, "/victory"))
        return false;
    if (victory->laurels_per_point && !laurels)
        return fail(reading->err, "/victory/laurels_per_point: %s", no_laurels);
    for (int i = 0; i < victory->conditions.count; i++) {
        const struct condition *condition = &victory->conditions.at[i];

        if (condition->laurels && !laurels)
            return fail(reading->err, "/victory/conditions/%d/laurels: %s", i, no_laurels);
        if (!condition->hold.count && !condition->points && !condition->morale &&
            !condition->laurels && condition->enemy_morale < 0)
            return fail(reading->err,
                        "/victory/conditions/%d: this asks for nothing; add \"hold\", "
                        "\"points\", \"laurels\", \"morale\" or \"enemy_morale\"",
                        i);
    }
    victory->possible = victory->last_turn || victory->conditions.count;
    return true;
}

static void unify(struct arena *arena, struct index *spellings, const char **people)
{
    if (!*people)
        return;

    const char *key = text_fold(arena, *people);

    if (index_get(spellings, key))
        *people = index_get(spellings, key);
    else
        index_put(arena, spellings, key, *people);
}

/* Names of peoples that are typed alike get one spelling, so that rules can compare them. */
static void unify_peoples(struct arena *arena, struct setting *setting)
{
    struct index spellings = {0};

    for (int i = 0; i < setting->rules.units.count; i++)
        unify(arena, &spellings, &setting->rules.units.at[i].people);
    for (int i = 0; i < setting->sides.count; i++)
        unify(arena, &spellings, &setting->sides.at[i].people);
    for (int i = 0; i < setting->places.count; i++)
        unify(arena, &spellings, &setting->places.at[i].people);
}

/* unit.recruit: a city that lists no recruits raises whatever its manufacturing is enough for. */
static void open_workshops(struct arena *arena, const struct rules *rules, struct place *place)
{
    if (!rules->money.industry || place->recruits.count)
        return;
    for (int i = 0; i < rules->units.count; i++) {
        const struct unit_type *type = &rules->units.at[i];

        if (type->manufacturing && type->manufacturing <= place->manufacturing &&
            (type->arm != ARM_SHIP || place->port))
            list_add(arena, &place->recruits, type);
    }
    place->industrial = place->recruits.count;
    if (place->industrial && !place->levy)
        place->levy = rules->money.industry * place->manufacturing;
}

const struct setting *setting_read(struct arena *arena, const cJSON *scenario, struct error *err)
{
    struct setting *setting = NEW(arena, struct setting);
    struct reading reading = {.arena = arena, .setting = setting, .err = err};
    struct head *head = record_new(arena, &head_record);

    if (!record_read(&reading, &head_record, head, scenario, ""))
        return NULL;
    if (!head->start.year)
        return fail_null(err, "/start/year: there is no year 0; 1 BC is -1");
    setting->title = head->title ? head->title : "Untitled";
    setting->start = head->start;

    bool read = rules_read(&reading, &setting->rules, json_get(scenario, "rules"), "/rules") &&
                map_read(&reading, &setting->map, json_get(scenario, "map"), "/map") &&
                read_sides(&reading, setting, json_get(scenario, "sides")) &&
                read_places(&reading, setting, json_get(scenario, "places")) &&
                read_regions(&reading, setting, scenario) &&
                read_victory(&reading, &setting->victory, json_get(scenario, "victory"));

    if (!read)
        return NULL;
    unify_peoples(arena, setting);
    for (int i = 0; i < setting->places.count; i++)
        open_workshops(arena, &setting->rules, &setting->places.at[i]);
    return setting;
}
