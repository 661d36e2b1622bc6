#include "support/random_game.h"
#include "support/small_game.h"
#include "support/test.h"

#include "store/sql.h"
#include "store/worlds.h"
#include "world/snapshot.h"

#include <string.h>

enum { SEEDS = 6, TURNS = 5 };

static struct store *new_store(void)
{
    struct store *store = store_create(arena, scratch_path("test.db"), err);

    assert_ok(store);
    return store;
}

static void save_turn(struct store *store, struct campaign *campaign, const struct world *world)
{
    struct packed_turn packed = history_pack(arena, world);

    store_begin(store);
    world_save(store, campaign, world);
    history_add(store, campaign->id, &packed, (struct turn_record){0});
    campaign_save(store, campaign);
    assert_ok(store_commit(store, err));
}

static struct campaign *found(struct store *store, const char *name, const struct world *world)
{
    struct campaign *campaign = NEW(arena, struct campaign);

    *campaign = (struct campaign){
        .name = name, .title = "", .seed = {arena_alloc(arena, SEED_BYTES), SEED_BYTES}};
    campaign_add(arena, store, campaign);
    setting_save(store, campaign->id, 0, world);
    save_turn(store, campaign, world);
    return campaign;
}

/* The state, and every side's view with its events. */
static const char *everything(const struct world *world)
{
    struct buffer out = {.arena = arena};

    buffer_add_text(&out, snapshot_print(arena, world).data);
    EACH (side, world->sides)
        json_print(&out, view_json(arena, view_build(arena, world, side->id)), JSON_COMPACT);
    return buffer_text(&out);
}

static struct store *shared_store;

static void try_stored(int seed)
{
    struct world *kept = random_begin(random_scenario(seed), seed);
    struct campaign *campaign = found(shared_store, arena_printf(arena, "c%d", seed), kept);
    text_list history = {0};

    for (int turn = 1; random_goes_on(kept, TURNS); turn++) {
        struct world *loaded = world_load(arena, shared_store, campaign, err);

        assert_ok(loaded);
        random_play(kept, seed);
        random_play(loaded, seed);
        list_add(arena, &history, everything(kept));
        ck_assert_msg(strcmp(everything(loaded), history.at[turn - 1]) == 0, "seed %d, turn %d",
                      seed, turn);
        save_turn(shared_store, campaign, loaded);
    }
    for (int turn = 1; turn <= history.count; turn++) {
        const struct world *past = history_load(arena, shared_store, campaign->id, turn, err);

        assert_ok(past);
        ck_assert_msg(strcmp(everything(past), history.at[turn - 1]) == 0, "seed %d, past turn %d",
                      seed, turn);
    }
}

TEST(a_world_that_goes_through_the_tables_at_every_turn_plays_on_identically)
{
    struct store *store = new_store();

    shared_store = store;
    random_games(SEEDS, try_stored);
    for (const struct table *table = world_tables; table->name; table++)
        ck_assert_msg(
            sql_one_int(store, arena_printf(arena, "SELECT count(*) FROM %s", table->name), NULL),
            "no game put a row in %s", table->name);
    ck_assert(sql_one_int(store, "SELECT count(*) FROM attrition_points", NULL));
}

TEST(only_a_hungry_force_has_a_row_of_attrition_points)
{
    struct store *store = new_store();
    struct world *world = small_world("{}");

    force_named(world, "Z")->attrition = 7;

    struct campaign *campaign = found(store, "c", world);

    ck_assert_str_eq(sql_one_text(arena, store,
                                  "SELECT group_concat(id || attrition) FROM attrition_points",
                                  NULL),
                     "Z7");
    sql_run(store, "INSERT INTO attrition_points (campaign, id, attrition) VALUES (1, 'A', 3)",
            NULL);
    world = world_load(arena, store, campaign, err);
    assert_ok(world);
    ck_assert_int_eq(force_named(world, "A")->attrition, 3);
}

TEST(a_bad_edit_or_a_damaged_record_is_named)
{
    struct store *store = new_store();
    struct campaign *campaign = found(store, "c", small_world("{}"));

    sql_run(store, "UPDATE forces SET supply = 1e300 WHERE id = 'Z'", NULL);
    assert_refused(world_load(arena, store, campaign, err),
                   "the table forces, row Z, column supply");
    sql_run(store, "UPDATE turns SET packed = x'00'", NULL);
    ck_assert(!history_load(arena, store, campaign->id, 0, err));
    assert_refused(store_check(store, err), "damaged");
}
