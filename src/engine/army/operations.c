#include "engine/army/operations.h"

#include "engine/intel/intel.h"
#include "engine/units/units.h"
#include "world/army.h"

/* The event that tells of it; or NULL if no HQ of the force has so many, and the order lapses. */
static struct event *spend(struct turn *turn, const struct marcher *marcher, int markers,
                           const char *order, const char *rule)
{
    struct unit *hq = force_paymaster(marcher->force);

    if (!hq || hq->markers < markers) {
        lapse_event(turn, marcher, order, hq ? "markers" : "headless");
        return NULL;
    }

    struct event *event = unit_event(turn, rule, marcher, hq);

    hq->markers -= markers;
    note(turn, event, "markers", value_whole(hq->markers));
    return event;
}

int operations_speed_march(struct turn *turn, struct marcher *marcher)
{
    int bonus = turn->rules->march.operations;

    if (!(marcher->operations & (FIRST_ROLL | 1 << turn->segment)))
        return 0;
    marcher->operations &= ~FIRST_ROLL;

    struct event *event = spend(turn, marcher, 1, "OPERATIONS", "march.operations");

    if (event)
        note(turn, event, "bonus", value_whole(bonus));
    return event ? bonus : 0;
}

/* By the ids of all their HQs. */
static struct index armies_by_hq(struct turn *turn)
{
    struct index armies = {0};

    EACH (marcher, turn->marchers)
        EACH (unit, marcher->force->units)
            if (unit_is_leader(unit) && !force_is_fleet(marcher->force))
                index_put(turn->arena, &armies, unit->id, marcher->force);
    return armies;
}

/* intel.operation. The markers go even if the army has gone, since that too is news. */
static void spy(struct turn *turn, const struct marcher *marcher, const char *hq,
                const struct force *army)
{
    struct event *event =
        spend(turn, marcher, turn->rules->operations.intelligence, "SPY", "intel.operation");

    if (!event || turn->rehearsal)
        return;
    note(turn, event, "army", value_text(hq));
    note(turn, event, "success", value_bool(army));
    if (!army)
        return;
    note_side(turn, event, "enemy", army->side);
    note(turn, event, "units",
         value_text(units_by_type(turn, intel_spy(turn, marcher->force->side, army))));
}

static void send_spies(struct turn *turn)
{
    struct index armies = armies_by_hq(turn);

    EACH (order, turn->orders) {
        const struct marcher *marcher = order->kind == ORDER_SPY && !order->withdrawn
                                            ? turn_find(turn, order->side, order->force)
                                            : NULL;
        const struct force *army = marcher ? index_get(&armies, order->other) : NULL;

        if (marcher)
            spy(turn, marcher, order->other, army && army->side != order->side ? army : NULL);
    }
}

/* operations.gain */
static void gain_markers(struct turn *turn, const struct marcher *marcher)
{
    EACH (unit, marcher->force->units)
        if (unit_is_leader(unit) && unit->status == STATUS_GOOD &&
            unit->markers < turn->rules->operations.most)
            note(turn, unit_event(turn, "operations.gain", marcher, unit), "markers",
                 value_whole(++unit->markers));
}

void operations_close(struct turn *turn)
{
    const struct operations_rules *rules = &turn->rules->operations;

    if (rules->intelligence)
        send_spies(turn);
    if (rules->most && turn->number % rules->every == 0)
        EACH (marcher, turn->marchers)
            gain_markers(turn, marcher);
}
