/* Who fights whom at a segment's end. */
#include "engine/battle/battle.h"

#include "engine/army/combine.h"
#include "engine/laurels/laurels.h"
#include "engine/sea/naval.h"
#include "engine/tabletop/settle.h"
#include "world/army.h"

#include <limits.h>

/* The enemy of `attacker` that has been longest in the open there, or NULL. */
static struct marcher *find_defender(const struct turn *turn, const struct marcher *attacker)
{
    struct marcher *defender = NULL;

    EACH (other, turn->present[attacker->force->at])
        if (!other->force->within && can_meet(turn, attacker, other) &&
            (!defender || other->attack < defender->attack ||
             (other->attack == defender->attack && other->lot < defender->lot)))
            defender = other;
    return defender;
}

/*
 * Forces that began the segment in one cell attack only after all who marched in or sallied. So
 * does one with no strength that would have to go in alone.
 */
static int turn_to_attack(const struct turn *turn, const struct marcher *marcher)
{
    if (attacks_alone(turn, marcher) && !force_strength(marcher->force))
        return INT_MAX;
    if (marcher->sallying)
        return 0;
    return marcher->attack ? marcher->attack : INT_MAX;
}

static bool will_attack(const struct turn *turn, const struct marcher *marcher)
{
    bool unbidden = force_seeks_battle(marcher->force) &&
                    !(turn->battle->shares_cells && footing_of(turn, marcher) == ASHORE) &&
                    turn->rules->battle.table.count;

    return !marcher->force->within && !force_has_fortification(marcher->force) &&
           (marcher->attack || marcher->sallying || unbidden);
}

static struct marcher *find_attacker(const struct turn *turn, int cell)
{
    struct marcher *attacker = NULL;

    EACH (other, turn->present[cell])
        if (will_attack(turn, other) &&
            (!attacker || turn_to_attack(turn, other) < turn_to_attack(turn, attacker) ||
             (turn_to_attack(turn, other) == turn_to_attack(turn, attacker) &&
              other->lot < attacker->lot)) &&
            enemy_in_the_open(turn, other, cell))
            attacker = other;
    return attacker;
}

static int by_number(const void *a, const void *b)
{
    return (*(struct marcher *const *)a)->number - (*(struct marcher *const *)b)->number;
}

/*
 * An ally joins in if it is at war with the foe; it cannot then be in the foe's party too. A
 * garrison comes out for its friends if its stance is to fight.
 */
static struct party gather_party(struct turn *turn, struct marcher *leader,
                                 const struct marcher *foe, bool attacking)
{
    struct party party = {.leader = leader};

    if (attacking && attacks_alone(turn, leader))
        return party_of_one(turn, leader);
    EACH (other, turn->present[leader->force->at])
        if (standing_between(turn, leader->force->side, other->force->side) == ALLIED &&
            can_meet(turn, other, foe) && !(attacking && force_has_fortification(other->force)) &&
            (!other->force->within || force_seeks_battle(other->force)))
            list_add(turn->arena, &party.forces, other);
    list_sort(&party.forces, by_number);
    return party;
}

/* Whoever holds the field now defends it against the next comer. */
static void stand_down(const struct party *party)
{
    EACH (fighter, party->forces) {
        fighter->attack = 0;
        fighter->sallying = fighter->meeting = false;
    }
}

/* True if it goes to the tabletop, which takes an attack whole, and so only at its first wave. */
static bool fight(struct turn *turn, const struct battle *battle, bool first,
                  void (*resolve)(struct turn *, const struct battle *))
{
    bool afloat = footing_of(turn, battle->attackers.leader) == AFLOAT;
    battle_roll attackers = laurels_call_roll(turn, &battle->attackers, afloat);
    battle_roll defenders = laurels_call_roll(turn, &battle->defenders, afloat);
    bool tabled = first && tabletop_settles(turn, battle);

    if (!tabled)
        (afloat && has_gunnery(turn) ? naval_battle : resolve)(turn, battle);
    laurels_award(turn, battle->at, attackers, defenders, afloat);
    return tabled;
}

/* One battle; or under army.combine, one for each unit until the defenders give way. */
static void attack(struct turn *turn, struct marcher *attacker,
                   void (*resolve)(struct turn *, const struct battle *))
{
    int cell = attacker->force->at;
    unit_list waves = combine_waves(turn, attacker);
    struct battle battle;
    int wave = 0;

    do {
        struct marcher *defender = find_defender(turn, attacker);

        battle = (struct battle){cell, gather_party(turn, attacker, defender, true),
                                 gather_party(turn, defender, attacker, false)};
        battle.attackers.unit = waves.count ? waves.at[wave] : NULL;
        battle.attackers.followed = ++wave < waves.count;
        if (fight(turn, &battle, wave == 1, resolve))
            battle.attackers.followed = false;
        stand_down(&battle.defenders);
    } while (battle.attackers.followed && is_alive(attacker) &&
             enemy_in_the_open(turn, attacker, cell));
    stand_down(&battle.attackers);
}

void battles_fight(struct turn *turn, void (*resolve)(struct turn *, const struct battle *))
{
    struct index fought = {0};

    EACH (marcher, turn->by_lot) {
        int cell = marcher->force->at;

        if (!is_alive(marcher) || turn->present[cell].count < 2 || index_get_number(&fought, cell))
            continue;
        index_put_number(turn->arena, &fought, cell, marcher);
        for (struct marcher *attacker; (attacker = find_attacker(turn, cell));) {
            attack(turn, attacker, resolve);
            /* Each cell's first battle is still offered to the tabletop. */
            if (tabletop_waits(turn))
                break;
        }
    }
    EACH (marcher, turn->by_lot)
        marcher->sallying = false;
}

marcher_list party_spokesmen(struct turn *turn, const struct party *party)
{
    marcher_list leaders = {0};

    list_add(turn->arena, &leaders, party->leader);
    EACH (marcher, party->forces) {
        bool known = false;

        EACH (leader, leaders)
            known = known || leader->force->side == marcher->force->side;
        if (!known)
            list_add(turn->arena, &leaders, marcher);
    }
    return leaders;
}

fixed party_strength(const struct party *party)
{
    fixed strength = 0;

    EACH (marcher, party->forces) {
        unit_list units = party_units(party, marcher);

        EACH (unit, units)
            strength += unit_strength(unit);
    }
    return strength;
}

unit_list party_units(const struct party *party, const struct marcher *marcher)
{
    unit_list units = marcher->force->units;

    for (int i = 0; party->unit && i < units.count; i++)
        if (units.at[i] == party->unit)
            return (unit_list){units.at + i, 1, 0};
    return party->unit ? (unit_list){0} : units;
}

struct party party_of_one(struct turn *turn, struct marcher *marcher)
{
    struct party party = {.leader = marcher};

    list_add(turn->arena, &party.forces, marcher);
    return party;
}
