/* Who holds the track, and what state it is in. */
#include "engine/rail/rail.h"

#include "engine/intel/intel.h"
#include "world/rail.h"

struct track track_at(const struct turn *turn, int cell)
{
    const struct track *track = index_get_number(&turn->world->track_at, cell);

    return track ? *track : track_at_start(turn->map, cell);
}

void track_observe(const struct turn *turn, struct sighting *sighting)
{
    sighting->track = turn->map->cells[sighting->at].rails && turn->rules->rail.speed;
    sighting->track_owner = sighting->track ? track_at(turn, sighting->at).owner : NOBODY;
    sighting->wrecked = sighting->track && track_at(turn, sighting->at).wrecked;
}

static bool has_troops(const struct turn *turn, int cell)
{
    EACH (marcher, turn->present[cell])
        if (footing_of(turn, marcher) == ASHORE)
            return true;
    return false;
}

static int holder_of_station(const struct turn *turn, int cell)
{
    const struct place *city = turn->map->cells[cell].station;

    return city ? world_holding(turn->world, city)->owner : NOBODY;
}

static bool takes_it_for(const struct turn *turn, int viewer, int cell, int whose)
{
    const struct sighting *sighting =
        viewer == NOBODY ? NULL : side_sighting(turn->world->sides.at[viewer], cell);

    return sighting && sighting->track && sighting->track_owner == whose;
}

/* By side, and last for the umpire: the cells that it has seen become its own, or cease to be. */
struct reversions {
    int_list gained;
    int_list lost;
};

/* Only a side that watches it happen is told, since it shows that nobody stands there. */
static void revert(struct turn *turn, int cell, int heir, struct reversions *news)
{
    int was = track_at(turn, cell).owner;
    bool knew = takes_it_for(turn, was, cell, was);
    bool missed = takes_it_for(turn, heir, cell, was);

    world_track(turn->world, cell)->owner = heir;
    intel_show_watchers(turn, cell);

    bool mourned = knew && takes_it_for(turn, was, cell, heir);
    bool welcomed = missed && takes_it_for(turn, heir, cell, heir);

    if (mourned)
        list_add(turn->arena, &news[was].lost, cell);
    if (welcomed)
        list_add(turn->arena, &news[heir].gained, cell);
    if (!mourned && !welcomed)
        list_add(turn->arena, &news[turn->world->sides.count].lost, cell);
}

static void tell(struct turn *turn, int side, int_list cells, const char *result)
{
    if (!cells.count)
        return;

    struct event *event = side_event(turn, "rail.revert", side, NOWHERE);

    note(turn, event, "result", value_text(result));
    note_cells(turn, event, "cells", cells);
}

void rail_settle(struct turn *turn)
{
    if (!rail_is_used(turn->world->setting))
        return;

    int sides = turn->world->sides.count;
    struct reversions *news = arena_array(turn->arena, (size_t)sides + 1, sizeof *news);

    EACH (cell, turn->map->track) {
        int owner = track_at(turn, cell).owner;
        const struct marcher *holder = sole_holder(turn, cell, owner);

        if (holder)
            world_track(turn->world, cell)->owner = holder->force->side;
        else if (!has_troops(turn, cell) && owner != holder_of_station(turn, cell))
            revert(turn, cell, holder_of_station(turn, cell), news);
    }
    for (int side = 0; side < sides; side++) {
        tell(turn, side, news[side].gained, "gained");
        tell(turn, side, news[side].lost, "lost");
    }
    tell(turn, NOBODY, news[sides].lost, "unseen");
}

/* Why the force could not do its work on the track, or NULL. */
static const char *hindrance(const struct turn *turn, const struct marcher *marcher, bool wrecking)
{
    int cell = marcher->force->at;

    if (enemy_stands_at(turn, marcher, cell))
        return "enemy";
    if (!force_is_rail_gang(&turn->rules->rail, marcher->force))
        return "men";
    return !turn->map->cells[cell].rails || (!wrecking && !track_at(turn, cell).wrecked) ? "nothing"
                                                                                         : NULL;
}

static void work(struct turn *turn, enum task task, const char *rule)
{
    EACH (marcher, turn->marchers) {
        if (marcher->force->task != task || !is_alive(marcher))
            continue;

        const char *reason = hindrance(turn, marcher, task == TASK_WRECK);
        struct event *event = force_event(turn, rule, marcher);

        marcher->force->task = TASK_NONE;
        note(turn, event, "reason", value_text(reason));
        note_if(turn, event, "done", !reason);
        if (!reason)
            world_track(turn->world, event->at)->wrecked = task == TASK_WRECK ? turn->number : 0;
    }
}

/* The owner's own gangs do it unasked, and he learns of it when he next sees the place. */
static void mend(struct turn *turn)
{
    EACH (track, turn->world->tracks) {
        if (track->wrecked && turn->number - track->wrecked >= turn->rules->rail.mends) {
            track->wrecked = 0;
            note_if(turn, side_event(turn, "rail.repair", NOBODY, track->at), "done", true);
        }
    }
}

void rail_work(struct turn *turn)
{
    if (!rail_is_used(turn->world->setting))
        return;
    EACH (marcher, turn->marchers)
        if (marcher->force->task == TASK_RAIL && !marcher->force->route.count)
            marcher->force->task = TASK_NONE;
    mend(turn);
    work(turn, TASK_REPAIR, "rail.repair");
    work(turn, TASK_WRECK, "rail.wreck");
}
