#include "host/post.h"

#include "base/text.h"
#include "base/zip.h"
#include "host/secrets.h"
#include "host/when.h"
#include "report/wrap.h"

#include <string.h>

enum { LONGEST_SUBJECT = 200 };

const char *zone_of(const struct campaign *campaign, const struct seat *seat)
{
    return seat && seat->zone ? seat->zone : campaign->zone;
}

cJSON *post_data(struct job *job, const struct campaign *campaign)
{
    return post_data_for(job, campaign, NULL);
}

cJSON *post_data_for(struct job *job, const struct campaign *campaign, const struct seat *seat)
{
    cJSON *data = json_object(job->arena);

    json_add_text(data, "address", job->host->config.address);
    if (campaign) {
        json_add_text(data, "campaign", campaign->name);
        json_add_text(data, "title", campaign->title);
        json_add_int(data, "turn", open_turn(campaign));
        json_add_text(data, "deadline",
                      campaign->status == CAMPAIGN_PAUSED
                          ? NULL
                          : when_text_in(job->arena, campaign->deadline, zone_of(campaign, seat)));
        json_add_bool(data, "overtime", campaign->overtime && campaign->status != CAMPAIGN_PAUSED);
        json_add_bool(data, "adjourned", campaign->adjourned);
        json_add_bool(data, "barred", seat && seat->barred);
        json_add_bool(data, "started", campaign->status != CAMPAIGN_FORMING);
        json_add_bool(data, "ended", campaign->status == CAMPAIGN_ENDED);
    }
    return data;
}

bool post_draft(struct job *job, const char *kind, const cJSON *data, struct draft *draft)
{
    static const char heading[] = "Subject:";
    struct arena *arena = job->arena;
    const char *name = arena_printf(arena, "mail/%s", kind);
    const char *text = templates_render(arena, job->host->templates, name, data, job->err);
    const char *campaign = json_get_text(data, "campaign");

    if (!text)
        return false;
    if (!text_starts(text, heading))
        return fail(job->err, "the template %s.mustache must begin with \"%s\"", name, heading);
    text += strlen(heading);

    size_t length = strcspn(text, "\r\n");
    const char *subject = text_trim(arena, arena_copy(arena, text, length));
    const char *body = arena_printf(arena, POST_BANNER " %s]\n\n%s",
                                    campaign ? campaign : job->host->config.address,
                                    text_wrap(arena, text + length));

    *draft = (struct draft){.kind = kind,
                            .subject = text_excerpt(arena, subject, LONGEST_SUBJECT),
                            .body = zip_pack(arena, bytes_of(body))};
    return true;
}

struct enclosure *post_enclosure(struct arena *arena, enum enclosure_use use, const char *name,
                                 const char *type, struct bytes contents)
{
    struct enclosure *enclosure = NEW(arena, struct enclosure);
    struct arena *scratch = arena_new();
    struct bytes packed = zip_pack(scratch, contents);

    packed.data = arena_copy(arena, packed.data, packed.length);
    arena_free(scratch);
    *enclosure = (struct enclosure){use, arena_strdup(arena, name), type, .packed = packed};
    return enclosure;
}

static row_id queue(struct job *job, struct draft *draft, struct outgoing mail)
{
    if (!draft->body_part)
        draft->body_part = part_add(job->store, draft->body);
    mail.kind = draft->kind;
    mail.subject = draft->subject;
    mail.token = token_new(job->arena);
    mail.domain = strrchr(job->host->config.address, '@') + 1;
    mail.answers = draft->answers;
    mail.body = draft->body_part;
    mail.created = job->now;
    mail.expires = draft->expires;
    outgoing_add(job->store, &mail);
    enclosures_add(job->store, mail.id, draft->enclosures);
    return mail.id;
}

row_id post_to_seat(struct job *job, struct draft *draft, const struct campaign *campaign,
                    const struct seat *seat)
{
    return queue(job, draft,
                 (struct outgoing){.campaign = campaign->id,
                                   .turn = open_turn(campaign),
                                   .seat = seat->id,
                                   .recipient = seat->address});
}

row_id post_to_address(struct job *job, struct draft *draft, const char *address)
{
    return queue(job, draft, (struct outgoing){.recipient = address});
}

seat_list seats_in_role(struct job *job, const struct campaign *campaign, enum role role,
                        const char *side)
{
    seat_list seats = side ? seats_on_side(job->arena, job->store, campaign->id, side)
                           : seats_in(job->arena, job->store, campaign->id);
    seat_list chosen = {0};

    EACH (seat, seats)
        if (seat->role == role)
            list_add(job->arena, &chosen, seat);
    return chosen;
}

/* Rendered once for each zone, and apart for a game master who is barred. */
bool post_circular(struct job *job, const struct campaign *campaign, seat_list seats,
                   struct circular circular)
{
    struct index drafts = {0};

    EACH (seat, seats) {
        const char *key =
            arena_printf(job->arena, "%d %s", seat->barred, seat->zone ? seat->zone : "");
        struct draft *draft = index_get(&drafts, key);

        if (!draft) {
            cJSON *data = post_data_for(job, campaign, seat);

            draft = NEW(job->arena, struct draft);
            json_merge_patch(data, circular.more);
            if (!post_draft(job, circular.kind, data, draft))
                return false;
            draft->expires = circular.expires;
            index_put(job->arena, &drafts, key, draft);
        }
        post_to_seat(job, draft, campaign, seat);
    }
    return true;
}

static const cJSON *flagged(struct arena *arena, const char *flag, const char *detail)
{
    cJSON *more = json_object(arena);

    json_add_text(more, flag, detail ? detail : "yes");
    return more;
}

bool post_notice_to(struct job *job, const struct campaign *campaign, seat_list seats,
                    const char *flag, const char *detail)
{
    return post_circular(
        job, campaign, seats,
        (struct circular){"notice", flagged(job->arena, flag, detail),
                          campaign->status == CAMPAIGN_RUNNING ? campaign->deadline : 0});
}

bool post_notice(struct job *job, const struct campaign *campaign, const char *side,
                 const char *flag, const char *detail)
{
    return post_notice_to(job, campaign, seats_in_role(job, campaign, ROLE_PLAYER, side), flag,
                          detail);
}

bool post_memo(struct job *job, const struct campaign *campaign, const char *flag,
               const char *detail)
{
    return post_circular(job, campaign, seats_in_role(job, campaign, ROLE_MASTER, NULL),
                         (struct circular){"memo", .more = flagged(job->arena, flag, detail)});
}

bool post_trouble(struct job *job, const struct campaign *campaign, cJSON *data, const char *reason)
{
    seat_list masters = seats_in_role(job, campaign, ROLE_MASTER, NULL);
    seat_list readers = {0};

    json_add_text(data, "reason", reason);
    EACH (seat, masters)
        if (!text_equal(seat->address, json_get_text(data, "unreachable")))
            list_add(job->arena, &readers, seat);
    return post_circular(job, campaign, readers, (struct circular){"trouble", .more = data});
}

bool post_unreachable(struct job *job, row_id seat_id, const char *reason)
{
    struct seat *seat = seat_get(job->arena, job->store, seat_id);
    struct campaign *campaign = seat ? campaign_get(job->arena, job->store, seat->campaign) : NULL;

    if (!campaign || seat->unreachable)
        return true;
    seat->unreachable = reason;
    seat_save(job->store, seat);

    cJSON *data = json_object(job->arena);

    json_add_text(data, "unreachable", seat->address);
    json_add_text(data, "side", seat->side);
    return post_trouble(job, campaign, data, reason);
}
