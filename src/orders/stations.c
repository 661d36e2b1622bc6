/* The orders for the field. All but ATTACK are for one brigade, or for each of a force's. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/brigade.h"

static const struct unit *accept_unit_of(struct parser *parser, const struct force *force)
{
    struct index names = {0};

    EACH (unit, force->units)
        index_put(parser->arena, &names, text_fold(parser->arena, unit->id), unit);
    return accept_name(parser, &names);
}

/* A brigade may be named without its force, and its name is then left to be read again. */
const struct force *expect_force_or_brigade(struct parser *parser, const char *usage)
{
    int first = parser->next;
    const struct force *found = accept_name(parser, &parser->roster->named);

    if (found)
        return found;
    EACH (force, parser->roster->forces) {
        if (accept_unit_of(parser, force)) {
            parser->next = first;
            return force;
        }
    }
    return expect_force(parser, usage);
}

static void accept_one_unit(struct parser *parser)
{
    struct order_line *line = parser->line;
    const struct unit *unit = accept_unit_of(parser, parser->force);

    if (!unit)
        return;
    line->order.unit = unit->id;
    line->subject = order_subject(parser->arena, parser->force->id, unit->id);
    buffer_printf(&parser->text, " %s", name_as_typed(parser->arena, unit->id));
}

bool read_spot(struct parser *parser)
{
    struct order *order = &parser->line->order;

    accept_one_unit(parser);
    if (accept_none(parser))
        return true;
    if (!accept_word(parser, "at"))
        accept_word(parser, "on");
    if (!spot_parse(at_end(parser) ? "" : parser->words.at[parser->next].key, &order->spot,
                    &parser->err))
        return false;
    parser->next++;
    buffer_printf(&parser->text, " %s", spot_label(order->spot));
    return true;
}

static bool accept_aspect(struct parser *parser)
{
    enum direction direction;

    if (!accept_direction(parser, &direction))
        return false;
    parser->line->order.aspect = aspect_of(direction);
    buffer_printf(&parser->text, " %s", direction_names[direction]);
    return true;
}

bool read_face(struct parser *parser)
{
    accept_one_unit(parser);
    return accept_none(parser) || accept_aspect(parser) ||
           fail(&parser->err, "say which way: N, NE, E, SE, S, SW, W or NW");
}

bool read_attitude(struct parser *parser)
{
    struct order *order = &parser->line->order;
    text_list known = {0};

    accept_one_unit(parser);
    if (accept_none(parser))
        return true;

    const char *rest = text_fold(parser->arena, rest_of_line(parser));

    for (enum attitude attitude = ATTITUDE_ASSAULT; attitude < ATTITUDES; attitude++) {
        const char *name = attitude_names[attitude];

        list_add(parser->arena, &known, text_upper(parser->arena, name));
        if (text_equal(rest, name) ||
            (attitude == ATTITUDE_LAST_DITCH && text_equal(rest, "last ditch"))) {
            order->attitude = attitude;
            parser->next = parser->words.count;
            buffer_printf(&parser->text, " %s", known.at[known.count - 1]);
            return true;
        }
    }
    return fail(&parser->err, "say which attitude: %s", text_series(parser->arena, known, " or "));
}

bool read_rank(struct parser *parser)
{
    int *rank = &parser->line->order.number;

    accept_one_unit(parser);
    if (accept_none(parser))
        return true;
    if (!accept_number(parser, 1, LAST_RANK, rank))
        return fail(&parser->err, "give the rank, from 1 to %d", LAST_RANK);
    buffer_printf(&parser->text, " %d", *rank);
    return true;
}

bool read_dismount(struct parser *parser)
{
    const struct order *order = &parser->line->order;

    accept_one_unit(parser);
    if (accept_none(parser))
        return true;
    EACH (unit, parser->force->units)
        if ((!order->unit || order->unit == unit->id) && unit->type->harness.on_foot)
            return true;
    return fail(&parser->err, "%s has no horsemen who may dismount",
                order->unit ? order->unit : order->force);
}

/* fort.build: this is the only time that the builder's men are counted. */
bool read_fortify(struct parser *parser)
{
    struct order *order = &parser->line->order;
    int needed = parser->setting->rules.field.fort.men;
    text_list too_few = {0};

    accept_one_unit(parser);
    if (accept_none(parser))
        return true;
    if (!accept_aspect(parser)) {
        if (accept_word(parser, "all"))
            accept_word(parser, "round");
        order->aspect = ASPECT_ALL_ROUND;
        buffer_add_text(&parser->text, " ALL");
    }
    EACH (unit, parser->force->units) {
        if (order->unit && order->unit != unit->id)
            continue;
        if (unit->men >= needed && unit->status != STATUS_SHATTERED && !unit_is_leader(unit))
            list_add(parser->arena, &order->units, unit->id);
        else if (unit_is_combatant(unit))
            list_add(parser->arena, &too_few, unit->id);
    }
    if (!order->units.count)
        return fail(&parser->err, "a work needs a brigade of %d men that is not shattered, and %s",
                    needed,
                    arena_printf(parser->arena, order->unit ? "%s is none" : "%s has none",
                                 order->unit ? order->unit : order->force));
    if (too_few.count)
        parser->line->warning = arena_printf(parser->arena, "with under %d men, %s will not dig",
                                             needed, text_series(parser->arena, too_few, " and "));
    return true;
}

bool read_attack(struct parser *parser)
{
    return accept_none(parser) || side_knows_enemy_at(parser->view->side, parser->force->at) ||
           fail(&parser->err,
                "%s shares its cell with no enemy; to attack one elsewhere, MOVE there",
                parser->force->id);
}
