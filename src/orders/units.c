/* Lists of a force's units. */
#include "orders/parser.h"

#include "base/text.h"

#include <string.h>

static void learn_name(struct parser *parser, const char *key, const char *name)
{
    const char *space = strchr(key, ' ');

    index_put(parser->arena, &parser->unit_names, key, name);
    if (space)
        index_put(parser->arena, &parser->unit_openers,
                  arena_copy(parser->arena, key, (size_t)(space - key)), name);
}

/* Each name gives the very text of the unit's id or its type's name. */
static void learn_names(struct parser *parser)
{
    struct arena *arena = parser->arena;

    EACH (unit, parser->force->units) {
        const char *type = text_fold(arena, unit->type->name);

        learn_name(parser, arena_printf(arena, "%ss", type), unit->type->name);
        learn_name(parser, type, unit->type->name);
    }
    EACH (unit, parser->force->units)
        learn_name(parser, text_fold(arena, unit->id), unit->id);
}

static bool refuse_unit(struct parser *parser)
{
    const char *rest = rest_of_line(parser);
    text_list types = {0};
    text_list ids = {0};
    struct index seen = {0};

    if (at_end(parser))
        return fail(&parser->err, "say which units: %s", parser->form->help.usage);
    EACH (unit, parser->force->units) {
        if (!index_get(&seen, unit->type->name))
            list_add(parser->arena, &types, unit->type->name);
        index_put(parser->arena, &seen, unit->type->name, unit);
        list_add(parser->arena, &ids, unit->id);
    }

    const char *first = parser->words.at[parser->next].text;
    const char *slip = text_nearest(rest, ids) ? rest : first;

    return fail(&parser->err, "%s has no unit or type of unit \"%s\"%s", parser->force->id, rest,
                text_suggest(parser->arena, slip, text_nearest(slip, ids) ? ids : types));
}

/* Whole units before halves. Gives how many it took. */
static int take(struct parser *parser, const char *name, int most, text_list *ids)
{
    int taken = 0;

    for (int half = 0; half <= 1; half++) {
        EACH (unit, parser->force->units) {
            if (taken < most && unit->half == half &&
                (unit->id == name || unit->type->name == name) &&
                !index_get(&parser->listed, unit->id)) {
                index_put(parser->arena, &parser->listed, unit->id, unit);
                list_add(parser->arena, ids, unit->id);
                taken++;
            }
        }
    }
    return taken;
}

/* As a word of the order itself, or as the beginning of a longer name. */
static bool could_be_misread(const struct parser *parser, const char *name)
{
    const char *key = text_fold(parser->arena, name);

    return text_equal(key, "as") || text_equal(key, "to") || text_equal(key, "none") ||
           index_get(&parser->unit_openers, key);
}

bool expect_units(struct parser *parser, text_list *ids)
{
    int count = 0;

    if (!parser->unit_names.used)
        learn_names(parser);

    const char *name = accept_name(parser, &parser->unit_names);

    if (!name && (accept_word(parser, "and") || accept_word(parser, "all") ||
                  accept_number(parser, 1, MOST_UNITS_IN_FORCE, &count)))
        name = accept_name(parser, &parser->unit_names);
    if (!name && accept_number(parser, 1, MOST_UNITS_IN_FORCE, &count))
        name = accept_name(parser, &parser->unit_names);
    if (!name)
        return refuse_unit(parser);

    int taken = take(parser, name, count ? count : MOST_UNITS_IN_FORCE, ids);

    if (taken < count)
        return fail(&parser->err, "%s has only %d %s to give", parser->force->id, taken, name);
    if (count)
        buffer_printf(&parser->text, " %d", count);
    buffer_printf(&parser->text, " %s",
                  could_be_misread(parser, name) ? name_in_quotes(parser->arena, name)
                                                 : name_as_typed(parser->arena, name));
    return true;
}
