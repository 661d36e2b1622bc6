#include "host/daemon.h"

#include "base/index.h"
#include "base/log.h"
#include "base/text.h"
#include "host/backups.h"
#include "host/child.h"
#include "host/clerk.h"
#include "host/deadline.h"
#include "host/dispatch.h"
#include "host/intake/intake.h"
#include "host/lock.h"
#include "host/turns.h"
#include "host/vigil.h"
#include "store/health.h"

#include <poll.h>
#include <sysexits.h>

enum {
    FIRST_BACK_OFF = 1,
    LONGEST_BACK_OFF = 5 * MINUTE,
    MOST_POLLS_SKIPPED = 5,
    QUOTA_BACK_OFF = 15 * MINUTE,
    LONGEST_TURN = 10 * MINUTE,
    LONGEST_SENDING = 5, /* seconds at a stretch, so that a long queue holds up no mail or turn */
};

/* Something that has failed, and is left alone for longer each time. */
struct back_off {
    time_t until;
    time_t wait;
    bool machine; /* the fault was the store's or the machine's, and no server's */
};

struct daemon {
    struct host *host;
    bool once;
    struct duty duty;
    struct inbox *inbox;
    struct dispatch dispatch;
    struct back_off fetching;
    struct back_off working;
    struct back_off sending;
    struct back_off backing_up;
    struct spell machine_trouble;
    struct spell backup_trouble;
    bool sending_hung; /* its last failure took the whole time-out */
    bool has_fetched;
    time_t last_look; /* at the inbox, whatever came of it */
    time_t tidied;

    /* Of the round at hand. */
    struct error *err;
    const char *trouble;
    time_t emptied; /* the inbox holds nothing that came before this; 0 if it could not be read */
    bool outage;
    bool mail_is_held; /* until a turn has run */
};

static bool is_waiting(const struct back_off *back_off)
{
    time_t now = time(NULL);

    return now < back_off->until && back_off->until <= now + back_off->wait;
}

static void note_trouble(struct daemon *daemon, struct back_off *back_off, const char *what)
{
    time_t polls = (time_t)MOST_POLLS_SKIPPED * daemon->host->config.poll_seconds;

    back_off->wait = CLAMP(2 * back_off->wait, FIRST_BACK_OFF, MIN(polls, LONGEST_BACK_OFF));
    back_off->until = time(NULL) + back_off->wait;
    back_off->machine = false;
    if (*daemon->duty.stop)
        return;
    daemon->trouble = arena_printf(daemon->err->arena, "%s: %s", what, daemon->err->text);
    log_error(what, "failed", "why=\"%s\"", daemon->err->text);
}

static void note_machine_trouble(struct daemon *daemon, struct back_off *back_off, const char *what)
{
    struct job job = job_begin(daemon->host, daemon->err);

    note_trouble(daemon, back_off, what);
    back_off->machine = true;
    if (!*daemon->duty.stop)
        vigil_spell(&job, &daemon->machine_trouble, what, daemon->err->text);
}

static void note_recovery(struct daemon *daemon)
{
    if (!daemon->machine_trouble.since || daemon->fetching.machine || daemon->working.machine ||
        daemon->sending.machine || !store_try_writing(daemon->host->store, daemon->err))
        return;
    daemon->machine_trouble = (struct spell){0};
    log_info("host", "recovered", "address=%s", daemon->host->config.address);
}

/* Whether a turn has closed that the last look at the inbox came too early for. */
static bool turn_presses(void *self)
{
    const struct daemon *daemon = self;
    struct arena *arena = arena_new();
    campaign_list campaigns = campaigns_all(arena, daemon->host->store);
    bool presses = false;

    store_check(daemon->host->store, &(struct error){.arena = arena});
    EACH (campaign, campaigns) {
        time_t closed = campaign->called ? campaign->called : turn_closes(campaign);

        presses = presses || (turn_has_closed(campaign, time(NULL)) && closed >= daemon->last_look);
    }
    arena_free(arena);
    return presses;
}

