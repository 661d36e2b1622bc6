/*
 * The segment's clock. Each force waits in a queue for the next moment at which something happens
 * to it. At one moment, first all arrive who are due, then all complete their whole MP, and then
 * all decide what to do next; within each of these, the lots say who goes first.
 */
#include "engine/march/march.h"

#include "base/heap.h"
#include "engine/march/leg.h"

/* So fine that two different shares of any two allowances never fall on one tick. */
static const int64_t TICKS_IN_SEGMENT = 1000000000000;

struct runner {
    struct leg leg;
    fixed spent_before; /* in earlier segments */
    int next_point;     /* the whole MP of the turn that it will complete next */
    fixed wakes;        /* on its own clock */
};

typedef LIST(struct runner *) runner_list;

static bool is_busy(const struct marcher *marcher)
{
    return marcher->activity != IDLE && marcher->activity != PINNED;
}

/* On its clock in this segment. A forced march has no whole MP to speak of. */
static fixed next_point_at(const struct runner *runner)
{
    return runner->leg.forced ? INT64_MAX : fixed_of(runner->next_point) - runner->spent_before;
}

static void schedule(struct turn *turn, heap *queue, struct runner *runner)
{
    struct leg *leg = &runner->leg;

    if (leg->clock == leg->allowance || !is_alive(leg->marcher))
        return;
    if (leg->marcher->activity == IDLE)
        leg_decide(turn, leg);
    runner->wakes = MIN(leg->allowance, next_point_at(runner));
    if (is_busy(leg->marcher))
        runner->wakes = MIN(runner->wakes, leg->due);
    heap_push(turn->arena, queue,
              (struct heap_entry){runner->wakes * TICKS_IN_SEGMENT / leg->allowance,
                                  leg->marcher->lot, runner});
}

static bool is_due(const struct leg *leg)
{
    return is_busy(leg->marcher) && leg->due == leg->clock;
}

static void complete_point(struct turn *turn, struct runner *runner)
{
    EACH (hooks, turn->hooks)
        if (hooks->point)
            hooks->point(turn, runner->leg.marcher, runner->next_point);
    runner->next_point++;
}

static void play_moment(struct turn *turn, heap *queue, runner_list *woken)
{
    int64_t now = queue->at[0].key;

    for (woken->count = 0; queue->count && queue->at[0].key == now;)
        list_add(turn->arena, woken, heap_pop(queue).item);
    EACH (runner, *woken) {
        runner->leg.clock = runner->wakes;
        runner->leg.marcher->arriving = is_due(&runner->leg);
    }
    EACH (runner, *woken) {
        runner->leg.marcher->arriving = false;
        if (is_due(&runner->leg))
            leg_complete(turn, &runner->leg);
    }
    EACH (runner, *woken)
        if (runner->leg.clock == next_point_at(runner) && is_alive(runner->leg.marcher))
            complete_point(turn, runner);
    /* Only now does it count as idle, so that its meal was that of what it had been doing. */
    EACH (runner, *woken)
        if (is_due(&runner->leg))
            runner->leg.marcher->activity = IDLE;
    EACH (runner, *woken)
        schedule(turn, queue, runner);
}

/* move.allowance: half its speed in each marching segment. */
static struct runner start_running(const struct turn *turn, struct marcher *marcher)
{
    struct runner runner = {.leg = {.marcher = marcher, .vigour = FULL_VIGOUR}};

    marcher->activity = IDLE;
    marcher->target = marcher->force->at;
    marcher->attack = 0;
    marcher->impetuous = marcher->meeting = false;
    marcher->scouts.count = 0;
    marcher->resting = marcher->force->winded || marcher->sallying;
    if (turn->segment > MARCHING_SEGMENTS) {
        runner.leg.forced = true;
        runner.leg.allowance = forced_allowance(turn, marcher);
    } else {
        marcher->force->winded = false;
        runner.leg.allowance = fixed_of(marcher->pace) / MARCHING_SEGMENTS;
        runner.spent_before = runner.leg.allowance * (turn->segment - 1);
        runner.next_point = (int)(runner.spent_before / FIXED_ONE) + 1;
    }
    return runner;
}

static bool has_force_marched(const struct leg *leg)
{
    return leg->forced && leg->path.count && is_alive(leg->marcher);
}

static void complete_forced_march(struct turn *turn, struct marcher *marcher)
{
    EACH (hooks, turn->hooks)
        if (hooks->forced)
            hooks->forced(turn, marcher);
}

void march_segment(struct turn *turn)
{
    struct arena *scratch = arena_new();
    marcher_list starters = turn->marchers; /* a unit dropped on the way waits out the segment */
    struct runner *runners = arena_array(scratch, (size_t)starters.count, sizeof *runners);
    runner_list woken = {0};
    heap queue = {0};

    EACH (marcher, turn->by_lot)
        runners[marcher->number] = start_running(turn, marcher);
    EACH (marcher, turn->by_lot)
        schedule(turn, &queue, &runners[marcher->number]);
    while (queue.count)
        play_moment(turn, &queue, &woken);
    /* By lot, since two may want the same food; the rolls that follow touch nobody else. */
    EACH (marcher, turn->by_lot)
        if (has_force_marched(&runners[marcher->number].leg))
            complete_forced_march(turn, marcher);
    EACH (marcher, starters) {
        struct leg *leg = &runners[marcher->number].leg;

        if (!leg->marcher)
            continue;
        leg_finish(turn, leg);
        if (has_force_marched(leg))
            forced_march_toll(turn, leg);
        else
            forced_march_lapse(turn, leg);
    }
    arena_free(scratch);
}
