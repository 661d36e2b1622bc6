/* EDIT and RULE. */
#include "host/commands/handlers.h"

#include "host/rulings.h"

/* What he has just reviewed is a turn that has been run, and no change would reach that. */
bool may_umpire(const struct call *call)
{
    return is_unfinished(call) &&
           (!call->campaign->withheld ||
            fail(call->job->err,
                 "the last turn's reports are withheld; RELEASE them first, or ROLLBACK the turn"));
}

static bool change(struct call *call, bool rule)
{
    if (!may_umpire(call))
        return false;

    const char *account =
        !rule && takes_only(call, "undo")
            ? ruling_undo(call->job, call->campaign)
            : ruling_make(call->job, call->campaign, (struct edit_line){rule, call->rest});

    if (account)
        say(call, "%s", account);
    return account;
}

bool run_edit(struct call *call)
{
    return change(call, false);
}

bool run_rule(struct call *call)
{
    return change(call, true);
}
