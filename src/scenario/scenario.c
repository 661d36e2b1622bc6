#include "scenario/scenario.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "scenario/parts.h"

#include <string.h>

static const char shipped_folder[] = "etc/scenarios/";

const char *origin_read(struct arena *arena, struct origin origin, const char *name,
                        struct error *err)
{
    const char *path = path_join(arena, origin.folder, name);

    if (!origin.shipped)
        return file_read_text(arena, path, err);
    return shipped_text(path) ? shipped_text(path) : fail_null(err, "%s is not shipped", path);
}

static bool read_depots(struct world *world, const cJSON *json, struct error *err)
{
    struct reading reading = {world->arena, world->setting, err, .stored = false};
    const struct map *map = &world->setting->map;
    struct index sites = {0};
    const cJSON *item;

    if (!expect_list(json, "/depots", err))
        return false;
    cJSON_ArrayForEach (item, json) {
        const char *path = json_path_index(world->arena, "/depots", world->depots.count);
        struct depot *depot = record_new(world->arena, &depot_record);

        if (!record_read(&reading, &depot_record, depot, item, path))
            return false;
        if (index_get_number(&sites, depot->at))
            return fail(err, "%s/at: %s has a depot already; add the two together", path,
                        map_label(map, depot->at));
        if (map->cells[depot->at].terrain->impassable)
            return fail(err, "%s/at: %s is %s, which no force can reach", path,
                        map_label(map, depot->at), map->cells[depot->at].terrain->name);
        index_put_number(world->arena, &sites, depot->at, depot);
        list_add(world->arena, &world->depots, depot);
    }
    return true;
}

static bool read_forces(struct world *world, struct origin origin, const cJSON *json,
                        struct error *err)
{
    struct muster muster = {world, .reading = {world->arena, world->setting, err, .stored = false}};

    if (cJSON_IsString(json)) {
        const char *table = origin_read(world->arena, origin, json->valuestring, err);

        if (!table)
            return fail_in(err, "/forces");
        if (!muster_from_table(&muster, table))
            return fail_in(err, "%s", json->valuestring);
    } else if (!muster_from_json(&muster, json)) {
        return false;
    }
    muster_name_units(&muster);
    return true;
}

static void hand_out_places(struct world *world)
{
    for (int i = 0; i < world->setting->places.count; i++) {
        struct holding *holding = record_new(world->arena, &holding_record);

        holding->place = &world->setting->places.at[i];
        holding->owner = holding->place->first_owner;
        list_add(world->arena, &world->holdings, holding);
    }
}

/* Takes over `json`, and merges its ruleset into it. */
static bool build(struct arena *arena, cJSON *json, struct origin origin, struct scenario *scenario,
                  struct error *err)
{
    if (!expect_object(json, "", err))
        return false;
    if (json_get(json, "rules")) {
        const cJSON *rules = ruleset_resolve(arena, origin, json_get(json, "rules"), err);

        if (!rules)
            return false;
        cJSON_DeleteItemFromObjectCaseSensitive(json, "rules");
        json_add_copy(json, "rules", rules);
    }

    struct world *world = world_new(arena, json, err);

    if (!world)
        return false;
    scenario->json = json;
    scenario->world = world;
    hand_out_places(world);
    return sides_read(world, json, err) && read_depots(world, json_get(json, "depots"), err) &&
           read_forces(world, origin, json_get(json, "forces"), err) && world_arrange(world, err);
}

bool scenario_from_json(struct arena *arena, const cJSON *json, const char *folder,
                        struct scenario *scenario, struct error *err)
{
    scenario->path = "the scenario";
    return build(arena, json_copy(arena, json), (struct origin){folder, false}, scenario, err);
}

/* A name with no slash means the shipped scenario, even if a folder here is called the same. */
static bool locate(struct arena *arena, const char *name, struct origin *origin, const char **path,
                   struct error *err)
{
    *path = arena_printf(arena, "%s%s/scenario.json", shipped_folder, name);
    origin->shipped = shipped_text(*path);
    if (!origin->shipped)
        *path = folder_exists(name) ? path_join(arena, name, "scenario.json") : name;
    origin->folder = path_folder(arena, *path);
    if (origin->shipped || file_exists(name) || strpbrk(name, "/."))
        return true;
    return fail(err, "\"%s\" is neither a file, a folder nor a shipped scenario%s", name,
                text_suggest(arena, name, shipped_names(arena, shipped_folder, "/scenario.json")));
}

bool scenario_load(struct arena *arena, const char *name, struct scenario *scenario,
                   struct error *err)
{
    struct origin origin;

    if (!locate(arena, name, &origin, &scenario->path, err))
        return false;

    const char *text =
        origin.shipped ? shipped_text(scenario->path) : file_read_text(arena, scenario->path, err);

    if (!text)
        return false;

    cJSON *json = json_parse(arena, text, err);

    return (json && build(arena, json, origin, scenario, err)) ||
           fail_in(err, "%s", scenario->path);
}
