/* The orders that change which units march together. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/army.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NEW_NAME = 30 };

static bool is_next(const struct parser *parser, const char *key)
{
    struct parser ahead = *parser;

    return accept_word(&ahead, key);
}

static bool read_units_until(struct parser *parser, const char *key)
{
    do {
        if (!expect_units(parser, &parser->line->order.units))
            return false;
    } while (!at_end(parser) && !is_next(parser, key));
    return true;
}

static bool check_free(struct parser *parser, const struct force *force)
{
    if (force->aboard)
        return fail(&parser->err, "%s is aboard %s; regroup it ashore", force->id, force->aboard);
    return true;
}

static bool check_giver(struct parser *parser)
{
    if (roster_is_laden(parser->roster, parser->force))
        return fail(&parser->err,
                    "%s has troops aboard; regroup it before they embark or after they land",
                    parser->force->id);
    return check_free(parser, parser->force);
}

/* The second force of the line. */
static const struct force *read_other(struct parser *parser, const char *keyword)
{
    const struct force *other = expect_force(parser, parser->form->help.usage);

    if (!other)
        return NULL;
    if (other == parser->force)
        return fail_null(&parser->err, "name two different forces: %s", parser->form->help.usage);
    parser->line->order.other = other->id;
    buffer_printf(&parser->text, " %s %s", keyword,
                  roster_name_as_typed(parser->roster, other->id));
    return other;
}

/* The units that the line names, with the armies of any lesser HQs among them. */
static unit_list units_named(const struct parser *parser)
{
    return army_with_followers(
        parser->arena, &parser->setting->rules, parser->force,
        regroup_pick(parser->arena, parser->force, parser->line->order.units));
}

/* `to` is NULL for a new force. */
static bool check_command(struct parser *parser, const struct force *to, unit_list units)
{
    const char *objection =
        army_objection(parser->arena, &parser->setting->rules, parser->force, to, units);

    return !objection || fail(&parser->err, "%s", objection);
}

static bool check_gainer(struct parser *parser, const struct force *to, unit_list units)
{
    const struct force *from = parser->force;

    if (to->at != from->at)
        return fail(&parser->err, "%s is at %s and %s at %s; they must begin the turn in one cell",
                    from->id, cell_name(parser, from->at), to->id, cell_name(parser, to->at));
    if (regroup_would_mix(units, to))
        return fail(&parser->err, "ships and troops cannot be one force; use EMBARK");
    if (!regroup_has_room(to, units))
        return fail(&parser->err, "a force has at most %d units, %d stacking and %d strength",
                    MOST_UNITS_IN_FORCE, MOST_STACKING, MOST_STRENGTH);
    return check_command(parser, to, units) && check_free(parser, to);
}

/* Letters, digits, spaces, hyphens and apostrophes: what reads back the same from any mail. */
static bool is_plain(const char *name)
{
    for (const char *rest = name; *rest;) {
        int32_t character = text_next(&rest);

        if (character < ' ' || character_is_invisible(character) ||
            (character < 0xA0 && !strchr(" -'", (int)character) && !isalnum((int)character)))
            return false;
    }
    return true;
}

static const char *read_new_name(struct parser *parser)
{
    struct arena *arena = parser->arena;
    const char *surname = parser->roster->surname;
    const char *name = rest_of_line(parser);

    if (text_ends(text_fold(arena, name), arena_printf(arena, " %s", text_fold(arena, surname))) &&
        strlen(name) > strlen(surname))
        name = arena_copy(arena, name, strlen(name) - strlen(surname));
    for (size_t end = strlen(name); end && strchr(".!", name[end - 1]); end--)
        name = arena_copy(arena, name, end - 1);
    if (!*text_fold(arena, name) || !is_plain(name) ||
        !text_equal(name, text_excerpt(arena, name, LONGEST_NEW_NAME)))
        return fail_null(&parser->err,
                         "after AS give a name of up to %d letters, digits, spaces and hyphens",
                         LONGEST_NEW_NAME);
    if (index_get(&parser->roster->named, text_fold(arena, name)))
        return fail_null(&parser->err, "you have a force \"%s\" already; choose another name",
                         name);
    parser->next = parser->words.count;
    buffer_printf(&parser->text, " AS %s", name_as_typed(arena, name));
    return arena_printf(arena, "%s%s", name, surname);
}

