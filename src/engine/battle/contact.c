/* What happens when a force marches into an enemy's cell. */
#include "engine/battle/battle.h"

#include "engine/city/city.h"

/*
 * move.stance: a force that shuns battle halts short of an enemy that its side knows of. Those who
 * stand before a port cannot touch the ships that enter it.
 */
bool contact_allows_step(struct turn *turn, struct marcher *marcher, int to)
{
    if (force_seeks_battle(marcher->force) || marcher->impetuous ||
        !side_knows_enemy_at(side_of(turn, marcher), to) ||
        (force_is_fleet(marcher->force) && !is_navigable(turn->map->cells[to].terrain)))
        return true;
    note_cell(turn, force_event(turn, "move.stance", marcher), "to", to);
    force_halt(marcher->force);
    return false;
}

static void pin(struct turn *turn, struct marcher *marcher, const struct marcher *enemy)
{
    struct event *event = force_event(turn, "move.contact", marcher);

    note_side(turn, event, "enemy", enemy->force->side);
    note(turn, event, "attacking", value_bool(marcher->attack));
    note_if(turn, event, "walls", enemy->force->within);
    turn_stop(marcher);
}

void contact_give_way(struct turn *turn, struct marcher *comer)
{
    int cell = comer->force->at;
    marcher_list shy = {0};

    comer->attack = ++turn->attacks;
    walls_shelter(turn, cell);
    EACH (other, turn->present[cell])
        if (other->force->stance == STANCE_EVADE && can_meet(turn, comer, other))
            list_add(turn->arena, &shy, other);
    EACH (other, shy)
        evade_attempt(turn, other, comer);
}

/* move.contact: a garrison stops the comer too, though there will be no battle. */
void contact_pin(struct turn *turn, struct marcher *comer)
{
    const struct marcher *foe = NULL;

    EACH (other, turn->present[comer->force->at])
        if (is_alive(comer) && can_meet(turn, comer, other) &&
            (!foe || (foe->force->within && !other->force->within)))
            foe = other;
    if (!foe) {
        comer->attack = 0;
        return;
    }
    pin(turn, comer, foe);
    EACH (other, turn->present[comer->force->at])
        if (other->activity != PINNED && !other->force->within && can_meet(turn, comer, other))
            pin(turn, other, comer);
}

void contact_after_step(struct turn *turn, struct marcher *marcher, int from)
{
    (void)from;
    if (!enemy_stands_at(turn, marcher, marcher->force->at))
        return;
    contact_give_way(turn, marcher);
    overrun_judge(turn, marcher);
    contact_pin(turn, marcher);
}
