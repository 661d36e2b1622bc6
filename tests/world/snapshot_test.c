/* Snapshots and events as text. That they come back whole is among the engine's properties. */
#include "support/test.h"

#include "support/random_game.h"
#include "support/small_game.h"

#include "world/snapshot.h"

#include <string.h>

static struct world *restore(const struct world *world, const char *snapshot)
{
    struct world *loaded = world_from_source(arena, world->source, err);

    return snapshot_parse(loaded, snapshot, err) && world_arrange(loaded, err) ? loaded : NULL;
}

static const char *replaced(const char *text, const char *from, const char *to)
{
    const char *found = strstr(text, from);

    assert_contains(text, from);
    return arena_printf(arena, "%.*s%s%s", (int)(found - text), text, to, found + strlen(from));
}

TEST(a_damaged_snapshot_is_refused)
{
    static const char *const damage[][3] = {
        {"\"format\":1", "\"format\":2", "line 1: not a snapshot that this version can read"},
        {"\"turn\":0", "\"turn\":1e99", "there is no turn"},
        {"\"table\":\"depots\"", "\"table\":\"fleets\"", "unknown table"},
        {"\"stance\"", "\"mood\"", "unknown column in forces"},
        {"\"side\",\"at\",\"stance\"", "\"at\",\"stance\"", "forces lacks the column side"},
        {"[\"A\",\"red\",", "[\"A\",", "this row does not fit its table"},
        {"[\"A\",\"red\",", "[\"A\",null,", "side: this needs a value"},
        {"[\"A-legion-1\",", "[null,", "id: this needs a value"},
        {"\"0101\"", "\"0909\"", "at: there is no cell or place \"0909\""},
        {"\"none\",[]", "\"none\",[\"0303\"]", "the route of A cannot go from 0101 to 0303"},
        {"\"none\",[]", "\"none\",[\"forage:0\"]", "is no step of a route"},
        {"[\"Z\",", "[\"A\",", "two rows of forces have the same key"},
        {"-1\",\"A\",", "-1\",\"B\",", "is in B, which is no force"},
        {"-1\",\"A\",", "-1\",\"Z\",", "the force A has no units"},
    };
    const struct world *world = small_world("{}");
    const char *sound = snapshot_print(arena, world).data;

    assert_ok(restore(world, sound));
    assert_refused(restore(world, ""), "not those of the scenario");
    for (int i = 0; i < COUNT_OF(damage); i++)
        assert_refused(restore(world, replaced(sound, damage[i][0], damage[i][1])), damage[i][2]);
}

TEST(a_column_that_an_older_snapshot_lacks_has_its_usual_value)
{
    const struct world *world = small_world("{}");
    const char *text = snapshot_print(arena, world).data;
    const char *older = replaced(text, "\"ammo\",\"unsupplied\",\"spot\"", "\"unsupplied\"");

    older = replaced(replaced(older, "-1,0,null,", "0,"), "-1,0,null,", "0,");
    world = restore(world, older);
    assert_ok(world);
    ck_assert_str_eq(snapshot_print(arena, world).data, text);
}

TEST(whatever_survives_a_changed_byte_can_be_played)
{
    struct world *world = random_begin(random_scenario(1), 1);
    struct random random = {1};
    int played = 0;

    random_play(world, 1);

    struct bytes sound = snapshot_print(arena, world);

    for (int i = 0; i < 150; i++) {
        char *text = arena_strdup(arena, sound.data);
        char *digit = strpbrk(text + random_below(&random, (int)sound.length / 2), "0123456789");

        *digit = "0123456789-\"]"[random_below(&random, 13)];

        struct world *loaded = restore(world, text);

        if (loaded) {
            assert_ok(engine_play(loaded, (order_list){0}, &(struct dice){0}, NULL, err));
            played++;
        }
    }
    ck_assert(played > 10 && played < 150);
}

TEST(events_keep_every_kind_of_fact)
{
    static const char text[] =
        "{\"rule\":\"move.cost\",\"segment\":2,\"side\":\"red\",\"force\":\"\\\"Ü\\\"\","
        "\"at\":\"0102\",\"n\":-3,\"x\":0.125,\"b\":false,\"path\":[\"0101\",\"0102\"],\"no\":[]}\n"
        "{\"rule\":\"victory.check\",\"segment\":4,\"side\":\"blue\"}\n";
    const struct setting *setting = small_world("{}")->setting;
    event_list events = {0};

    assert_ok(events_parse(arena, setting, text, &events, err));
    ck_assert_int_eq(events.at[1]->at, NOWHERE);
    ck_assert_str_eq(events_print(arena, setting, events).data, text);
}

TEST(damaged_events_are_refused)
{
    static const char *const damage[][2] = {
        {"{\"rule\":\"x\"", "event 1: line 1"},
        {"[]", "expected an object"},
        {"{\"side\":\"red\"}", "it has no rule"},
        {"{\"rule\":\"x\",\"side\":\"pink\"}", "there is no side \"pink\""},
        {"{\"rule\":\"x\",\"side\":\"red\",\"segment\":5}", "from 0 to 4"},
        {"{\"rule\":\"x\",\"side\":\"red\",\"n\":{}}", "n: expected a single value"},
    };
    const struct setting *setting = small_world("{}")->setting;

    for (int i = 0; i < COUNT_OF(damage); i++)
        assert_refused(events_parse(arena, setting, damage[i][0], &(event_list){0}, err),
                       damage[i][1]);
}
