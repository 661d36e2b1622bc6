/* What the bot makes of the enemy, and what it thinks each cell is worth. Shares are in percent. */
#include "staff/council.h"

#include "base/text.h"

enum {
    LAND_REACH = 3, /* cells within which an enemy is a danger */
    SEA_REACH = 4,
    MENACE_REACH = 5,
    GOOD_ODDS = 135,
    BAD_ODDS = 130,
    PER_POINT_ON_THE_DIE = 15,
    KEEN_TO_GO_ON = 140, /* for the objective that a force has already */
    WHIM = 30,           /* by which temper may raise an objective's worth */
    VITAL = 12,          /* the worth of a place that decides the war */
    LONGEST_SIEGE = 12,  /* turns */
};

const struct prospect *prospect_at(const struct council *council, int cell)
{
    static const struct prospect nothing;
    const struct prospect *prospect = index_get_number(&council->prospects, cell);

    return prospect ? prospect : &nothing;
}

struct prospect *prospect_to_change(struct council *council, int cell)
{
    struct prospect *prospect = index_get_number(&council->prospects, cell);

    if (!prospect) {
        prospect = NEW(council->arena, struct prospect);
        index_put_number(council->arena, &council->prospects, cell, prospect);
    }
    return prospect;
}

/* The middle of the chit's range; for the largest, a quarter above its least. */
static fixed guess_stacking(const struct intel_rules *rules, const struct sighting *sighting)
{
    fixed least = 0;

    if (sighting->estimate)
        return sighting->estimate;
    for (int i = 0; i < rules->chits.count - 1; i++) {
        if (text_equal(rules->chits.at[i].chit, sighting->chit))
            return (least + rules->chits.at[i].up_to) / 2;
        least = rules->chits.at[i].up_to;
    }
    return MAX(least + least / 4, FIXED_ONE);
}

static void note_enemy(struct council *council, const struct sighting *sighting, int_list *near)
{
    const struct map *map = &council->setting->map;
    struct prospect *prospect = prospect_to_change(council, sighting->at);
    bool afloat = is_navigable(map->cells[sighting->at].terrain);
    bool in_port = map_has_port(map, sighting->at) && !is_ours(council, sighting->at);
    int age = council->view->turn - sighting->seen;
    struct estimate estimate = estimate_enemy(
        council, sighting,
        fixed_times(guess_stacking(&council->rules->intel, sighting), council->quality));

    prospect->enemy = estimate.at_home;
    prospect->fresh = age == 0;
    if (age > 1)
        return;
    grid_cells_within(council->arena, &map->grid, sighting->at, afloat ? SEA_REACH : LAND_REACH,
                      near);
    EACH (cell, *near) {
        struct prospect *around = prospect_to_change(council, cell);

        if (afloat || in_port)
            around->sea_danger = MAX(around->sea_danger, prospect->enemy);
        if (!afloat)
            around->danger = MAX(around->danger, estimate.in_the_field);
    }
    if (afloat || !has_open_towns(council))
        return;
    grid_cells_within(council->arena, &map->grid, sighting->at, MENACE_REACH, near);
    EACH (cell, *near)
        if (map->cells[cell].place)
            prospect_to_change(council, cell)->menace =
                MAX(prospect_at(council, cell)->menace, estimate.in_the_field);
}

/* It takes the enemy's troops to be as good as its own. */
void appraise(struct council *council)
{
    const struct rules *rules = council->rules;
    fixed strength = 0;
    fixed stacking = 0;
    int_list near = {0};

    EACH (force, council->roster.forces) {
        strength += force_strength(force);
        stacking += force_stacking(force);
    }
    council->quality = stacking ? strength / div_up(stacking, FIXED_ONE) : FIXED_ONE;
    EACH (terrain, rules->terrain)
        council->plenty = MAX(council->plenty, terrain.supply[SUMMER]);
    /* Where nobody forages, an army is a third of what the side has. */
    if (rules->supply.system != SUPPLY_FORAGE)
        council->plenty = MAX(MIN(stacking / 3, corps_stacking(council, stacking)), FIXED_ONE);
    EACH (sighting, council->side->sightings)
        if (sighting->chit && side_standing(council->side, sighting->whose) == HOSTILE)
            note_enemy(council, sighting, &near);
}

fixed fighting_worth(const struct force *force)
{
    int percent =
        100 + PER_POINT_ON_THE_DIE * MIN(force_rating(force), 2) - MIN(force->attrition, 30);
    fixed strength = 0;

    /* The demoralized fight badly, and would surrender if they lost. */
    EACH (unit, force->units)
        strength += unit_strength(unit) / (unit->status == STATUS_DEMORALIZED ? 3 : 1);
    return strength * percent / 100;
}

bool can_beat(const struct council *council, fixed worth, fixed enemy, int cell)
{
    int ground = council->setting->map.cells[cell].terrain->defence;

    return worth && worth * 100 >= enemy * (GOOD_ODDS + PER_POINT_ON_THE_DIE * ground);
}

