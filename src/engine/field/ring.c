/*
 * The ring is a least cut between the enemy and the exits, found by pushing through as many ways
 * out as share no spot. Each spot is two nodes, a door in and a door out.
 */
#include "engine/field/siege.h"

#include "engine/field/deploy.h"

enum { NODES = 2 * SPOTS, UNSEEN = -1, START = -2 };

struct network {
    const struct board *board;
    bool inside[SPOTS]; /* an enemy stands there who can be shut in */
    bool enemy[SPOTS];
    bool open[SPOTS];
    bool used[SPOTS];             /* a way out passes through it */
    bool flow[SPOTS][DIRECTIONS]; /* and on to that neighbour */
    int before[NODES];
    int queue[NODES];
    int count;
};

bool siege_can_use(const struct fighter *fighter, int side)
{
    return fighter->side == side && fighter->unit->spot && is_investing(fighter->marcher) &&
           fighter_bears_arms(fighter) && fighter->troop->pace && !fighter_told(fighter)->post;
}

static void survey(struct network *net, int side)
{
    const struct board *board = net->board;
    bool others[SPOTS] = {false};
    bool safe[SPOTS] = {false};

    EACH_SPOT (spot) {
        const fighter_list *there = &board->on[spot];

        net->enemy[spot] =
            there->count && standing_between(board->turn, side, there->at[0]->side) == HOSTILE;
        net->open[spot] = board->ground.at[spot].cost && !net->enemy[spot];
        /* Whoever will stay where he is closes that spot already. */
        EACH (fighter, *there)
            net->open[spot] = net->open[spot] && siege_can_use(fighter, side);
        others[spot] = !net->enemy[spot];
        safe[spot] = net->enemy[spot] && board->ground.at[spot].exit;
    }
    ground_flood(&board->ground, others, safe);
    EACH_SPOT (spot)
        net->inside[spot] = net->enemy[spot] && !safe[spot];
}

static void visit(struct network *net, int node, int from)
{
    if (net->before[node] == UNSEEN) {
        net->before[node] = from;
        net->queue[net->count++] = node;
    }
}

static void spread(struct network *net, int node)
{
    int spot = node / 2;
    bool out = node % 2;

    if (out == net->used[spot])
        visit(net, out ? node - 1 : node + 1, node);
    for (enum direction way = NORTH; way <= WEST; way += 2) {
        int next = spot + spot_steps[way];

        if (out && net->open[next])
            visit(net, 2 * next, node);
        if (!out && net->flow[next][turned(way, DIRECTIONS / 2)])
            visit(net, 2 * next + 1, node);
    }
}

/* Enemies who cannot be shut in are as good as an exit to those who reach them. */
static bool leads_out(const struct network *net, int spot)
{
    bool out = net->board->ground.at[spot].exit;

    for (enum direction way = NORTH; way <= WEST; way += 2)
        out = out || (net->enemy[spot + spot_steps[way]] && !net->inside[spot + spot_steps[way]]);
    return out && !net->inside[spot];
}

/* The last node of one more way out, or UNSEEN. */
static int search(struct network *net)
{
    net->count = 0;
    for (int node = 0; node < NODES; node++)
        net->before[node] = UNSEEN;
    EACH_SPOT (spot)
        if (net->inside[spot])
            visit(net, 2 * spot + 1, START);
    for (int i = 0; i < net->count; i++) {
        if (net->queue[i] % 2 && leads_out(net, net->queue[i] / 2))
            return net->queue[i];
        spread(net, net->queue[i]);
    }
    return UNSEEN;
}

static void push_through(struct network *net, int node)
{
    for (; net->before[node] != START; node = net->before[node]) {
        int from = net->before[node] / 2;
        int to = node / 2;

        if (from == to)
            net->used[to] = node % 2;
        else if (node % 2)
            net->flow[to][spot_bearing(to, from)] = false;
        else
            net->flow[from][spot_bearing(from, to)] = true;
    }
}

int_list siege_ring(const struct board *board, int side)
{
    struct network *net = NEW(board->arena, struct network);
    int_list ring = {0};

    net->board = board;
    survey(net, side);
    for (int end; (end = search(net)) != UNSEEN;)
        push_through(net, end);
    EACH_SPOT (spot) {
        int door = 2 * spot;

        if (net->before[door] != UNSEEN && net->before[door + 1] == UNSEEN)
            list_add(board->arena, &ring, spot);
    }
    return ring;
}

/* The nearest pair of a unit with no station and a spot that has had none in this pass. */
static bool allot_one(const struct board *board, int side, int_list *gaps, int *stations)
{
    int64_t least = INT64_MAX;
    int chosen = 0;
    int gap = 0;

    for (int i = 0; i < board->fighters.count; i++) {
        const struct fighter *fighter = board->fighters.at[i];

        if (stations[i] || !siege_can_use(fighter, side))
            continue;
        for (int j = 0; j < gaps->count; j++) {
            int steps = spot_distance(fighter->unit->spot, gaps->at[j]);
            int64_t score = ((int64_t)fighter_rank(fighter) * FIELD_SPOTS + steps) * LOTS +
                            board->lots[gaps->at[j]];

            if (score < least) {
                least = score;
                chosen = i;
                gap = j;
            }
        }
    }
    if (least == INT64_MAX)
        return false;
    stations[chosen] = gaps->at[gap];
    list_remove(gaps, gap);
    return true;
}

/* Once every spot has a unit, the rest are dealt round again. */
void siege_allot(const struct board *board, int side, int *stations)
{
    int_list ring = siege_ring(board, side);
    int_list gaps = {0};

    do {
        for (int i = gaps.count ? ring.count : 0; i < ring.count; i++)
            list_add(board->arena, &gaps, ring.at[i]);
    } while (allot_one(board, side, &gaps, stations));
}
