#include "host/clerk.h"

#include "base/log.h"
#include "base/text.h"
#include "host/deadline.h"
#include "host/post.h"
#include "host/tabletop/adjournment.h"
#include "host/when.h"
#include "store/worlds.h"

enum {
    TURNS_COMPARED = 3,
    FEWEST_MISSING = 2, /* one player's silence is never a sign of a fault */
    USUAL_SETTLING = 5 * MINUTE,
};

struct attendance {
    seat_list owing;
    bool all_ready;
    bool waiting;
    bool silent; /* somebody owes orders, even if only one whose mail bounces */
    int heard;
};

seat_list clerk_expected(struct job *job, const struct campaign *campaign, const struct roll *roll,
                         const struct world *world)
{
    struct index bots = bot_sides_in(job->arena, job->store, campaign->id);
    seat_list players = players_expected(job, roll, world);
    seat_list expected = {0};

    EACH (seat, players)
        if (!index_get(&bots, seat->side))
            list_add(job->arena, &expected, seat);
    return expected;
}

/* Nobody is waited for whose mail bounces, or whose seat is on offer. */
static bool take_attendance(struct job *job, const struct campaign *campaign,
                            struct attendance *attendance)
{
    const struct world *world = job_world(job, campaign);
    struct roll roll = roll_call(job, campaign);
    int ready = 0;
    int awaited = 0;

    if (!world)
        return false;
    *attendance = (struct attendance){0};

    seat_list expected = clerk_expected(job, campaign, &roll, world);

    EACH (seat, expected) {
        if (is_vacant(campaign, seat))
            continue;
        attendance->silent = attendance->silent || owes_orders(campaign, seat);
        if (seat->unreachable)
            continue;
        awaited++;
        ready += seat->ready == open_turn(campaign);
        if (owes_orders(campaign, seat))
            list_add(job->arena, &attendance->owing, seat);
    }
    EACH (seat, roll.seats) {
        attendance->waiting = attendance->waiting || seat->waiting == open_turn(campaign);
        attendance->heard += seat->role == ROLE_PLAYER && !owes_orders(campaign, seat);
    }
    attendance->all_ready = awaited && ready == awaited;
    return true;
}

static bool may_close_early(const struct campaign *campaign)
{
    return campaign->status == CAMPAIGN_RUNNING && !orders_are_fixed(campaign) &&
           !campaign->withheld && (campaign->settle || campaign->overtime);
}

bool clerk_count_ready(struct job *job, struct campaign *campaign)
{
    struct attendance attendance = {0};

    if (may_close_early(campaign) && !take_attendance(job, campaign, &attendance))
        return false;

    bool closes = may_close_early(campaign) &&
                  (campaign->overtime ? !attendance.owing.count
                                      : attendance.all_ready && !attendance.waiting);

    if (!closes)
        campaign->early = 0;
    else if (!campaign->early)
        campaign->early = job->now + (campaign->settle ? campaign->settle : USUAL_SETTLING);
    return true;
}

/* A turn that opened after the time for its reminder has none. */
static bool reminder_is_due(struct job *job, const struct campaign *campaign)
{
    time_t from = campaign->deadline - campaign->remind;

    return campaign->remind && campaign->deadline && !campaign->overtime && !campaign->locked &&
           campaign->reminded != campaign->deadline && job->now >= from &&
           job->now < campaign->deadline && campaign->opened < from;
}

static bool remind(struct job *job, struct campaign *campaign, const struct attendance *attendance)
{
    campaign->reminded = campaign->deadline;
    return post_notice_to(job, campaign, attendance->owing, "reminder", NULL);
}

/* The mean of the last turns' senders, if the open turn has far fewer; else 0. */
static int usual_if_far_more(struct job *job, const struct campaign *campaign, int heard)
{
    int sum = 0;

    if (!campaign->quorum || campaign->turn < TURNS_COMPARED)
        return 0;
    for (int back = 0; back < TURNS_COMPARED; back++)
        sum += history_record(job->store, campaign->id, campaign->turn - back).senders;
    if (100 * heard * TURNS_COMPARED >= sum * campaign->quorum ||
        sum < (heard + FEWEST_MISSING) * TURNS_COMPARED)
        return 0;
    return (sum + TURNS_COMPARED / 2) / TURNS_COMPARED;
}

static bool hold_turn(struct job *job, struct campaign *campaign, int heard, int usual)
{
    campaign->status = CAMPAIGN_PAUSED;
    campaign->overtime = false;
    log_warning(campaign->name, "turn-held", "turn=%d senders=%d usual=%d", open_turn(campaign),
                heard, usual);
    return post_memo(job, campaign, "too_few",
                     arena_printf(job->arena, "%d, against about %d in each of the last three",
                                  heard, usual)) &&
           post_notice(job, campaign, NULL, "held", NULL);
}

static const char *names_of(struct arena *arena, seat_list seats)
{
    text_list names = {0};

    EACH (seat, seats)
        list_add(arena, &names, seat->name);
    return text_series(arena, names, " and ");
}