bool must_fear(fixed worth, fixed enemy)
{
    return enemy * 100 > worth * BAD_ODDS;
}

bool is_ours(const struct council *council, int cell)
{
    return side_knows_friendly_place(council->side, cell);
}

static fixed yield_of(const struct council *council, int cell, fixed food)
{
    const struct sighting *sighting = side_sighting(council->side, cell);

    return sighting && sighting->devastated && council->rules->supply.devastation.lifts_in
               ? ratio_of(council->rules->supply.devastation.yield, food)
               : food;
}

fixed food_at(const struct council *council, int cell)
{
    const struct supply_rules *rules = &council->rules->supply;
    fixed food = council->setting->map.cells[cell].terrain->supply[council->season];

    if (rules->system != SUPPLY_FORAGE || (rules->ports && view_has_port_by(council->view, cell)))
        return fixed_of(MOST_STACKING);
    if (is_ours(council, cell))
        food += rules->place;
    return yield_of(council, cell, food);
}

bool could_live_at(const struct council *council, fixed ration, int cell, bool foraging)
{
    const struct supply_rules *rules = &council->rules->supply;
    fixed land = council->setting->map.cells[cell].terrain->supply[council->season];
    fixed more = foraging ? fixed_times(land, rules->foraging) - land : 0;

    return food_at(council, cell) + yield_of(council, cell, more) >=
           ration + prospect_at(council, cell)->mouths;
}

bool is_vital(const struct council *council, const struct place *place)
{
    EACH (condition, council->setting->victory.conditions)
        EACH (named, condition.hold)
            if (named == place)
                return true;
    return false;
}

/* The same for a place all through a game, so that a plan is kept to. */
static int whim(const struct council *council, int cell)
{
    uint32_t hash = (uint32_t)cell * 2654435761U + (uint32_t)council->side->id;

    for (const char *c = council->temper; *c; c++)
        hash = (hash ^ (unsigned char)*c) * 16777619U;
    return (int)((hash ^ hash >> 15U) % (WHIM + 1));
}

fixed place_worth(const struct council *council, const struct place *place)
{
    const struct region *region = council->setting->map.cells[place->at].region;
    fixed worth =
        fixed_of(1 + place->points + (is_vital(council, place) ? VITAL : 0)) + place->levy / 8;

    if (region && place->capital)
        worth += fixed_of(region->tax) / 4;
    return worth * (100 + whim(council, place->at)) / 100;
}

/* A place of which there is no recent word is taken to be as it began, unless it was ours. */
bool is_for_the_taking(const struct council *council, const struct place *place)
{
    struct known_place known = view_place(council->view, place);
    int owner = known.known ? known.owner : place->first_owner;

    return owner == NOBODY || side_standing(council->side, owner) == HOSTILE ||
           (!known.known && owner == council->side->id);
}

fixed garrison_at(const struct council *council, int cell)
{
    return prospect_at(council, cell)->enemy * FIXED_ONE / MAX(1, council->quality);
}

bool can_besiege(const struct council *council, const struct force *force, int cell)
{
    const struct siege_rules *rules = &council->rules->city.siege;

    return rules->die &&
           force_stacking_of(force, ARM_INFANTRY) >= siege_needs(rules, garrison_at(council, cell));
}

/* Less than 0 if the force could not. */
static fixed turns_to_take(const struct council *council, const struct force *force,
                           const struct place *place, bool garrison)
{
    const struct city_rules *rules = &council->rules->city;
    fixed infantry = force_stacking_of(force, ARM_INFANTRY);

    if (rules->occupation && (!garrison || !rules->siege.die))
        return force_strength(force) ? 0 : -1;
    if (can_besiege(council, force, place->at)) {
        int lacking = rules->siege.needs - (rules->siege.die + 1) / 2 + place->walls +
                      place->capital * rules->siege.capital + garrison * rules->siege.garrison -
                      (infantry >= 3 * rules->siege.infantry ? rules->siege.assault : 0);

        return fixed_of(CLAMP(lacking * (place->port ? 3 : 2), 1, 2 * LONGEST_SIEGE)) / 2;
    }
    if (rules->summons.die && !garrison &&
        side_next_summons(council->setting, council->side, place->at) <= council->view->turn + 1 &&
        (infantry >= 2 * rules->summons.infantry ||
         force_stacking_of(force, ARM_CAVALRY) >= 2 * rules->summons.cavalry))
        return fixed_of(2);
    return -1;
}

struct objective spread(enum aim aim, fixed worth, fixed turns)
{
    return (struct objective){aim, .score = worth * FIXED_ONE / (turns + FIXED_ONE)};
}

static struct objective judge_conquest(const struct council *council, const struct force *force,
                                       const struct place *place, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, place->at);
    fixed worth = fighting_worth(force);
    fixed siege = turns_to_take(council, force, place, prospect->enemy || is_vital(council, place));
    fixed ration = force_ration(&council->rules->supply, force);
    bool outside = force->at == place->at;

    if (siege < 0 || prospect->committed || must_fear(worth, prospect->danger) ||
        (prospect->enemy && !outside && !can_beat(council, worth, prospect->enemy, place->at)))
        return (struct objective){0};
    /* A long siege on land that cannot feed it would ruin the army. */
    if (!could_live_at(council, ration * 4 / 5, place->at, false))
        siege *= 4;
    /* Most of a siege that has begun is behind it. */
    return spread(AIM_TAKE, place_worth(council, place),
                  turns + (outside && force->siege ? siege / 4 : siege));
}

