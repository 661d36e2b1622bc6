/* An archive's chronicle. It lifts the fog, so before the end it is for the operator alone. */
#ifndef HOST_ARCHIVE_ANNALS_H
#define HOST_ARCHIVE_ANNALS_H

#include "host/archive/archive.h"

/* The page, in the error's arena. `side` names one that must be followed, or is NULL. */
const char *annals_write(struct archive *archive, const struct templates *templates,
                         const char *side, struct error *err);

#endif
