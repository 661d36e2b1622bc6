/*
 * A list pasted below a command, from a spreadsheet or by hand. No row is passed over unremarked.
 */
#include "host/commands/commands.h"

#include "base/text.h"
#include "orders/orders.h"

#include <string.h>

enum column { UNWANTED, SIDE, NAME, ADDRESS, PASSWORD, FORCE, COMMANDER, DEPUTY };

/* A heading's cell is of the first kind that it has a word of, so "Player's email" is no name. */
static const struct {
    const char *word;
    enum column column;
} titles[] = {
    {"email", ADDRESS},       {"e-mail", ADDRESS}, {"mail", ADDRESS}, {"address", ADDRESS},
    {"password", PASSWORD},   {"deputy", DEPUTY},  {"force", FORCE},  {"army", FORCE},
    {"commander", COMMANDER}, {"side", SIDE},      {"team", SIDE},    {"nation", SIDE},
    {"name", NAME},           {"surname", NAME},   {"player", NAME},
};

static const char separators[] = "\t;|,";

static char separator_of(const char *row)
{
    const char *separator = separators;

    while (*separator && !strchr(row, *separator))
        separator++;
    return *separator;
}

text_list row_cells(struct arena *arena, const char *row)
{
    char separator = separator_of(row);
    struct buffer cell = {.arena = arena};
    text_list cells = {0};
    bool quoted = false;

    for (const char *c = row;; c++) {
        if (*c == '"') {
            quoted = !quoted;
        } else if (*c && (quoted || *c != separator)) {
            buffer_add_char(&cell, *c);
        } else {
            list_add(arena, &cells, text_trim(arena, buffer_text(&cell)));
            cell = (struct buffer){.arena = arena};
        }
        if (!*c)
            return cells;
    }
}

static enum column column_of(word_list words)
{
    for (int i = 0; i < COUNT_OF(titles); i++)
        EACH (word, words)
            if (text_equal(word.key, titles[i].word))
                return titles[i].column;
    return UNWANTED;
}

/* Its cells may be parted by spaces alone, where a mail program has dropped the tabs. */
static bool is_heading(struct arena *arena, const char *line)
{
    text_list cells = row_cells(arena, line);
    word_list words = opening_of_line(arena, line);
    int known = 0;

    EACH (cell, cells)
        known += column_of(opening_of_line(arena, cell)) != UNWANTED;
    for (int i = 0; cells.count == 1 && i < words.count; i++)
        known += i && column_of((word_list){words.at + i, 1, 0}) != UNWANTED;
    return !strchr(line, '@') && (known > 1 || (known && words.count == 1));
}

static const char *cells_under(struct arena *arena, text_list heading, text_list cells,
                               enum column column)
{
    text_list chosen = {0};

    for (int i = 0; i < MIN(heading.count, cells.count); i++)
        if (*cells.at[i] && column_of(opening_of_line(arena, heading.at[i])) == column)
            list_add(arena, &chosen, cells.at[i]);
    return text_join(arena, chosen, " ");
}

static const char *without_bullet(struct arena *arena, const char *line)
{
    word_list words = opening_of_line(arena, line);
    const char *start = words.count && !words.at[0].quoted ? strstr(line, words.at[0].text) : NULL;

    return start ? start : line;
}

/* The columns that the heading names, in the command's order; or else the row as it is. */
static const char *arranged(struct arena *arena, const char *title, const char *row,
                            enum sequel sequel)
{
    text_list heading = row_cells(arena, title);
    text_list cells = row_cells(arena, row);
    const char *part[DEPUTY + 1];

