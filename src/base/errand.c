#include "base/errand.h"

#include "base/clock.h"
#include "base/file.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ANSWER_DESCRIPTOR = 3, CHUNK = 64 * 1024 };

void errand_limit(int resource, rlim_t most)
{
    struct rlimit limit;

    if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
        limit.rlim_cur = most;
        (void)setrlimit(resource, &limit);
    }
}

/* Gives up the parent's lock, database, sockets and signal handlers. */
static void leave_parent(int answer)
{
    sigset_t none;

    if (dup2(answer, ANSWER_DESCRIPTOR) < 0)
        _exit(EXIT_FAILURE);
    for (int descriptor = 0; descriptor < ANSWER_DESCRIPTOR; descriptor++)
        close(descriptor);
    closefrom(ANSWER_DESCRIPTOR + 1);
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void run_child(const struct errand *errand)
{
    struct error err = {.arena = arena_new()};

    errand_limit(RLIMIT_CORE, 0); /* a core would hold passwords */

    bool sent =
        file_write_descriptor(ANSWER_DESCRIPTOR, errand->run(err.arena, errand->self), &err);

    _exit(sent ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* Signals wait meanwhile, so that no handler of the parent's runs in the child. */
static pid_t start_child(int answer)
{
    sigset_t all;
    sigset_t before;

    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);

    pid_t child = fork();
    int cause = errno;

    if (child == 0)
        leave_parent(answer);
    else
        sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return child;
}

static bool collect(const struct errand *errand, int descriptor, struct buffer *answer,
                    struct error *err)
{
    int64_t deadline = steady_now() + errand->milliseconds;

    for (int64_t left; (left = deadline - steady_now()) > 0;) {
        struct pollfd wanted = {.fd = descriptor, .events = POLLIN};
        char chunk[CHUNK];
        int ready = poll(&wanted, 1, (int)left);
        ssize_t length = ready > 0 ? read(descriptor, chunk, sizeof chunk) : -1;

        if (length == 0)
            return true;
        if (length > 0)
            buffer_add(answer, chunk, (size_t)length);
        else if (ready != 0 && errno != EINTR)
            return fail(err, "cannot hear from %s: %s", errand->name, strerror(errno));
    }
    return fail(err, "%s stalled, so the machine may be overloaded", errand->name);
}

/* 0 if the status is lost, as it is when SIGCHLD is ignored. */
static int await(pid_t child)
{
    int status = 0;

    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

bool errand_run(struct arena *arena, struct errand *errand, struct error *err)
{
    struct buffer answer = {.arena = arena};
    int ends[2];

    if (pipe(ends) != 0)
        return fail(err, "cannot start %s: %s", errand->name, strerror(errno));

    pid_t child = start_child(ends[1]);

    if (child == 0)
        run_child(errand);

    bool heard = child > 0 || fail(err, "cannot start %s: %s", errand->name, strerror(errno));

    close(ends[1]);
    heard = heard && collect(errand, ends[0], &answer, err);
    if (child > 0 && !heard)
        kill(child, SIGKILL);
    errand->status = child > 0 ? await(child) : 0;
    errand->answer = buffer_bytes(&answer);
    close(ends[0]);
    return heard;
}
