/* unit.consolidate */
#include "engine/units/units.h"

#include "base/text.h"

static bool are_alike(const struct unit *a, const struct unit *b)
{
    return a->type == b->type && a->training == b->training && a->quality == b->quality;
}

static bool are_kin(const struct unit *a, const struct unit *b)
{
    return text_equal(a->type->family, b->type->family);
}

/* The weaker absorbs the other; of equals, the first. */
static void join(struct turn *turn, struct marcher *marcher, struct unit *first,
                 struct unit *second)
{
    bool swap = second->type->strength < first->type->strength;
    struct unit *unit = swap ? second : first;
    struct unit *absorbed = swap ? first : second;
    struct event *event = unit_event(turn, "unit.consolidate", marcher, unit);

    note(turn, event, "absorbed", value_text(absorbed->id));
    unit->half = false;
    unit->raised = MIN(unit->raised, absorbed->raised);
    unit->unpaid = unit->unpaid || absorbed->unpaid;
    turn_remove_unit(turn, marcher, absorbed);
}

static void join_halves(struct turn *turn, struct marcher *marcher,
                        bool (*match)(const struct unit *, const struct unit *))
{
    unit_list halves = {0};

    EACH (unit, marcher->force->units)
        if (unit->half)
            list_add(turn->arena, &halves, unit);
    for (int i = 0; i < halves.count; i++) {
        struct unit *unit = halves.at[i];

        for (int j = i + 1; unit->half && unit->force && j < halves.count; j++)
            if (halves.at[j]->half && halves.at[j]->force && match(unit, halves.at[j]))
                join(turn, marcher, unit, halves.at[j]);
    }
}

void units_consolidate(struct turn *turn)
{
    EACH (marcher, turn->marchers)
        join_halves(turn, marcher, are_alike);
}

void units_merge(struct turn *turn)
{
    EACH (order, turn->orders) {
        struct marcher *marcher = order->kind == ORDER_MERGE && !order->withdrawn
                                      ? turn_find(turn, order->side, order->force)
                                      : NULL;

        if (marcher) {
            join_halves(turn, marcher, are_alike);
            join_halves(turn, marcher, are_kin);
        }
    }
}
