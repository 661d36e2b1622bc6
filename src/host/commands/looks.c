/* The game master's looks behind the fog. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/dossier.h"
#include "host/turns.h"
#include "world/state.h"

#include <string.h>

static bool say_report(struct call *call, const struct edition *edition, int side)
{
    const char *text = report_write(call->job, edition, side, REPORT_TEXT).data;

    if (text)
        say(call, "%s", text_trim(call->job->arena, text));
    return text;
}

static void say_outcome(struct call *call, const struct world *before, const struct world *after)
{
    struct arena *arena = call->job->arena;
    const struct setting *setting = after->setting;

    EACH (side, after->sides) {
        const struct side *was = before->sides.at[side->id];

        say(call,
            "%s: forces %d to %d, stacking %s to %s, places %d to %d, political morale %d to "
            "%d%s%s.",
            setting_side_id(setting, side->id), was->forces.count, side->forces.count,
            fixed_text(arena, side_stacking(was)), fixed_text(arena, side_stacking(side)),
            was->holdings.count, side->holdings.count, was->morale[POLITICAL],
            side->morale[POLITICAL], side->result == RESULT_PLAYING ? "" : "; it would have ",
            side->result == RESULT_PLAYING ? "" : result_names[side->result]);
        EACH (event, side->events)
            if (event->force && event_is_fight(event))
                say(call, "  %s fights at %s.", event->force,
                    setting_cell_name(arena, setting, event->at));
    }
}

struct peek {
    struct call call; /* a copy, whose result is the description */
    const struct world *present;
    int side;
};

static const char *describe(void *self, const struct edition *edition,
                            const struct results *results)
{
    struct peek *peek = self;

    EACH (battle, results->rolled)
        say(&peek->call, "The battle at %s, is for the tabletop. It is rolled here.",
            engagement_title(peek->call.job->arena, results->setting, battle));
    if (peek->side == NOBODY)
        say_outcome(&peek->call, peek->present, edition->world);
    else if (!say_report(&peek->call, edition, peek->side))
        return NULL;
    return buffer_text(&peek->call.result);
}

bool run_preview(struct call *call)
{
    struct job *job = call->job;
    const struct campaign *campaign = call->campaign;
    struct peek peek = {*call, .side = NOBODY};

    if (!turn_can_run(campaign, job->err))
        return false;
    peek.present = world_load(job->arena, job->store, campaign, job->err);
    if (!peek.present || (call->words.count && !setting_find_side(peek.present->setting, call->rest,
                                                                  &peek.side, job->err)))
        return false;

    const char *text = turn_preview(job, campaign, describe, &peek);

    if (!text)
        return fail_in(job->err, "turn %d could not be played", open_turn(campaign));
    call->entry = arena_printf(job->arena, "Turn %d was previewed.", open_turn(campaign));
    say(call, "Turn %d, if it were run now with the orders on file:", open_turn(campaign));
    say(call, "%s", text_trim(job->arena, text));
    return true;
}

bool run_show(struct call *call)
{
    struct job *job = call->job;
    const struct campaign *campaign = call->campaign;
    const char *space = strrchr(call->rest, ' ');
    const char *named = call->rest;
    struct edition edition;
    int turn = campaign->turn;
    int side;

    if (space && text_to_int(space + 1, 0, INT32_MAX, &turn))
        named = arena_copy(job->arena, named, (size_t)(space - named));
    if (!edition_load(job, campaign, turn, &edition) ||
        !setting_find_side(edition.world->setting, named, &side, job->err))
        return false;

    const char *id = setting_side_id(edition.world->setting, side);
    filed_orders orders = orders_filed(job->arena, job->store, campaign, id);

    call->entry = arena_printf(job->arena, "Report %d and the orders of %s were read.", turn, id);
    say(call, "On file for %s in turn %d:%s", id, open_turn(campaign),
        orders.count ? "" : " nothing.");
    EACH (order, orders)
        say(call, "  %s (%s)", order.text, order.author);
    say(call, "%s", "");
    return say_report(call, &edition, side);
}

bool run_log(struct call *call)
{
    journal entries = journal_of_umpiring(call->job->arena, call->job->store, call->campaign->id);

    if (!takes_nothing(call))
        return false;
    EACH (entry, entries)
        say(call, "Turn %d, %s, %s: %s", entry.turn, entry.umpire, entry.command, entry.result);
    if (!entries.count)
        say(call, "There has been no umpiring.");
    return true;
}
