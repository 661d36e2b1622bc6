#include "fog/secrets.h"

#include "support/test.h"

#include "base/text.h"

enum { TRIES = 30, FAR_FUTURE = 1000 };

static int below(struct meddler *meddler, int limit)
{
    return random_below(&meddler->random, limit);
}

static int other_side(struct meddler *meddler)
{
    for (int i = 0; i < TRIES; i++) {
        const struct side *side =
            meddler->world->sides.at[below(meddler, meddler->world->sides.count)];

        if (side->id != meddler->viewer && !side->dissolved)
            return side->id;
    }
    return NOBODY;
}

/* Nearness only makes a trial less likely to be compared; it decides nothing. */
static bool is_near(const struct meddler *meddler, int cell)
{
    const struct world *world = meddler->world;
    const struct side *viewer = world->sides.at[meddler->viewer];

    EACH (force, world->forces)
        if (side_standing(viewer, force->side) == ALLIED &&
            grid_distance(&world->setting->map.grid, force->at, cell) <=
                world->setting->rules.intel.range + 1)
            return true;
    return false;
}

static int some_cell(struct meddler *meddler, enum element element)
{
    const struct map *map = &meddler->world->setting->map;

    for (int i = 0; i < TRIES; i++) {
        int cell = below(meddler, grid_size(&map->grid));

        if (map_can_stand(map, cell, element) && !is_near(meddler, cell))
            return cell;
    }
    return NOWHERE;
}

static bool is_entangled(const struct world *world, const struct force *force)
{
    EACH (other, world->forces)
        if (text_equal(other->aboard, force->id))
            return true;
    return force->aboard || force->within;
}

/* Another side's, and now and then one that is in sight. */
static struct force *some_force(struct meddler *meddler)
{
    const struct world *world = meddler->world;

    for (int i = 0; world->forces.count && i < TRIES; i++) {
        struct force *force = world->forces.at[below(meddler, world->forces.count)];

        if (force->side != meddler->viewer && !is_entangled(world, force) &&
            (!is_near(meddler, force->at) || !below(meddler, 4)))
            return force;
    }
    return NULL;
}

static enum element element_of(const struct force *force)
{
    return force_is_fleet(force) ? BY_SEA : BY_LAND;
}

static const char *new_name(struct meddler *meddler)
{
    static const char *const names[] = {"Ambush", "Phantom", "Zealots"};

    return arena_printf(arena, "%s %d", names[below(meddler, COUNT_OF(names))],
                        below(meddler, 1000000));
}

static void add_unit(struct meddler *meddler, const struct force *force, const struct unit *model)
{
    struct unit *unit = NEW(arena, struct unit);

    *unit = *model;
    unit->id = new_name(meddler);
    unit->force = force->id;
    list_add(meddler->world->arena, &meddler->world->units, unit);
}

static bool add_force(struct meddler *meddler)
{
    const struct force *model = some_force(meddler);
    int cell = model ? some_cell(meddler, element_of(model)) : NOWHERE;
    struct force *force = record_new(arena, &force_record);

    if (cell == NOWHERE)
        return false;
    force->id = new_name(meddler);
    meddler->reordered = force->id;
    force->side = model->side;
    force->at = cell;
    force->arrives = below(meddler, 4) ? 0 : meddler->world->turn + 1 + below(meddler, 3);
    EACH (unit, model->units) {
        add_unit(meddler, force, unit);
        list_add(arena, &force->units, unit);
    }
    list_add(meddler->world->arena, &meddler->world->forces, force);
    return true;
}

static int distance_to_company(const struct world *world, int cell)
{
    int nearest = INT32_MAX;

    EACH (force, world->forces)
        nearest = MIN(nearest, grid_distance(&world->setting->map.grid, force->at, cell));
    return nearest;
}

