/* Supply is never made from nothing. */
#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "base/text.h"

enum { GAMES = 16, TURNS = 5 };

static fixed all_supply(const struct world *world)
{
    fixed supply = 0;

    EACH (force, world->forces)
        supply += force_carried_supply(force);
    EACH (depot, world->depots)
        supply += depot->supply;
    return supply;
}

/* What the last turn's events say was eaten from stores, or lost with those who carried it. */
static fixed supply_spent(const struct world *world)
{
    fixed spent = 0;

    EACH (event, world->events)
        EACH (fact, event->facts)
            if (text_equal(event->rule, "supply.eat") || text_equal(fact.name, "supply_lost"))
                spent += fact.value.number;
    return spent;
}

static struct world *world_on_land_worth(int value, int seed)
{
    static const char *const grounds[] = {"clear", "forest", "rough", "desert"};
    cJSON *json = random_foraging_scenario(seed);
    cJSON *place;

    /* Recruits bring their own full packs. */
    cJSON_ArrayForEach (place, json_get(json, "places"))
        cJSON_DeleteItemFromObject(place, "levy");
    for (int i = 0; i < COUNT_OF(grounds); i++)
        json_merge_patch(json, json_of(arena_printf(arena,
                                                    "{'rules': {'supply': {'place': 0}, 'terrain':"
                                                    " {'%s': {'supply': [%d, %d]}}}}",
                                                    grounds[i], value, value)));
    return random_begin(json, seed);
}

static fixed spent_in_all;

static void try_barren_land(int seed)
{
    struct world *world = world_on_land_worth(0, seed);

    while (random_goes_on(world, TURNS)) {
        fixed before = all_supply(world);

        random_play(world, seed);
        ck_assert_msg(all_supply(world) == before - supply_spent(world), "seed %d, turn %d", seed,
                      world->turn);
        spent_in_all += supply_spent(world);
    }
}

TEST(on_barren_land_supply_falls_by_just_what_the_events_say)
{
    random_games(GAMES, try_barren_land);
    ck_assert_int_gt(spent_in_all, fixed_of(10000));
}

/* What the force would lay by if it foraged alone at every MP and ate nothing. */
static fixed most_gathered(const struct world *world, const struct force *force, int value)
{
    return fixed_of(2) * value * force_speed(&world->setting->rules.move, force);
}

TEST(on_poor_land_no_more_is_laid_by_than_the_land_can_give)
{
    enum { VALUE = 3 };
    fixed gained = 0;

    for (int seed = 0; seed < GAMES; seed++) {
        struct world *world = world_on_land_worth(VALUE, seed);

        while (world->turn < TURNS) {
            fixed before = all_supply(world);
            fixed most = 0;

            EACH (force, world->forces)
                most += most_gathered(world, force, VALUE);
            random_play(world, seed);

            fixed gain = all_supply(world) + supply_spent(world) - before;

            ck_assert_msg(gain >= 0 && gain <= most, "seed %d, turn %d", seed, world->turn);
            gained += gain;
        }
    }
    ck_assert_int_gt(gained, 0);
}

/* Thirteen light foot with bottomless packs, divided at random, all under the same order. */
static fixed laid_by(struct random *random, const char *steps)
{
    text_list forces = {0};
    struct buffer orders = {.arena = arena};

    for (int left = 13, count; left; left -= count) {
        count = 1 + random_below(random, left);
        buffer_printf(&orders, "MOVE F%d %s\n", left, steps);
        list_add(arena, &forces,
                 arena_printf(arena,
                              "{'id': 'F%d', 'side': 'red', 'at': '0101',"
                              " 'units': [{'type': 'light-foot', 'count': %d}]}",
                              left, count));
    }

    struct world *world =
        small_world(arena_printf(arena, "{'rules': {'supply': {'packs': 100}}, 'forces': [%s]}",
                                 text_join(arena, forces, ",")));

    small_play(world, buffer_text(&orders));
    return all_supply(world);
}

TEST(splitting_a_force_gains_nothing_and_loses_only_the_rounding)
{
    /* Twelve MP, of which eight are on the march, less eight rations. */
    const fixed whole = fixed_of(8 * 24 + 4 * 48 - 8 * 13);
    struct random random = {0};

    for (int round = 0; round < 20; round++) {
        fixed supply = laid_by(&random, "S S FORAGE 3 SE N");

        ck_assert_int_le(supply, whole);
        ck_assert_int_gt(supply, whole - FIXED_ONE / 5);
    }
}
