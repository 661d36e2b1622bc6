/* The operator's commands. */
#include "cli/cli.h"

#include "base/file.h"
#include "base/text.h"
#include "host/daemon.h"
#include "host/doctor.h"
#include "host/intake/intake.h"
#include "host/lock.h"
#include "host/restore.h"
#include "mail/reader.h"
#include "store/backup.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

enum { DOCTOR_SECONDS = 30 };

int run_init(struct invocation *call)
{
    const char *config = path_join(call->arena, call->folder, "galloper.conf");
    bool kept = file_exists(config);
    struct job job;

    if (!host_init(call->folder, option(call, "--address"), call->err) || !open_job(call, &job))
        return refused(call);
    print("Made a state directory in %s for %s.\n", call->folder, job.host->config.address);
    if (kept)
        print("%s was there already, and is unchanged.\n", config);
    else
        print("Mail comes from the Maildir mail/in and goes to mail/out. For a real mailbox, edit\n"
              "%s and check it with \"galloper doctor\".\n",
              config);
    return EXIT_SUCCESS;
}

int run_serve(struct invocation *call)
{
    struct job job;

    return open_job(call, &job) && daemon_serve(job.host, option(call, "--once"), call->err)
               ? EXIT_SUCCESS
               : refused(call);
}

/* Whatever is our fault is a temporary failure, so that the mail server keeps the mail. */
int run_deliver(struct invocation *call)
{
    struct bytes raw;
    char rest[BUFSIZ];

    if (!file_read_descriptor(call->arena, STDIN_FILENO, MAIL_LIMIT_BYTES, &raw, call->err)) {
        refused(call);
        return EX_TEMPFAIL;
    }
    while (raw.length > MAIL_LIMIT_BYTES && read(STDIN_FILENO, rest, sizeof rest) > 0)
        continue;
    if (!raw.length) {
        complain("there is no mail on standard input");
        return EX_DATAERR;
    }

    struct store *store = host_open_store(call->arena, call->folder, call->err);

    if (!store || !intake_store(store, raw, call->err)) {
        refused(call);
        return EX_TEMPFAIL;
    }
    daemon_wake(call->arena, call->folder);
    return EX_OK;
}

static void print_finding(enum finding finding, const char *what, const char *mend)
{
    static const char *const marks[] = {"ok", "warning", "FAILED"};
    FILE *stream = finding == FINDING_BAD ? stderr : stdout;

    (void)fprintf(stream, "%-8s %s\n", marks[finding], what);
    if (mend)
        (void)fprintf(stream, "%-8s To mend it, %s.\n", "", mend);
    (void)fflush(stream);
}

int run_doctor(struct invocation *call)
{
    int seconds = DOCTOR_SECONDS;
    struct job job;

    if (option(call, "--wait") && !text_to_int(option(call, "--wait"), 0, HOUR, &seconds))
        return misused(call, "--wait takes a number of seconds up to %d", HOUR);
    if (!open_job(call, &job))
        return refused(call);
    (void)signal(SIGPIPE, SIG_IGN);
    return doctor_examine(&job, seconds, print_finding) ? EXIT_SUCCESS : EXIT_REFUSED;
}

int run_backup(struct invocation *call)
{
    const char *path = call->operands.at[0];
    bool sound = host_open_store(call->arena, call->folder, call->err);

    if (sound && file_exists(path))
        error_set(call->err, "%s exists already; remove it or choose another name", path);
    else if (sound && backup_make(host_store_path(call->arena, call->folder), path, call->err))
        return EXIT_SUCCESS;
    return refused(call);
}

int run_restore(struct invocation *call)
{
    struct restoration done;

    if (!restore_backup(call->folder, call->operands.at[0], &done, call->err)) {
        error_locate(call->err, "not restored");
        return refused(call);
    }
    print("Restored. Campaigns that were running are paused until RESUME, and their game masters\n"
          "will be told when the daemon is started.\n");
    if (done.replaced)
        print("The store that was there is now %s.\nUnanswered mails taken over from it: %d.\n",
              done.replaced, done.rescued);
    if (done.unread)
        print("It could not all be read, and so may hold more.\n");
    return EXIT_SUCCESS;
}
