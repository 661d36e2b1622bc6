#include "world/rally_read.h"

#include "base/text.h"
#include "world/rally_words.h"

#include <string.h>

enum { LARGEST = 1000, MOST_DICE = 20, MOST_FACES = 100, AVERAGE_FACES = 6, MOST_TERMS = 10 };

static const char DIGITS[] = "0123456789";

static text_list mark_names(struct arena *arena, text_list names, const struct preset *preset)
{
    EACH (mark, preset->marks)
        list_add(arena, &names, mark.name);
    return names;
}

static bool look_up(struct reading *reading, const char *word, text_list names, const char *kind,
                    int *place)
{
    text_list offered = {0};

    for (*place = 0; *place < names.count; ++*place) {
        if (*word && text_equal(names.at[*place], word))
            return true;
        if (*names.at[*place])
            list_add(reading->arena, &offered, names.at[*place]);
    }
    return fail(reading->err, "there is no %s \"%s\"%s", kind,
                text_excerpt(reading->arena, word, LONGEST_NAME),
                text_suggest(reading->arena, word, offered));
}

static bool read_figure(struct reading *reading, const char *word, const struct preset *preset,
                        int *figure)
{
    text_list names = mark_names(reading->arena, names_list(reading->arena, figure_names), preset);

    return look_up(reading, word, names, "figure or mark", figure);
}

/* The parts of a text between one " or " and the next, trimmed. */
static text_list alternatives(struct arena *arena, const char *text)
{
    static const char joint[] = " or ";
    text_list parts = {0};

    for (const char *end; (end = strstr(text, joint)); text = end + strlen(joint))
        list_add(arena, &parts, text_trim(arena, arena_copy(arena, text, (size_t)(end - text))));
    list_add(arena, &parts, text_trim(arena, text));
    return parts;
}

bool words_read_moments(struct reading *reading, struct clause *clause)
{
    text_list words = alternatives(reading->arena, clause->when);
    int moment;

    EACH (word, words) {
        if (!look_up(reading, word, names_list(reading->arena, moment_names), "moment", &moment))
            return false;
        clause->moments |= 1U << (unsigned)moment;
    }
    return true;
}

static bool read_whole(struct reading *reading, const char *text, int least, int most,
                       const char *what, int *number)
{
    return text_to_int(text_trim(reading->arena, text), least, most, number) ||
           fail(reading->err, "%s must be a whole number from %d to %d", what, least, most);
}

/* "3", "2d6", "2avd", "move" or "2*move", and then perhaps "/2". */
static bool read_term(struct reading *reading, const char *text, const struct preset *preset,
                      struct summand *term)
{
    struct arena *arena = reading->arena;
    const char *slash = strchr(text, '/');
    const char *word = text_trim(arena, arena_copy(arena, text, strcspn(text, "/")));
    const char *count = arena_copy(arena, word, strspn(word, DIGITS));
    const char *rest = word + strlen(count);

    if (slash && !read_whole(reading, slash + 1, 1, LARGEST, "a divisor", &term->divisor))
        return false;
    if (!*rest)
        return read_whole(reading, count, 0, LARGEST, "each part of an amount", &term->count);
    term->average = text_equal(rest, "avd");
    term->faces = term->average ? AVERAGE_FACES : 0;
    if (term->average || (*rest == 'd' && strspn(rest + 1, DIGITS)))
        return (!*count || read_whole(reading, count, 1, MOST_DICE, "the dice", &term->count)) &&
               (term->average ||
                read_whole(reading, rest + 1, 2, MOST_FACES, "a die's faces", &term->faces));
    if (*count && *rest == '*') {
        word = rest + 1;
        if (!read_whole(reading, count, 1, LARGEST, "a multiplier", &term->count))
            return false;
    }
    return read_figure(reading, word, preset, &term->figure) &&
           (figure_is_number(term->figure) || fail(reading->err, "\"%s\" is no number", word));
}

bool words_read_amount(struct reading *reading, struct amount *amount, const struct preset *preset)
{
    const char *text = text_trim(reading->arena, amount->text);

    do {
        struct summand term = {.sign = *text == '-' ? -1 : 1, .count = 1, .divisor = 1};

        text += *text == '-' || *text == '+';

        size_t length = strcspn(text, "+-");

        if (amount->terms.count == MOST_TERMS)
            return fail(reading->err, "an amount has at most %d parts", MOST_TERMS);
        if (!read_term(reading, arena_copy(reading->arena, text, length), preset, &term))
            return false;
        list_add(reading->arena, &amount->terms, term);
        text += length;
    } while (*text);
    return true;
}

/* "engaged", "not engaged" or "enemy > 8". */
static bool read_criterion(struct reading *reading, const char *text, const struct preset *preset,
                           struct criterion *criterion)
{
    static const char signs[] = "<=>";
    static const char denial[] = "not ";
    struct arena *arena = reading->arena;
    bool denied = text_starts(text, denial);
    const char *start = text + (denied ? strlen(denial) : 0);
    const char *sign = start + strcspn(start, signs);
    const char *word = text_trim(arena, arena_copy(arena, start, (size_t)(sign - start)));
    int comparison = denied ? IS_NOT : IS_SO;

    if (!read_figure(reading, word, preset, &criterion->figure))
        return false;
    if (!figure_is_number(criterion->figure) && *sign)
        return fail(reading->err, "\"%s\" is no number; write \"%s\" or \"not %s\"", word, word,
                    word);
    if (figure_is_number(criterion->figure) && (!*sign || denied))
        return fail(reading->err, "\"%s\" is a number; compare it, as in \"%s > 2\"", word, word);
    if (*sign && (!look_up(reading, arena_copy(arena, sign, strspn(sign, signs)),
                           names_list(arena, comparison_names), "comparison", &comparison) ||
                  !read_whole(reading, sign + strspn(sign, signs), 0, LARGEST,
                              "what it is compared with", &criterion->number)))
        return false;
    criterion->comparison = (enum comparator)comparison;
    return true;
}

bool words_read_proviso(struct reading *reading, struct proviso *proviso,
                        const struct preset *preset)
{
    text_list parts = alternatives(reading->arena, proviso->text);

    EACH (part, parts) {
        struct criterion criterion = {0};

        if (!read_criterion(reading, part, preset, &criterion))
            return false;
        list_add(reading->arena, &proviso->criteria, criterion);
    }
    return true;
}

bool words_read_effect(struct reading *reading, struct effect *effect, const struct preset *preset)
{
    struct arena *arena = reading->arena;
    const char *text = text_trim(arena, effect->text);
    const char *word = arena_copy(arena, text, strcspn(text, " "));
    const char *rest = text_trim(arena, text + strlen(word));
    int verb;

    if (!look_up(reading, word, names_list(arena, effect_names), "effect", &verb))
        return false;
    effect->verb = (enum effect_verb)verb;

    enum takes takes = effect_takes(effect->verb);

    if (takes == TAKES_NOTHING)
        return !*rest || fail(reading->err, "nothing may follow \"%s\"", word);
    if (!*rest)
        return fail(reading->err, "\"%s\" needs %s after it", word,
                    takes == TAKES_MARK ? "a mark" : "an amount");
    if (takes == TAKES_MARK)
        return look_up(reading, rest, mark_names(arena, (text_list){0}, preset), "mark",
                       &effect->mark);
    effect->amount.text = rest;
    return words_read_amount(reading, &effect->amount, preset);
}
