#include "mail/read/header.h"

#include "base/text.h"
#include "mail/read/charset.h"
#include "mail/read/encoding.h"
#include "mail/reader.h"

#include <string.h>
#include <strings.h>

enum {
    LONGEST_NAME = 100,
    MOST_SECTIONS = 100,                  /* of one parameter */
    MOST_LINES = 100 * MAIL_LIMIT_FIELDS, /* after which no more is looked at */
};

/* With its line end. */
static struct bytes first_line(struct bytes text)
{
    const char *end = text.length ? memchr(text.data, '\n', text.length) : NULL;

    return (struct bytes){text.data, end ? (size_t)(end - text.data) + 1 : text.length};
}

static struct bytes after(struct bytes text, size_t length)
{
    return (struct bytes){text.data + length, text.length - length};
}

static bool begins(struct bytes text, const char *start)
{
    return text.length >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

static bool is_folded(struct bytes text)
{
    return text.length && (*text.data == ' ' || *text.data == '\t');
}

/* The length of "Name:" at the start of the text, or 0. No boundary is taken for a name. */
static size_t label_length(struct bytes text)
{
    size_t most = MIN(text.length, LONGEST_NAME);
    size_t at = 0;

    while (at < most && text.data[at] > ' ' && text.data[at] < 0x7F && text.data[at] != ':')
        at++;
    if (!at || *text.data == '-')
        return 0;
    while (at < most && is_folded(after(text, at)))
        at++;
    return at < most && text.data[at] == ':' ? at + 1 : 0;
}

static void add_field(struct header *header, struct bytes field)
{
    size_t label = label_length(field);
    const char *name = text_trim(header->arena, arena_copy(header->arena, field.data, label - 1));

    list_add(header->arena, &header->fields,
             (struct header_field){text_lower(header->arena, name), after(field, label)});
}

/* The first line and those folded under it, which are counted in `lines`. */
static struct bytes first_field(struct bytes text, int *lines)
{
    size_t length = 0;

    do
        length += first_line(after(text, length)).length;
    while (++*lines < MOST_LINES && is_folded(after(text, length)));
    return (struct bytes){text.data, length};
}

bool header_read(struct arena *arena, struct bytes *rest, struct header *header, struct error *err)
{
    bool fit = true;
    int lines = 0;

    *header = (struct header){.arena = arena};
    if (begins(*rest, "\xEF\xBB\xBF"))
        *rest = after(*rest, 3);
    if ((begins(*rest, "From ") || begins(*rest, ">From ")) && !label_length(*rest))
        *rest = after(*rest, first_line(*rest).length); /* the mark of an mbox file */

    while (rest->length && !begins(*rest, "\n") && !begins(*rest, "\r\n")) {
        struct bytes field = first_field(*rest, &lines);

        if (lines >= MOST_LINES || header->fields.count == MAIL_LIMIT_FIELDS)
            return fail(err, "the mail has a header longer than the limit of %d fields",
                        MAIL_LIMIT_FIELDS);
        if (!label_length(field)) {
            /* A badly folded line between two fields is skipped. Any other starts the body. */
            if (!header->fields.count || begins(field, "--") ||
                !label_length(after(*rest, field.length)))
                return fit;
        } else if (field.length > MAIL_LIMIT_FIELD_BYTES) {
            fit = fail(err, "the mail has a header field longer than the limit of %d bytes",
                       MAIL_LIMIT_FIELD_BYTES);
        } else {
            add_field(header, field);
        }
        *rest = after(*rest, field.length);
    }
    *rest = after(*rest, first_line(*rest).length);
    return fit;
}

static const char *unfold(struct arena *arena, struct bytes value)
{
    struct buffer out = {.arena = arena};

    for (size_t at = 0; at < value.length; at++)
        if (value.data[at] != '\r' && value.data[at] != '\n')
            buffer_add_char(&out, value.data[at]);
    return text_on_one_line(arena, charset_decode(arena, buffer_bytes(&out), ""));
}

static const struct header_field *find(const struct header *header, const char *name)
{
    for (int i = 0; i < header->fields.count; i++)
        if (text_equal(header->fields.at[i].name, name))
            return &header->fields.at[i];
    return NULL;
}

bool header_has(const struct header *header, const char *name)
{
    return find(header, name) != NULL;
}

const char *header_get(const struct header *header, const char *name)
{
    const struct header_field *field = find(header, name);

    return field ? unfold(header->arena, field->value) : "";
}

text_list header_all(const struct header *header, const char *name)
{
    text_list values = {0};

    EACH (field, header->fields)
        if (text_equal(field.name, name))
            list_add(header->arena, &values, unfold(header->arena, field.value));
    return values;
}

/* The end of the quoted string or nested comment that opens at `at`. */
static const char *after_pair(const char *at)
{
    bool comment = *at == '(';
    int depth = 1;

    for (at++; *at && depth; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == (comment ? ')' : '"'))
            depth--;
        else if (comment && *at == '(')
            depth++;
    }
    return at;
}

