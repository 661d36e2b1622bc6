/* The secrets that are about one force. */
#include "fog/meddler.h"

#include "support/test.h"

#include "base/text.h"

enum { FAR_FUTURE = 1000 };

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
        struct force *force = world->forces.at[meddler_below(meddler, world->forces.count)];

        if (force->side != meddler->viewer && !is_entangled(world, force) &&
            (!meddler_is_near(meddler, force->at) || !meddler_below(meddler, 4)))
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

    return arena_printf(arena, "%s %d", names[meddler_below(meddler, COUNT_OF(names))],
                        meddler_below(meddler, 1000000));
}

static void add_unit(struct meddler *meddler, const struct force *force, const struct unit *model)
{
    struct unit *unit = NEW(arena, struct unit);

    *unit = *model;
    unit->id = new_name(meddler);
    unit->force = force->id;
    list_add(meddler->world->arena, &meddler->world->units, unit);
}

bool meddler_add_force(struct meddler *meddler)
{
    const struct force *model = some_force(meddler);
    int cell = model ? meddler_some_cell(meddler, element_of(model)) : NOWHERE;
    struct force *force = record_new(arena, &force_record);

    if (cell == NOWHERE)
        return false;
    force->id = new_name(meddler);
    meddler->reordered = force->id;
    force->side = model->side;
    force->at = cell;
    force->arrives =
        meddler_below(meddler, 4) ? 0 : meddler->world->turn + 1 + meddler_below(meddler, 3);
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

/* It is no ally, who would be seen, and has no stacking, no pay and no orders, and no old sighting
 * near it to correct. */
bool meddler_add_hermit(struct meddler *meddler)
{
    struct world *world = meddler->world;
    struct force *force = record_new(arena, &force_record);
    struct unit model = {.raised = world->turn + FAR_FUTURE};

    force->id = new_name(meddler);
    force->side = meddler_other_side(meddler);
    force->at = NOWHERE;
    for (int i = 0; i < world->setting->rules.units.count; i++) {
        const struct unit_type *type = &world->setting->rules.units.at[i];

        model.type = !type->stacking && !type->men && type->arm != ARM_SHIP ? type : model.type;
    }
    for (int i = 0; i < TRIES; i++) {
        int cell = meddler_some_cell(meddler, BY_LAND);

        if (cell != NOWHERE && (force->at == NOWHERE || distance_to_company(world, cell) >
                                                            distance_to_company(world, force->at)))
            force->at = cell;
    }
    if (!model.type || force->side == NOBODY || force->at == NOWHERE ||
        side_standing(world->sides.at[meddler->viewer], force->side) == ALLIED)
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

bool meddler_move_force(struct meddler *meddler)
{
    struct force *force = some_force(meddler);
    int cell = force ? meddler_some_cell(meddler, element_of(force)) : NOWHERE;

    if (cell == NOWHERE)
        return false;
    force_halt(force);
    force->banked = 0;
    force->at = cell;
    return true;
}

bool meddler_remove_force(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (!force)
        return false;
    EACH (unit, force->units)
        unit->force = NULL;
    force->units.count = 0;
    return true;
}

bool meddler_rename_force(struct meddler *meddler)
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

bool meddler_change_units(struct meddler *meddler)
{
    struct force *force = some_force(meddler);
    struct unit *unit = force ? force->units.at[meddler_below(meddler, force->units.count)] : NULL;

    if (!unit)
        return false;
    if (unit_is_leader(unit))
        unit->rating = !unit->rating;
    else
        add_unit(meddler, force, unit);
    return true;
}

/* A force that is in sight, and will stand there, gains a unit. Its chit may not show that. */
bool meddler_change_behind_a_chit(struct meddler *meddler)
{
    const struct world *world = meddler->world;
    const struct intel_rules *rules = &world->setting->rules.intel;

    for (int i = 0; world->forces.count && i < 4 * TRIES; i++) {
        const struct force *force = world->forces.at[meddler_below(meddler, world->forces.count)];
        const struct unit *unit = force->units.at[meddler_below(meddler, force->units.count)];
        const struct sighting *seen = side_sighting(world->sides.at[meddler->viewer], force->at);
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

bool meddler_change_supply(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (!force)
        return false;
    force->supply /= 2;
    force->attrition += meddler_below(meddler, 30);
    force->laurels += fixed_of(meddler_below(meddler, 30));
    EACH (unit, force->units) {
        unit->supply -= unit->supply / 8;
        unit->ammo -= unit->ammo > 0;
        unit->morale -= unit->morale / 2;
        if (rules_have_lines(&meddler->world->setting->rules))
            unit->fatigue = unit->unsupplied = meddler_below(meddler, 8);
    }
    return true;
}

bool meddler_change_training(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (!force)
        return false;
    EACH (unit, force->units) {
        unit->training = unit->training == CLASS_E ? CLASS_I : CLASS_E;
        unit->markers = unit->markers < 0 ? unit->markers : !unit->markers;
        if (meddler->world->setting->rules.demoralization.die && unit_stacking(unit))
            unit->status = STATUS_DEMORALIZED;
    }
    return true;
}

bool meddler_change_stance(struct meddler *meddler)
{
    struct force *force = some_force(meddler);

    if (force)
        force->stance = force->stance == STANCE_ATTACK ? STANCE_DEFEND : STANCE_ATTACK;
    return force;
}

bool meddler_change_orders(struct meddler *meddler)
{
    const struct force *force = some_force(meddler);

    meddler->reordered = force ? force->id : NULL;
    return force;
}
