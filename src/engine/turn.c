#include "engine/turn.h"

#include "base/text.h"
#include "world/army.h"

#include <string.h>

struct turn *turn_new(struct world *world, int number, const struct dice *dice)
{
    struct arena *arena = arena_new();
    struct turn *turn = NEW(arena, struct turn);
    const struct setting *setting = world->setting;

    *turn = (struct turn){
        .arena = arena,
        .world = world,
        .sides = world->sides,
        .rules = &setting->rules,
        .map = &setting->map,
        .number = number,
        .segment = OPENING,
        .season = setting_season(setting, number),
        .cup = {.arena = arena, .dice = dice, .turn = number},
        .present = arena_array(arena, (size_t)grid_size(&setting->map.grid), sizeof(marcher_list)),
    };
    world->events = (event_list){0};
    EACH (force, world->forces)
        if (!force->arrives)
            turn_enlist(turn, force);
    turn->mustered = turn->marchers.count;
    EACH (marcher, turn->marchers) {
        const struct force *force = marcher->force;
        struct marcher *fleet = force->aboard ? turn_find(turn, force->side, force->aboard) : NULL;

        if (fleet)
            list_add(arena, &fleet->passengers, marcher);
    }
    return turn;
}

void turn_free(struct turn *turn)
{
    arena_free(turn->arena);
}

struct marcher *turn_enlist(struct turn *turn, struct force *force)
{
    struct marcher *marcher = NEW(turn->arena, struct marcher);

    *marcher = (struct marcher){
        .force = force,
        .number = turn->marchers.count,
        .target = force->at,
        .came_from = NOWHERE,
        .hold = force_hold(force),
    };
    list_add(turn->arena, &turn->marchers, marcher);
    list_add(turn->arena, &turn->present[force->at], marcher);
    index_put(turn->arena, &turn->named, force->id, marcher);
    return marcher;
}

static const char *side_key(struct arena *arena, int side, const char *id)
{
    return arena_printf(arena, "%d\n%s", side, id);
}

static const char *typed_key(struct arena *arena, int side, const char *id)
{
    return side_key(arena, side, text_fold(arena, id));
}

bool turn_id_is_taken(struct turn *turn, int side, const char *id)
{
    if (!turn->typed.used)
        EACH (force, turn->world->forces)
            index_put(turn->arena, &turn->typed, typed_key(turn->arena, force->side, force->id),
                      force);

    const struct force *same = index_get(&turn->world->force_named, id);
    const struct force *alike = index_get(&turn->typed, typed_key(turn->arena, side, id));

    return (same && same->units.count) || (alike && alike->units.count);
}

struct marcher *turn_found(struct turn *turn, struct force *force)
{
    struct world *world = turn->world;
    const char *surname = regroup_surname(turn->arena, world->setting, force->side);
    const char *wanted = regroup_short_name(turn->arena, surname, force->id);

    /* With its side's name, or it could meet a hidden force's. */
    for (int number = 2; turn_id_is_taken(turn, force->side, force->id); number++)
        force->id = arena_printf(world->arena, "%s %d%s", wanted, number, surname);
    list_add(world->arena, &world->forces, force);
    index_put(world->arena, &world->force_named, force->id, force);
    index_put(turn->arena, &turn->typed, typed_key(turn->arena, force->side, force->id), force);
    return turn_enlist(turn, force);
}

void turn_set_pace(const struct turn *turn, struct marcher *marcher)
{
    marcher->speed =
        force_speed_on(turn->arena, turn->rules, marcher->force, marcher->force->route);
    marcher->pace = marcher->speed ? marcher->speed : MAX(1, turn->rules->supply.rations);
}

static int by_id(const void *left, const void *right)
{
    const struct marcher *a = *(struct marcher *const *)left;
    const struct marcher *b = *(struct marcher *const *)right;
    int order = strcmp(a->force->id, b->force->id);

    return order ? order : a->number - b->number;
}

void turn_form_up(struct turn *turn)
{
    int number = 0;

    if (turn->marchers.count > turn->mustered)
        list_sort(&turn->marchers, by_id);
    EACH (marcher, turn->marchers) {
        marcher->number = number++;
        turn_set_pace(turn, marcher);
    }
}

struct marcher *turn_find(const struct turn *turn, int side, const char *id)
{
    struct marcher *marcher = index_get(&turn->named, id);

    if (!marcher || marcher->force->side != side)
        marcher = index_get(&turn->named, side_key(turn->arena, side, id));
    return marcher && is_alive(marcher) ? marcher : NULL;
}

void turn_alias(struct turn *turn, const char *id, const struct marcher *marcher)
{
    index_put(turn->arena, &turn->named, side_key(turn->arena, marcher->force->side, id), marcher);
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

void turn_leave_cell(struct turn *turn, const struct marcher *marcher)
{
    marcher_list *present = &turn->present[marcher->force->at];

    for (int i = 0; i < present->count; i++) {
        if (present->at[i] == marcher) {
            list_remove(present, i);
            return;
        }
    }
}

static void move_alone(struct turn *turn, struct marcher *marcher, int to)
{
    turn_leave_cell(turn, marcher);
    force_leave_field(marcher->force);
    marcher->came_from = marcher->force->at;
    marcher->target = marcher->force->at = to;
    marcher->force->within = marcher->force->besieged = false;
    marcher->force->owed = 0;
    list_add(turn->arena, &turn->present[to], marcher);
}

void turn_move(struct turn *turn, struct marcher *marcher, int to)
{
    move_alone(turn, marcher, to);
    EACH (passenger, marcher->passengers)
        if (is_alive(passenger))
            move_alone(turn, passenger, to);
}

void turn_stop(struct marcher *marcher)
{
    marcher->activity = PINNED;
    marcher->target = marcher->force->at;
}

void turn_remove_unit(struct turn *turn, struct marcher *marcher, struct unit *unit)
{
    unit_list *units = &marcher->force->units;
    int i = units->count - 1;

    while (units->at[i] != unit)
        i--;
    list_remove(units, i);
    unit->force = NULL;
    for (i = 0; unit_is_leader(unit) && i < units->count; i++)
        if (text_equal(units->at[i]->hq, unit->id))
            units->at[i]->hq = NULL;
    if (!units->count) {
        turn_leave_cell(turn, marcher);
        turn_stop(marcher);
    }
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

int unit_roll(struct turn *turn, const char *rule, const struct unit *unit, int faces)
{
    return cup_roll(&turn->cup, turn->segment, rule, unit->id, faces);
}
