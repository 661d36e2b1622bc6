#include "engine/sea/naval.h"

#include "base/text.h"
#include "engine/laurels/laurels.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

struct piece {
    struct marcher *marcher;
    struct unit *unit;
    fixed hits; /* that it has taken in this exchange */
    int lost;   /* the men that they killed, unless it sank */
};

typedef LIST(struct piece *) piece_list;

/* One party to an exchange. */
struct line {
    const struct party *party;
    piece_list armed;
    piece_list unarmed;
    fixed fire;
    int roll;
    int64_t men;
    int64_t lost;
    unit_list sunk;
};

static bool is_battery(const struct marcher *marcher, const struct unit *unit)
{
    return unit->type->arm == ARM_BATTERY && unit->status != STATUS_SHATTERED &&
           !marcher->force->aboard;
}

static fixed fire_of(const struct turn *turn, const struct unit *unit)
{
    return unit_is_ship(unit) ? unit_strength(unit)
                              : fixed_times(unit_strength(unit), turn->rules->naval.battery);
}

static struct line form_line(struct turn *turn, const struct party *party)
{
    struct line line = {.party = party};

    EACH (marcher, party->forces) {
        EACH (unit, marcher->force->units) {
            if (!unit_is_ship(unit) && !is_battery(marcher, unit))
                continue;

            struct piece *piece = NEW(turn->arena, struct piece);
            piece_list *rank = unit->type->strength ? &line.armed : &line.unarmed;

            *piece = (struct piece){marcher, .unit = unit};
            list_add(turn->arena, rank, piece);
            line.fire += fire_of(turn, unit);
            line.men += MAX(1, unit->men);
        }
    }
    return line;
}

/*
 * Each takes the next of the enemy's line in turn. Transports are safe while they have an escort.
 */
static void fire(struct turn *turn, struct line *line, const struct line *foes)
{
    const struct naval_rules *rules = &turn->rules->naval;
    piece_list targets = foes->armed.count ? foes->armed : foes->unarmed;

    if (!line->fire || !targets.count)
        return;
    line->roll = turn_roll(turn, "naval.fire", line->party->leader, rules->hits.count);
    for (int i = 0; i < line->armed.count; i++)
        targets.at[i % targets.count]->hits +=
            fixed_times(fire_of(turn, line->armed.at[i]->unit), rules->hits.at[line->roll - 1]);
}

/* A unit whose men are not counted is lost to as many hits as it has strength, or not hurt. */
static void suffer(struct turn *turn, struct line *line, piece_list pieces)
{
    EACH (piece, pieces) {
        struct unit *unit = piece->unit;
        const struct unit_type *type = unit->type;
        fixed through = piece->hits * (100 - type->armour) / 100;
        int left = (int)MAX(0, unit->men - through / FIXED_ONE);
        bool sunk =
            type->men ? !left || (int64_t)left * 100 < (int64_t)type->men * turn->rules->naval.wreck
                      : through >= type->strength;

        if (!through)
            continue;
        line->lost += sunk ? MAX(1, unit->men) : unit->men - left;
        if (sunk) {
            list_add(turn->arena, &line->sunk, unit);
        } else {
            piece->lost = unit->men - left;
            unit->men = left;
        }
    }
}

static void tell_of_damage(struct turn *turn, piece_list pieces)
{
    EACH (piece, pieces) {
        if (!piece->lost)
            continue;

        struct event *event = unit_event(turn, "naval.damage", piece->marcher, piece->unit);

        note(turn, event, "men", value_whole(piece->lost));
        note(turn, event, "hits", value_fixed(piece->hits));
        note_amount(turn, event, "armour", fixed_of(piece->unit->type->armour));
    }
}

static void count_the_cost(struct turn *turn, const struct line *line)
{
    tell_of_damage(turn, line->armed);
    tell_of_damage(turn, line->unarmed);
    EACH (marcher, line->party->forces) {
        EACH (unit, line->sunk)
            if (text_equal(unit->force, marcher->force->id))
                units_destroy(turn, marcher, unit, "naval.fire");
        if (marcher->hold)
            fleet_count_passengers(turn, marcher);
    }
}

