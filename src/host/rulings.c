#include "host/rulings.h"

#include "base/text.h"
#include "host/mailing.h"
#include "play/recorded.h"
#include "world/state.h"

static bool try_edit(struct job *job, const struct campaign *campaign, const struct world *world,
                     struct edit_line line, struct edit *edit)
{
    struct dice dice = recorded_dice(
        campaign->seed, salt_get(job->arena, job->store, campaign->id, campaign->turn));

    return world && recorded_edit(job->arena, world, line, &dice, edit, job->err);
}

static void save_rules(struct job *job, const struct campaign *campaign, const struct edit *edit)
{
    if (edit->rules_changed)
        setting_save(job->store, campaign->id, open_turn(campaign), edit->world);
}

static bool tell(struct job *job, const struct campaign *campaign, const struct edit *edit,
                 const char *account)
{
    /* The opening report will show it. */
    if (campaign->status == CAMPAIGN_FORMING)
        return true;
    if (edit->rules_changed)
        return ruling_send(job, campaign, NULL, "umpired", account);
    EACH (side, edit->sides)
        if (!ruling_send(job, campaign, setting_side_id(edit->world->setting, side), "umpired",
                         account))
            return false;
    return true;
}

/* A force that has changed sides leaves its officers behind. */
static void relieve_officers(struct job *job, const struct campaign *campaign,
                             const struct world *world)
{
    struct roll roll = roll_call(job, campaign);

    EACH (force, world->forces) {
        struct commission commission = commission_of(&roll, force->id);
        const struct seat *officer = index_get_number(
            &roll.by_id, commission.commander ? commission.commander : commission.deputy);

        if (officer && !text_equal(officer->side, setting_side_id(world->setting, force->side)))
            commission_set(job->store, campaign->id, force->id, (struct commission){0});
    }
}

static bool enact(struct job *job, struct campaign *campaign, struct edit_line line,
                  const struct edit *edit)
{
    edit_add(job->store, campaign, line);
    save_rules(job, campaign, edit);
    world_save(job->store, campaign, edit->world);
    relieve_officers(job, campaign, edit->world);
    return tell(job, campaign, edit, edit->account);
}

const char *ruling_make(struct job *job, struct campaign *campaign, struct edit_line line)
{
    struct edit edit;

    return try_edit(job, campaign, job_world(job, campaign), line, &edit) &&
                   enact(job, campaign, line, &edit)
               ? edit.account
               : NULL;
}

bool rulings_rewind(struct job *job, struct campaign *campaign, int turn)
{
    const struct world *world =
        history_load(job->arena, job->store, campaign->id, turn - 1, job->err);

    if (!world)
        return false;
    campaign->turn = turn - 1;
    settings_drop_from(job->store, campaign->id, turn);

    edit_lines lines = edits_of(job->arena, job->store, campaign);

    EACH (line, lines) {
        struct edit edit;

        if (!try_edit(job, campaign, world, line, &edit))
            return fail_in(job->err, "making the edit \"%s\" again", line.line);
        save_rules(job, campaign, &edit);
        world = edit.world;
    }
    world_save(job->store, campaign, world);
    relieve_officers(job, campaign, world);
    return true;
}

const char *ruling_undo(struct job *job, struct campaign *campaign)
{
    edit_lines lines = edits_of(job->arena, job->store, campaign);
    struct edit edit;

    if (!lines.count)
        return fail_null(job->err, "there has been no edit since turn %d opened",
                         open_turn(campaign));
    edit_drop_last(job->store, campaign);
    /* It is tried again only to learn who was told of it, and what. */
    if (!rulings_rewind(job, campaign, open_turn(campaign)) ||
        !try_edit(job, campaign, job_world(job, campaign), lines.at[lines.count - 1], &edit))
        return NULL;

    const char *account = arena_printf(job->arena, "This is undone: %s", edit.account);

    return tell(job, campaign, &edit, account) ? account : NULL;
}

static bool give_up(struct job *job, const struct campaign *campaign, struct edit_line line)
{
    const char *keyword = line.rule ? "RULE" : "EDIT";
    const char *account = arena_printf(job->arena, "\"%s %s\" was not made again: %s.", keyword,
                                       line.line, job->err->text);

    journal_add(job->store, campaign->id,
                (struct journal_entry){open_turn(campaign), job->now, "host", keyword, account,
                                       "The host"});
    return post_memo(job, campaign, "unfit", account);
}

bool rulings_replay(struct job *job, struct campaign *campaign)
{
    edit_lines lines = edits_of(job->arena, job->store, campaign);

    for (int i = 0; i < lines.count; i++)
        edit_drop_last(job->store, campaign);
    EACH (line, lines) {
        struct edit edit;
        bool fits = campaign->status == CAMPAIGN_ENDED
                        ? fail(job->err, "the game is over")
                        : try_edit(job, campaign, job_world(job, campaign), line, &edit);

        if (fits ? !enact(job, campaign, line, &edit) : !give_up(job, campaign, line))
            return false;
    }
    return true;
}
