#include "engine/orders.h"

#include <string.h>

static const char *slot_of(struct arena *arena, const struct order *order)
{
    if (order->force)
        return order->force;
    return order->place ? arena_printf(arena, "%s\n%s", order->place->id, order->type->name) : "";
}

/* Whether no later order, of those seen so far, replaces it. */
static bool is_latest(struct arena *arena, struct index *later, const struct order *order)
{
    const char *slot = slot_of(arena, order);
    const struct order *seen = index_get(&later[order->kind], slot);

    index_put(arena, &later[order->kind], slot, order);
    return order->kind == ORDER_REGROUP || !seen || seen->side != order->side;
}

static int by_side(const void *left, const void *right)
{
    const struct order *a = *(const struct order *const *)left;
    const struct order *b = *(const struct order *const *)right;

    return a->side != b->side ? a->side - b->side : COMPARE(a, b);
}

void orders_receive(struct turn *turn, order_list orders)
{
    LIST(const struct order *) sorted = {0};
    struct index later[ORDER_KINDS] = {0};

    for (int i = 0; i < orders.count; i++)
        list_add(turn->arena, &sorted, &orders.at[i]);
    list_sort(&sorted, by_side);
    for (int i = sorted.count - 1; i >= 0; i--)
        if (!is_latest(turn->arena, later, sorted.at[i]))
            sorted.at[i] = NULL;
    EACH (order, sorted)
        if (order)
            list_add(turn->arena, &turn->orders, order);
}

static void set_task(struct turn *turn, struct force *force, const struct order *order)
{
    struct arena *arena = turn->world->arena;

    force_halt(force);
    force->task = order->task;
    force->route = (step_list){0};
    EACH (step, order->route) {
        step.unit = step.unit ? arena_strdup(arena, step.unit) : NULL;
        list_add(arena, &force->route, step);
    }
}

static void set_loss_order(struct force *force, text_list ids)
{
    EACH (unit, force->units) {
        unit->loss_order = 0;
        for (int i = ids.count - 1; i >= 0; i--)
            if (strcmp(ids.at[i], unit->id) == 0)
                unit->loss_order = i + 1;
    }
}

/* A force that stands at a stranger's gates, and is given no new route, means those gates. */
static void stay_at_the_gates(const struct turn *turn, const struct marcher *marcher)
{
    struct force *force = marcher->force;

    if (!marcher->tasked && force->route.count && turn->map->cells[force->at].place &&
        !is_friendly_place(turn, force->side, force->at))
        force->route.count = 0;
}

static void take_order(struct turn *turn, struct marcher *marcher, const struct order *order)
{
    struct force *force = marcher->force;

    if (!order->withdrawn && (order->kind == ORDER_SUMMONS || order->kind == ORDER_SIEGE ||
                              order->kind == ORDER_PILLAGE))
        stay_at_the_gates(turn, marcher);
    switch (order->kind) {
    case ORDER_FORCED_MARCH:
        marcher->forced_march = order->number;
        break;
    case ORDER_STANCE:
        force->stance = order->stance;
        break;
    case ORDER_LOSSES:
        set_loss_order(force, order->units);
        break;
    case ORDER_SUMMONS:
        force->summoning = !order->withdrawn;
        break;
    case ORDER_SIEGE:
        force->siege = order->siege;
        break;
    case ORDER_PILLAGE:
        force->pillaging = !order->withdrawn;
        break;
    case ORDER_SALLY:
        marcher->sallying = force->within && !order->withdrawn;
        break;
    default:
        break;
    }
}

/* Tasks go first, since a new one ends what the force had meant to do before. */
void orders_hand_out(struct turn *turn)
{
    for (int tasks = 1; tasks >= 0; tasks--) {
        EACH (order, turn->orders) {
            if (!order->force || (order->kind == ORDER_TASK) != tasks)
                continue;

            struct marcher *marcher = turn_find(turn, order->side, order->force);

            if (marcher && !tasks) {
                take_order(turn, marcher, order);
            } else if (marcher && !marcher->force->aboard) {
                set_task(turn, marcher->force, order);
                marcher->tasked = true;
            }
        }
    }
}
