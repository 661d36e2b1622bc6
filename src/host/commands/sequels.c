/* Commands that go on over several lines: pasted lists (lists.c), messages, and orders to be
 * checked. */
#include "host/commands/commands.h"

#include "base/text.h"
#include "orders/orders.h"

#include <string.h>

/* Or a mail that is all such lines would be read once for each. */
enum { MOST_DOUBTFUL_LINES = 3 };

word_list line_opening(struct arena *arena, const char *text)
{
    return words_of(
        arena, text_excerpt(arena, arena_copy(arena, text, strcspn(text, "\n")), LONGEST_NAME));
}

bool line_is_blank(const char *line)
{
    return !line[strspn(line, " \t")];
}

int message_length(struct arena *arena, text_list lines, int first)
{
    int doubtful = 0;

    for (int i = first + 1; i < lines.count; i++) {
        word_list words = line_opening(arena, lines.at[i]);
        const struct command *command = command_find(words, 0);

        if (words.count == 2 && words_match(words, "end message"))
            return i - first + 1;
        /* The END MESSAGE further down is this other message's, unless it is "Message received". */
        if (command && command->sequel == SEQUEL_TEXT &&
            (word_is_shouted(&words.at[0]) || strchr(lines.at[i], ':') ||
             ++doubtful > MOST_DOUBTFUL_LINES))
            return 0;
    }
    return 0;
}

/* Whether the line could be meant for us, and so must not be sent on to somebody else. */
static bool may_be_for_us(struct arena *arena, const char *line)
{
    word_list words = line_opening(arena, line);
    const struct command *command = command_find(words, 0);

    return is_order(words) || (command && (words.count == 1 || word_is_shouted(&words.at[0]) ||
                                           strchr(command->keyword, ' ') || command->sequel == SEQUEL_TEXT));
}

/* These give the position of the last line that they took. */

/*
 * A message with no END MESSAGE runs to the end of the mail. If an order or a command would then be
 * sent to somebody else, or a signature with what is to be anonymous, it takes nothing, and its
 * first line carries a mark by which it is refused.
 */
static int gather_text(struct gathering *gathering, const struct command *command, int first)
{
    text_list lines = gathering->lines;
    int length = message_length(gathering->arena, lines, first);
    int end = length ? first + length - 1 : lines.count;

    for (int i = first + 1; !length && i < end; i++) {
        if (may_be_for_us(gathering->arena, lines.at[i]) ||
            (text_equal(command->keyword, "ANONYMOUS") && !line_is_blank(lines.at[i]))) {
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
        word_list words = command ? line_opening(arena, lines.at[i]) : (word_list){0};
        bool alone = command && words_match(words, command->keyword) == words.count;

        if (sequel == SEQUEL_TEXT)
            i = gather_text(&gathering, command, i);
        else if (sequel == SEQUEL_ORDERS && alone)
            i = gather_orders(&gathering, i);
        else if (sequel != SEQUEL_NONE && alone)
            i = gather_list(&gathering, command, i);
        else
            list_add(arena, &gathering.gathered, lines.at[i]);
    }
    return gathering.gathered;
}
