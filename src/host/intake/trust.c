/* Who is writing, and to which campaign. */
#include "host/intake/visit.h"

#include "base/text.h"

#include <string.h>

enum { TOKEN_TURNS = 2 };

const char *token_in(struct arena *arena, const char *id_or_address)
{
    size_t length = strcspn(id_or_address, "@");

    if (length < TOKEN_LENGTH ||
        (length > TOKEN_LENGTH && id_or_address[length - TOKEN_LENGTH - 1] != '+'))
        return NULL;
    return text_lower(arena,
                      arena_copy(arena, id_or_address + length - TOKEN_LENGTH, TOKEN_LENGTH));
}

/* A token that was made for somebody else, and came by way of a forward, counts for nothing. */
static const struct outgoing *first_of_ours(const struct visit *visit, text_list names)
{
    struct job *job = visit->job;

    EACH (name, names) {
        const char *token = token_in(job->arena, name);
        const struct outgoing *ours =
            token ? outgoing_with_token(job->arena, job->store, token) : NULL;

        EACH (seat, visit->all_seats)
            if (ours && ours->seat == seat->id)
                return ours;
    }
    return NULL;
}

static campaign_list campaigns_of_sender(const struct visit *visit)
{
    struct job *job = visit->job;
    campaign_list campaigns = {0};

    EACH (seat, visit->all_seats) {
        struct campaign *campaign = campaign_get(job->arena, job->store, seat->campaign);

        EACH (other, campaigns)
            if (campaign && other->id == campaign->id)
                campaign = NULL;
        if (campaign)
            list_add(job->arena, &campaigns, campaign);
    }
    return campaigns;
}

/* What follows "[NAME]" in the subject, as it does in ours; or NULL. */
static const char *after_tag(const struct visit *visit, const struct campaign *campaign)
{
    return strstr(visit->mail->subject, arena_printf(visit->job->arena, "[%s]", campaign->name));
}

int trust_turn_in_subject(const struct visit *visit)
{
    static const char before[] = " for turn ";
    const char *tagged = after_tag(visit, visit->campaign);
    const char *found = tagged ? strstr(tagged, before) : NULL;
    const char *digits = found ? found + strlen(before) : "";
    int turn = NO_TURN;

    text_to_int(arena_copy(visit->job->arena, digits, strspn(digits, "0123456789")), 0, INT32_MAX,
                &turn);
    return turn;
}

/* The GAME lines, but for "Game on" and "Game over" where no campaign is so called. */
static text_list games_named(const struct visit *visit)
{
    struct job *job = visit->job;
    text_list games = {0};

    EACH (game, visit->heading.games)
        if ((!text_equal(game, "on") && !text_equal(game, "over")) ||
            campaign_named(job->arena, job->store, game))
            list_add(job->arena, &games, game);
    return games;
}

/* With no GAME line: the one that it answers, or the only one, or the only one not yet over. */
static struct campaign *implied_campaign(const struct visit *visit, campaign_list campaigns)
{
    struct campaign *live = NULL;
    int lives = 0;

    EACH (campaign, campaigns) {
        if (campaigns.count == 1 || (visit->parent ? visit->parent->campaign == campaign->id
                                                   : after_tag(visit, campaign) != NULL))
            return campaign;
        if (campaign->status != CAMPAIGN_ENDED) {
            live = campaign;
            lives++;
        }
    }
    return lives == 1 ? live : NULL;
}

bool trust_find_campaign(struct visit *visit, struct error *why)
{
    struct arena *arena = visit->job->arena;
    campaign_list campaigns = campaigns_of_sender(visit);
    text_list games = games_named(visit);
    text_list names = {0};

    visit->parent = first_of_ours(visit, visit->mail->recipients);
    if (!visit->parent)
        visit->parent = first_of_ours(visit, visit->mail->answers);
    EACH (campaign, campaigns) {
        list_add(arena, &names, campaign->name);
        if (games.count == 1 && text_equal(text_lower(arena, campaign->name), games.at[0]))
            visit->campaign = campaign;
    }
    if (games.count > 1)
        return fail(why, "it names more than one GAME; send a mail for each.");
    if (!games.count)
        visit->campaign = implied_campaign(visit, campaigns);
    if (!visit->campaign)
        return fail(why, "%s. Begin with a line that says GAME and one of these names: %s.",
                    games.count
                        ? "you have no seat in the GAME that it names"
                        : "you are in several campaigns, and it does not say which it is for",
                    text_join(arena, names, ", "));
    if (visit->parent && visit->parent->campaign != visit->campaign->id)
        visit->parent = NULL;
    EACH (seat, visit->all_seats)
        if (seat->campaign == visit->campaign->id)
            visit->seats[seat->role] = seat;
    return true;
}

bool trust_is_genuine(const struct visit *visit)
{
    if (visit->parent)
        return true;
    EACH (seat, visit->all_seats)
        EACH (password, visit->heading.passwords)
            if (password_matches(visit->job, seat, password))
                return true;
    return false;
}

/* Argon2id is slow, so a password is checked only where it could add to what a reply proves. */
static bool needs_password(const struct visit *visit, enum role role)
{
    if (role != ROLE_MASTER)
        return visit->proofs[role] == PROOF_NONE;
    return visit->proofs[ROLE_PLAYER] == PROOF_NONE || visit_has_master_commands(visit);
}

void trust_prove(struct visit *visit)
{
    struct job *job = visit->job;
    const struct outgoing *parent = visit->parent;
    bool replied = parent && open_turn(visit->campaign) - parent->turn < TOKEN_TURNS;
    bool tried = false;
    bool matched = false;

    for (enum role role = ROLE_PLAYER; role < ROLES; role++)
        if (replied && visit->seats[role] && visit->seats[role]->id == parent->seat)
            visit->proofs[role] = PROOF_REPLY;

    for (enum role role = ROLE_PLAYER; role < ROLES; role++) {
        EACH (password, visit->heading.passwords) {
            if (!visit->seats[role] || !needs_password(visit, role) ||
                visit->proofs[role] == PROOF_PASSWORD)
                break;
            tried = true;
            if (password_matches(job, visit->seats[role], password)) {
                visit->proofs[role] = PROOF_PASSWORD;
                matched = true;
            }
        }
    }
    visit->wrong_password = tried && !matched;
}
