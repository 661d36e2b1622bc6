/* What a player at the table would decide: where his leaders ride, and what he spends. */
#include "engine/rally/scene.h"

#include "base/text.h"
#include "engine/field/paths.h"
#include "world/brigade.h"

struct purse {
    bool filled;
    int left;
};

struct hand {
    bool dealt;
    int_list cards; /* places in the deck, from 1 */
};

/* One who has broken leads nobody but himself. */
static bool can_lead(const struct fighter *leader, const struct fighter *fighter)
{
    return unit_is_leader(leader->unit) && leader->unit->spot && leader->side == fighter->side &&
           leader->camp == fighter->camp && (leader == fighter || !leader->trial.nerve);
}

static bool has_army_hqs(const struct rules *rules)
{
    for (int i = 0; i < rules->units.count; i++)
        if (rules->units.at[i].arm == ARM_HQ && rules->units.at[i].echelon == ECHELON_ARMY)
            return true;
    return false;
}

/* The best army HQ; or under rules that have none, the best leader. */
const struct fighter *chief_over(const struct fray *fray, const struct fighter *fighter)
{
    const struct fighter *best = NULL;

    EACH (leader, fray->board->fighters)
        if (can_lead(leader, fighter) && (!best || leader->unit->rating > best->unit->rating) &&
            (unit_is_army_hq(leader->unit) || !has_army_hqs(fray->turn->rules)))
            best = leader;
    return best;
}

static bool commands(const struct fighter *leader, const struct fighter *fighter,
                     const struct fighter *chief)
{
    const struct force *force = fighter->marcher->force;

    return can_lead(leader, fighter) && (leader->marcher == fighter->marcher || leader == chief ||
                                         text_equal(force->parent, leader->marcher->force->id));
}

static int spots_between(const struct fighter *a, const struct fighter *b)
{
    return spot_distance(a->unit->spot, b->unit->spot);
}

const struct fighter *hq_over(const struct fray *fray, const struct fighter *fighter)
{
    const struct fighter *chief = chief_over(fray, fighter);
    const struct fighter *nearest = NULL;

    EACH (leader, fray->board->fighters)
        if (commands(leader, fighter, chief) &&
            (!nearest || spots_between(leader, fighter) < spots_between(nearest, fighter)))
            nearest = leader;
    return nearest;
}

/* The nearest of his own that is marked, or else that has points; or NULL. */
static const struct fighter *most_in_need(const struct fray *fray, const struct fighter *leader)
{
    const struct fighter *chief = chief_over(fray, leader);
    const struct fighter *found = NULL;
    int least = 0;

    EACH (fighter, fray->board->fighters) {
        if (!(fighter->trial.marks || fighter->trial.points) || !fighter->unit->spot ||
            !fighter_preset(fray, fighter)->needs_leaders || !commands(leader, fighter, chief))
            continue;

        int score = spots_between(leader, fighter) + (fighter->trial.marks ? 0 : FIELD_SPOTS);

        if (!found || score < least) {
            found = fighter;
            least = score;
        }
    }
    return found;
}

/* As near as one move takes him, but not beside an enemy. */
static void ride_to(struct fray *fray, struct fighter *leader, int goal)
{
    struct board *board = fray->board;
    struct paths paths;
    int64_t least = INT64_MAX;
    int best = leader->unit->spot;

    paths_find(board, leader, NULL, &paths);
    EACH_SPOT (spot) {
        if (paths.cost[spot] > leader->troop->pace || !board_has_room(board, leader, spot) ||
            foe_is_beside(fray, leader, spot))
            continue;

        int64_t score =
            ((int64_t)MAX(1, spot_distance(spot, goal)) * UNREACHABLE + paths.cost[spot]) * LOTS +
            board->lots[spot];

        if (score < least) {
            least = score;
            best = spot;
        }
    }
    board_put(board, leader, best);
}

/* One who has been given a post keeps to it. */
void leaders_ride(struct fray *fray)
{
    EACH (leader, fray->board->fighters) {
        if (!leader->camp || !can_lead(leader, leader) || leader->trial.marks ||
            fighter_told(leader)->post)
            continue;

        const struct fighter *fighter = most_in_need(fray, leader);

        if (fighter)
            ride_to(fray, leader, fighter->unit->spot);
    }
}

/* Points are had anew in each round, and go to those who ask first, which is by initiative. */
bool command_pays(struct scene *scene, const struct clause *clause)
{
    if (!clause->costs)
        return true;

    const struct fighter *fighter = scene->fighter;
    const struct fighter *payer =
        (clause->payer == PAID_BY_CHIEF ? chief_over : hq_over)(scene->fray, fighter);

    if (clause->payer && !payer)
        return false;

    struct purse *purse =
        scene_memory(scene,
                     arena_printf(scene->turn->arena, "purse %d %d %s", scene->fray->round,
                                  fighter->side, clause->payer ? payer->unit->id : ""),
                     sizeof *purse);

    if (!purse->filled)
        *purse = (struct purse){true, scene_amount(scene, &scene->preset->commands)};
    if (purse->left < clause->costs)
        return false;
    purse->left -= clause->costs;
    return true;
}

/* Lower is better: the least that is enough, then one that passes outright, then the highest. */
static int waste(int worth, int wanted)
{
    if (worth >= wanted)
        return worth - PERCENT - 1;
    return worth ? wanted - worth : 0;
}

/* A side is dealt its hand when it first needs a card, and draws no more in that battle. */
int command_plays_card(struct scene *scene, int wanted)
{
    const struct card_rules *rules = &scene->preset->cards;
    struct arena *arena = scene->turn->arena;
    struct hand *hand = scene_memory(
        scene, arena_printf(arena, "hand %d %d", scene->fighter->side, rules->deck.count),
        sizeof *hand);
    int best = 0;

    if (wanted <= 0)
        return 0;
    for (int i = 0; !hand->dealt && i < rules->hand; i++)
        list_add(arena, &hand->cards, scene_die(scene, rules->deck.count));
    hand->dealt = true;
    if (!hand->cards.count)
        return 0;
    for (int i = 1; i < hand->cards.count; i++)
        if (waste(rules->deck.at[hand->cards.at[i] - 1], wanted) <
            waste(rules->deck.at[hand->cards.at[best] - 1], wanted))
            best = i;

    int card = hand->cards.at[best];

    list_remove(&hand->cards, best);
    return card;
}
