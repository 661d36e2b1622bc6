/*
 * Mails to a campaign, each below "== SENDER". The first heading may go on to name a stage and a
 * game (see fuzz_load_game). Each mail is a reply that has the password, and whatever it is asked
 * is confirmed. If they bear on the open turn, that is then played. The lines below "== clock" are
 * instead read as times, spans and timetables.
 */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "host/founding.h"
#include "host/intake/visit.h"
#include "host/tabletop/adjournment.h"
#include "host/timetable.h"
#include "host/turns.h"
#include "host/when.h"
#include "play/recorded.h"

#include <string.h>

enum { NOW = 1930294800 }; /* 09:00 UTC on Monday 3 March 2031 */

static const char campaign_name[] = "drill";
static const char password[] = "sesame9";
static const char zone[] = "Europe/Berlin";

/* A campaign, as these commands, and then perhaps its case's first turn, leave it. */
static const struct stage {
    const char *name;
    const char *commands;
    bool plays;
} stages[] = {
    {"running", "DEADLINE EVERY 1 week\nSTART", true},
    {"forming", "", false},
    {"started", "START", false},
    {"adjourned", "START\nSET TABLETOP 1", true},
    {"withheld", "START\nSET REVIEW ON", true},
    {"ended", "START\nFINISH DRAW", false},
};

static void check_times(const char *text, struct error *err)
{
    struct arena *arena = err->arena;
    struct timetable timetable;
    time_t first;
    time_t second;

    if (when_parse_in(text, zone, NOW, &first, err) && first)
        must(when_parse_in(when_text_in(arena, first, zone), zone, NOW, &second, err) &&
                 first - second >= 0 && first - second < MINUTE,
             arena_printf(arena, "%s: %s", when_text_in(arena, first, zone), err->text));
    if (span_parse(text, &first, err))
        must(span_parse(span_text(arena, first), &second, err) && second <= first,
             span_text(arena, first));
    if (day_parse_in(text, zone, NOW, &first, &second, err))
        must(first < second, text);
    if (timetable_parse(arena, text, zone, &timetable, err)) {
        const char *standard = timetable_text(arena, &timetable);

        must(timetable_next(&timetable, NOW) > NOW, standard);
        must(timetable_parse(arena, standard, NULL, &timetable, err), err->text);
        must_be_alike(standard, timetable_text(arena, &timetable));
    }
    must_be_words(err->text);
}

static const char *latest_token(struct job *job, const char *address)
{
    outgoing_list queue = outgoing_in_state(job->arena, job->store, OUTGOING_QUEUED);
    const struct outgoing *latest = NULL;

    EACH (mail, queue)
        if (text_equal(mail->recipient, address))
            latest = mail;
    if (!latest)
        return "none";
    must_be_words(latest->subject);
    must_be_words(part_get(job->arena, job->store, latest->body).data);
    return latest->token;
}

/* No text may make the host fail, which would set the mail aside unanswered. */
static struct receipt send(struct job *job, const char *sender, const char *text)
{
    struct arena *arena = job->arena;
    const char *address = arena_printf(arena, "%s@example.org", sender);
    const char *raw =
        arena_printf(arena, "From: %s\nIn-Reply-To: <%s@example.test>\n\n%s%s\n%s", address,
                     latest_token(job, address), text_equal(sender, "gm") ? "PASSWORD " : "",
                     text_equal(sender, "gm") ? password : "", text);
    struct incoming incoming = {.received = job->now, .state = INCOMING_HANDLED};
    struct mail mail;
    struct visit visit = {job, &incoming, &mail, .outage = false};

    if (!mail_read(arena, bytes_of(raw), &mail, job->err) || !*mail.from)
        return visit.receipt;
    visit.all_seats = seats_of(arena, job->store, mail.from);
    must(visit_answer(&visit) && store_check(job->store, job->err), job->err->text);
    EACH (mistake, visit.receipt.mistakes)
        must_be_words(mistake.problem);
    latest_token(job, address);
    return visit.receipt;
}

static bool bears_on_turn(const struct receipt *receipt)
{
    static const char *const keywords[] = {"EDIT", "RULE", "RESULT", "ROLL", "ORDER", "ROLLBACK"};

    EACH (deed, receipt->results)
        for (int i = 0; i < COUNT_OF(keywords); i++)
            if (text_equal(deed.keyword, keywords[i]))
                return true;
    return receipt->filed;
}

/* As turn_run would, but within the step, so that it can be taken back. */
static void play_open_turn(struct job *job)
{
    const struct campaign *campaign = job_campaign(job, campaign_name);

    if (!turn_can_run(campaign, job->err))
        return;

    struct world *world = world_load(job->arena, job->store, campaign, job->err);

    must(world, job->err->text);
    if (fuzz_is_large(world))
        return;

    struct side_orders *orders =
        arena_array(job->arena, (size_t)world->sides.count, sizeof *orders);
    struct results *results = adjournment_results(job, campaign, world->setting);
    struct dice dice = recorded_dice(campaign->seed, NULL);

    EACH (side, world->sides)
        orders[side->id].lines = orders_on_file(job->arena, job->store, campaign,
                                                setting_side_id(world->setting, side->id));
    results->rolls_the_rest = true;
    dice.tabletop = results_tabletop(results);
    must(recorded_play(world, orders, &dice, job->err), job->err->text);
    fuzz_copy(world, job->err);
    fuzz_report(world, job->err);
}

