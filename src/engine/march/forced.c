/* Forced marches. */
#include "engine/march/leg.h"

#include "engine/rehearsal.h"
#include "engine/units/units.h"

static int free_points(const struct turn *turn, const struct marcher *marcher)
{
    return force_is_all_cavalry(marcher->force) ? turn->rules->move.forced.free_for_cavalry : 0;
}

fixed forced_allowance(const struct turn *turn, const struct marcher *marcher)
{
    if (!marcher->forced_march || marcher->force->winded || footing_of(turn, marcher) != ASHORE)
        return 0;
    return fixed_of(marcher->forced_march + free_points(turn, marcher));
}

/* move.force-march-loss */
static void lose_stragglers(struct turn *turn, struct marcher *marcher, int count)
{
    dice_table losses = turn->rules->move.forced.losses;
    int roll = turn_roll(turn, "move.force-march-loss", marcher, losses.count);
    int percent = table_read(losses, roll, count);
    struct event *event = force_event(turn, "move.force-march-loss", marcher);

    note(turn, event, "count", value_whole(count));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "percent", value_whole(percent));

    struct event *loss = units_lose(turn, marcher, percent, event->rule);

    note_if(turn, event, "losses", loss);
    if (loss)
        note(turn, loss, "roll", value_whole(roll));
}

/* Why it took no step, unless another rule has said so already; else NULL. */
static const char *hindrance(const struct turn *turn, const struct leg *leg)
{
    const struct marcher *marcher = leg->marcher;

    if (footing_of(turn, marcher) != ASHORE)
        return "afloat";
    if (marcher->resting)
        return "resting";
    if (marcher->force->route.at[0].kind != STEP_MARCH)
        return "pause";
    return leg->too_far ? "far" : NULL;
}

void forced_march_lapse(struct turn *turn, const struct leg *leg)
{
    const struct marcher *marcher = leg->marcher;

    if (leg->forced && marcher->forced_march && marcher->activity != PINNED &&
        marcher->force->route.count && is_alive(marcher) && hindrance(turn, leg))
        lapse_event(turn, marcher, "FORCEMARCH", hindrance(turn, leg));
}

void forced_march_toll(struct turn *turn, const struct leg *leg)
{
    struct marcher *marcher = leg->marcher;
    int count = MAX(0, (int)div_up(leg->arrived, FIXED_ONE) - free_points(turn, marcher));
    int die = turn->rules->move.forced.die;

    if (turn->rehearsal) {
        rehearsal_risk(turn, marcher, "move.force-march-loss", turn->rules->move.forced.losses,
                       count, (ratio){MIN(count, die), die});
        return;
    }

    int roll = turn_roll(turn, "move.force-march", marcher, die);
    struct event *event = force_event(turn, "move.force-march", marcher);

    note(turn, event, "count", value_whole(count));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "success", value_bool(roll > count));
    if (roll <= count)
        lose_stragglers(turn, marcher, count);
}
