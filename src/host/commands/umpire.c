/* Running turns by hand, taking them back, ordering for a side, and ending the game. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/deadline.h"
#include "host/filing.h"
#include "host/mailing.h"
#include "host/rulings.h"
#include "host/secrets.h"
#include "host/tabletop/adjournment.h"
#include "host/turns.h"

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
    if (!adjournment_is_settled(call->job, campaign))
        return false;
    campaign->called = call->given;
    call->entry = arena_printf(call->job->arena, "Turn %d was closed by hand%s.", turn,
                               campaign->deadline > call->given ? ", before its deadline" : "");
    if (campaign->withheld)
        say(call, "The reports of turn %d are released first.", campaign->turn);
    say(call, "Turn %d is closed, and is being run.", turn);
    return true;
}

bool run_release(struct call *call)
{
    struct campaign *campaign = call->campaign;

    if (!takes_nothing(call))
        return false;
    if (!campaign->withheld)
        return fail(call->job->err, "no reports are withheld");
    if (!reports_release(call->job, campaign))
        return false;
    say(call, "The reports of turn %d are sent.", campaign->turn);
    say_deadline(call);
    return true;
}

/* What the players said of the turns that are undone no longer holds. A turn that is to be run as
 * if new must not be missed twice. */
static void forget_attendance(struct call *call, int turn, bool as_if_new)
{
    seat_list players = seats_in_role(call->job, call->campaign, ROLE_PLAYER, NULL);

    EACH (seat, players) {
        seat->missed -= as_if_new && seat->missed && seat->heard < turn;
        seat->heard = MIN(seat->heard, turn);
        seat->ready = seat->waiting = 0;
        seat_save(call->job->store, seat);
    }
}

static void say_later_edits(struct call *call, int turn)
{
    struct campaign then = *call->campaign;

    for (then.turn = turn; then.turn <= call->campaign->turn; then.turn++) {
        edit_lines lines = edits_of(call->job->arena, call->job->store, &then);

        EACH (line, lines)
            say(call,
                "This will be made again after turn %d, when EDIT UNDO can take it back: %s %s",
                then.turn, line.rule ? "RULE" : "EDIT", line.line);
    }
}

static void say_kept_results(struct call *call)
{
    struct job *job = call->job;
    table_battles battles =
        battles_of(job->arena, job->store, call->campaign->id, open_turn(call->campaign));

    EACH (battle, battles)
        say(call, "This stands if the same armies meet again, unless you change it with RESULT: %s",
            battle_entry(job->arena, battle));
}

bool run_rollback(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    int turn;

    if (!read_turn(call, "ROLLBACK", MAX(1, campaign->turn), &turn))
        return false;
    if (turn < 1 || turn > campaign->turn + !!campaign->adjourned)
        return fail(job->err, "turn %d has not been run; the open turn is %d", turn,
                    open_turn(campaign));

    /* A turn whose reports were withheld, and that nobody has seen, can be run again as if new. */
    bool unseen = campaign->withheld && turn == campaign->turn &&
                  !history_record(job->store, campaign->id, turn).revised &&
                  !battles_of(job->arena, job->store, campaign->id, turn).count;

    if (campaign->status == CAMPAIGN_ENDED && !campaign->withheld)
        say(call, "Warning: the final report gave away the seed, so players can foretell the dice, "
                  "and the chronicle has lifted the fog.");
    say_later_edits(call, turn);
    adjournment_end(job, campaign);
    battles_drop_from(job->store, campaign->id, turn + 1);
    history_drop_from(job->store, campaign->id, turn);
    if (!rulings_rewind(job, campaign, turn))
        return false;
    outgoing_drop(job->store, campaign->id, "report", turn + 1);
    outgoing_drop(job->store, campaign->id, "chronicle", 0);
    outgoing_drop(job->store, campaign->id, "notice", turn + 1);
    outgoing_drop(job->store, campaign->id, "ruling", turn + 1);
    forget_attendance(call, turn, unseen);
    campaign->furthest -= unseen;
    campaign->status = CAMPAIGN_RUNNING;
    campaign->called = 0;
    campaign->locked = true;
    campaign->withheld = false;
    deadline_set(campaign, 0, job->now);
    call->entry = arena_printf(job->arena, "Turn %d was reopened.", turn);
    say(call, "Turn %d is open again with its orders, which players cannot change.", turn);
    say(call,
        "Mend any with ORDER or let the players with UNLOCK; then send PROCESS %d or a DEADLINE.",
        turn);
    say_kept_results(call);
    return unseen || ruling_send(job, campaign, NULL, "rolled_back", "yes");
}

