#include "world/levy.h"

#include "base/text.h"
#include "world/brigade.h"

#include <strings.h>

bool levy_offers(const struct setting *setting, int side, const struct place *place,
                 const struct unit_type *type)
{
    const char *people = setting->sides.at[side].people;

    if ((type->people && (!people || strcasecmp(type->people, people) != 0)) ||
        (type->arm == ARM_SHIP && !place->port) ||
        (place->industrial && soil_owner(&setting->map, place->at) != side))
        return false;
    EACH (offered, place->recruits)
        if (offered == type)
            return true;
    return false;
}

/* What has no stacking counts as one point, so that no levy is endless. */
fixed levy_share(const struct unit_type *type)
{
    return MAX(type->stacking, FIXED_ONE);
}

int levy_left(const struct holding *holding, const struct unit_type *type)
{
    return (int)(MAX(0, holding->place->levy - holding->levied) / levy_share(type));
}

bool levy_can_refit(const struct setting *setting, const struct side *side, int cell,
                    const struct unit_type *type)
{
    const struct region *region = setting->map.cells[cell].region;

    EACH (holding, side->holdings) {
        const struct place *place = holding->place;

        if (holding->besieger != NOBODY ||
            (place->at != cell && (!region || setting->map.cells[place->at].region != region)))
            continue;
        EACH (offered, place->recruits)
            if (text_equal(offered->family, type->family) &&
                levy_offers(setting, side->id, place, offered))
                return true;
    }
    return false;
}

bool levy_renews(const struct setting *setting, int turn)
{
    struct date date = setting_date(setting, turn);

    return date.month == setting->rules.money.levy_month && !date.part;
}

bool is_pay_day(const struct setting *setting, int turn)
{
    struct date date = setting_date(setting, turn);
    int months = setting->rules.money.months;

    return setting->money && months && !date.part && (date.month - 1) % months == 0;
}

fixed unit_upkeep(const struct setting *setting, const struct unit *unit, int turn)
{
    const struct upkeep_rules *rules = &setting->rules.money.upkeep;

    /* It was raised at its turn's close, and so as the next one opened. */
    if (!rules->die || turn <= unit->raised + setting_turns_in(setting, rules->after))
        return 0;
    return ratio_of(rules->share, fixed_of(unit->type->price)) / (unit->half ? 2 : 1);
}
