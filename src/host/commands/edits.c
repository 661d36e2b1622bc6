/*
 * Edits and house rules. They change the present world at once, and are kept as typed, so that a
 * rollback can make them again on top of the last turn's record.
 */
#include "host/commands/handlers.h"

#include "host/mailing.h"
#include "play/recorded.h"

static struct dice last_dice(const struct call *call)
{
    const struct campaign *campaign = call->campaign;

    return recorded_dice(campaign->seed,
                     salt_get(call->job->arena, call->job->store, campaign->id, campaign->turn));
}

static bool apply(struct call *call, const struct world *world, struct edit_line line,
                  struct edit *edit)
{
    struct job *job = call->job;
    struct dice dice = last_dice(call);

    if (!recorded_edit(job->arena, world, line, &dice, edit, job->err))
        return false;
    if (edit->rules_changed)
        setting_save(job->store, call->campaign->id, world->turn + 1, edit->world);
    return true;
}

bool remake_world(struct call *call, int turn)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    const struct world *world =
        history_load(job->arena, job->store, campaign->id, turn - 1, job->err);

    campaign->turn = turn - 1;
    settings_drop_from(job->store, campaign->id, turn);

    edit_lines lines = edits_of(job->arena, job->store, campaign);

    EACH (line, lines) {
        struct edit edit;

        if (!world || !apply(call, world, line, &edit))
            return fail_in(job->err, "making the edit \"%s\" again", line.line);
        world = edit.world;
    }
    if (world)
        world_save(job->store, campaign, world);
    return world;
}

static bool may_edit(struct call *call)
{
    return is_unfinished(call) &&
           (!call->campaign->withheld ||
            fail(call->job->err,
                 "the last turn's reports are withheld; RELEASE them first, or ROLLBACK the turn"));
}

static bool tell(struct call *call, const struct edit *edit, const char *account)
{
    /* The opening report will show it. */
    if (call->campaign->status == CAMPAIGN_FORMING)
        return true;
    if (edit->rules_changed)
        return ruling_send(call->job, call->campaign, NULL, "umpired", account);
    EACH (side, edit->sides)
        if (!ruling_send(call->job, call->campaign, setting_side_id(edit->world->setting, side),
                         "umpired", account))
            return false;
    return true;
}

static bool change(struct call *call, struct edit_line line)
{
    struct job *job = call->job;
    const struct world *world = may_edit(call) ? job_world(job, call->campaign) : NULL;
    struct edit edit;

    if (!world || !apply(call, world, line, &edit))
        return false;
    edit_add(job->store, call->campaign, line);
    world_save(job->store, call->campaign, edit.world);
    say(call, "%s", edit.account);
    return tell(call, &edit, edit.account);
}

/* Those who were told of the edit are told that it is undone. */
static bool undo(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    edit_lines lines = edits_of(job->arena, job->store, campaign);
    struct dice dice = last_dice(call);
    struct edit edit;

    if (!may_edit(call))
        return false;
    if (!lines.count)
        return fail(job->err, "there has been no edit since turn %d opened", open_turn(campaign));

    struct edit_line last = lines.at[lines.count - 1];

    edit_drop_last(job->store, campaign);

    const struct world *world =
        remake_world(call, open_turn(campaign)) ? job_world(job, campaign) : NULL;

    if (!world ||
        !recorded_edit(job->arena, world, last, &dice, &edit, job->err))
        return false;

    const char *account = arena_printf(job->arena, "This is undone: %s", edit.account);

    say(call, "%s", account);
    return tell(call, &edit, account);
}

bool run_edit(struct call *call)
{
    return takes_only(call, "undo") ? undo(call)
                                    : change(call, (struct edit_line){false, call->rest});
}

bool run_rule(struct call *call)
{
    return change(call, (struct edit_line){true, call->rest});
}
