#include "fog/trial.h"

#include "fog/alibi.h"
#include "support/test.h"

#include "base/text.h"
#include "orders/orders.h"
#include "scenario/generate.h"
#include "scenario/scenario.h"
#include "staff/bot.h"
#include "world/snapshot.h"

#include <string.h>

enum { WIDTH = 22, HEIGHT = 16, MOST_TURNS_BEFORE = 3, MOST_NAMES = 3, SHOWN = 150 };

struct trial {
    struct plan plan;
    int seed;
    struct meddler meddler;
    int secret;
    struct game games[2]; /* as it was, and changed */
    struct tally *tally;
    bool counted;
};

void game_receive(struct game *game, const char *name, struct bytes contents)
{
    contents.data = arena_copy(arena, contents.data, contents.length);
    list_add(arena, &game->received, (struct parcel){name, contents});
}

static struct world *generated_world(const char *ruleset, int seed)
{
    struct wish wish = {4, 24, WIDTH + 8, HEIGHT + 6, ruleset, arena_printf(arena, "%d", seed)};
    struct dice dice = random_dice(seed);
    struct scenario scenario;
    made_files made = {0};
    file_list files = {0};

    assert_ok(scenario_generate(arena, wish, &made, err));
    EACH (file, made)
        list_add(arena, &files, (struct named_file){file.name, bytes_of(file.text)});
    assert_ok(scenario_from_files(arena, files, &scenario, err) &&
              engine_begin(scenario.world, &dice, err));
    return scenario.world;
}

static struct world *random_world(int seed, struct random *random, struct plan plan)
{
    cJSON *scenario = random_scenario_on(seed, WIDTH, HEIGHT);
    cJSON *intel = json_get(json_get(scenario, "rules"), "intel");

    cJSON_DeleteItemFromObjectCaseSensitive(intel, "range");
    json_add_int(intel, "range", 1 + random_below(random, 3));
    if (plan.rail)
        random_add_rail(random, scenario);
    if (plan.armies)
        random_add_armies(random, scenario);
    if (plan.melee)
        random_add_melee(random, scenario);
    return random_begin(scenario, seed);
}

/* Bots know every ruleset's orders, and chance gives the odd ones. */
static text_list lines_for(const struct world *world, int side, int seed)
{
    const struct view *view = view_build(arena, world, side);

    if (view->side->dissolved)
        return (text_list){0};
    if ((seed / 2 + side) % 3 == 0)
        return bot_orders(arena, view, (struct spared){0}, arena_printf(arena, "%d", seed));
    return random_order_lines(view, seed);
}

static text_list without(text_list lines, const char *force)
{
    text_list kept = {0};

    EACH (line, lines)
        if (!strstr(line, force))
            list_add(arena, &kept, line);
    return kept;
}

static text_list idle_lines(const struct side *side)
{
    text_list lines = {0};

    EACH (force, side->forces)
        list_add(arena, &lines,
                 arena_printf(arena, "STANCE \"%s\" %s", force->id, stance_names[force->stance]));
    list_add(arena, &lines, "READY");
    return lines;
}

static text_list usual_lines(const struct trial *trial, int side)
{
    const struct world *world = trial->games[0].world;
    const char *stilled = trial->meddler.stilled;
    const struct force *force = stilled ? index_get(&world->force_named, stilled) : NULL;
    text_list lines = side == trial->meddler.silent ? idle_lines(world->sides.at[side])
                                                    : lines_for(world, side, trial->seed);

    if (force && force->side == side) {
        lines = without(lines, stilled);
        list_add(arena, &lines, arena_printf(arena, "HOLD \"%s\"", stilled));
    }
    return lines;
}

/* A side's orders in the changed world: the usual ones, unless they are the secret. */
static text_list changed_lines(const struct trial *trial, int side, text_list usual)
{
    const struct meddler *meddler = &trial->meddler;
    const struct world *world = trial->games[1].world;
    const struct force *force =
        meddler->reordered ? index_get(&world->force_named, meddler->reordered) : NULL;

    if (side == meddler->silent)
        return (text_list){0};
    if (!force || force->side != side || side == meddler->viewer)
        return usual;

    text_list others = lines_for(world, side, trial->seed + 1);
    text_list lines = without(usual, force->id);

    EACH (line, others)
        if (strstr(line, force->id))
            list_add(arena, &lines, line);
    return lines;
}

