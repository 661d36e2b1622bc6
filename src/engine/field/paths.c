#include "engine/field/paths.h"

/* The spots whose cost has fallen, in a ring. None is in it twice. */
struct frontier {
    int spots[SPOTS];
    bool waiting[SPOTS];
    int first;
    int count;
};

static void reach(const struct board *board, struct paths *paths, struct frontier *frontier,
                  int from, enum direction way)
{
    int to = from + spot_steps[way];
    int price = board->ground.at[to].cost;
    int cost = paths->cost[from] + (is_slanting(way) ? price + price / 2 : price);

    if (cost == paths->cost[to] && board->lots[from] < board->lots[paths->from[to]])
        paths->from[to] = from;
    if (cost >= paths->cost[to])
        return;
    paths->cost[to] = cost;
    paths->from[to] = from;
    if (!frontier->waiting[to])
        frontier->spots[(frontier->first + frontier->count++) % SPOTS] = to;
    frontier->waiting[to] = true;
}

void paths_find(const struct board *board, const struct fighter *fighter, const bool *halts,
                struct paths *paths)
{
    int start = fighter->unit->spot;
    struct frontier frontier = {.spots = {start}, .count = 1};
    bool open[SPOTS];

    for (int spot = 0; spot < SPOTS; spot++) {
        open[spot] = board->ground.at[spot].cost && !board_bars(board, fighter->side, spot);
        paths->cost[spot] = UNREACHABLE;
        paths->from[spot] = NO_SPOT;
    }
    paths->cost[start] = 0;
    while (frontier.count) {
        int spot = frontier.spots[frontier.first];

        frontier.first = (frontier.first + 1) % SPOTS;
        frontier.count--;
        frontier.waiting[spot] = false;
        if (halts && halts[spot] && spot != start)
            continue;
        for (enum direction way = NORTH; way <= NORTH_WEST; way++)
            if (open[spot + spot_steps[way]] &&
                (!is_slanting(way) || open[spot + spot_steps[turned(way, -1)]] ||
                 open[spot + spot_steps[turned(way, 1)]]))
                reach(board, paths, &frontier, spot, way);
    }
}

int paths_nearest(const struct board *board, const struct fighter *fighter,
                  const struct paths *paths, int spot)
{
    int64_t least = INT64_MAX;
    int nearest = NO_SPOT;

    EACH_SPOT (other) {
        if (paths->cost[other] == UNREACHABLE || !board_has_room(board, fighter, other))
            continue;

        int64_t score =
            ((int64_t)spot_distance(other, spot) * UNREACHABLE + paths->cost[other]) * LOTS +
            board->lots[other];

        if (score < least) {
            least = score;
            nearest = other;
        }
    }
    return nearest;
}

int paths_end(const struct board *board, const struct fighter *fighter, const struct paths *paths,
              int goal, int allowance)
{
    int start = fighter->unit->spot;
    int spot = allowance ? goal : start;

    while (spot != start && ((paths->cost[spot] > allowance && paths->from[spot] != start) ||
                             !board_has_room(board, fighter, spot)))
        spot = paths->from[spot];
    return spot;
}

void paths_follow(struct board *board, struct fighter *fighter, const struct paths *paths, int goal,
                  int allowance)
{
    board_put(board, fighter, paths_end(board, fighter, paths, goal, allowance));
}
