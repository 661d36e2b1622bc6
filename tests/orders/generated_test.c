/* The reader of orders against itself and against the engine, in generated games. */
#include "support/test.h"

#include "support/random_game.h"

#include "base/text.h"
#include "engine/orders.h"
#include "engine/units/units.h"
#include "orders/orders.h"
#include "orders/roster.h"
#include "play/play.h"

enum { GAMES = 8, TURNS = 5 };

static void assert_same(const char *a, const char *b, int seed, int turn)
{
    if (!text_equal(a, b))
        ck_abort_msg("seed %d, turn %d:\n%.1500s\nis not\n%.1500s", seed, turn, a, b);
}

/* All that the engine would take from the line. */
static const char *meaning(const struct view *view, const struct order_line *line)
{
    const struct order *order = &line->order;

    if (line->kind != LINE_ORDER)
        ck_abort_msg("%s: %s", line->typed, line->problem ? line->problem : "chatter");
    return arena_printf(arena, "%s: %s|%s|%d %d %d %d %d %d|%s|%s", line->text, line->subject,
                        order->other ? order->other : "", order->kind, order->withdrawn,
                        order->task, order->number, order->stance, order->siege,
                        route_words(arena, &view->setting->map, order->route),
                        text_join(arena, order->units, ","));
}

static void assert_read_back(const struct view *view, text_list lines, int seed)
{
    order_lines typed = orders_read(arena, view, lines);
    text_list texts = {0};

    EACH (line, typed)
        list_add(arena, &texts, line.text ? line.text : line.typed);

    order_lines standard = orders_read(arena, view, texts);

    ck_assert_int_eq(standard.count, lines.count);
    for (int i = 0; i < typed.count; i++)
        assert_same(meaning(view, &typed.at[i]), meaning(view, &standard.at[i]), seed, view->turn);
}

static void try_reading_back(int seed)
{
    struct world *world = random_begin(random_scenario(seed), seed);

    for (; random_goes_on(world, TURNS); random_play(world, seed)) {
        EACH (side, world->sides) {
            const struct view *view = view_build(arena, world, side->id);

            assert_read_back(view, random_order_lines(view, seed), seed);
            assert_read_back(view, orders_standing(arena, view), seed);
        }
    }
}

TEST(every_order_and_every_line_of_the_sheet_reads_back)
{
    random_games(GAMES, try_reading_back);
}

static const char *described(const struct map *map, const struct force *force)
{
    text_list ids = {0};

    if (!force)
        return "nothing";
    EACH (unit, force->units)
        list_add(arena, &ids, unit->id);
    return arena_printf(arena, "%s at %s aboard %s, %s supply, %d AP, %d %d %d %d %d %d: %s; %s",
                        force->id, map_label(map, force->at), force->aboard ? force->aboard : "-",
                        fixed_text(arena, force->supply), force->attrition, force->winded,
                        force->besieged, force->task, force->siege, force->summoning,
                        force->pillaging, text_join(arena, ids, ","),
                        route_words(arena, map, force->route));
}

/* What the sheet leaves out shows as a shorter route, and any other difference as a fault. */
static void assert_sheet_changes_nothing(const struct world *world, int seed)
{
    struct world *copy = saved_and_loaded(world);
    struct dice dice = random_dice(seed);
    struct turn *turn = turn_new(copy, copy->turn + 1, &dice);
    order_list orders = {0};

    EACH (side, copy->sides)
        assert_ok(play_read_orders(arena, copy, side->id,
                                   orders_standing(arena, view_build(arena, copy, side->id)),
                                   &orders, err));
    orders_receive(turn, orders);
    orders_hand_out(turn);
    EACH (force, world->forces) {
        const struct force *ordered = index_get(&copy->force_named, force->id);
        struct force standing = *force;

        if (ordered->route.count < force->route.count)
            standing.route = ordered->route;
        assert_same(described(turn->map, &standing), described(turn->map, ordered), seed,
                    world->turn);
    }
    turn_free(turn);
}

static void try_the_sheet(int seed)
{
    struct world *world = random_begin(random_scenario(seed), seed);

    while (random_goes_on(world, TURNS)) {
        random_play(world, seed);
        assert_sheet_changes_nothing(world, seed);
    }
}

TEST(the_order_sheet_sent_back_has_the_forces_go_on_as_they_were)
{
    random_games(GAMES, try_the_sheet);
}

/* No reader can know that a reinforcement will be kept off the map. */
static bool is_delayed(const struct side *side, int turn)
{
    EACH (force, side->awaited)
        if (force->arrives == turn + 1)
            return true;
    return false;
}

static void assert_foreseen(const struct world *world, const struct turn *turn, int side, int seed)
{
    struct roster roster;
    int count = 0;

    roster_open(&roster, arena, view_build(arena, world, side));
    EACH (order, turn->orders)
        if (order->side == side && order->kind == ORDER_REGROUP && !order->withdrawn)
            roster_regroup(&roster, order);
    EACH (marcher, turn->marchers) {
        if (marcher->force->side != side || !is_alive(marcher))
            continue;
        assert_same(described(turn->map, marcher->force),
                    described(turn->map, roster_find(&roster, marcher->force->id)), seed,
                    world->turn);
        count++;
    }
    ck_assert_int_eq(roster_names(&roster).count, count);
}

static void try_foreseeing(int seed)
{
    struct world *world = random_begin(random_scenario(seed), seed);
    struct dice dice = random_dice(seed);

    for (; random_goes_on(world, TURNS); random_play(world, seed)) {
        struct world *copy = saved_and_loaded(world);
        struct turn *turn = turn_new(copy, copy->turn + 1, &dice);

        orders_receive(turn, random_orders(copy, seed));
        units_reinforce(turn);
        units_regroup(turn);
        EACH (side, copy->sides)
            if (!is_delayed(side, turn->number))
                assert_foreseen(world, turn, side->id, seed);
        turn_free(turn);
    }
}

TEST(the_roster_foresees_what_the_engine_makes_of_regroupings)
{
    random_games(GAMES, try_foreseeing);
}
