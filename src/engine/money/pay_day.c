/* Taxes, upkeep and mutiny. */
#include "engine/money/money.h"

#include "engine/city/city.h"
#include "world/levy.h"

#include <string.h>

/* city.tax */
static void collect(struct turn *turn, struct side *side)
{
    region_list regions = world_regions_held(turn->arena, turn->world, side->id);
    fixed taxes = 0;
    fixed forgone = 0;

    EACH (region, regions) {
        bool pillaged = world_pillaged_until(turn->world, region) >= turn->number;

        *(pillaged ? &forgone : &taxes) += fixed_of(region->tax);
    }
    if (!taxes && !forgone)
        return;

    struct event *event = side_event(turn, "city.tax", side->id, NOWHERE);

    side->treasury = MIN(side->treasury + taxes, fixed_of(MOST_MONEY));
    note(turn, event, "taxes", value_fixed(taxes));
    note_amount(turn, event, "forgone", forgone);
}

/* unit.mutiny */
static void mutiny(struct turn *turn, struct marcher *marcher, struct unit *unit)
{
    const struct upkeep_rules *rules = &turn->rules->money.upkeep;
    struct force *force = marcher->force;
    struct event *event = force_event(turn, "unit.mutiny", marcher);
    int roll =
        unit->unpaid ? 0 : cup_roll(&turn->cup, turn->segment, event->rule, unit->id, rules->die);
    bool riots = unit->unpaid || roll >= rules->pillages;
    bool disbands = riots || roll >= rules->disbands;
    bool pillages = riots && !turn->map->cells[force->at].terrain->impassable;
    const char *gone = pillages ? "pillaged" : "disbanded";

    note(turn, event, "unit", value_text(unit->id));
    note_amount(turn, event, "roll", fixed_of(roll));
    note_amount(turn, event, "needs", fixed_of(roll ? rules->disbands : 0));
    note(turn, event, "result", value_text(disbands ? gone : "loyal"));
    unit->unpaid = true;
    if (!disbands)
        return;

    fixed carried = force_carried_supply(force);

    turn_remove_unit(turn, marcher, unit);
    force->supply = MIN(force->supply, force_pack_room(&turn->rules->supply, force));
    note_amount(turn, event, "supply_lost", carried - force_carried_supply(force));
    note_if(turn, event, "destroyed", !is_alive(marcher));
    if (pillages && turn->rules->city.pillage.months)
        pillage_cell(turn, force->side, force->at);
}

/* Those who went without last time are paid first, and then the strongest. */
static int by_claim(const void *left, const void *right)
{
    const struct unit *a = *(struct unit *const *)left;
    const struct unit *b = *(struct unit *const *)right;

    if (a->unpaid != b->unpaid)
        return COMPARE(b->unpaid, a->unpaid);
    return unit_strength(a) != unit_strength(b) ? COMPARE(unit_strength(b), unit_strength(a))
                                                : strcmp(a->id, b->id);
}

/* unit.upkeep */
static void pay(struct turn *turn, struct side *side, unit_list owed)
{
    fixed before = side->treasury;
    unit_list unpaid = {0};

    if (!owed.count)
        return;
    list_sort(&owed, by_claim);
    EACH (unit, owed) {
        fixed upkeep = unit_upkeep(turn->world->setting, unit, turn->number);

        if (upkeep > side->treasury) {
            list_add(turn->arena, &unpaid, unit);
        } else {
            side->treasury -= upkeep;
            unit->unpaid = false;
        }
    }

    struct event *event = side_event(turn, "unit.upkeep", side->id, NOWHERE);

    note(turn, event, "cost", value_fixed(before - side->treasury));
    note(turn, event, "unpaid", value_whole(unpaid.count));
    EACH (unit, unpaid)
        mutiny(turn, turn_find(turn, side->id, unit->force), unit);
}

void money_pay_day(struct turn *turn)
{
    struct world *world = turn->world;

    if (levy_renews(world->setting, turn->number))
        EACH (holding, world->holdings)
            holding->levied = 0;
    if (!is_pay_day(world->setting, turn->number))
        return;

    unit_list *owed = arena_array(turn->arena, (size_t)world->sides.count, sizeof *owed);

    EACH (marcher, turn->marchers)
        EACH (unit, marcher->force->units)
            if (unit_upkeep(world->setting, unit, turn->number))
                list_add(turn->arena, &owed[marcher->force->side], unit);
    /* All taxes come first, since mutineers may pillage another side's region. */
    EACH (side, turn->sides)
        if (!side->dissolved)
            collect(turn, side);
    EACH (side, turn->sides)
        pay(turn, side, owed[side->id]);
}
