#include "engine/field/instructions.h"

#include "base/text.h"

static bool is_for_one_field(const struct order *order)
{
    return order->kind != ORDER_ATTITUDE && order->kind != ORDER_RANK &&
           order->kind != ORDER_DISMOUNT;
}

/* fort.build: its men were counted when the order was placed. To say it again wastes nothing. */
static void set_to_dig(struct unit *unit, const struct order *order)
{
    bool chosen = order->withdrawn;

    EACH (id, order->units)
        chosen = chosen || text_equal(id, unit->id);
    if (chosen && unit->told.build != order->aspect) {
        unit->told.build = order->aspect;
        unit->told.dug = 0;
    }
}

static void instruct(struct unit *unit, const struct order *order, int cell)
{
    if (is_for_one_field(order) && unit->told.at != cell)
        unit->told = (struct instructions){.at = cell};
    switch (order->kind) {
    case ORDER_PLACE:
        unit->told.post = order->spot;
        unit->loose = unit->loose || order->withdrawn;
        break;
    case ORDER_FACE:
        unit->told.face = order->aspect;
        break;
    case ORDER_AIM:
        unit->told.aim = order->spot;
        break;
    case ORDER_ATTITUDE:
        unit->attitude = order->attitude;
        break;
    case ORDER_RANK:
        unit->rank = order->number;
        break;
    case ORDER_DISMOUNT:
        unit->dismounted = !order->withdrawn && unit->type->harness.on_foot;
        break;
    default:
        set_to_dig(unit, order);
    }
}

static bool is_among_friends(const struct turn *turn, const struct marcher *marcher)
{
    EACH (other, turn->present[marcher->force->at])
        if (standing_between(turn, marcher->force->side, other->force->side) != ALLIED)
            return false;
    return true;
}

/* A whole force that is told to face or dig, and has the field to itself, first draws up anew. */
static void hand_out(struct turn *turn, struct marcher *marcher, const struct order *order)
{
    struct force *force = marcher->force;
    int cell = route_end(force->route, force->at);
    bool anew = (order->kind == ORDER_FACE || order->kind == ORDER_FORTIFY) && !order->withdrawn &&
                !order->unit && cell == force->at && is_among_friends(turn, marcher);

    EACH (unit, force->units) {
        if (order->unit && !text_equal(order->unit, unit->id))
            continue;
        instruct(unit, order, cell);
        if (anew && unit->loose)
            unit->spot = NO_SPOT;
    }
}

/* A brigade that has just left its force on another order has a force of its own name. */
static struct marcher *addressee_of(const struct turn *turn, const struct order *order)
{
    struct marcher *alone = order->unit ? turn_find(turn, order->side, order->unit) : NULL;

    for (int i = 0; alone && i < alone->force->units.count; i++)
        if (text_equal(alone->force->units.at[i]->id, order->unit))
            return alone;
    return turn_find(turn, order->side, order->force);
}

/* An order for a whole force sorts before those for its brigades, which so override it. */
void instructions_hand_out(struct turn *turn)
{
    EACH (order, turn->orders) {
        if (order->kind < ORDER_PLACE || order->kind > ORDER_FORTIFY)
            continue;

        struct marcher *marcher = addressee_of(turn, order);

        if (marcher)
            hand_out(turn, marcher, order);
    }
}