/*
 * Players who have seen the dice could otherwise plan around them, in this turn and those undone.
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
    battles_drop_from(job->store, campaign->id, open_turn(campaign));
    for (int turn = open_turn(campaign); turn <= MAX(campaign->furthest, open_turn(campaign));
         turn++)
        salt_set(job->store, campaign->id, turn, salt);
    say(call, "Players may change their orders for turn %d. Its dice are salted with %s.",
        open_turn(campaign), salt);
    call->entry = arena_strdup(job->arena, buffer_text(&call->result));
    if (campaign->deadline <= job->now)
        deadline_advance(job->arena, campaign, job->now);
    say_deadline(call);
    return post_notice(job, campaign, NULL, "unlocked", NULL) &&
           adjournment_offer_late_orders(job, campaign);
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

    if (!world || !may_umpire(call))
        return false;
    if (!length)
        return fail(job->err, "give a side and then an order, as in ORDER red HOLD Guards");
    for (int i = 0; i < length; i++)
        list_add(job->arena, &name, call->words.at[i].text);
    if (!setting_find_side(world->setting, text_join(job->arena, name, " "), &side, job->err))
        return false;

    const char *typed = call->words.at[length - 1].rest;
    struct filing filing = {job, campaign, view_build(job->arena, world, side),
                            .author = call->author, .received = call->given};

    filing_open(&filing, campaign->locked);

    struct order_line line = filing_read(&filing, (text_list){&typed, 1, 1}).at[0];

    if (line.kind != LINE_ORDER)
        return fail(job->err, "%s", line.problem ? line.problem : "that is no order");
    filing_add(&filing, &line);
    /* The whole side is told below, and so nobody twice. */
    filing.displaced.count = 0;
    say(call, "Filed for %s: %s", filing.side, line.text);
    if (line.warning)
        say(call, "Warning: %s.", line.warning);
    call->entry = arena_printf(job->arena, "For %s: %s", filing.side, line.text);
    return filing_close(&filing) && ruling_send(job, campaign, filing.side, "mended", line.text);
}

bool run_finish(struct call *call)
{
    struct job *job = call->job;
    struct campaign *campaign = call->campaign;
    struct world *world = turn_can_run(campaign, job->err)
                              ? world_load(job->arena, job->store, campaign, job->err)
                              : NULL;
    int victor = NOBODY;

    if (!world)
        return false;
    if (!call->words.count)
        return fail(job->err, "name the side that has won, or write FINISH DRAW");
    if (!takes_only(call, "draw") &&
        !setting_find_side(world->setting, call->rest, &victor, job->err))
        return false;
    EACH (side, world->sides) {
        if (victor == NOBODY)
            side->result = RESULT_DRAWN;
        else
            side->result =
                side->id == victor || (!side->dissolved && side_standing(side, victor) == ALLIED)
                    ? RESULT_WON
                    : RESULT_LOST;
        if (side->dissolved && victor == NOBODY)
            side->result = RESULT_LOST;
    }
    world_save(job->store, campaign, world);
    adjournment_end(job, campaign);
    battles_drop_from(job->store, campaign->id, open_turn(campaign));
    campaign->status = CAMPAIGN_ENDED;
    campaign->called = 0;
    campaign->locked = false;
    deadline_set(campaign, 0, job->now);
    outgoing_drop(job->store, campaign->id, "notice", open_turn(campaign));
    say(call, "%s is over after turn %d, %s%s.", campaign->name, campaign->turn,
        victor == NOBODY ? "drawn" : "won by ",
        victor == NOBODY ? "" : setting_side_id(world->setting, victor));
    note_in_journal(call, open_turn(campaign));
    return reports_release(job, campaign);
}
