#include "base/zip_stream.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 15 + 16,
    MEMORY_LEVEL = 8,
    CHUNK = 32 * 1024,

    /* Our own text shrinks about twentyfold, and a map of one terrain far more. */
    MOST_SWELLING = 200,
    FREE_SWELLING = 64 * 1024 * 1024,
};

struct zipper {
    z_stream stream;
};

static void release_zipper(void *zipper)
{
    deflateEnd(&((struct zipper *)zipper)->stream);
}

struct zipper *zipper_new(struct arena *arena)
{
    struct zipper *zipper = NEW(arena, struct zipper);

    if (deflateInit2(&zipper->stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        must_have(NULL);
    arena_adopt(arena, zipper, release_zipper);
    return zipper;
}

void zipper_add(struct zipper *zipper, struct bytes plain, bool last, struct buffer *out)
{
    z_stream *stream = &zipper->stream;
    unsigned char chunk[CHUNK];

    stream->next_in = (const unsigned char *)plain.data;
    stream->avail_in = (uInt)plain.length;
    do {
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        deflate(stream, last ? Z_FINISH : Z_NO_FLUSH);
        buffer_add(out, chunk, sizeof chunk - stream->avail_out);
    } while (!stream->avail_out);
    stream->next_out = NULL;
}

struct unzipper {
    FILE *file;
    z_stream stream;
    bool zipped;
    bool midway; /* through a gzip member */
    uint64_t read;
    uint64_t made;
    struct bytes ready;
    struct buffer line;
    char packed[CHUNK];
    char plain[CHUNK];
};

static void release_unzipper(void *self)
{
    struct unzipper *unzipper = self;

    inflateEnd(&unzipper->stream);
    (void)fclose(unzipper->file);
}

struct unzipper *unzipper_open(struct arena *arena, const char *path, struct error *err)
{
    struct unzipper *unzipper = NEW(arena, struct unzipper);

    unzipper->file = fopen(path, "rbe");
    if (!unzipper->file)
        return fail_null(err, "cannot read: %s", strerror(errno));
    if (inflateInit2(&unzipper->stream, GZIP_WINDOW) != Z_OK)
        must_have(NULL);
    unzipper->line.arena = arena;
    arena_adopt(arena, unzipper, release_unzipper);
    return unzipper;
}

bool unzipper_rewind(struct unzipper *unzipper, struct error *err)
{
    unzipper->read = unzipper->made = unzipper->ready.length = unzipper->stream.avail_in = 0;
    unzipper->midway = false;
    return fseek(unzipper->file, 0, SEEK_SET) == 0 ||
           fail(err, "it must be read twice, so save it as a file: %s", strerror(errno));
}

static bool read_chunk(struct unzipper *unzipper, struct error *err)
{
    size_t length = fread(unzipper->packed, 1, CHUNK, unzipper->file);

    if (ferror(unzipper->file))
        return fail(err, "cannot read: %s", strerror(errno));
    if (!unzipper->read)
        unzipper->zipped = length > 1 && memcmp(unzipper->packed, "\x1f\x8b", 2) == 0;
    unzipper->read += length;
    unzipper->stream.next_in = (const unsigned char *)unzipper->packed;
    unzipper->stream.avail_in = (uInt)length;
    return true;
}

static bool inflate_chunk(struct unzipper *unzipper, struct error *err)
{
    z_stream *stream = &unzipper->stream;

    if (!unzipper->midway)
        inflateReset(stream);
    stream->next_out = (unsigned char *)unzipper->plain;
    stream->avail_out = CHUNK;

    int status = inflate(stream, Z_NO_FLUSH);

    if (status == Z_BUF_ERROR)
        return fail(err, "the file is cut short; fetch it again");
    if (status != Z_OK && status != Z_STREAM_END)
        return fail(err, "the compressed data is damaged; fetch the file again");
    unzipper->midway = status == Z_OK;
    unzipper->ready = (struct bytes){unzipper->plain, CHUNK - stream->avail_out};
    unzipper->made += unzipper->ready.length;
    return unzipper->made <= FREE_SWELLING + MOST_SWELLING * unzipper->read ||
           fail(err, "it unpacks to over %d times its size; gunzip it first if you trust it",
                MOST_SWELLING);
}

/* Leaves nothing ready only at the end of the file. */
static bool refill(struct unzipper *unzipper, struct error *err)
{
    z_stream *stream = &unzipper->stream;

    while (!unzipper->ready.length) {
        if (!stream->avail_in && !read_chunk(unzipper, err))
            return false;
        if (!stream->avail_in && !unzipper->midway)
            return true;
        if (!unzipper->zipped) {
            unzipper->ready = (struct bytes){unzipper->packed, stream->avail_in};
            stream->avail_in = 0;
        } else if (!inflate_chunk(unzipper, err)) {
            return false;
        }
    }
    return true;
}

bool unzipper_line(struct unzipper *unzipper, size_t limit, struct bytes *line, struct error *err)
{
    struct bytes *ready = &unzipper->ready;
    struct buffer *out = &unzipper->line;
    const char *end = NULL;

    buffer_cut(out, 0);
    while (!end) {
        if (!refill(unzipper, err))
            return false;
        if (!ready->length)
            break;
        end = memchr(ready->data, '\n', ready->length);

        size_t length = end ? (size_t)(end - ready->data) : ready->length;

        if (out->length + length > limit)
            return fail(err, "a line is longer than the limit of %zu MiB", limit / 1024 / 1024);
        buffer_add(out, ready->data, length);
        length += end != NULL;
        *ready = (struct bytes){ready->data + length, ready->length - length};
    }
    if (out->length && out->data[out->length - 1] == '\r')
        buffer_cut(out, out->length - 1);
    *line = end || out->length ? buffer_bytes(out) : (struct bytes){0};
    return true;
}
