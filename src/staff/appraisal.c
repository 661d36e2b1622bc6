/* What the bot makes of the enemy, and of each cell and place. Shares are in percent. */
#include "staff/council.h"

#include "base/text.h"

enum {
    LAND_REACH = 3, /* cells within which an enemy is a danger */
    SEA_REACH = 4,
    MENACE_REACH = 5,
    GOOD_ODDS = 135,
    BAD_ODDS = 130,
    PER_POINT_ON_THE_DIE = 15,
    WHIM = 30,  /* by which temper may raise an objective's worth */
    VITAL = 12, /* the worth of a place that decides the war */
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
