#include "mail/compose.h"

#include "base/text.h"

#include <sodium.h>
#include <string.h>

enum {
    LONGEST_LINE = 998,        /* RFC 5322 */
    LONGEST_ENCODED_LINE = 76, /* RFC 2045 */
    BASE64_LINE_BYTES = LONGEST_ENCODED_LINE / 4 * 3,
    LONGEST_PLAIN_TEXT = 400, /* of a subject or a name, before it is encoded so that it can fold */
    LONGEST_PIECE = 54,       /* of encoded text on one line of a header */
    LONGEST_ID = 900,
    LONGEST_CHARACTER = 4,
};

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

/* Neither quoted-printable nor base64 can hold "=_", so a boundary need not be random. */
#define BOUNDARY_START "=_galloper_"

#define PICTURE_ID "%s@galloper.invalid"

static bool is_printable(char c)
{
    return c >= ' ' && c <= '~';
}

/* Whether a header can hold the text as it is, and no reader will try to decode it. */
static bool is_plain(const char *text)
{
    for (const char *c = text; *c; c++)
        if (!is_printable(*c))
            return false;
    return strlen(text) <= LONGEST_PLAIN_TEXT && !strstr(text, "=?");
}

/* How a header escapes bytes: RFC 2047 for subjects and names, RFC 2231 for file names. */
struct escaping {
    const char *kept;
    const char *space;
    char escape;
};

static const struct escaping word_escaping = {ALPHANUMERIC "!*+-/", "_", '='};
static const struct escaping parameter_escaping = {ALPHANUMERIC "-._", "%20", '%'};

static void add_escape(struct buffer *out, char escape, char byte)
{
    static const char digits[] = "0123456789ABCDEF";
    unsigned value = (unsigned char)byte;

    buffer_add(out, (char[]){escape, digits[value / 16], digits[value % 16]}, 3);
}

/* Pieces that each fit a line and hold whole characters. */
static text_list escaped_pieces(struct arena *arena, const char *text, const struct escaping *how)
{
    text_list pieces = {0};

    while (*text) {
        struct buffer piece = {.arena = arena};

        while (*text && piece.length + (size_t)3 * LONGEST_CHARACTER <= LONGEST_PIECE) {
            const char *byte = text;

            for (text_next(&text); byte < text; byte++) {
                if (*byte == ' ')
                    buffer_add_text(&piece, how->space);
                else if (strchr(how->kept, *byte))
                    buffer_add_char(&piece, *byte);
                else
                    add_escape(&piece, how->escape, *byte);
            }
        }
        list_add(arena, &pieces, buffer_text(&piece));
    }
    return pieces;
}

static void add_encoded_words(struct buffer *out, const char *text)
{
    text_list pieces = escaped_pieces(out->arena, text, &word_escaping);

    for (int i = 0; i < pieces.count; i++)
        buffer_printf(out, "%s=?utf-8?Q?%s?=", i ? "\r\n " : "", pieces.at[i]);
}

static void add_quoted(struct buffer *out, const char *text)
{
    buffer_add_char(out, '"');
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            buffer_add_char(out, '\\');
        buffer_add_char(out, *text);
    }
    buffer_add_char(out, '"');
}

/* Addresses, ids and types are the caller's to check, but even a bad one cannot end its header. */
static const char *as_token(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};

    for (; *text; text++)
        if (is_printable(*text) && !strchr(" <>,", *text))
            buffer_add_char(&out, *text);
    return buffer_text(&out);
}

static void add_address(struct buffer *out, const char *header, const char *name,
                        const char *address)
{
    name = text_on_one_line(out->arena, name ? name : "");
    address = as_token(out->arena, address);
    buffer_printf(out, "%s: ", header);
    if (!*name) {
        buffer_printf(out, "%s\r\n", address);
    } else if (is_plain(name)) {
        add_quoted(out, name);
        buffer_printf(out, " <%s>\r\n", address);
    } else {
        add_encoded_words(out, name);
        buffer_printf(out, "\r\n <%s>\r\n", address);
    }
}

static void add_subject(struct buffer *out, const char *subject)
{
    subject = text_on_one_line(out->arena, subject);
    buffer_add_text(out, "Subject: ");
    if (is_plain(subject))
        buffer_add_text(out, subject);
    else
        add_encoded_words(out, subject);
    buffer_add_text(out, "\r\n");
}

