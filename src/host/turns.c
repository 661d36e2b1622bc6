#include "host/turns.h"

#include "base/crew.h"
#include "base/log.h"
#include "base/text.h"
#include "host/child.h"
#include "host/clerk.h"
#include "host/deadline.h"
#include "host/keepsakes.h"
#include "host/mailing.h"
#include "host/rulings.h"
#include "host/stand_in.h"
#include "host/standing.h"
#include "host/tabletop/adjournment.h"
#include "play/recorded.h"

/* How often a turn is played again because orders came in while it was being played. */
enum { MOST_ATTEMPTS = 10 };

/* All other mail waits for it. */
enum { LONGEST_PREVIEW = 2 * MINUTE };

struct run {
    struct job job;
    struct campaign *campaign;
    struct world *world;
    struct side_orders *orders;
    struct results *results;
    struct adjournment adjournment; /* it has battles if the turn has stopped */
    struct edition edition;
    credit_list earned;
    seat_list missing; /* the players who owed orders when its deadline closed it */
    struct turn_record record;
    struct mailing mailing;
    bool drafted;
    struct arena *packing;
    struct packed_turn packed;
    const struct world_changes *changes;
};

bool turn_can_run(const struct campaign *campaign, struct error *err)
{
    if (campaign->status == CAMPAIGN_FORMING)
        return fail(err, "%s has not started; the game master's command START starts it",
                    campaign->name);
    if (campaign->status == CAMPAIGN_ENDED)
        return fail(err, "%s ended with turn %d", campaign->name, campaign->turn);
    return true;
}

static bool load(struct run *run)
{
    struct job *job = &run->job;
    const struct campaign *campaign = run->campaign;

    run->world = turn_can_run(campaign, job->err)
                     ? world_load(job->arena, job->store, campaign, job->err)
                     : NULL;
    if (!run->world)
        return false;
    run->edition = (struct edition){
        campaign,
        run->world,
        .salt = salt_get(job->arena, job->store, campaign->id, open_turn(campaign)),
        .roll = roll_call(job, campaign),
        .credits = credits_until(job->arena, job->store, campaign->id, campaign->turn),
        .umpiring = journal_of_umpiring(job->arena, job->store, campaign->id)};
    run->results = adjournment_results(job, campaign, run->world->setting);
    run->orders = arena_array(job->arena, (size_t)run->world->sides.count, sizeof *run->orders);
    EACH (side, run->world->sides)
        run->orders[side->id].lines = orders_on_file(
            job->arena, job->store, campaign, setting_side_id(run->world->setting, side->id));
    return true;
}

static bool play_orders(struct run *run)
{
    struct dice dice = recorded_dice(run->campaign->seed, run->edition.salt);

    dice.tabletop = results_tabletop(run->results);

    bool played = recorded_play(run->world, run->orders, &dice, run->job.err);

    EACH (side, run->world->sides)
        if (run->orders[side->id].skipped)
            log_warning(run->campaign->name, "order-skipped", "side=%s why=%s",
                        setting_side_id(run->world->setting, side->id),
                        run->orders[side->id].skipped);
    return played;
}

struct preview {
    struct run run;
    turn_describer *describe;
    void *self;
};

static const char *play_and_describe(void *self)
{
    struct preview *preview = self;
    struct run *run = &preview->run;

    run->results->rolls_the_rest = true;
    if (!play_orders(run))
        return NULL;
    run->campaign->turn = run->world->turn;
    run->campaign->deadline = 0;
    return preview->describe(preview->self, &run->edition, run->results);
}

const char *turn_preview(struct job *job, const struct campaign *campaign, turn_describer *describe,
                         void *self)
{
    struct preview preview = {{*job, .campaign = NEW(job->arena, struct campaign)}, describe, self};

    *preview.run.campaign = *campaign;
    store_begin_part(job->store);

    bool loaded = stand_in_where_due(job, campaign) && load(&preview.run);

    store_end_part(job->store, false);
    return loaded ? child_call(play_and_describe, &preview, LONGEST_PREVIEW, job->err) : NULL;
}

/* No deadline is missed in a pause. A turn that is adjourned remembers this as its overtime. */
static bool is_overdue(const struct campaign *campaign, time_t now)
{
    return campaign->status != CAMPAIGN_PAUSED &&
           (campaign->overtime || (campaign->deadline && now > campaign->deadline));
}

