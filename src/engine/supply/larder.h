/* What the files of supply by foraging share. */
#ifndef ENGINE_SUPPLY_LARDER_H
#define ENGINE_SUPPLY_LARDER_H

#include "engine/supply/depots.h"

/* One force's meals in this segment, which are told together at its end. */
struct larder {
    fixed due;
    fixed missing;
    int earned; /* attrition points */
    int shed;
    fixed from_packs;
    fixed from_trains;
    fixed from_depot;
    fixed from_sea;
    fixed to_depot;
    fixed to_trains;
    bool refusing;
};

static inline struct larder *larder_of(struct turn *turn, struct marcher *marcher)
{
    if (!marcher->larder)
        marcher->larder = NEW(turn->arena, struct larder);
    return marcher->larder;
}

/* Moves up to `wanted` out of a store, and says how much that was. */
static inline fixed draw(fixed *store, fixed wanted)
{
    fixed drawn = CLAMP(wanted, 0, *store);

    *store -= drawn;
    return drawn;
}

/* land.c */

/* What a force would gather from this cell at one MP, beside the friends that draw on it now. */
fixed land_yield(const struct turn *turn, const struct marcher *marcher, int cell, bool foraging);
void land_devastate(struct turn *turn, const struct marcher *marcher);
void land_recover(struct turn *turn);

/* meal.c */

void meal_at_point(struct turn *turn, struct marcher *marcher, int point);
void meal_on_forced_march(struct turn *turn, struct marcher *marcher);
void meals_tell(struct turn *turn, struct marcher *marcher);

/* depot.c */

/* NULL unless there is one in the cell that feeds this force. */
struct depot *friendly_depot(const struct turn *turn, const struct marcher *marcher, int cell);

/* Does with what its packs cannot hold whatever its task says. */
void depot_store_surplus(struct turn *turn, struct marcher *marcher, fixed surplus);
void depot_fill_packs(struct turn *turn, struct marcher *marcher, int cell);
void depots_end_tasks(struct turn *turn);

/* hunger.c */

bool hunger_allows_step(struct turn *turn, struct marcher *marcher, int to);
void hunger_attrition(struct turn *turn, struct marcher *marcher);

#endif
