#include "engine/field/field.h"

#include "engine/battle/odds.h"
#include "engine/field/deploy.h"
#include "engine/field/fray.h"
#include "engine/field/instructions.h"
#include "engine/field/siege.h"
#include "engine/field/sketch.h"
#include "engine/field/works.h"
#include "engine/fire/fire.h"
#include "engine/melee/melee.h"
#include "engine/rehearsal.h"
#include "world/brigade.h"

static const struct way_of_fighting *const ways_of_fighting[] = {
    [FIGHTING_FIRE] = &fire_fighting,
    [FIGHTING_MELEE] = &melee_fighting,
};

static const struct way_of_fighting *way_of(const struct turn *turn)
{
    return ways_of_fighting[turn->rules->field.fighting];
}

static bool bears_arms(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->men && unit_is_combatant(unit))
            return true;
    return false;
}

static bool is_ashore(const struct turn *turn, const struct marcher *marcher)
{
    return footing_of(turn, marcher) == ASHORE;
}

/* Any troops may march in beside an enemy. Fleets, and those who cannot fight, may halt short. */
static bool may_step(struct turn *turn, struct marcher *marcher, int to)
{
    if (!is_ashore(turn, marcher))
        return contact_allows_step(turn, marcher, to);
    if (way_of(turn)->may_step && !way_of(turn)->may_step(turn, marcher, to))
        return false;
    if (bears_arms(marcher->force) || !side_knows_enemy_at(side_of(turn, marcher), to) ||
        side_knows_friendly_place(side_of(turn, marcher), to))
        return true;
    note_cell(turn, force_event(turn, "move.stance", marcher), "to", to);
    force_halt(marcher->force);
    return false;
}

/* field.share: whether it leaves any enemy there alone. It halts if there is one. */
static bool enters_quietly(struct turn *turn, struct marcher *marcher)
{
    struct force *force = marcher->force;

    if (!is_ashore(turn, marcher) ||
        (force_seeks_battle(force) && bears_arms(force) && !is_investing(marcher)))
        return false;
    if (enemy_stands_at(turn, marcher, force->at)) {
        struct event *event = force_event(turn, "field.share", marcher);

        note_if(turn, event, "halted", true);
        note_if(turn, event, "short", force->route.count);
        force->route.count = 0;
        turn_stop(marcher);
    }
    return true;
}

static void stepped(struct turn *turn, struct marcher *marcher, int from)
{
    if (!enters_quietly(turn, marcher))
        (turn->rehearsal ? rehearsed_battle.march.stepped : contact_after_step)(turn, marcher,
                                                                                from);
}

/* One that is ordered to attack holds its enemies there until it has. */
static void pin_the_attacked(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        if (!marcher->sallying || !is_alive(marcher))
            continue;
        EACH (other, turn->present[marcher->force->at])
            if (can_meet(turn, marcher, other) && other->force->stance != STANCE_EVADE)
                other->force->winded = true;
    }
}

/* Whether a unit's board has anything to settle, even with nobody else there. */
static bool is_unsettled(const struct turn *turn, const struct force *force,
                         const struct unit *unit)
{
    const struct instructions *told = &unit->told;

    if (unit->status == STATUS_SHATTERED)
        return false;
    return !unit->spot || unit->besieged || index_get_number(&turn->map->fields, force->at) ||
           (told->at == force->at && (told->post || told->face || told->build));
}

static bool needs_board(const struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;

    if (!takes_the_field(turn, marcher))
        return false;
    if (turn->present[force->at].at[0]->force->side != force->side)
        return true;
    EACH (unit, force->units)
        if (is_unsettled(turn, force, unit))
            return true;
    return false;
}

/* Calls `visit` with the board of each cell where something may need doing. */
static void each_board(struct turn *turn, void (*visit)(struct board *board))
{
    struct index visited = {0};

    EACH (marcher, turn->marchers) {
        int cell = marcher->force->at;

        if (index_get_number(&visited, cell) || !needs_board(turn, marcher))
            continue;
        index_put_number(turn->arena, &visited, cell, marcher);
        /* A rehearsal does not know where strangers stand, and leaves such a field as it was. */
        if (turn->rehearsal && cell_is_shared(turn, cell))
            continue;

        struct board *board = board_open(turn, cell);

        visit(board);
        board_close(board);
    }
}

