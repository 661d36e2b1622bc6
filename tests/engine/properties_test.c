/* What must hold of every game, tried on generated ones. A failure names the seed. */
#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "base/text.h"
#include "orders/orders.h"
#include "play/play.h"
#include "world/snapshot.h"

#include <string.h>

enum { GAMES = 6, MELEE_GAMES = 12, TURNS = 5 };

static const char *view_text(const struct world *world, int viewer)
{
    return json_text(arena, view_json(arena, view_build(arena, world, viewer)), JSON_COMPACT);
}

static void assert_same(const char *a, const char *b, const char *what, int seed, int turn)
{
    size_t same = 0;

    while (a[same] && a[same] == b[same])
        same++;

    size_t from = same - MIN(same, 200);

    ck_assert_msg(a[same] == b[same], "seed %d, turn %d: the %s differ:\n%.400s\n%.400s", seed,
                  turn, what, a + from, b + from);
}

static void assert_same_worlds(const struct world *a, const struct world *b, int seed)
{
    assert_same(snapshot_print(arena, a).data, snapshot_print(arena, b).data, "states", seed,
                a->turn);
    assert_same(events_print(arena, a->setting, a->events).data,
                events_print(arena, b->setting, b->events).data, "events", seed, a->turn);
    EACH (side, a->sides)
        assert_same(view_text(a, side->id), view_text(b, side->id), "views", seed, a->turn);
}

static void play(struct world *world, order_list orders, int seed, const struct onlooker *onlooker)
{
    struct dice dice = random_dice(seed);

    assert_ok(engine_play(world, orders, &dice, onlooker, err));
}

static void note_what_happens(int seed, struct index *happened)
{
    struct world *world = random_begin(random_scenario(seed), seed);

    while (world->turn < TURNS) {
        random_play(world, seed);
        EACH (event, world->events)
            index_put(arena, happened, event->rule, event);
    }
}

TEST(the_generated_games_use_every_rule_that_makes_events)
{
    static const char *const silent[] = {"move.allowance",   "move.train",       "supply.gather",
                                         "unit.half",        "intel.chit",       "victory.check",
                                         "field.initiative", "fort.all-round",   "battery.frontage",
                                         "army.reorganise",  "army.group",       "army.conceal",
                                         "army.combine",     "march.large-army", "recon.cover"};
    struct index happened = {0};

    for (int i = 0; i < COUNT_OF(silent); i++)
        index_put(arena, &happened, silent[i], silent[i]);
    /* These games have no umpire to hand a battle to. */
    index_put(arena, &happened, "battle.tabletop", silent);
    for (int seed = 0; seed < 3 * GAMES; seed++)
        note_what_happens(seed, &happened);
    /* Close combat has many options, and each game only some. These modify other rules' rolls. */
    for (const struct rule_modifier *modifier = rule_modifiers; modifier->rule; modifier++)
        if (text_starts(modifier->event, "melee."))
            index_put(arena, &happened, modifier->rule, modifier);
    for (int seed = 3 * GAMES + 2; seed < 3 * GAMES + 7 * MELEE_GAMES; seed += 7)
        note_what_happens(seed, &happened);
    for (const char *const *rule = rule_names; *rule; rule++)
        ck_assert_msg(index_get(&happened, *rule), "%s never happened", *rule);
}

static cJSON *shuffled_scenario(int seed, struct random *random)
{
    cJSON *json = random_scenario(seed);
    cJSON *item;

    cJSON_ArrayForEach (item, json_get(json, "forces"))
        random_shuffle(random, json_get(item, "units"));
    random_shuffle(random, json_get(json_get(json, "map"), "roads"));
    random_shuffle(random, json_get(json_get(json, "map"), "rivers"));
    cJSON_ArrayForEach (item, json)
        random_shuffle(random, item);
    random_shuffle(random, json);
    return json;
}

/* A later order replaces an earlier one, and a regrouping builds on those before it. */
static bool keep_their_sequence(const struct order *a, const struct order *b)
{
    return a->side == b->side && a->kind == b->kind &&
           (a->kind == ORDER_REGROUP || (text_equal(a->force, b->force) && a->type == b->type));
}

static order_list shuffled_orders(order_list orders, struct random *random)
{
    order_list shuffled = {0};

    while (orders.count) {
        const struct order *chosen = &orders.at[random_below(random, orders.count)];
        int first = 0;

        while (!keep_their_sequence(&orders.at[first], chosen))
            first++;
        list_add(arena, &shuffled, orders.at[first]);
        list_remove(&orders, first);
    }
    return shuffled;
}

static void try_shuffled(int seed)
{
    struct random random = {(uint64_t)seed};
    struct world *plain = random_begin(random_scenario(seed), seed);
    struct world *mixed = random_begin(shuffled_scenario(seed, &random), seed);

    while (random_goes_on(plain, TURNS)) {
        random_play(plain, seed);
        play(mixed, shuffled_orders(random_orders(mixed, seed), &random), seed, NULL);
        assert_same_worlds(plain, mixed, seed);
    }
}

TEST(the_order_of_the_input_changes_no_byte)
{
    random_games(GAMES, try_shuffled);
}

static void try_saved(int seed)
{
    struct world *kept = random_begin(random_scenario(seed), seed);
    struct world *stored = saved_and_loaded(kept);

    while (random_goes_on(kept, TURNS)) {
        random_play(kept, seed);
        random_play(stored, seed);
        stored = saved_and_loaded(stored);
        assert_same_worlds(kept, stored, seed);
    }
}

