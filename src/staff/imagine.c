/* The one file of the staff's that handles a world, and that is one of its own making. */
#include "staff/imagine.h"

#include "base/text.h"
#include "engine/engine.h"

#include <string.h>

struct imagined {
    struct world *world;
    int side;
    force_watcher *watcher;
    void *self;
};

/* Only the record's fields, so that no list of the copy leads back into the view. */
static void copy_fields(struct arena *arena, const struct record *record, void *to,
                        const void *from)
{
    for (const struct field *field = record->fields; field->name; field++) {
        void *member = (char *)to + field->offset;

        memcpy(member, (const char *)from + field->offset, field->size);
        if (field->type != FIELD_ROUTE)
            continue;

        step_list *route = member;
        step_list original = *route;

        *route = (step_list){0};
        EACH (step, original)
            list_add(arena, route, step);
    }
}

static void *copy_row(struct world *world, const struct table *table, const void *row)
{
    void *copy = table_add_row(world, table);

    copy_fields(world->arena, table->record, copy, row);
    return copy;
}

/* Which of the world's tables each of a side's lists is its share of. */
static const struct {
    const char *table;
    size_t offset;
} shares[] = {
    {"morale_history", offsetof(struct side, history)},
    {"incidents", offsetof(struct side, incidents)},
    {"forces", offsetof(struct side, forces)},
    {"forces", offsetof(struct side, awaited)},
    {"depots", offsetof(struct side, depots)},
    {"intelligence_chits", offsetof(struct side, sightings)},
};

static void copy_shares(struct world *world, const struct side *side)
{
    const struct table *units = table_named("units");
    const force_list forces[] = {side->forces, side->awaited};

    for (int i = 0; i < COUNT_OF(shares); i++) {
        const struct table *table = table_named(shares[i].table);
        row_list rows;

        memcpy(&rows, (const char *)side + shares[i].offset, sizeof rows);
        EACH (row, rows)
            copy_row(world, table, row);
    }
    for (int i = 0; i < COUNT_OF(forces); i++)
        EACH (force, forces[i])
            EACH (unit, force->units)
                copy_row(world, units, unit);
}

static void imagine_sides(struct world *world, const struct view *view)
{
    int count = world->setting->sides.count;
    struct side *sides = arena_array(world->arena, (size_t)count, sizeof *sides);

    world->sides.count = world->sides.room = count;
    world->sides.at = arena_array(world->arena, (size_t)count, sizeof(void *));
    for (int id = 0; id < count; id++) {
        const struct relation *relation = index_get_number(&view->side->relations, id);

        sides[id].id = id;
        sides[id].morale[POLITICAL] = MOST_MORALE;
        world->sides.at[id] = &sides[id];
        if (relation)
            copy_row(world, table_named("relations"), relation);
    }
    copy_fields(world->arena, &side_record, &sides[view->side->id], view->side);
}

/* The side knows which are its own. */
static int other_than(const struct side *side, int owner)
{
    return owner == side->id ? NOBODY : owner;
}

/* What it has no sighting of is taken to be as it was at the start. */
static void imagine_places(struct world *world, const struct view *view)
{
    const struct setting *setting = world->setting;
    struct holding *holdings =
        arena_array(world->arena, (size_t)setting->places.count, sizeof *holdings);

    world->holdings.count = world->holdings.room = setting->places.count;
    world->holdings.at = arena_array(world->arena, (size_t)setting->places.count, sizeof(void *));
    for (int i = 0; i < setting->places.count; i++) {
        const struct place *place = &setting->places.at[i];

        holdings[i] =
            (struct holding){place, other_than(view->side, place->first_owner), .besieger = NOBODY};
        world->holdings.at[i] = &holdings[i];
    }
    EACH (sighting, view->side->sightings)
        if (sighting->place)
            world_holding(world, setting->map.cells[sighting->at].place)->owner =
                other_than(view->side, sighting->place_owner);
    EACH (holding, view->side->holdings)
        *world_holding(world, holding->place) = *holding;
    /* A besieger learns how long he has been at it only from the last turn's attempt. */
    EACH (event, view->side->events) {
        const struct value *turns = event_fact(event, "turns");

        if (!text_equal(event->rule, "city.siege") || !event->force || !turns)
            continue;

        struct holding *holding = world_holding(world, setting->map.cells[event->at].place);

        if (holding->owner != view->side->id) {
            holding->besieger = view->side->id;
            holding->siege = (int)turns->number;
        }
    }
}

/* The side is not told where its region was pillaged, and it does not matter who did it. */
static void imagine_pillage(struct world *world, const struct view *view)
{
    const struct setting *setting = world->setting;

    EACH (known, view->regions) {
        if (known.pillaged_until <= world_pillaged_until(world, known.region) ||
            !known.region->places.count)
            continue;

        struct incident *incident = table_add_row(world, table_named("incidents"));

        *incident = (struct incident){
            (view->side->id + 1) % setting->sides.count, INCIDENT_PILLAGE,
            known.region->places.at[0]->at,
            known.pillaged_until - setting_turns_in(setting, setting->rules.city.pillage.months)};
    }
}

