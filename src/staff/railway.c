/* What the bot does with railways. */
#include "staff/council.h"

#include "world/rail.h"

enum { WORTH_A_TRAIN = 6 /* the cells of marching that a ride must save */ };

/* The safe stop within a turn's ride that is nearest to the goal, or NULL. */
static const struct stop *railhead(const struct council *council, const struct force *force,
                                   int goal, struct arena *arena)
{
    const struct map *map = &council->setting->map;
    const struct rail_rules *rules = &council->rules->rail;
    struct index stops = rail_survey(
        arena, council->setting,
        (struct rail_journey){council->side, council->view->turn, force->at, RAIL_FRIENDLY});
    int nearest = grid_distance(&map->grid, force->at, goal) - WORTH_A_TRAIN + 1;
    const struct stop *best = NULL;

    EACH (cell, map->track) {
        const struct stop *stop = index_get_number(&stops, cell);
        const struct prospect *prospect = prospect_at(council, cell);

        if (!stop || stop->steps > MIN(rules->speed, rules->longest) || prospect->enemy ||
            must_fear(fighting_worth(force), prospect->danger))
            continue;
        if (grid_distance(&map->grid, cell, goal) < nearest) {
            nearest = grid_distance(&map->grid, cell, goal);
            best = stop;
        }
    }
    return best;
}

bool take_train(struct council *council, const struct force *force, int goal)
{
    if (goal == NOWHERE || !rail_is_used(council->setting) ||
        !council->setting->map.cells[force->at].rails || prospect_at(council, force->at)->enemy)
        return false;

    fixed spaces = council->entrained + force_bulk(council->rules, force);

    if (spaces > rail_capacity(&council->rules->rail, council->side))
        return false;

    struct arena *scratch = arena_new();
    const struct stop *stop = railhead(council, force, goal, scratch);
    int end = stop ? stop->cell : NOWHERE;

    arena_free(scratch);
    if (end == NOWHERE)
        return false;
    council->entrained = spaces;
    index_put(council->arena, &council->ordered, force->id, force);
    command(council, "RAIL", force,
            arena_printf(council->arena, "TO %s", map_label(&council->setting->map, end)));
    return true;
}

bool should_wreck(const struct council *council, const struct force *force)
{
    const struct place *city = council->setting->map.cells[force->at].station;

    return rail_is_used(council->setting) && council->setting->map.cells[force->at].rails && city &&
           !is_ours(council, city->at) && !prospect_at(council, force->at)->enemy &&
           force_is_rail_gang(&council->rules->rail, force) &&
           !rail_known(council->setting, council->side, council->view->turn, force->at).wrecked;
}
