/*
 * What can arise in a scenario. Only the setting is asked, so that a missing rule says nothing of
 * anybody's forces: wherever the rules have ships and the map has water, there may be fleets.
 */
#include "report/rulebook_data.h"

struct scope {
    bool arms[ARMS];
    bool halves;
    bool missiles;
    bool men;
    bool immobile;
    bool roads;
    bool rivers;
    bool water;
    bool straits;
    bool recruits;
};

static void survey_units(const struct rules *rules, struct scope *scope)
{
    EACH (type, rules->units) {
        scope->arms[type.arm] = true;
        scope->halves |= type.weight == WEIGHT_HEAVY;
        scope->missiles |= type.missile;
        scope->men |= type.men > 0;
        scope->immobile |= !type.speed && type.arm != ARM_TRAIN;
    }
}

/* It also marks each terrain that the map uses. */
static void survey_map(const struct book *book, struct scope *scope, cJSON *terrains)
{
    const struct map *map = &book->setting->map;
    bool *used = arena_array(book->arena, (size_t)book->rules->terrain.count, sizeof *used);
    cJSON *terrain;

    for (int i = 0; i < grid_size(&map->grid); i++) {
        const struct cell *cell = &map->cells[i];

        used[cell->terrain - book->rules->terrain.at] = true;
        scope->roads |= cell->road;
        scope->rivers |= cell->rivers || cell->waterways;
        scope->water |= map_floats(map, i);
        scope->straits |= is_navigable(cell->terrain) && !cell->terrain->impassable;
    }
    cJSON_ArrayForEach (terrain, terrains)
        json_add_bool(terrain, "on_map", *used++);
    EACH (place, book->setting->places)
        scope->recruits |= place.recruits.count && place.levy;
}

/* Gives whether the section is left. `parent` may be null itself. */
static bool keep_if(cJSON *parent, const char *key, bool arises)
{
    const cJSON *section = json_get(parent, key);

    if (section && !arises) {
        cJSON_DeleteItemFromObjectCaseSensitive(parent, key);
        json_add_text(parent, key, NULL);
    }
    return arises && section && !cJSON_IsNull(section) && !cJSON_IsFalse(section);
}

static void narrow_moving(const struct book *book, const struct scope *scope, cJSON *data)
{
    const struct setting *setting = book->setting;
    cJSON *has = json_get(data, "has");
    cJSON *move = json_get(data, "move");
    bool battles = keep_if(data, "battle", book->rules->battle.system != BATTLE_NONE);
    bool fleets = keep_if(move, "sea", scope->water && scope->arms[ARM_SHIP]);

    json_add_bool(has, "foraging",
                  keep_if(data, "supply", book->rules->supply.system == SUPPLY_FORAGE));
    keep_if(data, "lines", rules_have_lines(book->rules));
    keep_if(data, "field", rules_have_field(book->rules));
    json_add_bool(has, "melee", keep_if(data, "melee", rules_have_melee(book->rules)));
    keep_if(json_get(data, "field"), "fire", !rules_have_melee(book->rules));
    keep_if(json_get(data, "field"), "close", !rules_have_melee(book->rules));
    keep_if(data, "presets", battles);
    json_add_bool(has, "odds",
                  book->rules->battle.table.count && (fleets || !rules_have_field(book->rules)));
    keep_if(move, "river", scope->rivers);
    keep_if(move, "diagonal", setting->map.grid.shape == GRID_SQUARE);
    keep_if(move, "train", scope->arms[ARM_TRAIN]);
    keep_if(move, "overrun", battles);
    keep_if(move, "intercept", battles);
    keep_if(move, "evade", battles);
    keep_if(move, "leader", scope->arms[ARM_HQ]);
    keep_if(json_get(move, "leader"), "sailing", scope->water && setting->ports);
    keep_if(json_get(data, "battle"), "leader", scope->arms[ARM_HQ]);
    json_add_bool(has, "sea_supply",
                  keep_if(json_get(data, "supply"), "ports", setting->ports) || fleets);
    json_add_bool(has, "sailing",
                  fleets || (scope->arms[ARM_HQ] && scope->water && setting->ports &&
                             book->rules->move.leader.sailing));
}

