/* Bots in place of players. */
#include "host/commands/handlers.h"

#include "host/stand_in.h"
#include "host/turns.h"
#include "world/state.h"

bool run_stand_in(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    int only = NOBODY;
    int count = 0;

    if (!world ||
        (call->campaign->status == CAMPAIGN_ENDED && !turn_can_run(call->campaign, job->err)) ||
        (*call->rest && !setting_find_side(world->setting, call->rest, &only, job->err)))
        return false;
    EACH (side, world->sides) {
        if ((only == NOBODY || only == side->id) && side->result == RESULT_PLAYING) {
            stand_in(job->store, call->campaign, view_build(job->arena, world, side->id));
            count++;
        }
    }
    say(call, "Bots have filed orders for %d side%s in turn %d, wherever no player had.", count,
        count == 1 ? "" : "s", open_turn(call->campaign));
    return true;
}
