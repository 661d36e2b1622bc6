/* How a unit flees over the field, whom it runs through, and who runs after it. */
#include "engine/rally/scene.h"

#include "engine/field/paths.h"

enum { DEGREES = 45 };

/* A flight under way. */
struct course {
    enum direction way;
    int inches; /* that are left */
    int spot;
    int haven; /* the last spot that had room for it, or NO_SPOT once it is off the field */
    int steps;
    enum moment end; /* ON_BLOCKED, ON_WATER or ON_LEFT; or MOMENTS if it ran its length */
    fighter_list passed;
};

/* From the nearest foes who stand; or, if that is no way at all, to its rear. */
static enum direction away_from_the_enemy(const struct board *board, const struct fighter *fighter)
{
    int spot = fighter->unit->spot;
    int least = FIELD_SPOTS;
    int east = 0;
    int south = 0;

    EACH (foe, board->fighters) {
        int from = foe->unit->spot;

        if (!are_foes(fighter, foe) || !fighter_stands(foe) || spot_distance(from, spot) > least)
            continue;
        if (spot_distance(from, spot) < least)
            east = south = 0;
        least = spot_distance(from, spot);
        east += spot_column(spot) - spot_column(from);
        south += spot_row(spot) - spot_row(from);
    }
    return east || south ? direction_of(east, south)
                         : turned(fighter->unit->facing, DIRECTIONS / 2);
}

/* That which lay behind its camp, seen from the enemy's, as the battle opened. */
static enum direction own_edge(const struct board *board, const struct fighter *fighter)
{
    struct {
        int64_t east;
        int64_t south;
        int64_t count;
    } sums[DEFENDERS + 1] = {{0}}, *ours = &sums[fighter->camp],
                       *theirs = &sums[fighter->camp == ATTACKERS ? DEFENDERS : ATTACKERS];

    EACH (other, board->fighters) {
        if (!other->first)
            continue;
        sums[other->camp].east += spot_column(other->first);
        sums[other->camp].south += spot_row(other->first);
        sums[other->camp].count++;
    }

    int64_t east = ours->east * theirs->count - theirs->east * ours->count;
    int64_t south = ours->south * theirs->count - theirs->south * ours->count;

    if (!east && !south)
        return away_from_the_enemy(board, fighter);
    if (MAX(east, -east) > MAX(south, -south))
        return east > 0 ? EAST : WEST;
    return south > 0 ? SOUTH : NORTH;
}

static bool is_open(const struct scene *scene, int spot)
{
    const struct board *board = scene->fray->board;

    return board->ground.at[spot].cost && !board_bars(board, scene->fighter->side, spot);
}

/* As in any move, it cannot slip between two spots that are closed to it. */
static bool can_step(const struct scene *scene, int spot, enum direction way)
{
    return is_open(scene, spot + spot_steps[way]) &&
           (!is_slanting(way) || is_open(scene, spot + spot_steps[turned(way, -1)]) ||
            is_open(scene, spot + spot_steps[turned(way, 1)]));
}

/* Straight on, or as little aside as it must and may; or NO_SPOT. */
static int next_spot(const struct scene *scene, const struct course *course)
{
    int hand = scene->fray->board->lots[course->spot] / SPOTS % 2 ? 1 : -1;

    for (int eighths = 0; eighths * DEGREES <= scene->preset->flight.swerve; eighths++) {
        for (int side = -1; side <= 1; side += 2) {
            enum direction way = turned(course->way, eighths * side * hand);

            if (can_step(scene, course->spot, way))
                return course->spot + spot_steps[way];
        }
    }
    return NO_SPOT;
}

static void enter(const struct scene *scene, struct course *course, int spot)
{
    struct board *board = scene->fray->board;
    const struct flight_rules *rules = &scene->preset->flight;
    int passed = course->passed.count;

    course->spot = spot;
    course->steps++;
    EACH (other, board->on[spot])
        if (other != scene->fighter && other->camp && fighter_bears_arms(other))
            list_add(board->arena, &course->passed, other);
    course->inches -= board->rules->inches + (course->passed.count > passed ? rules->friends : 0);
    EACH (kind, rules->obstacles)
        if (kind == board->ground.at[spot].kind)
            course->inches = 0;
    if (board_has_room(board, scene->fighter, spot))
        course->haven = spot;
}

