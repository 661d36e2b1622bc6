/* Reading a mail from top to bottom: its parts, its header, who or what wrote it, and its words. */
#include "mail/read/read.h"

#include "base/text.h"
#include "mail/read/addresses.h"
#include "mail/read/body.h"
#include "mail/read/encoding.h"
#include "mail/read/mime.h"
#include "mail/read/phrases.h"
#include "mail/read/robots.h"

#include <string.h>

enum { GLANCE_BYTES = 1000 * 1000, MEGABYTE = 1000 * 1000 };

const char *const mail_kind_names[] = {
    [MAIL_HUMAN] = "human", [MAIL_AUTO_REPLY] = "auto-reply", [MAIL_BOUNCE] = "bounce",
    [MAIL_DELAY] = "delay", [MAIL_REPORT] = "report",
};

static const char *const recipient_fields[] = {
    "to", "cc", "delivered-to", "x-original-to", "envelope-to", "x-envelope-to", "x-delivered-to"};

/* What stands before the colon in the subject of a forward. */
static const char *const forward_tags[] = {"fwd",  "fw",   "[fwd", "wg", "tr", "rv",
                                           "enc",  "i",    "vb",   "vl", "pd", "doorst",
                                           "转发", "轉寄", "転送", NULL};

static const char *sole_author(const struct header *header)
{
    text_list fields = header_all(header, "from");
    text_list authors = addresses_in(header->arena, fields.count == 1 ? fields.at[0] : "");

    EACH (author, authors)
        if (!text_equal(author, authors.at[0]))
            return "";
    return authors.count ? authors.at[0] : "";
}

static text_list answered_ids(const struct header *header)
{
    struct arena *arena = header->arena;
    text_list ids = message_ids_in(arena, header_get(header, "in-reply-to"));
    text_list references = message_ids_in(arena, header_get(header, "references"));

    for (int i = references.count - 1; i >= 0; i--)
        if (!ids.count || !text_equal(references.at[i], ids.at[0]))
            list_add(arena, &ids, references.at[i]);
    return ids;
}

static bool says_forward(const struct header *header, const char *subject)
{
    const char *colon = strchr(subject, ':');
    const char *tag = arena_copy(header->arena, subject, colon ? (size_t)(colon - subject) : 0);

    return header_has(header, "x-forwarded-message-id") ||
           phrase_is(text_fold(header->arena, tag), forward_tags);
}

static void read_header(struct arena *arena, const struct mime_part *root, struct mail *mail)
{
    const struct header *header = &root->header;
    text_list ids = message_ids_in(arena, header_get(header, "message-id"));

    *mail = (struct mail){
        .from = sole_author(header),
        .subject = encoding_undo_words(arena, header_get(header, "subject")),
        .id = ids.count ? ids.at[0] : "",
        .text = "",
        .typed = "",
        .answers = answered_ids(header),
        .authentication = header_all(header, "authentication-results"),
    };
    for (int i = 0; i < COUNT_OF(recipient_fields); i++)
        EACH (value, header_all(header, recipient_fields[i]))
            EACH (address, addresses_in(arena, value))
                list_add(arena, &mail->recipients, address);
    mail->forwarded = says_forward(header, mail->subject);
    robots_judge(arena, root, mail);
}

void mail_glance(struct arena *arena, struct bytes raw, struct mail *mail)
{
    struct error ignored = {.arena = arena};
    struct bytes start = {raw.length ? raw.data : "", MIN(raw.length, GLANCE_BYTES)};
    struct mime_part root = {0};

    (void)header_read(arena, &start, &root.header, &ignored);
    root.type = header_word(&root.header, "content-type");
    read_header(arena, &root, mail);
}

static bool has_fit_size(struct bytes raw, struct error *err)
{
    if (raw.length > MAIL_LIMIT_BYTES)
        return fail(err, "the mail is larger than the limit of %d MB", MAIL_LIMIT_BYTES / MEGABYTE);
    for (size_t at = 0; at < raw.length; at++)
        if ((unsigned char)raw.data[at] > ' ')
            return true;
    return fail(err, "the mail is empty");
}

bool mail_read(struct arena *arena, struct bytes raw, struct mail *mail, struct error *err)
{
    struct mime_part root;

    if (!has_fit_size(raw, err) || !mime_read(arena, raw, &root, err)) {
        mail_glance(arena, raw, mail);
        return false;
    }
    read_header(arena, &root, mail);
    if (!body_read(arena, &root, mail, err))
        return false;
    mime_add_files(&root, &mail->files);
    return true;
}
