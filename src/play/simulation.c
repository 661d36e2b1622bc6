#include "play/simulation.h"

#include "base/text.h"
#include "play/play.h"
#include "staff/bot.h"
#include "world/snapshot.h"

enum { SIMULATION_FORMAT = 1 };

struct tally {
    int *wins; /* by side */
    int draws;
    int unfinished;
    int64_t turns;
    int64_t refused;    /* turns in which a side's bot wrote a line that was no order */
    text_list names;    /* of the rules */
    struct index rules; /* to an int64_t each */
};

static void count_rule(struct tally *tally, const char *rule)
{
    ++*(int64_t *)index_get(&tally->rules, rule);
}

static void count_events(struct tally *tally, event_list events)
{
    EACH (event, events) {
        count_rule(tally, event->rule);
        for (const struct rule_modifier *modifier = rule_modifiers; modifier->rule; modifier++)
            if (text_equal(modifier->event, event->rule))
                EACH (fact, event->facts)
                    if (text_equal(modifier->fact, fact.name))
                        count_rule(tally, modifier->rule);
    }
}

static void count_result(struct tally *tally, const struct world *world)
{
    bool won = false;

    tally->turns += world->turn;
    if (!world_has_ended(world)) {
        tally->unfinished++;
        return;
    }
    EACH (side, world->sides) {
        tally->wins[side->id] += side->result == RESULT_WON;
        won = won || side->result == RESULT_WON;
    }
    tally->draws += !won;
}

static bool play_turn(struct world *world, const struct dice *dice, const char *temper,
                      struct tally *tally, struct error *err)
{
    struct arena *arena = arena_new();
    order_list orders = {0};

    EACH (side, world->sides) {
        struct arena *scratch = arena_new();
        text_list lines =
            bot_orders(scratch, view_build(scratch, world, side->id), (struct spared){0}, temper);
        struct error refusal = {.arena = scratch};

        tally->refused += !play_read_orders(arena, world, side->id, lines, &orders, &refusal);
        arena_free(scratch);
    }

    bool sound = engine_play(world, orders, dice, NULL, err);
    arena_free(arena);
    return sound;
}

/* In an arena of its own, since a world that is played on only grows. */
static struct world *copy_of(const struct world *world, struct error *err)
{
    struct arena *scratch = arena_new();
    struct arena *arena = arena_new();
    struct world *copy = NEW(arena, struct world);

    *copy = (struct world){arena, world->setting, .source = world->source};

    bool copied =
        snapshot_parse(copy, snapshot_print(scratch, world).data, err) && world_arrange(copy, err);

    arena_free(scratch);
    if (!copied)
        arena_free(arena);
    return copied ? copy : NULL;
}

static bool play_game(const struct world *start, const struct simulation *simulation, int game,
                      struct tally *tally, struct error *err)
{
    enum { TURNS_IN_ONE_ARENA = 16 };
    const char *seed = arena_printf(err->arena, "%s %d", simulation->seed, game);
    struct dice dice = {.seed = seed_from_text(seed)};
    struct world *world = copy_of(start, err);
    bool sound = world && engine_begin(world, &dice, err);

    while (sound && world->turn < simulation->turns && !world_has_ended(world)) {
        sound = play_turn(world, &dice, seed, tally, err) ||
                fail_in(err, "game %d, turn %d", game, world->turn + 1);
        count_events(tally, world->events);
        if (sound && simulation->watch)
            simulation->watch(simulation, game, world);
        if (sound && world->turn % TURNS_IN_ONE_ARENA == 0) {
            struct arena *old = world->arena;

            world = copy_of(world, err);
            sound = world;
            arena_free(old);
        }
    }
    if (sound)
        count_result(tally, world);
    if (world)
        arena_free(world->arena);
    return sound;
}

static cJSON *as_json(struct arena *arena, const struct setting *setting, int games,
                      const struct tally *tally)
{
    cJSON *json = json_object(arena);

    json_add_int(json, "format", SIMULATION_FORMAT);
    json_add_int(json, "games", games);

    cJSON *wins = json_add_object(json, "wins");

    for (int side = 0; side < setting->sides.count; side++)
        json_add_int(wins, setting_side_id(setting, side), tally->wins[side]);
    json_add_int(json, "draws", tally->draws);
    json_add_int(json, "unfinished", tally->unfinished);
    json_add_int(json, "turns", tally->turns);
    json_add_int(json, "refused", tally->refused);

    cJSON *rules = json_add_object(json, "rules");

    EACH (rule, tally->names)
        json_add_int(rules, rule, *(int64_t *)index_get(&tally->rules, rule));
    return json;
}

cJSON *simulation_run(struct arena *arena, const struct world *start,
                      const struct simulation *simulation, struct error *err)
{
    struct tally tally = {.wins = arena_array(arena, (size_t)start->sides.count, sizeof(int))};

    tally.names = engine_rule_names(arena, &start->setting->rules);
    EACH (rule, tally.names)
        index_put(arena, &tally.rules, rule, NEW(arena, int64_t));
    for (int game = 1; game <= simulation->games; game++)
        if (!play_game(start, simulation, game, &tally, err))
            return NULL;
    return as_json(arena, start->setting, simulation->games, &tally);
}
