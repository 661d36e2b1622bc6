/* What must hold of an edited world, and cannot be mended without guessing what was meant. */
#include "play/edit_parts.h"

#include "world/army.h"

#include "world/brigade.h"

bool edit_check_unit(const struct rules *rules, const struct unit *unit, struct error *err)
{
    const struct unit_type *type = unit->type;

    if (unit->supply && !unit_supply_room(rules, unit))
        return fail(err, "%s is no train; for packs, edit the supply of its force", unit->id);
    if (unit->supply > unit_supply_room(rules, unit))
        return fail(err, "a %s carries at most %s supply; add another",
                    unit_is_train(unit) ? "train" : "corps HQ",
                    fixed_text(err->arena, unit_supply_room(rules, unit)));
    if (unit->men && !type->men)
        return fail(err, "the rules do not count the men of %s", type->name);
    if (!unit->men && type->men)
        return fail(err, "%s would have no men; REMOVE it instead", unit->id);
    if (unit->half && (type->weight != WEIGHT_HEAVY || type->men))
        return fail(err, "%s cannot be half: only heavy units whose men are not counted can",
                    unit->id);
    if (unit->rating && !unit_is_leader(unit))
        return fail(err, "%s is no leader, and only a leader has a rating", unit->id);
    return true;
}

static bool check_make_up(const struct force *force, struct error *err)
{
    bool fleet = force_is_fleet(force);

    EACH (unit, force->units)
        if (!unit_is_leader(unit) && unit_is_ship(unit) != fleet)
            return fail(err, "%s would have both ships and troops; keep them in two forces",
                        force->id);
    if (force->units.count > MOST_UNITS_IN_FORCE ||
        force_stacking(force) > fixed_of(MOST_STACKING) ||
        force_strength(force) > fixed_of(MOST_STRENGTH))
        return fail(
            err, "%s would be too large: a force has at most %d units, %d stacking and %d strength",
            force->id, MOST_UNITS_IN_FORCE, MOST_STACKING, MOST_STRENGTH);
    return true;
}

static bool check_ground(const struct setting *setting, const struct force *force,
                         struct error *err)
{
    const struct map *map = &setting->map;
    const struct terrain *terrain = map->cells[force->at].terrain;
    const char *at = map_label(map, force->at);

    if (force->aboard ||
        map_can_stand(map, force->at, force_gait(&setting->rules.move, force).element))
        return true;
    if (force_is_fleet(force))
        return fail(err, "the ships of %s would lie at %s, which is neither water nor a port",
                    force->id, at);
    return fail(err, "%s would stand at %s, which is %s and impassable; it needs open ground%s",
                force->id, at, terrain->name, is_navigable(terrain) ? " or a fleet" : "");
}

/* `cargoes` leads from a fleet's id to the room that its passengers so far take. */
static bool check_berth(const struct world *world, const struct force *force, struct index *cargoes,
                        struct error *err)
{
    const struct force *fleet = index_get(&world->force_named, force->aboard);
    fixed *cargo = index_get(cargoes, force->aboard);

    if (!fleet || !force_is_fleet(fleet))
        return fail(err, "%s would be left at sea without the ships of %s; move or remove it first",
                    force->id, force->aboard);
    if (force_is_fleet(force))
        return fail(err, "%s is aboard %s, and so cannot have ships", force->id, fleet->id);
    if (!cargo) {
        cargo = NEW(err->arena, fixed);
        index_put(err->arena, cargoes, fleet->id, cargo);
    }
    *cargo += force_bulk(&world->setting->rules, force);
    return *cargo <= force_hold(fleet) ||
           fail(err, "%s would have room for %s, and %s aboard; add ships or move troops off first",
                fleet->id, fixed_text(err->arena, force_hold(fleet)),
                fixed_text(err->arena, *cargo));
}

bool edit_check(const struct world *world, struct error *err)
{
    const struct map *map = &world->setting->map;
    struct index cargoes = {0};

    if (world->units.count > MOST_UNITS)
        return fail(err, "a campaign has at most %d units", MOST_UNITS);
    EACH (force, world->forces)
        if (!check_make_up(force, err) || !check_ground(world->setting, force, err) ||
            !army_check(&world->setting->rules, force, err))
            return false;
    EACH (force, world->forces)
        if (force->aboard && !check_berth(world, force, &cargoes, err))
            return false;
    EACH (depot, world->depots)
        if (map->cells[depot->at].terrain->impassable)
            return fail(err, "a depot would stand at %s, which is %s and impassable",
                        map_label(map, depot->at), map->cells[depot->at].terrain->name);
    return world_check_names(world, err);
}
