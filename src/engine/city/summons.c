/* city.summon */
#include "engine/city/gates.h"

#include "base/text.h"

/* How many times over the side has the troops that a summons needs. */
static int numbers_at_the_gates(const struct turn *turn, const struct force *summoner)
{
    const struct summons_rules *rules = &turn->rules->city.summons;
    fixed infantry = 0;
    fixed cavalry = 0;

    EACH (other, turn->present[summoner->at]) {
        if (other->force->side == summoner->side && footing_of(turn, other) == ASHORE) {
            infantry += force_stacking_of(other->force, ARM_INFANTRY);
            cavalry += force_stacking_of(other->force, ARM_CAVALRY);
        }
    }
    return (int)((infantry * rules->cavalry + cavalry * rules->infantry) /
                 (rules->infantry * rules->cavalry));
}

static bool could_help(const struct turn *turn, int side, int cell)
{
    EACH (other, turn->present[cell])
        if (other->force->side == side && !other->force->besieged &&
            footing_of(turn, other) == ASHORE && force_stacking(other->force))
            return true;
    return false;
}

static bool help_is_near(struct turn *turn, int side, int cell)
{
    grid_cells_within(turn->arena, &turn->map->grid, cell, turn->rules->city.summons.relief_range,
                      &turn->near);
    EACH (near, turn->near)
        if (could_help(turn, side, near))
            return true;
    return false;
}

static bool has_pillaged(const struct turn *turn, int side, const struct region *region)
{
    if (side == NOBODY)
        return false;
    EACH (incident, turn->world->sides.at[side]->incidents)
        if (incident->kind == INCIDENT_PILLAGE && turn->map->cells[incident->at].region == region)
            return true;
    return false;
}

/* Those of the rules' modifiers that apply. */
static struct summons_modifiers weigh(struct turn *turn, const struct force *summoner,
                                      const struct holding *holding)
{
    const struct summons_rules *rules = &turn->rules->city.summons;
    const struct summons_modifiers *worth = &rules->modifiers;
    const struct place *place = holding->place;
    const struct region *region = turn->map->cells[place->at].region;
    const char *people = turn->world->setting->sides.at[summoner->side].people;
    struct summons_modifiers modifiers = {
        .relief = worth->relief * help_is_near(turn, holding->owner, place->at),
        .capital = worth->capital * place->capital,
        .people = worth->people * (people && text_equal(people, place->people)),
        .numbers = MIN(worth->numbers * (numbers_at_the_gates(turn, summoner) - 1),
                       rules->most_for_numbers),
    };

    if (!region)
        return modifiers;
    modifiers.summoner_pillaged =
        worth->summoner_pillaged * has_pillaged(turn, summoner->side, region);
    modifiers.owner_pillaged = worth->owner_pillaged * has_pillaged(turn, holding->owner, region);
    EACH (other, region->places) {
        if (could_help(turn, holding->owner, other->at))
            modifiers.garrisons = worth->garrisons;
        if (other->capital && world_holding(turn->world, other)->owner == summoner->side)
            modifiers.seat = worth->seat;
    }
    return modifiers;
}

/* The sum. Only the umpire is told of these, since they would betray hidden forces. */
static int note_modifiers(struct turn *turn, struct event *event,
                          struct summons_modifiers modifiers)
{
    const struct {
        const char *name;
        int amount;
    } parts[] = {
        {"relief", modifiers.relief},
        {"garrisons", modifiers.garrisons},
        {"capital", modifiers.capital},
        {"summoner_pillaged", modifiers.summoner_pillaged},
        {"owner_pillaged", modifiers.owner_pillaged},
        {"people", modifiers.people},
        {"seat", modifiers.seat},
        {"numbers", modifiers.numbers},
    };
    int sum = 0;

    for (int i = 0; i < COUNT_OF(parts); i++) {
        note_amount(turn, event, parts[i].name, fixed_of(parts[i].amount));
        sum += parts[i].amount;
    }
    note(turn, event, "modifier", value_whole(sum));
    return sum;
}

static void summon(struct turn *turn, struct marcher *marcher, struct holding *holding)
{
    const struct summons_rules *rules = &turn->rules->city.summons;
    const struct force *force = marcher->force;
    struct event *whole = side_event(turn, "city.summon", NOBODY, force->at);
    int roll = turn_roll(turn, "city.summon", marcher, rules->die);
    bool success = roll + note_modifiers(turn, whole, weigh(turn, force, holding)) >= rules->needs;

    whole->force = force->id;
    note(turn, whole, "roll", value_whole(roll));
    note(turn, whole, "success", value_bool(success));
    note(turn, force_event(turn, "city.summon", marcher), "success", value_bool(success));
    incident_remember(turn, force->side, INCIDENT_SUMMONS, force->at);
    if (success)
        place_take(turn, holding, marcher, "city.summon");
    else if (holding->owner != NOBODY)
        note_side(turn, side_event(turn, "city.summon", holding->owner, force->at), "enemy",
                  force->side);
}

/* Why the force cannot summon the place, or NULL. */
static const char *obstacle(const struct turn *turn, const struct marcher *marcher,
                            const struct holding *holding)
{
    const struct force *force = marcher->force;

    if (!holding)
        return "place";
    if (garrison_against(turn, marcher))
        return "garrison";
    if (!numbers_at_the_gates(turn, force))
        return "numbers";
    return side_next_summons(turn->world->setting, side_of(turn, marcher), force->at) > turn->number
               ? "soon"
               : NULL;
}

void city_summon(struct turn *turn)
{
    EACH (marcher, turn->by_lot) {
        const struct force *force = marcher->force;

        if (!is_alive(marcher) || !force->summoning || !has_arrived(marcher))
            continue;
        /* One summons speaks for all of the side's forces there. */
        EACH (other, turn->present[force->at])
            if (other->force->side == force->side && has_arrived(other))
                other->force->summoning = false;

        struct holding *holding = place_to_take(turn, marcher);
        const char *reason = obstacle(turn, marcher, holding);

        if (reason)
            lapse_event(turn, marcher, "SUMMON", reason);
        else
            summon(turn, marcher, holding);
    }
}
