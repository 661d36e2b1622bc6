#include "report/page.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_CARDS = 40,
    MOST_OWN = 200,
    MOST_ROWS = 200,
    MOST_ROWS_OF_A_TEAM = 40, /* for a reader with a command, whose side may be very large */
    FEW_ROWS = 8,             /* cards are given up before lists get shorter than this */
};

/* Those that may be cut. */
static const char *const lists[] = {"command", "forces",   "contacts",       "sheet", "places",
                                    "depots",  "umpiring", "reinforcements", "sieges"};

struct attempt {
    struct arena *arena;
    const char *own; /* the list of the reader's forces, which is the last to be cut */
    int most_own;
    int most; /* entries of any other list, or paragraphs of a segment */
    bool cards;
    bool abridged;
};

/* Where the next parenthesis opens that begins with a rule's name and a colon, or else the end. */
static const char *find_reason(const char *text)
{
    for (const char *open = text; (open = strchr(open, '(')); open++) {
        size_t name = strspn(open + 1, "abcdefghijklmnopqrstuvwxyz.-");

        if (open[1 + name] == ':' && memchr(open + 1, '.', name))
            return open;
    }
    return text + strlen(text);
}

static const char *past_parenthesis(const char *open)
{
    int depth = 0;

    do
        depth += (*open == '(') - (*open == ')');
    while (*++open && depth);
    return open;
}

static void add_paragraph(struct arena *arena, cJSON *json, const char *text, const char *subject)
{
    bool leads = subject && text_starts(text, subject) && text[strlen(subject)] == ' ';
    cJSON *spans = json_add_array(json, "spans");

    json_add_text(json, "lead", leads ? subject : NULL);
    for (text += leads ? strlen(subject) : 0; *text;) {
        cJSON *span = json_add_object(spans, NULL);
        const char *reason = find_reason(text);
        const char *end = *reason ? past_parenthesis(reason) : reason;

        json_add_text(span, "words", arena_copy(arena, text, (size_t)(reason - text)));
        json_add_text(span, "reason", arena_copy(arena, reason, (size_t)(end - reason)));
        text = end;
    }
}

static void add_segment(struct attempt *attempt, cJSON *json, const cJSON *segment)
{
    const cJSON *subject = json_get(segment, "subjects")->child;
    const cJSON *texts = json_get(segment, "paragraphs");
    cJSON *paragraphs = json_add_array(json, "paragraphs");
    int left = cJSON_GetArraySize(texts);
    int room = attempt->most;

    for (const cJSON *text = texts->child; text && room--; text = text->next, left--) {
        add_paragraph(attempt->arena, json_add_object(paragraphs, NULL), text->valuestring,
                      subject->valuestring);
        subject = subject->next;
    }
    json_add_int(json, "more", left);
    json_lend_members(json, segment);
    attempt->abridged |= left > 0;
}

static void add_list(struct attempt *attempt, cJSON *page, const cJSON *list, int room)
{
    cJSON *kept = json_add_array(page, list->string);
    int left = cJSON_GetArraySize(list);

    for (const cJSON *entry = list->child; entry && room--; entry = entry->next, left--)
        json_lend(kept, NULL, entry);
    json_add_int(json_get(page, "cut"), list->string, left);
    attempt->abridged |= left > 0;
}

static void add_briefing(struct arena *arena, cJSON *page, const char *briefing)
{
    text_list lines = text_lines(arena, briefing ? briefing : "");
    cJSON *list = json_add_array(page, "briefing_lines");

    EACH (line, lines)
        json_add_text(list, NULL, line);
}

/* What comes first in an object hides what comes later under the same key. */
static cJSON *lay_out(struct attempt *attempt, const cJSON *data)
{
    cJSON *page = json_object(attempt->arena);
    cJSON *segments = json_add_array(page, "segments");
    bool commands = cJSON_IsTrue(json_get(data, "has_command"));
    const cJSON *segment;

    add_briefing(attempt->arena, page, json_get_text(data, "briefing"));
    json_add_object(page, "cut");
    json_add_text(page, "br", "<br>");
    cJSON_ArrayForEach (segment, json_get(data, "segments"))
        add_segment(attempt, json_add_object(segments, NULL), segment);
    for (int i = 0; i < COUNT_OF(lists); i++)
        if (json_get(data, lists[i]))
            add_list(attempt, page, json_get(data, lists[i]),
                     text_equal(lists[i], attempt->own) ? attempt->most_own : attempt->most);
    attempt->abridged |= !attempt->cards || (commands && json_get(data, "forces")->child);
    json_add_bool(page, "cards", attempt->cards);
    json_add_bool(page, "abridged", attempt->abridged);
    json_lend_members(page, data);
    return page;
}

/* False if there is nothing left to give up. */
static bool shorten(struct attempt *attempt)
{
    if (attempt->most > FEW_ROWS)
        attempt->most = MAX(attempt->most / 2, FEW_ROWS);
    else if (attempt->cards)
        attempt->cards = false;
    else if (attempt->most_own > FEW_ROWS)
        attempt->most_own = attempt->most_own * 3 / 4;
    else if (attempt->most)
        attempt->most /= 2;
    else
        return false;
    return true;
}

bool page_write(struct arena *arena, const struct templates *templates, const cJSON *data,
                size_t (*size_of)(const char *html), struct page *page, struct error *err)
{
    bool commands = cJSON_IsTrue(json_get(data, "has_command"));
    struct attempt attempt = {arena, commands ? "command" : "forces", MOST_OWN,
                              .most = commands ? MOST_ROWS_OF_A_TEAM : MOST_ROWS};

    attempt.cards = cJSON_GetArraySize(json_get(data, attempt.own)) <= MOST_CARDS;
    do {
        attempt.abridged = false;
        page->html =
            templates_render_html(arena, templates, "html/report", lay_out(&attempt, data), err);
        page->abridged = attempt.abridged;
    } while (page->html && size_of(page->html) > LARGEST_PAGE && shorten(&attempt));
    return page->html;
}
