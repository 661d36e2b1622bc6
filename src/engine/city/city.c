/* How a place changes hands. */
#include "engine/city/gates.h"

#include "engine/intel/intel.h"
#include "engine/morale/morale.h"
#include "engine/sea/sea.h"
#include "engine/units/units.h"

struct holding *place_to_take(const struct turn *turn, const struct marcher *marcher)
{
    const struct place *place = turn->map->cells[marcher->force->at].place;
    struct holding *holding = place ? world_holding(turn->world, place) : NULL;

    if (!holding || !is_alive(marcher) || footing_of(turn, marcher) != ASHORE)
        return NULL;
    return holding->owner == NOBODY ||
                   standing_between(turn, marcher->force->side, holding->owner) == HOSTILE
               ? holding
               : NULL;
}

fixed garrison_against(const struct turn *turn, const struct marcher *marcher)
{
    fixed stacking = 0;

    EACH (other, turn->present[marcher->force->at])
        if (can_meet(turn, marcher, other))
            stacking += force_stacking(other->force);
    return stacking;
}

void incident_remember(struct turn *turn, int side, enum incident_kind kind, int cell)
{
    struct world *world = turn->world;
    struct side *doer = world->sides.at[side];

    EACH (incident, doer->incidents) {
        if (incident->kind == kind && incident->at == cell) {
            incident->turn = turn->number;
            return;
        }
    }

    struct incident *incident = NEW(world->arena, struct incident);

    *incident = (struct incident){side, kind, cell, turn->number};
    list_add(world->arena, &world->incidents, incident);
    list_add(world->arena, &doer->incidents, incident);
}

static void take_prisoners(struct turn *turn, const struct marcher *victor, const char *rule)
{
    marcher_list trapped = {0};

    EACH (other, turn->present[victor->force->at])
        if (can_meet(turn, victor, other))
            list_add(turn->arena, &trapped, other);
    EACH (other, trapped)
        units_surrender(turn, other, victor, force_event(turn, rule, other));
}

static void pass_region(struct turn *turn, const struct region *region, int side, int sign, int at)
{
    if (side == NOBODY)
        return;

    struct event *event = side_event(turn, "city.tax", side, at);

    note(turn, event, "region", value_text(region->id));
    note(turn, event, "result", value_text(sign > 0 ? "won" : "lost"));
    morale_move(turn, side, FOR_REGION, sign, at, "city.tax");
}

struct event *place_take(struct turn *turn, struct holding *holding, struct marcher *marcher,
                         const char *rule)
{
    const struct place *place = holding->place;
    const struct region *region = turn->map->cells[place->at].region;
    enum occasion occasion = place->capital ? FOR_CAPITAL : FOR_PLACE;
    int ruler = region ? world_region_holder(turn->world, region) : NOBODY;
    int loser = holding->owner;
    int winner = marcher->force->side;
    struct event *fall = NULL;

    *holding = (struct holding){place, winner, .besieger = NOBODY};
    morale_move(turn, winner, occasion, +1, place->at, rule);
    if (loser != NOBODY) {
        fall = side_event(turn, rule, loser, place->at);
        note_side(turn, fall, "enemy", winner);
        note_if(turn, fall, "fallen", true);
    }
    take_prisoners(turn, marcher, rule);
    fleets_flee_port(turn, place->at, marcher);
    morale_move(turn, loser, occasion, -1, place->at, rule);
    if (loser != NOBODY)
        intel_show(turn, loser, place->at);
    if (region && world_region_holder(turn->world, region) != ruler) {
        int heir = world_region_holder(turn->world, region);

        /* A third side learns that its region has changed hands, but not by which place. */
        pass_region(turn, region, ruler, -1,
                    ruler == loser || ruler == winner ? place->at : NOWHERE);
        pass_region(turn, region, heir, +1, heir == winner ? place->at : NOWHERE);
    }
    EACH (other, turn->present[place->at])
        if (has_arrived(other))
            other->force->siege = SIEGE_NONE;
    return fall;
}

void city_occupy(struct turn *turn)
{
    if (!turn->rules->city.occupation)
        return;
    EACH (holding, turn->world->holdings) {
        struct marcher *holder = sole_holder(turn, holding->place->at, holding->owner);

        if (holder && force_strength(holder->force)) {
            note_if(turn, force_event(turn, "city.occupy", holder), "taken", true);
            place_take(turn, holding, holder, "city.occupy");
        }
    }
}
