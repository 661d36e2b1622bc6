#include "engine/supply/forage.h"

#include "engine/supply/larder.h"

static void stepped(struct turn *turn, struct marcher *marcher, int from)
{
    if (!is_alive(marcher))
        return;
    marcher->force->entered_hungry = marcher->force->short_rations;
    depot_fill_packs(turn, marcher, from);
}

static void paused(struct turn *turn, struct marcher *marcher, const struct step *pause)
{
    if (pause->kind == STEP_DEVASTATE)
        land_devastate(turn, marcher);
    else if (pause->kind == STEP_FORAGE)
        force_event(turn, "supply.forage", marcher);
}

static void after_marching(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        meals_tell(turn, marcher);
        if (is_alive(marcher))
            hunger_attrition(turn, marcher);
    }
}

const struct supply_system forage_system = {
    .march = {.may_step = hunger_allows_step,
              .stepped = stepped,
              .paused = paused,
              .point = meal_at_point,
              .forced = meal_on_forced_march},
    .open = land_recover,
    .after_marching = after_marching,
    .after_battles = depots_fall,
    .close = depots_end_tasks,
};