static void fetch(struct daemon *daemon)
{
    struct inbox_keeper keeper = intake_keeper(daemon->host->store);
    time_t began = time(NULL);
    int faults = store_faults(daemon->host->store);
    bool fetched = inbox_fetch(daemon->inbox, &keeper, daemon->err);
    struct job job = job_begin(daemon->host, daemon->err);

    daemon->last_look = began;
    if (fetched) {
        daemon->fetching = (struct back_off){0};
        if (!vigil_inbox_read(&job, daemon->has_fetched, &daemon->outage)) {
            note_machine_trouble(daemon, &daemon->working, "store");
            return;
        }
        daemon->emptied = began;
        daemon->has_fetched = true;
        return;
    }
    if (store_faults(job.store) != faults) {
        note_machine_trouble(daemon, &daemon->fetching, "store");
        return;
    }
    note_trouble(daemon, &daemon->fetching, "inbox");
    if (!*daemon->duty.stop && !vigil_inbox_down(&job, daemon->err->text))
        note_machine_trouble(daemon, &daemon->working, "store");
}

static bool was_stopped(const struct daemon *daemon, const struct child *child)
{
    return *daemon->duty.stop || child->signal == SIGTERM || child->signal == SIGINT ||
           child->signal == SIGHUP;
}

/* `option` may be NULL. */
static bool run_child(struct daemon *daemon, const struct campaign *campaign, const char *option,
                      struct child *child)
{
    const char *arguments[] = {"galloper",
                               "-d",
                               daemon->host->folder,
                               "turn",
                               campaign->name,
                               "--if-due",
                               arena_printf(daemon->err->arena, "%d", open_turn(campaign)),
                               option,
                               NULL};

    *child = (struct child){OWN_PROGRAM, arguments, LONGEST_TURN, .stop = daemon->duty.stop};

    bool ran = child_run(child, daemon->err);

    child->arguments = NULL;
    return ran;
}

static bool run_turn(struct daemon *daemon, const struct campaign *campaign)
{
    struct error *err = daemon->err;
    struct turn_request request = {campaign->id, open_turn(campaign), .only_if_due = true};
    struct child child;

    if (!run_child(daemon, campaign, NULL, &child))
        return false;
    /* What crashed or stalled may have been only a forecast or a picture. */
    if (child.signal && !was_stopped(daemon, &child)) {
        log_error(campaign->name, "turn-tried-again", "turn=%d why=\"%s\"", request.turn,
                  child_failure(err->arena, &child));
        if (!run_child(daemon, campaign, "--plain", &child))
            return false;
    }
    if (child.status == EX_OK) {
        log_info(campaign->name, "turn-run", "turn=%d output=\"%s\"", request.turn,
                 text_trim(err->arena, child.output));
        return true;
    }

    const char *cause = child_failure(err->arena, &child);

    /* Being stopped, like a full disk, is no fault of the campaign's. */
    if (was_stopped(daemon, &child) || child.status == EX_TEMPFAIL)
        return fail(err, "%s, turn %d: %s", campaign->name, request.turn, cause);
    log_error(campaign->name, "turn-failed", "turn=%d why=\"%s\"", request.turn, cause);
    return turn_give_up(daemon->host, request, cause, err);
}

/* The clerk looks first, since he may find that a turn which has closed should not be run yet. */
static bool attend_to(struct daemon *daemon, const struct campaign *campaign, bool *changed)
{
    struct job job = job_begin(daemon->host, daemon->err);
    bool acted = false;

    if (daemon->emptied && !clerk_attend(&job, campaign, daemon->emptied, &acted))
        return false;
    if (!acted && !turn_has_closed(campaign, daemon->emptied))
        return true;
    *changed = true;
    return acted || run_turn(daemon, campaign);
}

