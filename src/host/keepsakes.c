#include "host/keepsakes.h"

#include "base/log.h"
#include "host/archive/annals.h"
#include "host/post.h"

enum {
    /* In base64 this makes a mail of 10 MB, which most providers take. */
    MOST_ENCLOSED = 7 * 1000 * 1000,

    /* A longer history would keep the store locked for too long. */
    MOST_HISTORY = 8 * 1000 * 1000,
};

struct parcel {
    struct job *job;
    const struct campaign *campaign;
    cJSON *data;
    enclosure_list enclosures;
    size_t room;
    struct buffer archive;
};

bool keepsakes_are_due(const struct campaign *campaign)
{
    return campaign->status == CAMPAIGN_ENDED && !campaign->withheld;
}

static void enclose(struct parcel *parcel, const char *key, const char *name, const char *type,
                    struct bytes contents)
{
    struct arena *arena = parcel->job->arena;

    json_add_text(parcel->data, key, name);
    parcel->room -= contents.length;
    list_add(arena, &parcel->enclosures,
             post_enclosure(arena, ENCLOSED_FILE, name, type, contents));
}

static bool gather(void *self, struct bytes bytes, struct error *err)
{
    struct parcel *parcel = self;

    buffer_add(&parcel->archive, bytes.data, bytes.length);
    return parcel->archive.length <= parcel->room || fail(err, "it is too large for a mail");
}

/* Neither a broken template nor a damaged record may keep the game from ending. */
static void pack(struct parcel *parcel, struct archive *archive)
{
    struct job *job = parcel->job;
    const char *name = parcel->campaign->name;
    struct error err = {.arena = job->arena};
    const char *page = job->host->plain_reports
                           ? fail_null(&err, "the turn was run with --plain")
                           : annals_write(archive, job->host->templates, NULL, &err);

    if (page && bytes_of(page).length <= parcel->room)
        enclose(parcel, "chronicle", arena_printf(job->arena, "%s-chronicle.html", name),
                "text/html", bytes_of(page));
    else
        log_warning(name, "chronicle-left-out", "why=%s", page ? "too large" : err.text);
    if (archive_write(archive, gather, parcel, &err))
        enclose(parcel, "archive", archive_file_name(job->arena, parcel->campaign),
                "application/gzip", buffer_bytes(&parcel->archive));
    else
        log_warning(name, "archive-left-out", "why=%s", err.text);
}

bool keepsakes_send(struct job *job, const struct campaign *campaign, seat_list seats)
{
    struct parcel parcel = {job, campaign, post_data(job, campaign), .room = MOST_ENCLOSED,
                            .archive = {job->arena}};
    struct draft draft;

    if (history_size(job->store, campaign->id) <= MOST_HISTORY)
        pack(&parcel, archive_of_campaign(job, campaign));
    json_add_text(parcel.data, "seed_hash", campaign_seed_hash(job->arena, campaign));
    if (!post_draft(job, "chronicle", parcel.data, &draft))
        return false;
    draft.enclosures = parcel.enclosures;
    EACH (seat, seats)
        post_to_seat(job, &draft, campaign, seat);
    return true;
}

bool keepsakes_send_if_over(struct job *job, const struct campaign *campaign)
{
    return !keepsakes_are_due(campaign) ||
           keepsakes_send(job, campaign, seats_in(job->arena, job->store, campaign->id));
}
