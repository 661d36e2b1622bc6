/*
 * Writes a mail for one recipient: CRLF, seven bits, no line over 998 bytes, and whatever the
 * subject, names and bodies hold stays text. The same letter always gives the same bytes.
 */
#ifndef MAIL_COMPOSE_H
#define MAIL_COMPOSE_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/list.h"

#include <time.h>

struct attachment {
    const char *name;
    const char *type; /* such as "application/json" */
    struct bytes contents;
};

typedef LIST(struct attachment) attachment_list;

/* Message ids are without their angle brackets. What is optional may be NULL. */
struct letter {
    const char *from;
    const char *from_name; /* optional */
    const char *reply_to;  /* optional */
    const char *to;
    const char *subject;
    const char *id;
    const char *answers; /* optional: the id of the mail that this answers; left out if unfit */
    const char *list_id; /* optional */
    time_t date;
    const char *text;
    const char *html;         /* optional: the same again */
    attachment_list pictures; /* which the HTML shows by letter_picture_url */
    attachment_list attachments;
};

/* `name` has only letters, digits, dots and hyphens. */
const char *letter_picture_url(struct arena *arena, const char *name);

/* A mailto: URL (RFC 6068) for a mail that is ready to send; and the same with more of a body. */
const char *letter_link(struct arena *arena, const char *to, const char *subject, const char *body);
const char *letter_link_more(struct arena *arena, const char *link, const char *body);

/* How many bytes a text or HTML takes in a mail. */
size_t letter_text_size(const char *text);

struct bytes letter_compose(struct arena *arena, const struct letter *letter);

#endif
