/* city.siege */
#include "engine/city/gates.h"

#include "engine/battle/battle.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

/* The friends who besiege one place. */
struct siege_lines {
    struct marcher *leader; /* the largest */
    marcher_list besiegers;
    fixed infantry;
    marcher_list stormers;
    fixed storming; /* their stacking */
    fixed storming_infantry;
};

static struct siege_lines lines_round(struct turn *turn, int cell)
{
    struct siege_lines lines = {0};
    fixed largest = -1;

    EACH (marcher, turn->present[cell]) {
        fixed stacking = force_stacking(marcher->force);

        if (is_besieging(turn, marcher) &&
            (!lines.leader || stacking > largest ||
             (stacking == largest && marcher->lot < lines.leader->lot))) {
            lines.leader = marcher;
            largest = stacking;
        }
    }
    EACH (marcher, turn->present[cell]) {
        const struct force *force = marcher->force;

        if (!lines.leader || !is_besieging(turn, marcher) ||
            standing_between(turn, lines.leader->force->side, force->side) != ALLIED)
            continue;
        list_add(turn->arena, &lines.besiegers, marcher);
        lines.infantry += force_stacking_of(force, ARM_INFANTRY);
        if (force->siege == SIEGE_ASSAULT) {
            list_add(turn->arena, &lines.stormers, marcher);
            lines.storming += force_stacking(force);
            lines.storming_infantry += force_stacking_of(force, ARM_INFANTRY);
        }
    }
    return lines;
}

static void pay_for_assault(struct turn *turn, const struct siege_lines *lines, fixed toll)
{
    int percent = (int)CLAMP(100 * toll / lines->storming, toll > 0, 100);

    EACH (marcher, lines->stormers)
        units_lose(turn, marcher, percent, "city.siege");
}

struct attempt {
    int turns;
    int roll;
    int hunger;
    int walls;
    int garrison;
    int assault;
    bool open_port;
    bool success;
};

static void tell(struct turn *turn, struct event *event, const struct attempt *attempt)
{
    note(turn, event, "turns", value_whole(attempt->turns));
    note_modified_roll(turn, event, attempt->roll,
                       attempt->hunger + attempt->walls + attempt->garrison + attempt->assault);
    note_amount(turn, event, "hunger", fixed_of(attempt->hunger));
    note_amount(turn, event, "walls", fixed_of(attempt->walls));
    note_amount(turn, event, "garrison", fixed_of(attempt->garrison));
    note_amount(turn, event, "assault", fixed_of(attempt->assault));
    note_if(turn, event, "open_port", attempt->open_port);
    note(turn, event, "needs", value_whole(turn->rules->city.siege.needs));
    note(turn, event, "success", value_bool(attempt->success));
}

static void press_siege(struct turn *turn, struct holding *holding, const struct siege_lines *lines)
{
    const struct siege_rules *rules = &turn->rules->city.siege;
    const struct place *place = holding->place;
    struct marcher *leader = lines->leader;
    fixed garrison = garrison_against(turn, leader);
    fixed toll = rules->toll * (1 + place->walls) + ratio_of(rules->garrison_toll, garrison);
    /* An assault is for those who match the garrison, and would lose at most half in making it. */
    bool storms =
        lines->storming_infantry >= MAX(rules->infantry, garrison) && lines->storming >= 2 * toll;
    struct attempt attempt = {
        .roll = turn_roll(turn, "city.siege", leader, rules->die),
        .open_port = place->port && !port_is_shut_by(turn, leader->force->side, place->at),
        .walls = -place->walls - (place->capital ? rules->capital : 0),
        .garrison = garrison ? -rules->garrison : 0,
        .assault = storms ? rules->assault : 0,
    };

    attempt.hunger =
        attempt.open_port ? (int)ratio_of(rules->open_port, holding->siege) : holding->siege;
    attempt.success =
        attempt.roll + attempt.hunger + attempt.walls + attempt.garrison + attempt.assault >=
        rules->needs;
    holding->siege++;
    holding->besieger = leader->force->side;
    attempt.turns = holding->siege;

    marcher_list spokesmen =
        party_spokesmen(turn, &(struct party){.leader = leader, .forces = lines->besiegers});

    EACH (spokesman, spokesmen)
        tell(turn, force_event(turn, "city.siege", spokesman), &attempt);
    if (holding->owner != NOBODY && !attempt.success) {
        struct event *event = side_event(turn, "city.siege", holding->owner, place->at);

        note_side(turn, event, "enemy", holding->besieger);
        tell(turn, event, &attempt);
    }
    if (storms)
        pay_for_assault(turn, lines, toll);
    EACH (marcher, lines->stormers) {
        if (!storms)
            lapse_event(turn, marcher, "ASSAULT", "outnumbered");
        marcher->force->siege = SIEGE_STARVE;
    }

    struct event *fall = attempt.success ? place_take(turn, holding, leader, "city.siege") : NULL;

    if (fall)
        tell(turn, fall, &attempt);
}

static void lift_siege(struct turn *turn, struct holding *holding)
{
    if (holding->besieger != NOBODY && holding->owner != NOBODY)
        note_if(turn, side_event(turn, "city.siege", holding->owner, holding->place->at), "lifted",
                true);
    holding->besieger = NOBODY;
    holding->siege = 0;
}

static void resolve(struct turn *turn, struct holding *holding)
{
    struct siege_lines lines = lines_round(turn, holding->place->at);

    if (!lines.leader) {
        lift_siege(turn, holding);
    } else if (lines.infantry <
               siege_needs(&turn->rules->city.siege, garrison_against(turn, lines.leader))) {
        lapse_event(turn, lines.leader, "BESIEGE", "infantry");
        lines.leader->force->siege = SIEGE_NONE;
        lift_siege(turn, holding);
    } else if (enemy_in_the_open(turn, lines.leader, holding->place->at)) {
        lapse_event(turn, lines.leader, "BESIEGE", "enemy");
        lift_siege(turn, holding);
    } else {
        if (standing_between(turn, lines.leader->force->side, holding->besieger) != ALLIED)
            holding->siege = 0;
        press_siege(turn, holding, &lines);
    }
}

void city_besiege(struct turn *turn)
{
    if (!turn->rules->city.siege.die)
        return;
    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;

        if (is_alive(marcher) && force->siege && has_arrived(marcher) &&
            !is_besieging(turn, marcher)) {
            lapse_event(turn, marcher, "BESIEGE", "place");
            force->siege = SIEGE_NONE;
        }
    }
    walls_review(turn);
    EACH (holding, turn->world->holdings)
        if (holding->besieger != NOBODY || turn->present[holding->place->at].count)
            resolve(turn, holding);
}
