/* Commands that go on over several lines: pasted lists, messages, and orders to be checked. */
#include "host/commands/commands.h"

#include "base/text.h"
#include "orders/orders.h"

#include <string.h>

struct gathering {
    struct arena *arena;
    text_list lines;
    const struct command *(*taken)(const void *self, const char *line);
    const void *self;
    text_list gathered;
};

static word_list opening_of(struct arena *arena, const char *line)
{
    return words_of(arena, text_excerpt(arena, line, LONGEST_NAME));
}

static bool is_blank(const char *line)
{
    return !line[strspn(line, " \t")];
}

int message_length(struct arena *arena, text_list lines, int first)
{
    for (int i = first + 1; i < lines.count; i++) {
        word_list words = opening_of(arena, lines.at[i]);
        const struct command *command = command_find(words, 0);

        if (words.count == 2 && words_match(words, "end message"))
            return i - first + 1;
        /* The END MESSAGE further down is this other message's. */
        if (command && command->sequel == SEQUEL_TEXT && word_is_shouted(&words.at[0]))
            return 0;
    }
    return 0;
}

static bool is_row(const struct gathering *gathering, enum sequel sequel, const char *line)
{
    if (gathering->taken(gathering->self, line))
        return false;
    if (sequel == SEQUEL_ADDRESSES)
        return strchr(line, '@');
    return strpbrk(line, "\t,;:|") && !is_order(opening_of(gathering->arena, line)) &&
           !text_ends(text_trim(gathering->arena, line), ",");
}

/* A heading such as "Side, Name, Address", as a spreadsheet would give it. */
static bool is_heading(struct arena *arena, const char *line)
{
    static const char *const columns[] = {"side",   "name", "player", "address",   "email",
                                          "e-mail", "mail", "force",  "commander", "deputy"};
    word_list words = opening_of(arena, line);
    int known = 0;

    EACH (word, words)
        for (int i = 0; i < COUNT_OF(columns); i++)
            known += text_equal(word.key, columns[i]);
    return known > 1 && known == words.count;
}

/* These give the position of the last line that they took. */

static int gather_list(struct gathering *gathering, const struct command *command, int first)
{
    int rows = 0;
    int last = first;

    for (int i = first + 1; i < gathering->lines.count; i++) {
        const char *line = gathering->lines.at[i];

        if (is_blank(line) || (!rows && is_heading(gathering->arena, line)))
            continue;
        if (!is_row(gathering, command->sequel, line))
            break;
        list_add(gathering->arena, &gathering->gathered,
                 arena_printf(gathering->arena, "%s %s", command->keyword, line));
        rows++;
        last = i;
    }
    if (!rows)
        list_add(gathering->arena, &gathering->gathered, gathering->lines.at[first]);
    return last;
}

/*
 * A message with no END MESSAGE runs to the end of the mail. If an order or a command would then be
 * sent to somebody else, it takes nothing, and its first line carries a mark by which it is
 * refused.
 */
static int gather_text(struct gathering *gathering, int first)
{
    text_list lines = gathering->lines;
    int length = message_length(gathering->arena, lines, first);
    int end = length ? first + length - 1 : lines.count;

    for (int i = first + 1; !length && i < end; i++) {
        word_list words = opening_of(gathering->arena, lines.at[i]);

        if (is_order(words) ||
            (command_find(words, 0) && (words.count == 1 || word_is_shouted(&words.at[0])))) {
            list_add(gathering->arena, &gathering->gathered,
                     arena_printf(gathering->arena, "%s\n" UNCLOSED_MESSAGE, lines.at[first]));
            return first;
        }
    }
    list_add(gathering->arena, &gathering->gathered,
             text_join(gathering->arena, (text_list){lines.at + first, end - first, 0}, "\n"));
    return MIN(end, lines.count - 1);
}

static int gather_orders(struct gathering *gathering, int first)
{
    text_list lines = gathering->lines;
    int end = first + 1;

    while (end < lines.count && !gathering->taken(gathering->self, lines.at[end]))
        end++;
    list_add(gathering->arena, &gathering->gathered,
             text_join(gathering->arena, (text_list){lines.at + first, end - first, 0}, "\n"));
    return end - 1;
}

text_list commands_gather(struct arena *arena, text_list lines,
                          const struct command *(*taken)(const void *self, const char *line),
                          const void *self)
{
    struct gathering gathering = {arena, lines, taken, self, {0}};

    for (int i = 0; i < lines.count; i++) {
        const struct command *command = taken(self, lines.at[i]);
        enum sequel sequel = command ? command->sequel : SEQUEL_NONE;
        word_list words = command ? opening_of(arena, lines.at[i]) : (word_list){0};
        bool alone = command && words_match(words, command->keyword) == words.count;

        if (sequel == SEQUEL_TEXT)
            i = gather_text(&gathering, i);
        else if (sequel == SEQUEL_ORDERS && alone)
            i = gather_orders(&gathering, i);
        else if (sequel != SEQUEL_NONE && alone)
            i = gather_list(&gathering, command, i);
        else
            list_add(arena, &gathering.gathered, lines.at[i]);
    }
    return gathering.gathered;
}
