/* city.pillage */
#include "engine/city/gates.h"

#include "engine/morale/morale.h"

static bool cell_lies_pillaged(const struct turn *turn, int cell)
{
    int turns = setting_turns_in(turn->world->setting, turn->rules->city.pillage.months);

    EACH (incident, turn->world->incidents)
        if (incident->kind == INCIDENT_PILLAGE && incident->at == cell &&
            turn->number <= incident->turn + turns)
            return true;
    return false;
}

/* The holder hears of his region, but not where in it the pillagers stand. */
static void ruin(struct turn *turn, int side, const struct region *region)
{
    int holder = world_region_holder(turn->world, region);

    if (holder != NOBODY && holder != side) {
        struct event *event = side_event(turn, "city.pillage", holder, NOWHERE);

        note(turn, event, "region", value_text(region->id));
        note_side(turn, event, "enemy", side);
    }
    morale_move(turn, holder, FOR_PILLAGE, -1, NOWHERE, "city.pillage");
}

fixed pillage_cell(struct turn *turn, int side, int cell)
{
    const struct pillage_rules *rules = &turn->rules->city.pillage;
    const struct cell *ground = &turn->map->cells[cell];
    fixed loot = 0;

    if (ground->place && world_holding(turn->world, ground->place)->owner == side &&
        !cell_lies_pillaged(turn, cell))
        loot += fixed_of(rules->place);
    if (ground->region && world_pillaged_until(turn->world, ground->region) < turn->number) {
        loot += rules->taxes * ground->region->tax;
        ruin(turn, side, ground->region);
    }
    incident_remember(turn, side, INCIDENT_PILLAGE, cell);
    return turn->world->setting->money ? loot : 0;
}

static void pillage(struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;
    const struct region *region = turn->map->cells[force->at].region;
    struct side *side = side_of(turn, marcher);
    struct event *event = force_event(turn, "city.pillage", marcher);
    fixed loot = pillage_cell(turn, force->side, force->at);

    side->treasury = MIN(side->treasury + loot, fixed_of(MOST_MONEY));
    note(turn, event, "region", value_text(region ? region->id : NULL));
    note(turn, event, "loot", value_fixed(loot));
}

void city_pillage(struct turn *turn)
{
    EACH (marcher, turn->by_lot) {
        struct force *force = marcher->force;

        if (!is_alive(marcher) || !force->pillaging || !has_arrived(marcher))
            continue;
        force->pillaging = false;
        if (footing_of(turn, marcher) != ASHORE || !force_strength(force))
            lapse_event(turn, marcher, "PILLAGE", "numbers");
        else if (enemy_in_the_open(turn, marcher, force->at))
            lapse_event(turn, marcher, "PILLAGE", "enemy");
        else
            pillage(turn, marcher);
    }
}