static bool is_still_devastated(const struct view *view, const struct sighting *sighting)
{
    for (int turn = sighting->seen + 1; sighting->devastated && turn <= view->turn; turn++)
        if (setting_land_recovers(view->setting, turn))
            return false;
    return sighting->devastated;
}

/* The side's estimate, or else the most that the chit can stand for; twice that for the last. */
static fixed supposed_stacking(const struct intel_rules *rules, const struct sighting *sighting)
{
    fixed below = FIXED_ONE;

    if (sighting->estimate)
        return sighting->estimate;
    for (int i = 0; i < rules->chits.count - 1; i++) {
        below = rules->chits.at[i].up_to;
        if (text_equal(rules->chits.at[i].chit, sighting->chit))
            return below;
    }
    return 2 * below;
}

/* One unit stands for them all, with the strength that is usual for so much stacking. */
static struct unit_type supposed_troops(const struct setting *setting,
                                        const struct sighting *sighting)
{
    struct unit_type troops = {
        .name = "",
        .family = "",
        .arm = setting->map.cells[sighting->at].terrain->impassable ? ARM_SHIP : ARM_INFANTRY,
        .stacking = supposed_stacking(&setting->rules.intel, sighting),
    };
    fixed stacking = 0;
    fixed strength = 0;

    EACH (type, setting->rules.units) {
        stacking += type.stacking;
        strength += type.strength;
    }
    troops.strength = troops.stacking * strength / MAX(1, stacking);
    return troops;
}

/* `neighbour` is a force of the side's ashore in that cell, or NULL. */
static void imagine_stranger(struct world *world, const struct sighting *sighting,
                             const struct force *neighbour)
{
    const struct setting *setting = world->setting;
    const struct place *place = setting->map.cells[sighting->at].place;
    struct unit_type *type = NEW(world->arena, struct unit_type);
    struct force *force = table_add_row(world, table_named("forces"));
    struct unit *unit = table_add_row(world, table_named("units"));

    *type = supposed_troops(setting, sighting);
    /* No name that anyone can give holds a line break. */
    force->id = unit->id = unit->force = arena_printf(world->arena, "\n%d", sighting->at);
    force->side = sighting->whose;
    force->at = sighting->at;
    force->stance = STANCE_DEFEND;
    unit->type = type;
    unit->raised = world->turn;
    force->within = neighbour && place && world_holding(world, place)->owner == force->side;
    if (neighbour && neighbour->besieged) {
        force->siege = SIEGE_STARVE;
        type->stacking = fixed_of(MOST_STACKING);
    }
}

static void imagine_surroundings(struct world *world, const struct view *view)
{
    struct index own_forces = {0};
    struct index own_depots = {0};

    EACH (force, view->side->forces)
        if (!force->aboard && !force_is_fleet(force))
            index_put_number(world->arena, &own_forces, force->at, force);
    EACH (depot, view->side->depots)
        index_put_number(world->arena, &own_depots, depot->at, depot);
    EACH (sighting, view->side->sightings) {
        if (is_still_devastated(view, sighting))
            copy_row(world, table_named("devastation"),
                     &(struct devastation){sighting->at, sighting->seen});
        if (sighting->depot_owner != NOBODY && !index_get_number(&own_depots, sighting->at))
            copy_row(world, table_named("depots"),
                     &(struct depot){.at = sighting->at, .side = sighting->depot_owner});
        if (sighting->chit && sighting->seen == view->turn &&
            side_standing(view->side, sighting->whose) != NEUTRAL)
            imagine_stranger(world, sighting, index_get_number(&own_forces, sighting->at));
    }
}

struct imagined *imagine(struct arena *arena, const struct view *view)
{
    struct imagined *imagined = NEW(arena, struct imagined);
    struct world *world = NEW(arena, struct world);

    *world = (struct world){.arena = arena, .setting = view->setting, .turn = view->turn};
    imagine_sides(world, view);
    imagine_places(world, view);
    copy_shares(world, view->side);
    imagine_pillage(world, view);
    imagine_surroundings(world, view);
    *imagined = (struct imagined){world, .side = view->side->id};
    return imagined;
}

static void show_forces(void *self, const struct world *world, int segment)
{
    const struct imagined *imagined = self;

    EACH (force, world->forces)
        if (force->side == imagined->side && force->units.count && !force->arrives)
            imagined->watcher(imagined->self, force, segment);
}

bool imagined_turn(struct imagined *imagined, order_list orders, force_watcher *watcher, void *self,
                   event_list *events, struct error *err)
{
    struct world *world = imagined->world;
    /* Until it is first arranged, its forces have not been given their units. */
    bool played = world->force_named.used;

    if (!(played ? world_tidy(world, err) : world_arrange(world, err)))
        return false;
    imagined->watcher = watcher;
    imagined->self = self;
    engine_rehearse(world, orders, &(struct rehearsal){imagined->side, show_forces, imagined});
    show_forces(imagined, world, CLOSE);
    *events = (event_list){0};
    EACH (event, world->events)
        if (event->side == imagined->side)
            list_add(world->arena, events, event);
    return true;
}

const struct force *imagined_force(const struct imagined *imagined, const char *id)
{
    const struct force *force = index_get(&imagined->world->force_named, id);

    return force && force->side == imagined->side && force->units.count ? force : NULL;
}
