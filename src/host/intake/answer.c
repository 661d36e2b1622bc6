/* What becomes of a person's mail, from top to bottom. */
#include "host/intake/visit.h"

#include "host/deadline.h"

/* Finding routes takes time, which a forger should not be able to make us spend. */
enum { MOST_UNPROVEN_LINES = 500 };

static bool is_proven(const struct visit *visit)
{
    return visit->proofs[ROLE_PLAYER] || visit->proofs[ROLE_MASTER] || visit->proofs[ROLE_OBSERVER];
}

static bool refuse(struct visit *visit, const char *note, const char *reason)
{
    visit->incoming->note = note;
    return reply_refusal(visit, reason);
}

/* A game master's commands do not wait, since they may be meant to put the deadline back. */
static bool must_wait_for_turn(const struct visit *visit)
{
    return turn_has_closed(visit->campaign, visit->incoming->received) &&
           (visit->campaign->called || !visit->seats[ROLE_MASTER] ||
            !visit_has_master_commands(visit));
}

/* He could not get a receipt. This is granted once a turn, as a host run by cron is always late. */
static bool make_up_for_outage(struct visit *visit)
{
    struct campaign *campaign = visit->campaign;
    bool kept_waiting = visit->job->now - visit->incoming->received > OUTAGE_SECONDS;
    bool had_respite = campaign->promised;

    return !visit->outage || !kept_waiting || visit->proofs[ROLE_PLAYER] == PROOF_NONE ||
           had_respite || deadline_give_respite(visit->job, campaign);
}

static void note_reachable(struct visit *visit)
{
    for (enum role role = ROLE_PLAYER; role < ROLES; role++) {
        struct seat *seat = visit->seats[role];

        if (seat && seat->unreachable && visit->proofs[role] != PROOF_NONE) {
            seat->unreachable = NULL;
            seat_save(visit->job->store, seat);
        }
    }
}

/* A loop needs a robot that answers our mail, so a fresh one with the password is never suspect. */
static enum reply_budget budget_for(const struct visit *visit)
{
    const struct receipt *receipt = &visit->receipt;

    if (receipt->changed || !visit->parent)
        return REPLY_WANTED;
    return receipt_is_empty(receipt) ? REPLY_IDLE : REPLY_FRUITLESS;
}

static bool answer_proven(struct visit *visit)
{
    note_reachable(visit);
    if (!visit_obey(visit))
        return false;
    visit->incoming->note =
        arena_printf(visit->job->arena, "%s: %d filed, %d done, %d refused, %d held",
                     visit->campaign->name, visit->receipt.filed, visit->receipt.results.count,
                     visit->receipt.mistakes.count, visit->receipt.held.count);
    return reply_receipt(visit, budget_for(visit));
}

static bool answer_unproven(struct visit *visit)
{
    if (visit->wrong_password)
        return refuse(visit, "wrong password", NULL);
    if (visit->heading.lines.count > MOST_UNPROVEN_LINES)
        return refuse(visit, "no password",
                      "it had no password, and is too long to be kept. Send it again with one, or "
                      "as a reply to this mail.");
    if (!visit_obey(visit))
        return false;
    if (visit->receipt.held.count || visit->receipt.help || visit->receipt.results.count) {
        visit->incoming->note =
            visit->receipt.held.count ? "no password; asked to confirm" : "no password; helped";
        return reply_receipt(visit, REPLY_QUESTION);
    }
    return refuse(
        visit, "no password",
        visit->seats[ROLE_PLAYER]
            ? "it had no password, was no reply to a recent mail of ours, and held no order "
              "that could be kept. Reply to this mail with your orders, or with HELP."
            : "your mail needs a line with the word PASSWORD and the password. If you have lost "
              "it, send FORGOT PASSWORD.");
}

bool visit_answer(struct visit *visit)
{
    struct job *job = visit->job;
    const char *authority = job->host->config.trusted_authentication;
    struct error why = {.arena = job->arena};

    visit->heading = heading_read(job->arena, visit->mail->text);
    if (lobby_is_meant(visit) && (!authority || mail_is_vouched_for(visit->mail, authority, &why)))
        return lobby_answer(visit);
    if (!visit->all_seats.count) {
        visit->incoming->state = INCOMING_STRANGER;
        visit->incoming->note = "from an address with no seat";
        return reply_to_stranger(visit);
    }
    if (!trust_find_campaign(visit, &why))
        return refuse(visit, "no campaign", why.text);
    if (authority && !mail_is_vouched_for(visit->mail, authority, &why))
        return refuse(visit, "failed authentication",
                      "our mail server could not confirm that it really came from your address. "
                      "Send it through your own mail provider.");
    /* Its password is left unchecked while it waits, unless it might earn a respite. */
    if (visit->outage || !must_wait_for_turn(visit))
        trust_prove(visit);
    if (!make_up_for_outage(visit))
        return false;
    if (must_wait_for_turn(visit)) {
        visit->incoming->state = INCOMING_NEW;
        return true;
    }
    /* Any answer to a player would show him the turn that is being kept from him. */
    if (visit->campaign->withheld && !visit->seats[ROLE_MASTER])
        return refuse(visit, "reports withheld",
                      "the last turn has been run, and the game master has yet to release its "
                      "reports. Write again when you have yours.");
    return is_proven(visit) ? answer_proven(visit) : answer_unproven(visit);
}
