/* RESULT, ROLL and BRIEF: battles on the tabletop. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "host/tabletop/adjournment.h"
#include "host/tabletop/briefs.h"
#include "host/turns.h"

static bool is_barred(const struct call *call)
{
    return call->seat && call->seat->barred;
}

static void say_own_battles(struct call *call, table_battles awaited)
{
    brief_list briefs = briefs_for(call->job, call->campaign, call->seat);

    EACH (brief, briefs)
        EACH (battle, awaited)
            if (battle.number == brief.battle)
                say(call, "Your battle at %s, awaits its result. BRIEF sends its brief again.",
                    battle.title);
}

void say_awaited(struct call *call)
{
    const struct campaign *campaign = call->campaign;
    table_battles awaited = adjournment_awaited(call->job, campaign);
    int turn = open_turn(campaign);

    if (office_of(call->seat) != A_MASTER) {
        say(call, "Turn %d has closed, and waits for the game master.", turn);
        say_own_battles(call, awaited);
    } else if (awaited.count) {
        say(call, "Turn %d has closed, and waits for a RESULT or a ROLL for %s.", turn,
            battle_numbers(call->job->arena, awaited));
        EACH (battle, awaited)
            if (!is_barred(call))
                say(call, "  Battle %d: %s.", battle.number, battle.title);
    } else {
        say(call, "No result is awaited, and turn %d goes on%s.", turn,
            campaign->called ? "" : " with RESUME or PROCESS");
    }
}

static bool refuse_number(const struct call *call, const char *problem)
{
    table_battles awaited = adjournment_awaited(call->job, call->campaign);

    return fail(call->job->err, "%s; %s", problem,
                awaited.count ? arena_printf(call->job->arena, "the turn waits for %s",
                                             battle_numbers(call->job->arena, awaited))
                              : "no battle is awaited");
}

/* One that can still be settled: its turn is open, and nobody has been told of what followed it. */
static bool find_battle(struct call *call, word_list words, struct table_battle *found)
{
    struct job *job = call->job;
    const struct campaign *campaign = call->campaign;
    table_battles battles = battles_of(job->arena, job->store, campaign->id, 0);
    int number;

    if (!words.count || !text_to_int(words.at[0].key, 0, INT32_MAX, &number))
        return refuse_number(call, "give the battle's number, as its brief has it");
    EACH (battle, battles) {
        if (battle.number != number)
            continue;
        *found = battle;
        if (battle.result && is_barred(call))
            return refuse_number(call, "that battle is settled already");
        return (battle.turn == open_turn(campaign) && (battle.briefed || !campaign->adjourned)) ||
               fail(job->err,
                    "battle %d is settled already, and play has gone on from it; to change it, "
                    "ROLLBACK %d first",
                    number, battle.turn);
    }
    return refuse_number(call, arena_printf(job->arena, "there is no battle %d", number));
}

static word_list after_battle_word(word_list words)
{
    return words_from(words, words_match(words, "battle") || words_match(words, "and"));
}

/* Adds to the entry in the log, by which `verify` knows it. */
static bool settle(struct call *call, struct table_battle battle, const char *result)
{
    struct arena *arena = call->job->arena;

    if (text_equal(battle.result, result))
        return fail(call->job->err, "battle %d %s already", battle.number,
                    result ? "has that result" : "is without a result");
    battle.result = result;
    battle_save(call->job->store, call->campaign->id, battle);
    call->entry =
        arena_printf(arena, "%s%s ", call->entry ? call->entry : "", battle_entry(arena, battle));
    if (is_barred(call))
        say(call, "Battle %d is left to the dice.", battle.number);
    else
        say(call, "%s", battle_entry(arena, battle));
    return true;
}

static bool go_on(struct call *call)
{
    adjournment_review(call->job, call->campaign, call->given);
    if (call->campaign->adjourned)
        say_awaited(call);
    return true;
}

struct reading_back {
    const char *mark;
    struct error *err;
};

static const char *read_back(void *self, const struct edition *edition,
                             const struct results *results)
{
    const struct reading_back *reading = self;

    (void)edition;
    EACH (known, results->known)
        if (known.used && text_equal(known.mark, reading->mark))
            return known.plain ? known.plain : fail_null(reading->err, "%s", known.flaw);
    return fail_null(reading->err, "as the turn now stands, that battle does not come about");
}

/* Only the turn knows the armies, so the result is tried in it. */
static const char *plain_result(struct call *call, struct table_battle battle, const char *typed)
{
    struct job *job = call->job;

    battle.result = typed;
    battle_save(job->store, call->campaign->id, battle);
    return turn_preview(job, call->campaign, read_back,
                        &(struct reading_back){battle.mark, job->err});
}

bool run_result(struct call *call)
{
    struct arena *arena = call->job->arena;
    word_list words = after_battle_word(call->words);
    struct table_battle battle;

    if (!may_umpire(call) || !find_battle(call, words, &battle))
        return false;
    if (words.count == 2 && words_match(words_from(words, 1), "none") && !call->below.count)
        return settle(call, battle, NULL) && go_on(call);

    const char *result = plain_result(
        call, battle,
        arena_printf(arena, "%s\n%s", words.at[0].rest, text_join(arena, call->below, "\n")));

    if (!result)
        return fail_in(call->job->err, "nothing of this result is taken");
    return settle(call, battle, result) && go_on(call);
}

bool run_roll(struct call *call)
{
    word_list words = call->words;

    if (!may_umpire(call))
        return false;
    do {
        struct table_battle battle;

        words = after_battle_word(words);
        if (!find_battle(call, words, &battle) || !settle(call, battle, RESULT_ROLLED))
            return false;
        words = words_from(words, 1);
    } while (words.count);
    return go_on(call);
}

bool run_brief(struct call *call)
{
    struct job *job = call->job;
    seat_list readers = call->seat ? (seat_list){&call->seat, 1, 1}
                                   : seats_in_role(job, call->campaign, ROLE_MASTER, NULL);
    int sent = 0;

    if (!takes_nothing(call))
        return false;
    EACH (seat, readers) {
        sent += briefs_for(job, call->campaign, seat).count;
        if (!briefs_send(job, call->campaign, seat, false))
            return false;
    }
    if (!sent)
        return fail(job->err, "no battle%s is awaited from the tabletop",
                    office_of(call->seat) == A_MASTER ? "" : " of your side's");
    say(call, "Briefs sent again: %d.", sent);
    return true;
}
