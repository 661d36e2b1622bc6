#include "world/regroup.h"

#include "base/text.h"
#include "world/army.h"

#include <string.h>

struct force *regroup_offshoot(struct arena *arena, const struct force *parent, const char *id)
{
    struct force *force = record_new(arena, &force_record);

    force->id = id;
    force->side = parent->side;
    force->at = parent->at;
    force->stance = parent->stance;
    force->within = parent->within;
    force->besieged = parent->besieged;
    force->attrition = parent->attrition;
    return force;
}

/* Whatever holds either force back holds back the whole, so that regrouping escapes nothing. */
static void share_hardships(const struct force *from, struct force *to, fixed had, fixed gained)
{
    /* supply.shortfall: the mean, weighted by stacking. */
    if (had + gained)
        to->attrition = (int)((to->attrition * had + from->attrition * gained) / (had + gained));
    if (gained > had) {
        to->short_rations = from->short_rations;
        to->entered_hungry = from->entered_hungry;
    }
    if (gained) {
        to->winded = to->winded || from->winded;
        to->at_sea = MAX(to->at_sea, from->at_sea);
    }
}

void regroup_move(struct arena *arena, const struct supply_rules *rules, struct force *from,
                  struct force *to, unit_list units)
{
    fixed whole = force_stacking(from);
    fixed had = force_stacking(to);
    bool gave_ships = force_is_fleet(from);
    bool was_alone = force_is_leaders_alone(to);
    unit_list kept = {0};

    army_hand_over(from, to, units);
    EACH (unit, units) {
        unit->force = to->id;
        unit->loss_order = 0;
        list_add(arena, &to->units, unit);
    }
    EACH (unit, from->units)
        if (!text_equal(unit->force, to->id))
            list_add(arena, &kept, unit);
    from->units = kept;
    if (!kept.count) {
        to->laurels = MIN(to->laurels + from->laurels, fixed_of(MOST_LAURELS));
        from->laurels = 0;
    }
    list_sort(&to->units, unit_compare);
    /* A leader who leaves his ships, or is given followers, may not be able to go the same way. */
    if (gave_ships && !force_is_fleet(from))
        force_halt(from);
    if (was_alone && !force_is_leaders_alone(to))
        force_halt(to);

    fixed gained = force_stacking(to) - had;
    /* In two parts, since packs times stacking may not fit. */
    fixed share = whole ? from->supply / whole * gained + from->supply % whole * gained / whole : 0;

    share = MIN(share, MAX(0, force_pack_room(rules, to) - to->supply));
    from->supply -= share;
    to->supply += share;
    share_hardships(from, to, had, gained);
}

unit_list regroup_pick(struct arena *arena, const struct force *force, text_list ids)
{
    struct index wanted = {0};
    unit_list units = {0};

    EACH (id, ids)
        index_put(arena, &wanted, id, id);
    EACH (unit, force->units)
        if (index_get(&wanted, unit->id))
            list_add(arena, &units, unit);
    return units;
}

static int count_followers(unit_list units)
{
    int count = 0;

    EACH (unit, units)
        count += !unit_is_leader(unit);
    return count;
}

bool regroup_can_drop(const struct rules *rules, const struct force *force, unit_list units)
{
    int followers = rules->armies.drop && army_chief(force) ? 0 : count_followers(force->units);

    return followers ? count_followers(units) < followers : units.count < force->units.count;
}

void regroup_embark(struct force *force, struct force *fleet)
{
    /* To take troops off an open shore costs the fleet its first segment. */
    fleet->winded = fleet->winded || force->at != fleet->at;
    force->aboard = fleet->id;
    force->at = fleet->at;
    force->within = force->besieged = false;
    force_halt(force);
}

void regroup_plan_landing(struct arena *arena, const struct setting *setting, struct force *fleet)
{
    int end = route_end(fleet->route, fleet->at);

    if (fleet->route.count && map_has_port(&setting->map, end) &&
        route_landing(fleet->route) == NOWHERE)
        list_add(arena, &fleet->route,
                 (struct step){STEP_LAND, end, .points = setting->rules.move.sea.landing});
}

bool regroup_has_room(const struct force *to, unit_list units)
{
    struct force gift = {.units = units};

    return units.count + to->units.count <= MOST_UNITS_IN_FORCE &&
           force_stacking(&gift) + force_stacking(to) <= fixed_of(MOST_STACKING) &&
           force_strength(&gift) + force_strength(to) <= fixed_of(MOST_STRENGTH);
}

bool regroup_would_mix(unit_list units, const struct force *to)
{
    struct force gift = {.units = units};

    return !force_is_leaders_alone(&gift) && !force_is_leaders_alone(to) &&
           force_is_fleet(&gift) != force_is_fleet(to);
}

const char *regroup_surname(struct arena *arena, const struct setting *setting, int side)
{
    const struct banner *banner = &setting->sides.at[side];
    bool alike = text_equal(text_fold(arena, banner->id), text_fold(arena, banner->name));

    return arena_printf(arena, " of %s", alike ? banner->name : banner->id);
}

const char *regroup_short_name(struct arena *arena, const char *surname, const char *id)
{
    return id && text_ends(id, surname) ? arena_copy(arena, id, strlen(id) - strlen(surname)) : id;
}

const char *regroup_own_name(struct arena *arena, const struct setting *setting, int side,
                             const char *id)
{
    return regroup_short_name(arena, regroup_surname(arena, setting, side), id);
}
