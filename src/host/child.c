#include "host/child.h"

#include "base/buffer.h"
#include "base/clock.h"
#include "base/errand.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { CANNOT_RUN = 127, GLANCE_MILLISECONDS = 100, LONGEST_REASON = 1000 };
enum { MOST_OUTPUT = 8192 };

static _Noreturn void become(const struct child *child, int output)
{
    int nothing = open("/dev/null", O_RDONLY);

    (void)signal(SIGPIPE, SIG_DFL);
    if (dup2(nothing, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0 &&
        dup2(output, STDERR_FILENO) >= 0) {
        closefrom(STDERR_FILENO + 1);
        execv(child->path, (char *const *)child->arguments);
    }
    _exit(CANNOT_RUN);
}

/* Waits a little for more output. Returns false if there was none. */
static bool listen_to(struct pollfd *pipe_end, struct buffer *output, int milliseconds)
{
    char chunk[1024];

    if (poll(pipe_end, 1, pipe_end->fd < 0 ? 1 : milliseconds) <= 0)
        return false;

    ssize_t length = read(pipe_end->fd, chunk, sizeof chunk);

    if (length <= 0)
        pipe_end->fd = -1;
    else if (output->length < MOST_OUTPUT)
        buffer_add(output, chunk, (size_t)length);
    return length > 0;
}

static time_t steady_seconds(void)
{
    return steady_now() / 1000;
}

static void watch(struct child *child, pid_t process, int descriptor, struct arena *arena)
{
    struct pollfd pipe_end = {.fd = descriptor, .events = POLLIN};
    struct buffer output = {.arena = arena};
    time_t began = steady_seconds();
    int status = 0;

    while (waitpid(process, &status, WNOHANG) == 0) {
        child->timed_out = steady_seconds() - began > child->seconds;
        if (child->timed_out || (child->stop && *child->stop))
            kill(process, SIGKILL);
        listen_to(&pipe_end, &output, GLANCE_MILLISECONDS);
    }
    while (output.length < MOST_OUTPUT && listen_to(&pipe_end, &output, 0))
        continue;
    child->status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    child->signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    child->output = buffer_text(&output);
}

/* Leaves the cause of a failure in errno. */
static bool spawn(struct child *child, struct arena *arena)
{
    int ends[2];

    if (pipe(ends) != 0)
        return false;

    pid_t process = fork();
    int cause = errno;

    if (process == 0)
        become(child, ends[1]);
    close(ends[1]);
    if (process > 0)
        watch(child, process, ends[0], arena);
    close(ends[0]);
    errno = cause;
    return process > 0;
}

bool child_run(struct child *child, struct error *err)
{
    return (access(child->path, X_OK) == 0 && spawn(child, err->arena)) ||
           fail(err, "cannot run %s: %s", child->path, strerror(errno));
}

const char *child_failure(struct arena *arena, const struct child *child)
{
    const char *output = text_excerpt(arena, text_trim(arena, child->output), LONGEST_REASON);

    if (child->timed_out)
        return arena_printf(arena, "it did not finish in %d seconds", child->seconds);
    if (child->signal)
        return arena_printf(arena, "the program crashed with signal %d%s%s", child->signal,
                            *output ? ". " : "", output);
    return output;
}

/* The first byte of an answer. */
enum { GAVE = '+', FAILED = '-' };

struct task {
    const char *(*work)(void *self);
    void *self;
    const struct error *err;
};

static struct bytes perform(struct arena *arena, const void *self)
{
    const struct task *task = self;
    const char *text = task->work(task->self);

    return bytes_of(
        arena_printf(arena, "%c%s", text ? GAVE : FAILED, text ? text : task->err->text));
}

const char *child_call(const char *(*work)(void *self), void *self, int seconds, struct error *err)
{
    struct errand errand = {"the program", perform, &(struct task){work, self, err},
                            .milliseconds = 1000 * seconds};

    if (!errand_run(err->arena, &errand, err))
        return NULL;
    if (errand.status || !errand.answer.length)
        return fail_null(err, "the program crashed with signal %d", WTERMSIG(errand.status));
    return errand.answer.data[0] == GAVE ? errand.answer.data + 1
                                         : fail_null(err, "%s", errand.answer.data + 1);
}