/* A part of a spot counts as a whole one, and it goes on until there is room for it. */
static void run_course(const struct scene *scene, struct course *course)
{
    const struct patch *ground = scene->fray->board->ground.at;

    while ((course->inches > 0 || course->haven != course->spot) && course->steps < SPOTS) {
        int ahead = course->spot + spot_steps[course->way];
        int next = next_spot(scene, course);

        if (!spot_is_on_field(ahead) && ground[course->spot].exit) {
            course->haven = NO_SPOT;
            course->end = ON_LEFT;
        } else if (ground[ahead].kind == GROUND_WATER && preset_heeds(scene->preset, ON_WATER)) {
            course->end = ON_WATER;
        } else if (!next) {
            course->end = ON_BLOCKED;
        }
        if (course->end != MOMENTS)
            return;
        enter(scene, course, next);
    }
}

/* Horse follow even from a defence, and foot only if they were attacking. */
static bool would_pursue(const struct fray *fray, const struct fighter *foe)
{
    bool eager = foe->attitude == ATTITUDE_ASSAULT || foe->attitude == ATTITUDE_ATTACK ||
                 (foe->attitude == ATTITUDE_DEFEND && foe->arm == ARM_CAVALRY);

    return eager && fighter_stands(foe) && foe->troop->pace && foe->arm != ARM_ARTILLERY &&
           foe->trial.pursued_in < fray->round && !is_engaged(fray, foe) &&
           !rally_bars(fray, foe, BAR_ADVANCE) && !rally_bars(fray, foe, BAR_MOVE);
}

/* The swiftest of those who were in contact with it, and have no other enemy to hold them. */
static struct fighter *pursuer_from(const struct scene *scene, int spot)
{
    struct fighter *best = NULL;

    EACH (foe, scene->fray->board->fighters)
        if (are_foes(scene->fighter, foe) && would_pursue(scene->fray, foe) &&
            spot_distance(foe->unit->spot, spot) == 1 &&
            (!best || foe->troop->pace > best->troop->pace))
            best = foe;
    return best;
}

/* What so many inches pay for, on ground that costs. */
static int allowance_for(const struct field_rules *rules, int inches)
{
    return MAX(0, inches) * rules->ground[GROUND_OPEN].cost / rules->inches;
}

/* True if it is caught. The distance is the pursuer's, though the preset is the fugitive's. */
static bool pursue(struct scene *scene, struct fighter *pursuer)
{
    struct board *board = scene->fray->board;
    struct scene chase = *scene;
    struct paths paths;
    int goal = scene->fighter->unit->spot;

    chase.fighter = pursuer;

    int inches = scene_amount(&chase, &scene->preset->flight.pursuit);

    scene->outcome.throws = chase.outcome.throws;
    scene->outcome.pursued = true;
    pursuer->trial.pursued_in = scene->fray->round;
    pursuer->target = NULL;
    paths_find(board, pursuer, NULL, &paths);
    paths_follow(board, pursuer, &paths, paths_nearest(board, pursuer, &paths, goal),
                 allowance_for(board->rules, inches));
    pursuer->unit->facing = spot_bearing(pursuer->unit->spot, goal);
    return spot_distance(pursuer->unit->spot, goal) == 1;
}

static bool can_leave(const struct board *board, const struct paths *paths, int allowance)
{
    EACH_SPOT (spot)
        if (board->ground.at[spot].exit && paths->cost[spot] <= allowance)
            return true;
    return false;
}

/* DO_WITHDRAW and DO_ESCAPE, for which it picks its way. */
static void find_course(const struct scene *scene, struct course *course, enum effect_verb verb)
{
    const struct board *board = scene->fray->board;
    int allowance = verb == DO_ESCAPE ? UNREACHABLE - 1 : board->rules->retreat;
    struct paths paths;
    int refuge = verb == DO_ESCAPE ? NO_SPOT : tactics_refuge(board, scene->fighter, allowance);

    if (refuge) {
        course->haven = refuge;
        return;
    }
    paths_find(board, scene->fighter, NULL, &paths);
    course->end = can_leave(board, &paths, allowance) ? ON_LEFT : ON_BLOCKED;
    course->haven = course->end == ON_LEFT ? NO_SPOT : course->haven;
}

