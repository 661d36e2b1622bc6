#include "base/durable.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool sync_path(const char *path, struct error *err)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);

    /* One may be allowed to deliver into a folder without being allowed to read it. */
    if (descriptor < 0)
        return errno == EACCES || fail(err, "%s: cannot write: %s", path, strerror(errno));

    bool done = fsync(descriptor) == 0 || errno == EINVAL ||
                fail(err, "%s: cannot write: %s", path, strerror(errno));

    close(descriptor);
    return done;
}

static bool place_if(bool written, const char *draft, const char *path, struct error *err)
{
    if (written &&
        (rename(draft, path) == 0 || fail(err, "%s: cannot write: %s", path, strerror(errno))))
        return sync_path(path_folder(err->arena, path), err);
    unlink(draft);
    return false;
}

bool durable_write(const char *draft, const char *path, struct bytes contents, struct error *err)
{
    return place_if(file_write(draft, contents, err), draft, path, err);
}

bool durable_place(const char *draft, const char *path, struct error *err)
{
    return place_if(sync_path(draft, err), draft, path, err);
}
