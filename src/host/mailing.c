#include "host/mailing.h"

#include "host/clerk.h"
#include "host/deadline.h"
#include "host/drafting.h"
#include "host/keepsakes.h"
#include "host/rulings.h"
#include "host/tabletop/adjournment.h"

bool mailing_draft(struct job *job, const struct edition *edition, struct mailing *mailing)
{
    return reports_draft(job, edition, mailing->seats, &mailing->drafts);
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
    /* A game that is finished by hand has no reports withheld, and its edits have been made. */
    bool opens = campaign->withheld;

    campaign->withheld = false;
    if (campaign->status != CAMPAIGN_ENDED && campaign->deadline <= job->now)
        deadline_advance(job->arena, campaign, job->now);
    history_set_deadline(job->store, campaign->id, campaign->turn, campaign->deadline);
    return reports_send(job, campaign, campaign->turn,
                        seats_in(job->arena, job->store, campaign->id)) &&
           clerk_tell_vacant(job, campaign) && (!opens || rulings_replay(job, campaign)) &&
           adjournment_offer_late_orders(job, campaign) && keepsakes_send_if_over(job, campaign);
}

bool ruling_send(struct job *job, const struct campaign *campaign, const char *side,
                 const char *flag, const char *detail)
{
    cJSON *more = json_object(job->arena);

    json_add_text(more, flag, detail);
    return post_circular(job, campaign, seats_in_role(job, campaign, ROLE_PLAYER, side),
                         (struct circular){"ruling", .more = more});
}