/* Before the world is played on. No deadline is missed in a rerun. */
static void take_attendance(struct run *run)
{
    const struct campaign *campaign = run->campaign;
    struct job *job = &run->job;

    EACH (seat, run->edition.roll.seats)
        run->record.senders += seat->role == ROLE_PLAYER && !owes_orders(campaign, seat);
    if (open_turn(campaign) <= campaign->furthest || !is_overdue(campaign, job->now))
        return;

    seat_list expected = clerk_expected(job, campaign, &run->edition.roll, run->world);

    EACH (seat, expected)
        if (owes_orders(campaign, seat))
            list_add(job->arena, &run->missing, seat);
}

/* Mail that was received before this was meant for the open turn. */
static time_t closing_time(const struct campaign *campaign, time_t now)
{
    time_t closed = campaign->called ? campaign->called : now;

    if (campaign->adjourned)
        return campaign->adjourned;
    return turn_closes(campaign) ? MIN(closed, turn_closes(campaign) + 1) : closed;
}

static void adjourn(struct run *run)
{
    struct campaign *campaign = run->campaign;
    time_t now = run->job.now;
    bool overdue = is_overdue(campaign, now);

    campaign->adjourned = closing_time(campaign, now);
    campaign->status = CAMPAIGN_RUNNING;
    campaign->called = campaign->reminded = 0;
    deadline_set(campaign, 0, now);
    campaign->overtime = overdue;
    run->adjournment = adjournment_draft(&run->job, campaign, run->world, run->results);
}

static void open_next_turn(struct run *run)
{
    struct campaign *campaign = run->campaign;
    time_t now = run->job.now;

    run->record.closed = closing_time(campaign, now);
    run->record.ran = now;
    run->record.revised = run->edition.revised = run->world->turn <= campaign->furthest;
    campaign->turn = run->world->turn;
    campaign->called = campaign->adjourned = 0;
    campaign->locked = false;
    campaign->withheld = campaign->review;
    campaign->status = world_has_ended(run->world) ? CAMPAIGN_ENDED : CAMPAIGN_RUNNING;
    if (campaign->status == CAMPAIGN_ENDED || campaign->withheld)
        deadline_set(campaign, 0, now);
    else
        deadline_advance(run->job.arena, campaign, now);
    run->record.next_deadline = campaign->deadline;
}

/* The two only read the world, and each has an arena of its own. Drafting needs no store. */
static void draft_or_pack(void *self, int chore)
{
    struct run *run = self;

    if (chore == 0) {
        run->drafted = mailing_draft(&run->job, &run->edition, &run->mailing);
        return;
    }
    run->packed = history_pack(run->packing, run->world);
    run->changes = world_compare(run->packing, run->job.store, run->campaign->id, run->world);
}

static bool play(struct run *run)
{
    take_attendance(run);
    if (!play_orders(run))
        return false;
    if (run->results->tabletop.awaited.count) {
        adjourn(run);
        return true;
    }
    open_next_turn(run);
    commissions_inherit(run->job.arena, &run->edition.roll, run->world);
    run->earned = standing_earned(run->job.arena, &run->edition.roll, run->world);
    EACH (credit, run->earned)
        list_add(run->job.arena, &run->edition.credits, credit);
    if (!run->campaign->withheld)
        run->mailing.seats = run->edition.roll.seats;
    crew_do(2, draft_or_pack, run);
    return run->drafted;
}

/* They get no reports, and so would not know that the game waits for them, or is over. */
static bool tell_masters(struct run *run)
{
    struct job *job = &run->job;
    const struct campaign *campaign = run->campaign;
    text_list victors = {0};

    if (campaign->withheld)
        return post_memo(job, campaign, "withheld", arena_printf(job->arena, "%d", campaign->turn));
    if (campaign->status != CAMPAIGN_ENDED)
        return true;
    EACH (side, run->world->sides)
        if (side->result == RESULT_WON)
            list_add(job->arena, &victors, run->world->setting->sides.at[side->id].name);
    return post_memo(
        job, campaign, "over",
        arena_printf(job->arena, "%d, won by %s", campaign->turn,
                     victors.count ? text_series(job->arena, victors, " and ") : "nobody"));
}

