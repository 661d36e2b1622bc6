/*
 * Mails to a campaign, each below "== SENDER STAGE", where the first heading's stage counts. Each
 * is a reply that has the password, and whatever it is asked is confirmed. The lines below
 * "== clock" are instead read as times, spans and timetables.
 */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "host/founding.h"
#include "host/intake/visit.h"
#include "host/timetable.h"
#include "host/turns.h"
#include "host/when.h"

#include <string.h>

enum { NOW = 1930294800 }; /* 09:00 UTC on Monday 3 March 2031 */

static const char password[] = "sesame9";
static const char zone[] = "Europe/Berlin";

#define SEATING                                                                                    \
    "== gm\nPLAYER ADD red Ann ann@example.org\nPLAYER ADD red Al al@example.org\n"                \
    "PLAYER ADD blue Bob bob@example.org\nOBSERVER ADD Olga olga@example.org\n"                    \
    "SET SEATS 3\nREPORTS TEXT\n"

/* A campaign, as these mails and then so many turns leave it. */
static struct stage {
    const char *name;
    const char *game;
    const char *mails;
    int turns;
    struct host *host;
} stages[] = {
    {"running", "drill", SEATING "DEADLINE EVERY 1 week\nSTART\n== ann\nMOVE A S", 1, NULL},
    {"forming", "drill", SEATING, 0, NULL},
    {"adjourned", "tabletop/club", SEATING "START\nSET TABLETOP 5\n== ann\nMOVE Van S", 1, NULL},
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

/* Fails at the end if any line was refused. */
static bool converse(struct job *job, file_list mails)
{
    struct arena *arena = job->arena;
    const char *problem = NULL;

    EACH (mail, mails) {
        const char *sender = arena_copy(arena, mail.name, strcspn(mail.name, " "));
        const char *text = text_decode(arena, mail.bytes);

        if (text_equal(sender, "clock")) {
            text_list lines = text_lines(arena, text);

            EACH (line, lines)
                check_times(line, job->err);
            continue;
        }

        struct receipt receipt = send(job, sender, text);

        if (receipt.held.count && !receipt.mistakes.count)
            receipt = send(job, sender, "CONFIRM");
        else if (receipt.held.count)
            send(job, sender, "CONFIRM");
        if (receipt.mistakes.count)
            problem = receipt.mistakes.at[0].problem;
    }
    return !problem || fail(job->err, "%s", problem);
}

static struct job job_at(const struct stage *stage, struct error *err)
{
    struct job job = job_begin(stage->host, err);

    job.now = NOW;
    return job;
}

static void set_up(struct stage *stage, struct error *err)
{
    stage->host = fuzz_new_host(stage->name);

    struct job job = job_at(stage, err);
    struct charter charter = {"drill", fuzz_load_game(stage->game, err), "gm@example.org", password,
                              .seed = "fuzz"};

    must(campaign_found(&job, &charter), err->text);
    store_begin(job.store);
    must(store_end(job.store, converse(&job, fuzz_files(job.arena, bytes_of(stage->mails))), err),
         err->text);
    for (int turn = 1; turn <= stage->turns; turn++) {
        struct turn_request request = {job_campaign(&job, charter.name)->id, turn, false};
        enum turn_outcome outcome = turn_run(stage->host, request, err);

        must(outcome == TURN_RUN || outcome == TURN_ADJOURNED, err->text);
    }
}

bool fuzz_commands(struct bytes input, struct error *err)
{
    file_list mails = fuzz_files(err->arena, input);
    struct stage *stage = stages;

    for (int i = 0; i < COUNT_OF(stages); i++)
        if (text_ends(mails.at[0].name, stages[i].name))
            stage = &stages[i];
    if (!stage->host)
        set_up(stage, err);

    struct job job = job_at(stage, err);

    store_begin(job.store);

    bool obeyed = converse(&job, mails);

    store_abandon(job.store, err);
    host_forget_world(job.host);
    return obeyed;
}
