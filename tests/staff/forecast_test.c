/* Forecasts, held against the turns that they foretell. */
#include "staff/forecast.h"

#include "support/random_game.h"
#include "support/small_game.h"
#include "support/test.h"

#include "base/text.h"
#include "play/play.h"
#include "world/snapshot.h"

#include <stdlib.h>

enum { HORIZON = 4 };

static order_list orders_of(const struct world *world, text_list lines)
{
    order_list orders = {0};

    assert_ok(play_read_orders(arena, world, side_named(world, "red"), lines, &orders, err));
    return orders;
}

static const struct forecast *forecast_of(const struct world *world, order_list orders)
{
    const struct forecast *forecast = forecast_make(
        arena, view_build(arena, world, side_named(world, "red")), orders, HORIZON, err);

    assert_ok(forecast);
    return forecast;
}

static const struct force_forecast *foretell(const struct world *world, const char *orders,
                                             const char *id)
{
    const struct forecast *forecast =
        forecast_of(world, orders_of(world, text_lines(arena, orders)));

    EACH (force, forecast->forces)
        if (text_equal(force->id, id))
            return force;
    ck_abort_msg("nothing is foretold of %s", id);
}

static const char *printed(const struct world *world, event_list events)
{
    return events.count ? events_print(arena, world->setting, events).data : "";
}

static void keep_only_reds(cJSON *list)
{
    for (int i = cJSON_GetArraySize(list) - 1; i >= 0; i--)
        if (!text_equal(json_get(cJSON_GetArrayItem(list, i), "side")->valuestring, "red"))
            cJSON_DeleteItemFromArray(list, i);
}

/* Red is alone on the map and forgets nothing, and no die takes a loss or a place. */
static struct world *world_without_chance(int seed)
{
    cJSON *scenario = random_scenario(seed);
    const cJSON *tame = json_of("{'rules': {'intel': {'memory': 100},"
                                " 'move': {'forced': {'losses': [[0]]}},"
                                " 'supply': {'attrition': {'losses': [[0]]}},"
                                " 'city': {'summons': {'die': 1}, 'siege': {'die': 1}},"
                                " 'money': {'upkeep': {'die': 1}}}}");

    keep_only_reds(json_get(scenario, "forces"));
    keep_only_reds(json_get(scenario, "depots"));
    if (json_get(json_get(scenario, "rules"), "lines"))
        json_merge_patch(scenario,
                         json_of("{'rules': {'lines':"
                                 " {'raiders': null, 'despair': null, 'desertion': null}}}"));
    if (json_get(json_get(scenario, "rules"), "march"))
        json_merge_patch(scenario,
                         json_of("{'rules': {'march': {'results': ['as-ordered']},"
                                 " 'demoralization': {'die': 1, 'hunger_turns': null}}}"));
    json_merge_patch(scenario, tame);
    return random_begin(scenario, seed);
}

/* One turn as it was played, beside what was foretold of it. */
struct comparison {
    const struct forecast *foretold;
    int turn;
    int segment;
    text_list faults;
};

static const struct outlook *outlook_in(const struct force_forecast *force, int turn)
{
    EACH (outlook, force->turns)
        if (outlook->turn == turn)
            return outlook;
    return NULL;
}

static void compare(struct comparison *comparison, const char *id, const char *what,
                    int64_t foretold, int64_t found)
{
    if (foretold != found)
        list_add(arena, &comparison->faults,
                 arena_printf(arena, "turn %d, %s, %s: %lld foretold, and %lld found",
                              comparison->turn, id, what, (long long)foretold, (long long)found));
}

static void compare_places(void *self, const struct world *world)
{
    struct comparison *comparison = self;
    int segment = ++comparison->segment;

    EACH (foretold, comparison->foretold->forces) {
        const struct outlook *outlook = outlook_in(foretold, comparison->turn);
        const struct force *force = index_get(&world->force_named, foretold->id);
        int at = force && !force->arrives ? force->at : NOWHERE;

        if (outlook)
            compare(comparison, foretold->id, "its cell", outlook->at[segment], at);
        if (foretold->arrives == comparison->turn && foretold->segment == segment)
            compare(comparison, foretold->id, "its arrival", foretold->goal, at);
    }
}

/* Where a force has no line, a forecast says so in place of its units' rolls to forage. */
static event_list without_foraging(event_list events, bool *hungry)
{
    event_list rest = {0};

    EACH (event, events) {
        if (text_equal(event->rule, "line.supply") &&
            (event_fact(event, "roll") || event_fact(event, "reason")))
            *hungry = true;
        else
            list_add(arena, &rest, event);
    }
    return rest;
}

