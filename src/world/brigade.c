#include "world/brigade.h"

#include "base/text.h"

#include <string.h>

bool type_bears_arms(const struct unit_type *type)
{
    return type->arm != ARM_HQ && type->arm != ARM_ENGINEER && type->arm != ARM_TRAIN &&
           type->arm != ARM_SHIP;
}

void unit_equip(const struct rules *rules, struct unit *unit)
{
    const struct brigade_rules *brigades = &rules->brigades;
    const struct unit_type *type = unit->type;

    unit->men = unit->men ? unit->men : type->men;
    unit->guns = unit->guns < 0 && type->guns ? type->guns : unit->guns;
    unit->training = unit->training ? unit->training : type->training;
    if (unit->markers < 0 && rules->operations.most && type->arm == ARM_HQ)
        unit->markers = rules->operations.start;
    if (!rules_have_brigades(rules))
        return;
    unit->guns = MAX(0, unit->guns);
    if (!unit->quality)
        unit->quality = type->quality ? type->quality : brigades->quality;
    if (unit->morale < 0)
        unit->morale = brigades->morale.rest;
    if (unit->experience < 0)
        unit->experience = brigades->experience.start;
    if (unit->ammo < 0 && type_bears_arms(type))
        unit->ammo = brigades->ammo;
}

bool unit_is_combatant(const struct unit *unit)
{
    return type_bears_arms(unit->type) && unit->status != STATUS_SHATTERED;
}

bool unit_is_corps_hq(const struct unit *unit)
{
    return unit->type->arm == ARM_HQ && unit->type->echelon == ECHELON_CORPS;
}

bool unit_is_army_hq(const struct unit *unit)
{
    return unit->type->arm == ARM_HQ && unit->type->echelon == ECHELON_ARMY;
}

fixed unit_supply_room(const struct rules *rules, const struct unit *unit)
{
    if (unit_is_train(unit))
        return train_room(&rules->move);
    return rules_have_lines(rules) && unit_is_corps_hq(unit) ? unit->type->stock : 0;
}

struct unit *force_corps_hq(const struct force *force)
{
    struct unit *best = NULL;

    EACH (unit, force->units)
        if (unit_is_corps_hq(unit) && (!best || unit->supply > best->supply))
            best = unit;
    return best;
}

int force_rests(const struct force *force)
{
    bool awaits = false;
    bool reinforced = false;
    int longest = 0;

    EACH (unit, force->units) {
        awaits = awaits || unit->rests == UNTIL_REINFORCED;
        reinforced = reinforced || (!unit->rests && unit_is_combatant(unit));
        longest = MAX(longest, unit->rests);
    }
    return awaits && !reinforced ? UNTIL_REINFORCED : longest;
}

bool unit_has_supply(const struct rules *rules, const struct unit *unit)
{
    return !rules_have_lines(rules) || unit->source != SOURCE_NONE;
}

bool unit_has_comms(const struct rules *rules, const struct unit *unit)
{
    return !rules_have_lines(rules) || unit->comms;
}

/* "S1-", since "S114IN" could as well be the 4th of side "s11". */
static const char *side_code(struct arena *arena, const struct setting *setting, int side)
{
    const struct banner *banner = &setting->sides.at[side];
    const char *code = banner->code ? banner->code : text_upper(arena, banner->id);

    return strchr("0123456789", code[strlen(code) - 1]) ? arena_printf(arena, "%s-", code) : code;
}

const char *unit_next_id(struct arena *arena, const struct setting *setting, struct side *side,
                         const struct unit_type *type)
{
    side->recruits++;
    if (!type->code)
        return arena_printf(arena, "%s-%s-%d", setting_side_id(setting, side->id), type->name,
                            side->recruits);
    return arena_printf(arena, "%s%d%s", side_code(arena, setting, side->id), side->recruits,
                        type->code);
}

int unit_number(struct arena *arena, const struct setting *setting, int side,
                const struct unit *unit)
{
    const char *code = unit->type->code ? side_code(arena, setting, side) : NULL;
    int number = 0;

    if (!code || !text_starts(unit->id, code))
        return 0;

    const char *digits = unit->id + strlen(code);

    return text_to_int(arena_copy(arena, digits, strspn(digits, "0123456789")), 1, MOST_UNITS,
                       &number)
               ? number
               : 0;
}

int soil_owner(const struct map *map, int cell)
{
    const struct cell *ground = &map->cells[cell];
    int owner = ground->region ? ground->region->first_owner : NOBODY;

    return owner == NOBODY && ground->place ? ground->place->first_owner : owner;
}

enum standing soil_at(const struct setting *setting, const struct side *side, int cell)
{
    return side_standing(side, soil_owner(&setting->map, cell));
}

bool place_is_arsenal(const struct setting *setting, const struct side *side,
                      const struct place *place)
{
    return place->manufacturing >= setting->rules.lines.arsenal &&
           soil_at(setting, side, place->at) == ALLIED;
}
