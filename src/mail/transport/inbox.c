#include "mail/inbox.h"

#include "base/log.h"
#include "mail/reader.h"
#include "mail/transport/source.h"

#include <string.h>

/* A mail that moves while we list it may turn up elsewhere, so we look again, up to this often. */
enum { MOST_PASSES = 3 };

static const struct scheme schemes[] = {
    {"imaps://", &imap_source, 993, false},  {"imap://", &imap_source, 143, true},
    {"pop3s://", &pop3_source, 995, false},  {"pop3://", &pop3_source, 110, true},
    {"maildir:", &maildir_source, 0, false},
};

struct inbox {
    const struct endpoint *endpoint;
    struct inbox_options options;
    const struct source *source;
    void *self;
    bool connected;
    bool unsettled; /* the last pass could not move or delete some mail, and that is in the log */
};

/* One look through the mailbox. */
struct pass {
    struct inbox *inbox;
    const struct inbox_keeper *keeper;
    struct arena *arena;
    bool mail_moved;
    const char *unreadable; /* why, if a mail was found so for the first time */
    const char *unsettled;  /* why, if a mail could not be moved or deleted */
};

static void hang_up(void *self)
{
    struct inbox *inbox = self;

    inbox->source->hang_up(inbox->self);
    inbox->connected = false;
}

static bool reconnect(struct inbox *inbox, struct error *err)
{
    hang_up(inbox);
    if (endpoint_stopped(inbox->endpoint))
        return fail(err, STOPPED_TEXT);
    inbox->connected = inbox->source->connect(inbox->self, err);
    return inbox->connected;
}

struct inbox *inbox_open(struct arena *arena, const struct account *account,
                         const struct inbox_options *options, struct error *err)
{
    struct inbox *inbox = NEW(arena, struct inbox);

    inbox->endpoint = endpoint_parse(arena, account, schemes, COUNT_OF(schemes), err);
    if (!inbox->endpoint)
        return NULL;
    inbox->options = *options;
    if (options->junk_folder)
        inbox->options.junk_folder = arena_strdup(arena, options->junk_folder);
    if (options->handled_folder && *options->handled_folder)
        inbox->options.handled_folder = arena_strdup(arena, options->handled_folder);
    else if (options->handled == HANDLED_MOVE)
        return fail_null(err, "handled = move needs a handled_folder");
    inbox->source = inbox->endpoint->scheme->driver;
    inbox->self = inbox->source->open(arena, inbox->endpoint, &inbox->options, err);
    if (!inbox->self)
        return NULL;
    arena_adopt(arena, inbox, hang_up);
    return inbox;
}

static struct bytes header_of(struct arena *arena, struct bytes raw)
{
    size_t most = MIN(raw.length, (size_t)HEADER_LIMIT_BYTES);
    size_t length = 0;

    for (size_t line = 0; length < most;) {
        if (raw.data[length++] != '\n')
            continue;
        if (length - line == 1 || (length - line == 2 && raw.data[line] == '\r'))
            break;
        line = length;
    }
    return (struct bytes){arena_copy(arena, raw.data, length), length};
}

static struct arrival arrival_of(const struct listed *mail)
{
    return (struct arrival){.folder = mail->folder,
                            .key = mail->key,
                            .received = mail->received.tv_sec,
                            .junk = mail->junk,
                            .raw = bytes_of("")};
}

static enum reading read_mail(struct inbox *inbox, const struct listed *mail,
                              struct arrival *arrival, struct error *err)
{
    bool too_large = mail->size > MAIL_LIMIT_BYTES;
    struct bytes raw;
    enum reading reading = inbox->source->read(inbox->self, mail, too_large, &raw, err);

    if (reading != READING_DONE)
        return reading;
    *arrival = arrival_of(mail);
    arrival->too_large = too_large || raw.length > MAIL_LIMIT_BYTES;
    arrival->raw = arrival->too_large ? header_of(err->arena, raw) : raw;
    return reading;
}

/*
 * Tells a mail that cannot be read from a mailbox that cannot: some servers hang up on being asked
 * for a damaged mail. It is the mail's fault if it fails again while the mailbox still answers.
 */
static bool read_again(struct pass *pass, const struct listed *mail, struct arrival *arrival,
                       enum reading *reading, struct error *err)
{
    const struct inbox_keeper *keeper = pass->keeper;
    struct arrival notice = arrival_of(mail);
    bool told = false;

