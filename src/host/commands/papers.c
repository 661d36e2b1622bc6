/* Reports, the rulebook and the chronicle, sent on request. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/keepsakes.h"
#include "host/mailing.h"
#include "report/rulebook.h"
#include "store/health.h"

enum { MOST_PAPERS_IN_A_DAY = 50, MOST_CHRONICLES_IN_A_DAY = 3 };

/* A mail of one word a line must not use up what the host may send. */
static bool may_ask_for(const struct call *call, const char *what, int most)
{
    struct job *job = call->job;

    if (call->at_shell)
        return true;
    if (tally_since(job->store, what, call->author, job->now - DAY) >= most)
        return fail(job->err, "you may ask for %d %s in a day; try tomorrow", most, what);
    tally_add(job->store, what, call->author, job->now);
    return true;
}

static bool may_ask(const struct call *call)
{
    return may_ask_for(call, "reports and rulebooks", MOST_PAPERS_IN_A_DAY);
}

static bool has_reports(const struct call *call)
{
    if (call->campaign->withheld)
        return fail(call->job->err, "the last turn's reports are withheld until RELEASE");
    return call->campaign->status != CAMPAIGN_FORMING ||
           fail(call->job->err, "there is no report until the game starts");
}

bool run_report_again(struct call *call)
{
    const char *number = words_match(call->words, "turn")
                             ? text_trim(call->job->arena, call->words.at[0].rest)
                             : call->rest;
    int turn = call->campaign->turn;

    if (*number && !text_to_int(number, 0, INT32_MAX, &turn))
        return fail(call->job->err, "write REPORT, or REPORT and a turn's number");
    if (!has_reports(call) || !may_ask(call) ||
        !reports_send(call->job, call->campaign, turn, (seat_list){&call->seat, 1, 1}))
        return false;
    say(call, "Report %d is sent to you again.", turn);
    return true;
}

bool run_resend(struct call *call)
{
    struct job *job = call->job;
    const struct world *world = has_reports(call) ? job_world(job, call->campaign) : NULL;
    struct roll roll = roll_call(job, call->campaign);

    if (!world)
        return false;

    const struct banner *banner =
        index_get(&world->setting->side_names, text_fold(job->arena, call->rest));
    seat_list seats =
        banner ? seats_in_role(job, call->campaign, ROLE_PLAYER, banner->id) : roll.seats;
    struct seat *seat = NULL;
    int readers = 0;

    if (!banner && !takes_only(call, "all")) {
        seat = seat_named(call, &roll, call->rest);
        if (!seat)
            return false;
        seats = (seat_list){&seat, 1, 1};
    }
    EACH (reader, seats)
        readers += reader->role != ROLE_MASTER;
    if (!readers)
        return fail(job->err, "nobody there gets reports");
    say(call, "Report %d is sent again, to %d %s.", call->campaign->turn, readers,
        readers == 1 ? "reader" : "readers");
    return reports_send(job, call->campaign, call->campaign->turn, seats);
}

bool run_rulebook(struct call *call)
{
    struct job *job = call->job;
    const struct world *world =
        takes_nothing(call) && may_ask(call) ? job_world(job, call->campaign) : NULL;
    cJSON *data = json_object(job->arena);

    if (!world)
        return false;
    add_order_help(job->arena, data, world->setting);

    const char *book =
        rulebook_write(job->arena, job->host->templates, world->setting, data, job->err);

    if (!book)
        return false;
    if (call->at_shell) {
        say(call, "%s", book);
        return true;
    }

    cJSON *more = json_object(job->arena);

    json_add_text(more, "rulebook", book);
    say(call, "The rulebook is sent to you.");
    return post_circular(job, call->campaign, (seat_list){&call->seat, 1, 1},
                         (struct circular){"rules", .more = more});
}

bool run_keepsakes(struct call *call)
{
    if (!takes_nothing(call))
        return false;
    /* The same words while the last reports are withheld, since the end is then a secret. */
    if (!keepsakes_are_due(call->campaign))
        return fail(call->job->err, "the chronicle and the archive lift the fog, so they are sent "
                                    "only with the final reports");
    if (!call->seat)
        return fail(call->job->err, "at the shell, use `galloper chronicle` or `galloper export`");
    if (!may_ask_for(call, "chronicles", MOST_CHRONICLES_IN_A_DAY))
        return false;
    say(call, "The chronicle and the archive are sent to you.");
    return keepsakes_send(call->job, call->campaign, (seat_list){&call->seat, 1, 1});
}