/* Answers mail, and runs turns, until neither has left anything for the other to do. */
static bool work(struct daemon *daemon)
{
    struct host *host = daemon->host;
    struct index tried = {0};   /* by campaign and revision, so that nothing is tried for ever */
    const char *held_up = NULL; /* why, if some campaign was; the others need not wait for it */

    for (bool ran = true; ran && !*daemon->duty.stop;) {
        if (!intake_handle_all(host, daemon->outage, daemon->duty.stop, daemon->err))
            return false;

        campaign_list campaigns = campaigns_all(daemon->err->arena, host->store);

        if (!store_check(host->store, daemon->err))
            return false;
        ran = false;
        EACH (campaign, campaigns) {
            const char *key = arena_printf(daemon->err->arena, "%s %lld", campaign->name,
                                           (long long)campaign->revision);

            if (index_get(&tried, key) || *daemon->duty.stop)
                continue;
            index_put(daemon->err->arena, &tried, key, campaign);
            if (!attend_to(daemon, campaign, &ran))
                held_up = daemon->err->text;
        }
    }
    return !held_up || fail(daemon->err, "%s", held_up);
}

static void send_mail(struct daemon *daemon)
{
    struct dispatch *dispatch = &daemon->dispatch;
    time_t began = time(NULL);
    int faults = store_faults(daemon->host->store);
    enum sending outcome;
    int sent = 0;

    do {
        dispatch->stop_at = daemon->once ? 0 : time(NULL) + LONGEST_SENDING;
        outcome = dispatch_run(dispatch, daemon->err);
        dispatch->eager = false;
        sent += dispatch->sent;
    } while (daemon->once && outcome == SENDING_DONE && dispatch->next &&
             dispatch->next <= time(NULL) && !*daemon->duty.stop);

    struct job job = job_begin(daemon->host, daemon->err);

    if (outcome == SENDING_DOWN && store_faults(job.store) != faults) {
        note_machine_trouble(daemon, &daemon->sending, "store");
        return;
    }
    daemon->sending_hung =
        outcome == SENDING_DOWN && job.now - began >= daemon->host->config.outbox.timeout_seconds;
    if (outcome == SENDING_DONE)
        daemon->sending = (struct back_off){0};
    else
        note_trouble(daemon, &daemon->sending, "outbox");
    if (outcome == SENDING_QUOTA)
        daemon->sending = (struct back_off){job.now + QUOTA_BACK_OFF, .wait = QUOTA_BACK_OFF};
    if ((sent || outcome != SENDING_DONE) && !*daemon->duty.stop &&
        !vigil_outbox(&job, outcome, daemon->err->text))
        note_machine_trouble(daemon, &daemon->working, "store");
}

/* The first moment since the last look at the inbox at which a turn has closed or will, or 0. */
static time_t next_closing(struct daemon *daemon)
{
    campaign_list campaigns = campaigns_all(daemon->err->arena, daemon->host->store);
    time_t next = 0;

    store_check(daemon->host->store, daemon->err);
    EACH (campaign, campaigns)
        if (turn_closes(campaign) && turn_closes(campaign) >= daemon->last_look)
            next = next ? MIN(next, turn_closes(campaign) + 1) : turn_closes(campaign) + 1;
    return next;
}

static bool retry_was_asked(struct daemon *daemon)
{
    struct store *store = daemon->host->store;
    time_t failed = daemon->sending.until - daemon->sending.wait;
    bool asked = dispatch_retry_was_asked(daemon->err->arena, store, failed);

    return store_check(store, daemon->err) && asked;
}

/* Not every hang can be cut short, so a server that hung is not tried just before a deadline. */
static bool could_hold_up_a_turn(struct daemon *daemon)
{
    time_t closing = daemon->sending_hung ? next_closing(daemon) : 0;

    return closing && closing <= time(NULL) + daemon->host->config.outbox.timeout_seconds &&
           daemon->sending.until >= time(NULL) - LONGEST_BACK_OFF;
}

static void send_if_able(struct daemon *daemon)
{
    bool asked = daemon->sending.wait && retry_was_asked(daemon);

    daemon->mail_is_held = !asked && could_hold_up_a_turn(daemon);
    if (asked || (!daemon->mail_is_held && !is_waiting(&daemon->sending)))
        send_mail(daemon);
}

/* A copy is costly, so one that keeps failing is tried more seldom than anything else. */
static void back_up(struct daemon *daemon)
{
    struct job job = job_begin(daemon->host, daemon->err);
    time_t wait = CLAMP(2 * daemon->backing_up.wait, FIRST_BACK_OFF, HOUR);

    if (backups_attend(&job)) {
        daemon->backing_up = (struct back_off){0};
        daemon->backup_trouble = (struct spell){0};
        return;
    }
    note_trouble(daemon, &daemon->backing_up, "backup");
    daemon->backing_up = (struct back_off){time(NULL) + wait, .wait = wait};
    vigil_spell(&job, &daemon->backup_trouble, "backup", daemon->err->text);
}

