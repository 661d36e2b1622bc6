/* A scenario's forces and units: what must hold of them, and reading them from JSON. */
#include "scenario/parts.h"

#include "base/text.h"
#include "world/brigade.h"

#include <string.h>

const struct field unit_count_field = {"count", FIELD_WHOLE, .least = 1, .most = MOST_UNITS};

static const char *force_key(struct arena *arena, const struct force *force)
{
    return arena_printf(arena, "%d %s", force->side, text_fold(arena, force->id));
}

struct roll *muster_find(struct muster *muster, const struct force *force)
{
    struct roll *roll = index_get(&muster->force_ids, force->id);

    return roll ? roll : index_get(&muster->force_keys, force_key(muster->world->arena, force));
}

struct roll *muster_force(struct muster *muster, const struct force *force)
{
    struct world *world = muster->world;
    const char *key = force_key(world->arena, force);
    struct roll *roll = index_get(&muster->force_keys, key);

    if (!roll)
        roll = index_get(&muster->force_ids, force->id);
    if (roll)
        return fail_null(muster->reading.err, "there is a force \"%s\" already; rename one",
                         roll->force.id);
    roll = NEW(world->arena, struct roll);
    roll->force = *force;
    index_put(world->arena, &muster->force_keys, key, roll);
    index_put(world->arena, &muster->force_ids, force->id, roll);
    list_add(world->arena, &world->forces, &roll->force);
    return roll;
}

static bool check_unit(const struct rules *rules, const struct unit *unit, struct error *err)
{
    const char *type = unit->type->name;

    if (unit->supply && !unit_supply_room(rules, unit))
        return fail(err,
                    "%s is no train; what a force has in its packs is the force's \"supply\", "
                    "or in a table the column \"packs\"",
                    type);
    if (unit->supply > unit_supply_room(rules, unit) && !unit_is_train(unit))
        return fail(err, "%s carries at most %s supply; put the rest in a depot", type,
                    fixed_text(err->arena, unit_supply_room(rules, unit)));
    if (unit->supply > unit_supply_room(rules, unit))
        return fail(err, "a train carries at most %s supply; use more trains",
                    fixed_text(err->arena, train_room(&rules->move)));
    if (unit->men && !unit->type->men)
        return fail(err, "the rules do not count the men of %s; give that type \"men\" first",
                    type);
    if (unit->half && (unit->type->weight != WEIGHT_HEAVY || unit->type->men))
        return fail(err, "%s cannot be \"half\": only heavy units whose men are not counted can",
                    type);
    if (unit->rating && !unit_is_leader(unit))
        return fail(err, "%s is no leader, and only a leader has a \"rating\"", type);
    if (!rules_have_melee(rules))
        return true;
    if (unit->dismounted && !unit->type->harness.on_foot)
        return fail(err, "%s cannot dismount; give that type \"on_foot\" first", type);
    if (unit->training && !rules->recon.die && !rules->demoralization.die)
        return fail(err, "these rules have no classes of training; write \"morale_class\"");
    return true;
}

/* A leader may stand with ships or with troops. */
static bool check_element(const struct map *map, struct roll *roll, const struct unit *unit,
                          struct error *err)
{
    const struct force *force = &roll->force;
    const struct terrain *terrain = map->cells[force->at].terrain;
    const char *at = map_label(map, force->at);

    roll->ships = roll->ships || unit_is_ship(unit);
    roll->troops = roll->troops || (!unit_is_ship(unit) && !unit_is_leader(unit));
    if (roll->ships && roll->troops)
        return fail(err, "%s has both ships and troops; make them two forces", force->id);
    if (unit_is_ship(unit))
        return map_can_stand(map, force->at, BY_SEA) ||
               fail(err, "%s has ships, but %s is neither water nor a port", force->id, at);
    return map_can_stand(map, force->at, unit_is_leader(unit) ? BY_EITHER : BY_LAND) ||
           fail(err, "%s stands at %s, which is %s and impassable", force->id, at, terrain->name);
}

/* No two units share an id, and none in one force have ids that are typed alike. */
static bool claim_id(struct muster *muster, const struct force *force, const char *id)
{
    struct arena *arena = muster->world->arena;
    const char *key = arena_printf(arena, "%s\n%s", force->id, text_fold(arena, id));
    const char *twin = index_get(&muster->unit_keys, key);

    if (twin || index_get(&muster->unit_ids, id))
        return fail(muster->reading.err, "there is a unit \"%s\" already; rename one",
                    twin ? twin : id);
    index_put(arena, &muster->unit_keys, key, id);
    index_put(arena, &muster->unit_ids, id, id);
    return true;
}

