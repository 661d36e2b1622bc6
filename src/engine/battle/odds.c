#include "engine/battle/odds.h"

#include "engine/army/breach.h"
#include "engine/army/demoralize.h"
#include "engine/battle/battle.h"
#include "engine/brigade/brigade.h"
#include "engine/morale/morale.h"
#include "engine/rally/rally.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

enum { DESTROYED = 100 };

struct muster {
    fixed strength;
    fixed bite; /* demoralize.effect */
    fixed stacking;
    fixed cavalry;
    fixed missile;
    int64_t men;
    int rating; /* of its best leader */
};

/* Each counts for the attacker. */
struct modifiers {
    int ground;
    int river;
    int cavalry;
    int missile;
    int morale;
    int leader;
    int meeting;
};

struct verdict {
    const char *rule;
    const struct odds_column *column; /* NULL if a side had no strength, and there was no roll */
    /* demoralize.effect: where the attacker's losses were read, and the defender's. */
    const struct odds_column *attacker_column;
    const struct odds_column *defender_column;
    struct modifiers modifiers;
    int roll;
    struct battle_result losses;
};

static struct muster muster_of(const struct turn *turn, const struct party *party)
{
    struct muster muster = {.bite = party_bite(turn->rules, party)};

    EACH (marcher, party->forces) {
        unit_list units = party_units(party, marcher);

        muster.rating = MAX(muster.rating, force_rating(marcher->force));
        EACH (unit, units) {
            fixed strength = unit_strength(unit);

            muster.strength += strength;
            muster.men += unit->men;
            muster.stacking += unit_stacking(unit);
            muster.cavalry += unit->type->arm == ARM_CAVALRY ? strength : 0;
            muster.missile += unit->type->missile ? strength : 0;
        }
    }
    return muster;
}

static bool reaches(fixed ours, fixed theirs, const ratio odds)
{
    return ours * odds[1] >= theirs * odds[0];
}

static int edge(const struct battle_rules *rules, fixed strength, fixed against)
{
    return strength && reaches(strength, against, rules->superior_at) ? rules->superiority : 0;
}

static int superiority(const struct battle_rules *rules, fixed attack, fixed defence)
{
    return edge(rules, attack, defence) - edge(rules, defence, attack);
}

/* A landing counts as much. */
static bool attacks_across_river(const struct turn *turn, const struct marcher *attacker)
{
    enum direction direction;

    return attacker->attack &&
           grid_direction(&turn->map->grid, attacker->came_from, attacker->force->at, &direction) &&
           (map_crosses_river(turn->map, attacker->came_from, direction) ||
            is_navigable(turn->map->cells[attacker->came_from].terrain));
}

static int sum_of(const struct modifiers *modifiers)
{
    return modifiers->ground + modifiers->river + modifiers->cavalry + modifiers->missile +
           modifiers->morale + modifiers->leader + modifiers->meeting;
}

/* battle.odds: the odds are rounded in the defender's favour. */
static const struct odds_column *column_for(const struct battle_rules *rules, fixed attack,
                                            fixed defence)
{
    int column = rules->table.count - 1;

    while (column && !reaches(attack, defence, rules->table.at[column].odds))
        column--;
    return &rules->table.at[column];
}

static struct battle_result result_in(const struct odds_column *column, int row)
{
    return column->results.at[CLAMP(row, 0, column->results.count - 1)];
}

static struct verdict judge(struct turn *turn, const struct battle *battle, struct muster attack,
                            struct muster defence)
{
    const struct battle_rules *rules = &turn->rules->battle;
    struct marcher *attacker = battle->attackers.leader;
    bool ashore = footing_of(turn, attacker) == ASHORE;
    struct verdict verdict = {ashore ? "battle.odds" : "battle.naval",
                              .column = column_for(rules, attack.strength, defence.strength),
                              .attacker_column = column_for(rules, attack.strength, defence.bite),
                              .defender_column = column_for(rules, attack.bite, defence.strength)};

    if (!attack.strength || !defence.strength)
        return (struct verdict){verdict.rule, .losses = {defence.strength ? DESTROYED : 0,
                                                         attack.strength ? DESTROYED : 0}};
    verdict.modifiers = (struct modifiers){
        .ground = ashore ? -turn->map->cells[battle->at].terrain->defence : 0,
        .river = ashore && attacks_across_river(turn, attacker) ? -rules->river : 0,
        .cavalry = superiority(rules, attack.cavalry, defence.cavalry),
        .missile = superiority(rules, attack.missile, defence.missile),
        .morale =
            morale_advantage(turn, attacker->force->side, battle->defenders.leader->force->side),
        .leader = CLAMP(attack.rating - defence.rating, -rules->leader.most, rules->leader.most),
        .meeting = attacker->meeting ? rules->meeting.bonus : 0,
    };
    verdict.roll = turn_roll(turn, verdict.rule, attacker, rules->die);

    int row = verdict.roll + sum_of(&verdict.modifiers) - rules->lowest_roll;

    verdict.losses = (struct battle_result){result_in(verdict.attacker_column, row).attacker,
                                            result_in(verdict.defender_column, row).defender};
    return verdict;
}

static void note_odds(struct turn *turn, struct event *event, const char *name,
                      const struct odds_column *column)
{
    note(turn, event, name,
         value_text(arena_printf(turn->arena, "%d:%d", column->odds[0], column->odds[1])));
}

