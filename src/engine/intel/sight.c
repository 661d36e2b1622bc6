/* intel.sight: who sees which cells. */
#include "engine/intel/lookout.h"

struct lookout *lookout_of(struct turn *turn)
{
    if (!turn->lookout) {
        turn->lookout = NEW(turn->arena, struct lookout);
        turn->lookout->side_marks =
            arena_array(turn->arena, (size_t)turn->world->sides.count, sizeof(int));
        turn->lookout->cell_marks =
            arena_array(turn->arena, (size_t)grid_size(&turn->map->grid), sizeof(int));
    }
    return turn->lookout;
}

/* The list is good until the next call. */
static int_list in_range(struct turn *turn, int centre)
{
    struct lookout *lookout = lookout_of(turn);

    grid_cells_within(turn->arena, &turn->map->grid, centre, turn->rules->intel.range,
                      &lookout->cells);
    return lookout->cells;
}

/* True the first time that it is asked under the present mark. */
static bool first_time(const struct lookout *lookout, int *mark)
{
    bool first = *mark != lookout->mark;

    *mark = lookout->mark;
    return first;
}

static void show_side_and_allies(struct turn *turn, int side, int cell)
{
    intel_look_at(turn, side, cell);
    EACH (ally, turn->world->sides.at[side]->allies)
        intel_look_at(turn, ally, cell);
}

static void show_watcher(struct turn *turn, int side, int cell)
{
    if (side != NOBODY && first_time(turn->lookout, &turn->lookout->side_marks[side]))
        show_side_and_allies(turn, side, cell);
}

void intel_show_watchers(struct turn *turn, int cell)
{
    int_list near = in_range(turn, cell);

    turn->lookout->mark++;
    EACH (post, near) {
        const struct place *place = turn->map->cells[post].place;

        EACH (marcher, turn->present[post])
            show_watcher(turn, marcher->force->side, cell);
        if (place)
            show_watcher(turn, world_holding(turn->world, place)->owner, cell);
    }
}

bool intel_watches(struct turn *turn, int side, int cell)
{
    int_list near = in_range(turn, cell);

    EACH (post, near) {
        if (is_friendly_place(turn, side, post))
            return true;
        EACH (marcher, turn->present[post])
            if (standing_between(turn, side, marcher->force->side) == ALLIED)
                return true;
    }
    return false;
}

void intel_after_step(struct turn *turn, struct marcher *marcher, int from)
{
    const struct force *force = marcher->force;
    int_list near = in_range(turn, force->at);

    /* What it saw before the step has been kept up to date by whatever moved there, unless
     * something may have stood in the way. */
    EACH (cell, near)
        if (turn->rules->intel.by_lines ||
            grid_distance(&turn->map->grid, from, cell) > turn->rules->intel.range)
            show_side_and_allies(turn, force->side, cell);
    intel_show_watchers(turn, from);
    intel_show_watchers(turn, force->at);
    intel_reveal(turn, marcher);
}

void intel_look_around(struct turn *turn)
{
    /* Where nobody else moves, the side's own steps show it all that a later look would. */
    if (turn->rehearsal && turn->segment != OPENING)
        return;

    struct world *world = turn->world;
    struct lookout *lookout = lookout_of(turn);
    int_list *posts = arena_array(turn->arena, (size_t)world->sides.count, sizeof *posts);

    EACH (marcher, turn->marchers)
        if (is_alive(marcher) && keeps_watch(turn, marcher->force->side))
            list_add(turn->arena, &posts[marcher->force->side], marcher->force->at);
    EACH (holding, world->holdings)
        if (keeps_watch(turn, holding->owner))
            list_add(turn->arena, &posts[holding->owner], holding->place->at);
    EACH (side, turn->sides) {
        lookout->mark++;
        EACH (post, posts[side->id]) {
            int_list near = in_range(turn, post);

            EACH (cell, near)
                if (first_time(lookout, &lookout->cell_marks[cell]))
                    show_side_and_allies(turn, side->id, cell);
        }
    }
    intel_tell_news(turn);
}

/* Whoever watches land being laid waste knows of it, though he marches off before the next look. */
static void after_pause(struct turn *turn, struct marcher *marcher, const struct step *pause)
{
    if (pause->kind == STEP_DEVASTATE)
        intel_show_watchers(turn, marcher->force->at);
}

const struct march_hooks intel_hooks = {.stepped = intel_after_step, .paused = after_pause};
