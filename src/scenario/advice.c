/* What is allowed in a scenario, but is more likely a slip than a design. */
#include "scenario/scenario.h"

#include "base/shipped.h"
#include "base/text.h"

enum { MOST_OF_A_KIND = 5 };

struct advisor {
    struct arena *arena;
    const struct world *world;
    const struct setting *setting;
    bool has_water;
    text_list warnings;
    int count; /* of the kind at hand */
};

#define warn(advisor, ...)                                                                         \
    do {                                                                                           \
        if ((advisor)->count++ < MOST_OF_A_KIND)                                                   \
            list_add((advisor)->arena, &(advisor)->warnings,                                       \
                     arena_printf((advisor)->arena, __VA_ARGS__));                                 \
    } while (0)

static bool touches_water(const struct map *map, int cell)
{
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        int next = grid_neighbour(&map->grid, cell, direction);

        if (next != NOWHERE && is_navigable(map->cells[next].terrain))
            return true;
    }
    return map_floats(map, cell);
}

static void dry_ports(struct advisor *advisor)
{
    EACH (place, advisor->setting->places)
        if (place.port && advisor->has_water && !touches_water(&advisor->setting->map, place.at))
            warn(advisor, "%s is a port, but touches no navigable water", place.id);
}

static void places_out_of_reach(struct advisor *advisor)
{
    EACH (place, advisor->setting->places) {
        const struct terrain *terrain = advisor->setting->map.cells[place.at].terrain;

        if (terrain->impassable)
            warn(advisor, "%s stands on %s, which no troops can enter", place.id, terrain->name);
    }
}

static void idle_recruiters(struct advisor *advisor)
{
    EACH (place, advisor->setting->places) {
        if (place.recruits.count && !advisor->setting->money &&
            !advisor->setting->rules.money.industry)
            warn(advisor, "%s recruits, but there is no money; give a \"treasury\" or a \"tax\"",
                 place.id);
        if (place.recruits.count && !place.levy)
            warn(advisor, "%s recruits, but has no \"levy\"", place.id);
        if (place.levy && !place.recruits.count)
            warn(advisor, "%s has a levy, but no \"recruits\"", place.id);
    }
}

static void inland_shipyards(struct advisor *advisor)
{
    EACH (place, advisor->setting->places) {
        const struct unit_type *ship = NULL;

        EACH (type, place.recruits)
            ship = type->arm == ARM_SHIP ? type : ship;
        if (ship && !(place.port && touches_water(&advisor->setting->map, place.at)))
            warn(advisor, "%s recruits %s, a ship, but is no port on navigable water", place.id,
                 ship->name);
    }
}

static void untended_regions(struct advisor *advisor)
{
    EACH (region, advisor->setting->regions)
        if (region.tax && !region.places.count)
            warn(advisor, "%s has a tax but no place, so %s", region.id,
                 region.first_owner == NOBODY ? "nobody is paid" : "its owner can never lose it");
}

static void idle_track(struct advisor *advisor)
{
    if (advisor->setting->map.track.count && !advisor->setting->rules.rail.speed)
        warn(advisor, "the map has railways, but the rules have no \"rail\", so nobody can ride");
}

static void unknown_colours(struct advisor *advisor)
{
    struct arena *arena = advisor->arena;
    const cJSON *palette =
        json_parse(arena, shipped_text("etc/palette.json"), &(struct error){.arena = arena});
    const cJSON *swatch;
    struct index known = {0};
    text_list names = {0};

    cJSON_ArrayForEach (swatch, json_get(palette, "sides")) {
        list_add(arena, &names, json_get_text(swatch, "name"));
        index_put(arena, &known, json_get_text(swatch, "name"), swatch);
    }
    EACH (banner, advisor->setting->sides)
        if (banner.colour && !index_get(&known, text_fold(arena, banner.colour)))
            warn(advisor, "the colour of %s is not one that maps have%s", banner.id,
                 text_suggest(arena, banner.colour, names));
}

static void empty_sides(struct advisor *advisor)
{
    EACH (side, advisor->world->sides)
        if (!side->forces.count && !side->awaited.count && !side->holdings.count)
            warn(advisor, "the side %s has no force and no place",
                 setting_side_id(advisor->setting, side->id));
}

static void late_arrivals(struct advisor *advisor)
{
    int last = advisor->setting->victory.last_turn;

    EACH (force, advisor->world->forces)
        if (last && force->arrives > last)
            warn(advisor, "%s arrives in turn %d, but the last turn is %d", force->id,
                 force->arrives, last);
}

text_list scenario_warnings(struct arena *arena, const struct scenario *scenario)
{
    static void (*const kinds[])(struct advisor *) = {
        dry_ports,   places_out_of_reach, idle_recruiters, inland_shipyards, untended_regions,
        empty_sides, late_arrivals,       idle_track,      unknown_colours};
    struct advisor advisor = {arena, scenario->world, .setting = scenario->world->setting};
    const struct map *map = &advisor.setting->map;

    for (int cell = 0; cell < grid_size(&map->grid); cell++)
        advisor.has_water = advisor.has_water || is_navigable(map->cells[cell].terrain);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        advisor.count = 0;
        kinds[i](&advisor);
        if (advisor.count > MOST_OF_A_KIND)
            list_add(arena, &advisor.warnings,
                     arena_printf(arena, "and %d more like these", advisor.count - MOST_OF_A_KIND));
    }
    return advisor.warnings;
}
