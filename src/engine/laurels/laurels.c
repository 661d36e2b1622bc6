#include "engine/laurels/laurels.h"

#include "world/brigade.h"

enum merit { ON_LAND, ON_SHIPS, ON_BATTERIES, MERITS };

static const char *const merit_rules[] = {"laurels.land", "laurels.naval", "laurels.battery"};

struct harvest {
    fixed laurels;
    int64_t casualties;
    int silenced; /* batteries */
};

battle_roll laurels_call_roll(struct turn *turn, const struct party *party, bool naval)
{
    battle_roll roll = {0};

    if (!turn->rules->laurels.land)
        return roll;
    EACH (marcher, party->forces) {
        EACH (unit, marcher->force->units)
            if (!naval || unit_is_ship(unit) || unit->type->arm == ARM_BATTERY)
                list_add(turn->arena, &roll,
                         (struct roll_entry){marcher, unit, unit->men, unit_strength(unit)});
        EACH (passenger, marcher->passengers)
            EACH (unit, passenger->force->units)
                list_add(turn->arena, &roll, (struct roll_entry){passenger, unit, unit->men, 0});
    }
    return roll;
}

static enum merit merit_of(const struct roll_entry *victim, bool naval)
{
    if (!naval)
        return ON_LAND;
    return victim->unit->type->arm == ARM_BATTERY && !victim->marcher->force->aboard ? ON_BATTERIES
                                                                                     : ON_SHIPS;
}

static void add_laurels(fixed *laurels, fixed more)
{
    *laurels = MIN(*laurels + more, fixed_of(MOST_LAURELS));
}

static struct harvest losses_of(battle_roll victims, int side, enum merit merit, bool naval)
{
    struct harvest harvest = {0};

    EACH (victim, victims) {
        bool gone = !victim.unit->force;

        if (victim.marcher->force->side == side && merit_of(&victim, naval) == merit) {
            harvest.casualties += MAX(0, victim.men - (gone ? 0 : victim.unit->men));
            harvest.silenced += gone && merit == ON_BATTERIES;
        }
    }
    return harvest;
}

/* On a field the enemy's losses are told only roughly, and laurels must tell no more. */
static void appraise(const struct rules *rules, struct harvest *harvest, bool naval)
{
    int step = naval ? 1 : MAX(1, rules->field.told);

    harvest->casualties = (harvest->casualties + step / 2) / step * step;
    harvest->laurels = rules->laurels.land * harvest->casualties;
    if (naval)
        harvest->laurels = ratio_of(rules->laurels.naval, harvest->laurels) +
                           fixed_of(rules->laurels.battery) * harvest->silenced;
}

/* Each side knows its own losses, and so what they have given away. */
static struct harvest reap(struct turn *turn, battle_roll victims, enum merit merit, bool naval)
{
    struct harvest whole = {0};
    struct index counted = {0};

    EACH (victim, victims) {
        struct side *side = side_of(turn, victim.marcher);

        if (index_get_number(&counted, side->id))
            continue;
        index_put_number(turn->arena, &counted, side->id, side);

        struct harvest part = losses_of(victims, side->id, merit, naval);

        appraise(turn->rules, &part, naval);
        add_laurels(&side->yielded, part.laurels);
        add_laurels(&whole.laurels, part.laurels);
        whole.casualties += part.casualties;
        whole.silenced += part.silenced;
    }
    return whole;
}

static void credit(struct turn *turn, int at, const struct marcher *marcher, enum merit merit,
                   struct harvest harvest, fixed share)
{
    struct event *event = force_event(turn, merit_rules[merit], marcher);

    event->at = at;
    add_laurels(&side_of(turn, marcher)->laurels, share);
    add_laurels(&marcher->force->laurels, share);
    note(turn, event, "laurels", value_fixed(share));
    note(turn, event, "casualties", value_fixed(fixed_of(harvest.casualties)));
    note_amount(turn, event, "silenced", fixed_of(harvest.silenced));
    note_amount(turn, event, "of", share == harvest.laurels ? 0 : harvest.laurels);
}

/* A force's units stand together in the roll. Shares are cut from a running sum, so none is lost.
 */
static void share_out(struct turn *turn, int at, battle_roll earners, enum merit merit,
                      struct harvest harvest)
{
    int64_t whole = 0;
    int64_t so_far = 0;
    fixed given = 0;

    EACH (entry, earners)
        whole += div_up(entry.strength, FIXED_ONE);
    for (int i = 0; i < earners.count && given < harvest.laurels; i++) {
        so_far += div_up(earners.at[i].strength, FIXED_ONE);
        if (i + 1 < earners.count && earners.at[i + 1].marcher == earners.at[i].marcher)
            continue;

        /* In two parts, since laurels times strength may not fit. */
        fixed due =
            whole ? harvest.laurels / whole * so_far + harvest.laurels % whole * so_far / whole
                  : harvest.laurels;

        if (due > given)
            credit(turn, at, earners.at[i].marcher, merit, harvest, due - given);
        given = due;
    }
}

void laurels_award(struct turn *turn, int at, battle_roll one, battle_roll other, bool naval)
{
    for (enum merit merit = ON_LAND; merit < MERITS; merit++) {
        share_out(turn, at, one, merit, reap(turn, other, merit, naval));
        share_out(turn, at, other, merit, reap(turn, one, merit, naval));
    }
}

static int waste_in(const struct turn *turn, const struct region *region)
{
    int cells = 0;

    EACH (devastation, turn->world->devastation)
        cells += turn->map->cells[devastation->at].region == region;
    return cells;
}

/* The force's cell is waste already. */
void laurels_for_raid(struct turn *turn, const struct marcher *marcher)
{
    struct side *side = side_of(turn, marcher);
    const struct laurel_rules *rules = &turn->rules->laurels;
    const struct region *region = turn->map->cells[marcher->force->at].region;
    fixed laurels = fixed_of(rules->raid);

    if (!laurels || soil_at(turn->world->setting, side, marcher->force->at) != HOSTILE)
        return;

    struct event *event = force_event(turn, "laurels.raid", marcher);
    int left = rules->raid_cells ? rules->raid_cells - waste_in(turn, region) : 1;

    laurels = left < 0 ? 0 : laurels;
    add_laurels(&side->laurels, laurels);
    add_laurels(&marcher->force->laurels, laurels);
    note(turn, event, "laurels", value_fixed(laurels));
    note_if(turn, event, "ruined", left <= 0);
}