static struct receipt send_and_confirm(struct job *job, const char *sender, const char *text,
                                       bool *to_be_played)
{
    struct receipt receipt = send(job, sender, text);

    *to_be_played |= bears_on_turn(&receipt);
    if (!receipt.held.count)
        return receipt;

    struct receipt confirmed = send(job, sender, "CONFIRM");

    *to_be_played |= bears_on_turn(&confirmed);
    return receipt.mistakes.count ? receipt : confirmed;
}

/* Fails at the end if any line was refused. */
static bool converse(struct job *job, file_list mails)
{
    struct arena *arena = job->arena;
    const char *problem = NULL;
    bool to_be_played = false;

    EACH (mail, mails) {
        const char *sender = fuzz_word(arena, mail.name, 0);
        const char *text = text_decode(arena, mail.bytes);

        if (text_equal(sender, "clock")) {
            text_list lines = text_lines(arena, text);

            EACH (line, lines)
                check_times(line, job->err);
            continue;
        }

        struct receipt receipt = send_and_confirm(job, sender, text, &to_be_played);

        if (receipt.mistakes.count)
            problem = receipt.mistakes.at[0].problem;
    }
    if (to_be_played)
        play_open_turn(job);
    return !problem || fail(job->err, "%s", problem);
}

static struct job job_at(struct host *host, struct error *err)
{
    struct job job = job_begin(host, err);

    job.now = NOW;
    return job;
}

static const char *opening_commands(struct arena *arena, const struct stage *stage,
                                    const struct scenario *game)
{
    const struct setting *setting = game->world->setting;
    const cJSON *turn = cJSON_GetArrayItem(json_get(game->json, "turns"), 0);
    const cJSON *orders = stage->plays ? json_get(turn, "orders") : NULL;
    struct buffer out = {.arena = arena};
    const cJSON *side;
    const cJSON *line;

    buffer_printf(&out,
                  "PLAYER ADD %s Ann ann@example.org\nPLAYER ADD %s Al al@example.org\n"
                  "PLAYER ADD %s Bob bob@example.org\nOBSERVER ADD Olga olga@example.org\n"
                  "SET SEATS 3\nREPORTS TEXT\n%s\n",
                  setting_side_id(setting, 0), setting_side_id(setting, 0),
                  setting_side_id(setting, setting->sides.count > 1), stage->commands);
    cJSON_ArrayForEach (side, orders)
        cJSON_ArrayForEach (line, side)
            buffer_printf(&out, "ORDER %s %s\n", side->string, line->valuestring);
    return buffer_text(&out);
}

static struct host *set_up(const char *folder, const struct stage *stage,
                           const struct scenario *game, struct error *err)
{
    struct host *host = fuzz_new_host(folder);
    struct job job = job_at(host, err);
    struct charter charter = {campaign_name, game->world, "gm@example.org", password,
                              .seed = "fuzz"};

    must(campaign_found(&job, &charter), err->text);
    store_begin(job.store);
    send_and_confirm(&job, "gm", opening_commands(job.arena, stage, game), &(bool){false});
    must(store_commit(job.store, err), err->text);
    if (stage->plays) {
        struct turn_request request = {job_campaign(&job, campaign_name)->id, 1, false};
        enum turn_outcome outcome = turn_run(host, request, err);

        must(outcome == TURN_RUN || outcome == TURN_ADJOURNED, err->text);
    }
    return host;
}

/* Each is set up once, since an input's step is abandoned. */
static struct host *host_for(const char *heading, struct error *err)
{
    static struct index hosts;
    static int count;
    const char *name = fuzz_word(err->arena, heading, 2);
    const struct stage *stage = stages;
    struct scenario game;

    for (int i = 0; i < COUNT_OF(stages); i++)
        if (text_equal(fuzz_word(err->arena, heading, 1), stages[i].name))
            stage = &stages[i];
    name = *name ? name : "drill";

    const char *key = arena_printf(err->arena, "%s %s", stage->name, name);
    struct host *host = index_get(&hosts, key);

    if (!host && fuzz_load_game(name, &game, err)) {
        host = set_up(arena_printf(err->arena, "host%d", ++count), stage, &game, err);
        index_put(fuzz_lasting(), &hosts, arena_strdup(fuzz_lasting(), key), host);
    }
    return host;
}

bool fuzz_commands(struct bytes input, struct error *err)
{
    file_list mails = fuzz_files(err->arena, input);
    struct host *host = host_for(mails.at[0].name, err);

    if (!host)
        return false;

    struct job job = job_at(host, err);

    store_begin(job.store);

    bool obeyed = converse(&job, mails);

    store_abandon(job.store, err);
    host_forget_world(host);
    return obeyed;
}
