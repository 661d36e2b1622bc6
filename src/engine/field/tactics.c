/* What a unit does in a battle's round, so far as nobody has told it. */
#include "engine/field/fray.h"

#include "engine/field/paths.h"

#include <stdlib.h>

/* What counts against a spot or a target, or for it. These are judgement and no rules. */
enum {
    PER_COST = 2,
    PER_NEIGHBOUR = 24,
    PER_RATING = 1,
    FOR_A_FLANK = 6,
    FOR_A_CORNER = 20,
    FOR_WADING = 6,
    FOR_EXPOSED_GUNS = 30,
    PER_STEP_FROM_AIM = 40,
    PER_STEP_TO_TARGET = 100,
    PER_EIGHTH = 10,
    FOR_NO_THREAT = 250,
    PER_RANK = 3,
    FAR = 2 * FIELD_SPOTS,
    FOR_THE_REAR = 4, /* in steps from the foe */
};

/* The field as one camp sees it. */
struct outlook {
    int near[SPOTS];     /* steps to the nearest foe who stands */
    bool watched[SPOTS]; /* beside one, so that a move ends there */
    bool square[SPOTS];  /* beside one, and not just corner to corner */
    bool flank[SPOTS];   /* beside one, and not before him */
};

static void look_out(const struct board *board, enum camp camp, struct outlook *outlook)
{
    bool seen[SPOTS] = {false};
    int queue[SPOTS];
    int count = 0;

    *outlook = (struct outlook){.near = {0}};
    EACH (foe, board->fighters) {
        int spot = foe->unit->spot;

        if (foe->camp == camp || !fighter_stands(foe))
            continue;
        if (!seen[spot])
            queue[count++] = spot;
        seen[spot] = true;
        for (enum direction way = NORTH; way <= WEST; way += 2)
            outlook->square[spot + spot_steps[way]] = true;
        for (int eighths = 2; eighths <= DIRECTIONS - 2; eighths++)
            outlook->flank[spot + spot_steps[turned(foe->unit->facing, eighths)]] = true;
    }
    for (int i = 0; i < count; i++) {
        for (int way = 0; way < DIRECTIONS; way++) {
            int next = queue[i] + spot_steps[way];

            if (seen[next] || !spot_is_on_field(next))
                continue;
            seen[next] = true;
            outlook->near[next] = outlook->near[queue[i]] + 1;
            outlook->watched[next] = outlook->near[next] == 1;
            queue[count++] = next;
        }
    }
}

static int eighths_between(enum direction a, enum direction b)
{
    int eighths = abs((int)a - (int)b);

    return MIN(eighths, DIRECTIONS - eighths);
}

static bool presses_on(const struct fighter *fighter)
{
    return fighter->attitude == ATTITUDE_ASSAULT || fighter->attitude == ATTITUDE_ATTACK ||
           (fighter->attitude == ATTITUDE_SKIRMISH && fighter->camp == ATTACKERS);
}

/* Each rank waits a round of fighting longer. Defenders who are free close up once the lines meet.
 */
static bool seeks_the_enemy(const struct fray *fray, const struct fighter *fighter)
{
    const struct unit *unit = fighter->unit;
    bool committed = !unit->rank || fray->rounds >= unit->rank - 1;

    if (presses_on(fighter))
        return committed;
    return committed && (fray->at_grips || fighter->stung) && fighter->camp == DEFENDERS &&
           unit->loose && fighter->attitude == ATTITUDE_DEFEND && !fighter_told(fighter)->post &&
           !board_best_cover(fray->board, unit->spot);
}

/* One unit's move. `bound` counts those who are making for each spot. */
struct move {
    struct fighter *fighter;
    const struct outlook *outlook;
    int *bound;
    int pace;
    int reach;
    struct paths paths;
};

static int64_t demerit(const struct board *board, const struct move *move, int spot)
{
    const struct outlook *outlook = move->outlook;
    const struct patch *patch = &board->ground.at[spot];
    int aim = fighter_told(move->fighter)->aim;
    int64_t score = (int64_t)move->paths.cost[spot] * PER_COST +
                    (int64_t)(board->on[spot].count + move->bound[spot]) * PER_NEIGHBOUR;

    score += (patch->kind == GROUND_FORD ? FOR_WADING : 0) - patch->defence * PER_RATING;
    if (move->reach > 1)
        score += outlook->watched[spot] ? FOR_EXPOSED_GUNS : 0;
    else
        score += (outlook->square[spot] ? 0 : FOR_A_CORNER) - outlook->flank[spot] * FOR_A_FLANK;
    if (aim)
        score += (int64_t)MAX(0, spot_distance(spot, aim) - move->reach) * PER_STEP_FROM_AIM;
    return score * LOTS + board->lots[spot];
}

