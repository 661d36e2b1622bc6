/*
 * What the bot does with cavalry that is in no army: it looks, takes empty towns, and rides ahead.
 */
#include "staff/council.h"

#include "base/text.h"
#include "world/army.h"
#include "world/brigade.h"

#include <stdlib.h>

enum {
    TETHER = 6,     /* cells from an army of its own, within which it works on foreign soil */
    PICKET = 3,     /* and at which it likes to ride ahead of one */
    WAY_BACK = 2,   /* the steps that it retraces when it has had its look */
    WIDEST = 600,   /* cells that it surveys */
    LOOK_WORTH = 4, /* as much as a place of that worth */
    FAR = 10000,
};

bool is_scout(const struct council *council, const struct force *force)
{
    return council->rules->recon.die && force_screen(force) && !army_chief(force) &&
           force_is_all_cavalry(force);
}

/* An army would show only its HQ, and might march over those who came to see it. */
static bool is_worth_a_look(const struct council *council, int cell)
{
    EACH (known, council->side->identified)
        if (known->at == cell && known->type->arm == ARM_HQ && known->seen == council->view->turn &&
            council->rules->armies.conceal && !council->rules->recon.inside)
            return false;
    return !is_scouted(council, cell) && !prospect_at(council, cell)->watched;
}

/* Of the cells beside this one that have enemies, one that is not worth a look if there is any. */
static int enemy_beside(const struct council *council, int cell)
{
    const struct map *map = &council->setting->map;
    int around[DIRECTIONS];
    int found = NOWHERE;

    grid_neighbours(&map->grid, cell, around);
    for (int i = 0; i < DIRECTIONS; i++)
        if (around[i] != NOWHERE && prospect_at(council, around[i])->fresh &&
            map_can_stand(map, around[i], BY_LAND) &&
            (found == NOWHERE || is_worth_a_look(council, found)))
            found = around[i];
    return found;
}

/* It may come beside an enemy, but never rides past him. */
static fixed hardship_unseen(const void *judge, int cell, fixed points)
{
    const struct council *council = judge;

    if (prospect_at(council, cell)->enemy || enemy_beside(council, cell) != NOWHERE)
        return -1;
    return prospect_at(council, cell)->danger ? points : 0;
}

static struct survey open_survey(const struct council *council, const struct force *force)
{
    struct survey survey = {arena_new(), council->view, force_gait(&council->rules->move, force),
                            hardship_unseen, .judge = council};

    survey_begin(&survey, force->at);
    while (survey.found.count < WIDEST && survey_next(&survey))
        continue;
    return survey;
}

bool steal_toward(struct council *council, const struct force *force, int goal)
{
    const struct grid *grid = &council->setting->map.grid;
    struct survey survey = open_survey(council, force);
    const struct reach *best = survey.found.at[0];

    EACH (reach, survey.found)
        if (!prospect_at(council, reach->cell)->enemy &&
            grid_distance(grid, reach->cell, goal) < grid_distance(grid, best->cell, goal))
            best = reach;

    bool goes = best->before;

    if (goes) {
        command_march(council, force, best, NULL, NULL);
        command_stance(council, force, STANCE_EVADE);
    }
    arena_free(survey.arena);
    return goes;
}

/* The nearest of the side's armies, or NULL. */
static const struct force *nearest_army(const struct council *council, int cell, int *distance)
{
    const struct force *nearest = NULL;

    *distance = FAR;
    EACH (force, council->roster.forces) {
        int away = grid_distance(&council->setting->map.grid, cell, force->at);

        if (away < *distance && force_strength(force) && army_chief(force)) {
            nearest = force;
            *distance = away;
        }
    }
    return nearest;
}

/* A safe cell ahead of an army, toward where it is going. */
static fixed picket_worth(const struct council *council, const struct force *army, int cell,
                          int distance)
{
    const struct grid *grid = &council->setting->map.grid;
    const int *goal = index_get(&council->goals, army->id);
    int gain = goal ? grid_distance(grid, army->at, *goal) - grid_distance(grid, cell, *goal) : 0;
    int unfit = (1 + abs(distance - PICKET)) * (prospect_at(council, cell)->danger ? 3 : 1);

    return fixed_of(PICKET + CLAMP(gain, 0, PICKET)) / PICKET / 2 / unfit;
}

struct errand {
    const struct reach *reach;
    int quarry; /* the cell that it goes to look into, or NOWHERE */
    fixed score;
};

static struct errand judge_errand(const struct council *council, const struct force *force,
                                  const struct reach *reach)
{
    const struct prospect *prospect = prospect_at(council, reach->cell);
    const struct place *place = council->setting->map.cells[reach->cell].place;
    fixed turns = reach->effort / force_speed(&council->rules->move, force);
    struct errand errand = {reach, enemy_beside(council, reach->cell), 0};
    int distance;
    const struct force *army = nearest_army(council, reach->cell, &distance);
    bool within =
        distance <= TETHER || soil_at(council->setting, council->side, reach->cell) == ALLIED;

    if (prospect->enemy || prospect->committed || prospect->watched)
        return errand;
    if (errand.quarry != NOWHERE) {
        if (within && reach->before && unit_can_scout(force, force_screen(force)) &&
            is_worth_a_look(council, errand.quarry))
            errand.score = fixed_of(LOOK_WORTH);
    } else if (within && place && has_open_towns(council) && is_for_the_taking(council, place)) {
        errand.score = place_worth(council, place) / (prospect->danger ? 2 : 1);
    } else if (army) {
        errand.score = picket_worth(council, army, reach->cell, distance);
    }
    errand.score = errand.score * FIXED_ONE / (FIXED_ONE + turns);
    return errand;
}

static const char *way_back(const struct council *council, const struct reach *end)
{
    text_list steps = {0};

    for (const struct reach *reach = end->before; reach && steps.count < WAY_BACK;
         reach = reach->before)
        list_add(council->arena, &steps, map_label(&council->setting->map, reach->cell));
    return text_join(council->arena, steps, " ");
}

bool lead_scouts(struct council *council, const struct force *force)
{
    if (!is_scout(council, force) || force->within || !force_speed(&council->rules->move, force))
        return false;

    struct survey survey = open_survey(council, force);
    struct errand best = {survey.found.at[0], NOWHERE, 0};

    EACH (reach, survey.found) {
        struct errand errand = judge_errand(council, force, reach);

        best = errand.score > best.score ? errand : best;
    }
    if (best.quarry != NOWHERE)
        prospect_to_change(council, best.quarry)->watched = true;
    else
        prospect_to_change(council, best.reach->cell)->watched = true;
    if (!force->scouting)
        command(council, "RECON", force, NULL);
    command_march(council, force, best.reach, NULL,
                  best.quarry == NOWHERE ? NULL : way_back(council, best.reach));
    command_stance(council, force, STANCE_EVADE);
    arena_free(survey.arena);
    return true;
}
