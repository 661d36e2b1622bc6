/* Storing mail, and sorting out what is not a person's. */
#include "host/intake/visit.h"

#include "base/log.h"
#include "base/text.h"
#include "store/health.h"

#include <string.h>

enum { LONGEST_HEADER_KEPT = 64 * 1024, LONGEST_NOTE = 300, LITTLE_PATIENCE = 5 /* seconds */ };

static bool knows(void *store, const char *folder, const char *key, bool *known, struct error *err)
{
    *known = incoming_was_taken(store, folder, key);
    return store_check(store, err);
}

static bool keep(void *store, const struct arrival *arrival, struct error *err)
{
    struct incoming mail = {
        .received = arrival->received, .junk = arrival->junk, .too_large = arrival->too_large};

    store_begin(store);
    /* Another process, such as the doctor, may have taken it since we asked. */
    if (!incoming_was_taken(store, arrival->folder, arrival->key)) {
        incoming_mark_taken(store, arrival->folder, arrival->key);
        mail.id = incoming_add(store, &mail, arrival->raw, time(NULL));
        if (arrival->unreadable) {
            mail.state = INCOMING_ASIDE;
            mail.note = arrival->unreadable;
            incoming_settle(store, &mail);
        }
    }
    return store_commit(store, err);
}

struct inbox_keeper intake_keeper(struct store *store)
{
    return (struct inbox_keeper){store, knows, keep};
}

bool intake_fetch_now(struct host *host, struct error *err)
{
    struct arena *arena = arena_new();
    struct inbox_keeper keeper = intake_keeper(host->store);
    struct account account = host->config.inbox;
    struct inbox_options options = host->config.inbox_options;

    account.timeout_seconds = MIN(account.timeout_seconds, LITTLE_PATIENCE);
    options.since = health_get(host->store).created;
    (void)signal(SIGPIPE, SIG_IGN);

    struct inbox *inbox =
        store_check(host->store, err) ? inbox_open(arena, &account, &options, err) : NULL;
    bool fetched = inbox && inbox_fetch(inbox, &keeper, err);

    arena_free(arena);
    return fetched;
}

bool intake_store(struct store *store, struct bytes raw, struct error *err)
{
    struct incoming mail = {.too_large = raw.length > MAIL_LIMIT_BYTES};

    if (mail.too_large)
        raw.length = LONGEST_HEADER_KEPT;
    store_begin(store);
    /* Taken under the lock, so that no turn can close between this time and the commit. */
    mail.received = time(NULL);
    incoming_add(store, &mail, raw, mail.received);
    return store_commit(store, err);
}

/*
 * A mail with no id is the same as another only if it is the very same copy, fetched
 * again. One that came before its sender had a seat counts afresh if it is sent again after.
 */
static struct bytes fingerprint_of(const struct visit *visit, struct bytes raw)
{
    const struct mail *mail = visit->mail;
    struct buffer identity = {.arena = visit->job->arena};

    buffer_printf(&identity, "%s\n%d\n%s\n%s\n", mail->from, visit->all_seats.count > 0, mail->id,
                  mail->text);
    if (!*mail->id) {
        struct bytes whole = keyed_hash(visit->job, "raw", raw);

        buffer_printf(&identity, "%lld\n", (long long)visit->incoming->received);
        buffer_add(&identity, whole.data, whole.length);
    }
    return keyed_hash(visit->job, "mail", buffer_bytes(&identity));
}

/* Anyone can write a bounce, so it counts only if it names a mail that we sent. */
static bool heed_bounce(struct visit *visit)
{
    struct job *job = visit->job;

    EACH (id, visit->mail->returned) {
        const char *token = token_in(job->arena, id);
        const struct outgoing *ours =
            token ? outgoing_with_token(job->arena, job->store, token) : NULL;

        if (ours && ours->seat)
            return post_unreachable(
                job, ours->seat,
                arena_printf(job->arena, "\"%s\" came back as undeliverable", ours->subject));
    }
    return true;
}

static bool sort_out(struct visit *visit, struct bytes raw)
{
    struct job *job = visit->job;
    struct incoming *incoming = visit->incoming;
    const struct mail *mail = visit->mail;
    struct bytes fingerprint = fingerprint_of(visit, raw);

    incoming->state = INCOMING_HANDLED;
    if (text_equal(mail->from, job->host->config.address)) {
        incoming->note = text_excerpt(
            job->arena, arena_printf(job->arena, "our own: <%s> %s", mail->id, mail->subject),
            LONGEST_NOTE);
        return true;
    }
    if (mail->kind != MAIL_HUMAN) {
        incoming->note = arena_printf(job->arena, "from a robot: %s", mail_kind_names[mail->kind]);
        return mail->kind != MAIL_BOUNCE || !mail->permanent || heed_bounce(visit);
    }
    if (incoming_is_repeat(job->store, fingerprint)) {
        incoming->note = "a copy of a mail that was handled";
        return true;
    }
    if (!visit_answer(visit))
        return false;
    /* What was passed over in the Junk folder must count if someone moves it to the inbox. */
    if (incoming->state != INCOMING_NEW &&
        (!incoming->junk || visit->proofs[ROLE_PLAYER] || visit->proofs[ROLE_MASTER] ||
         visit->proofs[ROLE_OBSERVER] || visit->receipt.changed))
        incoming->fingerprint = fingerprint;
    return true;
}

