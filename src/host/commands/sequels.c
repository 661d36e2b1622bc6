/* Commands that go on over several lines: pasted lists (lists.c), messages, and orders to be
 * checked. */
#include "host/commands/commands.h"

#include "base/text.h"
#include "orders/orders.h"
#include "play/outcome.h"

#include <string.h>

enum { FEW_WORDS = 3 };

word_list opening_of_line(struct arena *arena, const char *text)
{
    return words_of(
        arena, text_excerpt(arena, arena_copy(arena, text, strcspn(text, "\n")), LONGEST_NAME));
}

bool opens_message(struct arena *arena, const char *line)
{
    word_list words = opening_of_line(arena, line);
    const struct command *command = command_find(words, 0);

    if (!command || command->sequel != SEQUEL_TEXT)
        return false;
    return word_is_shouted(&words.at[0]) ||
           (!words_match(words_from(words, 1), "received") &&
            (strchr(line, ':') || words.count <= FEW_WORDS || command->offices == A_MASTER));
}

bool line_is_blank(const char *line)
{
    return !line[strspn(line, " \t")];
}

int message_length(struct arena *arena, text_list lines, int first)
{
    for (int i = first + 1; i < lines.count; i++) {
        word_list words = opening_of_line(arena, lines.at[i]);

        if (words.count == 2 && words_match(words, "end message"))
            return i - first + 1;
        /* The END MESSAGE further down is this other message's. */
        if (opens_message(arena, lines.at[i]))
            return 0;
    }
    return 0;
}

/* An order, even with a slip in its keyword or with something before it; or a command. */
static bool is_for_us(const struct gathering *gathering, const char *line)
{
    struct arena *arena = gathering->arena;
    word_list words = opening_of_line(arena, line);
    text_list keywords = {0};

    if (is_order(words) || gathering->taken(gathering->self, line) || opens_message(arena, line))
        return true;
    for (int i = 1; i < words.count; i++)
        if (word_is_shouted(&words.at[i]) && is_order(words_from(words, i)))
            return true;
    if (!words.count || !word_is_shouted(&words.at[0]))
        return false;

    order_helps orders = orders_help(arena, NULL);

    EACH (order, orders)
        list_add(arena, &keywords, arena_copy(arena, order.usage, strcspn(order.usage, " ")));
    return text_nearest(words.at[0].text, keywords) || *command_suggest(arena, words);
}

/* These give the position of the last line that they took. */

/*
 * A message with no END MESSAGE runs to the end of the mail. If an order or a command would then be
 * sent to somebody else, it takes nothing, and its first line carries a mark by which it is
 * refused. So it is too if an anonymous one would take a signature with it.
 */
static int gather_text(struct gathering *gathering, int first)
{
    text_list lines = gathering->lines;
    int length = message_length(gathering->arena, lines, first);
    int end = length ? first + length - 1 : lines.count;
    bool anonymous = words_match(opening_of_line(gathering->arena, lines.at[first]), "anonymous");

    for (int i = first + 1; !length && i < end; i++) {
        if ((anonymous && !line_is_blank(lines.at[i])) || is_for_us(gathering, lines.at[i])) {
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

/*
 * A result must never be taken without a line that was meant for it. So it takes all that follows
 * without a gap, and after a blank line whatever has the look of a clause.
 */
static int gather_result(struct gathering *gathering, int first)
{
    text_list lines = gathering->lines;
    int last = first;

    for (int i = first + 1; i < lines.count; i++) {
        word_list words = opening_of_line(gathering->arena, lines.at[i]);

        if (!words.count)
            continue;
        if (gathering->taken(gathering->self, lines.at[i]) ||
            (!outcome_has_line(gathering->arena, words) && (i > last + 1 || is_order(words))))
            break;
        last = i;
    }
    list_add(gathering->arena, &gathering->gathered,
             text_join(gathering->arena, (text_list){lines.at + first, last - first + 1, 0}, "\n"));
    return last;
}

text_list commands_gather(struct arena *arena, text_list lines,
                          const struct command *(*taken)(const void *self, const char *line),
                          const void *self)
{
    struct gathering gathering = {arena, lines, taken, self, {0}};

    for (int i = 0; i < lines.count; i++) {
        const struct command *command = taken(self, lines.at[i]);
        enum sequel sequel = command ? command->sequel : SEQUEL_NONE;
        word_list words = command ? opening_of_line(arena, lines.at[i]) : (word_list){0};
        bool alone = command && words_match(words, command->keyword) == words.count;

        if (sequel == SEQUEL_TEXT)
            i = gather_text(&gathering, i);
        else if (sequel == SEQUEL_RESULT)
            i = gather_result(&gathering, i);
        else if (sequel == SEQUEL_ORDERS && alone)
            i = gather_orders(&gathering, i);
        else if (sequel &&
                 (alone || (text_ends(command->keyword, " ADD") && !strchr(lines.at[i], '@'))))
            i = gather_list(&gathering, command, i);
        else
            list_add(arena, &gathering.gathered, lines.at[i]);
    }
    return gathering.gathered;
}
