/* unit.recruit and unit.refit */
#include "engine/money/money.h"

#include "engine/units/units.h"
#include "world/army.h"
#include "world/brigade.h"
#include "world/levy.h"
#include "world/stands.h"

static void refit(struct turn *turn, struct marcher *marcher, text_list ids)
{
    const struct force *force = marcher->force;
    struct side *side = side_of(turn, marcher);
    unit_list units = ids.count ? regroup_pick(turn->arena, force, ids) : force->units;
    const char *lack = NULL;

    EACH (unit, units) {
        fixed cost = ratio_of(turn->rules->money.refit, fixed_of(unit->type->price));

        if (!unit->half)
            continue;
        if (force->besieged || force->aboard ||
            !levy_can_refit(turn->world->setting, side, force->at, unit->type)) {
            lack = lack ? lack : "region";
        } else if (cost > side->treasury) {
            lack = "money";
        } else {
            struct event *event = force_event(turn, "unit.refit", marcher);

            side->treasury -= cost;
            unit->half = false;
            note(turn, event, "unit", value_text(unit->id));
            note(turn, event, "cost", value_fixed(cost));
        }
    }
    if (lack)
        lapse_event(turn, marcher, "REFIT", lack);
}

void money_refit(struct turn *turn)
{
    EACH (order, turn->orders) {
        struct marcher *marcher = order->kind == ORDER_REFIT && !order->withdrawn
                                      ? turn_find(turn, order->side, order->force)
                                      : NULL;

        if (marcher)
            refit(turn, marcher, order->units);
    }
}

/* How many units of the type the force could take within the limits of one force. */
static int room_in(const struct force *force, const struct unit_type *type)
{
    fixed stacking = fixed_of(MOST_STACKING) - force_stacking(force);
    fixed strength = fixed_of(MOST_STRENGTH) - force_strength(force);
    fixed room = MIN(stacking / MAX(1, type->stacking), strength / MAX(1, type->strength));

    return (int)MIN(room, MOST_UNITS_IN_FORCE - force->units.count);
}

/* army.reorganise: none join an army or a force that has moved, nor make one of it. */
static bool may_take_recruits(const struct turn *turn, const struct marcher *marcher,
                              const struct unit_type *type)
{
    return !turn->rules->armies.reorganise ||
           (!army_chief(marcher->force) && type->arm != ARM_HQ && marcher->came_from == NOWHERE);
}

/* "Capua levy of Rome", or "Capua levy 2 of Rome" if that has marched off. */
static struct marcher *depot_company(struct turn *turn, const struct order *order, int count)
{
    struct world *world = turn->world;
    const char *kind = order->type->arm == ARM_SHIP ? "squadron" : "levy";
    const char *surname = regroup_surname(turn->arena, world->setting, order->side);

    for (int number = 1;; number++) {
        const char *id =
            arena_printf(turn->arena, "%s %s%s%s", order->place->id, kind,
                         number > 1 ? arena_printf(turn->arena, " %d", number) : "", surname);
        struct marcher *marcher = turn_find(turn, order->side, id);

        if (!turn_id_is_taken(turn, order->side, id)) {
            struct force *force = record_new(world->arena, &force_record);

            force->id = arena_strdup(world->arena, id);
            force->side = order->side;
            force->at = order->place->at;
            return turn_found(turn, force);
        }

        const struct force *force = marcher ? marcher->force : NULL;

        if (force && force->at == order->place->at && !force->aboard && !force->route.count &&
            force_is_fleet(force) == (order->type->arm == ARM_SHIP) &&
            count <= room_in(force, order->type) && may_take_recruits(turn, marcher, order->type))
            return marcher;
    }
}

/* Counted by side, so that no id says anything of another. */
static struct unit *new_unit(struct turn *turn, struct index *ids, const struct order *order)
{
    struct world *world = turn->world;
    struct side *side = world->sides.at[order->side];
    struct unit *unit = record_new(world->arena, &unit_record);

