#include "world/rules.h"

#include "base/text.h"
#include "world/rules_fields.h"

/* What a terrain or a unit type has for each key that it leaves out. */
struct defaults {
    struct terrain terrain;
    struct unit_type units;
};

static const struct record defaults_record = RECORD(
    struct defaults, FIELD(struct defaults, terrain, FIELD_RECORD, .record = &terrain_record),
    FIELD(struct defaults, units, FIELD_RECORD, .record = &unit_type_record));

static void fill_in_defaults(cJSON *rules)
{
    const cJSON *section;

    cJSON_ArrayForEach (section, json_get(rules, "defaults")) {
        cJSON *entry;

        cJSON_ArrayForEach (entry, json_get(rules, section->string))
            for (const cJSON *key = section->child; key; key = key->next)
                if (cJSON_IsObject(entry) && !json_get(entry, key->string))
                    json_add_copy(entry, key->string, key);
    }
}

static bool check_terrain(const struct rules *rules, const char *path, struct error *err)
{
    const struct river_rules *river = &rules->move.river;

    if (!river->sail[SUMMER] != !river->sail[WINTER])
        return fail(err, "%s/move/river/sail: give a cost above 0 for both seasons", path);
    if (!river->pontoon[SUMMER] != !river->pontoon[WINTER])
        return fail(err, "%s/move/river/pontoon: give a cost above 0 for both seasons", path);
    EACH (terrain, rules->terrain)
        if (!terrain.sail[SUMMER] != !terrain.sail[WINTER])
            return fail(err, "%s/terrain/%s/sail: give a cost above 0 for both seasons", path,
                        terrain.name);
    EACH (terrain, rules->terrain)
        for (int season = 0; season < SEASONS; season++)
            if (!terrain.impassable && (!terrain.road[season] || !terrain.offroad[season]))
                return fail(err,
                            "%s/terrain/%s: give \"road\" and \"offroad\" costs above 0, or "
                            "make it \"impassable\"",
                            path, terrain.name);
    return true;
}

static bool check_units(struct rules *rules, const char *path, struct error *err)
{
    for (int i = 0; i < rules->units.count; i++) {
        struct unit_type *type = &rules->units.at[i];

        type->family = type->family ? type->family : type->name;
        if (type->arm == ARM_SHIP && !rules->move.sea.landing)
            return fail(err, "%s/units/%s: a ship needs the section \"sea\" under \"move\"", path,
                        type->name);
        /* battle.breach: whatever the defaults say, it stays put, and no percentage wears it down.
         */
        if (type->arm == ARM_FORTIFICATION)
            type->stacking = type->speed = type->men = 0;
        if (type->arm != ARM_TRAIN)
            continue;
        if (!rules->move.train.load)
            return fail(err, "%s/units/%s: a train needs the section \"train\" under \"move\"",
                        path, type->name);
        /* supply.train: whatever the defaults say, it has no stacking and does not fight. */
        type->stacking = 0;
        type->strength = 0;
    }
    return true;
}

static bool check_order(const struct rules *rules, const char *path, struct error *err)
{
    const struct odds_column *columns = rules->battle.table.at;
    const struct chit_size *chits = rules->intel.chits.at;

    for (int i = 1; i < rules->battle.table.count; i++)
        if (!exceeds(columns[i].odds[0], columns[i].odds[1], columns[i - 1].odds))
            return fail(err,
                        "%s/battle/table/%d/odds: list the columns from the worst odds to "
                        "the best",
                        path, i);
    for (int i = 1; i < rules->intel.chits.count - 1; i++)
        if (chits[i].up_to <= chits[i - 1].up_to)
            return fail(err,
                        "%s/intel/chits/%d/up_to: list the chits from the smallest to the "
                        "largest",
                        path, i);
    return true;
}

static bool check_meals(const struct supply_rules *rules, const char *path, struct error *err)
{
    for (int i = 0; i < rules->meals.count; i++)
        for (int j = 0; j < i; j++)
            if (rules->meals.at[i].count == rules->meals.at[j].count)
                return fail(err,
                            "%s/supply/meals/%d: speed %d has its meals already; keep one list",
                            path, i, rules->meals.at[i].count);
    return true;
}

bool rules_read(struct reading *reading, struct rules *rules, const cJSON *json, const char *path)
{
    struct defaults defaults;
    struct error *err = reading->err;

    record_clear(&defaults_record, &defaults);
    if (!expect_object(json, path, err) ||
        !record_read(reading, &defaults_record, &defaults, json_get(json, "defaults"),
                     json_path(reading->arena, path, "defaults")))
        return false;

    cJSON *filled = json_copy(reading->arena, json);

    fill_in_defaults(filled);
    record_clear(&rules_record, rules);
    return record_read(reading, &rules_record, rules, filled, path) &&
           rules_compile_presets(reading, rules, path) && check_terrain(rules, path, err) &&
           check_units(rules, path, err) && rules_settle_melee(reading, rules, path) &&
           check_order(rules, path, err) && check_meals(&rules->supply, path, err) &&
           rules_check_armies(rules, path, err) && rules_check_lines(rules, path, err) &&
           rules_check_field(rules, path, err);
}

/* The entries of a FIELD_DICTIONARY begin with their names. */
static const void *find_entry(const void *entries, int count, size_t size, const char *name,
                              const char *kind, struct error *err)
{
    text_list names = {0};

    for (int i = 0; i < count; i++) {
        const void *entry = (const char *)entries + (size_t)i * size;

        if (text_equal(*(const char *const *)entry, name))
            return entry;
    }
    for (int i = 0; i < count; i++)
        list_add(err->arena, &names,
                 *(const char *const *)((const char *)entries + (size_t)i * size));
    return fail_null(err, "the rules have no %s \"%s\"%s", kind,
                     text_excerpt(err->arena, name, LONGEST_NAME),
                     text_suggest(err->arena, name, names));
}

bool rules_find_unit_type(const struct rules *rules, const char *name,
                          const struct unit_type **type, struct error *err)
{
    *type = find_entry(rules->units.at, rules->units.count, sizeof **type, name, "unit type", err);
    return *type;
}

bool rules_find_terrain(const struct rules *rules, const char *name, const struct terrain **terrain,
                        struct error *err)
{
    *terrain =
        find_entry(rules->terrain.at, rules->terrain.count, sizeof **terrain, name, "terrain", err);
    return *terrain;
}

int chit_for_stacking(const struct intel_rules *rules, fixed stacking)
{
    int size = 0;

    while (size < rules->chits.count - 1 && stacking > rules->chits.at[size].up_to)
        size++;
    return size;
}
