/* What is true of the world after every segment and turn of a generated game. */
#include "support/test.h"

#include "support/random_game.h"

#include "base/text.h"
#include "world/army.h"

#include <string.h>

enum { GAMES = 30, TURNS = 6 };

struct game {
    int seed;
    const struct world *world;
};

/* Check's own assertions are too slow to make by the million. */
#define demand(game, truth, subject) ((truth) ? (void)0 : broken(game, #truth, subject))

static void broken(const struct game *game, const char *truth, const char *subject)
{
    ck_abort_msg("seed %d, turn %d, %s: not so that %s", game->seed, game->world->turn, subject,
                 truth);
}

static bool is_afloat(const struct world *world, const struct force *force)
{
    return force_is_fleet(force) || world->setting->map.cells[force->at].terrain->impassable;
}

static void check_ground(const struct game *game, const struct force *force)
{
    const struct setting *setting = game->world->setting;
    bool fleet = force_is_fleet(force);

    EACH (unit, force->units)
        demand(game, unit_is_leader(unit) || unit_is_ship(unit) == fleet, unit->id);
    demand(game,
           force->aboard || map_can_stand(&setting->map, force->at,
                                          force_gait(&setting->rules.move, force).element),
           force->id);
    demand(game, force->supply >= 0 && force->attrition >= 0 && force->banked >= 0, force->id);
}

static void check_berths(const struct game *game, const struct force *force)
{
    const struct world *world = game->world;
    const struct force *fleet =
        force->aboard ? index_get(&world->force_named, force->aboard) : NULL;
    fixed cargo = 0;

    EACH (other, world->sides.at[force->side]->forces)
        if (text_equal(other->aboard, force->id))
            cargo += force_bulk(&world->setting->rules, other);
    demand(game, cargo <= force_hold(force), force->id);
    if (!force->aboard)
        return;
    demand(game, fleet && force_is_fleet(fleet), force->id);
    demand(game, fleet && fleet->at == force->at && fleet->side == force->side, force->id);
    demand(game, !force_is_fleet(force) && !force->route.count && !force->within, force->id);
}

static void check_company(const struct game *game, const struct force *force, bool after_battles)
{
    const struct world *world = game->world;
    const struct side *side = world->sides.at[force->side];
    const struct place *place = world->setting->map.cells[force->at].place;
    bool threatened = false;

    EACH (other, world->forces)
        threatened = threatened || (other->at == force->at && !other->arrives && !other->aboard &&
                                    !other->within && side_standing(side, other->side) == HOSTILE &&
                                    is_afloat(world, other) == is_afloat(world, force));
    bool on_a_field = rules_have_field(&world->setting->rules) && !is_afloat(world, force);

    demand(game, !force->besieged || force->within || on_a_field, force->id);
    if (force->within)
        demand(game,
               threatened && !force_is_fleet(force) && place &&
                   side_standing(side, world_holding(world, place)->owner) == ALLIED,
               force->id);
    else if (after_battles && !force->aboard && !on_a_field)
        demand(game, !threatened || !force_seeks_battle(force) || force_has_fortification(force),
               force->id);
}

static void check_spots(const struct game *game, const struct force *force)
{
    EACH (unit, force->units) {
        bool absent = force->aboard || force->within || unit->status == STATUS_SHATTERED;

        demand(game, !(absent && unit->spot) && (unit->spot || !unit->besieged), unit->id);
        demand(game, unit->men > 0 || !unit->type->men, unit->id);
        EACH (other, game->world->forces)
            for (int i = 0; unit->spot && other->at == force->at && i < other->units.count; i++)
                demand(game, other->side == force->side || other->units.at[i]->spot != unit->spot,
                       unit->id);
    }
}

static void check_forces(const struct game *game, bool after_battles)
{
    EACH (side, game->world->sides) {
        EACH (force, side->forces) {
            check_ground(game, force);
            check_berths(game, force);
            check_spots(game, force);
            demand(game, army_check(&game->world->setting->rules, force, err), err->text);
            check_company(game, force, after_battles);
        }
    }
}

static void check_segment(void *game, const struct world *world)
{
    (void)world;
    check_forces(game, true);
}

