/* The backups that the daemon makes. Their names hold their times, so nothing else records them. */
#ifndef HOST_BACKUPS_H
#define HOST_BACKUPS_H

#include "host/host.h"

/* The path of the one nearest to now, or NULL. */
const char *backups_latest(struct job *job);

/* Makes one if it is time to, and only then removes those beyond the number to be kept. */
bool backups_attend(struct job *job);

/* "20260301T200000Z", for a file's name. */
const char *backups_stamp(struct arena *arena, time_t when);

#endif