    if (!ids->used)
        EACH (other, world->units)
            if (other->force)
                index_put(turn->arena, ids, other->id, other);
    do
        unit->id = unit_next_id(world->arena, world->setting, side, order->type);
    while (index_get(ids, unit->id));
    index_put(turn->arena, ids, unit->id, unit);
    unit->type = order->type;
    unit->experience = rules_have_brigades(turn->rules) ? 0 : unit->experience;
    unit_equip(turn->rules, unit);
    unit->raised = turn->number;
    list_add(world->arena, &world->units, unit);
    return unit;
}

static void raise_units(struct turn *turn, struct index *ids, const struct order *order, int count)
{
    struct world *world = turn->world;
    struct marcher *marcher = depot_company(turn, order, count);
    struct force recruits = {0};
    fixed cost = fixed_of(order->type->price) * count;

    for (int i = 0; i < count; i++) {
        struct unit *unit = new_unit(turn, ids, order);

        list_add(turn->arena, &recruits.units, unit);
    }
    recruits.supply = force_pack_room(&turn->rules->supply, &recruits);
    regroup_move(world->arena, &turn->rules->supply, &recruits, marcher->force, recruits.units);
    world->sides.at[order->side]->treasury -= cost;
    world_holding(world, order->place)->levied += levy_share(order->type) * count;

    struct event *event = force_event(turn, "unit.recruit", marcher);

    note(turn, event, "type", value_text(order->type->name));
    note(turn, event, "count", value_whole(count));
    note(turn, event, "cost", value_fixed(cost));
}

static bool is_beset(const struct turn *turn, int side, int cell)
{
    EACH (other, turn->present[cell])
        if (standing_between(turn, side, other->force->side) == HOSTILE)
            return true;
    return false;
}

/* How many more the army list allows the side. */
static int room_in_list(const struct turn *turn, const struct order *order)
{
    const struct harness *harness = &order->type->harness;
    int64_t stands = 0;

    if (!harness->limit || !rules_have_melee(turn->rules) || !harness->stands)
        return order->number;
    EACH (marcher, turn->marchers)
        EACH (unit, marcher->force->units)
            if (marcher->force->side == order->side && unit->type == order->type)
                stands += unit_stands(unit);
    return (int)MAX(0, harness->limit - stands) / harness->stands;
}

/* As many as it can, and the side is told why it had no more. */
static void recruit(struct turn *turn, struct index *ids, const struct order *order)
{
    const struct holding *holding = world_holding(turn->world, order->place);
    const struct side *side = turn->world->sides.at[order->side];
    bool open = holding->owner == side->id && !is_beset(turn, side->id, order->place->at);
    int price = order->type->price;
    const struct {
        int most;
        const char *reason;
    } limits[] = {
        {open ? order->number : 0, "enemy"},
        {MIN(levy_left(holding, order->type), MOST_UNITS - turn->world->units.count), "levy"},
        {room_in_list(turn, order), "list"},
        {price ? (int)(side->treasury / fixed_of(price)) : order->number, "money"},
    };
    const char *reason = NULL;
    int count = order->number;

    for (int i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].most < count) {
            count = limits[i].most;
            reason = limits[i].reason;
        }
    }
    for (int left = count, most = MAX(1, room_in(&(struct force){0}, order->type)); left > 0;
         left -= most)
        raise_units(turn, ids, order, MIN(left, most));
    if (reason) {
        struct event *event = side_lapse_event(turn, side->id, order->place->at, "RECRUIT", reason);

        note_if(turn, event, "partly", count > 0);
        note(turn, event, "type", value_text(order->type->name));
        note(turn, event, "count", value_whole(count));
    }
}

void money_recruit(struct turn *turn)
{
    struct index ids = {0};

    EACH (order, turn->orders)
        if (order->kind == ORDER_RECRUIT && !order->withdrawn)
            recruit(turn, &ids, order);
}