/* Each side sees what its own fire did, but learns no names. */
static void tell(struct turn *turn, int at, const struct line *line, const struct line *foes,
                 bool won)
{
    marcher_list leaders = party_spokesmen(turn, line->party);

    EACH (leader, leaders) {
        struct event *event = force_event(turn, "naval.fire", leader);

        event->at = at;
        note_side(turn, event, "enemy", foes->party->leader->force->side);
        note_if(turn, event, "ashore", !force_is_fleet(leader->force));
        note_if(turn, event, "batteries", !force_is_fleet(foes->party->leader->force));
        note(turn, event, "won", value_bool(won));
        note(turn, event, "fire", value_fixed(line->fire));
        note_amount(turn, event, "roll", fixed_of(line->roll));
        note(turn, event, "men", value_fixed(fixed_of(line->lost)));
        note(turn, event, "enemy_men", value_fixed(fixed_of(foes->lost)));
        note_amount(turn, event, "sunk", fixed_of(line->sunk.count));
        note_amount(turn, event, "enemy_sunk", fixed_of(foes->sunk.count));
    }
}

/* Both fire at once. Whoever loses the greater share of his men is beaten, or else the attacker. */
void naval_battle(struct turn *turn, const struct battle *battle)
{
    struct line attack = form_line(turn, &battle->attackers);
    struct line defence = form_line(turn, &battle->defenders);

    fire(turn, &attack, &defence);
    fire(turn, &defence, &attack);
    suffer(turn, &attack, attack.armed);
    suffer(turn, &attack, attack.unarmed);
    suffer(turn, &defence, defence.armed);
    suffer(turn, &defence, defence.unarmed);

    bool carried = defence.lost * attack.men > attack.lost * defence.men;
    const struct party *beaten = carried ? &battle->defenders : &battle->attackers;

    tell(turn, battle->at, &attack, &defence, carried);
    tell(turn, battle->at, &defence, &attack, !carried);

    bool afloat = footing_of(turn, beaten->leader) == AFLOAT;

    count_the_cost(turn, &attack);
    count_the_cost(turn, &defence);
    if (afloat)
        battle_retreat(turn, beaten, carried ? &battle->attackers : &battle->defenders);
}

static bool mans_guns_against(const struct turn *turn, const struct marcher *marcher,
                              const struct marcher *fleet)
{
    if (are_hostile(turn, marcher, fleet))
        EACH (unit, marcher->force->units)
            if (is_battery(marcher, unit))
                return true;
    return false;
}

static struct party guns_bearing_on(struct turn *turn, const struct marcher *fleet)
{
    struct party guns = {0};

    grid_cells_within(turn->arena, &turn->map->grid, fleet->force->at, turn->rules->naval.range,
                      &turn->near);
    EACH (cell, turn->near)
        EACH (other, turn->present[cell])
            if (mans_guns_against(turn, other, fleet))
                list_add(turn->arena, &guns.forces, other);
    list_sort(&guns.forces, marcher_compare);
    guns.leader = guns.forces.count ? guns.forces.at[0] : NULL;
    return guns;
}

/* Guns that it was under already do not stop it again, so a fleet that has stood them gets by. */
static void stepped(struct turn *turn, struct marcher *marcher, int from)
{
    if (!is_alive(marcher) || !force_is_fleet(marcher->force))
        return;

    struct party guns = guns_bearing_on(turn, marcher);

    EACH (battery, guns.forces) {
        if (grid_distance(&turn->map->grid, from, battery->force->at) > turn->rules->naval.range) {
            note_cell(turn, force_event(turn, "naval.battery", marcher), "to", battery->force->at);
            turn_stop(marcher);
            return;
        }
    }
}

const struct march_hooks battery_hooks = {.stepped = stepped};

static struct party squadron_of(struct turn *turn, struct marcher *fleet, bool *engaged)
{
    struct party squadron = {.leader = fleet};

    EACH (other, turn->present[fleet->force->at]) {
        if (other->force->side == fleet->force->side && force_is_fleet(other->force) &&
            !engaged[other->number]) {
            engaged[other->number] = true;
            list_add(turn->arena, &squadron.forces, other);
        }
    }
    list_sort(&squadron.forces, marcher_compare);
    return squadron;
}

void batteries_fire(struct turn *turn)
{
    if (!has_gunnery(turn) || turn->rehearsal)
        return;

    bool *engaged = arena_array(turn->arena, (size_t)turn->marchers.count, sizeof *engaged);

    EACH (fleet, turn->by_lot) {
        if (engaged[fleet->number] || !force_is_fleet(fleet->force))
            continue;

        struct battle battle = {fleet->force->at, .defenders = guns_bearing_on(turn, fleet)};

        if (!battle.defenders.leader)
            continue;
        battle.attackers = squadron_of(turn, fleet, engaged);

        battle_roll ships = laurels_call_roll(turn, &battle.attackers, true);
        battle_roll guns = laurels_call_roll(turn, &battle.defenders, true);

        naval_battle(turn, &battle);
        laurels_award(turn, battle.at, ships, guns, true);
    }
}
