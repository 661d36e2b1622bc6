#include "engine/turn.h"

#include <string.h>

struct turn *turn_new(struct world *world, int number, const struct dice *dice)
{
    struct arena *arena = arena_new();
    struct turn *turn = NEW(arena, struct turn);
    const struct setting *setting = world->setting;

    *turn = (struct turn){
        .arena = arena,
        .world = world,
        .rules = &setting->rules,
        .map = &setting->map,
        .number = number,
        .segment = OPENING,
        .season = setting_season(setting, number),
        .cup = {.arena = arena, .dice = dice, .turn = number},
        .present = arena_array(arena, (size_t)grid_size(&setting->map.grid), sizeof(marcher_list)),
    };
    world->events = (event_list){0};
    EACH (force, world->forces) {
        if (force->arrives)
            continue;

        struct marcher *marcher = NEW(arena, struct marcher);
        int speed = force_speed(&setting->rules.move, force);

        *marcher = (struct marcher){
            .force = force,
            .number = turn->marchers.count,
            .speed = speed,
            .pace = speed ? speed : MAX(1, setting->rules.supply.rations),
            .target = force->at,
            .came_from = NOWHERE,
        };
        list_add(arena, &turn->marchers, marcher);
        list_add(arena, &turn->present[force->at], marcher);
    }
    return turn;
}

void turn_free(struct turn *turn)
{
    arena_free(turn->arena);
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

static void take_order(struct turn *turn, struct marcher *marcher, const struct order *order)
{
    struct force *force = marcher->force;

    if (order->kind == ORDER_TASK) {
        force->task = order->task;
        force->route = (step_list){0};
        EACH (step, order->route)
            list_add(turn->world->arena, &force->route, step);
    } else if (order->kind == ORDER_FORCED_MARCH) {
        marcher->forced_march = order->points;
    } else if (order->kind == ORDER_STANCE) {
        force->stance = order->stance;
    } else {
        set_loss_order(force, order->units);
    }
}

void turn_take_orders(struct turn *turn, order_list orders)
{
    struct index named = {0};

    EACH (marcher, turn->marchers)
        index_put(turn->arena, &named, marcher->force->id, marcher);
    EACH (order, orders) {
        struct marcher *marcher = index_get(&named, order.force);

        if (marcher)
            take_order(turn, marcher, &order);
    }
}

static int by_lot(const void *left, const void *right)
{
    const struct marcher *a = *(struct marcher *const *)left;
    const struct marcher *b = *(struct marcher *const *)right;

    return a->lot != b->lot ? COMPARE(a->lot, b->lot) : a->number - b->number;
}

void turn_draw_lots(struct turn *turn)
{
    turn->by_lot.count = 0;
    EACH (marcher, turn->marchers) {
        if (is_alive(marcher)) {
            marcher->lot = cup_lot(&turn->cup, turn->segment, "move.contact", marcher->force->id);
            list_add(turn->arena, &turn->by_lot, marcher);
        }
    }
    list_sort(&turn->by_lot, by_lot);
}

enum standing standing_between(const struct turn *turn, int side, int other)
{
    return side_standing(turn->world->sides.at[side], other);
}

bool are_hostile(const struct turn *turn, const struct marcher *a, const struct marcher *b)
{
    return standing_between(turn, a->force->side, b->force->side) == HOSTILE;
}

bool enemy_stands_at(const struct turn *turn, int side, int cell)
{
    EACH (other, turn->present[cell])
        if (standing_between(turn, side, other->force->side) == HOSTILE)
            return true;
    return false;
}

struct marcher *sole_holder(const struct turn *turn, int cell, int owner)
{
    struct marcher *holder = NULL;
    fixed largest = -1;

    EACH (marcher, turn->present[cell]) {
        int side = marcher->force->side;

        if ((owner != NOBODY && standing_between(turn, side, owner) != HOSTILE) ||
            enemy_stands_at(turn, side, cell))
            continue;

        fixed stacking = force_stacking(marcher->force);

        if (!holder || stacking > largest || (stacking == largest && marcher->lot < holder->lot)) {
            holder = marcher;
            largest = stacking;
        }
    }
    return holder;
}

static void leave_cell(struct turn *turn, const struct marcher *marcher)
{
    marcher_list *present = &turn->present[marcher->force->at];

    for (int i = 0; i < present->count; i++) {
        if (present->at[i] == marcher) {
            list_remove(present, i);
            return;
        }
    }
}

void turn_move(struct turn *turn, struct marcher *marcher, int to)
{
    leave_cell(turn, marcher);
    marcher->came_from = marcher->force->at;
    marcher->target = marcher->force->at = to;
    list_add(turn->arena, &turn->present[to], marcher);
}

void turn_remove_unit(struct turn *turn, struct marcher *marcher, struct unit *unit)
{
    unit_list *units = &marcher->force->units;
    int i = units->count - 1;

    while (units->at[i] != unit)
        i--;
    list_remove(units, i);
    unit->force = NULL;
    if (!units->count)
        leave_cell(turn, marcher);
}

void turn_remove_force(struct turn *turn, struct marcher *marcher)
{
    const unit_list *units = &marcher->force->units;

    while (units->count)
        turn_remove_unit(turn, marcher, units->at[units->count - 1]);
}

int turn_roll(struct turn *turn, const char *rule, const struct marcher *marcher, int faces)
{
    return cup_roll(&turn->cup, turn->segment, rule, marcher->force->id, faces);
}
