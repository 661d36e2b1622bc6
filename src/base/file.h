/* Whole files and their paths. Every error names the path. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

enum { FILE_LIMIT = 256 * 1024 * 1024 };

/* Refuses more than FILE_LIMIT bytes. */
bool file_read(struct arena *arena, const char *path, struct bytes *contents, struct error *err);

/* Stops once it has more than `limit` bytes, and leaves it to the caller to refuse them. */
bool file_read_up_to(struct arena *arena, const char *path, size_t limit, struct bytes *contents,
                     struct error *err);

/* As file_read, in UTF-8 by text_decode. */
const char *file_read_text(struct arena *arena, const char *path, struct error *err);

/* Reads to the end, but stops once it has more than `limit` bytes. The error names no path. */
bool file_read_descriptor(struct arena *arena, int descriptor, size_t limit, struct bytes *contents,
                          struct error *err);
bool file_write_descriptor(int descriptor, struct bytes contents, struct error *err);

/* Replaces or makes a file that only its owner may read, and waits until it is on the disk. */
bool file_write(const char *path, struct bytes contents, struct error *err);

/* Makes a folder that only its owner may enter, and its parents. It may exist already. */
bool folder_make(const char *path, struct error *err);

bool file_exists(const char *path);
bool file_is_plain(const char *path); /* no folder, pipe or device */
bool folder_exists(const char *path);

/* Whether both exist, and the path is the folder or lies below it once links are followed. */
bool path_is_inside(struct arena *arena, const char *folder, const char *path);

/* `path` itself if it is absolute. */
const char *path_join(struct arena *arena, const char *folder, const char *path) NEVER_NULL;
const char *path_folder(struct arena *arena, const char *path) NEVER_NULL;

/* A file held in memory, such as one attached to a mail. */
struct named_file {
    const char *name;
    struct bytes bytes;
};

typedef LIST(struct named_file) file_list;

/* One blob: for each file its name, a NUL, its length in decimal, a NUL and its bytes. */
struct bytes files_pack(struct arena *arena, file_list files);

/* The files are copies. False, and no files, if the blob is not in that form. */
bool files_unpack(struct arena *arena, struct bytes packed, file_list *files);

#endif
