/* gzip a piece at a time, for what may be too large to hold. Both end with their arena. */
#ifndef BASE_ZIP_STREAM_H
#define BASE_ZIP_STREAM_H

#include "base/buffer.h"
#include "base/error.h"

struct zipper;

struct zipper *zipper_new(struct arena *arena) NEVER_NULL;

/* Adds to `out` what is ready, and after the `last` piece all the rest. */
void zipper_add(struct zipper *zipper, struct bytes plain, bool last, struct buffer *out);

/* The lines of a file, whether it is zipped or not. No error names the path. */
struct unzipper;

struct unzipper *unzipper_open(struct arena *arena, const char *path, struct error *err);
bool unzipper_rewind(struct unzipper *unzipper, struct error *err);

/*
 * The next line without its LF or CRLF, good until the next call; it has no data at the end of the
 * file. Refuses a line over `limit` bytes, and a file that swells as only one made for it does.
 */
bool unzipper_line(struct unzipper *unzipper, size_t limit, struct bytes *line, struct error *err);

#endif
