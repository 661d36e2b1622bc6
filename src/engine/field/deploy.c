#include "engine/field/deploy.h"

#include "engine/field/paths.h"
#include "engine/field/siege.h"

#include <stdlib.h>

/* What counts against a spot, or for it, when units draw up. These are judgement and no rules. */
enum {
    PER_ROW_AHEAD = 60,
    PER_ROW_BEHIND = 24,
    PER_STEP_ASIDE = 3,
    PER_STEP_FROM_CAMP = 12,
    PER_NEIGHBOUR = 20,
    FOR_NO_ROOM = 400,
    PER_RATING = 8,
    PER_LEVEL = 40,
};

/* Where some units mean to stand. */
struct plan {
    int anchor; /* the middle of the front rank */
    enum direction facing;
    bool huddled; /* round the anchor, and in no line */
    bool allowed[SPOTS];
};

bool deploy_entry(const struct turn *turn, const struct marcher *marcher, enum direction *entry)
{
    const struct grid *grid = &turn->map->grid;
    int from = marcher->came_from;
    int at = marcher->force->at;

    if (from == NOWHERE || from == at)
        return false;
    if (!grid_direction(grid, at, from, entry))
        *entry = direction_of(from % grid->width - at % grid->width,
                              from / grid->width - at / grid->width);
    return true;
}

bool is_investing(const struct marcher *marcher)
{
    return marcher->force->siege && has_arrived(marcher);
}

/* How far a spot lies from the anchor in one direction. A diagonal step counts 2. */
static int offset(int anchor, int spot, enum direction way)
{
    return (spot_column(spot) - spot_column(anchor)) * direction_east(way) +
           (spot_row(spot) - spot_row(anchor)) * direction_south(way);
}

/* A slanting line is thinner, and so is kept shorter. */
static int out_of_place(const struct plan *plan, int rank, int spot)
{
    int step = 1 + is_slanting(plan->facing);
    int ahead = offset(plan->anchor, spot, plan->facing) + (rank - 1) * step;
    int aside = abs(offset(plan->anchor, spot, turned(plan->facing, 2)));

    if (plan->huddled)
        return (abs(offset(plan->anchor, spot, NORTH)) + abs(offset(plan->anchor, spot, EAST))) *
               PER_STEP_FROM_CAMP;
    return (ahead > 0 ? ahead * PER_ROW_AHEAD : -ahead * PER_ROW_BEHIND) + aside * PER_STEP_ASIDE;
}

static int64_t demerit(const struct board *board, const struct plan *plan,
                       const struct fighter *fighter, int spot)
{
    int rank = fighter_rank(fighter);
    int64_t score = out_of_place(plan, rank, spot);

    if (fighter_spaces(fighter))
        score += (int64_t)board->on[spot].count *
                 (board_has_room(board, fighter, spot) ? PER_NEIGHBOUR : FOR_NO_ROOM);
    if (rank < LAST_RANK)
        score -= board->ground.at[spot].defence * PER_RATING +
                 board->cover[spot][plan->facing] * PER_LEVEL;
    return score * LOTS + board->lots[spot];
}

static int best_spot(const struct board *board, const struct plan *plan,
                     const struct fighter *fighter, const bool *allowed)
{
    int64_t least = INT64_MAX;
    int best = NO_SPOT;

    EACH_SPOT (spot) {
        const fighter_list *there = &board->on[spot];

        if ((allowed && !allowed[spot]) || !board->ground.at[spot].cost ||
            (there->count && there->at[0]->side != fighter->side))
            continue;

        int64_t score = demerit(board, plan, fighter, spot);

        if (score < least) {
            least = score;
            best = spot;
        }
    }
    return best;
}

/* Rank by rank. Where the plan allows no spot, any will do; and with none it stays off the field.
 */
