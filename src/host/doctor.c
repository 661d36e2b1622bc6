#include "host/doctor.h"

#include "base/file.h"
#include "base/text.h"
#include "host/intake/intake.h"
#include "host/secrets.h"
#include "mail/compose.h"
#include "mail/sender.h"
#include "store/health.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct examination {
    struct job *job;
    struct config *config;
    doctor_listener *listener;
    bool healthy;
    struct inbox *inbox;
    const char *mark; /* in the subject of the trial mail */
    const char *id;
};

static bool find(struct examination *exam, enum finding_kind finding, const char *what,
                 const char *mend)
{
    exam->listener(finding, what, mend);
    exam->healthy = exam->healthy && finding != FINDING_BAD;
    return finding != FINDING_BAD;
}

static void check_private(struct examination *exam, const char *name)
{
    struct arena *arena = exam->job->arena;
    const char *path = name ? path_join(arena, exam->job->host->folder, name) : NULL;
    struct stat status;

    if (path && stat(path, &status) == 0 && status.st_mode & (S_IRWXG | S_IRWXO))
        find(exam, FINDING_WARNING, arena_printf(arena, "other users can read %s", path),
             arena_printf(arena, "run: chmod go= %s", path));
}

static void check_files(struct examination *exam)
{
    const struct config *config = exam->config;
    const struct account *accounts[] = {&config->inbox, &config->outbox};
    struct arena *arena = exam->job->arena;

    find(exam, FINDING_GOOD, "the configuration, the store and the templates can be read", NULL);
    if (!host_paintbox(exam->job->host, exam->job->err))
        find(exam, FINDING_BAD, exam->job->err->text,
             "install the DejaVu fonts; until then reports have no HTML and no maps");
    check_private(exam, ".");
    for (int i = 0; i < COUNT_OF(accounts); i++) {
        check_private(exam, accounts[i]->password_file);
        check_private(exam, accounts[i]->oauth_refresh_token_file);
    }
    if (config->alert_program &&
        access(path_join(arena, exam->job->host->folder, config->alert_program), X_OK) != 0)
        find(exam, FINDING_BAD, arena_printf(arena, "%s cannot be run", config->alert_program),
             "make alert_program the path of a program, with no arguments");
}

static const char *mend_for(struct examination *exam, const char *section)
{
    const char *fault = text_lower(exam->job->arena, exam->job->err->text);
    const char *keys = "url";

    if (strstr(fault, "certificate"))
        keys = "the server's name in url, and ca_file if it has an authority of its own,";
    else if (strstr(fault, "cannot connect") || strstr(fault, "did not answer"))
        keys = "that the server is up, and its name and port in url,";
    else if (strstr(fault, "oauth") || strstr(fault, "token"))
        keys = "user and the oauth_ settings";
    else if (strstr(fault, "login") || strstr(fault, "log in") || strstr(fault, "password"))
        keys = "user and password_file (some providers want an app password)";
    return arena_printf(exam->job->arena, "check %s under [%s] in galloper.conf", keys, section);
}

static bool fetch(struct examination *exam)
{
    struct inbox_keeper keeper = intake_keeper(exam->job->store);

    return (exam->inbox && inbox_fetch(exam->inbox, &keeper, exam->job->err)) ||
           find(exam, FINDING_BAD,
                arena_printf(exam->job->arena, "inbox: %s", exam->job->err->text),
                mend_for(exam, "inbox"));
}

static bool check_inbox(struct examination *exam)
{
    struct job *job = exam->job;

    exam->config->inbox_options.since = health_get(job->store).created;
    exam->inbox =
        inbox_open(job->arena, &exam->config->inbox, &exam->config->inbox_options, job->err);
    return fetch(exam) && find(exam, FINDING_GOOD, "the inbox can be read", NULL);
}

/* Where a player's reply would go. */
static const char *trial_address(const struct examination *exam)
{
    const char *address = exam->config->address;
    const char *at = strrchr(address, '@');

    if (exam->config->reply_token != TOKEN_IN_PLUS_ADDRESS)
        return address;
    return arena_printf(exam->job->arena, "%.*s+trial%s", (int)(at - address), address, at);
}

