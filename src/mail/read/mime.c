#include "mail/read/mime.h"

#include "base/text.h"
#include "mail/read/charset.h"
#include "mail/read/encoding.h"
#include "mail/reader.h"

#include <string.h>

enum { META_REACH = 1024 }; /* how far into HTML its charset may be declared */

/* A multipart that has begun and not yet ended. */
struct boundary {
    struct bytes text;
    const struct boundary *outer;
};

struct parser {
    struct arena *arena;
    struct error *err;
    struct bytes rest;
    int parts;
};

/* A line that ends a part. With no boundary, it is the end of the mail. */
struct delimiter {
    const struct boundary *boundary;
    bool last;
    size_t start;
    size_t end;
};

static bool delimits(struct bytes line, struct bytes boundary, bool *last)
{
    size_t at = 2 + boundary.length;

    if (line.length < at || line.data[1] != '-' ||
        memcmp(line.data + 2, boundary.data, boundary.length) != 0)
        return false;
    *last = line.length >= at + 2 && line.data[at] == '-' && line.data[at + 1] == '-';
    for (at += *last ? 2 : 0; at < line.length; at++)
        if (!strchr(" \t\r\n", line.data[at]))
            return false;
    return true;
}

static struct delimiter next_delimiter(struct bytes text, const struct boundary *open)
{
    const char *end = text.data + text.length;

    for (const char *at = text.data; open && (at = memchr(at, '-', (size_t)(end - at)));) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        struct bytes line = {at, (size_t)((newline ? newline + 1 : end) - at)};
        size_t start = (size_t)(at - text.data);
        bool last;

        if (!start || at[-1] == '\n')
            for (const struct boundary *boundary = open; boundary; boundary = boundary->outer)
                if (delimits(line, boundary->text, &last))
                    return (struct delimiter){boundary, last, start, start + line.length};
        at += line.length;
    }
    return (struct delimiter){.start = text.length, .end = text.length};
}

static struct bytes take(struct parser *parser, size_t length)
{
    struct bytes taken = {parser->rest.data, length};

    parser->rest = (struct bytes){taken.data + length, parser->rest.length - length};
    return taken;
}

/* What was taken since `start`. The line end before a delimiter belongs to the delimiter. */
static struct bytes body_since(const struct parser *parser, const char *start)
{
    struct bytes body = {start, (size_t)(parser->rest.data - start)};

    if (parser->rest.length && body.length) {
        body.length--;
        body.length -= body.length && body.data[body.length - 1] == '\r';
    }
    return body;
}

static struct bytes take_body(struct parser *parser, const struct boundary *open)
{
    return body_since(parser, take(parser, next_delimiter(parser->rest, open).start).data);
}

static bool read_part(struct parser *parser, struct mime_part *part, const struct boundary *open,
                      int depth);

static bool read_child(struct parser *parser, struct mime_part *parent, const struct boundary *open,
                       int depth)
{
    struct mime_part *child = NEW(parser->arena, struct mime_part);

    if (depth == MAIL_LIMIT_DEPTH)
        return fail(parser->err, "the mail's parts are nested deeper than the limit of %d levels",
                    MAIL_LIMIT_DEPTH);
    if (++parser->parts > MAIL_LIMIT_PARTS)
        return fail(parser->err, "the mail has more than the limit of %d parts", MAIL_LIMIT_PARTS);
    child->type = text_equal(parent->type, "multipart/digest") ? "message/rfc822" : "text/plain";
    list_add(parser->arena, &parent->children, child);
    return read_part(parser, child, open, depth + 1);
}

static bool read_enclosed(struct parser *parser, struct mime_part *part,
                          const struct boundary *open, int depth)
{
    const char *start = parser->rest.data;

    if (!read_child(parser, part, open, depth))
        return false;
    part->enclosed = body_since(parser, start);
    return true;
}

