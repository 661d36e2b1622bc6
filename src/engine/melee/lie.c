/* The lie of the land: rough ground, heights, water and banks. */
#include "engine/melee/deeds.h"

enum water water_at(const struct fray *fray, int spot)
{
    const struct patch *patch = &fray->board->ground.at[spot];

    return patch->road ? NO_WATER : patch->water;
}

/* river.stream: all water is rough going. */
bool is_rough(const struct fray *fray, int spot)
{
    EACH (kind, rules_of(fray)->rough_ground)
        if (fray->board->ground.at[spot].kind == kind)
            return true;
    return water_at(fray, spot);
}

bool fights_up_bank(const struct fray *fray, const struct fighter *wader, const struct fighter *foe)
{
    return water_at(fray, wader->last) >= WATER_MINOR && !water_at(fray, foe->last);
}

bool holds_height(const struct fray *fray, const struct fighter *fighter, const struct fighter *foe)
{
    const struct patch *at = fray->board->ground.at;

    return !is_mounted(fighter->deeds->type) && !fighter->deeds->now.charged &&
           ((at[fighter->last].kind == GROUND_HILL && at[foe->last].kind != GROUND_HILL) ||
            fray_cover(fray, fighter, foe->last));
}

/* It is so placed that the rough would slow it if its next step forward is rough. */
bool is_hampered(const struct fray *fray, const struct fighter *fighter)
{
    int ahead = fighter->last + spot_steps[fighter->unit->facing];

    if (!rules_of(fray)->options.rough || !is_close_foot(fighter->deeds->type))
        return false;
    if (is_rough(fray, fighter->last))
        return true;
    EACH (foe, fighter->deeds->now.engaged)
        if (is_rough(fray, foe->last))
            return false;
    return spot_is_on_field(ahead) && is_rough(fray, ahead);
}

int line_of_defence(const struct fray *fray, enum direction entry)
{
    for (int spot = MIDDLE_SPOT; spot_is_on_field(spot + spot_steps[entry]);
         spot += spot_steps[entry])
        if (fray->board->ground.at[spot + spot_steps[entry]].water >= WATER_MINOR)
            return spot;
    return MIDDLE_SPOT;
}
