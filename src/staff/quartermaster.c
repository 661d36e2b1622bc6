/* How the bot keeps its lines. It reckons as the crow flies, and learns of a cut line by hunger. */
#include "staff/council.h"

#include "world/brigade.h"

enum {
    LONG_HUNGER = 3,    /* turns out of supply, after which it turns back */
    LAST_ROUNDS = 1,    /* ammunition for each unit, at which it goes to get more */
    SHORT_OF_REACH = 2, /* cells before the end of its line, at which it founds a depot */
    FAR = 10000,
};

/* To the nearest of the side's cities, or of those on home soil, which may have ammunition. */
static int to_city(const struct council *council, int cell, bool home)
{
    int nearest = FAR;

    EACH (holding, council->side->holdings)
        if (!home || soil_at(council->setting, council->side, holding->place->at) == ALLIED) {
            int distance = grid_distance(&council->setting->map.grid, cell, holding->place->at);

            nearest = MIN(nearest, distance);
        }
    return nearest;
}

static int to_depot(const struct council *council, int cell)
{
    int nearest = FAR;

    EACH (depot, council->side->depots) {
        int distance = grid_distance(&council->setting->map.grid, cell, depot->at);

        nearest = depot->supply ? MIN(nearest, distance) : nearest;
    }
    return nearest;
}

/* By how many cells the force would be beyond its sources there; 0 or less if it would not. */
static int overreach(const struct council *council, const struct force *force, int cell, bool home)
{
    const struct reach_rules *reach = &council->rules->lines.reach;
    int city = to_city(council, cell, home) - (force_corps_hq(force) ? reach->wagons : reach->city);
    int depot = to_depot(council, cell) - reach->depot;

    return MIN(city, depot);
}

static bool wants_ammunition(const struct force *force)
{
    int spare = 0;
    bool armed = false;

    EACH (unit, force->units) {
        armed = armed || unit->ammo >= 0;
        spare += unit->ammo >= 0 ? unit->ammo - LAST_ROUNDS : 0;
    }
    return armed && spare <= 0;
}

bool must_regain_lines(const struct council *council, const struct force *force)
{
    if (!rules_have_lines(council->rules))
        return false;
    EACH (unit, force->units)
        if (unit->unsupplied >= LONG_HUNGER)
            return true;
    return wants_ammunition(force);
}

/* Well within reach, since what it has now has evidently not been near enough. */
bool would_be_supplied(const struct council *council, const struct force *force, int cell)
{
    return !rules_have_lines(council->rules) ||
           (overreach(council, force, cell, wants_ammunition(force)) <= -SHORT_OF_REACH &&
            (cell != force->at || !must_regain_lines(council, force)));
}

/* Cavalry raids, and a corps brings its depots along; others are loath to outrun their supply. */
fixed worth_within_lines(const struct council *council, const struct force *force, int cell,
                         fixed score)
{
    if (!score || !rules_have_lines(council->rules) || force_is_all_cavalry(force) ||
        is_raider(council, force))
        return score;

    int beyond = overreach(council, force, cell, false);
    int stride = force_corps_hq(force) ? council->rules->lines.reach.wagons : 1;

    return beyond > 0 ? MAX(1, score * stride / (stride + beyond)) : score;
}

bool extend_lines(struct council *council, const struct force *force, int goal)
{
    const struct line_rules *rules = &council->rules->lines;
    const struct unit *hq = force_corps_hq(force);
    const struct sighting *sighting = index_get_number(&council->side->sighting_at, force->at);

    if (!rules_have_lines(council->rules) || !hq || force->aboard || hq->provisions ||
        hq->supply < rules->stock.founding || prospect_at(council, force->at)->danger ||
        prospect_at(council, force->at)->depot || (sighting && sighting->depot_owner != NOBODY) ||
        overreach(council, force, force->at, false) < -SHORT_OF_REACH ||
        to_depot(council, force->at) < rules->reach.depot ||
        overreach(council, force, goal, false) <= 0)
        return false;
    index_put(council->arena, &council->ordered, force->id, force);
    prospect_to_change(council, force->at)->depot = true;
    command(council, "DEPOT", force, NULL);
    return true;
}

bool wants_hq(const struct council *council, const struct force *host, const struct force *hq)
{
    if (!rules_have_lines(council->rules))
        return true;
    EACH (unit, host->units)
        if (unit_is_leader(unit) && unit_is_corps_hq(unit) == (force_corps_hq(hq) != NULL))
            return false;
    return force_strength(host) && !force_is_fleet(host);
}

/* The strongest for its distance of the forces that lack such an HQ, and have none on its way. */
bool send_hq(struct council *council, const struct force *hq)
{
    struct index *served = &council->served[force_corps_hq(hq) != NULL];
    const struct force *best = NULL;
    fixed most = 0;

    if (!rules_have_lines(council->rules) || !force_is_leaders_alone(hq))
        return false;
    EACH (host, council->roster.forces) {
        int distance = grid_distance(&council->setting->map.grid, hq->at, host->at);
        fixed need = force_strength(host) / (1 + distance);

        if (need > most && !host->aboard && !is_raider(council, host) &&
            !is_home_guard(council, host) && force_speed(&council->rules->move, host) &&
            wants_hq(council, host, hq) && !index_get(served, host->id) &&
            !index_get(&council->spoken_for, host->id)) {
            best = host;
            most = need;
        }
    }
    if (!best)
        return false;
    index_put(council->arena, served, best->id, hq);
    index_put(council->arena, &council->ordered, hq->id, hq);
    command(
        council, "REJOIN", hq,
        arena_printf(council->arena, "TO %s", roster_name_as_typed(&council->roster, best->id)));
    command_stance(council, hq, STANCE_EVADE);
    return true;
}

fixed corps_stacking(const struct council *council, fixed stacking)
{
    const struct stock_rules *rules = &council->rules->lines.stock;
    int64_t units = 0;

    EACH (force, council->roster.forces)
        units += force->units.count;
    if (!rules_have_lines(council->rules) || !rules->ration || !units)
        return stacking;
    return stacking / units * MAX(1, rules->loading / rules->ration);
}
