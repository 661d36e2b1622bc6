/* Putting a file in place so that a crash leaves all of it or none. */
#ifndef BASE_DURABLE_H
#define BASE_DURABLE_H

#include "base/buffer.h"
#include "base/error.h"

/* Writes `draft`, renames it to `path`, and waits until both are on the disk. */
bool durable_write(const char *draft, const char *path, struct bytes contents, struct error *err);

/* The same for a draft that is written already. It is removed if it cannot be put in place. */
bool durable_place(const char *draft, const char *path, struct error *err);

#endif
