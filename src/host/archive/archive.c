#include "host/archive/archive.h"

#include "base/text.h"
#include "play/recorded.h"

bool archive_walk(struct archive *archive,
                  bool (*visit)(void *self, const struct chapter *chapter, struct error *err),
                  void *self, struct error *err)
{
    bool sound = true;

    for (int turn = 0; sound && turn <= open_turn(&archive->campaign); turn++) {
        struct error brief = {.arena = arena_new()};
        struct chapter chapter;

        sound = (archive->load(archive, turn, &chapter, &brief) && visit(self, &chapter, &brief)) ||
                fail(err, "%s", brief.text);
        arena_free(brief.arena);
    }
    return sound;
}

const char *archive_file_name(struct arena *arena, const struct campaign *campaign)
{
    return arena_printf(arena, "%s.galloper.gz", campaign->name);
}

const char *campaign_seed_text(struct arena *arena, const struct campaign *campaign)
{
    return text_hex(arena, campaign->seed.data, SEED_BYTES);
}

const char *campaign_seed_hash(struct arena *arena, const struct campaign *campaign)
{
    struct dice dice = recorded_dice(campaign->seed, NULL);

    return seed_hash(arena, &dice.seed);
}
