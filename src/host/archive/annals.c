#include "host/archive/annals.h"

#include "base/text.h"
#include "report/chronicle/chronicle.h"

enum { MOST_ACTS = 1000, LONGEST_ACT = 300 };

struct annals {
    const struct archive *archive;
    struct chronicle *chronicle;
};

/* Those made while this turn was open; with 0, all. */
static void add_acts(struct arena *arena, journal log, int turn, cJSON *data)
{
    cJSON *acts = json_add_array(data, "acts");

    for (int i = 0; i < MIN(log.count, MOST_ACTS); i++) {
        if (turn && log.at[i].turn != turn)
            continue;

        cJSON *json = json_add_object(acts, NULL);

        json_add_int(json, "before", log.at[i].turn);
        json_add_text(json, "umpire", text_excerpt(arena, log.at[i].umpire, LONGEST_NAME));
        json_add_text(json, "command", text_excerpt(arena, log.at[i].command, LONGEST_NAME));
        json_add_text(json, "act", text_excerpt(arena, log.at[i].result, LONGEST_ACT));
    }
    json_add_bool(data, "has_acts", acts->child);
    json_add_int(data, "more_acts", MAX(0, log.count - MOST_ACTS));
}

static bool add_chapter(void *self, const struct chapter *chapter, struct error *err)
{
    const struct annals *annals = self;
    int_list followed = chronicle_followed(annals->chronicle);
    cJSON *data = json_object(err->arena);
    view_list views = {0};

    if (chapter->turn > annals->archive->campaign.turn)
        return true;
    list_add(err->arena, &views, view_build(err->arena, chapter->world, UMPIRE));
    EACH (side, followed)
        list_add(err->arena, &views, view_build(err->arena, chapter->world, side));
    add_acts(err->arena, chapter->turn ? annals->archive->log : (journal){0}, chapter->turn, data);
    return chronicle_add(annals->chronicle, views, data, err);
}

const char *annals_write(struct archive *archive, const struct templates *templates,
                         const char *side, struct error *err)
{
    struct arena *arena = err->arena;
    const struct campaign *campaign = &archive->campaign;
    struct annals annals = {.archive = archive};
    cJSON *data = json_object(arena);
    struct chapter present;
    int favoured = NOBODY;

    if (!archive->load(archive, open_turn(campaign), &present, err) ||
        (side && !setting_find_side(present.world->setting, side, &favoured, err)))
        return NULL;
    annals.chronicle =
        chronicle_begin(templates, view_build(arena, present.world, UMPIRE), favoured, err);
    if (!annals.chronicle || !archive_walk(archive, add_chapter, &annals, err))
        return NULL;
    json_add_text(data, "campaign", campaign->name);
    json_add_text(data, "title", campaign->title);
    json_add_bool(data, "ended", campaign->status == CAMPAIGN_ENDED);
    json_add_bool(data, "altered", present.altered);
    json_add_bool(data, "seed_chosen", campaign->seed_chosen);
    json_add_text(data, "seed_hash", campaign_seed_hash(arena, campaign));
    if (campaign->status == CAMPAIGN_ENDED)
        json_add_text(data, "seed", campaign_seed_text(arena, campaign));
    add_acts(arena, archive->log, 0, data);
    return chronicle_finish(annals.chronicle, data, err);
}
