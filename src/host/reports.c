#include "host/reports.h"

#include "base/text.h"
#include "engine/dice.h"
#include "orders/orders.h"
#include "report/report.h"
#include "report/wrap.h"

#include <sodium.h>
#include <string.h>

/* A game that its master has finished ended after its last turn was recorded. */
static bool take_results(struct job *job, const struct campaign *campaign, const struct world *past)
{
    const struct world *present = job_world(job, campaign);

    EACH (side, past->sides)
        if (present)
            side->result = present->sides.at[side->id]->result;
    return present;
}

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

    struct world *world = history_load(job->arena, job->store, campaign->id, turn, job->err);

    *edition = (struct edition){
        .campaign = then,
        .world = world,
        .roll = roll_call(job, campaign),
        .umpiring = journal_of_umpiring(job->arena, job->store, campaign->id),
        .revised = record.revised,
        .salt = salt_get(job->arena, job->store, campaign->id, turn),
    };
    return world && (then->status != CAMPAIGN_ENDED || take_results(job, campaign, world));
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
static void add_dice(struct arena *arena, cJSON *data, const struct edition *edition)
{
    struct seed seed;
    char hex[2 * SEED_BYTES + 1];

    memcpy(seed.bytes, edition->campaign->seed.data, SEED_BYTES);
    json_add_text(data, "salt", edition->salt);
    json_add_bool(data, "seed_chosen", edition->campaign->seed_chosen);
    if (!edition->world->turn)
        json_add_text(data, "seed_hash", seed_hash(arena, &seed));
    if (edition->campaign->status == CAMPAIGN_ENDED)
        json_add_text(data, "seed", sodium_bin2hex(hex, sizeof hex, seed.bytes, SEED_BYTES));
}

static void add_umpiring(const struct edition *edition, cJSON *data)
{
    cJSON *list = json_add_array(data, "umpiring");

    EACH (entry, edition->umpiring) {
        if (edition->campaign->status != CAMPAIGN_ENDED)
            break;

        cJSON *json = json_add_object(list, NULL);

        json_add_int(json, "before", entry.turn);
        json_add_text(json, "umpire", entry.umpire);
        json_add_text(json, "command", entry.command);
        json_add_text(json, "act", entry.result);
    }
    json_add_bool(data, "has_umpiring", list->child);
}

static bool serves_in(const struct roll *roll, const struct seat *seat, const char *force)
{
    struct commission commission = commission_of(roll, force);

    return seat && (commission.commander == seat->id || commission.deputy == seat->id);
}

/* Names each force's officers, and moves the reader's own to the head of the report. */
static void add_command(const struct edition *edition, const struct view *view,
                        const struct seat *seat, cJSON *data)
{
    const struct roll *roll = &edition->roll;
    cJSON *forces = json_get(data, "forces");
    cJSON *command = json_add_array(data, "command");
    cJSON *json = forces->child;

    EACH (force, view->side->forces) {
        struct commission commission = commission_of(roll, force->id);
        cJSON *next = json->next;

        if (commission.commander || commission.deputy) {
            json_add_text(json, "commander", name_of_seat(roll, commission.commander));
            json_add_text(json, "deputy", name_of_seat(roll, commission.deputy));
        }
        if (serves_in(roll, seat, force->id))
            cJSON_AddItemToArray(command, cJSON_DetachItemViaPointer(forces, json));
        json = next;
    }
    json_add_bool(data, "has_command", command->child);
    json_add_bool(data, "has_others", forces->child || !command->child);
}

static void add_team(const struct edition *edition, const struct seat *seat, cJSON *data)
{
    const char *leader = NULL;
    int players = 0;

    EACH (other, edition->roll.seats) {
        if (seat && text_equal(other->side, seat->side)) {
            players++;
            leader = other->leader ? other->name : leader;
        }
    }
    if (players < 2)
        return;

    cJSON *team = json_add_object(data, "team");

    json_add_text(team, "you", seat->name);
    json_add_text(team, "leader", seat->leader ? NULL : leader);
}

/* Of the forces that the reader may order; for a commander, of his own alone. */
static void add_sheet(struct arena *arena, const struct edition *edition, const struct view *view,
                      const struct seat *seat, cJSON *data)
{
    cJSON *sheet = json_add_array(data, "sheet");
    text_list standing = orders_standing(arena, view);
    bool commands = cJSON_IsTrue(json_get(data, "has_command"));

    if (!seat || seat->leader || !edition->roll.commissions.used) {
        EACH (line, standing)
            json_add_text(sheet, NULL, line);
        return;
    }

    order_lines lines = orders_read(arena, view, standing);

    EACH (line, lines)
        if (line.kind == LINE_ORDER &&
            (commands ? serves_in(&edition->roll, seat, line.order.force)
                      : !commission_of(&edition->roll, line.order.force).commander))
            json_add_text(sheet, NULL, line.typed);
}

bool edition_describe(struct job *job, const struct edition *edition, const struct view *view,
                      const struct seat *seat, cJSON *data)
{
    if (!report_describe(job->arena, job->host->templates, view, data, job->err))
        return false;
    json_add_bool(data, "revised", edition->revised);
    add_order_help(job->arena, data, view->setting);
    add_dice(job->arena, data, edition);
    add_umpiring(edition, data);
    add_command(edition, view, seat, data);
    add_team(edition, seat, data);
    add_sheet(job->arena, edition, view, seat, data);
    return true;
}

/* Until the end, only what every side is told. */
void edition_describe_public(struct job *job, const struct edition *edition, cJSON *data)
{
    const struct world *world = edition->world;
    cJSON *sides = json_add_array(data, "sides");
    bool ended = edition->campaign->status == CAMPAIGN_ENDED;

    json_add_int(data, "report", world->turn);
    json_add_text(data, "date", report_date(job->arena, world->setting, world->turn));
    json_add_bool(data, "revised", edition->revised);
    EACH (side, world->sides) {
        cJSON *json = json_add_object(sides, NULL);

        json_add_text(json, "name", world->setting->sides.at[side->id].name);
        json_add_bool(json, "dissolved", side->dissolved);
        json_add_bool(json, "offers_draw", side->offers_draw && !side->dissolved);
        if (ended) {
            json_add_text(json, "result", result_names[side->result]);
            json_add_int(json, "points", world_points(world, side->id));
        }
    }
    add_dice(job->arena, data, edition);
    add_umpiring(edition, data);
}

const char *report_write(struct job *job, const struct edition *edition, int side,
                         enum report_format format)
{
    const struct view *view = view_build(job->arena, edition->world, side);

    if (format == REPORT_JSON)
        return arena_printf(job->arena, "%s\n",
                            json_text(job->arena, view_json(job->arena, view), JSON_COMPACT));

    cJSON *data = post_data(job, edition->campaign);
    const char *text =
        edition_describe(job, edition, view, NULL, data)
            ? templates_render(job->arena, job->host->templates, "report", data, job->err)
            : NULL;

    return text ? text_wrap(job->arena, text) : NULL;
}
