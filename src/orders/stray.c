/*
 * Lines that begin with no keyword. None is ever obeyed, but a player must be told of any that he
 * may have meant as an order, and should not be scolded for a greeting.
 */
#include "orders/parser.h"

#include "base/text.h"

#include <string.h>

/* Steps over a force's name. "A" or "I" is too common a word to count unless more speaks for it. */
static bool names_force_at(struct parser *parser, int position)
{
    parser->next = position;

    const struct force *force = accept_name(parser, &parser->roster->named);

    if (!force || strlen(force->id) > 1)
        return force;
    return looks_like_route(parser) || is_order(words_from(parser->words, parser->next)) ||
           (position && word_is_shouted(&parser->words.at[position - 1]));
}

static bool nearly_names_force_at(const struct parser *parser, int position)
{
    return position < parser->words.count &&
           text_nearest(parser->words.at[position].text, roster_names(parser->roster));
}

/* "Please move Hannibal south", or "b) HOLD Mago". */
static bool holds_an_order(struct parser *parser)
{
    for (int i = 0, length; i < parser->words.count; i++)
        if (find_form(parser->setting, words_from(parser->words, i), &length) &&
            names_force_at(parser, i + length))
            return true;
    return false;
}

/* "Hannibal to Capua", or "Mago: defend". */
static bool begins_with_force(struct parser *parser)
{
    if (!names_force_at(parser, 0) || at_end(parser))
        return false;
    for (const char *const *stance = stance_names; *stance; stance++)
        if (accept_word(parser, *stance))
            return true;
    return is_order(words_from(parser->words, parser->next)) || looks_like_route(parser);
}

/* "MVOE Hannibal S", or "Attack Hannibal"; but "Regards, Hannibal" is a signature. */
static const char *wrong_keyword(struct parser *parser)
{
    const struct word *first = &parser->words.at[0];
    text_list keywords = {0};

    for (const struct order_form *form = order_forms; form->keyword; form++)
        if (!form->allowed || form->allowed(parser->setting))
            list_add(parser->arena, &keywords, form->keyword);

    bool slip = text_nearest(first->text, keywords) &&
                (word_is_shouted(first) || nearly_names_force_at(parser, 1));

    if (!slip && (*first->rest == ',' || !names_force_at(parser, 1)))
        return NULL;
    return arena_printf(parser->arena, "\"%s\" is no order%s",
                        text_excerpt(parser->arena, first->text, LONGEST_NAME),
                        text_suggest(parser->arena, first->text, keywords));
}

const char *stray_problem(struct parser *parser)
{
    word_list within_quotes = words_of(parser->arena, parser->words.at[0].text);

    if (parser->words.count == 1 && within_quotes.count)
        parser->words = within_quotes;
    parser->next = 0;
    if (looks_like_route(parser))
        return "this looks like a piece of a route, but it is not safe to guess whose; send the "
               "whole MOVE again on one line, using TO to keep it short";
    if (holds_an_order(parser))
        return "if this is an order, give it a line of its own, with nothing before it";
    if (begins_with_force(parser))
        return "an order begins with what to do, and the force comes next: MOVE force step...";
    return wrong_keyword(parser);
}
