#include "scenario/scenario.h"

#include "scenario/attached.h"
#include "scenario/insert.h"
#include "world/army.h"

static bool read_depots(struct world *world, const cJSON *json, struct error *err)
{
    struct reading reading = {world->arena, world->setting, err, .stored = false};
    const struct map *map = &world->setting->map;
    struct index sites = {0};
    const cJSON *item;

    if (!expect_list(json, "/depots", err))
        return false;
    if (cJSON_GetArraySize(json) > MOST_DEPOTS)
        return fail(err, "/depots: a scenario has at most %d depots", MOST_DEPOTS);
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

static bool read_works(struct world *world, const cJSON *json, struct error *err)
{
    struct reading reading = {world->arena, world->setting, err, .stored = false};
    const cJSON *item;

    if (!expect_list(json, "/works", err))
        return false;
    cJSON_ArrayForEach (item, json) {
        const char *path = json_path_index(world->arena, "/works", world->works.count);

        if (!world->setting->rules.field.fort.men || !rules_have_field(&world->setting->rules))
            return fail(err, "%s: works need battle on the field, with the section \"fort\"", path);
        if (!record_read(&reading, &work_record, table_add_row(world, table_named("works")), item,
                         path))
            return false;
    }
    return true;
}

static bool read_force_table(struct muster *muster, struct origin *origin, const char *name)
{
    struct error *err = muster->reading.err;
    struct arena *scratch = arena_new();
    const char *text = origin_read(scratch, origin, name, err);
    bool done = text && muster_from_table(muster, scratch, text);

    if (!done)
        error_locate(err, "%s", text ? name : "/forces");
    arena_free(scratch);
    return done;
}

static bool read_forces(struct world *world, struct origin *origin, const cJSON *json,
                        struct error *err)
{
    struct muster muster = {world, .reading = {world->arena, world->setting, err, .stored = false}};

    if (cJSON_IsString(json) ? !read_force_table(&muster, origin, json->valuestring)
                             : !muster_from_json(&muster, json))
        return false;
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

static bool check_armies(const struct world *world, struct error *err)
{
    EACH (force, world->forces)
        if (!army_check(&world->setting->rules, force, err))
            return fail_in(err, "/forces");
    return true;
}

static bool make_world(struct arena *arena, const cJSON *json, struct origin *origin,
                       struct scenario *scenario, struct error *err)
{
    struct world *world = world_new(arena, json, err);

    if (!world)
        return false;
    scenario->json = json;
    scenario->world = world;
    hand_out_places(world);
    return sides_read(world, origin, json, err) &&
           read_depots(world, json_get(json, "depots"), err) &&
           read_works(world, json_get(json, "works"), err) &&
           read_forces(world, origin, json_get(json, "forces"), err) && world_arrange(world, err) &&
           check_armies(world, err) && world_check_names(world, err);
}

/* Takes over `json`, and merges its ruleset and its files into it. */
static bool build(struct arena *arena, cJSON *json, struct origin *origin,
                  struct scenario *scenario, struct error *err)
{
    insert_list inserts = {0};

    if (!expect_object(json, "", err))
        return false;
    if (json_get(json, "rules")) {
        const cJSON *rules = ruleset_resolve(arena, origin, json_get(json, "rules"), err);

        if (!rules)
            return false;
        cJSON_DeleteItemFromObjectCaseSensitive(json, "rules");
        json_add_copy(json, "rules", rules);
    }
    if (insert_files(arena, origin, json, &inserts, err) &&
        make_world(arena, json, origin, scenario, err))
        return true;
    insert_blame(inserts, err);
    return false;
}

bool scenario_from_json(struct arena *arena, const cJSON *json, const char *folder,
                        struct scenario *scenario, struct error *err)
{
    scenario->path = "the scenario";
    return build(arena, json_copy(arena, json), &(struct origin){.folder = folder}, scenario, err);
}

/* Reads the JSON at the scenario's `path`. */
static bool load(struct arena *arena, struct origin *origin, struct scenario *scenario,
                 struct error *err)
{
    const char *text = origin_read_path(arena, origin, scenario->path, err);

    if (!text)
        return false;

    cJSON *json = json_parse(arena, text, err);

    return (json && build(arena, json, origin, scenario, err)) ||
           fail_in(err, "%s", scenario->path);
}

bool scenario_load(struct arena *arena, const char *name, struct scenario *scenario,
                   struct error *err)
{
    struct origin origin;

    return origin_find(arena, name, &origin, &scenario->path, err) &&
           load(arena, &origin, scenario, err);
}

bool scenario_from_files(struct arena *arena, file_list files, struct scenario *scenario,
                         struct error *err)
{
    const struct named_file *file = attached_scenario(files, err);

    if (!file)
        return false;
    scenario->path = arena_strdup(arena, file->name);
    return load(arena, &(struct origin){.folder = ".", .attached = &files}, scenario, err);
}

text_list scenario_shipped_names(struct arena *arena)
{
    return origin_shipped_names(arena);
}