static bool read_multipart(struct parser *parser, struct mime_part *part,
                           const struct boundary *outer, int depth)
{
    struct boundary own = {bytes_of(header_parameter(&part->header, "content-type", "boundary")),
                           outer};
    const struct boundary *open = own.text.length ? &own : outer;
    struct bytes preamble = take_body(parser, open);

    for (;;) {
        struct delimiter delimiter = next_delimiter(parser->rest, open);

        if (delimiter.boundary != &own)
            break;
        take(parser, delimiter.end);
        if (delimiter.last) {
            take_body(parser, outer);
            break;
        }
        if (!read_child(parser, part, open, depth))
            return false;
    }
    if (!part->children.count) {
        /* It is text with a wrong label, unless it has parts that we cannot tell apart. */
        const char *text = arena_copy(parser->arena, preamble.data, preamble.length);

        part->body = preamble;
        if (!strstr(text_lower(parser->arena, text), "\ncontent-type:"))
            part->type = "text/plain";
    }
    return true;
}

static bool read_part(struct parser *parser, struct mime_part *part, const struct boundary *open,
                      int depth)
{
    if (!header_read(parser->arena, &parser->rest, &part->header, parser->err))
        return false;

    const char *type = header_word(&part->header, "content-type");

    if (strchr(type, '/'))
        part->type = type;
    if (mime_is_multipart(part))
        return read_multipart(parser, part, open, depth);
    if (mime_is_enclosed_mail(part) &&
        !text_equal(header_word(&part->header, "content-transfer-encoding"), "base64"))
        return read_enclosed(parser, part, open, depth);
    part->body = take_body(parser, open);
    return true;
}

bool mime_read(struct arena *arena, struct bytes raw, struct mime_part *mail, struct error *err)
{
    struct parser parser = {arena, err, raw, 0};

    *mail = (struct mime_part){.type = "text/plain"};
    return read_part(&parser, mail, NULL, 0);
}

bool mime_is_multipart(const struct mime_part *part)
{
    return text_starts(part->type, "multipart/");
}

bool mime_is_enclosed_mail(const struct mime_part *part)
{
    return text_equal(part->type, "message/rfc822") || text_equal(part->type, "message/global");
}

const struct mime_part *mime_find(const struct mime_part *part, const char *type)
{
    const struct mime_part *found = text_equal(part->type, type) ? part : NULL;

    for (int i = 0; !found && mime_is_multipart(part) && i < part->children.count; i++)
        found = mime_find(part->children.at[i], type);
    return found;
}

static const char *given_name(const struct mime_part *part)
{
    const struct header *header = &part->header;
    const char *name = header_parameter(header, "content-disposition", "filename");

    if (!*name)
        name = header_parameter(header, "content-type", "name");
    return encoding_undo_words(header->arena, name);
}

const char *mime_file_name(const struct mime_part *part)
{
    return text_lower(part->header.arena, given_name(part));
}

static const char *without_folder(const char *name)
{
    for (const char *slash; (slash = strpbrk(name, "/\\"));)
        name = slash + 1;
    return name;
}

void mime_add_files(const struct mime_part *part, file_list *files)
{
    if (mime_is_multipart(part)) {
        EACH (child, part->children)
            mime_add_files(child, files);
        return;
    }

    struct arena *arena = part->header.arena;
    const char *name = without_folder(given_name(part));

    if (!*name)
        return;

    struct bytes bytes = encoding_undo(arena, part->children.count ? part->enclosed : part->body,
                                       header_word(&part->header, "content-transfer-encoding"));

    bytes.data = arena_copy(arena, bytes.data, bytes.length);
    list_add(arena, files, (struct named_file){name, bytes});
}

struct bytes mime_contents(const struct mime_part *part)
{
    if (!part->body.length)
        return bytes_of("");
    return encoding_undo(part->header.arena, part->body,
                         header_word(&part->header, "content-transfer-encoding"));
}

static const char *charset_in_html(struct arena *arena, struct bytes html)
{
    const char *head =
        text_lower(arena, arena_copy(arena, html.data, MIN(html.length, META_REACH)));
    const char *name = strstr(head, "charset=");

    if (!name)
        return "";
    name += strlen("charset=");
    name += strspn(name, "\"'");
    return arena_copy(arena, name, strcspn(name, "\"';/> "));
}

const char *mime_text(const struct mime_part *part, struct bytes contents)
{
    struct arena *arena = part->header.arena;
    const char *charset = header_parameter(&part->header, "content-type", "charset");

    if (!*charset && text_equal(part->type, "text/html"))
        charset = charset_in_html(arena, contents);
    return charset_decode(arena, contents, charset);
}
