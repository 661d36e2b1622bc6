/* An archive from the store. */
#include "host/archive/archive.h"

#include "host/archive/discretion.h"

struct source {
    struct store *store;
    row_id id;
    struct censor censor;
};

static edit_lines load_edits(struct arena *arena, const struct source *source, int turn)
{
    edit_lines edits =
        edits_of(arena, source->store, &(struct campaign){.id = source->id, .turn = turn - 1});

    for (int i = 0; i < edits.count; i++)
        edits.at[i] = discreet_edit(arena, &source->censor, edits.at[i]);
    return edits;
}

/* While reports are withheld, the open turn's edits have not been made. */
static int last_edited_turn(const struct campaign *campaign)
{
    return open_turn(campaign) - campaign->withheld;
}

static void load_leftovers(struct arena *arena, const struct source *source,
                           struct archive *archive)
{
    int horizon = history_horizon(source->store, source->id);

    for (int turn = last_edited_turn(&archive->campaign) + 1; turn <= horizon; turn++) {
        const char *salt = salt_get(arena, source->store, source->id, turn);
        edit_lines edits = load_edits(arena, source, turn);

        if (salt && turn > open_turn(&archive->campaign))
            list_add(arena, &archive->leftovers, (struct leftover){turn, .salt = salt});
        EACH (edit, edits)
            list_add(arena, &archive->leftovers,
                     (struct leftover){turn, NULL, edit.rule, edit.line});
    }
}

static void load_orders(struct arena *arena, const struct source *source, struct chapter *chapter)
{
    const struct campaign then = {.id = source->id, .turn = chapter->turn - 1};

    EACH (side, chapter->world->setting->sides) {
        filed_orders orders = orders_filed(arena, source->store, &then, side.id);

        EACH (order, orders) {
            order.author = NULL;
            order.seat = order.received = 0;
            list_add(arena, &chapter->orders, order);
        }
    }
}

static void load_battles(struct arena *arena, const struct source *source, struct chapter *chapter)
{
    table_battles battles = battles_of(arena, source->store, source->id, chapter->turn);

    EACH (battle, battles)
        if (battle.result && battle.turn == chapter->turn)
            list_add(arena, &chapter->battles, battle);
}

static bool load(struct archive *archive, int turn, struct chapter *chapter, struct error *err)
{
    struct arena *arena = err->arena;
    const struct source *source = archive->source;
    struct store *store = source->store;
    const struct campaign present = {.id = source->id, .turn = archive->campaign.turn};

    *chapter = (struct chapter){turn, PACKAGE_VERSION, history_record(store, source->id, turn),
                                .salt = salt_get(arena, store, source->id, turn)};
    if (turn <= present.turn) {
        chapter->version = history_version(arena, store, source->id, turn);
        chapter->world = history_load(arena, store, source->id, turn, err);
    } else {
        chapter->world = world_load(arena, store, &present, err);
    }
    if (!chapter->world)
        return false;
    discreet_world(&source->censor, chapter->world);
    if (turn <= last_edited_turn(&archive->campaign))
        chapter->edits = load_edits(arena, source, turn);
    load_orders(arena, source, chapter);
    load_battles(arena, source, chapter);
    return true;
}

struct archive *archive_of_campaign(struct job *job, const struct campaign *campaign)
{
    struct arena *arena = job->arena;
    struct archive *archive = NEW(arena, struct archive);
    struct source *source = NEW(arena, struct source);
    journal log = journal_of_umpiring(arena, job->store, campaign->id);

    *source =
        (struct source){job->store, campaign->id,
                        censor_new(job, seats_in(arena, job->store, campaign->id), (text_list){0})};
    *archive = (struct archive){*campaign, .bots = bot_sides(arena, job->store, campaign->id),
                                .load = load, .source = source};
    archive->campaign.id = 0;
    archive->campaign.title = discreet_text(arena, &source->censor, campaign->title);
    /* It has no briefs, so an adjourned turn must be run again, with the orders that it had. */
    archive->campaign.locked = orders_are_fixed(campaign);
    archive->campaign.adjourned = 0;
    if (campaign->status == CAMPAIGN_RUNNING)
        archive->campaign.status = CAMPAIGN_PAUSED;
    EACH (act, log) {
        act.umpire = discreet_text(arena, &source->censor, act.umpire);
        act.result = discreet_text(arena, &source->censor, act.result);
        list_add(arena, &archive->log, act);
    }
    load_leftovers(arena, source, archive);
    return archive;
}
