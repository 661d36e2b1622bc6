#include "mail/read/bounce.h"

#include "base/text.h"
#include "mail/read/addresses.h"
#include "mail/read/encoding.h"
#include "mail/read/phrases.h"

#include <string.h>
#include <strings.h>

enum { NOTICE_BYTES = 64000 }; /* read of each part: the cause and the returned header come first */

static const char *const delay_subjects[] = {"warning",
                                             "delayed",
                                             "delay",
                                             "delivery delayed",
                                             "delivery status notification (delay)",
                                             "delivery status notification delayed",
                                             "delivery status notification warning",
                                             NULL};

static const char *const delay_words[] = {"this is a warning",
                                          "this is just a warning",
                                          "warning message only",
                                          "has been delayed",
                                          "has not yet been delivered",
                                          "will be retried",
                                          "will keep trying",
                                          "will retry",
                                          "will continue to try",
                                          "do not need to resend",
                                          NULL};

static const char *const address_words[] = {
    "user unknown",       "unknown user",      "no such user",
    "no such recipient",  "no such mailbox",   "unknown recipient",
    "recipient unknown",  "invalid recipient", "recipient not found",
    "user not found",     "address not found", "does not exist",
    "doesnt have a",      "no mailbox",        "unrouteable address",
    "unroutable address", "host unknown",      "host not found",
    "domain not found",   "name not found",    NULL};

static const char *const other_words[] = {
    "quota",  "full",  "spam", "blocked", "blacklisted", "policy",   "too large", "too big",
    "sender", "virus", "spf",  "dmarc",   "relay",       "relaying", "denied",    NULL};

/* Enhanced status codes (RFC 3463), by how they begin. Others are too vague to tell. */
static const struct {
    const char *code;
    bool address_at_fault;
} codes[] = {
    {"5.1.7", false}, {"5.1.8", false}, {"5.1.1", true}, {"5.1.2", true}, {"5.1.3", true},
    {"5.1.6", true},  {"5.2.1", true},  {"5.4.1", true}, {"5.4.4", true}, {"5.2.2", false},
    {"5.2.3", false}, {"5.3.4", false}, {"5.6.", false}, {"5.7.", false}, {"4.", false},
};

const struct mime_part *bounce_status_part(const struct mime_part *root)
{
    const struct mime_part *part = mime_find(root, "message/delivery-status");

    return part ? part : mime_find(root, "message/global-delivery-status");
}

static text_list lines_of(struct arena *arena, const struct mime_part *part)
{
    struct bytes contents = part ? mime_contents(part) : bytes_of("");

    contents.length = MIN(contents.length, NOTICE_BYTES);
    return text_lines(arena, part ? mime_text(part, contents) : "");
}

/* What follows `label`, which is in lower case, if the line begins with it; or NULL. */
static const char *after_label(const char *line, const char *label)
{
    line += strspn(line, " \t>");
    return strncasecmp(line, label, strlen(label)) == 0 ? line + strlen(label) : NULL;
}

/* The server's own words, without the mail that it returns. */
static const char *explanation(struct arena *arena, text_list lines)
{
    static const char *const header_starts[] = {
        "received:", "return-path:", "message-id:", "mime-version:", "dkim-signature:"};

    for (int i = 0; i < lines.count; i++)
        for (int k = 0; k < COUNT_OF(header_starts); k++)
            if (after_label(lines.at[i], header_starts[k]))
                lines.count = i;
    return text_join(arena, lines, "\n");
}

static bool has_action(struct arena *arena, text_list lines, const char *action)
{
    EACH (line, lines) {
        const char *value = after_label(line, "action:");

        if (value && text_starts(text_fold(arena, value), action))
            return true;
    }
    return false;
}

static enum mail_kind kind_of(struct arena *arena, text_list status, const char *subject,
                              const char *words)
{
    static const struct {
        const char *action;
        enum mail_kind kind;
    } actions[] = {{"fail", MAIL_BOUNCE},
                   {"delayed", MAIL_DELAY},
                   {"deliver", MAIL_REPORT},
                   {"relayed", MAIL_REPORT},
                   {"expanded", MAIL_REPORT}};

    for (int i = 0; i < COUNT_OF(actions); i++)
        if (has_action(arena, status, actions[i].action))
            return actions[i].kind;
    return phrase_starts(text_fold(arena, subject), delay_subjects) ||
                   phrase_within(text_fold(arena, words), delay_words)
               ? MAIL_DELAY
               : MAIL_BOUNCE;
}

/* Whether a code such as 5.1.1 stands at `at`, as opposed to a piece of an IP address. */
static bool is_code(const char *text, const char *at)
{
    static const char numeric[] = "0123456789.";
    size_t length = strspn(at, numeric);
    int stops = 0;

    if (at > text && strchr(numeric, at[-1]))
        return false;
    for (size_t i = 0; i + 1 < length; i++)
        stops += at[i] == '.';
    return stops == 2;
}

static bool blames_address(struct arena *arena, const char *words)
{
    for (const char *at = words; (at = strpbrk(at, "45")); at++)
        for (int i = 0; i < COUNT_OF(codes); i++)
            if (text_starts(at, codes[i].code) && is_code(words, at))
                return codes[i].address_at_fault;

    const char *key = text_fold(arena, words);

    /* 550 is "mailbox unavailable", unless the server says that it means something else. */
    return phrase_within(key, address_words) ||
           ((strstr(key, " 550 ") || strstr(key, " 550-")) && !phrase_within(key, other_words));
}

static void add_ids(struct arena *arena, text_list *ids, const char *value)
{
    EACH (id, message_ids_in(arena, text_on_one_line(arena, value)))
        list_add(arena, ids, id);
}

static void add_named_ids(struct arena *arena, const struct mime_part *part, text_list *ids)
{
    if (text_starts(part->type, "text/") || text_starts(part->type, "message/") ||
        mime_is_multipart(part)) {
        text_list lines = lines_of(arena, part);

        for (int i = 0; i < lines.count; i++) {
            const char *value = after_label(lines.at[i], "message-id:");
            bool folded = value && !value[strspn(value, " \t")] && i + 1 < lines.count;

            if (value)
                add_ids(arena, ids, folded ? lines.at[i + 1] : value);
        }
    }
    EACH (child, part->children) {
        add_ids(arena, ids, header_get(&child->header, "message-id"));
        add_named_ids(arena, child, ids);
    }
}

void bounce_read(struct arena *arena, const struct mime_part *root, struct mail *mail)
{
    text_list status = lines_of(arena, bounce_status_part(root));
    const char *words = explanation(arena, lines_of(arena, mime_find(root, "text/plain")));

    /* Some servers put the status into the text. */
    mail->kind =
        kind_of(arena, status.count ? status : text_lines(arena, words), mail->subject, words);
    mail->permanent =
        mail->kind == MAIL_BOUNCE &&
        blames_address(arena, arena_printf(arena, "%s\n%s", text_join(arena, status, "\n"), words));
    add_named_ids(arena, root, &mail->returned);
    EACH (id, mail->answers)
        list_add(arena, &mail->returned, id);
}
