/* Bots in place of players. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/post.h"
#include "host/stand_in.h"
#include "world/state.h"

bool run_bot(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    const char *off;
    const char *named = before_word(job->arena, call->rest, "off", &off);
    int side;

    if (!world || !is_unfinished(call) ||
        !setting_find_side(world->setting, named, &side, job->err))
        return false;

    const char *id = setting_side_id(world->setting, side);

    bot_side_set(job->store, call->campaign->id, id, !off);
    if (off)
        orders_drop_bots(job->store, call->campaign, id);

    const char *account =
        arena_printf(job->arena, "A bot %s %s.", off ? "no longer plays" : "plays", id);

    say(call, "%s", account);
    return call->campaign->status == CAMPAIGN_FORMING || call->campaign->withheld ||
           post_notice(job, call->campaign, id, "umpired", account);
}

bool run_stand_in(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = job_world(job, call->campaign);
    int only = NOBODY;
    int count = 0;

    if (!world || !is_unfinished(call) ||
        (*call->rest && !setting_find_side(world->setting, call->rest, &only, job->err)))
        return false;
    EACH (side, world->sides) {
        if ((only == NOBODY || only == side->id) && side->result == RESULT_PLAYING) {
            stand_in(job->store, call->campaign, view_build(job->arena, world, side->id),
                     (struct spared){0});
            count++;
        }
    }
    say(call, "Bots have filed orders for %d side%s in turn %d, wherever no player had.", count,
        plural(count), open_turn(call->campaign));
    return true;
}