TEST(a_world_saved_and_loaded_plays_on_identically)
{
    random_games(GAMES, try_saved);
}

static void count_looks(void *looks, const struct world *world)
{
    (void)world;
    ++*(int *)looks;
}

static void try_watched(int seed)
{
    struct world *alone = random_begin(random_scenario(seed), seed);
    struct world *watched = random_begin(random_scenario(seed), seed);
    int looks = 0;

    while (random_goes_on(alone, TURNS)) {
        random_play(alone, seed);
        play(watched, random_orders(watched, seed), seed, &(struct onlooker){count_looks, &looks});
        assert_same_worlds(alone, watched, seed);
    }
    ck_assert_int_eq(looks, (intmax_t)watched->turn * SEGMENTS);
}

TEST(an_onlooker_changes_nothing)
{
    random_games(GAMES, try_watched);
}

/* The map goes on southward over mountains, to a valley of two rows that nobody can see. */
static cJSON *with_far_valley(int seed)
{
    cJSON *json = random_scenario(seed);
    cJSON *rows = json_get(json_get(json, "map"), "rows");

    for (int row = 0; row < 6; row++)
        json_add_text(rows, NULL, row < 4 ? "^^^^^^^^^" : ".........");
    return json;
}

static const char *receipt(const struct world *world, int side, int seed)
{
    const struct view *view = view_build(arena, world, side);
    text_list lines = random_order_lines(view, seed);
    struct buffer out = {.arena = arena};

    list_add(arena, &lines, "MOVE Ambush N");
    list_add(arena, &lines, "HOLD Ambusj");
    list_add(arena, &lines, "Attack Ambush");
    EACH (force, view->side->forces)
        list_add(arena, &lines, arena_printf(arena, "LOSSES %s Ambush-legion-1", force->id));

    order_lines read = orders_read(arena, view, lines);

    EACH (line, read) {
        const char *parts[] = {line.text, line.problem, line.route, line.warning};

        for (int i = 0; i < COUNT_OF(parts); i++)
            buffer_printf(&out, "%s|", parts[i] ? parts[i] : "");
        buffer_printf(&out, "%d %s\n", line.kind, fixed_text(arena, line.cost));
    }
    return buffer_text(&out);
}

/* It draws no pay, since the want of that would be seen in the rest of its army. */
static void try_hidden(int seed)
{
    static const char hidden[] = "{\"id\": \"Ambush\", \"side\": \"blue\", \"at\": \"0413\","
                                 " \"units\": [{\"type\": \"legion\", \"count\": 20,"
                                 "   \"raised\": 1000}]}";
    cJSON *json = with_far_valley(seed);
    struct world *without = random_begin(json, seed);

    json_add_copy(json_get(json, "forces"), NULL, json_parse(arena, hidden, err));

    struct world *with = random_begin(json, seed);

    while (random_goes_on(with, TURNS - 1)) {
        random_play(without, seed);
        random_play(with, seed);
        EACH (side, with->sides) {
            if (text_equal(setting_side_id(with->setting, side->id), "blue"))
                continue;
            assert_same(view_text(without, side->id), view_text(with, side->id), "views", seed,
                        with->turn);
            assert_same(receipt(without, side->id, seed), receipt(with, side->id, seed), "receipts",
                        seed, with->turn);
        }
    }
}

TEST(a_hidden_force_changes_no_byte_of_another_sides_view_or_receipt)
{
    random_games(GAMES, try_hidden);
}

/* Red then sorts first and not last. No force is renamed, so each keeps its dice. */
static cJSON *with_red_renamed(int seed)
{
    char *text = arena_strdup(arena, json_text(arena, random_scenario(seed), JSON_COMPACT));

    for (char *name = text; (name = strstr(name, "\"red\""));)
        name[1] = 'a';
    return json_parse(arena, text, err);
}

static const char *positions(const struct world *world)
{
    struct buffer out = {.arena = arena};

    EACH (force, world->forces)
        buffer_printf(&out, "%s at %d with %s, %s supply\n", force->id, force->at,
                      fixed_text(arena, force_stacking(force)), fixed_text(arena, force->supply));
    return buffer_text(&out);
}

/* Red raises and names no force, since the id, and so the dice, would have its own name in them. */
static void play_without_naming(struct world *world, const char *red, int seed)
{
    order_list orders = {0};

    EACH (side, world->sides) {
        text_list lines = random_order_lines(view_build(arena, world, side->id), seed);
        text_list kept = {0};

        EACH (line, lines)
            if (side->id != side_named(world, red) ||
                !(strstr(line, " AS ") || text_starts(line, "RECRUIT")))
                list_add(arena, &kept, line);
        /* The lines for those forces are refused, and the rest stand. */
        play_read_orders(arena, world, side->id, kept, &orders, err);
    }
    play(world, orders, seed, NULL);
}

static void try_renamed(int seed)
{
    struct world *plain = random_begin(random_scenario(seed), seed);
    struct world *renamed = random_begin(with_red_renamed(seed), seed);

    ck_assert_str_eq(setting_side_id(renamed->setting, 0), "aed");
    while (random_goes_on(plain, TURNS)) {
        play_without_naming(plain, "red", seed);
        play_without_naming(renamed, "aed", seed);
        assert_same(positions(plain), positions(renamed), "forces", seed, plain->turn);
    }
}

TEST(the_names_of_the_sides_decide_nothing)
{
    random_games(GAMES, try_renamed);
}
