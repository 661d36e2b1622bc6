/* Making a campaign, running its turns, and looking at it. */
#include "cli/cli.h"

#include "base/log.h"
#include "base/text.h"
#include "host/dossier.h"
#include "host/founding.h"
#include "host/intake/intake.h"
#include "host/lock.h"
#include "host/tabletop/adjournment.h"
#include "host/turns.h"
#include "scenario/scenario.h"
#include "view/view.h"

#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

int run_new(struct invocation *call)
{
    struct charter charter = {.name = call->operands.at[0],
                              .master = option(call, "--gm"),
                              .password = option(call, "--password"),
                              .seed = option(call, "--seed")};
    struct scenario scenario;
    struct job job;

    if (!open_job(call, &job) ||
        !scenario_load(call->arena, option(call, "--scenario"), &scenario, call->err))
        return refused(call);
    charter.world = scenario.world;
    if (!campaign_found(&job, &charter))
        return refused(call);
    daemon_wake(call->arena, call->folder);
    print("Created %s. Its game master is sent a welcome%s.\n", charter.name,
          option(call, "--password") ? "" : ", with a password");
    print("Next: galloper gm %s 'PLAYER ADD %s ADDRESS' for each side, and then 'START'.\n",
          charter.name, scenario.world->setting->sides.at[0].id);
    return EXIT_SUCCESS;
}

static struct campaign *find_campaign(struct job *job, const char *name)
{
    struct campaign *campaign = job_campaign(job, name);

    return store_check(job->store, job->err) ? campaign : NULL;
}

/* Mail that has come must not miss the turn, but an inbox that is down does not hold it back. */
bool answer_mail(struct job *job)
{
    log_only(LOG_LEVEL_WARNING);
    if (!intake_fetch_now(job->host, job->err))
        complain(arena_printf(job->arena, "warning: orders in the inbox will miss this turn: %s",
                              job->err->text));
    return intake_handle_all(job->host, false, NULL, job->err);
}

static void say_adjourned(const struct campaign *campaign)
{
    print("Turn %d of %s has stopped for the tabletop, and the briefs are queued.\n",
          open_turn(campaign), campaign->name);
}

bool run_now(struct job *job, const struct campaign *campaign)
{
    struct turn_request request = {campaign->id, open_turn(campaign), .only_if_due = false};
    enum turn_outcome outcome = turn_run(job->host, request, job->err);

    if (outcome == TURN_ADJOURNED) {
        say_adjourned(campaign);
        return true;
    }
    if (outcome != TURN_RUN && outcome != TURN_NOT_NEEDED)
        return fail_in(job->err, "turn %d was not run", request.turn);
    print("Turn %d of %s has been run, and its reports are queued.\n", request.turn,
          campaign->name);
    return true;
}

static int run_if_due(struct invocation *call, struct job *job, const struct campaign *campaign)
{
    struct turn_request request = {.only_if_due = true};

    /* That the host cannot be opened is no fault of the campaign's. */
    if (!campaign) {
        refused(call);
        return EX_TEMPFAIL;
    }
    request.campaign = campaign->id;
    if (!text_to_int(option(call, "--if-due"), 1, INT32_MAX, &request.turn))
        return misused(call, "--if-due takes a turn's number");

    enum turn_outcome outcome = turn_run(job->host, request, call->err);

    if (outcome == TURN_NOT_NEEDED)
        print("Turn %d is not due.\n", request.turn);
    if (outcome == TURN_ADJOURNED)
        say_adjourned(campaign);
    if (outcome != TURN_FAILED && outcome != TURN_TRY_LATER)
        return EXIT_SUCCESS;
    refused(call);
    return outcome == TURN_TRY_LATER ? EX_TEMPFAIL : EXIT_REFUSED;
}

int run_turn(struct invocation *call)
{
    const char *name = call->operands.at[0];
    struct job job;
    const struct campaign *campaign = open_job(call, &job) ? find_campaign(&job, name) : NULL;

    if (campaign)
        job.host->plain_reports = option(call, "--plain");
    if (option(call, "--if-due"))
        return run_if_due(call, &job, campaign);
    if (!campaign || !answer_mail(&job) || !(campaign = find_campaign(&job, name)) ||
        !turn_can_run(campaign, call->err) || !adjournment_is_settled(&job, campaign) ||
        !run_now(&job, campaign))
        return refused(call);
    daemon_wake(call->arena, call->folder);
    return EXIT_SUCCESS;
}

/* -1 for the latest. */
static bool read_turn_option(struct invocation *call, int *turn)
{
    *turn = -1;
    return !option(call, "--turn") || text_to_int(option(call, "--turn"), 0, INT32_MAX, turn);
}

static const struct world *load_world(struct job *job, const char *name, int turn)
{
    const struct campaign *campaign = job_campaign(job, name);
    struct edition edition;

    if (campaign && turn < 0)
        return job_world(job, campaign);
    return campaign && edition_load(job, campaign, turn, &edition) ? edition.world : NULL;
}

int run_state(struct invocation *call)
{
    struct job job;
    int turn;

    if (!read_turn_option(call, &turn))
        return misused(call, "--turn takes a turn's number");
    if (!open_job(call, &job))
        return refused(call);
    store_begin_reading(job.store);

    const struct world *world = load_world(&job, call->operands.at[0], turn);

    if (!store_end(job.store, world, call->err))
        return refused(call);
    print_json(call->arena, view_json(call->arena, view_build(call->arena, world, UMPIRE)));
    return EXIT_SUCCESS;
}

static struct bytes write_report(struct job *job, text_list operands, int turn,
                                 enum report_format format)
{
    const struct campaign *campaign = job_campaign(job, operands.at[0]);
    struct edition edition;
    int side;

    if (!campaign || !edition_load(job, campaign, turn < 0 ? campaign->turn : turn, &edition) ||
        !setting_find_side(edition.world->setting, operands.at[1], &side, job->err))
        return (struct bytes){0};
    return report_write(job, &edition, side, format);
}

int run_report(struct invocation *call)
{
    const char *name = option(call, "--format") ? option(call, "--format") : "text";
    enum report_format format = REPORT_TEXT;
    struct job job;
    int turn;

    while (report_format_names[format] && !text_equal(report_format_names[format], name))
        format++;
    if (!read_turn_option(call, &turn))
        return misused(call, "--turn takes a turn's number");
    if (!report_format_names[format])
        return misused(call, "a report's format is text, html, json or png, not \"%s\"", name);
    if (format == REPORT_PNG && isatty(STDOUT_FILENO))
        return misused(call, "a picture is not for a terminal; add >FILE.png");
    if (!open_job(call, &job))
        return refused(call);
    store_begin_reading(job.store);

    struct bytes report = write_report(&job, call->operands, turn, format);

    if (!store_end(job.store, report.data, call->err))
        return refused(call);
    (void)fwrite(report.data, 1, report.length, stdout);
    return EXIT_SUCCESS;
}
