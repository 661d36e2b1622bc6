/* Whole copies of a store. They go by its path, so that one which will not open can be replaced. */
#ifndef STORE_BACKUP_H
#define STORE_BACKUP_H

#include "base/error.h"

/*
 * A consistent copy, which may be made while others write, but not of a damaged store. It takes its
 * name only when it is whole and on the disk. Its campaigns are paused, since the original may go
 * on to run turns.
 */
bool backup_make(const char *path, const char *copy, struct error *err);

/* Whatever store is at `path` is kept, with its log, as `aside`. */
bool backup_put_in_place(const char *copy, const char *path, const char *aside, struct error *err);

/* With its log. It need not exist. */
void backup_remove(struct arena *arena, const char *path);

#endif
