/* The march table, and the marches that go wrong. */
#include "engine/march/leg.h"

#include "engine/army/demoralize.h"
#include "engine/army/operations.h"
#include "world/search.h"

bool march_table_is_due(const struct turn *turn, const struct leg *leg)
{
    const struct marcher *marcher = leg->marcher;

    return turn->rules->march.die && !leg->rolled && marcher->speed && !marcher->riding &&
           footing_of(turn, marcher) == ASHORE && route_next_cell(marcher->force->route) != NOWHERE;
}

static int64_t lot_of(const struct turn *turn, const char *rule, int cell)
{
    return cup_lot(&turn->cup, turn->segment, rule, map_label(turn->map, cell));
}

/* The open cell farthest from the one that it was to enter, or NOWHERE if none leads away. */
static int way_back(const struct turn *turn, const struct marcher *marcher)
{
    const struct grid *grid = &turn->map->grid;
    const struct force *force = marcher->force;
    int ahead = route_next_cell(force->route);
    int64_t farthest = grid_crow_flight(grid, force->at, ahead);
    int chosen = NOWHERE;

    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
        int cell = search_step(turn->map, side_of(turn, marcher), force->at, direction, BY_LAND);

        if (cell == NOWHERE || enemy_stands_at(turn, marcher, cell))
            continue;

        int64_t away = grid_crow_flight(grid, cell, ahead);

        if (away > farthest ||
            (away == farthest && chosen != NOWHERE &&
             lot_of(turn, "march.fall-back", cell) < lot_of(turn, "march.fall-back", chosen))) {
            chosen = cell;
            farthest = away;
        }
    }
    return chosen;
}

/* march.fall-back */
static void fall_back(struct turn *turn, struct marcher *marcher)
{
    int to = way_back(turn, marcher);

    note_cell(turn, force_event(turn, "march.fall-back", marcher), "to", to);
    force_halt(marcher->force);
    if (to != NOWHERE)
        retreat_to(turn, marcher, to);
    turn_stop(marcher);
    demoralize_force(turn, marcher, "march.fall-back");
}

/* The nearest on land of those that its side knows of, or NOWHERE. */
static int nearest_enemy(const struct turn *turn, const struct marcher *marcher)
{
    const struct grid *grid = &turn->map->grid;
    const struct force *force = marcher->force;
    int nearest = NOWHERE;

    EACH (sighting, turn->world->sightings) {
        int cell = sighting->at;

        if (sighting->side != force->side || cell == force->at ||
            !side_knows_enemy_at(side_of(turn, marcher), cell) ||
            !map_can_stand(turn->map, cell, BY_LAND))
            continue;

        int nearer = nearest == NOWHERE ? 1
                                        : grid_distance(grid, force->at, nearest) -
                                              grid_distance(grid, force->at, cell);

        if (nearer > 0 || (!nearer && lot_of(turn, "march.impetuous", cell) <
                                          lot_of(turn, "march.impetuous", nearest)))
            nearest = cell;
    }
    return nearest;
}

static void strike_out_drops(step_list *route)
{
    int kept = 0;

    EACH (step, *route)
        if (step.kind != STEP_DROP)
            route->at[kept++] = step;
    route->count = kept;
}

/* march.impetuous: with no enemy to make for, it presses on along its own route. */
static void press_on(struct turn *turn, struct leg *leg)
{
    struct marcher *marcher = leg->marcher;
    struct force *force = marcher->force;
    struct journey journey = {force->at, nearest_enemy(turn, marcher), turn->season,
                              .gait = force_gait(&turn->rules->move, force)};
    struct event *event = force_event(turn, "march.impetuous", marcher);
    step_list route = {0};

    marcher->impetuous = true;
    strike_out_drops(&force->route);
    leg->astray = journey.to != NOWHERE && search_route(turn->world->arena, turn->world->setting,
                                                        side_of(turn, marcher), journey, &route);
    if (leg->astray) {
        note_cell(turn, event, "to", journey.to);
        force_halt(force);
        force->route = route;
    }
}

/* In place of the die: on how many of its faces the march would go wrong, and how. */
static void foresee(struct turn *turn, const struct leg *leg, int modifier)
{
    static const char *const facts[MARCH_AS_ORDERED] = {"fall_back", "impetuous", "slow"};
    const struct march_rules *rules = &turn->rules->march;
    int faces[MARCH_RESULTS] = {0};

    for (int face = 1; face <= rules->die; face++)
        faces[march_result_for(rules, face + modifier, leg->forced)]++;
    if (faces[MARCH_AS_ORDERED] == rules->die)
        return;

    struct event *event = force_event(turn, "forecast.march", leg->marcher);

    note(turn, event, "modifier", value_whole(modifier));
    note(turn, event, "chances", value_whole(rules->die - faces[MARCH_AS_ORDERED]));
    note(turn, event, "of", value_whole(rules->die));
    for (int result = 0; result < MARCH_AS_ORDERED; result++)
        note(turn, event, facts[result], value_whole(faces[result]));
}

/* march.table and march.large-army */
static enum march_result roll(struct turn *turn, const struct leg *leg)
{
    const struct march_rules *rules = &turn->rules->march;
    struct marcher *marcher = leg->marcher;
    int size = march_size_modifier(rules, marcher->force->units.count);
    int operations = operations_speed_march(turn, marcher);

    if (turn->rehearsal) {
        foresee(turn, leg, size + operations);
        return MARCH_AS_ORDERED;
    }

    int face = turn_roll(turn, "march.table", marcher, rules->die);
    enum march_result result = march_result_for(rules, face + size + operations, leg->forced);
    struct event *event = force_event(turn, "march.table", marcher);

    note_modified_roll(turn, event, face, size + operations);
    note_amount(turn, event, "size", fixed_of(size));
    note_amount(turn, event, "operations", fixed_of(operations));
    note_amount(turn, event, "forced", leg->forced ? fixed_of(rules->forced) : 0);
    note(turn, event, "result", value_text(march_result_names[result]));
    return result;
}

void march_table_roll(struct turn *turn, struct leg *leg)
{
    struct marcher *marcher = leg->marcher;
    enum march_result result = roll(turn, leg);
    int slow = turn->rules->march.slow;

    leg->rolled = true;
    if (result == MARCH_FALL_BACK) {
        fall_back(turn, marcher);
    } else if (result == MARCH_IMPETUOUS) {
        press_on(turn, leg);
        marcher->speed = MIN(marcher->speed, force_speed(&turn->rules->move, marcher->force));
    }
    /* army.drop: it lags behind its clock if it has kept a slow unit that it was to leave. */
    if (!leg->forced && marcher->speed)
        leg->vigour = FULL_VIGOUR * marcher->speed / marcher->pace;
    if (result == MARCH_SLOW) {
        leg->vigour = MAX(1, leg->vigour * slow / PERCENT);
        note(turn, force_event(turn, "march.slow", marcher), "percent", value_whole(slow));
    }
}
