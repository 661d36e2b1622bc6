#include "host/dossier.h"

#include "base/log.h"
#include "base/text.h"
#include "host/album.h"
#include "host/foretelling_words.h"
#include "host/standing.h"
#include "mail/compose.h"
#include "report/page.h"
#include "report/wrap.h"

#include <string.h>

const char *const report_format_names[] = {"text", "html", "json", "png", NULL};

static bool serves_in(const struct roll *roll, const struct seat *seat, const char *force)
{
    struct commission commission = commission_of(roll, force);

    return seat && (commission.commander == seat->id || commission.deputy == seat->id);
}

/* NULL if it would be too long. */
static const char *link_with(struct arena *arena, const struct dossier *dossier, text_list lines)
{
    const char *link = letter_link_more(arena, dossier->link, text_join(arena, lines, "\n"));

    return strlen(link) <= LONGEST_IN_A_PAGE ? link : NULL;
}

static void add_orders(struct arena *arena, const struct dossier *dossier, cJSON *json,
                       const struct standing_orders *orders)
{
    const char *march = arena_printf(arena, "MOVE %s TO ", orders->name);

    json_add_text(json, "orders", text_join(arena, orders->lines, "; "));
    json_add_text(json, "orders_link", link_with(arena, dossier, orders->lines));
    json_add_text(json, "move_link", link_with(arena, dossier, (text_list){&march, 1, 0}));
}

static void add_to_forces(struct arena *arena, const struct dossier *dossier)
{
    const struct roll *roll = &dossier->edition->roll;
    cJSON *json = dossier->report->forces->child;
    struct index orders = {0};

    for (int i = 0; dossier->link && i < dossier->sheet.count; i++)
        index_put(arena, &orders, dossier->sheet.at[i].force, &dossier->sheet.at[i]);
    EACH (force, dossier->report->view->side->forces) {
        struct commission commission = commission_of(roll, force->id);

        if (commission.commander || commission.deputy) {
            json_add_text(json, "commander", name_of_seat(roll, commission.commander));
            json_add_text(json, "deputy", name_of_seat(roll, commission.deputy));
        }
        if (index_get(&orders, force->id))
            add_orders(arena, dossier, json, index_get(&orders, force->id));
        json = json->next;
    }
}

/* Reports are forwarded, so it holds no token: the reader adds his password, or confirms. */
static const char *blank_orders(struct job *job, const struct campaign *campaign)
{
    struct arena *arena = job->arena;
    int turn = open_turn(campaign);

    return letter_link(arena, job->host->config.address,
                       arena_printf(arena, "%s orders", campaign->name),
                       arena_printf(arena, "GAME %s\nTURN %d\nPASSWORD \n", campaign->name, turn));
}

/* A report can do without them. */
static passage_list foresee(struct job *job, const struct campaign *campaign,
                            const struct view *view)
{
    struct error trouble = {.arena = job->arena};
    passage_list warnings = {0};

    if (job->host->plain_reports || view->side->result != RESULT_PLAYING ||
        foretelling_warn(job->arena, job->host->templates, view, &warnings, &trouble))
        return warnings;
    log_error(campaign->name, "no-forecast", "why=\"%s\"", trouble.text);
    return (passage_list){0};
}

bool dossier_open(struct job *job, const struct edition *edition, int side, bool links,
                  struct dossier *dossier)
{
    struct arena *arena = job->arena;
    const struct view *view = view_build(arena, edition->world, side);
    passage_list warnings = foresee(job, edition->campaign, view);
    struct report *report = report_prepare(arena, job->host->templates, view, warnings, job->err);

    if (!report)
        return false;
    *dossier = (struct dossier){edition, report, .sheet = orders_sheet(arena, view)};
    if (links && view->side->result == RESULT_PLAYING)
        dossier->link = blank_orders(job, edition->campaign);
    edition_describe(arena, edition, report->shared);
    add_order_help(arena, report->shared, view->setting);
    standing_describe(arena, edition, side, report->shared);
    add_to_forces(arena, dossier);
    return true;
}

