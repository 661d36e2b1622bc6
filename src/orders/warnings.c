/* What is amiss with an order only in the light of the others, and that no forecast would show. */
#include "orders/parser.h"

struct review {
    const struct parser *parser;
    struct index routes; /* the new ones, by force */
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

/* Where it will stand when its time comes to pillage. */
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

static const char *doubt_of(const struct review *review, const struct order *order)
{
    const struct force *force =
        order->force ? roster_find(review->parser->roster, order->force) : NULL;

    if (!force)
        return NULL;
    if (order->kind == ORDER_FORCED_MARCH && !route_of(review, force)->count)
        return "it has no route to march on; give it a MOVE as well";
    if (order->kind == ORDER_PILLAGE &&
        !review->parser->setting->map.cells[final_cell(review, force)].region)
        return "it will stand in no region, so there is little to take";
    return NULL;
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

        if (line->kind == LINE_ORDER && !line->order.withdrawn && !line->warning)
            line->warning = doubt_of(&review, &line->order);
    }
}
