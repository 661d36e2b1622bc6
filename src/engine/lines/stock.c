/* line.supply: what corps HQs and depots hold. */
#include "engine/lines/network.h"

#include "engine/supply/depots.h"

static fixed take(fixed *stock, fixed wanted)
{
    fixed taken = MAX(0, stock ? MIN(*stock, wanted) : wanted);

    if (stock)
        *stock -= taken;
    return taken;
}

static void load(struct turn *turn, const struct mouth *hq)
{
    struct unit *unit = hq->unit;
    fixed room = unit_supply_room(turn->rules, unit) - unit->supply;

    /* It does not load from the depot that it is filling. */
    if (!hq->rooted || (hq->marcher->force->task == TASK_DEPOT && hq->source.kind == SOURCE_DEPOT &&
                        hq->source.at == hq->marcher->force->at))
        return;

    fixed loaded = take(hq->source.stock, MIN(room, turn->rules->lines.stock.loading));

    if (!loaded)
        return;

    struct event *event = unit_event(turn, "line.supply", hq->marcher, unit);

    unit->supply += loaded;
    unit->provisions = !hq->source.arms;
    note(turn, event, "loaded", value_fixed(loaded));
    note(turn, event, "supply", value_fixed(unit->supply));
}

/* Why the force can put nothing into a depot here, or NULL. */
static const char *hindrance(const struct turn *turn, const struct marcher *marcher,
                             const struct unit *hq)
{
    const struct depot *depot = index_get_number(&turn->world->depot_at, marcher->force->at);

    if (enemy_stands_at(turn, marcher, marcher->force->at) ||
        (depot && standing_between(turn, marcher->force->side, depot->side) != ALLIED))
        return "enemy";
    if (depot && depot->supply >= turn->rules->lines.stock.depot)
        return "full";
    if (!hq || !hq->supply || hq->provisions ||
        (!depot && hq->supply < turn->rules->lines.stock.founding))
        return "stock";
    return NULL;
}

static void unload(struct turn *turn, struct marcher *marcher)
{
    struct unit *hq = force_corps_hq(marcher->force);
    const char *reason = hindrance(turn, marcher, hq);

    marcher->force->task = TASK_NONE;
    if (reason) {
        lapse_event(turn, marcher, "DEPOT", reason);
        return;
    }

    struct depot *depot = depot_found(turn, marcher);
    struct event *event = unit_event(turn, "line.supply", marcher, hq);
    fixed stored = take(&hq->supply, turn->rules->lines.stock.depot - depot->supply);

    depot->supply += stored;
    note(turn, event, "stored", value_fixed(stored));
    note(turn, event, "supply", value_fixed(depot->supply));
}

static void send_convoy(struct turn *turn, struct depot *depot)
{
    const struct stock_rules *rules = &turn->rules->lines.stock;
    fixed brought = take(NULL, MIN(rules->convoy, rules->depot - depot->supply));

    if (!brought)
        return;

    struct event *event = side_event(turn, "line.supply", depot->side, depot->at);

    depot->supply += brought;
    note(turn, event, "convoy", value_fixed(brought));
    note(turn, event, "supply", value_fixed(depot->supply));
}

void stocks_turn_over(struct turn *turn, const struct network *networks)
{
    const struct world *world = turn->world;
    struct index hqs = {0};

    EACH (side, world->sides) {
        EACH (mouth, networks[side->id].mouths) {
            take(mouth->source.stock, turn->rules->lines.stock.ration);
            if (unit_is_corps_hq(mouth->unit))
                index_put(turn->arena, &hqs, mouth->unit->id, mouth);
        }
    }
    /* By lot, since allies may want the last of one depot. */
    EACH (marcher, turn->by_lot)
        EACH (unit, marcher->force->units)
            if (unit_is_corps_hq(unit) && index_get(&hqs, unit->id))
                load(turn, index_get(&hqs, unit->id));
    EACH (depot, world->depots)
        if (depot->side != NOBODY && index_get_number(&networks[depot->side].chained, depot->at))
            send_convoy(turn, depot);
    EACH (marcher, turn->by_lot)
        if (marcher->force->task == TASK_DEPOT && has_arrived(marcher))
            unload(turn, marcher);
}