static void draw_up(struct board *board, const struct plan *plan, fighter_list fighters)
{
    for (int rank = 1; rank <= LAST_RANK; rank++) {
        EACH (fighter, fighters) {
            if (fighter_rank(fighter) != rank)
                continue;

            int spot = best_spot(board, plan, fighter, plan->allowed);

            board_put(board, fighter, spot ? spot : best_spot(board, plan, fighter, NULL));
            fighter->unit->facing = plan->facing;
        }
    }
}

static bool is_near_edge(const struct board *board, int spot, enum direction edge)
{
    int reach = is_slanting(edge) ? offset(MIDDLE_SPOT, spot, edge) : FIELD_SPOTS;

    return spot_depth(spot, edge) < board->rules->entry && reach >= FIELD_SPOTS / 2;
}

/* On a hex, only by that part of the rim where a river on that side would lie before them. */
static bool is_way_in(const struct board *board, int spot, enum direction edge)
{
    int column = spot_column(spot);

    if (spot_depth(spot, edge) || board->turn->map->grid.shape != GRID_HEX)
        return !spot_depth(spot, edge);
    if (is_slanting(edge))
        return column == 0 || column == FIELD_SPOTS - 1;
    return column > RIVER_DEPTH && column < FIELD_SPOTS - 1 - RIVER_DEPTH;
}

/* They come as far as the entry's rows, a river or a stranger lets them. */
static void arrive(struct board *board, fighter_list fighters, enum direction edge)
{
    struct plan plan = {.facing = turned(edge, DIRECTIONS / 2)};
    bool barred[SPOTS] = {false};
    int lead = FIELD_SPOTS / 2;

    EACH_SPOT (spot) {
        barred[spot] = !is_near_edge(board, spot, edge) ||
                       board->ground.at[spot].kind == GROUND_FORD ||
                       board_bars(board, fighters.at[0]->side, spot);
        plan.allowed[spot] =
            !barred[spot] && is_way_in(board, spot, edge) && board->ground.at[spot].cost;
    }
    ground_flood(&board->ground, barred, plan.allowed);
    while (lead && plan.allowed[MIDDLE_SPOT + (lead - 1) * spot_steps[edge]])
        lead--;
    plan.anchor = MIDDLE_SPOT + lead * spot_steps[edge];
    draw_up(board, &plan, fighters);
}

/* Not in a pocket that has no way out, and not across a river from the middle. */
static void allow_the_middle(const struct board *board, int side, struct plan *plan)
{
    bool fords[SPOTS] = {false};

    board_ways_out(board, side, plan->allowed);
    if (!plan->allowed[MIDDLE_SPOT])
        return;
    EACH_SPOT (spot) {
        fords[spot] = board->ground.at[spot].kind == GROUND_FORD;
        plan->allowed[spot] = spot == MIDDLE_SPOT;
    }
    ground_flood(&board->ground, fords, plan->allowed);
}

void deploy_line(struct board *board, fighter_list fighters, int anchor, enum direction facing)
{
    struct plan plan = {anchor, facing, .huddled = false};
    fighter_list free = {0};

    EACH (fighter, fighters) {
        if (fighter->unit->spot && (!fighter->unit->loose || !fighter->troop->pace))
            continue;
        board_put(board, fighter, NO_SPOT);
        list_add(board->arena, &free, fighter);
    }
    if (!free.count)
        return;
    allow_the_middle(board, free.at[0]->side, &plan);
    /* They leave the attacker his rows, unless a river keeps him from them. */
    EACH_SPOT (spot)
        plan.allowed[spot] =
            plan.allowed[spot] && (anchor != MIDDLE_SPOT || !is_near_edge(board, spot, facing));
    draw_up(board, &plan, free);
}

