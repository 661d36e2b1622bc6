#include "mail/read/body.h"

#include "base/text.h"
#include "mail/read/html.h"
#include "mail/read/phrases.h"
#include "mail/read/plain.h"
#include "mail/read/quotes.h"
#include "mail/read/signature.h"

#include <string.h>
#include <strings.h>

enum { SNIFFED_BYTES = 4096 };

/* Types that programs give a text file, and names that make one whatever its type. */
static const char *const file_types[] = {
    "text/plain",       "text/markdown",   "application/octet-stream",
    "application/text", "application/txt", NULL};
static const char *const text_endings[] = {".txt", ".text", ".md", ".ord", ".orders", NULL};

/* Text that is no message of the sender's, though it may be labelled as one. */
static const char *const other_endings[] = {".json", ".eml", ".msg", ".mbox", ".htm", ".html",
                                            ".xml",  ".svg", ".rtf", ".csv",  ".vcf", ".ics",
                                            ".pdf",  ".asc", ".sig", ".log",  NULL};

struct gatherer {
    struct arena *arena;
    struct error *err;
    const char *subject;
    int lines; /* of text seen so far, quoted or not */
    LIST(const struct mime_part *) files;
};

/* What some parts say, and what is needed to choose between it and its twin. */
struct words {
    text_list lines;
    size_t letters;
    size_t letters_above_quote;
    size_t letters_in_opening; /* the first quoted line */
    bool has_quote;
    bool ends_in_quote;
    bool guessed;
    bool forwards;
    bool html;
};

/* Marks and spacing differ between twins, so their lengths are compared by this. */
static size_t count_letters(const char *bare)
{
    size_t letters = 0;

    for (; *bare; bare++)
        letters += (unsigned char)*bare >= 'A' || (*bare >= '0' && *bare <= '9');
    return letters;
}

static void add_page(struct words *words, const struct page *page)
{
    EACH (line, page->lines) {
        size_t letters = count_letters(line.bare);

        if (line.role == LINE_OWN) {
            list_add(page->arena, &words->lines, *line.bare ? line.text : "");
            words->letters += letters;
            words->letters_above_quote += words->has_quote ? 0 : letters;
        } else if (line.role == LINE_QUOTED && letters && !words->has_quote) {
            words->has_quote = true;
            words->letters_in_opening = letters;
        }
    }
    words->ends_in_quote = page->ends_in_quote;
    words->guessed |= page->guessed;
    words->forwards |= page->forwards;
}

static enum flow flow_of(const struct mime_part *part)
{
    const struct header *header = &part->header;

    if (strcasecmp(header_parameter(header, "content-type", "format"), "flowed") != 0)
        return FLOW_FIXED;
    return strcasecmp(header_parameter(header, "content-type", "delsp"), "yes") == 0
               ? FLOW_DELETE_SPACE
               : FLOW_KEEP_SPACE;
}

static bool fail_too_long(struct error *err)
{
    return fail(err, "the mail has more than the limit of %d lines, or of %d with its quotes",
                MAIL_LIMIT_LINES, MAIL_LIMIT_ALL_LINES);
}

/* Counts no further than is needed to pass the limit. */
static int count_byte(struct bytes text, char byte)
{
    const char *end = text.data + text.length;
    int count = 0;

    for (const char *at = text.data;
         count <= MAIL_LIMIT_ALL_LINES && (at = memchr(at, byte, (size_t)(end - at))); at++)
        count++;
    return count;
}

/* Counts them before any work is spent on them. */
static bool admit_lines(struct gatherer *gatherer, struct bytes text)
{
    int feeds = count_byte(text, '\n');
    int returns = count_byte(text, '\r');

    gatherer->lines += MAX(feeds, returns);
    return gatherer->lines <= MAIL_LIMIT_ALL_LINES || fail_too_long(gatherer->err);
}

static int count_own(const struct page *page)
{
    int count = 0;

    EACH (line, page->lines)
        count += line.role == LINE_OWN && *line.bare;
    return count;
}

static bool read_text(struct gatherer *gatherer, const struct mime_part *part,
                      struct bytes contents, struct words *words)
{
    struct page page = {.arena = gatherer->arena};

    if (!admit_lines(gatherer, contents))
        return false;
    if (text_equal(part->type, "text/html")) {
        words->html = true;
        if (!html_read(&page, mime_text(part, contents), gatherer->err))
            return false;
    } else {
        plain_read(&page, mime_text(part, contents), flow_of(part));
    }
    quotes_strike(&page, gatherer->subject);
    if (count_own(&page) > MAIL_LIMIT_LINES)
        return fail_too_long(gatherer->err);
    signature_strike(&page);
    add_page(words, &page);
    return true;
}

/* Plain text is what was typed. But HTML may show a quote that its twin fails to, or its end. */
static bool is_better(const struct words *other, const struct words *plain)
{
    if (!plain->letters && !plain->has_quote)
        return other->letters || other->has_quote;
    if (!other->has_quote)
        return false;
    if (other->letters < plain->letters)
        return true;
    return plain->guessed &&
           other->letters_above_quote <= plain->letters_above_quote + plain->letters_in_opening;
}