/* A force that an earlier line has joined to another keeps its name until the turn is over. */
static bool name_is_taken(const struct parser *parser, const char *id)
{
    const char *key = text_fold(parser->arena, id);

    EACH (force, parser->view->side->awaited)
        if (text_equal(text_fold(parser->arena, force->id), key))
            return true;
    return index_get(&parser->roster->named, key) || index_get(&parser->roster->drafts, id);
}

bool read_split(struct parser *parser)
{
    struct order *order = &parser->line->order;

    order->how = REGROUP_SPLIT;
    if (accept_none(parser))
        return true;
    if (!check_giver(parser) || !read_units_until(parser, "as"))
        return false;
    if (order->units.count == parser->force->units.count)
        return fail(&parser->err, "that is the whole of %s; leave it a unit", parser->force->id);
    if (!check_command(parser, NULL, units_named(parser)))
        return false;
    order->other = accept_word(parser, "as") ? read_new_name(parser) : order->units.at[0];
    if (!order->other)
        return false;
    if (name_is_taken(parser, order->other))
        return fail(&parser->err,
                    "you have a force \"%s\" already; end the line with AS and another name",
                    order->other);
    parser->line->formed = regroup_short_name(parser->arena, parser->roster->surname, order->other);
    return true;
}

bool read_transfer(struct parser *parser)
{
    struct order *order = &parser->line->order;

    order->how = REGROUP_TRANSFER;
    if (accept_none(parser))
        return true;
    if (!check_giver(parser) || !read_units_until(parser, "to"))
        return false;
    accept_word(parser, "to");

    const struct force *to = read_other(parser, "TO");

    return to && check_gainer(parser, to, units_named(parser));
}

bool read_join(struct parser *parser)
{
    parser->line->order.how = REGROUP_JOIN;
    if (accept_none(parser))
        return true;
    if (!accept_word(parser, "to") && !accept_word(parser, "with"))
        accept_word(parser, "into");

    const struct force *to = read_other(parser, "TO");

    return to && check_giver(parser) && check_gainer(parser, to, parser->force->units);
}

static bool check_berth(struct parser *parser, const struct force *fleet)
{
    const struct force *force = parser->force;
    const struct map *map = &parser->setting->map;
    fixed bulk = force_bulk(&parser->setting->rules, force);
    fixed room = force_hold(fleet) - roster_cargo(parser->roster, fleet);

    if (!force_is_fleet(fleet))
        return fail(&parser->err, "%s has no ships", fleet->id);
    if (fleet->at != force->at &&
        (grid_distance(&map->grid, fleet->at, force->at) > 1 || !map_floats(map, fleet->at)))
        return fail(
            &parser->err,
            "%s is at %s; it must begin the turn in the cell of %s, or on the water beside it",
            fleet->id, cell_name(parser, fleet->at), force->id);
    if (force->besieged && fleet->at != force->at)
        return fail(&parser->err, "%s is besieged, and can embark only from the port itself",
                    force->id);
    if (bulk > room)
        return fail(&parser->err, "%s needs room for %s, and %s has room for %s", force->id,
                    fixed_text(parser->arena, bulk), fleet->id,
                    fixed_text(parser->arena, MAX(0, room)));
    return true;
}

bool read_embark(struct parser *parser)
{
    parser->line->order.how = REGROUP_EMBARK;
    if (accept_none(parser))
        return true;
    if (!accept_word(parser, "on") && !accept_word(parser, "aboard"))
        accept_word(parser, "in");

    const struct force *fleet = read_other(parser, "ON");

    return fleet && check_free(parser, parser->force) && check_berth(parser, fleet);
}

bool read_merge(struct parser *parser)
{
    struct index families = {0};

    if (accept_none(parser))
        return true;
    EACH (unit, parser->force->units) {
        if (unit->half && index_get(&families, unit->type->family))
            return true;
        if (unit->half)
            index_put(parser->arena, &families, unit->type->family, unit);
    }
    return fail(&parser->err, "%s has no two halves of one family", parser->force->id);
}
