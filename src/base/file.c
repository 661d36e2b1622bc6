#include "base/file.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read_descriptor(struct arena *arena, int descriptor, size_t limit, struct bytes *contents,
                          struct error *err)
{
    struct buffer out = {.arena = arena};
    char chunk[64 * 1024];

    while (out.length <= limit) {
        ssize_t length = read(descriptor, chunk, sizeof chunk);

        if (length == 0)
            break;
        if (length > 0)
            buffer_add(&out, chunk, (size_t)length);
        else if (errno != EINTR)
            return fail(err, "cannot read: %s", strerror(errno));
    }
    *contents = buffer_bytes(&out);
    return true;
}

bool file_read_up_to(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
                     struct error *err)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0)
        return fail(err, "%s: cannot read: %s", path, strerror(errno));

    bool done = file_read_descriptor(arena, descriptor, limit, contents, err);

    close(descriptor);
    return done || fail_in(err, "%s", path);
}

bool file_read(struct arena *arena, const char *path, struct bytes *contents, struct error *err)
{
    if (!file_read_up_to(arena, path, FILE_LIMIT, contents, err))
        return false;
    if (contents->length > FILE_LIMIT)
        return fail(err, "%s: larger than the limit of %d MiB", path, FILE_LIMIT / 1024 / 1024);
    return true;
}

const char *file_read_text(struct arena *arena, const char *path, struct error *err)
{
    struct bytes contents;

    return file_read(arena, path, &contents, err) ? text_decode(arena, contents) : NULL;
}

bool file_write_descriptor(int descriptor, struct bytes contents, struct error *err)
{
    for (size_t done = 0; done < contents.length;) {
        ssize_t length = write(descriptor, contents.data + done, contents.length - done);

        if (length >= 0)
            done += (size_t)length;
        else if (errno != EINTR)
            return fail(err, "cannot write: %s", strerror(errno));
    }
    return true;
}

bool file_write(const char *path, struct bytes contents, struct error *err)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

    if (descriptor < 0)
        return fail(err, "%s: cannot write: %s", path, strerror(errno));

    bool done = file_write_descriptor(descriptor, contents, err);

    if (done && fsync(descriptor) != 0 && errno != EINVAL)
        done = fail(err, "cannot write: %s", strerror(errno));
    close(descriptor);
    return done || fail_in(err, "%s", path);
}

bool folder_make(const char *path, struct error *err)
{
    const char *parent = path_folder(err->arena, path);

    if (folder_exists(path))
        return true;
    if (!text_equal(parent, path) && !folder_make(parent, err))
        return false;
    if (mkdir(path, 0700) != 0 && (errno != EEXIST || !folder_exists(path)))
        return fail(err, "%s: cannot make this folder: %s", path, strerror(errno));
    return true;
}

bool file_exists(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0;
}

bool file_is_plain(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folder_exists(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_is_inside(struct arena *arena, const char *folder, const char *path)
{
    char *top = realpath(folder, NULL);
    char *real = realpath(path, NULL);
    bool inside =
        top && real && (text_equal(real, top) || text_starts(real, path_join(arena, top, "")));

    free(top);
    free(real);
    return inside;
}

const char *path_join(struct arena *arena, const char *folder, const char *path)
{
    if (*path == '/' || text_equal(folder, "."))
        return path;
    return arena_printf(arena, "%s%s%s", folder, text_ends(folder, "/") ? "" : "/", path);
}

const char *path_folder(struct arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');

    if (!slash)
        return ".";
    return slash == path ? "/" : arena_copy(arena, path, (size_t)(slash - path));
}

struct bytes files_pack(struct arena *arena, file_list files)
{
    struct buffer out = {.arena = arena};

    EACH (file, files) {
        buffer_add(&out, file.name, strlen(file.name) + 1);
        buffer_printf(&out, "%zu", file.bytes.length);
        buffer_add_char(&out, '\0');
        buffer_add(&out, file.bytes.data, file.bytes.length);
    }
    return buffer_bytes(&out);
}

/* Steps over a text and its NUL. NULL if there is none. */
static const char *take_text(struct bytes *rest)
{
    const char *text = rest->data;
    const char *end = rest->length ? memchr(text, '\0', rest->length) : NULL;

    if (!end)
        return NULL;
    *rest = (struct bytes){end + 1, rest->length - (size_t)(end + 1 - text)};
    return text;
}

bool files_unpack(struct arena *arena, struct bytes packed, file_list *files)
{
    file_list found = {0};

    *files = found;
    while (packed.length) {
        const char *name = take_text(&packed);
        const char *digits = take_text(&packed);
        int length;

        if (!name || !digits || !text_to_int(digits, 0, (int)MIN(packed.length, INT_MAX), &length))
            return false;

        struct bytes bytes = {arena_copy(arena, packed.data, (size_t)length), (size_t)length};

        list_add(arena, &found, (struct named_file){arena_strdup(arena, name), bytes});
        packed = (struct bytes){packed.data + length, packed.length - bytes.length};
    }
    *files = found;
    return true;
}