static void compare_close(struct comparison *comparison, const struct world *world, const char *id,
                          const struct outlook *outlook)
{
    const struct force *force = index_get(&world->force_named, id);
    bool will_hunger = false;
    bool hungers = false;
    event_list foretold = without_foraging(outlook->events, &will_hunger);
    event_list events = {0};

    /* A forecast has the chances of a roll for losses or a march in place of the roll. */
    EACH (event, world->events)
        if (text_equal(event->force, id) && event->side != NOBODY &&
            !text_equal(event->rule, "supply.attrition") &&
            !text_equal(event->rule, "march.table") &&
            !text_starts(event->rule, "move.force-march"))
            list_add(arena, &events, event);
    events = without_foraging(events, &hungers);
    compare(comparison, id, "its hunger", will_hunger, hungers);
    if (!text_equal(printed(world, foretold), printed(world, events)))
        list_add(arena, &comparison->faults,
                 arena_printf(arena, "foretold:\n%sfound:\n%s", printed(world, foretold),
                              printed(world, events)));
    if (force && !force->arrives) {
        compare(comparison, id, "its attrition", outlook->attrition, force->attrition);
        compare(comparison, id, "its supply", outlook->supply, force_carried_supply(force));
    }
}

/* Plays `orders` and the turns that follow on a copy. The lots that break ties are a forecast's. */
static text_list faults_of(const struct forecast *foretold, const struct world *before,
                           order_list orders)
{
    struct world *world = saved_and_loaded(before);
    struct comparison comparison = {.foretold = foretold};

    for (int i = 0; i < orders.count; i++) {
        struct order *order = &orders.at[i];

        if (order->place)
            assert_ok(
                setting_find_place(world->setting, order->place->id, &order->place, err) &&
                rules_find_unit_type(&world->setting->rules, order->type->name, &order->type, err));
    }
    for (int played = 0; played < HORIZON && !world_has_ended(world); played++) {
        comparison.turn = world->turn + 1;
        comparison.segment = 0;
        assert_ok(engine_play(world, played ? (order_list){0} : orders, &(struct dice){0},
                              &(struct onlooker){compare_places, &comparison}, err));
        EACH (force, foretold->forces)
            if (outlook_in(force, world->turn))
                compare_close(&comparison, world, force->id, outlook_in(force, world->turn));
    }
    return comparison.faults;
}

static struct {
    int forces, later_arrivals, setbacks;
} seen;

static void forecast_equals_turn(int seed)
{
    struct world *world = world_without_chance(seed);

    while (random_goes_on(world, 5)) {
        const struct view *view = view_build(arena, world, side_named(world, "red"));
        text_list lines = random_order_lines(view, seed);
        const char *before = snapshot_print(arena, world).data;
        const struct forecast *forecast = forecast_of(world, orders_of(world, lines));
        text_list faults = faults_of(forecast, world, orders_of(world, lines));
        struct dice dice = random_dice(seed);

        ck_assert_msg(!faults.count, "seed %d, after turn %d: %s", seed, world->turn,
                      text_excerpt(arena, faults.at[0], 1500));
        ck_assert_msg(text_equal(before, snapshot_print(arena, world).data),
                      "seed %d: the forecast changed the world", seed);
        EACH (force, forecast->forces) {
            seen.forces++;
            seen.later_arrivals += force->arrives > world->turn + 1;
            seen.setbacks += force->turns.at[0]->setbacks.count;
        }
        assert_ok(engine_play(world, orders_of(world, lines), &dice, NULL, err));
    }
}

TEST(with_no_enemy_and_no_dice_the_forecast_is_the_turn)
{
    random_games(30, forecast_equals_turn);
    ck_assert_int_gt(seen.forces, 500);
    ck_assert_int_gt(seen.later_arrivals, 10);
    ck_assert_int_gt(seen.setbacks, 50);
}

TEST(that_comparison_notices_one_point_of_supply_or_one_step_that_the_forecast_missed)
{
    struct world *world = small_world("{'map': {'legend': {'.': 'desert'}}, 'rules': {'supply':"
                                      " {'attrition': {'losses': [[0]]}}}}");
    order_list orders = orders_of(world, text_lines(arena, "MOVE A S S"));
    const struct forecast *forecast = forecast_of(world, orders);

    ck_assert_int_eq(faults_of(forecast, world, orders).count, 0);
    ck_assert_int_gt(
        faults_of(forecast, world, orders_of(world, text_lines(arena, "MOVE A S"))).count, 0);
    force_named(world, "A")->supply += FIXED_ONE;
    ck_assert_int_gt(faults_of(forecast, world, orders).count, 0);
}

/* Three legions eat 12, and the hills give 10. */
static const char hills[] =
    "{'map': {'legend': {'.': 'rough'}}, 'forces': [{'id': 'A', 'side': 'red',"
    " 'at': '0101', 'supply': 0, 'units': [{'type': 'legion', 'count': 3}]}]}";

