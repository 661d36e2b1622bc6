#include "mail/read/fragments.h"

#include "base/text.h"
#include "mail/read/shapes.h"

#include <string.h>

enum { NARROWEST_WRAP = 60, WIDEST_WRAP = 100, SHORTEST_WORD = 3 };

/* Whether the first word of `line` may have found no room on the line above. */
static bool overflows(const struct page *page, int line)
{
    const char *bare = page_bare(page, line);
    int width = text_length(page->lines.at[line - 1].text);

    return width <= WIDEST_WRAP && width + 1 + (int)strcspn(bare, " ") > NARROWEST_WRAP;
}

/* Without one, as in "S SE 0412", a line can only be the end of another. */
static bool has_word(const char *bare)
{
    for (int letters = 0; *bare; bare++) {
        bool letter = (unsigned char)*bare >= 'A';

        letters = letter ? letters + 1 : 0;
        if (letters == SHORTEST_WORD)
            return true;
    }
    return false;
}

static bool is_filled_and_own(const struct page *page, int line)
{
    return page_is_own(page, line) && *page_bare(page, line);
}

static bool ends_sentence(const char *line)
{
    return *line && strchr(".!?", line[strlen(line) - 1]);
}

/* Prose that stops at a word, and not a command or a row of figures. */
static bool breaks_off(const char *quoted)
{
    char last = quoted[strlen(quoted) - 1];

    return !shape_is_command(quoted) && !(last >= '0' && last <= '9');
}

/* Whether the sender's own words begin after a gap at this line. */
static bool answer_follows(const struct page *page, int line)
{
    int next = line;

    while (page_is_own(page, next) && !*page_bare(page, next))
        next++;
    return next > line && is_filled_and_own(page, next) && shape_is_command(page_bare(page, next));
}

/* Whether the lines from `first` up to `end` are the rest of the quoted line above them. */
static bool are_fragments(const struct page *page, int first, int end)
{
    const char *quoted = page_bare(page, first - 1);
    const char *bare = page_bare(page, first);
    bool quote_goes_on = end < page->lines.count && page->lines.at[end].mark == MARK_TYPED;
    bool sentence_ended = ends_sentence(quoted);

    quoted += strspn(quoted, ">| ");
    if (!*quoted)
        return false;
    if (!has_word(bare))
        return true;
    /* An order typed under the one that it replaces. */
    if (!overflows(page, first) || shape_same_first_word(quoted, bare))
        return false;
    /* Under the quote's end it is the answer, unless it is a scrap or an answer follows it. */
    if (!quote_goes_on)
        return !sentence_ended && (answer_follows(page, end) ||
                                   (shape_count_words(bare) == 1 && !shape_is_command(bare)));
    if (sentence_ended)
        return !shape_is_command(bare);
    return shape_count_words(bare) == 1 || ends_sentence(page_bare(page, end - 1)) ||
           breaks_off(quoted);
}

void fragments_strike(struct page *page)
{
    for (int first = 1; first < page->lines.count; first++) {
        if (page->lines.at[first - 1].mark != MARK_TYPED || !is_filled_and_own(page, first))
            continue;

        int end = first + 1;

        while (is_filled_and_own(page, end) && overflows(page, end))
            end++;
        if (are_fragments(page, first, end)) {
            page_strike(page, first, end, LINE_QUOTED);
            page->guessed = true;
        }
    }
}