struct index dossier_command(struct arena *arena, const struct dossier *dossier,
                             const struct seat *seat)
{
    struct index command = {0};

    EACH (force, dossier->report->view->side->forces)
        if (serves_in(&dossier->edition->roll, seat, force->id))
            index_put(arena, &command, force->id, force);
    return command;
}

static void add_team(const struct edition *edition, const struct seat *seat, cJSON *data)
{
    seat_list players = roll_of_side(&edition->roll, seat ? seat->side : NULL);
    const char *leader = NULL;

    if (!seat || players.count < 2)
        return;
    EACH (other, players)
        leader = other->leader ? other->name : leader;

    cJSON *team = json_add_object(data, "team");

    json_add_text(team, "you", seat->name);
    json_add_text(team, "leader", seat->leader ? NULL : leader);
}

/* Of the forces that the reader may order; for a commander, of his own alone. */
static void add_sheet(struct arena *arena, const struct dossier *dossier, const struct seat *seat,
                      bool commands, cJSON *data)
{
    const struct roll *roll = &dossier->edition->roll;
    cJSON *sheet = json_add_array(data, "sheet");
    text_list lines = {0};

    EACH (entry, dossier->sheet) {
        if (seat && !seat->leader &&
            (commands ? !serves_in(roll, seat, entry.force)
                      : commission_of(roll, entry.force).commander != 0))
            continue;
        EACH (line, entry.lines) {
            json_add_text(sheet, NULL, line);
            list_add(arena, &lines, line);
        }
    }
    json_add_bool(data, "subordinate", seat && !seat->leader);
    if (dossier->link) {
        json_add_text(data, "blank_link", dossier->link);
        json_add_text(data, "sheet_link", link_with(arena, dossier, lines));
    }
}

void dossier_address(struct arena *arena, const struct dossier *dossier, const struct seat *seat,
                     cJSON *data)
{
    struct index command = dossier_command(arena, dossier, seat);

    add_team(dossier->edition, seat, data);
    add_sheet(arena, dossier, seat, command.used, data);
    report_address(arena, dossier->report, &command, data);
}

struct bytes report_json(struct arena *arena, const struct view *view)
{
    struct buffer out = {.arena = arena};

    json_print(&out, view_json(arena, view), JSON_COMPACT);
    buffer_add_char(&out, '\n');
    return buffer_bytes(&out);
}

static const char *write_html(struct job *job, const struct dossier *dossier, cJSON *data)
{
    const struct paintbox *paintbox = host_paintbox(job->host, job->err);
    struct album album = album_open(job->arena, job->arena, paintbox, dossier->report);
    plate_list plates = {0};
    struct page page;

    if (!paintbox || !album_choose(&album, &(struct index){0}, SIZE_MAX, &plates, job->err) ||
        !album_close(&album, job->err))
        return NULL;
    album_describe(job->arena, &album, plates, data);
    return page_write(job->arena, job->host->templates, data, letter_text_size, &page, job->err)
               ? album_embed(job->arena, &album, plates, page.html)
               : NULL;
}

static struct bytes write_png(struct job *job, const struct view *view)
{
    enum { RIM = 3 };
    const struct paintbox *paintbox = host_paintbox(job->host, job->err);
    struct frame frame = {.window = picture_surroundings(view, RIM)};
    struct picture picture;

    return paintbox && picture_draw(job->arena, paintbox, view, frame, &picture, job->err)
               ? picture.png
               : (struct bytes){0};
}

struct bytes report_write(struct job *job, const struct edition *edition, int side,
                          enum report_format format)
{
    struct arena *arena = job->arena;
    struct dossier dossier;

    if (format == REPORT_JSON)
        return report_json(arena, view_build(arena, edition->world, side));
    if (format == REPORT_PNG)
        return write_png(job, view_build(arena, edition->world, side));
    if (!dossier_open(job, edition, side, format == REPORT_HTML, &dossier))
        return (struct bytes){0};

    cJSON *data = post_data(job, edition->campaign);

    dossier_address(arena, &dossier, NULL, data);

    const char *text = format == REPORT_HTML ? write_html(job, &dossier, data)
                                             : templates_render(arena, job->host->templates,
                                                                "report", data, job->err);

    if (!text)
        return (struct bytes){0};
    return bytes_of(format == REPORT_HTML ? text : text_wrap(arena, text));
}