/* It has no stacking, no pay and no orders, and no old sighting near it to correct. */
static bool add_hermit(struct meddler *meddler)
{
    struct world *world = meddler->world;
    struct force *force = record_new(arena, &force_record);
    struct unit model = {.raised = world->turn + FAR_FUTURE};

    force->id = new_name(meddler);
    force->side = other_side(meddler);
    force->at = NOWHERE;
    for (int i = 0; i < world->setting->rules.units.count; i++) {
        const struct unit_type *type = &world->setting->rules.units.at[i];

        model.type = !type->stacking && !type->men && type->arm != ARM_SHIP ? type : model.type;
    }
    for (int i = 0; i < TRIES; i++) {
        int cell = some_cell(meddler, BY_LAND);

        if (cell != NOWHERE && (force->at == NOWHERE || distance_to_company(world, cell) >
                                                            distance_to_company(world, force->at)))
            force->at = cell;
    }
    if (!model.type || force->side == NOBODY || force->at == NOWHERE)
        return false;
    EACH (sighting, world->sightings)
        if (grid_distance(&world->setting->map.grid, sighting->at, force->at) <=
            world->setting->rules.intel.range)
            return false;
    add_unit(meddler, force, &model);
    list_add(arena, &force->units, world->units.at[world->units.count - 1]);
    list_add(world->arena, &world->forces, force);
    meddler->hermit = force;
    return true;
}

static bool move_force(struct meddler *meddler)
{
    struct force *force = some_force(meddler);
    int cell = force ? some_cell(meddler, element_of(force)) : NOWHERE;

    if (cell == NOWHERE)
        return false;
    force_halt(force);
    force->banked = 0;
    force->at = cell;
    return true;
}

static bool remove_force(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (!force)
        return false;
    EACH (unit, force->units)
        unit->force = NULL;
    force->units.count = 0;
    return true;
}

static bool rename_force(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (!force)
        return false;
    meddler->reordered = force->id = new_name(meddler);
    EACH (unit, force->units) {
        unit->id = new_name(meddler);
        unit->force = force->id;
    }
    return true;
}

static bool change_units(struct meddler *meddler)
{
    struct force *force = some_force(meddler);
    struct unit *unit = force ? force->units.at[below(meddler, force->units.count)] : NULL;

    if (!unit)
        return false;
    if (unit_is_leader(unit))
        unit->rating = !unit->rating;
    else
        add_unit(meddler, force, unit);
    return true;
}

/* A force that is in sight, and will stand there, gains a unit. Its chit may not show that. */
static bool change_behind_a_chit(struct meddler *meddler)
{
    const struct world *world = meddler->world;
    const struct intel_rules *rules = &world->setting->rules.intel;

    for (int i = 0; world->forces.count && i < 4 * TRIES; i++) {
        const struct force *force = world->forces.at[below(meddler, world->forces.count)];
        const struct unit *unit = force->units.at[below(meddler, force->units.count)];
        const struct sighting *seen =
            index_get_number(&world->sides.at[meddler->viewer]->sighting_at, force->at);
        fixed stacking = force_stacking(force);

        if (force->side == meddler->viewer || force->arrives || !seen || seen->estimate ||
            !unit_stacking(unit) || is_entangled(world, force) ||
            chit_for_stacking(rules, stacking) !=
                chit_for_stacking(rules, stacking + unit_stacking(unit)))
            continue;
        add_unit(meddler, force, unit);
        meddler->stilled = force->id;
        return true;
    }
    return false;
}

static bool change_supply(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (!force)
        return false;
    force->supply /= 2;
    force->attrition += below(meddler, 30);
    EACH (unit, force->units)
        unit->supply -= unit->supply / 8;
    return true;
}

static bool change_stance(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (force)
        force->stance = force->stance == STANCE_ATTACK ? STANCE_DEFEND : STANCE_ATTACK;
    return force;
}

static bool change_orders(struct meddler *meddler)
{
    const struct force *force = some_force(meddler);

    meddler->reordered = force ? force->id : NULL;
    return force;
}

static bool silence_side(struct meddler *meddler)
{
    meddler->silent = other_side(meddler);
    return meddler->silent != NOBODY;
}

static bool add_depot(struct meddler *meddler)
{
    struct depot *depot = NEW(arena, struct depot);

    depot->at = some_cell(meddler, BY_LAND);
    depot->side = other_side(meddler);
    depot->supply = fixed_of(below(meddler, 300));
    if (depot->at == NOWHERE || depot->side == NOBODY ||
        index_get_number(&meddler->world->depot_at, depot->at))
        return false;
    list_add(meddler->world->arena, &meddler->world->depots, depot);
    return true;
}

static bool change_depots(struct meddler *meddler)
{
    bool changed = false;

    EACH (depot, meddler->world->depots) {
        if (depot->side != meddler->viewer && below(meddler, 2)) {
            depot->supply += fixed_of(7);
            depot->side = is_near(meddler, depot->at) || below(meddler, 2) ? depot->side : NOBODY;
            changed = true;
        }
    }
    return changed;
}