static void add_probes_for(text_list *lines, const char *own, const char *name)
{
    static const char *const forms[][3] = {{"MOVE", "", "N"},       {"JOIN", "OWN", "TO"},
                                           {"EMBARK", "OWN", "ON"}, {"LOSSES", "OWN", ""},
                                           {"MOVE", "OWN", "DROP"}, {"MOVE", "OWN", "TO"},
                                           {"SPY", "OWN", "ON"}};

    for (int i = 0; i < COUNT_OF(forms); i++)
        list_add(
            arena, lines,
            *forms[i][1]
                ? arena_printf(arena, "%s \"%s\" %s \"%s\"", forms[i][0], own, forms[i][2], name)
                : arena_printf(arena, "%s \"%s\" %s", forms[i][0], name, forms[i][2]));
}

/* Whether the other world has no force just like this one in name, cell and size. */
static bool stands_out(const struct force *force, const struct world *other)
{
    const struct force *twin = index_get(&other->force_named, force->id);

    return !twin || twin->at != force->at || twin->units.count != force->units.count;
}

/* Orders that name what differs between the worlds, exactly and misspelt, and then anything hidden.
 */
static text_list probes_for(struct trial *trial)
{
    const struct side *viewer = trial->games[0].world->sides.at[trial->meddler.viewer];
    const struct map *map = &trial->games[0].world->setting->map;
    struct random *random = &trial->meddler.random;
    force_list targets = {0};
    text_list lines = {0};

    for (int i = 0; i < 2; i++)
        EACH (force, trial->games[i].world->forces)
            if (targets.count < MOST_NAMES && stands_out(force, trial->games[!i].world))
                list_add(arena, &targets, force);
    EACH (force, trial->games[0].world->forces)
        if (!targets.count && force->side != viewer->id)
            list_add(arena, &targets, force);
    EACH (target, targets) {
        if (!viewer->forces.count)
            break;

        const struct force *own = viewer->forces.at[random_below(random, viewer->forces.count)];

        add_probes_for(&lines, own->id, target->id);
        add_probes_for(&lines, own->id, arena_printf(arena, "%sx", target->id));
        add_probes_for(&lines, own->id, target->units.at[0]->id + random_below(random, 2));
        list_add(arena, &lines,
                 arena_printf(arena, "MOVE \"%s\" TO %s", own->id, map_label(map, target->at)));
        list_add(arena, &lines, arena_printf(arena, "BESIEGE \"%s\"", own->id));
        list_add(arena, &lines,
                 arena_printf(arena, "SPLIT \"%s\" \"%s\" AS %s", own->id, own->units.at[0]->id,
                              target->id));
    }
    EACH (place, trial->games[0].world->setting->places)
        if (place.recruits.count && !random_below(random, 3))
            list_add(arena, &lines,
                     arena_printf(arena, "RECRUIT %s AT %s", place.recruits.at[0]->name, place.id));
    return lines;
}

static const char *excerpt(struct bytes bytes, size_t at)
{
    size_t from = at > SHOWN ? at - SHOWN : 0;

    return arena_copy(arena, bytes.data + from, MIN(bytes.length, at + SHOWN) - from);
}

static const char *difference_in(const struct trial *trial, struct parcel one, struct parcel other)
{
    const struct game *game = &trial->games[0];
    size_t at = 0;

    while (at < MIN(one.contents.length, other.contents.length) &&
           one.contents.data[at] == other.contents.data[at])
        at++;
    if (text_equal(one.name, other.name) && at == one.contents.length &&
        at == other.contents.length)
        return NULL;
    return arena_printf(
        arena, "seed %d, after turn %d, with %s: %s's %s differs at byte %zu:\n%s\n-- and --\n%s",
        trial->seed, game->world->turn, secrets[trial->secret].name,
        setting_side_id(game->world->setting, game->viewer), one.name, at,
        excerpt(one.contents, at), excerpt(other.contents, at));
}

