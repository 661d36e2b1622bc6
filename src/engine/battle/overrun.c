/* move.overrun */
#include "engine/battle/battle.h"

#include "engine/army/breach.h"
#include "engine/army/combine.h"
#include "engine/army/demoralize.h"
#include "engine/intel/intel.h"
#include "engine/morale/morale.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

static struct party enemies_in_the_open(struct turn *turn, const struct marcher *comer)
{
    struct party party = {0};

    EACH (other, turn->present[comer->force->at]) {
        if (other->force->within || !can_meet(turn, comer, other))
            continue;
        list_add(turn->arena, &party.forces, other);
        if (!party.leader || other->lot < party.leader->lot)
            party.leader = other;
    }
    return party;
}

/* With its friends in the cell, and those who enter it at the same moment. */
static fixed strength_with_friends(const struct turn *turn, const struct marcher *comer)
{
    int cell = comer->force->at;
    fixed strength = 0;

    for (int way = -1; way < DIRECTIONS; way++) {
        int near = way < 0 ? cell : grid_neighbour(&turn->map->grid, cell, (enum direction)way);

        if (near == NOWHERE)
            continue;
        EACH (other, turn->present[near])
            if ((near == cell ? !other->force->within : other->arriving && other->target == cell) &&
                are_allied(turn, comer, other) &&
                footing_of(turn, other) == footing_of(turn, comer))
                strength += force_strength(other->force);
    }
    return strength;
}

static void tell(struct turn *turn, const struct marcher *marcher, const struct party *foes,
                 bool won)
{
    struct event *event = force_event(turn, "move.overrun", marcher);
    const int *odds = turn->rules->move.overrun;

    note(turn, event, "odds", value_text(arena_printf(turn->arena, "%d:%d", odds[0], odds[1])));
    note_side(turn, event, "enemy", foes->leader->force->side);
    note(turn, event, "won", value_bool(won));
    note(turn, event, "attacking", value_bool(marcher->attack == turn->attacks));
}

static void crush(struct turn *turn, const struct party *victors, const struct party *victims)
{
    int cell = victors->leader->force->at;
    marcher_list winners = party_spokesmen(turn, victors);
    marcher_list losers = party_spokesmen(turn, victims);
    fixed stacking = 0;

    EACH (winner, winners)
        tell(turn, winner, victims, true);
    EACH (victim, victims->forces) {
        stacking += force_strength(victim->force) ? force_stacking(victim->force) : 0;
        tell(turn, victim, victors, false);
        units_keep(turn, victim, 0, "move.overrun");
        fleet_count_passengers(turn, victim);
        leaders_face_defeat(turn, victim, victors->leader);
        turn_stop(victim);
    }
    battle_retreat(turn, victims, victors);
    if (stacking)
        morale_after_battle(turn, winners, losers, stacking, cell, "move.overrun");
}

void overrun_judge(struct turn *turn, struct marcher *comer)
{
    const struct move_rules *rules = &turn->rules->move;
    struct party holders = enemies_in_the_open(turn, comer);

    if (!holders.leader)
        return;

    bool overruns = !party_is_fortified(&holders) &&
                    overwhelms(rules, combine_heaviest_blow(turn, comer), party_strength(&holders));

    if (!overruns &&
        !overwhelms(rules, party_bite(turn->rules, &holders), strength_with_friends(turn, comer)))
        return;

    struct party alone = party_of_one(turn, comer);

    /* The last thing that the victims see is who has come. */
    intel_show_watchers(turn, comer->came_from);
    intel_show_watchers(turn, comer->force->at);
    crush(turn, overruns ? &alone : &holders, overruns ? &holders : &alone);
}
