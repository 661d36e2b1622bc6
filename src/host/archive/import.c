/* An archive into the store. */
#include "host/archive/archive.h"

#include "base/text.h"
#include "host/founding.h"

/* In place of the addresses, which an archive does not have. */
static const char author[] = "archive";

struct import {
    struct store *store;
    const struct archive *archive;
    struct campaign *campaign;
    struct buffer setting; /* the last that was saved */
};

static bool store_orders(const struct import *import, const struct chapter *chapter,
                         struct error *err)
{
    const struct campaign then = {.id = import->campaign->id, .turn = chapter->turn - 1};
    struct index slots = {0};

    EACH (edit, chapter->edits)
        edit_add(import->store, &then, edit);
    EACH (order, chapter->orders) {
        const char *slot =
            arena_printf(err->arena, "%s\n%s\n%s", order.side, order.subject, order.kind);

        if (!order.in_sequence && index_get(&slots, slot))
            return fail(err, "turn %d has two orders of one kind for %s", chapter->turn,
                        text_excerpt(err->arena, order.subject, LONGEST_NAME));
        index_put(err->arena, &slots, slot, slot);
        order.author = order.rank == RANK_BOT ? "bot" : author;
        order.follows = true;
        order_file(import->store, &then, order);
    }
    EACH (battle, chapter->battles) {
        battle_save(import->store, then.id, battle);
        import->campaign->battles = MAX(import->campaign->battles, battle.number);
    }
    if (chapter->salt)
        salt_set(import->store, then.id, chapter->turn, chapter->salt);
    return true;
}

static bool store_present(const struct import *import, const struct world *world, struct error *err)
{
    int side;

    EACH (name, import->archive->bots) {
        if (!setting_find_side(world->setting, name, &side, err))
            return fail_in(err, "bots");
        bot_side_set(import->store, import->campaign->id, setting_side_id(world->setting, side),
                     true);
    }
    world_save(import->store, import->campaign, world);
    return true;
}

static bool store_chapter(void *self, const struct chapter *chapter, struct error *err)
{
    struct import *import = self;
    const struct world *world = chapter->world;
    struct turn_record record = chapter->record;

    if (!text_equal(world->source, buffer_text(&import->setting))) {
        buffer_cut(&import->setting, 0);
        buffer_add_text(&import->setting, world->source);
        setting_save(import->store, import->campaign->id, chapter->turn, world);
    }
    if (!store_orders(import, chapter, err))
        return false;
    if (chapter->turn > import->archive->campaign.turn)
        return store_present(import, world, err);

    struct packed_turn packed = history_pack(err->arena, world);

    record.version = chapter->version;
    history_add(import->store, import->campaign->id, &packed, record);
    return true;
}

struct campaign *archive_import(struct job *job, struct archive *archive, const char *name)
{
    struct campaign *campaign = NEW(job->arena, struct campaign);
    struct campaign added = archive->campaign;
    struct import import = {job->store, archive, campaign, .setting = {job->arena}};

    if (!check_new_name(job, name))
        return NULL;
    added.name = name;
    campaign_add(job->arena, job->store, &added);
    *campaign = archive->campaign;
    campaign->id = added.id;
    campaign->name = name;
    EACH (holiday, archive->campaign.holidays)
        holiday_add(job->store, campaign, job->arena, holiday);
    EACH (act, archive->log) {
        act.author = author;
        journal_add(job->store, campaign->id, act);
    }
    if (!archive_walk(archive, store_chapter, &import, job->err))
        return NULL;
    EACH (leftover, archive->leftovers) {
        if (leftover.salt)
            salt_set(job->store, campaign->id, leftover.turn, leftover.salt);
        if (leftover.line)
            edit_add(job->store, &(struct campaign){.id = campaign->id, .turn = leftover.turn - 1},
                     (struct edit_line){leftover.rule, leftover.line});
    }
    campaign_save(job->store, campaign);
    return campaign;
}
