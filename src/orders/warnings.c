/* What is amiss with an order only in the light of the others. */
#include "orders/parser.h"

#include "world/ground.h"
#include "world/levy.h"

struct review {
    const struct parser *parser;
    struct index routes; /* the new ones, by force */
    struct index levies; /* copies of the side's holdings, by cell */
    fixed spent;
};

static const step_list *route_of(const struct review *review, const struct force *force)
{
    const step_list *route = index_get(&review->routes, force->id);

    return route ? route : &force->route;
}

static bool is_to_be_taken(const struct view *view, int cell)
{
    const struct place *place = view->setting->map.cells[cell].place;

    if (!place)
        return false;

    int owner = view_place(view, place).owner;

    return owner == NOBODY || side_standing(view->side, owner) == HOSTILE;
}

/* Where it will stand when its time comes to summon, besiege or pillage. */
static int final_cell(const struct review *review, const struct force *force)
{
    const struct force *fleet =
        force->aboard ? roster_find(review->parser->roster, force->aboard) : NULL;

    if (fleet && route_landing(*route_of(review, fleet)) != NOWHERE)
        return route_landing(*route_of(review, fleet));
    if (!index_get(&review->routes, force->id) && is_to_be_taken(review->parser->view, force->at))
        return force->at;
    return route_end(*route_of(review, force), force->at);
}

static const char *doubt_of_gates(const struct review *review, const struct order *order,
                                  const struct force *force)
{
    const struct parser *parser = review->parser;
    const struct view *view = parser->view;
    int cell = final_cell(review, force);
    const char *name = setting_cell_name(parser->arena, parser->setting, cell);
    int next = side_next_summons(parser->setting, view->side, cell);
    fixed infantry = parser->setting->rules.city.siege.infantry;

    if (!is_to_be_taken(view, cell))
        return arena_printf(
            parser->arena,
            "it will be at %s, where you know of no place to take; give it a MOVE as well", name);
    if (order->kind == ORDER_SIEGE && force_stacking_of(force, ARM_INFANTRY) < infantry)
        return arena_printf(parser->arena, "a siege needs infantry of stacking %s",
                            fixed_text(parser->arena, infantry));
    if (order->kind == ORDER_SUMMONS && next > view->turn + 1)
        return arena_printf(parser->arena, "you cannot summon %s again before turn %d", name, next);
    if (order->kind == ORDER_SUMMONS && side_knows_enemy_at(view->side, cell))
        return arena_printf(
            parser->arena, "an enemy was last seen at %s, and a garrison cannot be summoned", name);
    if (!force_seeks_battle(force) && cell != force->at && side_knows_enemy_at(view->side, cell))
        return "in its present stance it halts short of a garrison";
    return NULL;
}

static const char *doubt_of_field(const struct review *review, const struct order *order,
                                  const struct force *force)
{
    const struct parser *parser = review->parser;
    const struct setting *setting = parser->setting;
    int cell = route_end(*route_of(review, force), force->at);
    const char *name = setting_cell_name(parser->arena, setting, cell);
    struct ground ground;

    if (order->kind == ORDER_SIEGE)
        return side_knows_enemy_at(parser->view->side, cell) || is_to_be_taken(parser->view, cell)
                   ? NULL
                   : arena_printf(parser->arena, "it will be at %s, where you know of no enemy",
                                  name);
    ground_lay(&setting->rules.field, &setting->map, cell, &ground);
    if (ground.at[order->spot].cost)
        return NULL;
    return arena_printf(parser->arena, "at %s that spot is %s, so it will stand as near as it can",
                        name, ground_names[ground.at[order->spot].kind]);
}

static const char *doubt_of_levy(struct review *review, const struct order *order)
{
    const struct parser *parser = review->parser;
    struct holding *holding = index_get_number(&review->levies, order->place->at);

    EACH (held, parser->view->side->holdings) {
        if (!holding && held->place == order->place) {
            holding = NEW(parser->arena, struct holding);
            *holding = *held;
            holding->levied =
                levy_renews(parser->setting, parser->view->turn + 1) ? 0 : held->levied;
            index_put_number(parser->arena, &review->levies, order->place->at, holding);
        }
    }
    if (!holding)
        return NULL;

    int left = levy_left(holding, order->type);

    holding->levied += levy_share(order->type) * MIN(left, order->number);
    if (left < order->number)
        return arena_printf(parser->arena,
                            "what is left of this year's levy there will give only %d", left);
    return holding->besieger != NOBODY ? "a besieged place raises nothing" : NULL;
}

static const char *doubt_of(struct review *review, const struct order *order)
{
    const struct force *force =
        order->force ? roster_find(review->parser->roster, order->force) : NULL;

    if (order->kind == ORDER_RECRUIT)
        return doubt_of_levy(review, order);
    if (!force)
        return NULL;
    if (order->kind == ORDER_FORCED_MARCH && !route_of(review, force)->count)
        return "it has no route to march on; give it a MOVE as well";
    if (order->kind == ORDER_PLACE ||
        (order->kind == ORDER_SIEGE && !review->parser->setting->rules.city.siege.die))
        return doubt_of_field(review, order, force);
    if (order->kind == ORDER_SUMMONS || order->kind == ORDER_SIEGE)
        return doubt_of_gates(review, order, force);
    if (order->kind == ORDER_PILLAGE &&
        !review->parser->setting->map.cells[final_cell(review, force)].region)
        return "it will stand in no region, so there is little to take";
    return NULL;
}

static const char *doubt_of_means(struct review *review, const struct order_line *line)
{
    const struct parser *parser = review->parser;
    const struct side *side = parser->view->side;

    review->spent += line->price;
    if (!line->price || review->spent <= side->treasury)
        return NULL;
    return arena_printf(
        parser->arena, "your orders would spend %s by here, and you have %s%s",
        fixed_text(parser->arena, review->spent), fixed_text(parser->arena, side->treasury),
        is_pay_day(parser->setting, parser->view->turn + 1) ? " before this turn's taxes and upkeep"
                                                            : "");
}

void warn_of_the_whole(const struct parser *parser, order_lines lines)
{
    struct review review = {.parser = parser};

    for (int i = 0; i < lines.count; i++)
        if (lines.at[i].kind == LINE_ORDER && lines.at[i].order.kind == ORDER_TASK)
            index_put(parser->arena, &review.routes, lines.at[i].order.force,
                      &lines.at[i].order.route);
    for (int i = 0; i < lines.count; i++) {
        struct order_line *line = &lines.at[i];

        if (line->kind != LINE_ORDER || line->order.withdrawn)
            continue;

        const char *doubt = doubt_of(&review, &line->order);
        const char *means = doubt_of_means(&review, line);

        if (!line->warning)
            line->warning = doubt ? doubt : means;
    }
}
