#include "base/zip.h"

#include "base/file.h"

#define ZLIB_CONST
#include <zlib.h>

#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>
#include <stdlib.h>
#endif

enum { GZIP_WINDOW = 15 + 16, MEMORY_LEVEL = 8 };

static int pump(z_stream *stream, int (*step)(z_streamp, int), int flush, struct bytes input,
                struct buffer *out)
{
    unsigned char chunk[32 * 1024];
    int status = Z_OK;

    stream->next_in = (const unsigned char *)input.data;
    stream->avail_in = (uInt)input.length;
    while (status == Z_OK && out->length <= FILE_LIMIT) {
        stream->next_out = chunk;
        stream->avail_out = sizeof chunk;
        status = step(stream, flush);
        buffer_add(out, chunk, sizeof chunk - stream->avail_out);
    }
    stream->next_out = NULL;
    return status;
}

#ifdef HAVE_LIBDEFLATE
struct bytes zip_pack(struct arena *arena, struct bytes plain)
{
    struct libdeflate_compressor *compressor = must_have(libdeflate_alloc_compressor(Z_BEST_SPEED));
    size_t room = libdeflate_gzip_compress_bound(compressor, plain.length);
    char *packed = must_have(malloc(room));
    size_t length = libdeflate_gzip_compress(compressor, plain.data, plain.length, packed, room);
    struct bytes kept = {arena_copy(arena, packed, length), length};

    free(packed);
    libdeflate_free_compressor(compressor);
    return kept;
}
#else
struct bytes zip_pack(struct arena *arena, struct bytes plain)
{
    struct buffer out = {.arena = arena};
    z_stream stream = {0};

    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, GZIP_WINDOW, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK ||
        pump(&stream, deflate, Z_FINISH, plain, &out) != Z_STREAM_END)
        must_have(NULL);
    deflateEnd(&stream);
    return buffer_bytes(&out);
}
#endif

bool zip_unpack(struct arena *arena, struct bytes packed, struct bytes *plain, struct error *err)
{
    struct buffer out = {.arena = arena};
    z_stream stream = {0};

    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        must_have(NULL);

    int status = pump(&stream, inflate, Z_NO_FLUSH, packed, &out);

    inflateEnd(&stream);
    *plain = buffer_bytes(&out);
    return (status == Z_STREAM_END && !stream.avail_in) ||
           fail(err, "compressed data is damaged or too large");
}
