/* The part of reader.h that reads in a child process, and decides whose fault a failure is. */
#include "mail/read/read.h"

#include "base/errand.h"
#include "base/file.h"
#include "mail/read/parcel.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* The wall time is so long that a costly mail meets the CPU limit first, even on a busy machine. */
static const struct reading_allowance usual_allowance = {
    .cpu_seconds = 10,
    .wall_milliseconds = 60 * 1000,
    .memory_bytes = (size_t)1024 * 1024 * 1024,
};

/* The signals by which a process dies of its own doing. Any other came from outside. */
static const struct {
    int signal;
    const char *cause;
} own_deaths[] = {
    {SIGXCPU, "takes too long to read"}, {SIGABRT, "needs too much memory to read"},
    {SIGSEGV, "crashed the reader"},     {SIGBUS, "crashed the reader"},
    {SIGILL, "crashed the reader"},      {SIGFPE, "crashed the reader"},
};

static void limit_memory(struct arena *arena, size_t more)
{
#ifdef __SANITIZE_ADDRESS__
    /* AddressSanitizer reserves terabytes of address space as it goes. */
    (void)arena;
    (void)more;
#else
    struct error ignored = {.arena = arena};
    const char *sizes = file_read_text(arena, "/proc/self/statm", &ignored);
    rlim_t pages = sizes ? strtoull(sizes, NULL, 10) : 0;

    errand_limit(RLIMIT_AS, pages * (rlim_t)sysconf(_SC_PAGESIZE) + more);
#endif
}

struct commission {
    mail_reader *reader;
    struct reading_allowance allowance;
    struct bytes raw;
};

static struct bytes read_in_child(struct arena *arena, const void *self)
{
    const struct commission *commission = self;
    struct error err = {.arena = arena};
    struct mail mail;

    errand_limit(RLIMIT_CPU, (rlim_t)commission->allowance.cpu_seconds);
    limit_memory(arena, commission->allowance.memory_bytes);

    const char *refusal = commission->reader(arena, commission->raw, &mail, &err) ? "" : err.text;

    return parcel_pack(arena, &mail, refusal);
}

static enum mail_reading judge_death(int status, struct error *err)
{
    if (!WIFSIGNALED(status)) {
        error_set(err, "the mail crashed the reader");
        return MAIL_UNREADABLE;
    }
    for (int i = 0; i < COUNT_OF(own_deaths); i++) {
        if (own_deaths[i].signal == WTERMSIG(status)) {
            error_set(err, "the mail %s", own_deaths[i].cause);
            return MAIL_UNREADABLE;
        }
    }
    error_set(err, "the mail reader was stopped by signal %d", WTERMSIG(status));
    return MAIL_TRY_LATER;
}

enum mail_reading mail_read_within(mail_reader *reader, struct reading_allowance allowance,
                                   struct arena *arena, struct bytes raw, struct mail *mail,
                                   struct error *err)
{
    struct errand errand = {"the mail reader", read_in_child,
                            &(struct commission){reader, allowance, raw},
                            .milliseconds = allowance.wall_milliseconds};
    enum mail_reading reading = MAIL_TRY_LATER;
    const char *refusal = "";

    if (errand_run(arena, &errand, err))
        reading = errand.status ? judge_death(errand.status, err) : MAIL_READ;
    if (reading == MAIL_READ && !parcel_unpack(arena, errand.answer, mail, &refusal))
        reading = judge_death(0, err);
    if (reading != MAIL_READ) {
        mail_glance(arena, raw, mail);
    } else if (*refusal) {
        error_set(err, "%s", refusal);
        reading = MAIL_UNREADABLE;
    }
    return reading;
}

enum mail_reading mail_read_apart(struct arena *arena, struct bytes raw, struct mail *mail,
                                  struct error *err)
{
    return mail_read_within(mail_read, usual_allowance, arena, raw, mail, err);
}
