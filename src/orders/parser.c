#include "orders/parser.h"

#include "base/text.h"

#include <string.h>

bool accept_word(struct parser *parser, const char *key)
{
    if (at_end(parser) || parser->words.at[parser->next].quoted ||
        !text_equal(parser->words.at[parser->next].key, key))
        return false;
    parser->next++;
    return true;
}

bool accept_number(struct parser *parser, int least, int most, int *number)
{
    if (at_end(parser))
        return false;

    const struct word *word = &parser->words.at[parser->next];
    const char *stop = strchr(word->text, '.');

    /* Folding drops a closing full stop, but it would also make 15 of 1.5. */
    if ((stop && stop[strspn(stop, ".")]) || !text_to_int(word->key, least, most, number))
        return false;
    parser->next++;
    return true;
}

const char *rest_of_line(const struct parser *parser)
{
    text_list texts = {0};

    for (int i = parser->next; i < parser->words.count && texts.count < LONGEST_NAME; i++)
        list_add(parser->arena, &texts, parser->words.at[i].text);
    return text_excerpt(parser->arena, text_join(parser->arena, texts, " "), LONGEST_NAME);
}

const void *accept_name(struct parser *parser, const struct index *names)
{
    struct buffer key = {.arena = parser->arena};
    const void *found = NULL;
    int first = parser->next;

    for (int i = first; i < parser->words.count && i - first < LONGEST_NAME; i++) {
        if (i > first)
            buffer_add_char(&key, ' ');
        buffer_add_text(&key, parser->words.at[i].key);

        const void *value = index_get(names, buffer_text(&key));

        if (value) {
            found = value;
            parser->next = i + 1;
            if (parser->words.at[first].quoted)
                break;
        }
    }
    return found;
}

/* A name of one plain word is left bare: only a run of words can run on into what follows it. */
const char *name_as_typed(struct arena *arena, const char *name)
{
    struct buffer quoted = {.arena = arena};
    bool plain = true;

    buffer_add_char(&quoted, '"');
    for (const char *rest = name; *rest;) {
        int32_t character = text_next(&rest);
        bool quote = character_is_quote(character);
        bool apostrophe = quote && rest > name + 1 && *rest && !strchr(" ,.:;", *rest);

        plain = plain && !character_is_space(character) && (!quote || apostrophe) &&
                (character > 0x7F || !strchr("#,:;", (int)character));
        if (!quote || apostrophe)
            text_add_character(&quoted, character);
    }
    buffer_add_char(&quoted, '"');
    return plain ? name : buffer_text(&quoted);
}

const char *name_in_quotes(struct arena *arena, const char *name)
{
    const char *typed = name_as_typed(arena, name);

    return typed == name ? arena_printf(arena, "\"%s\"", name) : typed;
}

bool accept_none(struct parser *parser)
{
    if (parser->next != parser->words.count - 1 || !accept_word(parser, "none"))
        return false;
    parser->line->order.withdrawn = true;
    buffer_add_text(&parser->text, " NONE");
    return true;
}

int accept_cell(struct parser *parser)
{
    const struct place *place = accept_name(parser, &parser->setting->place_names);

    if (place)
        return place->at;

    int cell = at_end(parser) ? NOWHERE
                              : map_find(&parser->setting->map, parser->words.at[parser->next].key);

    parser->next += cell != NOWHERE;
    return cell;
}

const struct force *expect_force(struct parser *parser, const char *usage)
{
    const struct force *force = accept_name(parser, &parser->roster->named);
    struct buffer name = {.arena = parser->arena};
    const char *nearest = NULL;

    if (force)
        return force;
    if (at_end(parser))
        return fail_null(&parser->err, "say which force: %s", usage);

    text_list names = roster_names(parser->roster);
    const char *first =
        text_excerpt(parser->arena, parser->words.at[parser->next].text, LONGEST_NAME);

    for (int i = parser->next; i < parser->words.count && !nearest && name.length < LONGEST_NAME;
         i++) {
        buffer_printf(&name, "%s%s", name.length ? " " : "", parser->words.at[i].text);
        nearest = text_nearest(buffer_text(&name), names);
    }
    if (nearest)
        first = text_excerpt(parser->arena, buffer_text(&name), LONGEST_NAME);
    return fail_null(&parser->err, "you have no force \"%s\"%s", first,
                     text_suggest(parser->arena, first, names));
}
