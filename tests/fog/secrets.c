#include "fog/meddler.h"

#include "support/test.h"

int meddler_below(struct meddler *meddler, int limit)
{
    return random_below(&meddler->random, limit);
}

int meddler_other_side(struct meddler *meddler)
{
    for (int i = 0; i < TRIES; i++) {
        const struct side *side =
            meddler->world->sides.at[meddler_below(meddler, meddler->world->sides.count)];

        if (side->id != meddler->viewer && !side->dissolved)
            return side->id;
    }
    return NOBODY;
}

/* Nearness only makes a trial less likely to be compared; it decides nothing. */
bool meddler_is_near(const struct meddler *meddler, int cell)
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

int meddler_some_cell(struct meddler *meddler, enum element element)
{
    const struct map *map = &meddler->world->setting->map;

    for (int i = 0; i < TRIES; i++) {
        int cell = meddler_below(meddler, grid_size(&map->grid));

        if (map_can_stand(map, cell, element) && !meddler_is_near(meddler, cell))
            return cell;
    }
    return NOWHERE;
}

static bool silence_side(struct meddler *meddler)
{
    meddler->silent = meddler_other_side(meddler);
    return meddler->silent != NOBODY;
}

static bool add_depot(struct meddler *meddler)
{
    struct depot *depot = NEW(arena, struct depot);

    depot->at = meddler_some_cell(meddler, BY_LAND);
    depot->side = meddler_other_side(meddler);
    depot->supply = fixed_of(meddler_below(meddler, 300));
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
        if (depot->side != meddler->viewer && meddler_below(meddler, 2)) {
            depot->supply += fixed_of(7);
            depot->side = meddler_is_near(meddler, depot->at) || meddler_below(meddler, 2)
                              ? depot->side
                              : NOBODY;
            changed = true;
        }
    }
    return changed;
}

static bool change_treasury(struct meddler *meddler)
{
    int side = meddler_other_side(meddler);

    if (side == NOBODY)
        return false;
    meddler->world->sides.at[side]->treasury += fixed_of(1 + meddler_below(meddler, 50));
    meddler->world->sides.at[side]->recruits += meddler_below(meddler, 9);
    return true;
}

static bool change_morale(struct meddler *meddler)
{
    int side = meddler_other_side(meddler);

    for (int track = 0; side != NOBODY && track < MORALE_TRACKS; track++)
        meddler->world->sides.at[side]->morale[track] += 1 + meddler_below(meddler, 40);
    return side != NOBODY;
}

static struct holding *some_holding(struct meddler *meddler)
{
    const struct world *world = meddler->world;

    for (int i = 0; world->holdings.count && i < TRIES; i++) {
        struct holding *holding = world->holdings.at[meddler_below(meddler, world->holdings.count)];

        if (holding->owner != meddler->viewer && holding->besieger != meddler->viewer &&
            !meddler_is_near(meddler, holding->place->at))
            return holding;
    }
    return NULL;
}

static bool change_siege(struct meddler *meddler)
{
    struct holding *holding = some_holding(meddler);
    int side = meddler_other_side(meddler);

    if (!holding || side == NOBODY || side == holding->owner)
        return false;
    holding->besieger = holding->besieger == NOBODY ? side : holding->besieger;
    holding->siege += 1 + meddler_below(meddler, 5);
    return true;
}

static bool change_owner(struct meddler *meddler)
{
    struct holding *holding = some_holding(meddler);
    int side = meddler_other_side(meddler);

    if (!holding || side == holding->owner)
        return false;
    *holding = (struct holding){holding->place, side, .besieger = NOBODY};
    return true;
}

static bool change_relation(struct meddler *meddler)
{
    struct world *world = meddler->world;
    int one = meddler_other_side(meddler);
    int other = meddler_other_side(meddler);

    if (one == other || one == NOBODY || other == NOBODY)
        return false;

    struct relation *relation = index_get_number(&world->sides.at[one]->relations, other);

    if (relation) {
        relation->standing = relation->standing == ALLIED ? NEUTRAL : ALLIED;
        return true;
    }
    relation = NEW(arena, struct relation);
    *relation = (struct relation){MIN(one, other), MAX(one, other),
                                  meddler_below(meddler, 2) ? ALLIED : NEUTRAL};
    list_add(world->arena, &world->relations, relation);
    return true;
}

/*
 * Works and wrecked track go with the waste, which tells the alibi that the cell is not the same.
 */
static void dig_and_wreck(struct world *world, int cell, int side)
{
    const struct map *map = &world->setting->map;
    struct work work = {cell, MIDDLE_SPOT + 2, NORTH_WEST, side, 1};
    bool built = false;

    EACH (other, world->works)
        built = built || !work_compare(other, &work);
    if (rules_have_field(&world->setting->rules) && !built)
        *(struct work *)table_add_row(world, table_named("works")) = work;
    if (map->cells[cell].rails && !index_get_number(&world->track_at, cell))
        *(struct track *)table_add_row(world, table_named("tracks")) =
            (struct track){cell, track_at_start(map, cell).owner, MAX(1, world->turn)};
}

static bool lay_waste(struct meddler *meddler)
{
    struct world *world = meddler->world;
    struct devastation *waste = NEW(arena, struct devastation);
    struct incident *pillage = NEW(arena, struct incident);
    int side = meddler_other_side(meddler);

    *waste = (struct devastation){meddler_some_cell(meddler, BY_LAND), world->turn};
    if (side == NOBODY || waste->at == NOWHERE ||
        index_get_number(&world->devastation_at, waste->at))
        return false;
    list_add(world->arena, &world->devastation, waste);
    dig_and_wreck(world, waste->at, side);
    EACH (incident, world->sides.at[side]->incidents)
        if (incident->at == waste->at)
            return true;
    *pillage = (struct incident){side, INCIDENT_PILLAGE, waste->at, world->turn};
    list_add(world->arena, &world->incidents, pillage);
    return true;
}

static bool change_memory(struct meddler *meddler)
{
    int side = meddler_other_side(meddler);

    if (side == NOBODY || !meddler->world->sides.at[side]->sightings.count)
        return false;
    EACH (sighting, meddler->world->sides.at[side]->sightings)
        if (meddler_below(meddler, 2))
            *sighting = (struct sighting){.side = side, .at = sighting->at, .depot_owner = NOBODY};
    return true;
}

const struct secret secrets[SECRETS] = {
    {"a force added", meddler_add_force},
    {"whether a side has written", silence_side},
    {"a hermit", meddler_add_hermit},
    {"a force moved", meddler_move_force},
    {"a force removed", meddler_remove_force},
    {"a force's names", meddler_rename_force},
    {"a force's units", meddler_change_units},
    {"the units behind a chit", meddler_change_behind_a_chit},
    {"a force's supply", meddler_change_supply},
    {"a force's stance", meddler_change_stance},
    {"a force's orders", meddler_change_orders},
    {"a depot added", add_depot},
    {"depots filled or removed", change_depots},
    {"a treasury", change_treasury},
    {"morale", change_morale},
    {"a siege", change_siege},
    {"a place's owner", change_owner},
    {"a relation between others", change_relation},
    {"land wasted and pillaged", lay_waste},
    {"what another side has seen", change_memory},
    {"a force's training, markers and spirit", meddler_change_training},
};