/* The best spot from which it could strike; or, if none has room, the nearest behind those. */
static int fighting_spot(const struct board *board, const struct move *move)
{
    int64_t least = INT64_MAX;
    int best = NO_SPOT;

    EACH_SPOT (spot) {
        if (move->paths.cost[spot] == UNREACHABLE || !board_has_room(board, move->fighter, spot))
            continue;

        int short_by = MAX(0, move->outlook->near[spot] - move->reach);
        int64_t score = (int64_t)short_by * UNREACHABLE * LOTS + demerit(board, move, spot);

        if (score < least) {
            least = score;
            best = spot;
        }
    }
    return best;
}

/* The spot within `allowance` that is to its rear and far from the foe, or NO_SPOT if all are
 * beside him. */
static int refuge(const struct board *board, const struct move *move, int allowance)
{
    int64_t most = -1;
    int best = NO_SPOT;

    EACH_SPOT (spot) {
        const fighter_list *there = &board->on[spot];
        int cost = move->paths.cost[spot];

        if (cost > allowance || move->outlook->watched[spot] ||
            (there->count && there->at[0]->side != move->fighter->side))
            continue;

        const struct unit *unit = move->fighter->unit;
        bool behind = eighths_between(unit->facing, spot_bearing(unit->spot, spot)) > 2;
        int64_t score = board_has_room(board, move->fighter, spot) * FAR + behind * FOR_THE_REAR +
                        move->outlook->near[spot];

        score = (score * (allowance + 1) + allowance - cost) * LOTS + board->lots[spot];
        if (score > most) {
            most = score;
            best = spot;
        }
    }
    return best;
}

static void keep_away(struct board *board, struct move *move)
{
    if (move->outlook->near[move->fighter->unit->spot] > 1)
        return;
    paths_find(board, move->fighter, move->outlook->watched, &move->paths);

    int spot = refuge(board, move, move->pace);

    if (spot)
        paths_follow(board, move->fighter, &move->paths, spot, move->pace);
}

static void advance(struct fray *fray, const struct move *move, int goal)
{
    struct fighter *fighter = move->fighter;
    int to = paths_end(fray->board, fighter, &move->paths, goal, move->pace);

    if (to != fighter->unit->spot &&
        (!fray->way->moves || fray->way->moves(fray, fighter, &move->paths, to)))
        board_put(fray->board, fighter, to);
}

/* A post is where a defender stays, and where an attacker goes first. */
static void go_to_post(struct fray *fray, struct move *move, int post)
{
    const struct board *board = fray->board;
    struct fighter *fighter = move->fighter;

    paths_find(board, fighter, move->outlook->watched, &move->paths);

    int goal = paths_nearest(board, fighter, &move->paths, post);

    advance(fray, move, goal);
    fighter->past_post = fighter->unit->spot == goal;
}

static void make_move(struct fray *fray, struct move *move)
{
    struct board *board = fray->board;
    struct fighter *fighter = move->fighter;
    const struct instructions *told = fighter_told(fighter);
    int spot = fighter->unit->spot;

    if (fighter->attitude == ATTITUDE_EVADE || fighter->trial.nerve) {
        keep_away(board, move);
        return;
    }
    if (move->outlook->watched[spot] || rally_bars(fray, fighter, BAR_ADVANCE))
        return;
    if (told->post && told->post != spot && !fighter->past_post) {
        go_to_post(fray, move, told->post);
        return;
    }
    fighter->past_post = true;
    if (!move->reach || !seeks_the_enemy(fray, fighter) ||
        (move->outlook->near[spot] <= move->reach && !told->aim))
        return;
    paths_find(board, fighter, move->outlook->watched, &move->paths);

    int goal = fighting_spot(board, move);

    advance(fray, move, goal);
    move->bound[goal] += fighter->unit->spot != goal;
}

/* Until the lines meet, the swift keep pace with the front rank, and do not meet the foe alone.
 */
static int common_pace(const struct fray *fray, enum camp camp)
{
    int pace = UNREACHABLE;

    EACH (fighter, fray->board->fighters)
        if (!fray->at_grips && fighter->camp == camp && fighter_stands(fighter) &&
            fighter->troop->pace && fighter_rank(fighter) == 1)
            pace = MIN(pace, fighter->troop->pace);
    return pace;
}

