#include "engine/orders.h"

#include "engine/city/city.h"

#include <string.h>

/* Two orders of one side and kind that compare equal here are for the same thing. */
static int compare_subjects(const struct order *a, const struct order *b)
{
    if (a->force && strcmp(a->force, b->force) != 0)
        return strcmp(a->force, b->force);
    if (a->force)
        return strcmp(a->unit ? a->unit : "", b->unit ? b->unit : "");
    if (a->place != b->place)
        return COMPARE(a->place, b->place);
    return a->type ? strcmp(a->type->name, b->type->name) : 0;
}

/* Regroupings are all different, and keep their sequence. */
static int compare_slots(const struct order *a, const struct order *b)
{
    if (a->side != b->side)
        return a->side - b->side;
    if (a->kind != b->kind)
        return COMPARE(a->kind, b->kind);
    return a->kind == ORDER_REGROUP ? COMPARE(a, b) : compare_subjects(a, b);
}

static int by_slot(const void *left, const void *right)
{
    const struct order *a = *(const struct order *const *)left;
    const struct order *b = *(const struct order *const *)right;
    int order = compare_slots(a, b);

    return order ? order : COMPARE(a, b);
}

void orders_receive(struct turn *turn, order_list orders)
{
    LIST(const struct order *) sorted = {0};

    for (int i = 0; i < orders.count; i++)
        if (!turn->world->sides.at[orders.at[i].side]->dissolved)
            list_add(turn->arena, &sorted, &orders.at[i]);
    list_sort(&sorted, by_slot);
    for (int i = 0; i < sorted.count; i++)
        if (i + 1 == sorted.count || compare_slots(sorted.at[i], sorted.at[i + 1]))
            list_add(turn->arena, &turn->orders, sorted.at[i]);
}

/* It may be a fleet after all, if a regrouping has lapsed. */
static bool is_for_troops(const struct order *order)
{
    EACH (step, order->route)
        if (step.kind == STEP_DEVASTATE)
            return true;
    return order->kind == ORDER_SUMMONS || order->kind == ORDER_SIEGE ||
           order->kind == ORDER_PILLAGE || order->task;
}

static void set_task(struct turn *turn, struct force *force, const struct order *order)
{
    struct arena *arena = turn->world->arena;

    force_halt(force);
    force->task = order->task;
    if (order->task == TASK_REJOIN)
        force->parent = arena_strdup(arena, order->other);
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
static void stay_at_the_gates(struct turn *turn, const struct marcher *marcher)
{
    if (marcher->tasked || !marcher->force->route.count || !place_to_take(turn, marcher))
        return;
    marcher->force->route.count = 0;
    lapse_event(turn, marcher, "MOVE", "gates");
}

static void take_order(struct turn *turn, struct marcher *marcher, const struct order *order)
{
    struct force *force = marcher->force;

    if (!order->withdrawn && (order->kind == ORDER_SUMMONS || order->kind == ORDER_SIEGE ||
                              order->kind == ORDER_PILLAGE))
        stay_at_the_gates(turn, marcher);
    switch (order->kind) {
    case ORDER_TASK:
        set_task(turn, force, order);
        marcher->tasked = true;
        break;
    case ORDER_FORCED_MARCH:
        marcher->forced_march = order->number;
        break;
    case ORDER_STANCE:
        force->stance = order->stance;
        break;
    case ORDER_RECON:
        force->scouting = !order->withdrawn;
        break;
    case ORDER_SCREEN:
        force->screening = !order->withdrawn;
        break;
    case ORDER_OPERATIONS:
        marcher->operations = order->number;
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
        marcher->sallying =
            !order->withdrawn && (force->within || (turn->battle->shares_cells &&
                                                    enemy_in_the_open(turn, marcher, force->at)));
        if (!marcher->sallying && !order->withdrawn)
            lapse_event(turn, marcher, turn->battle->shares_cells ? "ATTACK" : "SALLY",
                        turn->battle->shares_cells ? "alone" : "outside");
        break;
    default:
        break;
    }
}

/* A force's task sorts before its other orders, and so ends only what it had meant to do before. */
void orders_hand_out(struct turn *turn)
{
    EACH (order, turn->orders) {
        struct marcher *marcher = order->force ? turn_find(turn, order->side, order->force) : NULL;

        if (marcher && !(is_for_troops(order) && force_is_fleet(marcher->force)))
            take_order(turn, marcher, order);
        else if (marcher && !order->withdrawn)
            lapse_event(turn, marcher, "orders", "fleet");
        else if (order->kind == ORDER_TASK && !order->withdrawn)
            side_lapse_event(turn, order->side, NOWHERE, "orders", "gone")->force =
                arena_strdup(turn->world->arena, order->force);
    }
}