/* DO_HIDE: where it gets to. With no cover to reach that is clear of the enemy, it stays. */
static int toward_cover(const struct scene *scene, int inches)
{
    const struct board *board = scene->fray->board;
    const struct fighter *fighter = scene->fighter;
    struct paths paths;
    int64_t least = (int64_t)UNREACHABLE * LOTS;
    int goal = fighter->unit->spot;

    paths_find(board, fighter, NULL, &paths);
    EACH_SPOT (spot) {
        int64_t score = (int64_t)paths.cost[spot] * LOTS + board->lots[spot];

        if (score < least && is_in_cover(board, spot) && board_has_room(board, fighter, spot) &&
            !foe_is_beside(scene->fray, fighter, spot)) {
            least = score;
            goal = spot;
        }
    }
    return paths_end(board, fighter, &paths, goal, allowance_for(board->rules, inches));
}

/* Each is shaken once in a round, however many go through it. */
static void shake_friends(struct fray *fray, fighter_list passed)
{
    fighter_list shaken = {0};

    EACH (other, passed) {
        if (other->trial.passed_in < fray->round)
            list_add(fray->board->arena, &shaken, other);
        other->trial.passed_in = fray->round;
    }
    EACH (other, shaken)
        if (other->unit->spot)
            unit_meets(fray, other, ON_PASSED);
}

static void tell(struct scene *scene, enum effect_verb verb, int inches,
                 const struct course *course)
{
    static const char *const manners[EFFECT_VERBS] = {
        [DO_FLEE] = "fled",  [DO_RUN] = "ran",           [DO_RETIRE] = "retired",
        [DO_HIDE] = "crept", [DO_WITHDRAW] = "withdrew", [DO_ESCAPE] = "escaped",
    };
    struct outcome *outcome = &scene->outcome;

    outcome->changed = true;
    outcome->flight = course->haven == scene->fighter->unit->spot ? "blocked" : manners[verb];
    outcome->inches = inches;
    outcome->spot = course->haven;
}

/* One that cannot move is as good as blocked. */
void flight_make(struct scene *scene, enum effect_verb verb, int inches)
{
    struct fray *fray = scene->fray;
    struct fighter *fighter = scene->fighter;
    int start = fighter->unit->spot;
    bool turns = verb == DO_FLEE || verb == DO_RUN;
    bool picks = verb == DO_WITHDRAW || verb == DO_ESCAPE;

    if (!start || (!inches && !picks && fighter->troop->pace))
        return;

    struct course course = {(verb == DO_RUN ? own_edge : away_from_the_enemy)(fray->board, fighter),
                            inches, start, start, .end = MOMENTS};

    if (!fighter->troop->pace)
        course.end = ON_BLOCKED;
    else if (picks)
        find_course(scene, &course, verb);
    else if (verb == DO_HIDE)
        course.haven = toward_cover(scene, inches);
    else
        run_course(scene, &course);
    if (verb == DO_HIDE && course.haven == start)
        return;
    tell(scene, verb, inches, &course);
    board_put(fray->board, fighter, course.haven);
    fighter->unit->facing = turns ? course.way : fighter->unit->facing;
    fighter->target = NULL;
    fighter->trial.blocked |= course.end == ON_BLOCKED;
    nerve_review(fray, fighter);
    shake_friends(fray, course.passed);
    if (course.end != MOMENTS)
        unit_meets(fray, fighter, course.end);

    struct fighter *pursuer = turns && fighter->unit->spot && scene->preset->flight.pursuit.text
                                  ? pursuer_from(scene, start)
                                  : NULL;

    if (pursuer && pursue(scene, pursuer) && fighter->trial.caught_in < fray->round) {
        fighter->trial.caught_in = fray->round;
        unit_meets(fray, fighter, ON_CAUGHT);
    }
}
