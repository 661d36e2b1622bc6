#include "mail/maildir.h"

#include "base/durable.h"
#include "base/file.h"
#include "mail/transport/outlet.h"

#include <sodium.h>
#include <time.h>

bool maildir_make(const char *path, struct error *err)
{
    static const char *const folders[] = {"tmp", "new", "cur"};

    for (int i = 0; i < COUNT_OF(folders); i++)
        if (!folder_make(path_join(err->arena, path, folders[i]), err))
            return false;
    return true;
}

bool maildir_deliver(const char *path, struct bytes message, struct error *err)
{
    struct timespec now;

    if (sodium_init() < 0)
        return fail(err, "this machine has no source of random numbers");
    clock_gettime(CLOCK_REALTIME, &now);

    const char *name = arena_printf(err->arena, "%010lld.N%09ldR%08x.galloper",
                                    (long long)now.tv_sec, now.tv_nsec, randombytes_random());

    return durable_write(arena_printf(err->arena, "%s/tmp/%s", path, name),
                         arena_printf(err->arena, "%s/new/%s", path, name), message, err);
}

static void *open_outlet(struct arena *arena, const struct endpoint *endpoint, struct error *err)
{
    (void)err;
    return arena_strdup(arena, endpoint->path);
}

static enum sending deliver(void *path, const struct parcel *parcel, struct error *err)
{
    bool done = maildir_make(path, err) && maildir_deliver(path, parcel->message, err);

    return done ? SENDING_DONE : SENDING_DOWN;
}

const struct outlet maildir_outlet = {open_outlet, deliver};
