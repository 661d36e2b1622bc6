/* Sends by running `PROGRAM -i -f FROM -- TO`, with no shell and for a bounded time. */
#include "mail/transport/outlet.h"

#include "base/file.h"
#include "mail/transport/pause.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

enum { EXIT_CHECK_MILLISECONDS = 2, OUTPUT_READ_BYTES = 4096, CANNOT_RUN = 127 };

/* Any other status is a fault of the program or its set-up, which no mail can get past. */
static const struct {
    int status;
    enum sending outcome;
    const char *meaning;
} statuses[] = {
    {EX_DATAERR, SENDING_REFUSED, "refused the mail"},
    {EX_NOUSER, SENDING_REFUSED, "knows no such user"},
    {EX_NOHOST, SENDING_REFUSED, "knows no such host"},
    {EX_TEMPFAIL, SENDING_DEFERRED, "cannot take the mail now"},
};

static void *open_outlet(struct arena *arena, const struct endpoint *endpoint, struct error *err)
{
    struct endpoint *program = NEW(arena, struct endpoint);

    (void)err;
    *program = *endpoint;
    return program;
}

static void close_file(void *file)
{
    (void)fclose(file);
}

/*
 * A nameless file that closes with the error's arena, or -1. A pipe would not do: if we died while
 * filling it, the program would send half a mail.
 */
static int temporary_file(struct bytes contents, struct error *err)
{
    FILE *file = tmpfile();

    if (!file) {
        error_set(err, "cannot make a temporary file: %s", strerror(errno));
        return -1;
    }
    arena_adopt(err->arena, file, close_file);
    if (!file_write_descriptor(fileno(file), contents, err)) {
        error_locate(err, "a temporary file");
        return -1;
    }
    lseek(fileno(file), 0, SEEK_SET);
    return fileno(file);
}

static struct bytes with_local_line_ends(struct arena *arena, struct bytes message)
{
    char *text = arena_alloc(arena, message.length + 1);
    size_t length = 0;

    for (size_t i = 0; i < message.length; i++)
        if (message.data[i] != '\r' || i + 1 == message.length || message.data[i + 1] != '\n')
            text[length++] = message.data[i];
    return (struct bytes){text, length};
}

static _Noreturn void become_program(const char *path, const struct parcel *parcel, int input,
                                     int output)
{
    sigset_t none;

    /* A group of its own, so that what it starts can be ended with it. */
    setpgid(0, 0);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    (void)signal(SIGPIPE, SIG_DFL);
    if (dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0) {
        closefrom(STDERR_FILENO + 1);
        execl(path, path, "-i", "-f", parcel->from, "--", parcel->to, (char *)NULL);
    }
    _exit(CANNOT_RUN);
}

static bool await_exit(const struct endpoint *program, pid_t child, int *status, struct error *err)
{
    int64_t until = silence_deadline(program);
    pid_t ended;

    while ((ended = waitpid(child, status, WNOHANG)) == 0 && steady_now() < until) {
        int64_t grace = steady_now() + GRACE_MILLISECONDS;

        if (endpoint_stopped(program))
            until = MIN(until, grace);
        poll(NULL, 0, EXIT_CHECK_MILLISECONDS);
    }
    if (ended != 0)
        return ended == child ||
               fail(err, "cannot wait for %s: %s", program->name, strerror(errno));

    /* A set-uid program may be beyond our reach, and then waiting for it could take for ever. */
    if (kill(-child, SIGKILL) == 0 || kill(child, SIGKILL) == 0)
        while (waitpid(child, status, 0) < 0 && errno == EINTR)
            continue;
    if (endpoint_stopped(program))
        return fail(err, STOPPED_TEXT);
    return fail(err, "%s did not finish in %d seconds", program->name,
                program->account.timeout_seconds);
}

static bool run(const struct endpoint *program, const struct parcel *parcel, int output,
                int *status, struct error *err)
{
    int input = temporary_file(with_local_line_ends(err->arena, parcel->message), err);

    if (input < 0)
        return false;

    pid_t child = access(program->path, X_OK) == 0 ? fork() : -1;

    if (child < 0)
        return fail(err, "cannot run %s: %s", program->name, strerror(errno));
    if (child == 0)
        become_program(program->path, parcel, input, output);
    if (!await_exit(program, child, status, err))
        return false;
    return WIFEXITED(*status) ||
           fail(err, "%s was killed by signal %d", program->name, WTERMSIG(*status));
}

/* ": " and the start of what the program printed, or "". */
static const char *complaint(struct arena *arena, int output)
{
    char *text = arena_alloc(arena, OUTPUT_READ_BYTES + 1);

    if (pread(output, text, OUTPUT_READ_BYTES, 0) <= 0)
        return "";
    return arena_printf(arena, ": %s", reply_excerpt(arena, text));
}

static enum sending send_parcel(void *self, const struct parcel *parcel, struct error *err)
{
    const struct endpoint *program = self;
    int output = temporary_file(bytes_of(""), err);
    int status = 0;
    enum sending outcome = SENDING_DOWN;
    const char *meaning = "failed";

    if (output < 0 || !run(program, parcel, output, &status, err))
        return SENDING_DOWN;
    if (WEXITSTATUS(status) == EX_OK)
        return SENDING_DONE;
    for (int i = 0; i < COUNT_OF(statuses); i++) {
        if (statuses[i].status == WEXITSTATUS(status)) {
            outcome = statuses[i].outcome;
            meaning = statuses[i].meaning;
        }
    }
    error_set(err, "%s %s (exit status %d)%s", program->name, meaning, WEXITSTATUS(status),
              complaint(err->arena, output));
    return outcome;
}

const struct outlet sendmail_outlet = {open_outlet, send_parcel};
