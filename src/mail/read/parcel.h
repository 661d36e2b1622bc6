/* A reading as bytes, for the pipe from the child: texts that each end in NUL, then the files. */
#ifndef MAIL_READ_PARCEL_H
#define MAIL_READ_PARCEL_H

#include "mail/reader.h"

/* `refusal` is why the mail could not be read, or "". */
struct bytes parcel_pack(struct arena *arena, const struct mail *mail, const char *refusal);

/* False if the parcel is cut short or damaged. The texts point into it. */
bool parcel_unpack(struct arena *arena, struct bytes parcel, struct mail *mail,
                   const char **refusal);

#endif