    if (!separator_of(title) || separator_of(row) != separator_of(title))
        return without_bullet(arena, row);
    for (enum column column = SIDE; column <= DEPUTY; column++)
        part[column] = cells_under(arena, heading, cells, column);
    if (sequel == SEQUEL_ROWS)
        return *part[FORCE] ? arena_printf(arena, "%s\t%s\t%s", part[FORCE],
                                           part[*part[COMMANDER] ? COMMANDER : NAME], part[DEPUTY])
                            : row;
    if (strchr(row, '@') && !strchr(part[ADDRESS], '@') && !*part[PASSWORD])
        return row;
    return arena_printf(arena, "%s\t%s\t%s%s%s", part[SIDE], part[NAME], part[ADDRESS],
                        *part[PASSWORD] ? " PASSWORD " : "", part[PASSWORD]);
}

/* Not "Thanks,". */
static bool has_columns(const char *line)
{
    const char *separator = strpbrk(line, separators);

    return separator && separator[1 + strspn(separator + 1, " ")];
}

/* An order or a command does, but not a row whose first cell is a name such as Bar or March. */
static bool ends_list(const struct gathering *gathering, enum sequel sequel, const char *line)
{
    const struct command *command = gathering->taken(gathering->self, line);
    word_list words = opening_of_line(gathering->arena, line);

    if (!command && !is_order(words))
        return false;
    if (word_is_shouted(&words.at[0]) ||
        (command && (command->sequel != SEQUEL_NONE || strchr(command->keyword, ' '))))
        return true;
    return !strchr(line, '\t') &&
           !(sequel == SEQUEL_ADDRESSES && has_columns(line) && strchr(line, '@'));
}

/* Below a blank line, where a signature may stand, a row must look more like one. */
static bool is_row(enum sequel sequel, const char *line, bool apart)
{
    if (sequel == SEQUEL_ROWS)
        return !apart || strpbrk(line, "\t;|") ||
               (strchr(line, ',') && strchr(line, ',')[1] && strchr(line, ',')[1] != ' ');
    return strchr(line, '@') ? !apart || has_columns(line) : strchr(line, '\t') != NULL;
}

/*
 * The last line that looks like a row. Those above it that do not will be refused, each by itself.
 */
static int last_row(const struct gathering *gathering, enum sequel sequel, int first)
{
    int last = first;
    bool gap = false;   /* a blank line has come since the last row */
    bool prose = false; /* and so has other text */

    for (int i = first + 1; i < gathering->lines.count; i++) {
        const char *line = gathering->lines.at[i];

        if (line_is_blank(line)) {
            gap = last > first;
        } else if (ends_list(gathering, sequel, line)) {
            break;
        } else if (is_row(sequel, line, gap && (prose || sequel == SEQUEL_ROWS))) {
            last = i;
            gap = prose = false;
        } else {
            prose = true;
        }
    }
    return last;
}

/* Where they cannot be picked out, they would be taken for names, which everybody sees. */
static bool heads_loose_passwords(struct arena *arena, const char *line)
{
    return !strchr(line, '@') && strstr(text_lower(arena, line), "password") &&
           !(separator_of(line) && is_heading(arena, line));
}

int gather_list(struct gathering *gathering, const struct command *command, int first)
{
    struct arena *arena = gathering->arena;
    const char *head = gathering->lines.at[first];
    /* "PLAYER ADD rome:" gives the side for all the rows. */
    const char *opening = command->sequel == SEQUEL_ROWS
                              ? command->keyword
                              : arena_copy(arena, head, strcspn(head, ":#"));
    int last = last_row(gathering, command->sequel, first);
    const char *heading = "";
    int rows = 0;

    for (int i = first + 1; i <= last; i++) {
        const char *line = gathering->lines.at[i];

        /* A spreadsheet's empty row is all separators. */
        if (!line[strspn(line, "\t;|, \"")])
            continue;
        if (!rows && heads_loose_passwords(arena, line))
            break;
        if (!rows && !*heading && is_heading(arena, line)) {
            heading = line;
            continue;
        }
        list_add(
            arena, &gathering->gathered,
            arena_printf(arena, "%s %s", opening, arranged(arena, heading, line, command->sequel)));
        rows++;
    }
    if (!rows)
        list_add(arena, &gathering->gathered, head);
    return last;
}
