#include "host/mailing.h"

#include "base/crew.h"
#include "base/zip.h"
#include "host/clerk.h"
#include "host/deadline.h"
#include "host/keepsakes.h"

/* One seat's mail, which any thread may draft, since it shares nothing that changes. */
struct errand {
    const struct job *job;
    const struct edition *edition;
    const struct seat *seat;
    int side;         /* UMPIRE for an observer */
    bool attaches;    /* the JSON, which the others of its side then share */
    struct error err; /* whose arena keeps the draft too */
    cJSON *data;      /* what every mail has: times are converted first, since TZ is process-wide */
    struct draft *draft;
};

typedef LIST(struct errand) errand_list;

static struct bytes copy_bytes(struct arena *arena, struct bytes bytes)
{
    return (struct bytes){arena_copy(arena, bytes.data, bytes.length), bytes.length};
}

static bool write_body(struct job *brief, const struct errand *errand, struct draft *draft)
{
    cJSON *data = json_copy(brief->arena, errand->data);

    if (errand->side == UMPIRE) {
        edition_describe_public(brief, errand->edition, data);
        return post_draft(brief, "bulletin", data, draft);
    }
    return edition_describe(brief, errand->edition,
                            view_build(brief->arena, errand->edition->world, errand->side),
                            errand->seat, data) &&
           post_draft(brief, "report", data, draft);
}

/* Only the packed report outlasts the call, so that a thousand sides need little memory. */
static void draft_report(void *errands, int number)
{
    struct errand *errand = (struct errand *)errands + number;
    struct arena *kept = errand->err.arena;
    struct job brief = {errand->job->host, .arena = arena_new(), .err = &errand->err,
                        .now = errand->job->now};
    struct draft *draft = NEW(kept, struct draft);

    if (write_body(&brief, errand, draft)) {
        draft->kind = "report";
        draft->subject = arena_strdup(kept, draft->subject);
        draft->body = copy_bytes(kept, draft->body);
        if (errand->attaches)
            list_add(
                kept, &draft->enclosures,
                post_enclosure(
                    kept, ENCLOSED_FILE,
                    arena_printf(brief.arena, "%s-report-%d.json", errand->edition->campaign->name,
                                 errand->edition->world->turn),
                    "application/json",
                    bytes_of(report_write(&brief, errand->edition, errand->side, REPORT_JSON))));
        errand->draft = draft;
    }
    arena_free(brief.arena);
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

/* A side that left the war in an earlier turn hears only how it ends. */
static bool has_news(const struct edition *edition, int side)
{
    const struct side *found = side == UMPIRE ? NULL : edition->world->sides.at[side];

    return !found || !found->dissolved || found->events.count ||
           edition->campaign->status == CAMPAIGN_ENDED;
}

/* An observer is given the true state, but only when the game is over. */
static bool wants_json(const struct edition *edition, const struct seat *seat)
{
    return seat->format != FORMAT_PLAIN &&
           (seat->role == ROLE_PLAYER || edition->campaign->status == CAMPAIGN_ENDED);
}

static bool plan_errands(struct job *job, const struct edition *edition, seat_list seats,
                         errand_list *errands)
{
    struct index attached = {0};

    EACH (seat, seats) {
        struct errand errand = {job, edition, seat, .side = UMPIRE};

        if (seat->side &&
            !setting_find_side(edition->world->setting, seat->side, &errand.side, job->err))
            return false;
        if (seat->role == ROLE_MASTER || !has_news(edition, errand.side))
            continue;
        errand.attaches =
            wants_json(edition, seat) && !index_get_number(&attached, errand.side - UMPIRE);
        if (errand.attaches)
            index_put_number(job->arena, &attached, errand.side - UMPIRE, seat);
        errand.err.arena = arena_new();
        errand.data = post_data_for(job, edition->campaign, seat);
        arena_adopt(job->arena, errand.err.arena, release_arena);
        list_add(job->arena, errands, errand);
    }
    return true;
}

bool mailing_draft(struct job *job, const struct edition *edition, struct mailing *mailing)
{
    errand_list errands = {0};
    struct index holders = {0};

    if (!plan_errands(job, edition, mailing->seats, &errands))
        return false;
    crew_do(errands.count, draft_report, errands.at);
    EACH (errand, errands) {
        if (!errand.draft)
            return fail(job->err, "%s", errand.err.text);
        if (errand.attaches)
            index_put_number(job->arena, &holders, errand.side - UMPIRE, errand.draft);
        else if (wants_json(edition, errand.seat))
            errand.draft->enclosures =
                ((struct draft *)index_get_number(&holders, errand.side - UMPIRE))->enclosures;
        index_put_number(job->arena, &mailing->drafts, errand.seat->id, errand.draft);
    }
    return true;
}

void mailing_post(struct job *job, const struct campaign *campaign, const struct mailing *mailing)
{
    EACH (seat, mailing->seats) {
        struct draft *draft = index_get_number(&mailing->drafts, seat->id);

        if (draft)
            post_to_seat(job, draft, campaign, seat);
    }
}

/* A reply to an old report is for the turn that followed it, and so is not filed unasked. */
bool reports_send(struct job *job, const struct campaign *campaign, int turn, seat_list seats)
{
    struct mailing mailing = {.seats = seats};
    struct edition edition;

    if (!edition_load(job, campaign, turn, &edition))
        return false;
    /* The opening report shows what the game master changed before the first turn. */
    if (!campaign->turn && edits_of(job->arena, job->store, campaign).count)
        edition.world = world_load(job->arena, job->store, campaign, job->err);
    if (!edition.world || !mailing_draft(job, &edition, &mailing))
        return false;
    mailing_post(job, edition.campaign, &mailing);
    return true;
}

bool reports_release(struct job *job, struct campaign *campaign)
{
    campaign->withheld = false;
    if (campaign->status != CAMPAIGN_ENDED && campaign->deadline <= job->now)
        deadline_advance(job->arena, campaign, job->now);
    history_set_deadline(job->store, campaign->id, campaign->turn, campaign->deadline);
    return reports_send(job, campaign, campaign->turn,
                        seats_in(job->arena, job->store, campaign->id)) &&
           clerk_tell_vacant(job, campaign) && keepsakes_send_if_over(job, campaign);
}

bool ruling_send(struct job *job, const struct campaign *campaign, const char *side,
                 const char *flag, const char *detail)
{
    cJSON *more = json_object(job->arena);

    json_add_text(more, flag, detail);
    return post_circular(job, campaign, seats_in_role(job, campaign, ROLE_PLAYER, side),
                         (struct circular){"ruling", .more = more});
}