/* Only mail that may be a player's is kept for long, and only a player is told. */
static bool set_aside(struct visit *visit, struct bytes raw, const char *why, const char *reason)
{
    struct incoming *incoming = visit->incoming;
    struct error unused = {.arena = visit->job->arena};

    incoming->state = visit->all_seats.count ? INCOMING_ASIDE : INCOMING_STRANGER;
    incoming->note = why;
    /* Apart from that of a mail that was handled, so that it can be sent again when all is well. */
    incoming->fingerprint = keyed_hash(visit->job, "aside", fingerprint_of(visit, raw));
    if (!visit->all_seats.count || visit->mail->kind != MAIL_HUMAN ||
        incoming_is_repeat(visit->job->store, incoming->fingerprint))
        return true;
    trust_find_campaign(visit, &unused);
    return reply_refusal(visit, reason);
}

/* What is to be done with a mail in its step: `fault` is NULL unless it is to be set aside. */
struct plan {
    const struct mail *mail;
    struct bytes raw;
    bool outage;
    const char *fault;
    const char *reason; /* for its sender */
};

static bool take_step(struct job *job, struct incoming incoming, const struct plan *plan)
{
    struct visit visit = {job, &incoming, plan->mail, .outage = plan->outage};

    store_begin(job->store);
    if (incoming_get(job->arena, job->store, incoming.id).state != INCOMING_NEW)
        return store_commit(job->store, job->err);
    incoming.sender = plan->mail->from;
    visit.all_seats = seats_of(job->arena, job->store, plan->mail->from);

    bool done = plan->fault ? set_aside(&visit, plan->raw, plan->fault, plan->reason)
                            : sort_out(&visit, plan->raw);

    /* A mail is set aside even if the template that would say so is broken. */
    done = done || plan->fault;
    if (done && incoming.state != INCOMING_NEW)
        incoming_settle(job->store, &incoming);
    if (!store_end(job->store, done, job->err)) {
        host_forget_world(job->host);
        return false;
    }
    if (incoming.state != INCOMING_NEW)
        log_event(incoming.state == INCOMING_ASIDE ? LOG_LEVEL_WARNING : LOG_LEVEL_INFO,
                  arena_printf(job->arena, "mail-%lld", (long long)incoming.id),
                  incoming.state == INCOMING_HANDLED ? "handled" : "set-aside",
                  "from=%s note=\"%s\"", incoming.sender,
                  text_starts(incoming.note, "our own") ? "our own" : incoming.note);
    return true;
}

bool intake_handle(struct host *host, struct incoming mail, bool outage, struct error *err)
{
    struct job job = job_begin(host, err);
    struct mail read;
    struct plan plan = {&read, incoming_raw(job.arena, job.store, mail.id), .outage = outage};

    if (!store_check(job.store, err))
        return false;
    if (!plan.raw.data)
        return true;

    enum mail_reading reading = mail_read_apart(job.arena, plan.raw, &read, err);

    if (reading == MAIL_TRY_LATER)
        return false;
    if (mail.too_large)
        error_set(err, "it is larger than the limit of %d MB", MAIL_LIMIT_BYTES / 1000 / 1000);
    if (reading == MAIL_UNREADABLE || mail.too_large) {
        plan.fault = err->text;
        plan.reason = arena_printf(job.arena, "%s. Please send a plain, short mail.", err->text);
    }
    if (take_step(&job, mail, &plan))
        return true;
    if (plan.fault || store_may_recover(job.store))
        return false;
    /* The cause may tell of the true world, so only the operator sees it. */
    plan.fault = err->text;
    plan.reason = "the host has a fault, and has set your mail aside for its operator. Please tell "
                  "your game master.";
    return take_step(&job, mail, &plan);
}

static bool handle_each(struct host *host, incoming_list mails, bool outage,
                        const volatile sig_atomic_t *stop, struct error *err)
{
    bool handled = true;

    for (int i = 0; handled && i < mails.count && !(stop && *stop); i++) {
        struct error fault = {.arena = arena_new()};

        handled = intake_handle(host, mails.at[i], outage, &fault) ||
                  fail(err, "mail %lld: %s", (long long)mails.at[i].id, fault.text);
        arena_free(fault.arena);
    }
    host_forget_world(host);
    store_scrub(host->store);
    return handled;
}

bool intake_handle_all(struct host *host, bool outage, const volatile sig_atomic_t *stop,
                       struct error *err)
{
    /* A mail that had to wait for a turn may be freed by a later one that moves the deadline. */
    for (int before = INT32_MAX;;) {
        incoming_list mails = incoming_in_state(err->arena, host->store, INCOMING_NEW);

        if (!store_check(host->store, err))
            return false;
        if (!mails.count || mails.count >= before)
            return true;
        if (!handle_each(host, mails, outage, stop, err))
            return false;
        before = mails.count;
    }
}
