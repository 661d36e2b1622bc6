/* The orders that spend a side's money, and the one that gives up its war. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/levy.h"

bool read_refit(struct parser *parser)
{
    const struct force *force = parser->force;
    struct order *order = &parser->line->order;
    const struct unit *half = NULL;

    if (accept_none(parser))
        return true;
    if (force->aboard)
        return fail(&parser->err, "%s is aboard %s; refit it ashore", force->id, force->aboard);
    while (!at_end(parser))
        if (!expect_units(parser, &order->units))
            return false;

    unit_list units =
        order->units.count ? regroup_pick(parser->arena, force, order->units) : force->units;

    EACH (unit, units) {
        if (!unit->half)
            continue;
        half = unit;
        if (levy_can_refit(parser->setting, parser->view->side, force->at, unit->type))
            parser->line->price +=
                ratio_of(parser->setting->rules.money.refit, fixed_of(unit->type->price));
        else
            parser->line->warning = arena_printf(
                parser->arena, "no place of yours in this region raises %s, so %s stays half",
                unit->type->family, unit->id);
    }
    return half || fail(&parser->err, "%s has no such half unit to make whole", force->id);
}

static const struct unit_type *expect_type(struct parser *parser)
{
    const struct rules *rules = &parser->setting->rules;
    const struct unit_type *type;
    struct index names = {0};

    for (int i = 0; i < rules->units.count; i++) {
        const char *key = text_fold(parser->arena, rules->units.at[i].name);

        if (!index_get(&names, arena_printf(parser->arena, "%ss", key)))
            index_put(parser->arena, &names, arena_printf(parser->arena, "%ss", key),
                      &rules->units.at[i]);
        index_put(parser->arena, &names, key, &rules->units.at[i]);
        index_put(parser->arena, &names,
                  text_join(parser->arena, text_split(parser->arena, key, '-'), " "),
                  &rules->units.at[i]);
    }
    type = accept_name(parser, &names);
    if (!type && at_end(parser))
        return fail_null(&parser->err, "say what and where: %s", parser->form->help.usage);
    if (!type)
        rules_find_unit_type(rules, parser->words.at[parser->next].text, &type, &parser->err);
    return type;
}

static const struct holding *expect_own_place(struct parser *parser)
{
    if (at_end(parser))
        return fail_null(&parser->err, "say where: %s", parser->form->help.usage);

    const struct map *map = &parser->setting->map;
    int cell = accept_cell(parser);
    const struct place *place = cell == NOWHERE ? NULL : map->cells[cell].place;

    if (!place && cell != NOWHERE)
        return fail_null(&parser->err, "there is no place at %s", map_label(map, cell));
    if (!place && !setting_find_place(parser->setting, rest_of_line(parser), &place, &parser->err))
        return NULL;
    EACH (holding, parser->view->side->holdings)
        if (holding->place == place)
            return holding;
    return fail_null(&parser->err, "%s is not yours", place->id);
}

static bool check_offer(struct parser *parser, const struct place *place,
                        const struct unit_type *type)
{
    int side = parser->view->side->id;
    text_list offered = {0};

    if (levy_offers(parser->setting, side, place, type))
        return true;
    EACH (other, place->recruits)
        if (levy_offers(parser->setting, side, place, other))
            list_add(parser->arena, &offered, other->name);
    if (!offered.count)
        return fail(&parser->err, "%s raises nothing for you", place->id);
    return fail(&parser->err, "%s raises no %s, only %s", place->id, type->name,
                text_series(parser->arena, offered, " and "));
}

bool read_recruit(struct parser *parser)
{
    struct order *order = &parser->line->order;

    order->number = 1;
    order->withdrawn =
        accept_word(parser, "none") ||
        (accept_number(parser, 0, MOST_UNITS_IN_FORCE, &order->number) && !order->number);
    order->type = expect_type(parser);
    if (!order->type)
        return false;
    if (!accept_word(parser, "at"))
        accept_word(parser, "in");

    const struct holding *holding = expect_own_place(parser);

    if (!holding || !check_offer(parser, holding->place, order->type))
        return false;
    order->place = holding->place;
    order->number = order->withdrawn ? 0 : order->number;
    parser->line->price = fixed_of(order->type->price) * order->number;
    parser->line->subject =
        arena_printf(parser->arena, "%s: %s", order->place->id, order->type->name);
    buffer_printf(&parser->text, " %d %s AT %s", order->number,
                  name_as_typed(parser->arena, order->type->name),
                  name_as_typed(parser->arena, order->place->id));
    return true;
}

bool read_donative(struct parser *parser)
{
    const struct donative_rules *rules = &parser->setting->rules.morale.donative;
    struct order *order = &parser->line->order;

    if (accept_none(parser))
        return true;
    if (!accept_number(parser, rules->price, MOST_MONEY, &order->number))
        return fail(&parser->err,
                    "give a sum of %d or more; each %d buys a point of military morale",
                    rules->price, rules->price);
    parser->line->price = fixed_of(MIN(order->number / rules->price, rules->most)) * rules->price;
    if (parser->line->price < fixed_of(order->number))
        parser->line->warning = arena_printf(parser->arena, "only %s of that will be spent",
                                             fixed_text(parser->arena, parser->line->price));
    buffer_printf(&parser->text, " %d", order->number);
    return true;
}

/* The side must be named, so that no stray word ends a war. */
bool read_concede(struct parser *parser)
{
    const struct banner *own = &parser->setting->sides.at[parser->view->side->id];
    const char *name = name_as_typed(parser->arena, own->id);

    if (accept_none(parser))
        return true;
    if (accept_name(parser, &parser->setting->side_names) != own)
        return fail(&parser->err, "to give up the war, name your own side: CONCEDE %s", name);
    buffer_printf(&parser->text, " %s", name);
    parser->line->warning =
        "your side will leave the game at this turn's close; CONCEDE NONE takes that back";
    return true;
}
