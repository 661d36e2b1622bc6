#include "host/drafting.h"

#include "base/crew.h"
#include "base/log.h"
#include "base/zip.h"
#include "host/album.h"
#include "host/dossier.h"
#include "mail/compose.h"
#include "report/page.h"

/* In bytes, as mailed. A usual report stays under half a megabyte. */
enum { USUAL_MAIL = 490 * 1000, FIXED_PARTS = 50 * 1000, MOST_PICTURES = 330 * 1000 };

struct reader {
    const struct seat *seat;
    const cJSON *data; /* what every mail has, made first, since TZ is process-wide */
    bool full;         /* he gets HTML and pictures */
    plate_list plates;
    struct draft *draft;
};

/* One side's mail, which any thread may draft, since it shares nothing that changes. */
struct desk {
    const struct job *job;
    const struct edition *edition;
    int side; /* UMPIRE for the observers */
    LIST(struct reader *) readers;
    const struct paintbox *paintbox; /* if any reader is to have pictures */
    struct error err;                /* whose arena keeps the drafts too */
    bool done;

    /* While it is run. */
    struct arena *arena;
    struct dossier dossier;
    struct album album;
    struct bytes view; /* as JSON, once somebody needs it */
    struct enclosure *json;
};

typedef LIST(struct desk *) desk_list;

/* Only what is packed outlasts one, so that a thousand sides need little memory. */
static struct job short_job(struct desk *desk)
{
    return (struct job){desk->job->host, .arena = arena_new(), .err = &desk->err,
                        .now = desk->job->now};
}

static const char *file_name(struct arena *arena, const struct edition *edition, const char *ending)
{
    return arena_printf(arena, "%s-report-%d.%s", edition->campaign->name, edition->world->turn,
                        ending);
}

/* A fault in a page or a picture costs only those. The text goes out, and the operator is told. */
static void do_without(const struct desk *desk, const char *event)
{
    log_error(desk->edition->campaign->name, event, "why=\"%s\"", desk->err.text);
}

static bool enclose_page(struct job *job, struct desk *desk, const struct reader *reader,
                         cJSON *data)
{
    struct arena *kept = desk->err.arena;
    enclosure_list *enclosures = &reader->draft->enclosures;
    struct page page;
    struct bytes text;

    album_describe(job->arena, &desk->album, reader->plates, data);
    json_add_bool(data, "mailed", true);
    if (!page_write(job->arena, job->host->templates, data, letter_text_size, &page, job->err) ||
        (page.abridged && !zip_unpack(job->arena, reader->draft->body, &text, job->err)))
        return false;
    list_add(kept, enclosures,
             post_enclosure(kept, ENCLOSED_PAGE, "", "text/html", bytes_of(page.html)));
    EACH (plate, reader->plates)
        list_add(kept, enclosures, plate->enclosure);
    list_add(kept, enclosures, desk->album.legend->enclosure);
    /* A program that shows the HTML does not offer the text. */
    if (page.abridged)
        list_add(kept, enclosures,
                 post_enclosure(kept, ENCLOSED_FILE, file_name(job->arena, desk->edition, "txt"),
                                "text/plain", text));
    return true;
}

static struct bytes view_of(struct desk *desk)
{
    if (!desk->view.data)
        desk->view = report_json(desk->arena, desk->dossier.report->view);
    return desk->view;
}

static void enclose_json(struct job *job, struct desk *desk, const struct reader *reader)
{
    const struct edition *edition = desk->edition;
    struct arena *kept = desk->err.arena;

    if (reader->seat->format == FORMAT_PLAIN || desk->side == UMPIRE)
        return;
    if (!desk->json)
        desk->json = post_enclosure(kept, ENCLOSED_FILE, file_name(job->arena, edition, "json"),
                                    "application/json", view_of(desk));
    list_add(kept, &reader->draft->enclosures, desk->json);
}

static bool draft_for(struct job *job, struct desk *desk, struct reader *reader)
{
    struct arena *kept = desk->err.arena;
    struct draft *draft = NEW(kept, struct draft);
    cJSON *data = json_copy(job->arena, reader->data);

    if (desk->side == UMPIRE)
        edition_describe_public(job, desk->edition, data);
    else
        dossier_address(job->arena, &desk->dossier, reader->seat, data);
    if (!post_draft(job, desk->side == UMPIRE ? "bulletin" : "report", data, draft))
        return false;
    draft->kind = "report";
    draft->subject = arena_strdup(kept, draft->subject);
    draft->body.data = arena_copy(kept, draft->body.data, draft->body.length);
    reader->draft = draft;
    if (reader->full && desk->paintbox && !enclose_page(job, desk, reader, data))
        do_without(desk, "no-page");
    enclose_json(job, desk, reader);
    return true;
}