/* Over so many seeds, a frequency is within 4.5 points of its chance 99.5 times in a hundred. */
static int checked_chance(const char *patch, int attrition, const char *text)
{
    enum { SEEDS = 1000, TOLERANCE = 45 };
    struct world *start = small_world(patch);
    int losses = 0;

    force_named(start, "A")->attrition = attrition;

    int chance = foretell(start, text, "A")->turns.at[0]->chance;
    order_list orders = orders_of(start, text_lines(arena, text));
    const char *snapshot = snapshot_print(arena, start).data;

    for (int seed = 0; seed < SEEDS; seed++) {
        struct dice dice = random_dice(seed);
        struct world world = {.arena = arena, .setting = start->setting};
        bool lost = false;

        assert_ok(snapshot_parse(&world, snapshot, err) && world_arrange(&world, err) &&
                  engine_play(&world, orders, &dice, NULL, err));
        EACH (event, world.events)
            lost = lost || (text_equal(event->rule, "unit.loss") && text_equal(event->force, "A"));
        losses += lost;
    }
    ck_assert_msg(abs(losses - chance / (CERTAIN / SEEDS)) <= TOLERANCE,
                  "%s: %d in a million foretold, and %d in %d found", text, chance, losses, SEEDS);
    ck_assert_msg(chance >= CERTAIN / 10 && chance < CERTAIN / 10 * 9, "%s: %d is no trial", text,
                  chance);
    return chance;
}

TEST(the_chance_of_losses_is_their_frequency)
{
    /* 2 in 10 to fail the march, and then every face takes some. */
    ck_assert_int_eq(checked_chance("{}", 0, "MOVE A S S S S NE NE\nFORCEMARCH A 2"), 200000);
    checked_chance("{}", 40, "HOLD A");
    checked_chance(hills, 0, "MOVE A S S S S");
    checked_chance("{}", 40, "MOVE A S S S S NE NE\nFORCEMARCH A 3");
}

TEST(a_chance_reads_as_sure_only_if_it_is)
{
    ck_assert_int_eq(chance_of_either(CERTAIN / 2, CERTAIN / 10), 550000);
    ck_assert_int_eq(chance_of_either(CERTAIN - 1, CERTAIN - 1), CERTAIN - 1);
    ck_assert_int_eq(chance_in_percent(0), 0);
    ck_assert_int_eq(chance_in_percent(1), 1);
    ck_assert_int_eq(chance_in_percent(CERTAIN - 1), 99);
    ck_assert_int_eq(chance_in_percent(CERTAIN), 100);
}

static struct world *with_enemy_at(const char *cell)
{
    return small_world(arena_printf(
        arena,
        "{'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]},"
        " {'id': 'Z', 'side': 'blue', 'at': '%s', 'units': [{'type': 'legion'}]}]}",
        cell));
}

TEST(a_forecast_ends_at_an_enemy_who_was_seen_last_turn)
{
    struct world *world = with_enemy_at("0103");
    const struct force_forecast *bold = foretell(world, "MOVE A S S S S", "A");
    const struct force_forecast *shy = foretell(world, "MOVE A S S S S\nSTANCE A DEFEND", "A");

    ck_assert_int_eq(bold->turns.at[0]->battle->at, cell_named(world, "0103"));
    ck_assert_int_eq(bold->turns.at[0]->at[2], NOWHERE);
    ck_assert_int_eq(bold->arrives, 0);
    ck_assert_ptr_null(shy->turns.at[0]->battle);
    ck_assert_str_eq(shy->turns.at[0]->setbacks.at[0]->rule, "move.stance");
    ck_assert_int_eq(shy->turns.at[0]->at[SEGMENTS], cell_named(world, "0102"));
}

TEST(a_forecast_halts_at_an_impassable_river_that_a_known_enemy_holds)
{
    struct world *world = small_world(
        "{'rules': {'extends': 'medieval'}, 'map': {'waters': {'impassable': [['0101', '0102']]}},"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'knights'}]},"
        "            {'id': 'Z', 'side': 'blue', 'at': '0102', 'units': [{'type': 'peasants'}]}]}");
    const struct force_forecast *force = foretell(world, "MOVE A S", "A");

    ck_assert_str_eq(force->turns.at[0]->setbacks.at[0]->rule, "river.impassable");
    ck_assert_int_eq(force->turns.at[0]->at[SEGMENTS], cell_named(world, "0101"));
}

TEST(an_unseen_enemy_is_no_part_of_a_forecast)
{
    const struct force_forecast *force = foretell(with_enemy_at("0105"), "MOVE A S S S S", "A");

    ck_assert_int_eq(force->arrives, 1);
    ck_assert_int_eq(force->turns.at[0]->setbacks.count, 0);
}

static void forecast_every_side(int seed)
{
    struct world *world = random_begin(random_scenario(seed), seed);

    while (random_goes_on(world, 6)) {
        const char *before = snapshot_print(arena, world).data;

        EACH (side, world->sides) {
            const struct view *view = view_build(arena, world, side->id);
            order_list orders = {0};

            assert_ok(play_read_orders(arena, world, side->id, random_order_lines(view, seed),
                                       &orders, err) &&
                      forecast_make(arena, view, orders, HORIZON, err));
        }
        ck_assert_msg(text_equal(before, snapshot_print(arena, world).data),
                      "seed %d: a forecast changed the world", seed);
        random_play(world, seed);
    }
}

TEST(every_side_of_a_crowded_war_can_have_a_forecast)
{
    random_games(10, forecast_every_side);
}