static void play_round(struct daemon *daemon)
{
    struct job job = job_begin(daemon->host, daemon->err);

    daemon->emptied = 0;
    daemon->outage = false;
    daemon->trouble = NULL;
    if (!is_waiting(&daemon->fetching) || turn_presses(daemon))
        fetch(daemon);
    if (!work(daemon))
        note_machine_trouble(daemon, &daemon->working, "host");
    else if (!is_waiting(&daemon->working))
        daemon->working = (struct back_off){0};
    send_if_able(daemon);
    if (job.now - daemon->tidied >= MINUTE || job.now < daemon->tidied) {
        daemon->tidied = job.now;
        if (!vigil_tidy(&job))
            note_machine_trouble(daemon, &daemon->working, "store");
    }
    /* Last, when the least mail is waiting that a restored copy would send again. */
    if (!is_waiting(&daemon->backing_up) && !*daemon->duty.stop)
        back_up(daemon);
    note_recovery(daemon);
}

static void sleep_until_needed(struct daemon *daemon)
{
    struct timespec now;

    clock_gettime(CLOCK_REALTIME, &now);

    time_t until = now.tv_sec + daemon->host->config.poll_seconds;
    time_t mail_due = daemon->sending.wait ? daemon->sending.until : daemon->dispatch.next;
    time_t times[] = {next_closing(daemon), daemon->fetching.until, daemon->working.until,
                      daemon->mail_is_held ? 0 : mail_due};

    for (int i = 0; i < COUNT_OF(times); i++)
        if (times[i])
            until = MIN(until, times[i]);

    /* A little over, since time() runs a tick behind this clock. */
    int milliseconds = (int)MAX(0, 1000 * (until - now.tv_sec) - now.tv_nsec / 1000000 + 20);

    if (daemon->fetching.wait)
        poll(&(struct pollfd){.fd = daemon->duty.wake, .events = POLLIN}, 1, milliseconds);
    else
        inbox_wait(daemon->inbox, daemon->duty.wake, milliseconds);
    daemon_rest(&daemon->duty);
}

static bool begin(struct daemon *daemon, struct arena *arena, struct error *err)
{
    struct host *host = daemon->host;
    struct config *config = &host->config;

    if (!daemon_lock(arena, host->folder, &daemon->duty, err))
        return false;
    config->inbox.stop = config->outbox.stop = daemon->duty.stop;
    config->inbox_options.since = health_get(host->store).created;
    if (!store_check(host->store, err))
        return false;
    daemon->inbox = inbox_open(arena, &config->inbox, &config->inbox_options, err);
    if (!daemon->inbox)
        return fail_in(err, "[inbox]");
    daemon->dispatch =
        (struct dispatch){host, sender_open(arena, &config->outbox, err), .eager = true};
    if (!daemon->dispatch.sender)
        return fail_in(err, "[outbox]");
    if (!daemon->once)
        sender_give_way_to(daemon->dispatch.sender, (struct urgency){turn_presses, daemon});
    return true;
}

bool daemon_serve(struct host *host, bool once, struct error *err)
{
    struct arena *arena = arena_new();
    struct daemon daemon = {.host = host, .once = once};
    bool sound = begin(&daemon, arena, err);

    if (sound && !once)
        log_info("host", "started", "version=%s address=%s", PACKAGE_VERSION, host->config.address);
    for (bool more = sound; more; more = !once && !*daemon.duty.stop) {
        struct error fault = {.arena = arena_new()};

        daemon.err = &fault;
        play_round(&daemon);
        if (once && daemon.trouble)
            sound = fail(err, "%s", daemon.trouble);
        if (!once && !*daemon.duty.stop)
            sleep_until_needed(&daemon);
        arena_free(fault.arena);
    }
    if (sound && !once)
        log_info("host", "stopped", "address=%s", host->config.address);
    arena_free(arena);
    return sound;
}
