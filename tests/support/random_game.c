#include "support/random_game.h"

#include "support/test.h"

#include "base/text.h"
#include "play/play.h"
#include "scenario/scenario.h"
#include "world/snapshot.h"

#include <stdlib.h>

/* SplitMix64. */
int random_below(struct random *random, int limit)
{
    uint64_t mixed = random->state += 0x9E3779B97F4A7C15U;

    mixed = (mixed ^ mixed >> 30U) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94D049BB133111EBU;
    return (int)((mixed ^ mixed >> 31U) % (uint64_t)limit);
}

bool one_in(struct random *random, int odds)
{
    return random_below(random, odds) == 0;
}

void random_shuffle(struct random *random, cJSON *json)
{
    for (int left = cJSON_GetArraySize(json); left > 0; left--)
        cJSON_AddItemToArray(json, cJSON_DetachItemFromArray(json, random_below(random, left)));
}

order_list random_orders(const struct world *world, int seed)
{
    order_list orders = {0};

    EACH (side, world->sides) {
        text_list lines = random_order_lines(view_build(arena, world, side->id), seed);

        assert_ok(play_read_orders(arena, world, side->id, lines, &orders, err));
    }
    return orders;
}

struct dice random_dice(int seed)
{
    return (struct dice){.seed = seed_from_text(arena_printf(arena, "%d", seed))};
}

struct world *random_begin(const cJSON *scenario, int seed)
{
    struct dice dice = random_dice(seed);
    struct scenario loaded;

    assert_ok(scenario_from_json(arena, scenario, ".", &loaded, err));
    assert_ok(engine_begin(loaded.world, &dice, err));
    return loaded.world;
}

void random_play(struct world *world, int seed)
{
    struct dice dice = random_dice(seed);

    assert_ok(engine_play(world, random_orders(world, seed), &dice, NULL, err));
}

static int setting_or(const char *variable, int usual)
{
    const char *text = getenv(variable);
    int number = usual;

    ck_assert_msg(!text || text_to_int(text, 0, INT32_MAX / 2, &number), "%s is no number",
                  variable);
    return number;
}

void random_game(int seed, void (*test)(int seed))
{
    struct arena *outer = arena;

    arena = err->arena = arena_new();
    test(seed);
    arena_free(arena);
    arena = err->arena = outer;
}

void random_games(int count, void (*test)(int seed))
{
    int first = setting_or("RANDOM_FIRST", 0);
    int end = first + setting_or("RANDOM_GAMES", count);

    for (int seed = first; seed < end; seed++)
        random_game(seed, test);
}

int random_turns(int usual)
{
    return setting_or("RANDOM_TURNS", usual);
}

bool random_goes_on(const struct world *world, int turns)
{
    return world->turn < random_turns(turns) && !world_has_ended(world);
}

struct world *saved_and_loaded(const struct world *world)
{
    struct world *loaded = world_from_source(arena, world->source, err);

    assert_ok(loaded && snapshot_parse(loaded, snapshot_print(arena, world).data, err) &&
              events_parse(arena, loaded->setting,
                           events_print(arena, world->setting, world->events).data, &loaded->events,
                           err) &&
              world_arrange(loaded, err));
    return loaded;
}
