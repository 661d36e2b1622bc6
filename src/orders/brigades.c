/* unit.detach: orders for one brigade of a force, and the order to go back to it. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/army.h"

/* The unit that the words name, unless they name a force at least as fully. */
static const struct unit *accept_brigade(struct parser *parser)
{
    struct roster *roster = parser->roster;
    struct parser ahead = *parser;
    int first = parser->next;

    if (!rules_have_brigades(&parser->setting->rules) || parser->form->kind == ORDER_REGROUP)
        return NULL;
    if (!roster->brigades.used)
        EACH (force, roster->forces)
            EACH (unit, force->units)
                if (!force_is_fleet(force))
                    index_put(roster->arena, &roster->brigades, text_fold(roster->arena, unit->id),
                              unit);

    const struct unit *unit = accept_name(parser, &roster->brigades);

    if (unit && (!accept_name(&ahead, &roster->named) || ahead.next < parser->next))
        return unit;
    parser->next = first;
    return NULL;
}

const struct force *expect_addressee(struct parser *parser)
{
    const struct unit *unit = accept_brigade(parser);
    const struct force *parent = unit ? roster_find(parser->roster, unit->force) : NULL;

    if (!parent)
        return expect_force(parser, parser->form->help.usage);
    if (parent->units.count == 1)
        return parent;
    /* army.reorganise: an HQ goes nowhere without its army. */
    if (parser->setting->rules.armies.reorganise && unit_is_leader(unit))
        return unit == army_chief(parent)
                   ? parent
                   : fail_null(&parser->err,
                               "%s marches with the army group %s; SPLIT it off to give it orders",
                               unit->id, parent->id);
    if (parent->aboard)
        return fail_null(&parser->err, "%s is aboard %s with %s, and can leave it only ashore",
                         unit->id, parent->aboard, parent->id);

    struct force *alone = regroup_offshoot(parser->arena, parent, unit->id);

    alone->parent = parent->id;
    alone->units = regroup_pick(parser->arena, parent, (text_list){&alone->id, 1, 1});
    parser->line->order.detaches = true;
    return alone;
}

bool read_rejoin(struct parser *parser)
{
    const struct force *force = parser->force;
    struct order *order = &parser->line->order;
    const struct force *parent = force->parent ? roster_find(parser->roster, force->parent) : NULL;

    if (accept_word(parser, "to") || !at_end(parser)) {
        parent = expect_force(parser, parser->form->help.usage);
        if (!parent)
            return false;
    }
    if (!parent)
        return fail(&parser->err, "say which force %s is to join: %s", force->id,
                    parser->form->help.usage);
    if (parent == force)
        return fail(&parser->err, "name two different forces: %s", parser->form->help.usage);
    if (force_is_fleet(parent) || parent->aboard)
        return fail(&parser->err, "%s is afloat, and can be joined only ashore", parent->id);

    const char *objection =
        army_objection(parser->arena, &parser->setting->rules, force, parent, force->units);

    if (objection)
        return fail(&parser->err, "%s", objection);
    order->task = TASK_REJOIN;
    order->other = parent->id;
    /* It has not left yet, so this only takes back the order to go. */
    order->withdrawn = order->detaches && text_equal(parent->id, force->parent);
    buffer_printf(&parser->text, " TO %s", roster_name_as_typed(parser->roster, parent->id));
    return true;
}
