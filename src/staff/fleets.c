/* What the bot does with ships. */
#include "staff/council.h"

#include "base/text.h"

enum {
    WIDEST_SURVEY = 1500, /* cells */
    OVERSEAS = 70,        /* the percentage of its worth that an objective keeps across the sea */
};

struct sailing {
    const struct council *council;
    fixed worth;
};

static fixed hardship_afloat(const void *judge, int cell, fixed points)
{
    const struct sailing *sailing = judge;
    const struct prospect *prospect = prospect_at(sailing->council, cell);

    if (prospect->fresh && is_navigable(sailing->council->setting->map.cells[cell].terrain))
        return -1;
    return must_fear(sailing->worth, prospect->sea_danger) ? 4 * points : 0;
}

static struct survey chart(struct arena *arena, const struct sailing *sailing, int from)
{
    struct survey survey = {
        arena, sailing->council->view, {.element = BY_SEA}, hardship_afloat, .judge = sailing};

    survey_begin(&survey, from);
    while (survey.found.count < WIDEST_SURVEY && survey_next(&survey))
        continue;
    return survey;
}

static fixed sailing_turns(const struct council *council, const struct force *fleet,
                           const struct reach *reach)
{
    return reach->effort / MAX(1, force_speed(&council->rules->move, fleet));
}

/* An objective ashore, whose reach holds only its cell, and the water or port to land from. */
struct landing {
    struct objective objective;
    const struct reach *anchorage;
};

static struct landing choose_landing(const struct council *council, const struct force *army,
                                     const struct force *fleet, const struct survey *sea,
                                     fixed delay)
{
    const struct map *map = &council->setting->map;
    struct landing best = {0};

    EACH (anchorage, sea->found) {
        bool water = is_navigable(map->cells[anchorage->cell].terrain);
        bool afloat = map_floats(map, anchorage->cell);

        if (water && prospect_at(council, anchorage->cell)->fresh)
            continue;
        for (int way = water ? 0 : -1; way < (afloat ? DIRECTIONS : 0); way++) {
            int shore =
                way < 0 ? anchorage->cell : map_step(map, anchorage->cell, (enum direction)way);

            if (shore == NOWHERE || !map->cells[shore].place ||
                (!army->aboard && shore == army->at))
                continue;

            struct reach beach = {.cell = shore};
            struct objective objective =
                judge_cell(council, army, &beach, delay + sailing_turns(council, fleet, anchorage));

            if (objective.aim == AIM_GATHER || objective.score <= best.objective.score)
                continue;

            struct reach *kept = NEW(sea->arena, struct reach);

            *kept = beach;
            objective.reach = kept;
            best = (struct landing){objective, anchorage};
        }
    }
    return best;
}

static void sail_to_land(struct council *council, const struct force *army,
                         const struct force *fleet, struct landing landing)
{
    const char *beach = map_label(&council->setting->map, landing.objective.reach->cell);

    command_march(council, fleet, landing.anchorage, NULL,
                  arena_printf(council->arena, "LAND %s", beach));
    command_stance(council, fleet, STANCE_ATTACK);
    index_put(council->arena, &council->ordered, army->id, army);
    pursue(council, army, landing.objective);
}

static bool is_alongside(const struct council *council, const struct force *army,
                         const struct force *fleet)
{
    const struct map *map = &council->setting->map;

    if (army->besieged)
        return army->at == fleet->at;
    return army->at == fleet->at ||
           (grid_distance(&map->grid, army->at, fleet->at) == 1 && map_floats(map, fleet->at));
}

/* The nearest fleet that is free and has room. */
static const struct force *find_transport(const struct council *council, const struct force *army)
{
    const struct grid *grid = &council->setting->map.grid;
    fixed bulk = force_bulk(council->rules, army);
    const struct force *nearest = NULL;

    EACH (id, council->fleets) {
        const struct force *fleet = roster_find(&council->roster, id);

        if (force_hold(fleet) >= bulk && !has_task(council, fleet) &&
            force_speed(&council->rules->move, fleet) &&
            !roster_is_laden(&council->roster, fleet) &&
            (!nearest ||
             grid_distance(grid, army->at, fleet->at) < grid_distance(grid, army->at, nearest->at)))
            nearest = fleet;
    }
    return nearest;
}

