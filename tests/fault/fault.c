/*
 * Linked into a copy of the program in place of the C library's calls that change a file or speak
 * to a server. Each such call, by the program, its libraries or its children, is a step.
 *
 * FAULT_FOLDER names a folder. Every step is listed in its file "steps", and while it holds
 *     full          no file can be written, for want of space;
 *     full-NAME     the same, but only for a turn of that campaign;
 *     cramped       every disk says that it has 1 MB free;
 *     crash-NAME    a turn of that campaign crashes at its first step.
 * FAULT says what happens just before the step whose number is FAULT_STEP:
 *     kill          the daemon is killed, with any child that was taking the step;
 *     orphan        only the daemon is;
 *     full          the disk fills.
 * Whenever the daemon waits, the file "heap" gets the bytes that it holds, less SQLite's cache.
 * Root loses its right to ignore permissions, and waits for the store's lock pass sooner.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/capability.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

/* Lines of one length let every process tell a step's number from where its line fell. */
enum { LINE = 256, HASTE = 100 };

static const char *folder;
static const char *campaign; /* if this process runs a turn */

__attribute__((constructor)) static void begin(int count, char **arguments)
{
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
    struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = {{0}};

    folder = getenv("FAULT_FOLDER");
    if (!folder || syscall(SYS_capset, &header, none) != 0)
        abort();
    for (int i = 1; i + 1 < count; i++)
        if (strcmp(arguments[i], "turn") == 0)
            campaign = arguments[i + 1];
    /* The daemon is found as the leader of its session, which must be nobody else. */
    if (getsid(0) != getpid() && !getenv("FAULT_DAEMON"))
        abort();
    setenv("FAULT_DAEMON", "", 1);
}

static const char *in_folder(char path[PATH_MAX], const char *start, const char *end)
{
    (void)snprintf(path, PATH_MAX, "%s/%s%s", folder, start, end);
    return path;
}

static bool is_marked(const char *start, const char *end)
{
    char path[PATH_MAX];

    return access(in_folder(path, start, end), F_OK) == 0;
}

/* Returns the step's number, from 1. */
static long list_step(const char *call, const char *object)
{
    char path[PATH_MAX];
    char line[LINE + 1];
    size_t length = strlen(object);
    int list = open(in_folder(path, "steps", ""), O_WRONLY | O_APPEND | O_CREAT, 0600);

    (void)snprintf(line, sizeof line, "%-7s %-7s %-239.239s\n", campaign ? "turn" : "daemon", call,
                   object + (length > 239 ? length - 239 : 0));
    if (syscall(SYS_write, list, line, LINE) != LINE)
        abort();

    long number = lseek(list, 0, SEEK_CUR) / LINE;

    close(list);
    return number;
}

static void strike(const char *fault)
{
    char path[PATH_MAX];

    if (strcmp(fault, "full") == 0) {
        close(creat(in_folder(path, "full", ""), 0600));
        return;
    }
    kill(getsid(0), SIGKILL);
    if (strcmp(fault, "kill") == 0)
        (void)raise(SIGKILL);
}

static void step(const char *call, const char *object)
{
    const char *fault = getenv("FAULT");
    const char *chosen = getenv("FAULT_STEP");
    long number = list_step(call, object);

    if (fault && chosen && number == strtol(chosen, NULL, 10))
        strike(fault);
    if (campaign && is_marked("crash-", campaign)) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        (void)signal(SIGSEGV, SIG_DFL);
        (void)raise(SIGSEGV);
    }
}

/* False if the disk is full. The log and pipes are left alone. */
static bool step_on(const char *call, int descriptor)
{
    char link[PATH_MAX];
    char object[PATH_MAX] = "";
    struct stat status;

    if (descriptor <= STDERR_FILENO || fstat(descriptor, &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) || S_ISSOCK(status.st_mode)))
        return true;
    (void)snprintf(link, sizeof link, "/proc/self/fd/%d", descriptor);
    if (readlink(link, object, sizeof object - 1) < 0)
        abort();
    step(call, object);
    if (!S_ISREG(status.st_mode) ||
        !(is_marked("full", "") || (campaign && is_marked("full-", campaign))))
        return true;
    errno = ENOSPC;
    return false;
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
#endif

static void note_heap(void)
{
#ifdef __SANITIZE_ADDRESS__
    size_t held = __sanitizer_get_current_allocated_bytes();
#else
    size_t held = mallinfo2().uordblks + mallinfo2().hblkhd;
#endif
    char path[PATH_MAX];
    char text[LINE];
    int cached = 0;
    int most = 0;

    sqlite3_status(SQLITE_STATUS_PAGECACHE_OVERFLOW, &cached, &most, false);

    int file = open(in_folder(path, "heap", ""), O_WRONLY | O_CREAT, 0600);

    syscall(SYS_write, file, text, snprintf(text, sizeof text, "%20zu", held - (size_t)cached));
    close(file);
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

ssize_t write(int descriptor, const void *data, size_t length)
{
    return step_on("write", descriptor) ? syscall(SYS_write, descriptor, data, length) : -1;
}

ssize_t pwrite64(int descriptor, const void *data, size_t length, int64_t offset);
ssize_t pwrite64(int descriptor, const void *data, size_t length, int64_t offset)
{
    if (!step_on("write", descriptor))
        return -1;
    return pwritev(descriptor, &(struct iovec){(void *)data, length}, 1, offset);
}

/* No test cuts the power, so none need wait for the disk. */
int fsync(int descriptor)
{
    return step_on("sync", descriptor) ? 0 : -1;
}

int fdatasync(int descriptor)
{
    return fsync(descriptor);
}

int rename(const char *from, const char *to)
{
    step("rename", from);
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlink(const char *path)
{
    step("unlink", path);
    return unlinkat(AT_FDCWD, path, 0);
}

ssize_t send(int descriptor, const void *data, size_t length, int flags)
{
    step_on("send", descriptor);
    return sendto(descriptor, data, length, flags, NULL, 0);
}

ssize_t sendmsg(int descriptor, const struct msghdr *message, int flags)
{
    step_on("send", descriptor);
    return syscall(SYS_sendmsg, descriptor, message, flags);
}

int statvfs(const char *path, struct statvfs *disk)
{
    (void)path;
    *disk = (struct statvfs){.f_frsize = 1000, .f_blocks = 1000000};
    disk->f_bavail = is_marked("cramped", "") ? 1000 : disk->f_blocks;
    return 0;
}

int poll(struct pollfd *wanted, nfds_t count, int milliseconds)
{
    struct timespec wait = {milliseconds / 1000, milliseconds % 1000 * 1000000L};

    if (!campaign)
        note_heap();
    return (int)syscall(SYS_ppoll, wanted, count, milliseconds < 0 ? NULL : &wait, NULL, 0);
}

/* SQLite adds up the naps that it asked for, and does not look at the clock. */
int usleep(useconds_t microseconds)
{
    return nanosleep(&(struct timespec){.tv_nsec = 1000L * (microseconds / HASTE)}, NULL);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