/* Not strftime, whose names follow the locale. */
static void add_date(struct buffer *out, time_t date)
{
    static const char *const days[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    static const char *const months[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                         "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    struct tm utc = {0};

    gmtime_r(&date, &utc);
    buffer_printf(out, "Date: %s, %02d %s %d %02d:%02d:%02d +0000\r\n", days[utc.tm_wday],
                  utc.tm_mday, months[utc.tm_mon], utc.tm_year + 1900, utc.tm_hour, utc.tm_min,
                  utc.tm_sec);
}

static bool is_fit_id(const char *id)
{
    static const char characters[] = ALPHANUMERIC "!#$%&'*+-/=?^_`{|}~.@[]:";
    const char *at = strchr(id, '@');

    return at && at != id && at[1] && !strchr(at + 1, '@') && !id[strspn(id, characters)] &&
           strlen(id) <= LONGEST_ID && !strstr(id, "=?");
}

static void add_headers(struct buffer *out, const struct letter *letter)
{
    add_date(out, letter->date);
    add_address(out, "From", letter->from_name, letter->from);
    if (letter->reply_to)
        add_address(out, "Reply-To", NULL, letter->reply_to);
    add_address(out, "To", NULL, letter->to);
    add_subject(out, letter->subject);
    buffer_printf(out, "Message-ID: <%s>\r\n", as_token(out->arena, letter->id));
    if (letter->answers && is_fit_id(letter->answers))
        buffer_printf(out, "In-Reply-To: <%s>\r\nReferences: <%s>\r\n", letter->answers,
                      letter->answers);
    if (letter->list_id)
        buffer_printf(out, "List-Id: <%s>\r\n", as_token(out->arena, letter->list_id));
    buffer_printf(out, "Auto-Submitted: %s\r\n",
                  letter->answers ? "auto-replied" : "auto-generated");
    buffer_add_text(out, "X-Auto-Response-Suppress: OOF, AutoReply, RN, NRN\r\n"
                         "MIME-Version: 1.0\r\n");
}

static bool fits_seven_bits(text_list lines)
{
    EACH (line, lines) {
        if (strlen(line) > LONGEST_LINE || strstr(line, BOUNDARY_START))
            return false;
        for (const char *c = line; *c; c++)
            if (!is_printable(*c) && *c != '\t')
                return false;
    }
    return true;
}

static void add_quoted_printable(struct buffer *out, const char *line)
{
    size_t start = out->length;

    for (; *line; line++) {
        bool kept = is_printable(*line) && *line != '=' && (*line != ' ' || line[1]);

        if (out->length - start + (kept ? 1 : 3) >= LONGEST_ENCODED_LINE) {
            buffer_add_text(out, "=\r\n");
            start = out->length;
        }
        if (kept)
            buffer_add_char(out, *line);
        else
            add_escape(out, '=', *line);
    }
}

static void add_text_part(struct buffer *out, const char *type, const char *text)
{
    text_list lines = text_lines(out->arena, text);
    bool plain = fits_seven_bits(lines);

    buffer_printf(out, "Content-Type: %s; charset=utf-8\r\nContent-Transfer-Encoding: %s\r\n\r\n",
                  type, plain ? "7bit" : "quoted-printable");
    EACH (line, lines) {
        if (plain)
            buffer_add_text(out, line);
        else
            add_quoted_printable(out, line);
        buffer_add_text(out, "\r\n");
    }
}

static void add_file_name(struct buffer *out, const char *name)
{
    name = text_on_one_line(out->arena, name);
    if (is_plain(name)) {
        buffer_add_text(out, "; filename=");
        add_quoted(out, name);
        return;
    }

    text_list pieces = escaped_pieces(out->arena, name, &parameter_escaping);

    for (int i = 0; i < pieces.count; i++)
        buffer_printf(out, ";\r\n filename*%d*=%s%s", i, i ? "" : "utf-8''", pieces.at[i]);
}

static void add_base64(struct buffer *out, struct bytes bytes)
{
    char line[LONGEST_ENCODED_LINE + 1];

    for (size_t done = 0; done < bytes.length; done += BASE64_LINE_BYTES) {
        sodium_bin2base64(line, sizeof line, (const unsigned char *)bytes.data + done,
                          MIN(bytes.length - done, (size_t)BASE64_LINE_BYTES),
                          sodium_base64_VARIANT_ORIGINAL);
        buffer_add_text(out, line);
        buffer_add_text(out, "\r\n");
    }
}

/* Either way a file arrives byte for byte. JSON is a quarter smaller as quoted-printable. */
static void add_attachment(struct buffer *out, const struct attachment *attachment, bool shown)
{
    const char *type = as_token(out->arena, attachment->type);
    bool needs_charset = text_starts(type, "text/") && !strchr(type, ';');
    struct bytes contents = attachment->contents;
    bool quoted = text_equal(type, "application/json") && contents.length &&
                  !memchr(contents.data, 0, contents.length);

    buffer_printf(out, "Content-Type: %s%s\r\n", type, needs_charset ? "; charset=utf-8" : "");
    if (shown)
        buffer_printf(out, "Content-ID: <" PICTURE_ID ">\r\n",
                      as_token(out->arena, attachment->name));
    buffer_printf(out, "Content-Disposition: %s", shown ? "inline" : "attachment");
    add_file_name(out, attachment->name);
    buffer_printf(out, "\r\nContent-Transfer-Encoding: %s\r\n\r\n",
                  quoted ? "quoted-printable" : "base64");
    if (quoted)
        add_quoted_printable(out, arena_copy(out->arena, contents.data, contents.length));
    else
        add_base64(out, contents);
}

/* Each kind of multipart comes at most once in a mail, so its name will do for its boundary. */
static void add_boundary(struct buffer *out, const char *kind, bool last)
{
    buffer_printf(out, "\r\n--" BOUNDARY_START "%s%s\r\n", kind, last ? "--" : "");
}

static void open_multipart(struct buffer *out, const char *kind, const char *parameters)
{
    buffer_printf(out, "Content-Type: multipart/%s;%s boundary=\"" BOUNDARY_START "%s\"\r\n", kind,
                  parameters, kind);
    add_boundary(out, kind, false);
}

static void close_with_files(struct buffer *out, const char *kind, attachment_list files,
                             bool shown)
{
    EACH (file, files) {
        add_boundary(out, kind, false);
        add_attachment(out, &file, shown);
    }
    add_boundary(out, kind, true);
}

static void add_page(struct buffer *out, const struct letter *letter)
{
    if (letter->pictures.count)
        open_multipart(out, "related", " type=\"text/html\";");
    add_text_part(out, "text/html", letter->html);
    if (letter->pictures.count)
        close_with_files(out, "related", letter->pictures, true);
}

/* What the reader sees on opening the mail, as one MIME part. */
static void add_body(struct buffer *out, const struct letter *letter)
{
    if (letter->html)
        open_multipart(out, "alternative", "");
    add_text_part(out, "text/plain", letter->text);
    if (letter->html) {
        add_boundary(out, "alternative", false);
        add_page(out, letter);
        add_boundary(out, "alternative", true);
    }
}

struct bytes letter_compose(struct arena *arena, const struct letter *letter)
{
    struct buffer out = {.arena = arena};

    add_headers(&out, letter);
    if (letter->attachments.count)
        open_multipart(&out, "mixed", "");
    add_body(&out, letter);
    if (letter->attachments.count)
        close_with_files(&out, "mixed", letter->attachments, false);
    return buffer_bytes(&out);
}

const char *letter_picture_url(struct arena *arena, const char *name)
{
    return arena_printf(arena, "cid:" PICTURE_ID, name);
}

size_t letter_text_size(const char *text)
{
    struct buffer out = {.arena = arena_new()};

    add_text_part(&out, "text/html", text);
    arena_free(out.arena);
    return out.length;
}

static void add_to_link(struct buffer *out, const char *text)
{
    for (; *text; text++) {
        if (*text == '\n')
            buffer_add_text(out, "%0D%0A");
        else if (strchr(ALPHANUMERIC "-._@", *text))
            buffer_add_char(out, *text);
        else
            add_escape(out, '%', *text);
    }
}

const char *letter_link(struct arena *arena, const char *to, const char *subject, const char *body)
{
    struct buffer out = {.arena = arena};

    buffer_add_text(&out, "mailto:");
    add_to_link(&out, to);
    buffer_add_text(&out, "?subject=");
    add_to_link(&out, subject);
    buffer_add_text(&out, "&body=");
    add_to_link(&out, body);
    return buffer_text(&out);
}

const char *letter_link_more(struct arena *arena, const char *link, const char *body)
{
    struct buffer out = {.arena = arena};

    buffer_add_text(&out, link);
    add_to_link(&out, body);
    return buffer_text(&out);
}
