/* A beaten army: how it leaves the cell, how far it flees, and how long it rests. */
#include "engine/rally/scene.h"

#include "engine/units/units.h"
#include "world/brigade.h"
#include "world/search.h"

enum { WEEKS_IN_MONTH = 4 };

/* The way to the nearest place of its side's, as its side knows them. False if there is none. */
static bool route_home(const struct scene *scene, const struct marcher *marcher, step_list *route)
{
    struct turn *turn = scene->turn;
    const struct side *side = side_of(turn, marcher);
    struct journey journey = {marcher->force->at, .season = turn->season,
                              .gait = force_gait(&turn->rules->move, marcher->force)};
    int64_t least = INT64_MAX;

    EACH (holding, side->holdings) {
        step_list steps = {0};

        journey.to = holding->place->at;

        int64_t distance = grid_crow_flight(&turn->map->grid, journey.from, journey.to);

        if (holding->owner != side->id || journey.to == scene->army->field || distance >= least ||
            side_knows_enemy_at(side, journey.to) ||
            (distance && !search_route(turn->arena, turn->world->setting, side, journey, &steps)))
            continue;
        least = distance;
        *route = steps;
    }
    return least < INT64_MAX;
}

/* The neighbouring cell that is farthest from the battle, if any is farther than its own. */
static int step_away(const struct scene *scene, const struct marcher *marcher)
{
    const struct turn *turn = scene->turn;
    const struct grid *grid = &turn->map->grid;
    int field = scene->army->field;
    int best = marcher->force->at;

    for (enum direction way = NORTH; way <= NORTH_WEST; way++) {
        int cell = search_step(turn->map, side_of(turn, marcher), marcher->force->at, way, BY_LAND);

        if (cell != NOWHERE && !side_knows_enemy_at(side_of(turn, marcher), cell) &&
            grid_crow_flight(grid, cell, field) > grid_crow_flight(grid, best, field))
            best = cell;
    }
    return best == marcher->force->at ? NOWHERE : best;
}

/* Toward home, or with none, away; and with `cells` below 0 all the way home, or not at all. */
static void flee(struct scene *scene, struct marcher *marcher, int cells)
{
    step_list route = {0};

    if (marcher->force->within)
        return;

    bool homeward = route_home(scene, marcher, &route);
    int steps = homeward && (cells < 0 || route.count < cells) ? route.count : cells;

    for (int i = 0; i < steps; i++) {
        int cell = homeward ? route.at[i].cell : step_away(scene, marcher);

        if (cell == NOWHERE || enemy_stands_at(scene->turn, marcher, cell))
            return;
        retreat_to(scene->turn, marcher, cell);
        scene->outcome.flight = "fled";
        scene->outcome.changed = true;
    }
}

/* Leaders are free to ride off alone. */
static void set_rest(struct scene *scene, const struct marcher *marcher, int segments)
{
    EACH (unit, marcher->force->units)
        unit->rests = unit_is_leader(unit) ? 0 : segments;
    scene->outcome.changed = true;
}

/* Any but a leader. */
static void drop_one(struct scene *scene)
{
    LIST(struct unit *) units = {0};
    marcher_list holders = {0};

    EACH (marcher, scene->army->forces) {
        EACH (unit, marcher->force->units) {
            if (!unit_is_leader(unit)) {
                list_add(scene->turn->arena, &units, unit);
                list_add(scene->turn->arena, &holders, marcher);
            }
        }
    }

    int64_t least = INT64_MAX;
    int drawn = 0;

    for (int i = 0; i < units.count; i++) {
        int64_t lot =
            cup_lot(&scene->turn->cup, scene->turn->segment, scene->preset->name, units.at[i]->id);

        drawn = lot < least ? i : drawn;
        least = MIN(least, lot);
    }
    if (units.count) {
        units_destroy(scene->turn, holders.at[drawn], units.at[drawn], scene->preset->name);
        scene->outcome.changed = true;
    }
}

void effect_on_army(struct scene *scene, const struct effect *effect)
{
    struct turn *turn = scene->turn;
    int rolled = scene_amount(scene, &effect->amount);
    int amount = MAX(0, rolled);
    int segments_in_month = turn->rules->calendar.turns_per_month * MARCHING_SEGMENTS;

    if (effect->verb == DO_DROP)
        drop_one(scene);
    EACH (marcher, scene->army->forces) {
        if (!is_alive(marcher))
            continue;
        if (effect->verb == DO_MARCH || effect->verb == DO_MARCH_HOME) {
            flee(scene, marcher, effect->verb == DO_MARCH ? amount : -1);
        } else if (effect->verb == DO_REST && amount) {
            set_rest(scene, marcher,
                     (int)div_up((int64_t)amount * segments_in_month, WEEKS_IN_MONTH));
            scene->outcome.weeks = amount;
        } else if (effect->verb == DO_AWAIT &&
                   is_friendly_place(turn, marcher->force->side, marcher->force->at)) {
            set_rest(scene, marcher, UNTIL_REINFORCED);
            scene->outcome.weeks = 0;
            scene->outcome.result = "waits";
        }
    }
}