void tactics_move(struct fray *fray)
{
    struct board *board = fray->board;
    struct {
        struct outlook outlook;
        bool fresh;
        int bound[SPOTS];
        int pace;
    } camps[DEFENDERS + 1] = {[ATTACKERS].pace = common_pace(fray, ATTACKERS),
                              [DEFENDERS].pace = common_pace(fray, DEFENDERS)};
    struct move move;

    EACH (fighter, board->fighters) {
        enum camp camp = fighter->camp;
        int spot = fighter->unit->spot;

        if (!camp || !spot || !fighter->troop->pace || rally_bars(fray, fighter, BAR_MOVE))
            continue;
        if (!camps[camp].fresh)
            look_out(board, camp, &camps[camp].outlook);
        camps[camp].fresh = true;
        move.fighter = fighter;
        move.outlook = &camps[camp].outlook;
        move.bound = camps[camp].bound;
        move.pace = fighter_told(fighter)->post ? fighter->troop->pace
                                                : MIN(fighter->troop->pace, camps[camp].pace);
        move.reach = fray->way->reach(fray, fighter);
        make_move(fray, &move);
        if (fighter->unit->spot != spot)
            camps[camp == ATTACKERS ? DEFENDERS : ATTACKERS].fresh = false;
    }
}

static bool threatens(const struct board *board, const struct fighter *fighter, int spot)
{
    EACH (other, board->on[spot])
        if (are_foes(fighter, other) && fighter_stands(other))
            return true;
    return false;
}

/* As it was told; or so as to have most of the foes beside it to its front; or at the nearest. */
static void face(const struct board *board, struct fighter *fighter)
{
    struct unit *unit = fighter->unit;
    const struct instructions *told = fighter_told(fighter);
    bool threats[DIRECTIONS];
    int64_t most = 0;

    if (told->face && (!presses_on(fighter) || unit->spot == fighter->first)) {
        unit->facing = direction_in(told->face);
        return;
    }
    for (int way = 0; way < DIRECTIONS; way++)
        threats[way] = threatens(board, fighter, unit->spot + spot_steps[way]);

    enum direction before = unit->facing;

    for (enum direction way = NORTH; way <= NORTH_WEST; way++) {
        int faced = threats[turned(way, -1)] + threats[way] + threats[turned(way, 1)];
        int64_t score = (int64_t)(faced * 4 + (way == before) * 2 + threats[way]) * LOTS +
                        board->lots[unit->spot + spot_steps[way]];

        if (faced && score > most) {
            most = score;
            unit->facing = way;
        }
    }
    if (!most)
        board_face_nearest_enemy(board, fighter);
}

/* What it is aimed at; or the nearest, straight ahead, in the front rank and the freshest. */
static struct fighter *choose_target(const struct fray *fray, const struct fighter *fighter)
{
    int from = fighter->unit->spot;
    int reach = fray->way->reach(fray, fighter);
    int aim = fighter_told(fighter)->aim;
    struct fighter *best = NULL;
    int least = 0;

    EACH (foe, fray->board->fighters) {
        int spot = foe->unit->spot;

        if (!are_foes(fighter, foe) || !spot || spot_distance(from, spot) > reach)
            continue;

        int score = spot_distance(aim ? aim : from, spot) * PER_STEP_TO_TARGET +
                    eighths_between(fighter->unit->facing, spot_bearing(from, spot)) * PER_EIGHTH +
                    fighter_rank(foe) * PER_RANK + (fighter_stands(foe) ? 0 : FOR_NO_THREAT);

        if (!best || score < least ||
            (score == least && foe->men - foe->unit->men < best->men - best->unit->men)) {
            best = foe;
            least = score;
        }
    }
    return best;
}

void tactics_aim(struct fray *fray)
{
    EACH (fighter, fray->board->fighters) {
        fighter->target = NULL;
        if (!fighter->camp || !fighter->unit->spot)
            continue;
        if (!rally_bars(fray, fighter, BAR_TURN))
            face(fray->board, fighter);
        if (fighter_stands(fighter) && !rally_bars(fray, fighter, BAR_STRIKE))
            fighter->target = choose_target(fray, fighter);
        if (fighter->target && spot_distance(fighter->unit->spot, fighter->target->unit->spot) == 1)
            fray->at_grips = true;
    }
}

int tactics_refuge(const struct board *board, struct fighter *fighter, int allowance)
{
    struct outlook outlook;
    struct move move = {fighter, .outlook = &outlook};

    look_out(board, fighter->camp, &outlook);
    paths_find(board, fighter, NULL, &move.paths);
    return refuge(board, &move, allowance);
}