static void note_roll(struct turn *turn, struct event *event, const struct verdict *verdict)
{
    const struct modifiers *modifiers = &verdict->modifiers;

    note_odds(turn, event, "odds", verdict->column);
    if (verdict->attacker_column != verdict->defender_column) {
        note_if(turn, event, "demoralized", true);
        note_odds(turn, event, "attacker_odds", verdict->attacker_column);
        note_odds(turn, event, "defender_odds", verdict->defender_column);
    }
    note_modified_roll(turn, event, verdict->roll, sum_of(modifiers));
    note_amount(turn, event, "ground", fixed_of(modifiers->ground));
    note_amount(turn, event, "river", fixed_of(modifiers->river));
    note_amount(turn, event, "cavalry", fixed_of(modifiers->cavalry));
    note_amount(turn, event, "missile", fixed_of(modifiers->missile));
    note_amount(turn, event, "morale", fixed_of(modifiers->morale));
    note_amount(turn, event, "leader", fixed_of(modifiers->leader));
    note_amount(turn, event, "meeting", fixed_of(modifiers->meeting));
}

/* Each side learns the column and the percentages, but not the enemy's names or numbers. */
static event_list tell(struct turn *turn, const struct battle *battle,
                       const struct verdict *verdict, bool attacking)
{
    const struct unit *alone = attacking ? battle->attackers.unit : NULL;
    event_list events = {0};
    const struct party *foes = attacking ? &battle->defenders : &battle->attackers;
    marcher_list leaders =
        party_spokesmen(turn, attacking ? &battle->attackers : &battle->defenders);
    struct battle_result losses = verdict->losses;

    EACH (leader, leaders) {
        struct event *event = force_event(turn, verdict->rule, leader);

        note_side(turn, event, "enemy", foes->leader->force->side);
        note(turn, event, "attacking", value_bool(attacking));
        if (verdict->column)
            note_roll(turn, event, verdict);
        note(turn, event, "alone", value_text(alone ? alone->id : NULL));
        note(turn, event, "percent", value_whole(attacking ? losses.attacker : losses.defender));
        note(turn, event, "enemy_percent",
             value_whole(attacking ? losses.defender : losses.attacker));
        list_add(turn->arena, &events, event);
    }
    return events;
}

/* Where there are fortifications, that is known only once the losses are taken. */
static void tell_who_won(struct turn *turn, event_list events, bool won)
{
    EACH (event, events)
        note(turn, event, "won", value_bool(won));
}

static void suffer(struct turn *turn, const struct party *party, int percent, const char *rule)
{
    EACH (marcher, party->forces) {
        struct force exposed = {.units = party_units(party, marcher)};

        if (percent < DESTROYED || !exposed.units.count) {
            units_lose_among(turn, marcher, exposed.units, percent, rule);
            continue;
        }

        /* battle.remnant */
        struct event *event = force_event(turn, "battle.remnant", marcher);

        units_keep_among(turn, marcher, exposed.units,
                         ratio_of(turn->rules->battle.remnant, force_strength(&exposed)), rule);
        note(turn, event, "strength", value_fixed(force_strength(marcher->force)));
    }
    EACH (marcher, party->forces)
        fleet_count_passengers(turn, marcher);
}

/* Gives whether the attackers have carried the cell. */
static bool take_losses(struct turn *turn, const struct battle *battle,
                        const struct verdict *verdict, bool fortified)
{
    struct battle_result losses = verdict->losses;

    suffer(turn, &battle->attackers, losses.attacker, verdict->rule);

    bool breached = fortified && breach_attempt(turn, &battle->defenders, losses.defender);

    suffer(turn, &battle->defenders, losses.defender, verdict->rule);
    if (!fortified)
        return losses.defender > losses.attacker;

    /* battle.breach */
    bool carried =
        breached && party_strength(&battle->attackers) > party_strength(&battle->defenders);

    breach_tell(turn, battle, breached, carried);
    return carried;
}

void odds_resolve(struct turn *turn, const struct battle *battle)
{
    if (!rally_open_battle(turn, battle))
        return;

    struct muster attack = muster_of(turn, &battle->attackers);
    struct muster defence = muster_of(turn, &battle->defenders);
    struct verdict verdict = judge(turn, battle, attack, defence);
    event_list told_attackers = tell(turn, battle, &verdict, true);
    event_list told_defenders = tell(turn, battle, &verdict, false);
    bool fortified = party_is_fortified(&battle->defenders);
    bool ashore = footing_of(turn, battle->attackers.leader) == ASHORE;
    bool carried = take_losses(turn, battle, &verdict, fortified);
    int lost = carried ? verdict.losses.defender : verdict.losses.attacker;
    const struct party *winners = carried ? &battle->attackers : &battle->defenders;
    const struct party *beaten = carried ? &battle->defenders : &battle->attackers;

    tell_who_won(turn, told_attackers, carried);
    tell_who_won(turn, told_defenders, !carried);
    if (verdict.column && footing_of(turn, winners->leader) == ASHORE)
        brigades_after_battle(turn, battle->at, winners->forces, beaten->forces,
                              attack.men + defence.men - muster_of(turn, winners).men -
                                  muster_of(turn, beaten).men);
    if (fortified && carried)
        demoralize_party(turn, beaten, winners->leader, "battle.breach");
    else if (verdict.column && ashore && lost >= turn->rules->demoralization.beaten)
        demoralize_party(turn, beaten, winners->leader, verdict.rule);
    rally_test_party(turn, beaten, lost);
    if (!beaten->followed)
        rally_give_way(turn, beaten, winners, attack.strength || defence.strength);
    if (verdict.column)
        morale_after_battle(turn, party_spokesmen(turn, winners), party_spokesmen(turn, beaten),
                            carried ? defence.stacking : attack.stacking, battle->at, verdict.rule);
}

static void fight(struct turn *turn)
{
    battles_fight(turn, odds_resolve);
}

const struct battle_system odds_system = {
    .march = {.may_step = contact_allows_step, .stepped = contact_after_step},
    .begin = system_idle,
    .open = system_idle,
    .fight = fight,
    .close = system_idle,
};
