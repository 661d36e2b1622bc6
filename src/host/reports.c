#include "host/reports.h"

#include "base/text.h"
#include "engine/dice.h"
#include "orders/orders.h"
#include "report/report.h"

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
        then->adjourned = 0;
        then->deadline = record.next_deadline;
    }

    struct world *world = history_load(job->arena, job->store, campaign->id, turn, job->err);

    *edition = (struct edition){
        .campaign = then,
        .world = world,
        .roll = roll_call(job, campaign),
        .umpiring = journal_of_umpiring(job->arena, job->store, campaign->id),
        .credits = credits_until(job->arena, job->store, campaign->id, turn),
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

    memcpy(seed.bytes, edition->campaign->seed.data, SEED_BYTES);
    json_add_text(data, "salt", edition->salt);
    json_add_bool(data, "seed_chosen", edition->campaign->seed_chosen);
    if (!edition->world->turn)
        json_add_text(data, "seed_hash", seed_hash(arena, &seed));
    if (edition->campaign->status == CAMPAIGN_ENDED)
        json_add_text(data, "seed", text_hex(arena, seed.bytes, SEED_BYTES));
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

void edition_describe(struct arena *arena, const struct edition *edition, cJSON *data)
{
    json_add_bool(data, "revised", edition->revised);
    add_dice(arena, data, edition);
    add_umpiring(edition, data);
}

/* Until the end, only what every side is told. */
void edition_describe_public(struct job *job, const struct edition *edition, cJSON *data)
{
    const struct world *world = edition->world;
    cJSON *sides = json_add_array(data, "sides");
    bool ended = edition->campaign->status == CAMPAIGN_ENDED;

    json_add_int(data, "report", world->turn);
    json_add_text(data, "date", report_date(job->arena, world->setting, world->turn));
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
    edition_describe(job->arena, edition, data);
}
