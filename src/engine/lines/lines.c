/* The close of a turn under lines of supply, and what a side is told of them. */
#include "engine/lines/network.h"

#include "engine/supply/depots.h"

void note_source(struct turn *turn, struct event *event, const struct mouth *mouth)
{
    note(turn, event, "source", value_text(source_names[mouth->source.kind]));
    note_cell(turn, event, "from", mouth->source.at);
}

static void record(const struct mouth *mouth)
{
    mouth->unit->source = mouth->source.kind;
    mouth->unit->source_at = mouth->source.at;
    mouth->unit->comms = mouth->comms;
}

static void begin(struct turn *turn)
{
    const struct network *networks = networks_trace(turn);

    EACH (side, turn->world->sides)
        EACH (mouth, networks[side->id].mouths)
            record(mouth);
}

static bool has_stocked_corps_hq(const struct turn *turn, int side, int cell)
{
    EACH (other, turn->present[cell])
        if (other->force->side == side && force_corps_hq(other->force) &&
            force_corps_hq(other->force)->supply)
            return true;
    return false;
}

/*
 * line.contact: what it drew on is still there and near enough, so that something must lie between.
 * Its side knows as much from its own map, and is not told what, or where.
 */
static bool is_cut(const struct turn *turn, const struct mouth *mouth)
{
    const struct reach_rules *reach = &turn->rules->lines.reach;
    const struct unit *unit = mouth->unit;
    const struct force *force = mouth->marcher->force;
    const struct depot *depot = index_get_number(&turn->world->depot_at, unit->source_at);
    int distance = grid_distance(&turn->map->grid, force->at, unit->source_at);

    if (unit->source == SOURCE_CITY)
        return is_friendly_place(turn, force->side, unit->source_at) &&
               distance <= (unit_is_corps_hq(unit) ? reach->wagons : reach->city);
    if (unit->source == SOURCE_DEPOT)
        return depot && depot->side == force->side && depot->supply && distance <= reach->depot;
    return unit->source == SOURCE_CORPS && distance <= reach->corps &&
           has_stocked_corps_hq(turn, force->side, unit->source_at);
}

static void tell_changes(struct turn *turn, const struct mouth *mouth)
{
    const struct unit *unit = mouth->unit;
    bool stranded = unit_is_corps_hq(unit) && mouth->source.kind == SOURCE_CORPS;

    if (unit->source && (!mouth->source.kind || (stranded && unit->source != SOURCE_CORPS)) &&
        is_cut(turn, mouth))
        note_cell(turn, unit_event(turn, "line.contact", mouth->marcher, unit), "from",
                  unit->source_at);
    if (unit->unsupplied && mouth->source.kind)
        note_source(turn, unit_event(turn, "line.supply", mouth->marcher, unit), mouth);
    if (unit->comms != mouth->comms && turn->rules->lines.reach.dispatches) {
        struct event *event = unit_event(turn, "line.comms", mouth->marcher, unit);

        note(turn, event, "comms", value_bool(mouth->comms));
        note_if(turn, event, "corps", unit_is_corps_hq(unit));
    }
}

/* The units ashore in the force's cell that are its side's or an ally's. */
static int friends_in_cell(const struct turn *turn, const struct marcher *marcher)
{
    int units = 0;

    EACH (other, turn->present[marcher->force->at])
        if (footing_of(turn, other) == ASHORE &&
            standing_between(turn, marcher->force->side, other->force->side) == ALLIED)
            units += other->force->units.count;
    return units;
}

static void close_lines(struct turn *turn)
{
    const struct world *world = turn->world;
    const struct network *networks = networks_trace(turn);
    /* Counted beforehand, so that a unit that melts away changes nothing for those after it. */
    int *company = arena_array(turn->arena, (size_t)turn->marchers.count, sizeof *company);

    EACH (marcher, turn->by_lot)
        company[marcher->number] = friends_in_cell(turn, marcher);
    EACH (side, world->sides)
        EACH (mouth, networks[side->id].mouths)
            tell_changes(turn, mouth);
    stocks_turn_over(turn, networks);
    EACH (side, world->sides) {
        EACH (mouth, networks[side->id].mouths) {
            record(mouth);
            ammo_review(turn, mouth, company[mouth->marcher->number]);
            hunger_review(turn, mouth, company[mouth->marcher->number]);
        }
    }
}

const struct supply_system lines_system = {
    .begin = begin,
    .open = system_idle,
    .after_marching = system_idle,
    .after_battles = depots_fall,
    .close = close_lines,
};
