/* rail.move. A rider goes by the marching clock, so it sees and is met like any other force. */
#include "engine/rail/rail.h"

#include "engine/intel/intel.h"
#include "world/rail.h"

static void keep_waiting(struct turn *turn, const struct marcher *marcher, fixed needs, fixed left)
{
    struct event *event = force_event(turn, "rail.move", marcher);

    note(turn, event, "reason", value_text("capacity"));
    note(turn, event, "needs", value_fixed(needs));
    note(turn, event, "left", value_fixed(left));
}

/* Those who are under way keep their trains. The others are served in the order of their names. */
static void find_trains(struct turn *turn, fixed *taken, bool under_way)
{
    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;

        if (!is_alive(marcher) || force->task != TASK_RAIL || marcher->tasked == under_way)
            continue;

        fixed needs = force_bulk(turn->rules, force);
        fixed left = rail_capacity(&turn->rules->rail, side_of(turn, marcher)) - taken[force->side];

        if (needs > left) {
            keep_waiting(turn, marcher, needs, left);
            continue;
        }
        taken[force->side] += needs;
        force->banked = 0;
        marcher->riding = true;
        marcher->pace = turn->rules->rail.speed;
    }
}

void rail_entrain(struct turn *turn)
{
    if (!rail_is_used(turn->world->setting))
        return;

    fixed *taken = arena_array(turn->arena, (size_t)turn->world->sides.count, sizeof *taken);

    find_trains(turn, taken, true);
    find_trains(turn, taken, false);
}

/* Why the force cannot ride through the cell, or NULL. */
static const char *obstacle(const struct turn *turn, const struct marcher *marcher, int cell)
{
    struct track track = track_at(turn, cell);

    if (enemy_stands_at(turn, marcher, cell))
        return "enemy";
    if (cell == marcher->force->at)
        return NULL;
    if (standing_between(turn, marcher->force->side, track.owner) != ALLIED)
        return "lost";
    return track.wrecked ? "wrecked" : NULL;
}

static bool line_is_clear(struct turn *turn, const struct marcher *marcher, int cell)
{
    const char *reason = obstacle(turn, marcher, cell);

    if (!reason)
        return true;

    struct event *event = force_event(turn, "rail.move", marcher);

    note(turn, event, "reason", value_text(reason));
    note_cell(turn, event, "to", cell);
    intel_show(turn, marcher->force->side, cell);
    force_halt(marcher->force);
    return false;
}

static bool may_step(struct turn *turn, struct marcher *marcher, int to)
{
    return marcher->force->task != TASK_RAIL ||
           (marcher->riding && turn->segment <= MARCHING_SEGMENTS &&
            line_is_clear(turn, marcher, marcher->force->at) && line_is_clear(turn, marcher, to));
}

static fixed price(struct turn *turn, struct marcher *marcher, enum direction direction, fixed cost)
{
    (void)turn;
    (void)direction;
    return marcher->riding ? FIXED_ONE : cost;
}

static void stepped(struct turn *turn, struct marcher *marcher, int from)
{
    struct force *force = marcher->force;

    (void)from;
    if (force->task == TASK_RAIL && !force->route.count)
        force->task = TASK_NONE;
    if (!is_alive(marcher) || !turn->map->cells[force->at].rails)
        return;

    const struct marcher *holder = sole_holder(turn, force->at, track_at(turn, force->at).owner);

    if (holder)
        world_track(turn->world, force->at)->owner = holder->force->side;
}

const struct march_hooks rail_hooks = {.may_step = may_step, .price = price, .stepped = stepped};
