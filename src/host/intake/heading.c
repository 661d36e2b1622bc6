/* The lines that are about the mail itself: GAME, PASSWORD, TURN, CONFIRM and END. */
#include "host/intake/visit.h"

#include "base/text.h"
#include "base/words.h"
#include "host/founding.h"
#include "orders/orders.h"

#include <string.h>

enum {
    MOST_PASSWORDS = 2, /* a player's and a game master's; more would be guesses */
    MOST_GAMES = 4,
    MOST_ON_ONE_LINE = 4,
    LONGEST_LINE = 8000,
};

static void add_new(struct arena *arena, text_list *texts, const char *text, int most)
{
    EACH (other, *texts)
        if (text_equal(other, text))
            return;
    if (*text && texts->count < most)
        list_add(arena, texts, arena_strdup(arena, text));
}

#define ONE_OF(key, ...) (names_find((const char *const[]){__VA_ARGS__, NULL}, key) >= 0)

/* Whether nothing follows a GAME or TURN but what could: "Turn 3 was bad" is only talk. */
static bool ends_heading(word_list rest)
{
    return !rest.count || is_order(rest) ||
           ONE_OF(rest.at[0].key, "game", "password", "turn", "orders", "order");
}

/* Each of these returns what follows on the line, or NULL if the line is only talk. */

static const char *take_game(struct arena *arena, struct heading *heading, word_list words)
{
    if (words.count < 2 || !is_campaign_name(words.at[1].key) || strchr(words.at[1].text, '!') ||
        !(word_is_shouted(&words.at[0]) || ends_heading(words_from(words, 2))))
        return NULL;
    add_new(arena, &heading->games, words.at[1].key, MOST_GAMES);
    return words.at[1].rest;
}

static const char *take_turn(struct arena *scratch, struct heading *heading,
                             const struct word *turn)
{
    /* Without the sign of "TURN #3", which would begin a comment. */
    const char *line = arena_printf(scratch, "turn %s", turn->rest + strspn(turn->rest, " \t:#"));
    word_list words = words_from(words_of(scratch, line), 1);
    int number = UNCLEAR_TURN;

    if (!words.count)
        return NULL;

    bool numbered = text_to_int(words.at[0].key, 0, INT32_MAX, &number);
    const char *after = words.at[0].rest + strspn(words.at[0].rest, " ");
    bool alone = ends_heading(words_from(words, 1)) || strchr("-(:,", *after) ||
                 character_is_dash(text_next(&after));

    if (!(numbered ? alone || word_is_shouted(turn) : alone && word_is_shouted(turn)))
        return NULL;
    heading->turn = heading->turn == NO_TURN || heading->turn == number ? number : UNCLEAR_TURN;
    return words.at[0].rest;
}

static const char *take(struct arena *arena, struct arena *scratch, struct heading *heading,
                        word_list words, const char *line)
{
    const char *rest;
    const char *password = words.count && text_starts(words.at[0].key, "password")
                               ? password_announced(scratch, line, &rest)
                               : NULL;

    if (password) {
        /* "Password below" must not use up the tries before the line that is meant. */
        if (heading->passwords.count == MOST_PASSWORDS)
            list_remove(&heading->passwords, 0);
        add_new(arena, &heading->passwords, password, MOST_PASSWORDS);
        return rest;
    }
    if (words_match(words, "game"))
        return take_game(arena, heading, words);
    return words_match(words, "turn") ? take_turn(scratch, heading, &words.at[0]) : NULL;
}

/* "CONFIRM", "Yes, confirmed" or "I confirm, thanks"; but not "don't confirm". */
static bool says_confirm(word_list words)
{
    bool said = false;

    EACH (word, words) {
        if (ONE_OF(word.key, "confirm", "confirmed"))
            said = true;
        else if (!ONE_OF(word.key, "yes", "ok", "i", "please", "thanks"))
            return false;
    }
    return said;
}

/* Blank lines are kept, so that nothing is taken for the rest of a MOVE above them. */
static void read_line(struct arena *arena, struct heading *heading, const char *line, bool *ended)
{
    struct arena *scratch = arena_new();
    bool too_long = strlen(line) > LONGEST_LINE;
    word_list words =
        words_of(scratch, too_long ? text_excerpt(scratch, line, LONGEST_NAME) : line);
    const char *rest;

    if (too_long || *ended) {
        if (is_order(words))
            list_add(arena, &heading->unread,
                     (struct mistake){line, *ended ? "this stands after END, and so was not read"
                                                   : "this line is too long to be read"});
        line = "";
        words.count = 0;
    }
    for (int i = 0; i < MOST_ON_ONE_LINE && (rest = take(arena, scratch, heading, words, line));
         i++) {
        line = arena_strdup(arena, rest);
        words = words_of(scratch, line);
    }

    bool ends = words.count == 1 && words_match(words, "end");
    bool confirms = says_confirm(words);

    *ended = *ended || ends;
    heading->confirm = heading->confirm || confirms;
    list_add(arena, &heading->lines, ends || confirms ? "" : line);
    arena_free(scratch);
}

static bool begins_message(const char *line)
{
    struct arena *scratch = arena_new();
    bool begins = opens_message(scratch, line);

    arena_free(scratch);
    return begins;
}

/* The lines of a message are its own, whatever they say. Gives their number, or 0. */
static int closed_message_at(text_list lines, int first)
{
    struct arena *scratch = arena_new();
    int length = begins_message(lines.at[first]) ? message_length(scratch, lines, first) : 0;

    for (int i = first; i < first + length; i++)
        if (strstr(lines.at[i], POST_BANNER))
            length = 0;
    arena_free(scratch);
    return length;
}

/* Below a message with no END MESSAGE, "Turn 3 - what a mess" and "Game over" are part of it. */
static bool is_prose(const char *line)
{
    struct arena *scratch = arena_new();
    word_list words = opening_of_line(scratch, line);
    bool prose = words.count && strlen(line) <= LONGEST_LINE && !word_is_shouted(&words.at[0]) &&
                 !(words.count <= 2 && ONE_OF(words.at[0].key, "password", "end"));

    arena_free(scratch);
    return prose;
}

struct heading heading_read(struct arena *arena, const char *text)
{
    struct heading heading = {.turn = NO_TURN};
    text_list lines = text_lines(arena, text);
    bool ended = false;
    bool unclosed = false;

    for (int i = 0; i < lines.count && !heading.cut; i++) {
        heading.cut = strstr(lines.at[i], POST_BANNER);
        if (heading.cut)
            break;

        int length = ended ? 0 : closed_message_at(lines, i);

        unclosed = !length && !ended && (unclosed || begins_message(lines.at[i]));
        if (unclosed && is_prose(lines.at[i]))
            length = 1;
        if (!length)
            read_line(arena, &heading, lines.at[i], &ended);
        for (int end = i + length; i < end; i++)
            list_add(arena, &heading.lines, lines.at[i]);
        i -= length > 0;
    }
    return heading;
}
