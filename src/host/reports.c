#include "host/reports.h"

#include "base/crew.h"
#include "base/zip.h"
#include "engine/dice.h"
#include "orders/orders.h"
#include "report/report.h"
#include "report/wrap.h"

#include <sodium.h>
#include <string.h>

bool edition_load(struct job *job, const struct campaign *campaign, int turn,
                  struct edition *edition)
{
    if (turn > campaign->turn)
        return fail(job->err, "turn %d of %s has not been run; the latest is %d", turn,
                    campaign->name, campaign->turn);

    struct turn_record record = history_record(job->store, campaign->id, turn);
    struct campaign *then = NEW(job->arena, struct campaign);

    *then = *campaign;
    if (turn < campaign->turn) {
        then->turn = turn;
        then->status = CAMPAIGN_RUNNING;
        then->deadline = record.next_deadline;
    }
    *edition = (struct edition){
        .campaign = then,
        .world = history_load(job->arena, job->store, campaign->id, turn, job->err),
        .revised = record.revised,
        .salt = salt_get(job->arena, job->store, campaign->id, turn),
    };
    return edition->world;
}

void add_order_help(struct arena *arena, cJSON *data, const struct setting *setting)
{
    order_helps helps = orders_help(arena, setting);
    cJSON *list = json_add_array(data, "order_help");

    EACH (help, helps) {
        cJSON *json = json_add_object(list, NULL);

        json_add_text(json, "usage", help.usage);
        json_add_text(json, "summary", help.summary);
    }
}

/* The seed's hash goes out at the start, and the seed itself only when the game is over. */
static void add_dice(struct arena *arena, cJSON *data, const struct edition *edition,
                     const struct view *view)
{
    struct seed seed;
    char hex[2 * SEED_BYTES + 1];

    memcpy(seed.bytes, edition->campaign->seed.data, SEED_BYTES);
    json_add_text(data, "salt", edition->salt);
    json_add_bool(data, "seed_chosen", edition->campaign->seed_chosen);
    if (!view->turn)
        json_add_text(data, "seed_hash", seed_hash(arena, &seed));
    if (view->ended)
        json_add_text(data, "seed", sodium_bin2hex(hex, sizeof hex, seed.bytes, SEED_BYTES));
}

static cJSON *describe(struct job *job, const struct edition *edition, const struct view *view)
{
    cJSON *data = post_data(job, edition->campaign);
    cJSON *sheet = json_add_array(data, "sheet");
    text_list standing = orders_standing(job->arena, view);

    EACH (line, standing)
        json_add_text(sheet, NULL, line);
    json_add_bool(data, "revised", edition->revised);
    add_order_help(job->arena, data, view->setting);
    add_dice(job->arena, data, edition, view);
    return report_describe(job->arena, job->host->templates, view, data, job->err) ? data : NULL;
}

static const char *as_json(struct arena *arena, const struct view *view)
{
    return arena_printf(arena, "%s\n", json_text(arena, view_json(arena, view), JSON_COMPACT));
}

const char *report_write(struct job *job, const struct edition *edition, int side,
                         enum report_format format)
{
    const struct view *view = view_build(job->arena, edition->world, side);

    if (format == REPORT_JSON)
        return as_json(job->arena, view);

    const cJSON *data = describe(job, edition, view);
    const char *text =
        data ? templates_render(job->arena, job->host->templates, "report", data, job->err) : NULL;

    return text ? text_wrap(job->arena, text) : NULL;
}

static struct bytes copy_bytes(struct arena *arena, struct bytes bytes)
{
    return (struct bytes){arena_copy(arena, bytes.data, bytes.length), bytes.length};
}

/* One side's report, which any thread may draft, since it shares nothing that changes. */
struct commission {
    const struct job *job;
    const struct edition *edition;
    const char *id;
    int side;
    struct error err; /* whose arena keeps the draft too */
    struct draft *draft;
};

/* Only the packed report outlasts the call, so that a thousand sides need little memory. */
static void draft_report(void *commissions, int number)
{
    struct commission *commission = (struct commission *)commissions + number;
    struct arena *kept = commission->err.arena;
    struct job brief = {commission->job->host, .arena = arena_new(), .err = &commission->err,
                        .now = commission->job->now};
    const struct view *view = view_build(brief.arena, commission->edition->world, commission->side);
    const cJSON *data = describe(&brief, commission->edition, view);
    struct draft *draft = NEW(kept, struct draft);

    if (data && post_draft(&brief, "report", data, draft)) {
        draft->subject = arena_strdup(kept, draft->subject);
        draft->body = copy_bytes(kept, draft->body);
        draft->attachment =
            copy_bytes(kept, zip_pack(brief.arena, bytes_of(as_json(brief.arena, view))));
        commission->draft = draft;
    }
    arena_free(brief.arena);
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

/* A side that left the war in an earlier turn hears only how it ends. */
static bool has_news(const struct world *world, int side)
{
    return !world->sides.at[side]->dissolved || world->sides.at[side]->events.count;
}

bool reports_draft(struct job *job, const struct edition *edition, struct mailing *mailing)
{
    LIST(struct commission) commissions = {0};
    struct index seated = {0};

    EACH (seat, mailing->seats) {
        int side;

        if (seat->role != ROLE_PLAYER || index_get(&seated, seat->side))
            continue;
        index_put(job->arena, &seated, seat->side, seat);
        if (!setting_find_side(edition->world->setting, seat->side, &side, job->err))
            return false;
        if (!has_news(edition->world, side))
            continue;

        struct arena *kept = arena_new();

        arena_adopt(job->arena, kept, release_arena);
        list_add(job->arena, &commissions,
                 (struct commission){job, edition, seat->side, side, .err = {.arena = kept}});
    }
    crew_do(commissions.count, draft_report, commissions.at);
    EACH (commission, commissions) {
        if (!commission.draft)
            return fail(job->err, "%s", commission.err.text);
        index_put(job->arena, &mailing->drafts, commission.id, commission.draft);
    }
    return true;
}

void reports_post(struct job *job, const struct campaign *campaign, const struct mailing *mailing)
{
    EACH (seat, mailing->seats) {
        struct draft *draft = seat->side ? index_get(&mailing->drafts, seat->side) : NULL;

        if (draft)
            post_to_seat(job, draft, campaign, seat);
    }
}

bool reports_send(struct job *job, const struct campaign *campaign, seat_list seats)
{
    struct mailing mailing = {.seats = seats};
    struct edition edition;

    if (!edition_load(job, campaign, campaign->turn, &edition) ||
        !reports_draft(job, &edition, &mailing))
        return false;
    reports_post(job, campaign, &mailing);
    return true;
}
