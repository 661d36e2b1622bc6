/* Whole copies of a store. They go by its path, so that one which will not open can be replaced. */
#ifndef STORE_BACKUP_H
#define STORE_BACKUP_H

#include "base/error.h"

/*
 * A consistent copy, which may be made while others write. It takes its name only when it is whole,
 * checked and on the disk. Its campaigns are paused, since the original may go on to run turns.
 */
bool backup_make(const char *path, const char *copy, struct error *err);

/* These take a store's log with it. Neither minds if there is no store. */
bool backup_move(const char *path, const char *to, struct error *err);
void backup_remove(struct arena *arena, const char *path);

#endif
