/*
 * Cuts a mail into its tree of parts, in one pass that stops at the first limit passed. libetpan's
 * own parser cannot be shown a mail until its parts have been counted, and takes a multipart whose
 * header it dislikes for plain text, quotes and all.
 */
#ifndef MAIL_READ_MIME_H
#define MAIL_READ_MIME_H

#include "base/file.h"
#include "mail/read/header.h"

struct mime_part {
    struct header header;
    const char *type;                  /* in lower case, such as "text/plain" */
    struct bytes body;                 /* still encoded; empty if it has children */
    struct bytes enclosed;             /* the mail that is its one child, as it came */
    LIST(struct mime_part *) children; /* a multipart's parts, or the one mail that it encloses */
};

/* Fails only past a limit. */
bool mime_read(struct arena *arena, struct bytes raw, struct mime_part *mail, struct error *err);

bool mime_is_multipart(const struct mime_part *part);
bool mime_is_enclosed_mail(const struct mime_part *part);

/* The first part of this type, or NULL. Enclosed mails are not searched. */
const struct mime_part *mime_find(const struct mime_part *part, const char *type);

/* In lower case, or "". */
const char *mime_file_name(const struct mime_part *part) NEVER_NULL;

/* Adds a copy of each part that has a file name. Enclosed mails are not searched. */
void mime_add_files(const struct mime_part *part, file_list *files);

/* The body without its transfer encoding. */
struct bytes mime_contents(const struct mime_part *part);

/* Those contents as UTF-8. */
const char *mime_text(const struct mime_part *part, struct bytes contents) NEVER_NULL;

#endif
