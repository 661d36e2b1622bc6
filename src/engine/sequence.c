/* The turn, from top to bottom. */
#include "engine/engine.h"

#include "engine/army/demoralize.h"
#include "engine/army/operations.h"
#include "engine/brigade/brigade.h"
#include "engine/city/city.h"
#include "engine/intel/intel.h"
#include "engine/march/march.h"
#include "engine/money/money.h"
#include "engine/morale/morale.h"
#include "engine/orders.h"
#include "engine/rail/rail.h"
#include "engine/rally/rally.h"
#include "engine/rehearsal.h"
#include "engine/sea/naval.h"
#include "engine/sea/sea.h"
#include "engine/systems.h"
#include "engine/tabletop/settle.h"
#include "engine/units/units.h"
#include "engine/victory/victory.h"

static void open_turn(struct turn *turn, order_list orders)
{
    orders_receive(turn, orders);
    turn->supply->open(turn);
    morale_fade(turn);
    money_pay_day(turn);
    fleets_count_passengers(turn);
    units_reinforce(turn);
    units_regroup(turn);
    units_merge(turn);
    money_refit(turn);
    morale_donatives(turn);
    brigades_detach(turn);
    orders_hand_out(turn);
    brigades_rejoin(turn);
    brigades_set_out(turn);
    turn_form_up(turn);
    rail_entrain(turn);
    walls_review(turn);
    turn->battle->open(turn);
    intel_look_around(turn);
}

static void play_segment(struct turn *turn)
{
    turn_draw_lots(turn);
    rally_rest(turn);
    march_segment(turn);
    intel_tell_news(turn);
    turn->supply->after_marching(turn);
    fleets_count_passengers(turn);
    walls_review(turn);
    turn->battle->fight(turn);
    if (tabletop_waits(turn))
        return;
    batteries_fire(turn);
    fleets_count_passengers(turn);
    walls_review(turn);
    turn->supply->after_battles(turn);
    units_consolidate(turn);
    intel_look_around(turn);
}

static void close_turn(struct turn *turn)
{
    turn->supply->close(turn);
    brigades_recover(turn);
    brigades_calm(turn);
    brigades_rejoin(turn);
    rally_recover(turn);
    demoralize_close(turn);
    turn->battle->close(turn);
    city_summon(turn);
    city_besiege(turn);
    city_occupy(turn);
    city_pillage(turn);
    rail_work(turn);
    rail_settle(turn);
    fleets_count_passengers(turn);
    fleets_use_stores(turn);
    money_recruit(turn);
    victory_hear_terms(turn);
    morale_dissolve(turn);
    walls_review(turn);
    intel_look_around(turn);
    operations_close(turn);
    intel_age(turn);
    if (!turn->rehearsal)
        victory_check(turn);
}

static bool play(struct turn *turn, order_list orders, const struct onlooker *onlooker,
                 struct error *err)
{
    open_turn(turn, orders);
    for (turn->segment = 1; turn->segment <= SEGMENTS; turn->segment++) {
        play_segment(turn);
        if (tabletop_waits(turn))
            break;
        if (onlooker) {
            if (!world_tidy(turn->world, err))
                return false;
            onlooker->look(onlooker->self, turn->world);
        }
    }
    turn->segment = CLOSE;
    if (!tabletop_waits(turn))
        close_turn(turn);
    turn->world->turn = turn->number;
    return turn->cup.fault ? fail(err, "%s", turn->cup.fault) : world_tidy(turn->world, err);
}

bool engine_play(struct world *world, order_list orders, const struct dice *dice,
                 const struct onlooker *onlooker, struct error *err)
{
    if (world_has_ended(world))
        return fail(err, "the game ended with turn %d", world->turn);

    struct turn *turn = turn_new(world, world->turn + 1, dice);

    systems_choose(turn);

    bool played = play(turn, orders, onlooker, err);

    turn_free(turn);
    return played;
}

void engine_rehearse(struct world *world, order_list orders, const struct rehearsal *rehearsal)
{
    struct turn *turn = turn_new(world, world->turn + 1, rehearsal_dice(world->arena));

    turn->rehearsal = rehearsal;
    turn->sides = (side_list){&world->sides.at[rehearsal->side], 1, 0};
    systems_choose(turn);
    open_turn(turn, orders);
    rehearsal->look(rehearsal->self, world, OPENING);
    for (turn->segment = 1; turn->segment <= SEGMENTS; turn->segment++) {
        play_segment(turn);
        rehearsal->look(rehearsal->self, world, turn->segment);
    }
    turn->segment = CLOSE;
    close_turn(turn);
    world->turn = turn->number;
    turn_free(turn);
}

bool engine_begin(struct world *world, const struct dice *dice, struct error *err)
{
    struct turn *turn = turn_new(world, world->turn, dice);

    systems_choose(turn);
    if (!world->turn) {
        rail_settle(turn);
        turn->battle->begin(turn);
    }
    if (turn->supply->begin && !world->turn)
        turn->supply->begin(turn);
    intel_look_around(turn);
    turn_free(turn);
    world->events = (event_list){0};
    return world_tidy(world, err);
}