/* The text, the page and the JSON come to about 2.3 times the JSON, and encoding adds 37%. */
static size_t room_for_pictures(struct desk *desk)
{
    int64_t left = USUAL_MAIL - FIXED_PARTS - (int64_t)view_of(desk).length * 23 / 10;

    return (size_t)MAX(0, MIN(left, MOST_PICTURES)) * 100 / 137;
}

static bool draw_pictures(struct job *job, struct desk *desk)
{
    size_t room = room_for_pictures(desk);

    desk->album = album_open(job->arena, desk->err.arena, desk->paintbox, desk->dossier.report);
    EACH (reader, desk->readers) {
        struct index command = dossier_command(job->arena, &desk->dossier, reader->seat);

        if (reader->full && !album_choose(&desk->album, &command, room, &reader->plates, job->err))
            return false;
    }
    return album_close(&desk->album, job->err);
}

static void run_desk(void *desks, int number)
{
    struct desk *desk = ((struct desk **)desks)[number];
    struct job job = short_job(desk);

    desk->arena = job.arena;
    desk->done = desk->side == UMPIRE ||
                 dossier_open(&job, desk->edition, desk->side, desk->paintbox, &desk->dossier);
    if (desk->done && desk->paintbox && !draw_pictures(&job, desk)) {
        do_without(desk, "no-pictures");
        desk->paintbox = NULL;
    }
    EACH (reader, desk->readers) {
        struct job one = short_job(desk);

        desk->done = desk->done && draft_for(&one, desk, reader);
        arena_free(one.arena);
    }
    arena_free(job.arena);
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

/* A host that has lost its fonts still sends text, and `doctor` tells its operator. */
const struct paintbox *reports_paintbox(struct job *job, const struct campaign *campaign)
{
    if (campaign->text_reports || job->host->plain_reports)
        return NULL;

    struct error trouble = {.arena = job->arena};
    const struct paintbox *paintbox = host_paintbox(job->host, &trouble);

    if (!paintbox)
        log_error(campaign->name, "no-pictures", "why=\"%s\"", trouble.text);
    return paintbox;
}

static bool plan_desks(struct job *job, const struct edition *edition, seat_list seats,
                       desk_list *desks)
{
    const struct paintbox *paintbox = reports_paintbox(job, edition->campaign);
    struct index by_side = {0};

    EACH (seat, seats) {
        int side = UMPIRE;

        if (seat->side && !setting_find_side(edition->world->setting, seat->side, &side, job->err))
            return false;
        if (seat->role == ROLE_MASTER || !has_news(edition, side))
            continue;

        struct desk *desk = index_get_number(&by_side, side - UMPIRE);
        struct reader *reader = NEW(job->arena, struct reader);

        if (!desk) {
            desk = NEW(job->arena, struct desk);
            *desk = (struct desk){job, edition, side, .err.arena = arena_new()};
            arena_adopt(job->arena, desk->err.arena, release_arena);
            index_put_number(job->arena, &by_side, side - UMPIRE, desk);
            list_add(job->arena, desks, desk);
        }
        *reader =
            (struct reader){seat, post_data_for(job, edition->campaign, seat),
                            .full = paintbox && side != UMPIRE && seat->format == FORMAT_FULL};
        if (reader->full)
            desk->paintbox = paintbox;
        list_add(job->arena, &desk->readers, reader);
    }
    return true;
}

bool reports_draft(struct job *job, const struct edition *edition, seat_list seats,
                   struct index *drafts)
{
    desk_list desks = {0};

    if (!plan_desks(job, edition, seats, &desks))
        return false;
    crew_do(desks.count, run_desk, desks.at);
    EACH (desk, desks) {
        if (!desk->done)
            return fail(job->err, "%s", desk->err.text);
        EACH (reader, desk->readers)
            index_put_number(job->arena, drafts, reader->seat->id, reader->draft);
    }
    return true;
}
