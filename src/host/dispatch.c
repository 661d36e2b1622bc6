#include "host/dispatch.h"

#include "base/log.h"
#include "base/text.h"
#include "host/post.h"
#include "mail/compose.h"
#include "store/health.h"

#include <string.h>

enum {
    FIRST_RETRY = 5,
    LONGEST_RETRY = HOUR,
    MANY_ATTEMPTS = 10,
    GIVE_UP_AFTER = 5 * DAY, /* as mail servers do */
};

static void enclose(struct job *job, const struct outgoing *mail, struct letter *letter)
{
    enclosure_list enclosures = enclosures_of(job->arena, job->store, mail->id);

    EACH (enclosure, enclosures) {
        struct attachment part = {enclosure->name, enclosure->type,
                                  part_get(job->arena, job->store, enclosure->part)};

        if (enclosure->use == ENCLOSED_PAGE)
            letter->html = part.contents.data;
        else if (enclosure->use == ENCLOSED_PICTURE)
            list_add(job->arena, &letter->pictures, part);
        else
            list_add(job->arena, &letter->attachments, part);
    }
}

static struct bytes compose(struct job *job, const struct outgoing *mail)
{
    const struct config *config = &job->host->config;
    const struct campaign *campaign = campaign_get(job->arena, job->store, mail->campaign);
    const char *at = strrchr(config->address, '@');
    struct letter letter = {
        .from = config->address,
        .from_name = config->name,
        .to = mail->recipient,
        .subject = mail->subject,
        .id = arena_printf(job->arena, "%s@%s", mail->token, mail->domain),
        .answers = mail->answers,
        .list_id =
            arena_printf(job->arena, "%s.%s", campaign ? campaign->name : "galloper", mail->domain),
        .date = mail->created,
        .text = part_get(job->arena, job->store, mail->body).data,
    };

    if (config->reply_token == TOKEN_IN_PLUS_ADDRESS &&
        (mail->seat || text_equal(mail->kind, "lobby")))
        letter.reply_to = arena_printf(job->arena, "%.*s+%s%s", (int)(at - config->address),
                                       config->address, mail->token, at);
    enclose(job, mail, &letter);
    return letter_compose(job->arena, &letter);
}

static bool record(struct job *job, struct outgoing *mail, enum sending outcome)
{
    const char *id = arena_printf(job->arena, "out-%lld", (long long)mail->id);

    mail->attempts++;
    mail->problem = outcome == SENDING_DONE ? NULL : job->err->text;
    if (outcome == SENDING_DONE)
        mail->state = OUTGOING_SENT;
    else if (outcome == SENDING_REFUSED ||
             (outcome == SENDING_DEFERRED && mail->attempts > MANY_ATTEMPTS &&
              job->now - mail->created > GIVE_UP_AFTER))
        mail->state = OUTGOING_FAILED;
    else if (outcome == SENDING_DEFERRED)
        mail->next_try =
            job->now + MIN(LONGEST_RETRY, (time_t)FIRST_RETRY << MIN(mail->attempts - 1, 20));

    if (outcome == SENDING_DONE)
        log_info(id, "sent", "to=%s kind=%s", mail->recipient, mail->kind);
    else if (outcome == SENDING_REFUSED || outcome == SENDING_DEFERRED)
        log_warning(id, mail->state == OUTGOING_FAILED ? "failed" : "deferred", "to=%s why=\"%s\"",
                    mail->recipient, mail->problem);

    store_begin(job->store);
    outgoing_save(job->store, mail, job->now);
    if (mail->state == OUTGOING_FAILED && !post_unreachable(job, mail->seat, mail->problem))
        log_error(id, "master-not-told", "why=\"%s\"", job->err->text);
    return store_commit(job->store, job->err);
}

static bool is_stopping(const struct host *host)
{
    return host->config.outbox.stop && *host->config.outbox.stop;
}

static void wake_at(struct dispatch *dispatch, time_t when)
{
    dispatch->next = dispatch->next ? MIN(dispatch->next, when) : when;
}

static bool settle(struct job *job, struct outgoing *mail, enum outgoing_state state)
{
    mail->state = state;
    store_begin(job->store);
    outgoing_save(job->store, mail, job->now);
    return store_commit(job->store, job->err);
}

/* A mail that is damaged in the store must not bar the rest. It is no fault of its recipient's. */
static bool give_up_on_damaged(struct job *job, struct outgoing *mail)
{
    if (!mail || store_may_recover(job->store))
        return false;
    mail->problem = job->err->text;
    log_error(arena_printf(job->arena, "out-%lld", (long long)mail->id), "failed",
              "to=%s why=\"%s\"", mail->recipient, mail->problem);
    return settle(job, mail, OUTGOING_FAILED);
}

static bool catch_up(struct dispatch *dispatch, struct error *err)
{
    struct job job = job_begin(dispatch->host, err);
    struct outgoing *mail =
        dispatch->unrecorded ? outgoing_get(job.arena, job.store, dispatch->unrecorded) : NULL;

    if (!store_check(job.store, err) || (mail && !settle(&job, mail, OUTGOING_SENT)))
        return false;
    dispatch->unrecorded = 0;
    return true;
}

/* It is read afresh, since a command may have dropped it while earlier mail was being sent. */
static enum sending send_one(struct dispatch *dispatch, row_id id, struct error *err)
{
    struct job job = job_begin(dispatch->host, err);

