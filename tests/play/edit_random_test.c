#include "support/test.h"

#include "play/editing.h"
#include "support/random_game.h"

#include "base/text.h"
#include "world/snapshot.h"

enum { GAMES = 8, TURNS = 5, EDITS_A_TURN = 12 };

static const char *random_value(struct random *random, const struct field *field)
{
    static const char *const numbers[] = {"0", "1", "3", "+2", "-1", "40", "1000000", "NONE"};
    const struct setting *setting = world->setting;
    int choices = 0;

    switch (field->type) {
    case FIELD_BOOL:
        return random_below(random, 2) ? "yes" : "no";
    case FIELD_CHOICE:
        while (field->choices[choices])
            choices++;
        return field->choices[random_below(random, MAX(1, choices))];
    case FIELD_CELL:
        return map_label(&setting->map, random_below(random, grid_size(&setting->map.grid)));
    case FIELD_SIDE:
        return setting_side_id(setting, random_below(random, setting->sides.count));
    case FIELD_UNIT_TYPE:
        return setting->rules.units.at[random_below(random, setting->rules.units.count)].name;
    case FIELD_NAME:
        return arena_printf(arena, "%s%s",
                            world->forces.at[random_below(random, world->forces.count)]->id,
                            text_equal(field->name, "id") ? " bis" : "");
    default:
        return PICK(random, numbers);
    }
}

static const char *random_key(struct random *random, const struct record *record)
{
    int count = 1;

    while (record->fields[count].name)
        count++;

    /* The first few keys are those with the most consequences. */
    const struct field *field =
        &record->fields[random_below(random, random_below(random, 2) ? count : 3)];

    return arena_printf(arena, "%s %s", field->name, random_value(random, field));
}

/* Any part of the ruleset is removed, or given a value that might suit it. */
static const char *random_rule(struct random *random)
{
    static const char *const values[] = {"0", "1", "2", "7", "NONE", "true", "ship", "hq", "heavy"};
    const cJSON *json = json_get(json_parse(arena, world->source, err), "rules");
    const char *path = "";

    for (int depth = 0; json->child && (depth < 2 || random_below(random, 3)); depth++) {
        int index = random_below(random, cJSON_GetArraySize(json));

        json = cJSON_GetArrayItem(json, index);
        path = json->string ? json_path(arena, path, json->string)
                            : json_path_index(arena, path, index);
    }
    return arena_printf(arena, "RULE %s %s", path, json->child ? "NONE" : PICK(random, values));
}

static const char *random_line(struct random *random)
{
    const char *name = world->forces.at[random_below(random, world->forces.count)]->id;
    const char *unit = world->units.at[random_below(random, world->units.count)]->id;
    const char *place = world->holdings.at[random_below(random, world->holdings.count)]->place->id;
    const char *side = random_value(random, record_field(&force_record, "side"));
    const char *other = random_value(random, record_field(&force_record, "side"));
    const char *cell = random_value(random, record_field(&force_record, "at"));
    const char *type = random_value(random, record_field(&unit_record, "type"));
    const char *lines[17];
    int count = 0;

    lines[count++] = arena_printf(arena, "FORCE %s %s", name, random_key(random, &force_record));
    lines[count++] = arena_printf(arena, "FORCE %s at %s", name, place);
    lines[count++] = arena_printf(arena, "FORCE %s REMOVE", name);
    lines[count++] = arena_printf(arena, "FORCE %s ADD %s", name, type);
    lines[count++] = arena_printf(arena, "NEW FORCE New %s %s %s 2 %s", cell, side, cell, type);
    lines[count++] = arena_printf(arena, "UNIT %s %s", unit, random_key(random, &unit_record));
    lines[count++] = arena_printf(arena, "UNIT %s REMOVE", unit);
    lines[count++] = arena_printf(arena, "DEPOT %s %s 50", cell, side);
    lines[count++] = arena_printf(arena, "PLACE %s %s", place, random_key(random, &holding_record));
    lines[count++] = arena_printf(arena, "SIDE %s %s", side, random_key(random, &side_record));
    lines[count++] = arena_printf(arena, "RELATION %s %s %s", side, other,
                                  standing_names[random_below(random, 3)]);
    lines[count++] = arena_printf(arena, "FORCE %s aboard %s", name,
                                  random_value(random, record_field(&force_record, "aboard")));
    lines[count++] = arena_printf(arena, "TRACK %s WRECK", cell);
    lines[count++] = arena_printf(arena, "FORT %s 7-7 N %s 1", cell, side);
    while (count < COUNT_OF(lines))
        lines[count++] = random_rule(random);
    return PICK(random, lines);
}

