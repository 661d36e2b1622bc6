/* Past worlds. */
#include "store/worlds.h"

#include "base/zip.h"
#include "store/sql.h"
#include "world/snapshot.h"

static struct bytes pack_into(struct arena *arena, struct arena *scratch, struct bytes plain)
{
    struct bytes packed = zip_pack(scratch, plain);

    packed.data = arena_copy(arena, packed.data, packed.length);
    arena_free(scratch);
    return packed;
}

static void pack_events(struct arena *arena, struct packed_turn *packed, const struct world *world,
                        const char *witness, event_list events)
{
    if (!events.count)
        return;

    struct arena *scratch = arena_new();

    list_add(arena, &packed->sides, witness);
    list_add(arena, &packed->events,
             pack_into(arena, scratch, events_print(scratch, world->setting, events)));
}

struct packed_turn history_pack(struct arena *arena, const struct world *world)
{
    struct arena *scratch = arena_new();
    struct packed_turn packed = {.turn = world->turn};
    event_list unwitnessed = {0};

    packed.snapshot = pack_into(arena, scratch, snapshot_print(scratch, world));
    EACH (event, world->events)
        if (event->side == NOBODY)
            list_add(arena, &unwitnessed, event);
    pack_events(arena, &packed, world, "", unwitnessed);
    EACH (side, world->sides)
        pack_events(arena, &packed, world, setting_side_id(world->setting, side->id), side->events);
    return packed;
}

void history_add(struct store *store, row_id campaign, const struct packed_turn *packed,
                 struct turn_record record)
{
    sql_run(
        store,
        "INSERT INTO turns (campaign, turn, closed, ran, next_deadline, revised, senders, version, "
        "packed) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        WITH(INT(campaign), INT(packed->turn), INT(record.closed), INT(record.ran),
             OPT(record.next_deadline), INT(record.revised), INT(record.senders),
             TEXT(record.version ? record.version : PACKAGE_VERSION), BLOB(packed->snapshot)));
    for (int i = 0; i < packed->sides.count; i++)
        sql_run(store, "INSERT INTO events (campaign, turn, side, packed) VALUES (?, ?, ?, ?)",
                WITH(INT(campaign), INT(packed->turn), TEXT(packed->sides.at[i]),
                     BLOB(packed->events.at[i])));
}

struct turn_record history_record(struct store *store, row_id campaign, int turn)
{
    struct query query = sql_query(store,
                                   "SELECT closed, ran, next_deadline, revised, senders FROM turns "
                                   "WHERE campaign = ? AND turn = ?",
                                   WITH(INT(campaign), INT(turn)));
    struct turn_record record = {0};

    while (sql_next(&query)) {
        record.closed = sql_int(&query);
        record.ran = sql_int(&query);
        record.next_deadline = sql_int(&query);
        record.revised = sql_int(&query);
        record.senders = (int)sql_int(&query);
    }
    return record;
}

const char *history_version(struct arena *arena, struct store *store, row_id campaign, int turn)
{
    return sql_one_text(arena, store, "SELECT version FROM turns WHERE campaign = ? AND turn = ?",
                        WITH(INT(campaign), INT(turn)));
}

int64_t history_size(struct store *store, row_id campaign)
{
    return sql_one_int(store,
                       "SELECT (SELECT total(length(packed)) FROM turns WHERE campaign = ?1) + "
                       "(SELECT total(length(packed)) FROM events WHERE campaign = ?1)",
                       WITH(INT(campaign)));
}

void history_set_deadline(struct store *store, row_id campaign, int turn, time_t deadline)
{
    sql_run(store, "UPDATE turns SET next_deadline = ? WHERE campaign = ? AND turn = ?",
            WITH(OPT(deadline), INT(campaign), INT(turn)));
}

static bool load_events(struct store *store, row_id campaign, struct world *world,
                        struct error *err)
{
    struct arena *arena = world->arena;
    struct query query =
        sql_query(store, "SELECT packed FROM events WHERE campaign = ? AND turn = ? ORDER BY side",
                  WITH(INT(campaign), INT(world->turn)));
    bool sound = true;

    while (sound && sql_next(&query)) {
        struct bytes plain;

        sound = zip_unpack(arena, sql_blob(arena, &query), &plain, err) &&
                events_parse(arena, world->setting, plain.data, &world->events, err);
    }
    sql_stop(&query);
    return sound;
}

struct world *history_load(struct arena *arena, struct store *store, row_id campaign, int turn,
                           struct error *err)
{
    struct world *world = setting_load(arena, store, campaign, turn, err);

    if (!world)
        return NULL;

    struct bytes snapshot =
        sql_one_packed(arena, store, "SELECT packed FROM turns WHERE campaign = ? AND turn = ?",
                       WITH(INT(campaign), INT(turn)));

    if (!snapshot_parse(world, snapshot.data, err) || !load_events(store, campaign, world, err) ||
        !world_arrange(world, err))
        return fail_null_in(err, "the record of turn %d", turn);
    return world;
}

void history_drop_from(struct store *store, row_id campaign, int turn)
{
    sql_run(store, "DELETE FROM turns WHERE campaign = ? AND turn >= ?",
            WITH(INT(campaign), INT(turn)));
    sql_run(store, "DELETE FROM orders WHERE campaign = ? AND turn > ?",
            WITH(INT(campaign), INT(turn)));
}

int history_horizon(struct store *store, row_id campaign)
{
    return (int)sql_one_int(store,
                            "SELECT max(turn) FROM (SELECT turn FROM salts WHERE campaign = ?1 "
                            "UNION ALL SELECT turn FROM edits WHERE campaign = ?1)",
                            WITH(INT(campaign)));
}

const char *salt_get(struct arena *arena, struct store *store, row_id campaign, int turn)
{
    return sql_one_text(arena, store, "SELECT salt FROM salts WHERE campaign = ? AND turn = ?",
                        WITH(INT(campaign), INT(turn)));
}

void salt_set(struct store *store, row_id campaign, int turn, const char *salt)
{
    sql_run(store, "INSERT OR REPLACE INTO salts (campaign, turn, salt) VALUES (?, ?, ?)",
            WITH(INT(campaign), INT(turn), TEXT(salt)));
}
