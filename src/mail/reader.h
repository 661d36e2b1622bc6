/*
 * Reads a received mail: who it says it is from, whether a person wrote it, and that person's own
 * words, without quotes or signature. Every text is valid UTF-8 with no NUL, and no header's value
 * holds a control character.
 */
#ifndef MAIL_READER_H
#define MAIL_READER_H

#include "base/buffer.h"
#include "base/error.h"
#include "base/file.h"
#include "base/list.h"

enum {
    MAIL_LIMIT_BYTES = 25 * 1000 * 1000,
    MAIL_LIMIT_PARTS = 200,
    MAIL_LIMIT_DEPTH = 20,
    MAIL_LIMIT_LINES = 20000,           /* of the sender's own, blank ones aside */
    MAIL_LIMIT_ALL_LINES = 100000,      /* of text, with the quoted and the blank */
    MAIL_LIMIT_OWN_BYTES = 1000 * 1000, /* of the sender's own words */
    MAIL_LIMIT_FIELDS = 1000,           /* in one header */
    MAIL_LIMIT_FIELD_BYTES = 64000,
    MAIL_LIMIT_HTML_TAGS = 200000,
    MAIL_LIMIT_HTML_DEPTH = 1000,
};

enum mail_kind { MAIL_HUMAN, MAIL_AUTO_REPLY, MAIL_BOUNCE, MAIL_DELAY, MAIL_REPORT };

/* "human", "auto-reply", "bounce", "delay" and "report". */
extern const char *const mail_kind_names[];

/*
 * Message ids are without their angle brackets. Addresses are bare and in lower case. Files are
 * named without any folder, and none is taken from within an enclosed mail.
 */
struct mail {
    enum mail_kind kind;
    const char *from;         /* "" unless there is exactly one usable address */
    const char *subject;      /* or "" */
    const char *id;           /* or "" */
    const char *text;         /* the sender's own words, with LF line ends */
    const char *typed;        /* `text` without what attached text files added to it */
    file_list files;          /* each part with a file name, byte for byte */
    text_list answers;        /* In-Reply-To, then References from the newest back */
    text_list recipients;     /* To, Cc and the delivery headers */
    text_list authentication; /* each Authentication-Results header, topmost first */
    text_list returned;       /* of a bounce: every message id that it names */
    bool permanent;           /* of a bounce: the address itself is at fault, for good */
    bool forwarded;           /* it passes another mail on, rather than answering it */
};

/* Fails if the mail is empty or past a limit; what its header says is then a best effort. */
bool mail_read(struct arena *arena, struct bytes raw, struct mail *mail, struct error *err);

enum mail_reading {
    MAIL_READ,
    MAIL_UNREADABLE, /* the mail's fault: `from`, `id`, `subject` and `kind` are a best effort */
    MAIL_TRY_LATER,  /* the machine's fault, such as no process to spare */
};

/* The same in a child process, under limits on memory and time, so that no mail can stop us. */
enum mail_reading mail_read_apart(struct arena *arena, struct bytes raw, struct mail *mail,
                                  struct error *err);

/*
 * Whether the topmost Authentication-Results header that `authority` wrote vouches for the From
 * address: DMARC passed or, where it gave no verdict, DKIM or SPF passed for that address's domain.
 * If not, the error says why. Microsoft 365 signs no name to its header: call it "microsoft".
 */
bool mail_is_vouched_for(const struct mail *mail, const char *authority, struct error *err);

#endif
