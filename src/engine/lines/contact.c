#include "engine/lines/contact.h"

#include "world/brigade.h"

enum ground {
    FRIEND = 1,    /* any friendly unit ashore */
    GUARD = 2,     /* a friendly combat unit */
    ENEMY = 4,     /* any hostile unit ashore */
    RIDERS = 8,    /* hostile cavalry */
    WALL = 16,     /* impassable, or held by the enemy */
    JUDGED = 32,   /* the cells around have been asked */
    WATCHED = 64,  /* by hostile cavalry, with no guard */
    SHUT_IN = 128, /* a besieged friend, who keeps no way open */
};

/* A stamp that is out of date makes what follows it void, so that nothing is ever cleared. */
struct waypoint {
    int survey;
    unsigned ground;
    int trace;
    int left; /* steps that a line could go on from here */
    int origin;
};

struct tracer {
    struct waypoint *cells;
    struct passage passage;
    int survey;
    int trace;
    int_list reached;
};

void contact_survey(struct turn *turn, struct passage passage)
{
    if (!turn->tracer) {
        turn->tracer = NEW(turn->arena, struct tracer);
        turn->tracer->cells =
            arena_array(turn->arena, (size_t)grid_size(&turn->map->grid), sizeof(struct waypoint));
    }
    turn->tracer->passage = passage;
    turn->tracer->survey++;
}

static unsigned presence(const struct turn *turn, const struct marcher *marcher)
{
    enum standing standing =
        standing_between(turn, turn->tracer->passage.side, marcher->force->side);
    unsigned ground = standing == ALLIED ? FRIEND : ENEMY;

    if (standing == NEUTRAL || footing_of(turn, marcher) != ASHORE)
        return 0;
    if (standing == ALLIED && marcher->force->besieged)
        return SHUT_IN;
    EACH (unit, marcher->force->units) {
        if (standing == ALLIED && unit_is_combatant(unit))
            return FRIEND | GUARD;
        if (unit->type->arm == ARM_CAVALRY && unit_is_combatant(unit))
            return ENEMY | RIDERS;
    }
    return ground;
}

static void survey_cell(const struct turn *turn, int cell)
{
    const struct tracer *tracer = turn->tracer;
    const struct terrain *terrain = turn->map->cells[cell].terrain;
    unsigned ground = 0;

    EACH (marcher, turn->present[cell])
        ground |= presence(turn, marcher);
    if ((terrain->impassable && !(tracer->passage.over_water && is_navigable(terrain))) ||
        (ground & (FRIEND | ENEMY)) == ENEMY)
        ground |= WALL;
    tracer->cells[cell].survey = tracer->survey;
    tracer->cells[cell].ground = ground;
}

static inline unsigned ground_at(const struct turn *turn, int cell)
{
    const struct waypoint *point = &turn->tracer->cells[cell];

    if (point->survey != turn->tracer->survey)
        survey_cell(turn, cell);
    return point->ground;
}

static bool is_held(const struct turn *turn, int cell)
{
    return (ground_at(turn, cell) & (FRIEND | SHUT_IN | ENEMY)) == ENEMY;
}

static bool is_watched(const struct turn *turn, int cell)
{
    int around[DIRECTIONS];

    if (turn->tracer->passage.past_cavalry || ground_at(turn, cell) & GUARD)
        return false;
    grid_neighbours(&turn->map->grid, cell, around);
    for (int i = 0; i < DIRECTIONS; i++)
        if (around[i] != NOWHERE && turn->present[around[i]].count &&
            ground_at(turn, around[i]) & RIDERS)
            return true;
    return false;
}

static bool is_open(const struct turn *turn, int cell)
{
    unsigned *ground = &turn->tracer->cells[cell].ground;

    if (!(ground_at(turn, cell) & (JUDGED | WALL)))
        *ground |= is_watched(turn, cell) ? JUDGED | WATCHED : JUDGED;
    return !(*ground & (WALL | WATCHED));
}

/* On squares, every second direction is a diagonal, and both cells beside it are on the map. */
static bool is_gap(const struct turn *turn, const int *around, int direction)
{
    return turn->map->grid.shape == GRID_SQUARE && direction % 2 &&
           ground_at(turn, around[direction - 1]) & WALL &&
           ground_at(turn, around[(direction + 1) % DIRECTIONS]) & WALL;
}

static inline bool is_nearer(const struct tracer *tracer, int cell, int left)
{
    return tracer->cells[cell].trace != tracer->trace || tracer->cells[cell].left < left;
}

static void reach(struct turn *turn, int cell, int origin, int left)
{
    struct tracer *tracer = turn->tracer;
    struct waypoint *point = &tracer->cells[cell];

    point->trace = tracer->trace;
    point->left = left;
    point->origin = origin;
    list_add(turn->arena, &tracer->reached, cell);
}

static void spread_from(struct turn *turn, int cell, bool sight)
{
    struct waypoint from = turn->tracer->cells[cell];
    int around[DIRECTIONS];

    if (!from.left || (!(sight && cell == from.origin) && !is_open(turn, cell)))
        return;
    grid_neighbours(&turn->map->grid, cell, around);
    for (int i = 0; i < DIRECTIONS; i++)
        if (around[i] != NOWHERE && is_nearer(turn->tracer, around[i], from.left - 1) &&
            (sight || is_open(turn, around[i])) && !is_gap(turn, around, i))
            reach(turn, around[i], from.origin, from.left - 1);
}

void contact_extend(struct turn *turn, int_list origins, int range)
{
    struct tracer *tracer = turn->tracer;

    tracer->reached.count = 0;
    EACH (origin, origins)
        if (is_nearer(tracer, origin, range) && !is_held(turn, origin))
            reach(turn, origin, origin, range);
    for (int i = 0; i < tracer->reached.count; i++)
        spread_from(turn, tracer->reached.at[i], false);
}

void contact_trace(struct turn *turn, int_list origins, int range)
{
    turn->tracer->trace++;
    contact_extend(turn, origins, range);
}

bool contact_sees(struct turn *turn, int cell, int range, post_test *is_post)
{
    struct tracer *tracer = turn->tracer;

    tracer->trace++;
    tracer->reached.count = 0;
    reach(turn, cell, cell, range);
    for (int i = 0; i < tracer->reached.count; i++) {
        if (is_post(turn, tracer->passage.side, tracer->reached.at[i]))
            return true;
        spread_from(turn, tracer->reached.at[i], true);
    }
    return false;
}

int contact_origin(const struct turn *turn, int cell)
{
    const struct waypoint *point = &turn->tracer->cells[cell];

    return point->trace == turn->tracer->trace ? point->origin : NOWHERE;
}
