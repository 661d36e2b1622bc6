#include "engine/victory/victory.h"

#include "base/text.h"
#include "engine/morale/morale.h"

static bool is_met(const struct world *world, const struct condition *condition)
{
    const struct side *side = world->sides.at[condition->side];

    EACH (place, condition->hold)
        if (world_holding(world, place)->owner != side->id)
            return false;
    if (condition->enemy_morale >= 0)
        EACH (other, world->sides)
            if (side_standing(side, other->id) == HOSTILE &&
                other->morale[POLITICAL] > condition->enemy_morale)
                return false;
    return !side->dissolved && side->morale[POLITICAL] >= condition->morale &&
           side->laurels >= fixed_of(condition->laurels) &&
           (!condition->points || world_points(world, side->id) >= condition->points);
}

static bool any_at_war(side_list sides)
{
    EACH (side, sides)
        EACH (other, sides)
            if (side_standing(side, other->id) == HOSTILE)
                return true;
    return false;
}

static side_list leaders_on_points(struct turn *turn, side_list sides)
{
    side_list leaders = {0};
    int most = 0;

    EACH (side, sides) {
        int points = world_points(turn->world, side->id);

        if (points > most)
            leaders.count = 0;
        if (points >= most)
            list_add(turn->arena, &leaders, side);
        most = MAX(most, points);
    }
    return leaders;
}

/* The victors' allies share their result. If the victors are at war, it is a draw between them. */
static void end_game(struct turn *turn, side_list victors, const char *reason)
{
    enum result result =
        any_at_war(victors) || text_equal(reason, "agreed") ? RESULT_DRAWN : RESULT_WON;

    EACH (side, turn->world->sides) {
        side->result = RESULT_LOST;
        EACH (victor, victors)
            if (!side->dissolved && side_standing(side, victor->id) == ALLIED)
                side->result = result;

        struct event *event = side_event(turn, "victory.check", side->id, NOWHERE);

        note(turn, event, "result", value_text(result_names[side->result]));
        note(turn, event, "reason", value_text(reason));
        note(turn, event, "points", value_whole(world_points(turn->world, side->id)));
    }
}

void victory_hear_terms(struct turn *turn)
{
    EACH (order, turn->orders) {
        if (order->kind == ORDER_DRAW) {
            turn->world->sides.at[order->side]->offers_draw = !order->withdrawn;
        } else if (order->kind == ORDER_CONCEDE && !order->withdrawn) {
            morale_give_up(turn, order->side);
            turn->conceded = true;
        }
    }
}

void victory_check(struct turn *turn)
{
    const struct world *world = turn->world;
    const struct victory *victory = &world->setting->victory;
    side_list standing = {0};
    side_list victors = {0};
    int offers = 0;

    EACH (side, world->sides) {
        if (!side->dissolved) {
            list_add(turn->arena, &standing, side);
            offers += side->offers_draw;
        }
    }
    EACH (condition, victory->conditions)
        if (is_met(world, &condition))
            list_add(turn->arena, &victors, world->sides.at[condition.side]);

    if (victors.count)
        end_game(turn, victors, "conditions");
    else if ((victory->possible || turn->conceded) && standing.count < world->sides.count &&
             !any_at_war(standing))
        end_game(turn, standing, "collapse");
    else if (offers && offers == standing.count)
        end_game(turn, standing, "agreed");
    else if (victory->last_turn && turn->number >= victory->last_turn)
        end_game(turn, leaders_on_points(turn, standing), "time");
}
