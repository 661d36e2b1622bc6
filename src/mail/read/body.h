/*
 * Gathers the sender's own words from a mail's parts: the inline text in order, and then attached
 * text files. Enclosed mails are someone else's words, and so are the files of a forward.
 */
#ifndef MAIL_READ_BODY_H
#define MAIL_READ_BODY_H

#include "mail/read/mime.h"
#include "mail/reader.h"

/* Fills `text` and `typed`, and sets `forwarded` if the body shows it. Fails only past a limit. */
bool body_read(struct arena *arena, const struct mime_part *root, struct mail *mail,
               struct error *err);

#endif