    notice.key = arena_printf(err->arena, "%s unreadable", mail->key);
    if (!reconnect(pass->inbox, err) ||
        !keeper->knows(keeper->self, notice.folder, notice.key, &told, err))
        return false;
    if (told)
        return true;
    *reading = read_mail(pass->inbox, mail, arrival, err);
    if (*reading != READING_FAILED)
        return true;
    notice.unreadable = pass->unreadable = arena_strdup(pass->arena, err->text);
    return reconnect(pass->inbox, err) && keeper->keep(keeper->self, &notice, err);
}

/* A mail that cannot be tidied away is safely kept all the same, so this holds nothing up. */
static void settle(struct pass *pass, struct listed *mail, struct error *err)
{
    mail->done = mail->junk || pass->inbox->source->settle(pass->inbox->self, mail, err);
    if (!mail->done && !pass->unsettled)
        pass->unsettled = arena_strdup(pass->arena, err->text);
}

static bool take(struct pass *pass, struct listed *mail, struct error *err)
{
    const struct inbox_keeper *keeper = pass->keeper;
    bool known = false;

    if (endpoint_stopped(pass->inbox->endpoint))
        return fail(err, STOPPED_TEXT);
    if (!keeper->knows(keeper->self, mail->folder, mail->key, &known, err))
        return false;
    if (!known) {
        struct arrival arrival;
        enum reading reading = read_mail(pass->inbox, mail, &arrival, err);

        if (reading == READING_FAILED && !read_again(pass, mail, &arrival, &reading, err))
            return false;
        pass->mail_moved |= reading == READING_GONE;
        if (reading != READING_DONE)
            return true;
        if (!keeper->keep(keeper->self, &arrival, err))
            return false;
    }
    settle(pass, mail, err);
    return true;
}

static int compare_age(const void *first, const void *second)
{
    const struct listed *a = first;
    const struct listed *b = second;

    if (a->received.tv_sec != b->received.tv_sec)
        return COMPARE(a->received.tv_sec, b->received.tv_sec);
    if (a->received.tv_nsec != b->received.tv_nsec)
        return COMPARE(a->received.tv_nsec, b->received.tv_nsec);
    return a->number != b->number ? COMPARE(a->number, b->number) : strcmp(a->key, b->key);
}

static bool list_mail(struct pass *pass, mail_listing *listing, struct error *err)
{
    struct inbox *inbox = pass->inbox;

    /* A connection that has lain idle may have been dropped, which is no fault. */
    if (inbox->connected && inbox->source->list(inbox->self, pass->keeper, listing, err))
        return true;
    listing->count = 0;
    return reconnect(inbox, err) && inbox->source->list(inbox->self, pass->keeper, listing, err);
}

static bool run_pass(struct pass *pass, struct error *err)
{
    struct inbox *inbox = pass->inbox;
    mail_listing listing = {0};

    if (!list_mail(pass, &listing, err))
        return false;
    list_sort(&listing, compare_age);
    for (int i = 0; i < listing.count; i++) {
        struct error fault = {.arena = arena_new()};
        bool taken = take(pass, &listing.at[i], &fault) || fail(err, "%s", fault.text);

        arena_free(fault.arena);
        if (!taken)
            return false;
    }
    if (!inbox->source->finish(inbox->self, &listing))
        hang_up(inbox);
    if (pass->unsettled && !inbox->unsettled)
        log_warning("mail", "handled-mail-left", "reason=\"%s\"", pass->unsettled);
    inbox->unsettled = pass->unsettled;
    return !pass->unreadable || fail(err, "one mail cannot be read: %s", pass->unreadable);
}

bool inbox_fetch(struct inbox *inbox, const struct inbox_keeper *keeper, struct error *err)
{
    bool done = true;
    bool again = true;

    for (int i = 0; done && again && i < MOST_PASSES; i++) {
        struct error fault = {.arena = arena_new()};
        struct pass pass = {.inbox = inbox, .keeper = keeper, .arena = fault.arena};

        done = run_pass(&pass, &fault) || fail(err, "%s", fault.text);
        again = pass.mail_moved;
        arena_free(fault.arena);
    }
    if (!done)
        hang_up(inbox);
    return done;
}

void inbox_wait(struct inbox *inbox, int wake, int milliseconds)
{
    struct pause pause = {steady_now() + milliseconds, wake};

    if (inbox->connected && inbox->source->wait && milliseconds > 0)
        inbox->source->wait(inbox->self, pause);
    else
        pause_for(inbox->endpoint, pause, -1, 0);
}