/* Those who are aboard, within walls or shattered have no spot. */
static void clear_the_absent(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;
        bool present = takes_the_field(turn, marcher);
        bool besieged = false;

        EACH (unit, force->units) {
            if (!present || unit->status == STATUS_SHATTERED)
                unit->spot = NO_SPOT;
            unit->besieged = unit->besieged && unit->spot;
            besieged = besieged || unit->besieged;
        }
        force->besieged = force->within ? force->besieged : besieged;
    }
}

static void take_stock(struct board *board)
{
    deploy_arrivals(board, true);
    if (!board->shared)
        deploy_manoeuvre(board);
    siege_review(board);
}

static void settle(struct turn *turn)
{
    clear_the_absent(turn);
    each_board(turn, take_stock);
}

static void open_turn(struct turn *turn)
{
    instructions_hand_out(turn);
    pin_the_attacked(turn);
    settle(turn);
}

/* Those who were there before an attacker came have had time to reach their posts. */
static void receive_arrivals(struct board *board)
{
    const struct fighter *first = NULL;
    bool alone = true;

    deploy_arrivals(board, false);
    EACH (fighter, board->fighters) {
        first = first || !fighter->unit->spot ? first : fighter;
        alone = alone && !(first && board_bars(board, first->side, fighter->unit->spot));
    }
    if (alone)
        deploy_manoeuvre(board);
}

static void manoeuvre(struct board *board)
{
    deploy_arrivals(board, true);
    deploy_manoeuvre(board);
    siege_review(board);
}

/* Fleets have no field. */
static void resolve(struct turn *turn, const struct battle *battle)
{
    if (is_ashore(turn, battle->attackers.leader))
        fray_fight(turn, battle, way_of(turn));
    else if (turn->rules->battle.table.count)
        odds_resolve(turn, battle);
}

static void fight(struct turn *turn)
{
    clear_the_absent(turn);
    each_board(turn, receive_arrivals);
    if (turn->rehearsal)
        rehearsed_battle.fight(turn);
    else
        battles_fight(turn, resolve);
    clear_the_absent(turn);
    each_board(turn, manoeuvre);
}

/* field.share: each side that ends the turn beside an enemy is told so, and sees the field. */
static void tell_of_sharing(const struct board *board)
{
    struct turn *turn = board->turn;
    struct index told = {0};

    EACH (fighter, board->fighters) {
        const struct fighter *foe = NULL;

        if (index_get_number(&told, fighter->side))
            continue;
        index_put_number(board->arena, &told, fighter->side, fighter);
        EACH (other, board->fighters)
            if (are_hostile(turn, fighter->marcher, other->marcher) &&
                (!foe || other->side < foe->side))
                foe = other;
        if (!foe)
            continue;

        struct event *event = force_event(turn, "field.share", fighter->marcher);

        note_side(turn, event, "enemy", foe->side);
        sketch_note(board, event);
    }
}

static void close_board(struct board *board)
{
    siege_review(board);
    works_dig(board);
    tell_of_sharing(board);
    siege_close(board);
}

static void close_turn(struct turn *turn)
{
    clear_the_absent(turn);
    each_board(turn, close_board);
    if (way_of(turn)->rest)
        way_of(turn)->rest(turn);
    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;

        EACH (unit, force->units)
            unit->invested = unit->besieged ? unit->invested : 0;
        /* A siege of walls is the city's to end. */
        if (is_alive(marcher) && is_investing(marcher) && !turn->rules->city.siege.die &&
            !enemy_stands_at(turn, marcher, force->at))
            force->siege = SIEGE_NONE;
    }
    settle(turn);
}

const struct battle_system field_system = {
    .march = {.may_step = may_step, .stepped = stepped},
    .shares_cells = true,
    .begin = settle,
    .open = open_turn,
    .fight = fight,
    .close = close_turn,
};