static fixed amount_of(const struct event *event, const char *name)
{
    EACH (fact, event->facts)
        if (text_equal(fact.name, name))
            return fact.value.type == VALUE_WHOLE ? fixed_of(fact.value.number) : fact.value.number;
    return 0;
}

static void check_accounts(const struct game *game, const struct side *side, struct side before)
{
    const char *id = setting_side_id(game->world->setting, side->id);
    fixed treasury = before.treasury;
    fixed recruits = fixed_of(before.recruits);

    EACH (event, side->events) {
        if (!text_starts(event->rule, "move.") && !event_fact(event, "path"))
            treasury +=
                amount_of(event, "taxes") + amount_of(event, "loot") - amount_of(event, "cost");
        if (text_equal(event->rule, "unit.recruit"))
            recruits += amount_of(event, "count");
    }
    demand(game, side->treasury == treasury && treasury >= 0, id);
    demand(game, fixed_of(side->recruits) == recruits, id);
    EACH (holding, side->holdings)
        demand(game, holding->levied <= holding->place->levy, holding->place->id);
}

/*
 * world_arrange has seen to it that no two are the same. Every generated id has its side's in it.
 */
static void check_ids(const struct game *game, const struct side *side)
{
    const char *id = setting_side_id(game->world->setting, side->id);
    const char *prefix = arena_printf(arena, "%s-", id);
    struct index typed = {0};
    int number;

    EACH (force, side->forces) {
        const char *key = text_fold(arena, force->id);

        demand(game, strstr(force->id, id) && !index_get(&typed, key), force->id);
        index_put(arena, &typed, key, force);
        EACH (unit, force->units)
            demand(game,
                   text_starts(unit->id, prefix)
                       ? text_to_int(strrchr(unit->id, '-') + 1, 1, side->recruits, &number)
                       : text_starts(unit->id, id),
                   unit->id);
    }
}

/* Names cross only by the rules that identify units, and only spies see inside an army. */
static void strike_out_identified(const struct game *game, const struct side *side, cJSON *view)
{
    cJSON *event;

    EACH (known, side->identified) {
        demand(game, (known->source == FROM_SPIES) == (known->army != NULL), known->id);
        demand(game, known->source != FROM_SIGHT || known->type->arm == ARM_HQ, known->id);
        demand(game, known->source != FROM_SCREEN || known->type->arm == ARM_CAVALRY, known->id);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(view, "identified");
    cJSON_ArrayForEach (event, json_get(view, "events"))
        if (text_equal(json_get_text(event, "rule"), "intel.operation"))
            cJSON_DeleteItemFromObjectCaseSensitive(event, "army");
}

static void check_secrecy(const struct game *game, const struct side *side)
{
    static const char *const marks[][2] = {{"", " army"}, {"", " fleet"}, {"", "-"}, {" of ", ""}};
    const struct world *world = game->world;
    cJSON *json = view_json(arena, view_build(arena, world, side->id));

    strike_out_identified(game, side, json);

    const char *view = json_text(arena, json, JSON_COMPACT);

    EACH (other, world->sides) {
        for (int i = 0; other != side && i < COUNT_OF(marks); i++) {
            const char *mark =
                arena_printf(arena, "%s%s%s", marks[i][0],
                             setting_side_id(world->setting, other->id), marks[i][1]);

            demand(game, !strstr(view, mark), mark);
        }
    }
}

static void try_game(int seed)
{
    struct world *world = random_begin(random_scenario(seed), seed);
    struct game game = {seed, world};
    struct dice dice = random_dice(seed);
    struct side *before = arena_array(arena, (size_t)world->sides.count, sizeof *before);

    while (random_goes_on(world, TURNS)) {
        EACH (side, world->sides)
            before[side->id] = *side;
        if (!engine_play(world, random_orders(world, seed), &dice,
                         &(struct onlooker){check_segment, &game}, err))
            broken(&game, "it plays", err->text);
        check_forces(&game, false);
        EACH (side, world->sides) {
            check_accounts(&game, side, before[side->id]);
            check_ids(&game, side);
            check_secrecy(&game, side);
        }
    }
}

TEST(forces_berths_treasuries_ids_and_secrets_stay_sound)
{
    random_games(GAMES, try_game);
}