/* The army marches to the nearest port that the fleet can reach, and the fleet sails there. */
static bool plan_meeting(struct council *council, const struct force *army,
                         const struct force *fleet, const struct survey *by_land,
                         const struct sailing *sailing, fixed to_beat)
{
    struct survey sea = chart(by_land->arena, sailing, fleet->at);

    EACH (march, by_land->found) {
        const struct reach *voyage = index_get_number(&sea.reaches, march->cell);

        if (!voyage || !map_has_port(&council->setting->map, march->cell) ||
            prospect_at(council, march->cell)->enemy)
            continue;

        struct survey onward = chart(by_land->arena, sailing, march->cell);
        fixed wait = MAX(march->effort / force_speed(&council->rules->move, army),
                         sailing_turns(council, fleet, voyage));
        struct landing landing =
            choose_landing(council, army, fleet, &onward, fixed_of(div_up(wait, FIXED_ONE)));

        if (landing.objective.score * OVERSEAS / 100 <= to_beat)
            return false;
        prospect_to_change(council, landing.objective.reach->cell)->committed +=
            fighting_worth(army);
        pursue(council, army, (struct objective){AIM_GUARD, .reach = march});
        command_march(council, fleet, voyage, NULL, NULL);
        return true;
    }
    return false;
}

bool plan_expedition(struct council *council, const struct force *army,
                     const struct survey *by_land, fixed to_beat)
{
    const struct force *fleet = force_strength(army) ? find_transport(council, army) : NULL;

    if (!fleet)
        return false;

    struct sailing sailing = {council, fighting_worth(fleet)};

    if (!is_alongside(council, army, fleet))
        return plan_meeting(council, army, fleet, by_land, &sailing, to_beat);

    struct survey sea = chart(by_land->arena, &sailing, fleet->at);
    struct landing landing = choose_landing(council, army, fleet, &sea, 0);

    if (landing.objective.score * OVERSEAS / 100 <= to_beat)
        return false;
    fleet = command_regroup(
        council, (struct order){.force = army->id, .how = REGROUP_EMBARK, .other = fleet->id});
    sail_to_land(council, roster_find(&council->roster, army->id), fleet, landing);
    return true;
}

static bool shuts_a_besieged_port(const struct council *council, int cell)
{
    const struct map *map = &council->setting->map;

    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
        int near = map_way(map, cell, direction, BY_SEA);

        if (near != NOWHERE && map_has_port(map, near) && prospect_at(council, near)->besieging)
            return true;
    }
    return false;
}

/* What an empty fleet gains there: a weaker fleet to beat, a port to shut, or a harbour. */
static fixed worth_of_station(const struct council *council, const struct force *fleet, int cell,
                              bool at_large)
{
    const struct prospect *prospect = prospect_at(council, cell);
    fixed worth = fighting_worth(fleet);

    /* What is seen on a river may be ships or batteries, or only troops. */
    if (council->setting->map.cells[cell].waterways && !is_ours(council, cell))
        return at_large && prospect->fresh && can_beat(council, worth, prospect->enemy, cell)
                   ? fixed_of(3)
                   : 0;
    if (!is_navigable(council->setting->map.cells[cell].terrain))
        return prospect->enemy ? FIXED_ONE / 4 : FIXED_ONE;
    if (!at_large || must_fear(worth, prospect->sea_danger))
        return 0;
    if (prospect->fresh)
        return can_beat(council, worth, prospect->enemy, cell) ? fixed_of(8) : 0;
    return !prospect->committed && shuts_a_besieged_port(council, cell) ? fixed_of(4) : 0;
}

static void take_station(struct council *council, const struct force *fleet,
                         const struct survey *sea, bool at_large)
{
    const struct reach *best = sea->found.at[0];
    fixed best_score = 0;

    EACH (reach, sea->found) {
        fixed score = worth_of_station(council, fleet, reach->cell, at_large) * FIXED_ONE /
                      (FIXED_ONE + 2 * sailing_turns(council, fleet, reach));

        if (score > best_score) {
            best = reach;
            best_score = score;
        }
    }

    const struct prospect *prospect = prospect_at(council, best->cell);
    bool wary = !at_large || (prospect->sea_danger && !can_beat(council, fighting_worth(fleet),
                                                                prospect->sea_danger, best->cell));

    prospect_to_change(council, best->cell)->committed +=
        is_ours(council, best->cell) ? 0 : fighting_worth(fleet);
    command_march(council, fleet, best, NULL,
                  !best->before && is_ours(council, best->cell) &&
                          roster_is_laden(&council->roster, fleet)
                      ? "LAND"
                      : NULL);
    command_stance(council, fleet, wary ? STANCE_EVADE : STANCE_INTERCEPT);
}

void lead_fleet(struct council *council, const struct force *fleet)
{
    if (!force_speed(&council->rules->move, fleet))
        return;

    struct sailing sailing = {council, fighting_worth(fleet)};
    struct survey sea = chart(arena_new(), &sailing, fleet->at);
    const struct force *army = NULL;
    struct landing landing = {0};

    EACH (other, council->roster.forces)
        if (text_equal(other->aboard, fleet->id))
            army = other;
    if (army)
        landing = choose_landing(council, army, fleet, &sea, 0);
    if (landing.anchorage)
        sail_to_land(council, army, fleet, landing);
    else
        take_station(council, fleet, &sea,
                     !army && fleet->at_sea < council->rules->move.sea.endurance);
    arena_free(sea.arena);
}