static struct objective judge_battle(const struct council *council, const struct force *force,
                                     int cell, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, cell);
    const struct place *place = council->setting->map.cells[cell].place;
    fixed worth = fighting_worth(force);
    fixed prize = 2 * FIXED_ONE + prospect->enemy * FIXED_ONE / MAX(1, 3 * council->quality);

    /* Where the war would be lost, even odds will do. */
    if (place && is_ours(council, cell) && is_vital(council, place) &&
        !must_fear(worth, prospect->enemy))
        return spread(AIM_FIGHT, prize + 3 * place_worth(council, place), turns);
    if (!prospect->fresh ||
        !(can_beat(council, worth, prospect->enemy, cell) || can_repel(council, worth, cell)) ||
        must_fear(worth, prospect->danger) || prospect->committed >= 2 * prospect->enemy)
        return (struct objective){0};
    /* An enemy at our gates will stay to be fought; one in the field will soon be elsewhere. */
    if (place && is_ours(council, cell))
        return spread(AIM_FIGHT, prize + 2 * place_worth(council, place), turns);
    return spread(AIM_FIGHT, prize, 2 * turns);
}

/* Toward a stronger force of ours, when alone it is too weak for the enemy there or for any siege.
 */
static struct objective judge_gathering(const struct council *council, const struct force *force,
                                        int cell, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, cell);
    fixed danger = MAX(prospect->danger, prospect_at(council, force->at)->danger);

    EACH (other, prospect->friends) {
        fixed together = force_ration(&council->rules->supply, force) +
                         force_ration(&council->rules->supply, other);
        bool needed = danger && !can_beat(council, fighting_worth(other), danger, cell);

        if (other->id == force->id || force_is_fleet(other) || other->aboard || other->within ||
            is_raider(council, other) || is_home_guard(council, other) ||
            force_strength(other) < force_strength(force) || !has_task(council, other))
            continue;
        if (needed && together <= 2 * council->plenty &&
            could_live_at(council, force_ration(&council->rules->supply, force), cell, true))
            return spread(AIM_GATHER, fixed_of(6), turns);
        if (together <= council->plenty && 3 * force_stacking(force) <= council->plenty)
            return spread(AIM_GATHER, FIXED_ONE, turns);
    }
    return (struct objective){0};
}

static struct objective judge_guard(const struct council *council, const struct force *force,
                                    const struct place *place, fixed turns)
{
    const struct prospect *prospect = prospect_at(council, place->at);

    /* An open town is lost unless somebody stands in it when the enemy comes. */
    if (has_open_towns(council))
        return prospect->menace && prospect->committed < prospect->menace &&
                       !is_raider(council, force) &&
                       could_hold(council, force, place->at, prospect->menace - prospect->committed)
                   ? spread(AIM_GUARD, place_worth(council, place) * 2 / 3, 2 * turns)
                   : (struct objective){0};
    if (!prospect->danger || prospect->enemy || prospect->committed || !force_strength(force) ||
        !could_live_at(council, force_ration(&council->rules->supply, force), place->at, true) ||
        (!is_vital(council, place) && !council->rules->city.siege.die &&
         must_fear(fighting_worth(force), prospect->danger)))
        return (struct objective){0};
    return spread(AIM_GUARD, place_worth(council, place) / 4, turns);
}

struct objective better(struct objective a, struct objective b)
{
    return b.score > a.score ? b : a;
}

struct objective judge_cell(const struct council *council, const struct force *force,
                            const struct reach *reach, fixed turns)
{
    int cell = reach->cell;
    const struct place *place = council->setting->map.cells[cell].place;
    const struct prospect *prospect = prospect_at(council, cell);
    struct objective best = {0};

    if (is_war_of_armies(council))
        best = judge_for_army(council, force, cell, turns);
    else if (place && is_for_the_taking(council, place))
        best = judge_conquest(council, force, place, turns);
    else if (prospect->enemy && !is_navigable(council->setting->map.cells[cell].terrain))
        best = judge_battle(council, force, cell, turns);
    else if (place && is_ours(council, cell))
        best = judge_guard(council, force, place, turns);
    if (!is_war_of_armies(council) && prospect->friends.count && cell != force->at &&
        !prospect->enemy && !is_raider(council, force))
        best = better(best, judge_gathering(council, force, cell, turns));
    if (force->route.count && route_end(force->route, force->at) == cell)
        best.score = best.score * KEEN_TO_GO_ON / 100;
    best.score = worth_on_the_front(council, force, cell, best);
    best.score = worth_within_lines(council, force, cell, best.score);
    best.reach = reach;
    return best;
}