/* After narrow_moving, which settles whether there can be fleets and rivers. */
static void narrow_transport(const struct book *book, const struct scope *scope, cJSON *data)
{
    const struct map *map = &book->setting->map;
    cJSON *has = json_get(data, "has");
    cJSON *river = json_get(json_get(data, "move"), "river");
    bool fleets = cJSON_IsObject(json_get(json_get(data, "move"), "sea"));
    bool rail = keep_if(data, "rail", map->track.count);
    bool sailing = keep_if(river, "sail", fleets);
    bool pontoons = keep_if(river, "pontoon", scope->arms[ARM_ENGINEER]);
    bool gunnery = keep_if(data, "naval", fleets);

    keep_if(data, "spaces", rail || fleets);
    json_add_bool(has, "fleets", fleets);
    json_add_bool(has, "waterways", map->has_waterways);
    json_add_bool(has, "gunnery", gunnery);
    if (gunnery && rules_have_field(book->rules))
        cJSON_DeleteItemFromObjectCaseSensitive(has, "odds");
    json_add_bool(has, "transport", rail || sailing || pontoons || gunnery);
}

static void narrow_ruling(const struct book *book, const struct scope *scope, cJSON *data)
{
    const struct setting *setting = book->setting;
    const struct track_rules *tracks = book->rules->morale.tracks;
    cJSON *has = json_get(data, "has");
    cJSON *city = json_get(data, "city");
    bool places = setting->places.count;
    bool recruits =
        keep_if(data, "money", setting->money || book->rules->money.industry) && scope->recruits;
    bool occupation = keep_if(city, "occupation", places);
    bool summonses = keep_if(city, "summons", places);
    bool sieges = keep_if(city, "siege", places);

    keep_if(city, "pillage", (places && setting->money) || setting->regions.count);
    keep_if(json_get(data, "money"), "refit", scope->halves && scope->recruits);
    keep_if(json_get(data, "morale"), "donative", setting->money);
    json_add_bool(has, "recruits", recruits);
    json_add_bool(has, "conquest", occupation || summonses || sieges);
    json_add_bool(has, "fading", tracks[POLITICAL].fade_after || tracks[MILITARY].fade_after);
}

/* After narrow_moving, which settles whether there are battles. */
static void narrow_armies(const struct book *book, const struct scope *scope, cJSON *data)
{
    const struct rules *rules = book->rules;
    cJSON *has = json_get(data, "has");

    keep_if(json_get(data, "battle"), "breach", scope->arms[ARM_FORTIFICATION]);
    if (rules->battle.meeting.range)
        keep_if(json_get(data, "move"), "intercept", cJSON_IsTrue(json_get(has, "fleets")));
    json_add_bool(has, "armies",
                  rules_have_armies(rules) || rules->armies.drop || rules->operations.most);
    json_add_bool(has, "markers_each_turn", rules->operations.every == 1);
    json_add_bool(has, "classes", rules->recon.die || rules->demoralization.die);
    json_add_bool(has, "identified", rules->armies.conceal || rules->recon.die);
}

void book_add_scope(const struct book *book, cJSON *data)
{
    const struct setting *setting = book->setting;
    cJSON *has = json_add_object(data, "has");
    struct scope scope = {0};

    survey_units(book->rules, &scope);
    survey_map(book, &scope, json_get(data, "terrain"));
    for (int arm = 0; arm < COUNT_OF(scope.arms); arm++)
        json_add_bool(has, arm_names[arm], scope.arms[arm]);
    json_add_bool(has, "halves", scope.halves);
    json_add_bool(has, "missiles", scope.missiles);
    json_add_bool(has, "men", scope.men);
    json_add_bool(has, "immobile", scope.immobile);
    json_add_bool(has, "roads", scope.roads);
    json_add_bool(has, "rivers", scope.rivers);
    json_add_bool(has, "crossings", scope.rivers || scope.water);
    json_add_bool(has, "straits", scope.straits);
    json_add_bool(has, "places", setting->places.count);
    json_add_bool(has, "ports", setting->ports);
    json_add_bool(has, "regions", setting->regions.count);
    json_add_bool(has, "land", setting->places.count || setting->regions.count);
    json_add_bool(has, "money", setting->money);
    json_add_bool(has, "meals", book->rules->supply.meals.count);
    json_add_bool(has, "conditions", setting->victory.conditions.count);
    narrow_moving(book, &scope, data);
    narrow_transport(book, &scope, data);
    narrow_ruling(book, &scope, data);
    narrow_armies(book, &scope, data);
}
