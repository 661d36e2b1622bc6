/* A result from the tabletop takes the place of the fighting, and of nothing that follows it. */
#include "engine/tabletop/settle.h"

#include "engine/brigade/brigade.h"
#include "engine/morale/morale.h"
#include "engine/units/units.h"
#include "world/brigade.h"

static const char rule[] = "battle.tabletop";

struct part {
    const struct party *party;
    marcher_list spokesmen;
    LIST(struct event *) events; /* beside those */
    fixed stacking;              /* as it began */
    int64_t men;                 /* likewise */
};

static fixed stacking_of(const struct party *party)
{
    fixed stacking = 0;

    EACH (marcher, party->forces)
        stacking += force_stacking(marcher->force);
    return stacking;
}

static int64_t men_of(const struct party *party)
{
    int64_t men = 0;

    EACH (marcher, party->forces)
        EACH (unit, marcher->force->units)
            men += unit->men;
    return men;
}

/* The events are begun here, so that each comes before those of its losses. */
static struct part begin_part(struct turn *turn, const struct party *party)
{
    struct part part = {party, party_spokesmen(turn, party), .stacking = stacking_of(party),
                        .men = men_of(party)};

    EACH (spokesman, part.spokesmen) {
        struct event *event = force_event(turn, rule, spokesman);

        list_add(turn->arena, &part.events, event);
    }
    return part;
}

static void take_toll(struct turn *turn, struct marcher *marcher, struct unit *unit,
                      const struct toll *toll)
{
    if (toll->destroyed || (toll->halved && unit->half) || (toll->men && toll->men >= unit->men)) {
        units_destroy(turn, marcher, unit, rule);
        return;
    }

    struct event *event = unit_event(turn, rule, marcher, unit);

    if (toll->men) {
        note(turn, event, "men", value_whole(unit->men));
        note(turn, event, "lost", value_whole(toll->men));
    }
    note_if(turn, event, "half", toll->halved);
    note_if(turn, event, "shattered", toll->fate == FATE_SHATTERED);
    unit->men -= toll->men;
    unit->half = unit->half || toll->halved;
    marcher->force->supply =
        MIN(marcher->force->supply, force_pack_room(&turn->rules->supply, marcher->force));
    if (toll->fate == FATE_SHATTERED) {
        unit->status = STATUS_SHATTERED;
        index_put(turn->arena, &turn->shattered, unit->id, unit);
    }
}

static void suffer(struct turn *turn, struct marcher *marcher, const struct marcher *foe,
                   const struct outcome *outcome)
{
    const int *percent = index_get(&outcome->percents, marcher->force->id);
    unit_list units = {0};

    EACH (unit, marcher->force->units)
        list_add(turn->arena, &units, unit);
    EACH (unit, units) {
        const struct toll *toll = index_get(&outcome->tolls, unit->id);

        if (unit_is_combatant(unit))
            unit->ammo -= CLAMP(unit->ammo, 0, turn->rules->field.fire.ammo);
        if (toll && toll->fate >= FATE_KILLED)
            leaders_lose(turn, marcher, unit, foe, toll->fate == FATE_CAPTURED, rule);
        else if (toll)
            take_toll(turn, marcher, unit, toll);
    }
    if (percent && is_alive(marcher))
        units_lose(turn, marcher, *percent, rule);
}

static int percent_lost(const struct part *part)
{
    fixed lost = part->stacking - stacking_of(part->party);

    return part->stacking ? (int)((lost * PERCENT + part->stacking / 2) / part->stacking) : 0;
}

static void tell(struct turn *turn, const struct part parts[ARMIES], int army, int winner)
{
    const struct part *foes = &parts[!army];
    const char *decided = winner == army ? "won" : "lost";

    EACH (event, parts[army].events) {
        note_side(turn, event, "enemy", foes->party->leader->force->side);
        note(turn, event, "attacking", value_bool(army == ATTACKING_ARMY));
        note(turn, event, "result", value_text(winner == NO_ARMY ? "drawn" : decided));
        note(turn, event, "won", value_bool(winner == army));
        note_if(turn, event, "decided", winner != NO_ARMY);
        note(turn, event, "percent", value_whole(percent_lost(&parts[army])));
        note(turn, event, "enemy_percent", value_whole(percent_lost(foes)));
    }
}

static void move_morale(struct turn *turn, int at, const struct part *winners,
                        const struct part *beaten)
{
    brigades_after_battle(turn, at, winners->party->forces, beaten->party->forces,
                          winners->men + beaten->men - men_of(winners->party) -
                              men_of(beaten->party));
    morale_after_battle(turn, winners->spokesmen, beaten->spokesmen, beaten->stacking, at, rule);
}

static bool is_shut_in(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->besieged)
            return true;
    return false;
}

/* A force that is besieged on its field has no way off it, and stays. */
static void give_way(struct turn *turn, const struct party *beaten, const struct party *winners)
{
    struct party leaving = {.leader = beaten->leader};

    EACH (marcher, beaten->forces)
        if (!is_shut_in(marcher->force))
            list_add(turn->arena, &leaving.forces, marcher);
    battle_retreat(turn, &leaving, winners);
}

void tabletop_apply(struct turn *turn, const struct battle *battle, const struct outcome *outcome)
{
    int winner = outcome->winner;
    struct part parts[ARMIES];

    parts[ATTACKING_ARMY] = begin_part(turn, &battle->attackers);
    parts[DEFENDING_ARMY] = begin_part(turn, &battle->defenders);
    for (int army = 0; army < ARMIES; army++)
        EACH (marcher, parts[army].party->forces)
            suffer(turn, marcher, parts[!army].party->leader, outcome);
    for (int army = 0; army < ARMIES; army++)
        tell(turn, parts, army, winner);
    if (winner != NO_ARMY) {
        move_morale(turn, battle->at, &parts[winner], &parts[!winner]);
        give_way(turn, parts[!winner].party, parts[winner].party);
    } else if (!turn->battle->shares_cells && stacking_of(&battle->defenders)) {
        give_way(turn, &battle->attackers, &battle->defenders);
    } else if (!turn->battle->shares_cells) {
        give_way(turn, &battle->defenders, &battle->attackers);
    }
}
