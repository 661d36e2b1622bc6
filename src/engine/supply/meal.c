/* Gathering and eating. */
#include "engine/supply/larder.h"

#include "engine/city/city.h"
#include "engine/sea/sea.h"

/* supply.eat: what a force of this pace eats at this MP, if its ration is `ration`. */
static fixed meal_size(const struct supply_rules *rules, int pace, int point, fixed ration)
{
    EACH (meals, rules->meals)
        if (meals.count == pace)
            return fixed_times(meals.at[point - 1], ration);

    fixed in_all = ration * rules->rations;

    return in_all * point / pace - in_all * (point - 1) / pace;
}

/* supply.shortfall: a point for each step of the meal that is missing. */
static int shortfall_points(const struct supply_rules *rules, fixed meal, fixed missing)
{
    int points = (int)div_up(100 * missing, rules->shortfall_step * meal);

    return exceeds(missing, meal, rules->severe_shortfall) ? rules->severe_factor * points : points;
}

/* supply.eat: its packs, then its trains, then a depot. Returns what is still missing. */
static fixed eat_stores(struct turn *turn, struct marcher *marcher, fixed missing)
{
    struct force *force = marcher->force;
    struct larder *larder = larder_of(turn, marcher);
    struct depot *depot = friendly_depot(turn, marcher, force->at);
    fixed from_packs = draw(&force->supply, missing);
    fixed from_trains = 0;

    EACH (unit, force->units)
        from_trains += draw(&unit->supply, missing - from_packs - from_trains);

    fixed from_depot = depot ? draw(&depot->supply, missing - from_packs - from_trains) : 0;

    larder->from_packs += from_packs;
    larder->from_trains += from_trains;
    larder->from_depot += from_depot;
    return missing - from_packs - from_trains - from_depot;
}

static void eat(struct turn *turn, struct marcher *marcher, fixed meal, fixed *gathered)
{
    const struct supply_rules *rules = &turn->rules->supply;
    struct force *force = marcher->force;
    struct larder *larder = larder_of(turn, marcher);

    if (!meal)
        return;

    fixed missing = meal - draw(gathered, meal);

    /* supply.sea: a port makes up whatever the land lacks. */
    if (missing && port_feeds(turn, marcher, force->at))
        larder->from_sea += draw(&missing, missing);
    missing = eat_stores(turn, marcher, missing);

    int points = shortfall_points(rules, meal, missing);
    bool just_arrived = marcher->activity == MARCHING && marcher->target == force->at;

    force->attrition = MIN(force->attrition + points, MOST_ATTRITION);
    larder->earned += points;
    larder->due += meal;
    larder->missing += missing;

    /* For supply.refuse. The meal at the moment of arriving is the last of the step. */
    force->short_rations = !exceeds(meal - missing, meal, rules->refusal);
    if (just_arrived || !missing)
        force->entered_hungry = force->short_rations;
}

/* supply.recover: a point is shed for each step of its stacking that it eats extra. */
static void recover(struct turn *turn, struct marcher *marcher, fixed *gathered)
{
    const struct supply_rules *rules = &turn->rules->supply;
    struct force *force = marcher->force;
    fixed stacking = force_stacking(force);

    if (!force->attrition || !stacking)
        return;

    fixed enough = div_up(stacking * force->attrition * rules->recovery_step, 100);
    fixed extra = draw(gathered, MIN(enough, ratio_of(rules->recovery, stacking)));
    int shed = (int)MIN(force->attrition, 100 * extra / (rules->recovery_step * stacking));

    force->attrition -= shed;
    larder_of(turn, marcher)->shed += shed;
}

/* supply.forage */
static bool is_free_to_forage(const struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;

    if (force->within || marcher->sallying)
        return false;
    return marcher->activity == FORAGING ||
           (marcher->activity == IDLE && force->stance != STANCE_INTERCEPT &&
            !is_besieging(turn, marcher));
}

void meal_at_point(struct turn *turn, struct marcher *marcher, int point)
{
    const struct supply_rules *rules = &turn->rules->supply;
    struct force *force = marcher->force;

    /* Whoever is at sea lives on the ships' stores. */
    if (footing_of(turn, marcher) != ASHORE) {
        force->short_rations = force->entered_hungry = false;
        return;
    }

    fixed gathered = land_yield(turn, marcher, marcher->target, is_free_to_forage(turn, marcher));

    eat(turn, marcher, meal_size(rules, marcher->pace, point, force_ration(rules, force)),
        &gathered);
    recover(turn, marcher, &gathered);
    force->supply += draw(&gathered, force_pack_room(rules, force) - force->supply);
    depot_store_surplus(turn, marcher, gathered);
}

void meal_on_forced_march(struct turn *turn, struct marcher *marcher)
{
    fixed gathered = 0;

    eat(turn, marcher, force_ration(&turn->rules->supply, marcher->force), &gathered);
    marcher->force->entered_hungry = marcher->force->short_rations;
}

static void tell_stores(struct turn *turn, const struct marcher *marcher,
                        const struct larder *larder)
{
    const struct depot *depot = friendly_depot(turn, marcher, marcher->force->at);
    struct event *event;

    if (larder->from_packs || larder->from_trains || larder->from_depot) {
        event = force_event(turn, "supply.eat", marcher);
        note_amount(turn, event, "packs", larder->from_packs);
        note_amount(turn, event, "trains", larder->from_trains);
        note_amount(turn, event, "depot", larder->from_depot);
    }
    if (larder->from_sea)
        note_amount(turn, force_event(turn, "supply.sea", marcher), "landed", larder->from_sea);
    if (larder->to_depot && depot) {
        event = force_event(turn, "supply.depot", marcher);
        note_amount(turn, event, "stored", larder->to_depot);
        note(turn, event, "supply", value_fixed(depot->supply));
    }
    if (larder->to_trains)
        note_amount(turn, force_event(turn, "supply.train", marcher), "loaded", larder->to_trains);
}

void meals_tell(struct turn *turn, struct marcher *marcher)
{
    struct larder *larder = larder_of(turn, marcher);

    tell_stores(turn, marcher, larder);
    if (larder->earned) {
        struct event *event = force_event(turn, "supply.shortfall", marcher);

        note(turn, event, "needed", value_fixed(larder->due));
        note(turn, event, "eaten", value_fixed(larder->due - larder->missing));
        note(turn, event, "points", value_whole(larder->earned));
        note_if(turn, event, "besieged", marcher->force->besieged);
    }
    if (larder->shed)
        note(turn, force_event(turn, "supply.recover", marcher), "points",
             value_whole(larder->shed));
    *larder = (struct larder){.refusing = larder->refusing};
}