/* The best leader of these forces, or NULL. */
static const struct unit *general_of(marcher_list forces)
{
    const struct unit *best = NULL;

    EACH (marcher, forces) {
        const struct unit *leader = force_leader(marcher->force);

        best = leader && (!best || leader->rating > best->rating) ? leader : best;
    }
    return best;
}

static fixed horse_of(marcher_list forces)
{
    fixed stacking = 0;

    EACH (marcher, forces)
        stacking += force_stacking_of(marcher->force, ARM_CAVALRY);
    return stacking;
}

/* The first that any of its units has which speaks of defeat, or else the game's. */
static const struct preset *preset_for(const struct rules *rules, marcher_list forces)
{
    EACH (marcher, forces)
        EACH (unit, marcher->force->units)
            if (preset_heeds(&unit->type->rally, ON_DEFEAT))
                return &unit->type->rally;
    return &rules->rally;
}

struct defeat {
    struct army army;
    const struct unit *general; /* as the battle ended */
    int side;
};

typedef LIST(struct defeat *) defeat_list;

/* Each side's forces are an army. */
static defeat_list muster_armies(struct turn *turn, const struct party *beaten)
{
    defeat_list defeats = {0};

    EACH (marcher, beaten->forces) {
        struct defeat *own = NULL;

        if (!is_alive(marcher) || footing_of(turn, marcher) != ASHORE)
            continue;
        EACH (defeat, defeats)
            own = defeat->side == marcher->force->side ? defeat : own;
        if (!own) {
            own = NEW(turn->arena, struct defeat);
            *own = (struct defeat){.army.field = marcher->force->at, .side = marcher->force->side};
            list_add(turn->arena, &defeats, own);
        }
        list_add(turn->arena, &own->army.forces, marcher);
        own->general = general_of(own->army.forces);
    }
    return defeats;
}

/* Once it has retreated. Whatever it was waiting for where it stood, it waits no more. */
static void face_defeat(struct turn *turn, struct defeat *defeat, const struct party *winners)
{
    struct army *army = &defeat->army;
    const struct unit *general = general_of(army->forces);
    const struct unit *victor = general_of(winners->forces);
    struct marcher *first = NULL;

    EACH (marcher, army->forces) {
        first = first || !is_alive(marcher) ? first : marcher;
        EACH (unit, marcher->force->units)
            unit->rests = MAX(0, unit->rests);
    }
    if (!first || !preset_heeds(preset_for(turn->rules, army->forces), ON_DEFEAT))
        return;
    army->figures[IS_GENERAL_LOST] = general != defeat->general;
    army->figures[ITS_GENERAL] = general ? general->rating : 0;
    army->figures[ITS_ENEMY_GENERAL] = victor ? victor->rating : 0;
    army->figures[IS_BETTER_MOUNTED] = horse_of(army->forces) > horse_of(winners->forces);
    army->figures[IS_WORSE_MOUNTED] = horse_of(army->forces) < horse_of(winners->forces);
    EACH (depot, turn->world->depots)
        army->figures[IS_CAMP_LOST] |= depot->at == army->field && depot->side == defeat->side;
    clauses_play((struct scene){turn, preset_for(turn->rules, army->forces), first, .army = army},
                 ON_DEFEAT);
}

void rally_give_way(struct turn *turn, const struct party *beaten, const struct party *winners,
                    bool fought)
{
    defeat_list defeats = fought ? muster_armies(turn, beaten) : (defeat_list){0};

    EACH (marcher, beaten->forces)
        if (fought)
            leaders_face_defeat(turn, marcher, winners->leader);
    battle_retreat(turn, beaten, winners);
    EACH (defeat, defeats)
        face_defeat(turn, defeat, winners);
}

/* Only the segments of marching count toward a rest, but it forbids a forced march too. */
void rally_rest(struct turn *turn)
{
    bool counts = turn->segment <= MARCHING_SEGMENTS;

    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;
        int rests = force_rests(force);

        force->winded |= rests && (counts || marcher->forced_march);
        EACH (unit, force->units) {
            if (unit->rests == UNTIL_REINFORCED && rests != UNTIL_REINFORCED)
                unit->rests = 0;
            unit->rests -= counts && unit->rests > 0;
        }
    }
}
