#include "engine/battle/odds.h"

#include "engine/battle/battle.h"
#include "engine/morale/morale.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

enum { DESTROYED = 100 };

struct muster {
    fixed strength;
    fixed stacking;
    fixed cavalry;
    fixed missile;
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
};

struct verdict {
    const char *rule;
    const struct odds_column *column; /* NULL if a side had no strength, and there was no roll */
    struct modifiers modifiers;
    int roll;
    struct battle_result losses;
};

static struct muster muster_of(const struct party *party)
{
    struct muster muster = {0};

    EACH (marcher, party->forces) {
        muster.rating = MAX(muster.rating, force_rating(marcher->force));
        EACH (unit, marcher->force->units) {
            fixed strength = unit_strength(unit);

            muster.strength += strength;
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
           modifiers->morale + modifiers->leader;
}

/* battle.odds: the odds are rounded in the defender's favour. */
static struct verdict judge(struct turn *turn, const struct battle *battle, struct muster attack,
                            struct muster defence)
{
    const struct battle_rules *rules = &turn->rules->battle;
    struct marcher *attacker = battle->attackers.leader;
    bool ashore = footing_of(turn, attacker) == ASHORE;
    struct verdict verdict = {ashore ? "battle.odds" : "battle.naval",
                              .column = &rules->table.at[0]};

    if (!attack.strength || !defence.strength)
        return (struct verdict){verdict.rule, .losses = {defence.strength ? DESTROYED : 0,
                                                         attack.strength ? DESTROYED : 0}};
    for (int i = 1; i < rules->table.count; i++)
        if (reaches(attack.strength, defence.strength, rules->table.at[i].odds))
            verdict.column = &rules->table.at[i];
    verdict.modifiers = (struct modifiers){
        .ground = ashore ? -turn->map->cells[battle->at].terrain->defence : 0,
        .river = ashore && attacks_across_river(turn, attacker) ? -rules->river : 0,
        .cavalry = superiority(rules, attack.cavalry, defence.cavalry),
        .missile = superiority(rules, attack.missile, defence.missile),
        .morale =
            morale_advantage(turn, attacker->force->side, battle->defenders.leader->force->side),
        .leader = CLAMP(attack.rating - defence.rating, -rules->leader.most, rules->leader.most),
    };
    verdict.roll = turn_roll(turn, verdict.rule, attacker, rules->die);

    int row = verdict.roll + sum_of(&verdict.modifiers) - rules->lowest_roll;

    verdict.losses = verdict.column->results.at[CLAMP(row, 0, verdict.column->results.count - 1)];
    return verdict;
}

static void note_roll(struct turn *turn, struct event *event, const struct verdict *verdict)
{
    const struct modifiers *modifiers = &verdict->modifiers;
    const int *odds = verdict->column->odds;

    note(turn, event, "odds", value_text(arena_printf(turn->arena, "%d:%d", odds[0], odds[1])));
    note_modified_roll(turn, event, verdict->roll, sum_of(modifiers));
    note_amount(turn, event, "ground", fixed_of(modifiers->ground));
    note_amount(turn, event, "river", fixed_of(modifiers->river));
    note_amount(turn, event, "cavalry", fixed_of(modifiers->cavalry));
    note_amount(turn, event, "missile", fixed_of(modifiers->missile));
    note_amount(turn, event, "morale", fixed_of(modifiers->morale));
    note_amount(turn, event, "leader", fixed_of(modifiers->leader));
}

/* Each side learns the column and the percentages, but not the enemy's names or numbers. */
static void tell(struct turn *turn, const struct battle *battle, const struct verdict *verdict,
                 bool attacking, bool won)
{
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
        note(turn, event, "won", value_bool(won));
        note(turn, event, "percent", value_whole(attacking ? losses.attacker : losses.defender));
        note(turn, event, "enemy_percent",
             value_whole(attacking ? losses.defender : losses.attacker));
    }
}

static void suffer(struct turn *turn, const struct party *party, int percent, const char *rule)
{
    EACH (marcher, party->forces) {
        if (percent < DESTROYED) {
            units_lose(turn, marcher, percent, rule);
            continue;
        }

        /* battle.remnant */
        struct event *event = force_event(turn, "battle.remnant", marcher);

        units_keep(turn, marcher,
                   ratio_of(turn->rules->battle.remnant, force_strength(marcher->force)), rule);
        note(turn, event, "strength", value_fixed(force_strength(marcher->force)));
    }
    EACH (marcher, party->forces)
        fleet_count_passengers(turn, marcher);
}

static void move_morale(struct turn *turn, const struct battle *battle, const struct party *party,
                        fixed stacking, int sign, const char *rule)
{
    marcher_list leaders = party_spokesmen(turn, party);

    EACH (leader, leaders)
        morale_after_battle(turn, leader->force->side, stacking, sign, battle->at, rule);
}

static void resolve(struct turn *turn, const struct battle *battle)
{
    struct muster attack = muster_of(&battle->attackers);
    struct muster defence = muster_of(&battle->defenders);
    struct verdict verdict = judge(turn, battle, attack, defence);
    bool carried = verdict.losses.defender > verdict.losses.attacker;
    const struct party *winners = carried ? &battle->attackers : &battle->defenders;
    const struct party *beaten = carried ? &battle->defenders : &battle->attackers;

    tell(turn, battle, &verdict, true, carried);
    tell(turn, battle, &verdict, false, !carried);
    suffer(turn, &battle->attackers, verdict.losses.attacker, verdict.rule);
    suffer(turn, &battle->defenders, verdict.losses.defender, verdict.rule);
    EACH (marcher, beaten->forces)
        if (attack.strength || defence.strength)
            leaders_face_defeat(turn, marcher, winners->leader);
    battle_retreat(turn, beaten, winners);
    if (verdict.column) {
        fixed stacking = carried ? defence.stacking : attack.stacking;

        move_morale(turn, battle, winners, stacking, +1, verdict.rule);
        move_morale(turn, battle, beaten, stacking, -1, verdict.rule);
    }
}

static void fight(struct turn *turn)
{
    battles_fight(turn, resolve);
}

const struct battle_system odds_system = {
    .march = {.may_step = contact_allows_step, .stepped = contact_after_step},
    .fight = fight,
};