/* What tests/engine/invariants_test.c demands of a force between turns. */
static bool is_sound(const struct force *force)
{
    const struct setting *setting = world->setting;
    const struct side *side = world->sides.at[force->side];
    const struct place *place = setting->map.cells[force->at].place;
    const struct force *fleet =
        force->aboard ? index_get(&world->force_named, force->aboard) : NULL;
    bool threatened = false;
    fixed cargo = 0;

    EACH (unit, force->units)
        if (!unit_is_leader(unit) && unit_is_ship(unit) != force_is_fleet(force))
            return false;
    EACH (other, world->forces) {
        if (text_equal(other->aboard, force->id))
            cargo += force_bulk(&setting->rules, other);
        threatened |= other->at == force->at && !other->arrives && !other->aboard &&
                      !other->within && side_standing(side, other->side) == HOSTILE;
    }
    if (cargo > force_hold(force) || force->supply < 0 ||
        (force->besieged && !force->within && !rules_have_field(&setting->rules)))
        return false;
    if (force->aboard)
        return fleet && force_is_fleet(fleet) && fleet->at == force->at &&
               fleet->side == force->side && !force_is_fleet(force) && !force->route.count &&
               !force->within;
    return map_can_stand(&setting->map, force->at,
                         force_gait(&setting->rules.move, force).element) &&
           (!force->within || (threatened && !force_is_fleet(force) && place &&
                               side_standing(side, world_holding(world, place)->owner) == ALLIED));
}

static void check_world(int seed, const char *after)
{
    EACH (force, world->forces)
        if (!is_sound(force))
            ck_abort_msg("seed %d, turn %d: %s is unsound after %s", seed, world->turn, force->id,
                         after);
}

static void edit_at_random(struct random *random, int seed)
{
    const char *line = random_line(random);
    struct world *before = world;

    if (!try_line(line))
        return;
    check_world(seed, line);

    const char *result = state_of(world);

    /* A replay starts from the stored world, and an edit's result is stored. */
    world = saved_and_loaded(before);
    edited(line);
    ck_assert_msg(text_equal(result, state_of(saved_and_loaded(world))), "seed %d: %s", seed, line);
}

static void edit_and_play(int seed)
{
    struct random random = {(uint64_t)seed};

    game_seed = seed;
    world = random_begin(random_scenario(seed), seed);
    while (random_goes_on(world, TURNS)) {
        for (int i = 0; i < EDITS_A_TURN && world->forces.count; i++)
            edit_at_random(&random, seed);
        random_play(world, seed);
        check_world(seed, "the turn");
        assert_ok(report_for(world->turn % world->sides.count));
    }
}

TEST(random_games_go_on_after_random_edits)
{
    random_games(GAMES, edit_and_play);
}

/* A new look may break a tie between two strangers in one cell the other way. */
static const char *all_but_sightings(void)
{
    struct world blind = *world;

    blind.sightings.count = 0;
    return snapshot_print(arena, &blind).data;
}

static void edit_nothing(int seed)
{
    game_seed = seed;
    world = random_begin(random_scenario(seed), seed);
    while (random_goes_on(world, TURNS)) {
        random_play(world, seed);

        const char *before = all_but_sightings();

        edited("RULE title Another");
        ck_assert_msg(text_equal(before, all_but_sightings()), "seed %d, turn %d", seed,
                      world->turn);
    }
}

TEST(mending_leaves_a_sound_world_alone)
{
    random_games(GAMES, edit_nothing);
}