static const char *compare(struct trial *trial)
{
    const struct parcel nothing = {"nothing", bytes_of("")};
    struct game *games = trial->games;

    for (int i = 0; i < MAX(games[0].received.count, games[1].received.count); i++) {
        struct parcel one = i < games[0].received.count ? games[0].received.at[i] : nothing;
        struct parcel other = i < games[1].received.count ? games[1].received.at[i] : nothing;
        const char *difference = difference_in(trial, one, other);

        if (difference)
            return difference;
        trial->tally->bytes += (long long)one.contents.length;
        if (trial->plan.onlooker)
            trial->plan.onlooker(one);
    }
    games[0].received.count = games[1].received.count = 0;
    return NULL;
}

static void give_orders(struct trial *trial)
{
    const struct medium *medium = trial->plan.medium;
    struct game *games = trial->games;
    text_list probes = probes_for(trial);

    for (int side = 0; side < games[0].world->sides.count; side++) {
        text_list lines = usual_lines(trial, side);

        medium->write(&games[0], side, lines);
        medium->write(&games[1], side, changed_lines(trial, side, lines));
    }
    medium->ask(&games[0], probes);
    medium->ask(&games[1], probes);
}

static enum alibi play_both(struct trial *trial)
{
    struct passage passages[2];

    for (int i = 0; i < 2; i++) {
        passages[i].before = saved_and_loaded(trial->games[i].world);
        passages[i].orders = trial->plan.medium->play(&trial->games[i]);
        passages[i].after = trial->games[i].world;
    }
    if (trial->meddler.hermit && is_remote(passages[0], trial->meddler.hermit->at))
        return OUT_OF_SIGHT;
    trial->meddler.hermit = NULL;
    return alibi_for(passages[0], passages[1], trial->meddler.viewer);
}

static bool worlds_differ(const struct trial *trial)
{
    return !text_equal(snapshot_print(arena, trial->games[0].world).data,
                       snapshot_print(arena, trial->games[1].world).data);
}

static void count_turn(struct trial *trial, enum alibi alibi)
{
    trial->tally->turns++;
    trial->tally->same_chit += alibi == SAME_CHIT;
    trial->tally->compared += !trial->counted;
    trial->tally->by_secret[trial->secret] += !trial->counted;
    trial->counted = true;
}

static const char *play_on(struct trial *trial)
{
    const char *difference = NULL;

    for (int turn = 0;
         !difference && turn < trial->plan.turns && !world_has_ended(trial->games[0].world);
         turn++) {
        bool differed = worlds_differ(trial);

        give_orders(trial);
        /* A fresh look may rightly show the change, so what follows it waits for the turn's alibi.
         */
        if (turn || !differed || !trial->plan.medium->looks_afresh)
            difference = compare(trial);
        if (difference)
            break;

        enum alibi alibi = play_both(trial);

        if (alibi == NO_ALIBI)
            break;
        if (differed || worlds_differ(trial) || trial->meddler.silent != NOBODY)
            count_turn(trial, alibi);
        difference = compare(trial);
    }
    return difference;
}

static struct world *world_at_war(struct plan plan, int seed, struct random *random)
{
    struct world *world =
        plan.ruleset ? generated_world(plan.ruleset, seed) : random_world(seed, random, plan);

    for (int left = plan.medium->looks_afresh ? 0 : random_below(random, MOST_TURNS_BEFORE + 1);
         left && !world_has_ended(world); left--)
        random_play(world, seed);
    return world;
}

const char *trial_run(struct plan plan, int seed, struct tally *tally)
{
    struct trial trial = {plan,
                          seed,
                          {.random = {~(uint64_t)seed}, .silent = NOBODY},
                          seed % SECRETS,
                          .tally = tally};
    struct meddler *meddler = &trial.meddler;
    struct world *world = world_at_war(plan, seed / SECRETS + seed, &meddler->random);

    tally->trials++;
    meddler->viewer = random_below(&meddler->random, world->sides.count);
    meddler->world = saved_and_loaded(world);
    if (world_has_ended(world) || world->sides.at[meddler->viewer]->dissolved ||
        !secrets[trial.secret].change(meddler))
        return NULL;
    assert_ok(world_tidy(meddler->world, err));
    if (!same_news(world, meddler->world, meddler->viewer))
        return NULL;
    for (int i = 0; i < 2; i++) {
        trial.games[i] = (struct game){plan.medium, saved_and_loaded(i ? meddler->world : world),
                                       meddler->viewer, seed, .leak = plan.leak};
        plan.medium->open(&trial.games[i]);
    }
    return play_on(&trial);
}