bool muster_units(struct muster *muster, struct roll *roll, struct unit model, int count)
{
    struct force *force = &roll->force;
    struct world *world = muster->world;
    struct error *err = muster->reading.err;

    if (!check_unit(&world->setting->rules, &model, err))
        return false;
    if (model.id && count > 1)
        return fail(err, "%d units cannot share the id \"%s\"; give an id or a count", count,
                    model.id);
    if (model.id && !claim_id(muster, force, model.id))
        return false;
    if (force->units.count + count > MOST_UNITS_IN_FORCE)
        return fail(err, "a force has at most %d units; split %s", MOST_UNITS_IN_FORCE, force->id);
    if (world->units.count + count > MOST_UNITS)
        return fail(err, "a scenario has at most %d units", MOST_UNITS);
    model.force = force->id;
    unit_equip(&world->setting->rules, &model);
    for (int i = 0; i < count; i++) {
        struct unit *unit = NEW(world->arena, struct unit);

        *unit = model;
        list_add(world->arena, &world->units, unit);
        list_add(world->arena, &force->units, unit);
    }
    roll->stacking += count * unit_stacking(&model);
    roll->strength += count * unit_strength(&model);
    if (roll->stacking > fixed_of(MOST_STACKING) || roll->strength > fixed_of(MOST_STRENGTH))
        return fail(err, "a force has at most %d stacking and %d strength; split %s", MOST_STACKING,
                    MOST_STRENGTH, force->id);
    return check_element(&world->setting->map, roll, &model, err);
}

static bool read_unit(struct muster *muster, struct roll *roll, const cJSON *json, const char *path)
{
    struct reading *reading = &muster->reading;
    const cJSON *given = json_get(json, "count");
    struct value value = {0};
    struct unit model;
    int count = 1;

    record_clear(&unit_record, &model);
    if (!record_read(reading, &unit_record, &model, json, path))
        return false;
    if (given && (!value_from_json(reading->arena, given, &value, reading->err) ||
                  !field_set(reading, &unit_count_field, &count, value)))
        return fail_in(reading->err, "%s/count", path);
    return muster_units(muster, roll, model, count) || fail_in(reading->err, "%s", path);
}

static bool read_force(struct muster *muster, const cJSON *json, const char *path)
{
    struct reading *reading = &muster->reading;
    const cJSON *units = json_get(json, "units");
    const char *units_path = json_path(reading->arena, path, "units");
    struct force force;
    int i = 0;

    record_clear(&force_record, &force);
    if (!record_read(reading, &force_record, &force, json, path) ||
        !expect_list(units, units_path, reading->err))
        return false;

    struct roll *roll = muster_force(muster, &force);

    if (!roll)
        return fail_in(reading->err, "%s", path);
    if (!units || !units->child)
        return fail(reading->err, "%s: a force needs at least one unit in \"units\"", path);
    for (const cJSON *unit = units->child; unit; unit = unit->next)
        if (!read_unit(muster, roll, unit, json_path_index(reading->arena, units_path, i++)))
            return false;
    return true;
}

bool muster_from_json(struct muster *muster, const cJSON *forces)
{
    const cJSON *force;
    int i = 0;

    if (!expect_list(forces, "/forces", muster->reading.err))
        return false;
    cJSON_ArrayForEach (force, forces)
        if (!read_force(muster, force, json_path_index(muster->reading.arena, "/forces", i++)))
            return false;
    return true;
}

static int compare_values(struct value a, struct value b)
{
    if (a.text && b.text)
        return strcmp(a.text, b.text);
    return a.type != b.type ? COMPARE(a.type, b.type) : COMPARE(a.number, b.number);
}

/* By every field in turn, so that only units that are alike in all are left in the file's order. */
static int by_description(const void *left, const void *right)
{
    const struct unit *a = *(struct unit *const *)left;
    const struct unit *b = *(struct unit *const *)right;
    int order = 0;

    for (const struct field *field = unit_record.fields; field->name && !order; field++)
        if (field->type != FIELD_CELL) /* none is set before play */
            order =
                compare_values(field_get(NULL, NULL, field, a), field_get(NULL, NULL, field, b));
    return order;
}

/* Recruits are numbered on from a side's highest, so that no lost brigade's id comes back. */
static void count_numbered_units(struct world *world)
{
    int *highest = arena_array(world->arena, (size_t)world->sides.count, sizeof *highest);

    EACH (force, world->forces) {
        EACH (unit, force->units) {
            int number = unit_number(world->arena, world->setting, force->side, unit);

            highest[force->side] = MAX(highest[force->side], number);
        }
    }
    EACH (side, world->sides)
        side->recruits = highest[side->id];
}

/* "Varro-legion-2": counted within its force, so that no id says anything of another. */
void muster_name_units(struct muster *muster)
{
    struct arena *arena = muster->world->arena;
    unit_list nameless = {0};
    int number = 0;

    EACH (unit, muster->world->units)
        if (!unit->id)
            list_add(arena, &nameless, unit);
    list_sort(&nameless, by_description);
    for (int i = 0; i < nameless.count; i++) {
        struct unit *unit = nameless.at[i];

        if (i &&
            (unit->force != nameless.at[i - 1]->force || unit->type != nameless.at[i - 1]->type))
            number = 0;
        do
            unit->id = arena_printf(arena, "%s-%s-%d", unit->force, unit->type->name, ++number);
        while (index_get(&muster->unit_ids, unit->id));
        index_put(arena, &muster->unit_ids, unit->id, unit->id);
    }
    count_numbered_units(muster->world);
}