/* The deadline has passed. Leaves *acted false if the turn is to be run. */
static bool judge_deadline(struct job *job, struct campaign *campaign,
                           const struct attendance *attendance, bool *acted)
{
    bool late = attendance->owing.count;
    int usual = usual_if_far_more(job, campaign, attendance->heard);

    *acted = true;
    if (late && campaign->grace && !campaign->overtime) {
        /* A host that comes late to the deadline must not have used the grace up. */
        bool prompt = job->now - campaign->deadline <= MIN(OUTAGE_SECONDS, campaign->grace / 2);

        campaign->deadline =
            prompt ? campaign->deadline + campaign->grace : when_after(job->now, campaign->grace);
        campaign->overtime = true;
        return post_notice_to(job, campaign, attendance->owing, "grace", NULL);
    }
    if (late && campaign->missed == MISSED_WAIT) {
        campaign->deadline = 0;
        campaign->overtime = true;
        return post_notice_to(job, campaign, attendance->owing, "awaited", NULL) &&
               post_memo(job, campaign, "awaiting", names_of(job->arena, attendance->owing));
    }
    if (attendance->silent && usual)
        return hold_turn(job, campaign, attendance->heard, usual);
    *acted = false;
    return true;
}

static bool deadline_has_passed(const struct campaign *campaign, time_t emptied)
{
    return !campaign->locked && turn_closes(campaign) == campaign->deadline &&
           turn_has_closed(campaign, emptied);
}

/* A bounce is no command, so nothing else notices that it has left nobody to wait for. */
static bool may_wait_in_vain(struct job *job, const struct campaign *campaign)
{
    if (!campaign->overtime || !may_close_early(campaign) || turn_closes(campaign))
        return false;

    seat_list seats = seats_in(job->arena, job->store, campaign->id);

    EACH (seat, seats)
        if (seat->unreachable && owes_orders(campaign, seat))
            return true;
    return false;
}

static bool attend(struct job *job, struct campaign *campaign, time_t emptied, bool *acted)
{
    struct attendance attendance;

    if (campaign->adjourned) {
        *acted = true;
        return adjournment_remind(job, campaign);
    }
    if (!turn_closes(campaign)) {
        bool counted = clerk_count_ready(job, campaign);

        *acted = campaign->early;
        return counted;
    }
    if (!take_attendance(job, campaign, &attendance))
        return false;
    if (deadline_has_passed(campaign, emptied))
        return judge_deadline(job, campaign, &attendance, acted);
    *acted = reminder_is_due(job, campaign);
    return !*acted || remind(job, campaign, &attendance);
}

static bool needs_attention(struct job *job, const struct campaign *campaign, time_t emptied)
{
    bool could_wait = campaign->grace || campaign->missed == MISSED_WAIT ||
                      (campaign->quorum && campaign->turn >= TURNS_COMPARED);

    if (campaign->adjourned)
        return adjournment_reminder_is_due(campaign, job->now);
    if (!turn_closes(campaign))
        return may_wait_in_vain(job, campaign);
    return deadline_has_passed(campaign, emptied) ? could_wait : reminder_is_due(job, campaign);
}

bool clerk_attend(struct job *job, const struct campaign *campaign, time_t emptied, bool *acted)
{
    if (campaign->called || !needs_attention(job, campaign, emptied))
        return true;
    store_begin(job->store);

    struct campaign *stored = campaign_get(job->arena, job->store, campaign->id);
    /* A campaign that he cannot read is left to its turn, which fails in a way that stays small. */
    bool done =
        !stored || stored->revision != campaign->revision || attend(job, stored, emptied, acted);

    if (done && *acted)
        campaign_save(job->store, stored);
    *acted = stored && (stored->revision != campaign->revision) && done;
    host_forget_world(job->host);
    return store_end(job->store, done, job->err) || !store_may_recover(job->store);
}

bool clerk_count_missed(struct job *job, const struct campaign *campaign, seat_list missing)
{
    seat_list vacant = {0};
    seat_list covered = {0};

    if (campaign->status == CAMPAIGN_ENDED)
        return true;
    EACH (absent, missing) {
        struct seat *seat = seat_get(job->arena, job->store, absent->id);

        if (!seat)
            continue;
        seat->missed++;
        seat_save(job->store, seat);
        if (seat->missed == campaign->replace_after)
            list_add(job->arena, &vacant, seat);
        else if (campaign->missed == MISSED_BOT && !is_vacant(campaign, seat))
            list_add(job->arena, &covered, seat);
    }
    if (vacant.count && !post_memo(job, campaign, "vacant", names_of(job->arena, vacant)))
        return false;
    return campaign->withheld || (post_notice_to(job, campaign, vacant, "vacant", NULL) &&
                                  post_notice_to(job, campaign, covered, "covered", NULL));
}

bool clerk_tell_vacant(struct job *job, const struct campaign *campaign)
{
    seat_list players = seats_in_role(job, campaign, ROLE_PLAYER, NULL);
    seat_list vacant = {0};

    EACH (seat, players)
        if (is_vacant(campaign, seat) && seat->missed == campaign->replace_after)
            list_add(job->arena, &vacant, seat);
    return campaign->status == CAMPAIGN_ENDED ||
           post_notice_to(job, campaign, vacant, "vacant", NULL);
}
