#include "report/page.h"

#include "base/text.h"

#include <string.h>

enum {
    MOST_CARDS = 40,
    MOST_OWN = 200,
    MOST_ROWS = 200,
    MOST_ROWS_OF_A_TEAM = 40,   /* for a reader with a command, whose side may be very large */
    FEW_ROWS = 8,               /* cards are given up before lists get shorter than this */
    MOST_OF_A_BRIEFING = 12000, /* bytes, in a page that was too large */
};

/* Those that may be cut. */
static const char *const lists[] = {
    "command",        "forces", "contacts",          "sheet",     "places", "depots", "umpiring",
    "reinforcements", "sieges", "further_attention", "identified"};

struct attempt {
    struct arena *arena;
    const char *own; /* the list of the reader's forces, which is the last to be cut */
    int most_own;
    int most;    /* entries of any other list, or paragraphs of a segment */
    int longest; /* text; 0 until the page has proved too large */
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
    bool leads = subject && text_starts(text, subject) && text[strlen(subject)] &&
                 strchr(" :", text[strlen(subject)]);
    cJSON *spans = json_add_array(json, "spans");
    cJSON *details = json_add_array(json, "details");
    text_list lines = text_lines(arena, text);

    for (int i = 1; i < lines.count; i++)
        json_add_text(details, NULL, lines.at[i] + strspn(lines.at[i], "- "));
    json_add_bool(json, "has_details", lines.count > 1);
    json_add_text(json, "lead", leads ? subject : NULL);
    for (text = lines.count ? lines.at[0] + (leads ? strlen(subject) : 0) : ""; *text;) {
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

/* `holder` is the page, or an object in it. */
static void add_list(struct attempt *attempt, cJSON *page, cJSON *holder, const cJSON *list,
                     int room)
{
    cJSON *kept = json_add_array(holder, list->string);
    int left = cJSON_GetArraySize(list);

    for (const cJSON *entry = list->child; entry && room--; entry = entry->next, left--)
        json_lend(kept, NULL, entry);
    json_add_int(json_get(page, "cut"), list->string, left);
    attempt->abridged |= left > 0;
}

/* An order for another player's force would be refused, so none is offered. */
static void hide_links(struct arena *arena, cJSON *forces)
{
    for (cJSON *force = forces->child; force; force = force->next) {
        if (!json_get_text(force, "commander"))
            continue;

        cJSON *unlinked = json_object(arena);

        json_add_text(unlinked, "move_link", NULL);
        json_add_text(unlinked, "orders_link", NULL);
        json_lend_members(unlinked, force);
        cJSON_ReplaceItemViaPointer(forces, force, unlinked);
        force = unlinked;
    }
}

static void add_briefing(const struct attempt *attempt, cJSON *page, const char *briefing)
{
    text_list lines = text_lines(attempt->arena, briefing ? briefing : "");
    cJSON *list = json_add_array(page, "briefing_lines");
    int kept = 0;

    for (size_t size = 0; kept < lines.count && (!attempt->longest || size < MOST_OF_A_BRIEFING);
         kept++) {
        json_add_text(list, NULL, lines.at[kept]);
        size += strlen(lines.at[kept]) + strlen("<br>");
    }
    json_add_int(json_get(page, "cut"), "briefing_lines", lines.count - kept);
}

static void add_money(struct attempt *attempt, cJSON *page, const cJSON *money)
{
    cJSON *json = json_add_object(page, "money");

    add_list(attempt, page, json, json_get(money, "levies"), attempt->most);
    json_lend_members(json, money);
}

/* What comes first in an object hides what comes later under the same key. */
static cJSON *lay_out(struct attempt *attempt, const cJSON *data)
{
    cJSON *page = json_object(attempt->arena);
    cJSON *segments = json_add_array(page, "segments");
    bool commands = cJSON_IsTrue(json_get(data, "has_command"));
    const cJSON *segment;

    json_add_object(page, "cut");
    add_briefing(attempt, page, json_get_text(data, "briefing"));
    if (json_get(data, "money"))
        add_money(attempt, page, json_get(data, "money"));
    json_add_text(page, "br", "<br>");
    cJSON_ArrayForEach (segment, json_get(data, "segments"))
        add_segment(attempt, json_add_object(segments, NULL), segment);
    for (int i = 0; i < COUNT_OF(lists); i++)
        if (json_get(data, lists[i]))
            add_list(attempt, page, page, json_get(data, lists[i]),
                     text_equal(lists[i], attempt->own) ? attempt->most_own : attempt->most);
    if (cJSON_IsTrue(json_get(data, "subordinate")))
        hide_links(attempt->arena, json_get(page, "forces"));
    attempt->abridged |= !attempt->cards || (commands && json_get(data, "forces")->child);
    json_add_bool(page, "cards", attempt->cards);
    json_add_bool(page, "abridged", attempt->abridged);
    json_lend_members(page, data);
    return page;
}

/* False if there is nothing left to give up. */
static bool shorten(struct attempt *attempt)
{
    attempt->longest = LONGEST_IN_A_PAGE;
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
        attempt.abridged = attempt.longest;
        page->html = templates_render_html(arena, templates, "html/report", lay_out(&attempt, data),
                                           attempt.longest, err);
        page->abridged = attempt.abridged;
        if (!page->html)
            return false;
        if (!*text_trim(arena, page->html))
            return fail(err, "the template html/report.mustache gives an empty page");
        if (size_of(page->html) <= LARGEST_PAGE)
            return true;
    } while (shorten(&attempt));
    return fail(
        err,
        "the page takes %zu kB even when abridged, and mail programs clip it; the limit is %d kB",
        size_of(page->html) / 1000, LARGEST_PAGE / 1000);
}