static const char *with_plus_advice(const struct examination *exam, const char *mend)
{
    if (exam->config->reply_token != TOKEN_IN_PLUS_ADDRESS)
        return mend;
    return arena_printf(exam->job->arena,
                        "%s; reply_token = plus-address also needs a provider that delivers %s",
                        mend, trial_address(exam));
}

static const char *mend_for_sending(struct examination *exam, enum sending outcome)
{
    if (outcome == SENDING_REFUSED)
        return with_plus_advice(exam, "check address under [host] in galloper.conf");
    if (outcome == SENDING_QUOTA)
        return "wait, and set mails_per_day under [outbox] to less than the provider allows";
    return outcome == SENDING_DEFERRED ? "try again later" : mend_for(exam, "outbox");
}

static bool check_outbox(struct examination *exam)
{
    struct job *job = exam->job;
    const char *address = exam->config->address;
    const char *to = trial_address(exam);
    struct sender *sender = sender_open(job->arena, &exam->config->outbox, job->err);

    exam->mark = token_new(job->arena);
    exam->id = arena_printf(job->arena, "%s%s", token_new(job->arena), strrchr(address, '@'));

    struct letter letter = {.from = address,
                            .from_name = exam->config->name,
                            .to = to,
                            .subject = arena_printf(job->arena, "Trial %s", exam->mark),
                            .id = exam->id,
                            .date = job->now,
                            .text = "\"galloper doctor\" sent this to see that mail arrives.\n"};

    enum sending outcome =
        sender ? sender_send(sender, address, to, letter_compose(job->arena, &letter), job->err)
               : SENDING_DOWN;

    if (outcome != SENDING_DONE)
        return find(exam, FINDING_BAD, arena_printf(job->arena, "outbox: %s", job->err->text),
                    mend_for_sending(exam, outcome));
    return find(exam, FINDING_GOOD, arena_printf(job->arena, "a trial mail was sent to %s", to),
                NULL);
}

/* Its id is 0 until it has come. A running daemon may handle it before we can. */
static struct incoming find_trial(struct examination *exam)
{
    struct job *job = exam->job;
    incoming_list mails = incoming_in_state(job->arena, job->store, INCOMING_NEW);

    EACH (mail, mails) {
        struct error fault = {.arena = arena_new()};
        struct bytes raw = incoming_raw(fault.arena, job->store, mail.id);

        if (raw.data && strstr(raw.data, exam->mark))
            intake_handle(job->host, mail, false, &fault);
        arena_free(fault.arena);
    }
    return incoming_with_note(job->arena, job->store, exam->mark);
}

static void check_arrival(struct examination *exam, int seconds)
{
    struct incoming trial = {0};

    for (int waited = 0; !trial.id && waited <= seconds; waited++) {
        if (waited)
            sleep(1);
        if (!fetch(exam))
            return;
        trial = find_trial(exam);
    }
    if (!trial.id) {
        find(exam, FINDING_BAD,
             arena_printf(exam->job->arena, "the trial mail did not arrive within %d seconds",
                          seconds),
             with_plus_advice(
                 exam, "check that mail to the address under [host] lands in the mailbox under "
                       "[inbox], and "
                       "that the provider does not change the sender; --wait gives it longer"));
        return;
    }
    find(exam, FINDING_GOOD, "the trial mail arrived", NULL);
    if (trial.junk)
        find(exam, FINDING_WARNING, "it landed in the Junk folder, and reports may do the same",
             "set up SPF and DKIM for the address's domain; see docs/reference/providers.md");
    if (!strstr(trial.note, exam->id) && exam->config->reply_token == TOKEN_IN_MESSAGE_ID)
        find(exam, FINDING_BAD, "its Message-ID was rewritten, so replies would not be recognised",
             "set reply_token = plus-address under [host]");
}

bool doctor_examine(struct job *job, int seconds, doctor_listener *listener)
{
    struct examination exam = {job, &job->host->config, listener, .healthy = true};

    check_files(&exam);

    bool reads = check_inbox(&exam);
    bool sends = check_outbox(&exam);

    if (sends && text_starts(exam.config->outbox.url, "maildir:"))
        find(&exam, FINDING_WARNING, "the outbox is a Maildir, so no mail leaves this machine",
             "for a real game, set url under [outbox] in galloper.conf");
    else if (reads && sends)
        check_arrival(&exam, seconds);
    return exam.healthy;
}
