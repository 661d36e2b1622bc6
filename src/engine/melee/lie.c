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

static void line_bank_ahead(struct fray *fray, int from, enum direction way)
{
    for (int spot = from; spot_is_on_field(spot + spot_steps[way]); spot += spot_steps[way]) {
        if (fray->board->ground.at[spot + spot_steps[way]].water >= WATER_MINOR) {
            fray->line = spot;
            fray->front = way;
            return;
        }
    }
}

/* A hex's slanting side is half of its field's east or west edge, and a river runs along that. */
void line_the_bank(struct fray *fray)
{
    enum direction entry = fray->front;
    enum direction side = direction_east(entry) > 0 ? EAST : WEST;

    if (is_slanting(entry) && fray->turn->map->grid.shape == GRID_HEX)
        line_bank_ahead(
            fray, MIDDLE_SPOT + FIELD_SPOTS / 4 * direction_south(entry) * spot_steps[SOUTH], side);
    else
        line_bank_ahead(fray, MIDDLE_SPOT, entry);
}