static bool change_treasury(struct meddler *meddler)
{
    int side = other_side(meddler);

    if (side == NOBODY)
        return false;
    meddler->world->sides.at[side]->treasury += fixed_of(1 + below(meddler, 50));
    meddler->world->sides.at[side]->recruits += below(meddler, 9);
    return true;
}

static bool change_morale(struct meddler *meddler)
{
    int side = other_side(meddler);

    for (int track = 0; side != NOBODY && track < MORALE_TRACKS; track++)
        meddler->world->sides.at[side]->morale[track] += 1 + below(meddler, 40);
    return side != NOBODY;
}

static struct holding *some_holding(struct meddler *meddler)
{
    const struct world *world = meddler->world;

    for (int i = 0; world->holdings.count && i < TRIES; i++) {
        struct holding *holding = world->holdings.at[below(meddler, world->holdings.count)];

        if (holding->owner != meddler->viewer && holding->besieger != meddler->viewer &&
            !is_near(meddler, holding->place->at))
            return holding;
    }
    return NULL;
}

static bool change_siege(struct meddler *meddler)
{
    struct holding *holding = some_holding(meddler);
    int side = other_side(meddler);

    if (!holding || side == NOBODY || side == holding->owner)
        return false;
    holding->besieger = holding->besieger == NOBODY ? side : holding->besieger;
    holding->siege += 1 + below(meddler, 5);
    return true;
}

static bool change_owner(struct meddler *meddler)
{
    struct holding *holding = some_holding(meddler);
    int side = other_side(meddler);

    if (!holding || side == holding->owner)
        return false;
    *holding = (struct holding){holding->place, side, .besieger = NOBODY};
    return true;
}

static bool change_relation(struct meddler *meddler)
{
    struct world *world = meddler->world;
    int one = other_side(meddler);
    int other = other_side(meddler);

    if (one == other || one == NOBODY || other == NOBODY)
        return false;

    struct relation *relation = index_get_number(&world->sides.at[one]->relations, other);

    if (relation) {
        relation->standing = relation->standing == ALLIED ? NEUTRAL : ALLIED;
        return true;
    }
    relation = NEW(arena, struct relation);
    *relation =
        (struct relation){MIN(one, other), MAX(one, other), below(meddler, 2) ? ALLIED : NEUTRAL};
    list_add(world->arena, &world->relations, relation);
    return true;
}

static bool lay_waste(struct meddler *meddler)
{
    struct world *world = meddler->world;
    struct devastation *waste = NEW(arena, struct devastation);
    struct incident *pillage = NEW(arena, struct incident);
    int side = other_side(meddler);

    *waste = (struct devastation){some_cell(meddler, BY_LAND), world->turn};
    if (side == NOBODY || waste->at == NOWHERE ||
        index_get_number(&world->devastation_at, waste->at))
        return false;
    list_add(world->arena, &world->devastation, waste);
    EACH (incident, world->sides.at[side]->incidents)
        if (incident->at == waste->at)
            return true;
    *pillage = (struct incident){side, INCIDENT_PILLAGE, waste->at, world->turn};
    list_add(world->arena, &world->incidents, pillage);
    return true;
}

static bool change_memory(struct meddler *meddler)
{
    int side = other_side(meddler);

    if (side == NOBODY || !meddler->world->sides.at[side]->sightings.count)
        return false;
    EACH (sighting, meddler->world->sides.at[side]->sightings)
        if (below(meddler, 2))
            *sighting = (struct sighting){.side = side, .at = sighting->at, .depot_owner = NOBODY};
    return true;
}

const struct secret secrets[SECRETS] = {
    {"a force added", add_force},
    {"whether a side has written", silence_side},
    {"a hermit", add_hermit},
    {"a force moved", move_force},
    {"a force removed", remove_force},
    {"a force's names", rename_force},
    {"a force's units", change_units},
    {"the units behind a chit", change_behind_a_chit},
    {"a force's supply", change_supply},
    {"a force's stance", change_stance},
    {"a force's orders", change_orders},
    {"a depot added", add_depot},
    {"depots filled or removed", change_depots},
    {"a treasury", change_treasury},
    {"morale", change_morale},
    {"a siege", change_siege},
    {"a place's owner", change_owner},
    {"a relation between others", change_relation},
    {"land wasted and pillaged", lay_waste},
    {"what another side has seen", change_memory},
};