static void end_item(struct buffer *item, text_list *items)
{
    const char *text = text_trim(item->arena, buffer_text(item));

    if (*text)
        list_add(item->arena, items, text);
    buffer_cut(item, 0);
}

text_list header_split(struct arena *arena, const char *value, const char *separators)
{
    struct buffer item = {.arena = arena};
    text_list items = {0};
    bool bracketed = false;

    for (const char *at = value, *next; *at; at = next) {
        next = *at == '(' || *at == '"' ? after_pair(at) : at + 1;
        bracketed = *at == '<' || (bracketed && *at != '>');
        if (!bracketed && strchr(separators, *at))
            end_item(&item, &items);
        else if (*at != '(')
            buffer_add(&item, at, (size_t)(next - at));
    }
    end_item(&item, &items);
    return items;
}

const char *header_unquote(struct arena *arena, const char *word)
{
    struct buffer out = {.arena = arena};

    if (*word != '"')
        return word;
    for (word++; *word && *word != '"'; word++) {
        word += *word == '\\' && word[1];
        buffer_add_char(&out, *word);
    }
    return buffer_text(&out);
}

const char *header_word(const struct header *header, const char *name)
{
    text_list words = header_split(header->arena, header_get(header, name), "; ");

    return words.count ? text_lower(header->arena, header_unquote(header->arena, words.at[0])) : "";
}

/* The value of the item "key=value", or NULL. */
static const char *find_item(struct arena *arena, text_list items, const char *key)
{
    size_t length = strlen(key);

    EACH (item, items) {
        if (strncasecmp(item, key, length) != 0)
            continue;

        const char *sign = item + length + strspn(item + length, " ");

        if (*sign == '=')
            return header_unquote(arena, text_trim(arena, sign + 1));
    }
    return NULL;
}

/* charset'language'percent%20encoded */
static const char *decode_extended(struct arena *arena, const char *value)
{
    text_list pieces = text_split(arena, value, '\'');
    bool labelled = pieces.count == 3;
    struct bytes bytes = encoding_unescape(arena, bytes_of(labelled ? pieces.at[2] : value), '%');

    return charset_decode(arena, bytes, labelled ? pieces.at[0] : "");
}

const char *header_parameter(const struct header *header, const char *name, const char *parameter)
{
    struct arena *arena = header->arena;
    text_list items = header_split(arena, header_get(header, name), ";");
    const char *plain = find_item(arena, items, parameter);
    const char *extended = find_item(arena, items, arena_printf(arena, "%s*", parameter));
    struct buffer joined = {.arena = arena};

    if (extended)
        return decode_extended(arena, extended);
    if (plain)
        return plain;
    for (int i = 0; i < MOST_SECTIONS; i++) {
        const char *section = find_item(arena, items, arena_printf(arena, "%s*%d", parameter, i));

        if (!section)
            section = find_item(arena, items, arena_printf(arena, "%s*%d*", parameter, i));
        if (!section)
            break;
        buffer_add_text(&joined, section);
    }
    if (find_item(arena, items, arena_printf(arena, "%s*0*", parameter)))
        return decode_extended(arena, buffer_text(&joined));
    return buffer_text(&joined);
}
