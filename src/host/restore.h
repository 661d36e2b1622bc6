/* Putting a backup in the place of the store, which may be damaged or gone. */
#ifndef HOST_RESTORE_H
#define HOST_RESTORE_H

#include "host/host.h"

struct restoration {
    const char *replaced; /* where the store that was there is now, or NULL */
    int rescued;          /* mails that it held and had not answered */
    bool unread;          /* it could not all be read, and so may hold more */
};

/*
 * The campaigns are paused and their game masters told. Nothing is changed unless the backup is
 * sound and no daemon is running. If it is cut short, it can be run again.
 */
bool restore_backup(const char *folder, const char *backup, struct restoration *done,
                    struct error *err);

#endif
