/* unit.recruit and unit.refit: what a side may raise where, by what it knows of its own places. */
#ifndef WORLD_LEVY_H
#define WORLD_LEVY_H

#include "world/side.h"

/* Whether the place raises this type, and would for this side if it held it. */
bool levy_offers(const struct setting *setting, int side, const struct place *place,
                 const struct unit_type *type);

/* How many units of the type are left in the place's levy for this year, and what each takes. */
int levy_left(const struct holding *holding, const struct unit_type *type);
fixed levy_share(const struct unit_type *type);

/* Whether the side holds a place in the cell's region, not besieged, that raises its family. */
bool levy_can_refit(const struct setting *setting, const struct side *side, int cell,
                    const struct unit_type *type);

/* Whether the turn opens with a new year's levies, or with taxes and upkeep. */
bool levy_renews(const struct setting *setting, int turn);
bool is_pay_day(const struct setting *setting, int turn);

/* unit.upkeep: what the unit costs on this turn's pay day. */
fixed unit_upkeep(const struct setting *setting, const struct unit *unit, int turn);

#endif