static bool read_part(struct gatherer *gatherer, const struct mime_part *part, struct words *words);

static bool read_alternatives(struct gatherer *gatherer, const struct mime_part *part,
                              struct words *words)
{
    struct words best = {0};

    EACH (child, part->children) {
        struct words twin = {0};

        if (!read_part(gatherer, child, &twin))
            return false;
        if (best.html && !twin.html ? !is_better(&best, &twin) : is_better(&twin, &best))
            best = twin;
        words->forwards |= twin.forwards;
    }
    EACH (line, best.lines)
        list_add(gatherer->arena, &words->lines, line);
    words->letters += best.letters;
    words->ends_in_quote = best.ends_in_quote;
    return true;
}

/* Exchange makes a file named ATT00001.txt of the text that follows a picture. */
static bool is_inline(const struct mime_part *part)
{
    const char *name = mime_file_name(part);

    if (!text_equal(part->type, "text/plain") && !text_equal(part->type, "text/html"))
        return false;
    return text_starts(name, "att0") ||
           (!*name && !text_equal(header_word(&part->header, "content-disposition"), "attachment"));
}

static bool read_part(struct gatherer *gatherer, const struct mime_part *part, struct words *words)
{
    if (text_equal(part->type, "multipart/alternative") && !words->ends_in_quote)
        return read_alternatives(gatherer, part, words);
    if (mime_is_multipart(part)) {
        EACH (child, part->children)
            if (!read_part(gatherer, child, words))
                return false;
        return true;
    }
    if (is_inline(part))
        return words->ends_in_quote || read_text(gatherer, part, mime_contents(part), words);
    list_add(gatherer->arena, &gatherer->files, part);
    return true;
}

static bool may_be_text_file(const struct mime_part *part)
{
    const char *name = mime_file_name(part);

    if (mime_is_enclosed_mail(part) || text_equal(part->type, "application/json") ||
        text_equal(part->type, "text/html") || phrase_ends(name, other_endings))
        return false;
    return phrase_ends(name, text_endings) || phrase_is(part->type, file_types);
}

/* Whether it opens as typed text, and not as a binary file, JSON, markup or a saved mail. */
static bool is_typed_text(const struct mime_part *part, struct bytes contents)
{
    struct bytes start = {contents.data, MIN(contents.length, SNIFFED_BYTES)};
    const char *text = text_trim(part->header.arena, mime_text(part, start));
    struct error ignored = {.arena = part->header.arena};
    struct header header;
    int odd = 0;

    for (const char *at = text; *at;) {
        int32_t c = text_next(&at);

        odd += c == 0xFFFD || (c < ' ' && !strchr("\t\r\n\f", c));
    }
    (void)header_read(part->header.arena, &start, &header, &ignored);
    /* One may come of cutting the sample in mid-character, and one of an old editor's end mark. */
    return odd <= 2 && *text != '{' && *text != '<' && !text_starts(text, "%PDF") &&
           !header_has(&header, "message-id");
}

static bool read_files(struct gatherer *gatherer, struct words *words)
{
    EACH (file, gatherer->files) {
        if (!may_be_text_file(file))
            continue;

        struct bytes contents = mime_contents(file);

        if (!is_typed_text(file, contents))
            continue;
        list_add(gatherer->arena, &words->lines, "");
        if (!read_text(gatherer, file, contents, words))
            return false;
    }
    return true;
}

/* Each line ends in LF. Blank lines come singly, and only between others. */
static bool join_lines(struct gatherer *gatherer, text_list lines, const char **text)
{
    struct buffer out = {.arena = gatherer->arena};
    bool gap = false;
    int count = 0;

    EACH (line, lines) {
        size_t length = strlen(line);

        while (length && strchr(" \t", line[length - 1]))
            length--;
        if (length) {
            if (++count > MAIL_LIMIT_LINES)
                return fail_too_long(gatherer->err);
            if (out.length + length > MAIL_LIMIT_OWN_BYTES)
                return fail(gatherer->err,
                            "the mail has more than the limit of %d bytes of its sender's own text",
                            MAIL_LIMIT_OWN_BYTES);
            if (gap && out.length)
                buffer_add_char(&out, '\n');
            buffer_add(&out, line, length);
            buffer_add_char(&out, '\n');
        }
        gap = !length;
    }
    *text = buffer_text(&out);
    return true;
}

bool body_read(struct arena *arena, const struct mime_part *root, struct mail *mail,
               struct error *err)
{
    struct gatherer gatherer = {.arena = arena, .err = err, .subject = mail->subject};
    struct words words = {0};

    if (!read_part(&gatherer, root, &words))
        return false;

    text_list typed = words.lines; /* files only add lines after these */

    mail->forwarded |= words.forwards;
    if (!mail->forwarded && !read_files(&gatherer, &words))
        return false;
    EACH (file, gatherer.files)
        mail->forwarded |= mime_is_enclosed_mail(file);
    return join_lines(&gatherer, words.lines, &mail->text) &&
           join_lines(&gatherer, typed, &mail->typed);
}
