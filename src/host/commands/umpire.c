/* Running turns by hand, and taking them back. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/post.h"
#include "host/secrets.h"
#include "host/turns.h"
#include "orders/orders.h"
#include "store/worlds.h"

static bool read_turn(struct call *call, const char *keyword, int usual, int *turn)
{
    const char *text = call->rest;

    if (words_match(call->words, "turn"))
        text = text_trim(call->job->arena, call->words.at[0].rest);
    return text_to_int(text, 0, INT32_MAX, turn) ||
           fail(call->job->err, "name the turn, as in %s %d", keyword, usual);
}

/* The turn itself is run once this step has committed; see turn_has_closed. */
bool run_process(struct call *call)
{
    struct campaign *campaign = call->campaign;
    int turn;

    if (!turn_can_run(campaign, call->job->err) ||
        !read_turn(call, "PROCESS", open_turn(campaign), &turn))
        return false;
    if (turn != open_turn(campaign))
        return fail(call->job->err, "turn %d %s; the open turn is %d", turn,
                    turn && turn <= campaign->turn ? "has been run already" : "is not open",
                    open_turn(campaign));
    campaign->called = call->given;
    say(call, "Turn %d is closed, and is being run.", turn);
    return true;
}

bool run_rollback(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    int turn;

    if (!read_turn(call, "ROLLBACK", MAX(1, campaign->turn), &turn))
        return false;
    if (turn < 1 || turn > campaign->turn)
        return fail(job->err, "turn %d has not been run; the open turn is %d", turn,
                    open_turn(campaign));

    const struct world *world =
        history_load(job->arena, job->store, campaign->id, turn - 1, job->err);

    if (!world)
        return false;
    world_save(job->store, campaign, world);
    history_drop_from(job->store, campaign->id, turn);
    outgoing_drop(job->store, campaign->id, "report", turn + 1);
    campaign->status = CAMPAIGN_RUNNING;
    campaign->deadline = campaign->beat = campaign->called = 0;
    campaign->locked = true;
    say(call, "Turn %d is open again with its orders, which players cannot change.", turn);
    say(call,
        "Mend any with ORDER or let the players with UNLOCK; then send PROCESS %d or a DEADLINE.",
        turn);
    return post_notice(job, campaign, NULL, "rolled_back", NULL);
}

/* Players who have seen the dice could otherwise plan around them, in this turn and those undone.
 */
bool run_unlock(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;

    if (!takes_nothing(call))
        return false;
    if (!campaign->locked)
        return fail(job->err, "orders are not locked");

    const char *salt = token_new(job->arena);

    campaign->locked = false;
    for (int turn = open_turn(campaign); turn <= campaign->furthest; turn++)
        salt_set(job->store, campaign->id, turn, salt);
    say(call, "Players may change their orders for turn %d. Its dice are salted with %s.",
        open_turn(campaign), salt);
    return post_notice(job, campaign, NULL, "unlocked", NULL);
}

/* The side's name is the words before the first keyword of an order. */
static int side_name_length(word_list words)
{
    for (int length = 1; length < words.count; length++)
        if (is_order(words_from(words, length)))
            return length;
    return 0;
}

bool run_order(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    const struct world *world = job_world(job, campaign);
    int length = side_name_length(call->words);
    text_list name = {0};
    int side;

    if (!world || (campaign->status == CAMPAIGN_ENDED && !turn_can_run(campaign, job->err)))
        return false;
    if (!length)
        return fail(job->err, "give a side and then an order, as in ORDER red HOLD Guards");
    for (int i = 0; i < length; i++)
        list_add(job->arena, &name, call->words.at[i].text);
    if (!setting_find_side(world->setting, text_join(job->arena, name, " "), &side, job->err))
        return false;

    const char *id = setting_side_id(world->setting, side);
    const char *typed = call->words.at[length - 1].rest;
    struct order_line line = orders_read_more(job->arena, view_build(job->arena, world, side),
                                              orders_on_file(job->arena, job->store, campaign->id,
                                                             open_turn(campaign), id),
                                              (text_list){&typed, 1, 1})
                                 .at[0];

    if (line.kind != LINE_ORDER)
        return fail(job->err, "%s", line.problem ? line.problem : "that is no order");
    order_file(job->store, campaign,
               (struct filed_order){id, line.subject, order_kind_names[line.order.kind], line.text,
                                    call->author, call->given, .overrules = true,
                                    .in_sequence = line.order.kind == ORDER_REGROUP});
    say(call, "Filed for %s: %s", id, line.text);
    return post_notice(job, campaign, id, "mended", line.text);
}