    store_begin_reading(job.store);

    struct outgoing *mail = outgoing_get(job.arena, job.store, id);
    bool queued = mail && mail->state == OUTGOING_QUEUED;
    struct bytes message = queued ? compose(&job, mail) : bytes_of("");

    if (!store_commit(job.store, err))
        return give_up_on_damaged(&job, mail) ? SENDING_DONE : SENDING_DOWN;
    if (!queued)
        return SENDING_DONE;
    if (mail->expires && mail->expires < job.now)
        return settle(&job, mail, OUTGOING_DROPPED) ? SENDING_DONE : SENDING_DOWN;

    enum sending outcome =
        sender_send(dispatch->sender, job.host->config.address, mail->recipient, message, err);

    /* Being cut short by our own stopping is nothing to hold against the mail. */
    if (outcome == SENDING_DOWN && is_stopping(job.host))
        return SENDING_DOWN;
    if (!record(&job, mail, outcome)) {
        dispatch->unrecorded = outcome == SENDING_DONE ? id : 0;
        return SENDING_DOWN;
    }
    dispatch->sent += outcome == SENDING_DONE;
    if (outcome != SENDING_DONE) /* A refusal may have queued a word to the game master. */
        wake_at(dispatch, mail->state == OUTGOING_FAILED ? job.now : MAX(job.now, mail->next_try));
    return outcome == SENDING_DOWN || outcome == SENDING_QUOTA ? outcome : SENDING_DONE;
}

/* How many more mails the operator's limits allow just now. */
static int allowance(const struct host *host, time_t now)
{
    const struct config *config = &host->config;
    int allowed = INT32_MAX;

    if (config->mails_per_minute)
        allowed = config->mails_per_minute - outgoing_sent_since(host->store, now - MINUTE);
    if (config->mails_per_day)
        allowed = MIN(allowed, config->mails_per_day - outgoing_sent_since(host->store, now - DAY));
    return allowed;
}

/* At least half way to when they will allow another, so that few looks are needed. */
static time_t next_look_at_allowance(const struct host *host, time_t now)
{
    time_t wait = 1;

    while (wait < HOUR && allowance(host, now + 2 * wait) <= 0)
        wait *= 2;
    return now + wait;
}

/* Oldest first, but a mail on which the server always chokes must not bar the rest for ever. */
static int by_age(const void *left, const void *right)
{
    const struct outgoing *a = *(struct outgoing *const *)left;
    const struct outgoing *b = *(struct outgoing *const *)right;
    int order = a->attempts / MANY_ATTEMPTS - b->attempts / MANY_ATTEMPTS;

    return order ? order : COMPARE(a->id, b->id);
}

static int reports_first(const void *left, const void *right)
{
    const struct outgoing *a = *(struct outgoing *const *)left;
    const struct outgoing *b = *(struct outgoing *const *)right;
    int order = text_equal(b->kind, "report") - text_equal(a->kind, "report");

    return order ? order : by_age(left, right);
}

enum sending dispatch_run(struct dispatch *dispatch, struct error *err)
{
    dispatch->sent = 0;
    dispatch->next = 0;
    if (!catch_up(dispatch, err))
        return SENDING_DOWN;

    struct host *host = dispatch->host;
    time_t now = time(NULL);
    outgoing_list queue = outgoing_in_state(err->arena, host->store, OUTGOING_QUEUED);
    int allowed = allowance(host, now);
    bool scarce = allowed < queue.count || health_get(host->store).last_quota > now - DAY;
    enum sending outcome = SENDING_DONE;

    list_sort(&queue, scarce ? reports_first : by_age);
    if (!store_check(host->store, err))
        return SENDING_DOWN;
    for (int i = 0; i < queue.count && outcome == SENDING_DONE; i++) {
        const struct outgoing *mail = queue.at[i];

        if (dispatch->sent >= allowed || is_stopping(host) ||
            (dispatch->stop_at && i && time(NULL) >= dispatch->stop_at)) {
            wake_at(dispatch, dispatch->sent >= allowed ? next_look_at_allowance(host, now) : now);
            break;
        }
        /* A wait longer than any that we set was set by a clock that has since gone back. */
        if (!dispatch->eager && mail->next_try > now && mail->next_try <= now + LONGEST_RETRY) {
            wake_at(dispatch, mail->next_try);
            continue;
        }
        /* A mail whose going could not be noted would go again at every start. */
        if (!dispatch->sent && !store_try_writing(host->store, err))
            return SENDING_DOWN;

        struct error fault = {.arena = arena_new()};

        outcome = send_one(dispatch, mail->id, &fault);
        if (outcome != SENDING_DONE)
            error_set(err, "%s", fault.text);
        arena_free(fault.arena);
    }
    if (dispatch->sent)
        store_scrub(host->store);
    return outcome;
}

bool dispatch_retry_was_asked(struct arena *arena, struct store *store, time_t since)
{
    outgoing_list queue = outgoing_in_state(arena, store, OUTGOING_QUEUED);

    /* Nothing but queues_retry gives a time to a mail that has had no attempt. */
    EACH (mail, queue)
        if (!mail->attempts && mail->next_try >= since && mail->next_try <= time(NULL))
            return true;
    return false;
}
