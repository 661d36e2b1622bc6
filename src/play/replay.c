#include "play/replay.h"

#include "base/text.h"
#include "play/difference.h"
#include "play/edit_parts.h"

static struct world *edited(const struct replay *replay, struct error *err)
{
    struct world *world = replay->before;

    EACH (line, replay->edits) {
        struct edit edit;

        if (!recorded_edit(err->arena, world, line, &replay->last_dice, &edit, err))
            return fail_null_in(err, "the edit \"%s\" cannot be made",
                                text_excerpt(err->arena, line.line, LONGEST_NAME));
        world = edit.world;
    }
    return world;
}

bool replay_agrees(const struct replay *replay, struct error *err)
{
    if (replay->doubted && !edit_check(replay->before, err))
        return fail_in(err, "the state before it is impossible");

    struct world *world = edited(replay, err);

    if (!world)
        return false;

    struct dice dice = replay->dice;

    world->events = (event_list){0};
    replay->results->setting = world->setting;
    dice.tabletop = results_tabletop(replay->results);
    if (!world_arrange(world, err) ||
        (replay->orders && !recorded_play(world, replay->orders, &dice, err)))
        return fail_in(err, "it cannot be played");
    if (replay->orders && !results_all_fitted(replay->results, err))
        return false;
    EACH (side, world->sides)
        if (replay->finished)
            side->result = replay->after->sides.at[side->id]->result;
    return worlds_agree(replay->after, world, err);
}