/* In a line if it has been told which way to face or build. */
static void encamp(struct board *board, fighter_list fighters)
{
    const struct instructions *told = fighter_told(fighters.at[0]);
    enum aspect aspect = told->face ? told->face : told->build;
    struct plan plan = {MIDDLE_SPOT, NORTH, .huddled = true};

    if (is_direction(aspect)) {
        deploy_line(board, fighters, MIDDLE_SPOT, direction_in(aspect));
        return;
    }
    allow_the_middle(board, fighters.at[0]->side, &plan);
    draw_up(board, &plan, fighters);
}

/* For those who came by no edge: the one farthest from strangers. False if there are none. */
static bool quiet_edge(const struct board *board, int side, enum direction *quiet)
{
    int64_t most = -1;
    bool strangers = false;

    for (enum direction edge = NORTH; edge <= WEST; edge += 2) {
        int64_t depth = 0;

        EACH_SPOT (spot) {
            if (board_bars(board, side, spot)) {
                depth += spot_depth(spot, edge);
                strangers = true;
            }
        }
        depth = depth * LOTS + board->lots[MIDDLE_SPOT + spot_steps[edge]];
        if (depth > most) {
            most = depth;
            *quiet = edge;
        }
    }
    return strangers;
}

static bool has_strangers(const struct board *board, int side)
{
    EACH (fighter, board->fighters)
        if (standing_between(board->turn, side, fighter->side) != ALLIED)
            return true;
    return false;
}

static void bring_on(struct board *board, const struct marcher *marcher)
{
    int side = marcher->force->side;
    fighter_list fighters = {0};
    enum direction edge = NORTH;

    EACH (fighter, board->fighters)
        if (fighter->marcher == marcher && !fighter->unit->spot && !fighter->trial.nerve)
            list_add(board->arena, &fighters, fighter);
    if (!fighters.count)
        return;

    const struct instructions *told = fighter_told(fighters.at[0]);
    bool settling = board->turn->map->cells[board->at].place || told->face || told->build;

    if (deploy_entry(board->turn, marcher, &edge) ? has_strangers(board, side) || !settling
                                                  : quiet_edge(board, side, &edge))
        arrive(board, fighters, edge);
    else
        encamp(board, fighters);
}

/* Those whose place it is come first, and so have the middle. */
void deploy_arrivals(struct board *board, bool all)
{
    for (int pass = 0; pass < 2; pass++)
        EACH (fighter, board->fighters)
            if (!fighter->unit->spot && (all || !fighter->marcher->attack) &&
                (pass || is_friendly_place(board->turn, fighter->side, board->at)))
                bring_on(board, fighter->marcher);
}

static void go_toward(struct board *board, struct fighter *fighter, int spot)
{
    struct paths paths;
    /* With nobody to hinder it, there is time enough for any march, even to haul a battery. */
    int allowance = has_strangers(board, fighter->side)
                        ? fighter->troop->pace * board->rules->rounds
                        : UNREACHABLE;

    paths_find(board, fighter, NULL, &paths);
    paths_follow(board, fighter, &paths, paths_nearest(board, fighter, &paths, spot), allowance);
}

void deploy_manoeuvre(struct board *board)
{
    struct index rings = {0};
    int *stations = arena_array(board->arena, (size_t)board->fighters.count, sizeof *stations);

    for (int i = 0; i < board->fighters.count; i++) {
        struct fighter *fighter = board->fighters.at[i];
        const struct instructions *told = fighter_told(fighter);

        if (!fighter->unit->spot || fighter->marcher->attack)
            continue;
        if (is_investing(fighter->marcher) && !index_get_number(&rings, fighter->side)) {
            index_put_number(board->arena, &rings, fighter->side, fighter);
            siege_allot(board, fighter->side, stations);
        }

        int goal = told->post ? told->post : stations[i];

        if (goal && goal != fighter->unit->spot)
            go_toward(board, fighter, goal);
        if (stations[i])
            board_face_nearest_enemy(board, fighter);
        if (told->post == fighter->unit->spot || told->build)
            fighter->unit->loose = false;
        if (told->face)
            fighter->unit->facing = direction_in(told->face);
    }
}
