/* The part of openings.h that knows "On Friday, Ann wrote:". */
#include "mail/read/openings.h"

#include "base/text.h"
#include "mail/read/phrases.h"
#include "mail/read/shapes.h"

#include <string.h>
#include <strings.h>

enum {
    MOST_LINES = 5,        /* over which one may be wrapped */
    NARROWEST_WRAP = 60,   /* no program wraps before this column */
    MOST_WORDS_ALONE = 10, /* in one that has neither address nor full date */
    DATE_WITHIN_WORDS = 4,
};

static const char *const verbs[] = {
    "wrote",    "writes",     "a ecrit",     "schrieb",    "schreef",  "geschreven",   "escribio",
    "escreveu", "ha scritto", "va escriure", "skrev",      "skrifadi", "kirjoitti",    "kirjutas",
    "napisal",  "napisal(a)", "napisala",    "pisze",      "napsal",   "irta",         "a scris",
    "yazdı",    "yazdi",      "rase",        "rakstija",   "menulis",  "da viet",      "написал",
    "написала", "написа",     "написав",     "пишет",      "пише",     "εγραψε",       "כתב",
    "كتب",      "写道",       "寫道",        "書きました", "のメール", "のメッセージ", NULL};

/* "Here is what I wrote:" comes before the sender's own words. */
static const char *const first_persons[] = {"i", "we", "ich", "wir", "ik", "jag", "jeg", NULL};

static bool starts_with_digit(const char *text)
{
    return *text >= '0' && *text <= '9';
}

static bool opens_with_date(const char *text)
{
    int words = 0;

    for (; *text && !starts_with_digit(text); text++)
        words += *text == ' ';
    return words < DATE_WITHIN_WORDS;
}

/* The sender's own heading may hold a date and a time, but no name follows them. */
static bool names_author_after_time(const char *text)
{
    const char *clock = shape_find_clock(text);

    return clock && shape_has_date(text) && opens_with_date(text) && shape_count_words(clock) > 2;
}

static bool says_who_wrote(struct arena *arena, const char *text)
{
    const char *key = text_fold(arena, text);
    bool dated = shape_has_date(text) || shape_find_clock(text);
    bool colon = shape_ends_in_colon(text);
    bool closed = colon || phrase_ends(key, verbs);

    if (!phrase_within(key, verbs))
        return false;
    if (closed && shape_has_bracketed_address(text))
        return true;
    if (shape_is_command(text))
        return false;
    if (shape_has_address(text))
        return dated || colon;
    if (phrase_within(key, first_persons))
        return false;
    return dated ? closed || shape_is_banner(text)
                 : colon && shape_count_words(key) <= MOST_WORDS_ALONE;
}

/* "Quoting ann@example.org:", "Zitat von ann@example.org:". */
static bool only_names_author(const char *text)
{
    const char *last_word = strrchr(text, ' ');

    return last_word && shape_has_address(last_word + 1) && shape_count_words(text) <= 3 &&
           strncasecmp(text, "order", strlen("order")) != 0;
}

/* For those with no verb, or with one that we do not know. */
static bool has_the_shape(const char *text)
{
    bool address = shape_has_address(text);
    bool dated = shape_has_date(text) || shape_find_clock(text);

    if (shape_is_command(text))
        return false;
    if (shape_ends_in_colon(text))
        return address ? dated || text_ends(text, ">:") || only_names_author(text)
                       : names_author_after_time(text);
    /* Gmail once wrote only the date and the author. */
    if (starts_with_digit(text) && shape_has_date(text))
        return shape_has_bracketed_address(text) ||
               (strstr(text, " GMT") && names_author_after_time(text));
    return dated && address && shape_is_banner(text);
}

static bool is_attribution(struct arena *arena, const char *text)
{
    return has_the_shape(text) || says_who_wrote(arena, text);
}

/* Whether a program may have broken one line into these two. */
static bool is_wrapped(const struct page *page, int upper, int lower)
{
    const char *above = page_bare(page, upper);
    const char *below = page_bare(page, lower);
    const char *word = arena_copy(page->arena, below, strcspn(below, " "));

    if (!page_is_own(page, upper) || shape_is_command(above))
        return false;
    if (text_ends(above, "<") || text_ends(above, "(") || strchr("<>", *below))
        return true;
    return upper + 1 == lower &&
           (shape_has_address(word) || phrase_starts(text_fold(page->arena, below), verbs) ||
            text_length(above) + 1 + text_length(word) > NARROWEST_WRAP);
}

/* Spares most lines a closer look. */
static bool may_end_one(const char *line)
{
    return shape_ends_in_colon(line) || shape_has_address(line) || shape_is_banner(line) ||
           text_ends(line, "wrote") || (starts_with_digit(line) && strstr(line, " GMT"));
}

/* Lotus Notes puts the author on one line and the time on the next. */
static bool is_author_then_time(const struct page *page, int line)
{
    const char *author = page_bare(page, line - 1);
    const char *time = page_bare(page, line);

    return starts_with_digit(time) && shape_has_date(time) && shape_find_clock(time) &&
           page_is_own(page, line - 1) && text_ends(author, ">") && shape_has_address(author) &&
           !shape_is_command(author);
}

/* A line can read as a whole attribution before its closing words. */
static int last_line(const struct page *page, int line)
{
    const char *below = page_bare(page, line + 1);
    bool goes_on = !shape_ends_in_colon(page_bare(page, line)) && page_is_own(page, line + 1) &&
                   shape_ends_in_colon(below) && is_wrapped(page, line, line + 1);

    return goes_on ? line + 1 : line;
}

bool opening_attribution(const struct page *page, int line, struct opening *opening)
{
    const char *text = page_bare(page, line);
    bool found = false;
    bool had_address = false;

    if (is_author_then_time(page, line)) {
        *opening = (struct opening){line - 1, line};
        return true;
    }
    if (!may_end_one(text))
        return false;
    for (int first = line, count = 1;; count++) {
        bool dated = shape_has_date(text);
        bool address = shape_has_address(text);

        /* A line above is taken in only for what it adds, since it may be the sender's. */
        if ((!found || dated || address != had_address) && is_attribution(page->arena, text)) {
            *opening = (struct opening){first, last_line(page, line)};
            found = true;
        }
        had_address = address;

        int above = page_above(page, first);

        if (dated || count == MOST_LINES || !is_wrapped(page, above, first))
            return found;
        text = arena_printf(page->arena, "%s %s", page_bare(page, above), text);
        first = above;
    }
}