static bool record(struct run *run)
{
    struct job *job = &run->job;
    struct campaign *campaign = run->campaign;

    world_save_changes(campaign, run->changes);
    history_add(job->store, campaign->id, &run->packed, run->record);
    outgoing_drop(job->store, campaign->id, "notice", campaign->turn);
    credits_add(job->store, campaign->id, run->world->turn, run->earned);
    commissions_save_inherited(job, campaign, &run->edition.roll, run->world);
    adjournment_end(job, campaign);
    mailing_post(job, campaign, &run->mailing);
    return clerk_count_missed(job, campaign, run->missing) && tell_masters(run) &&
           adjournment_keep_used(job, campaign, campaign->turn, run->results) &&
           (campaign->withheld ||
            (rulings_replay(job, campaign) && adjournment_offer_late_orders(job, campaign))) &&
           keepsakes_send_if_over(job, campaign);
}

/* Leaves the store alone, and sets *overtaken, if the campaign has changed since it was loaded. */
static bool commit(struct run *run, bool *overtaken)
{
    struct job *job = &run->job;
    struct campaign *campaign = run->campaign;

    store_begin(job->store);

    const struct campaign *stored = campaign_get(job->arena, job->store, campaign->id);

    *overtaken = stored && stored->revision != campaign->revision;
    if (*overtaken)
        return store_commit(job->store, job->err);

    bool done =
        campaign->adjourned ? adjournment_post(job, campaign, &run->adjournment) : record(run);

    campaign_save(job->store, campaign);
    host_forget_world(job->host);
    return store_end(job->store, done, job->err);
}

static bool is_wanted(const struct campaign *campaign, struct turn_request request, time_t now)
{
    return campaign && open_turn(campaign) == request.turn &&
           (!request.only_if_due || turn_has_closed(campaign, now));
}

/* A step of its own: reports that were withheld go out, and bots file like anyone else. */
static bool prepare(struct job *job, struct turn_request request)
{
    store_begin(job->store);

    struct campaign *campaign = campaign_get(job->arena, job->store, request.campaign);
    bool done = true;

    if (is_wanted(campaign, request, job->now)) {
        if (campaign->withheld) {
            done = reports_release(job, campaign);
            campaign_save(job->store, campaign);
        }
        done = done && (campaign->status == CAMPAIGN_FORMING || stand_in_where_due(job, campaign));
    }
    return store_end(job->store, done, job->err);
}

static enum turn_outcome attempt(struct run *run, struct turn_request request, bool *overtaken)
{
    struct job *job = &run->job;

    if (!prepare(job, request))
        return store_may_recover(job->store) ? TURN_TRY_LATER : TURN_FAILED;
    store_begin_reading(job->store);
    run->campaign = campaign_get(job->arena, job->store, request.campaign);

    bool wanted = is_wanted(run->campaign, request, job->now);
    bool plays = wanted && !adjournment_awaited(job, run->campaign).count;

    if (!store_end(job->store, !plays || load(run), job->err) ||
        (plays && (!play(run) || !commit(run, overtaken))))
        return store_may_recover(job->store) ? TURN_TRY_LATER : TURN_FAILED;
    if (!wanted)
        return TURN_NOT_NEEDED;
    return run->campaign->adjourned ? TURN_ADJOURNED : TURN_RUN;
}

enum turn_outcome turn_run(struct host *host, struct turn_request request, struct error *err)
{
    for (int i = 0; i < MOST_ATTEMPTS; i++) {
        struct run run = {.job = job_begin(host, err), .packing = arena_new()};
        bool overtaken = false;

        run.job.arena = arena_new();

        enum turn_outcome outcome = attempt(&run, request, &overtaken);

        arena_free(run.job.arena);
        arena_free(run.packing);
        if (!overtaken || outcome == TURN_FAILED || outcome == TURN_TRY_LATER)
            return outcome;
    }
    error_set(err, "the orders kept changing while the turn was being run; try again");
    return TURN_TRY_LATER;
}

bool turn_give_up(struct host *host, struct turn_request request, const char *reason,
                  struct error *err)
{
    struct job job = job_begin(host, err);
    bool told = true;

    store_begin(job.store);

    struct campaign *campaign = campaign_get(job.arena, job.store, request.campaign);

    if (is_wanted(campaign, request, job.now)) {
        cJSON *data = json_object(job.arena);

        campaign->status = CAMPAIGN_PAUSED;
        campaign->called = 0;
        campaign_save(job.store, campaign);
        json_add_bool(data, "failed", true);
        told = post_trouble(&job, campaign, data, reason);
    }
    /* The pause stands even if the template that would tell of it is broken. */
    return store_commit(job.store, err) && told;
}
