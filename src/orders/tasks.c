/* The orders that tell one force what to do where it is, and how to bear itself. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/brigade.h"

bool read_hold(struct parser *parser)
{
    accept_word(parser, "position");
    return true;
}

static const struct sighting *sighting_here(const struct parser *parser)
{
    return index_get_number(&parser->view->side->sighting_at, parser->force->at);
}

/* The owner of the depot where the force stands, or NOBODY. */
static int depot_owner_here(const struct parser *parser)
{
    EACH (depot, parser->view->side->depots)
        if (depot->at == parser->force->at)
            return depot->side;
    return sighting_here(parser) ? sighting_here(parser)->depot_owner : NOBODY;
}

/* line.supply: it may yet load enough before it unloads. */
static bool check_wagons(struct parser *parser, bool founding)
{
    const struct stock_rules *rules = &parser->setting->rules.lines.stock;
    const struct unit *hq = force_corps_hq(parser->force);

    if (!hq)
        return fail(&parser->err, "%s has no corps HQ, whose stock would make the depot",
                    parser->force->id);
    if (founding && hq->supply < rules->founding)
        parser->line->warning =
            arena_printf(parser->arena, "it takes %s supply to found one, and %s carries %s",
                         fixed_text(parser->arena, rules->founding), hq->id,
                         fixed_text(parser->arena, hq->supply));
    return true;
}

bool read_depot(struct parser *parser)
{
    int owner = depot_owner_here(parser);

    parser->line->order.task = TASK_DEPOT;
    if (rules_have_lines(&parser->setting->rules) && !check_wagons(parser, owner == NOBODY))
        return false;
    if (!rules_have_lines(&parser->setting->rules) && !force_stacking(parser->force))
        return fail(&parser->err, "%s has no troops to build one", parser->force->id);
    if (owner != NOBODY && side_standing(parser->view->side, owner) == NEUTRAL)
        return fail(&parser->err, "a neutral's depot stands there, and a cell holds only one");
    return true;
}

bool read_load(struct parser *parser)
{
    const struct side *side = parser->view->side;
    const struct place *place = parser->setting->map.cells[parser->force->at].place;

    parser->line->order.task = TASK_LOAD;
    if (!force_has_train(parser->force))
        return fail(&parser->err, "%s has no train", parser->force->id);
    if (side_standing(side, depot_owner_here(parser)) != ALLIED &&
        !(place && side_standing(side, view_place(parser->view, place).owner) == ALLIED))
        return fail(&parser->err, "%s stands at no friendly place or depot", parser->force->id);
    return true;
}

void add_devastation(struct parser *parser)
{
    const struct devastation_rules *rules = &parser->setting->rules.supply.devastation;
    const step_list *begun = &parser->force->route;
    int cost = force_has_heavy_unit(parser->force) ? rules->heavy_cost : rules->light_cost;
    struct step work = {STEP_DEVASTATE, NOWHERE, .points = fixed_of(cost)};

    /* To say it again is not to begin again. */
    if (!parser->line->order.route.count && begun->count && begun->at[0].kind == STEP_DEVASTATE)
        work = begun->at[0];
    list_add(parser->arena, &parser->line->order.route, work);
}

bool read_devastate(struct parser *parser)
{
    add_devastation(parser);
    if (sighting_here(parser) && sighting_here(parser)->devastated)
        parser->line->warning = "the land there is devastated already";
    return true;
}

bool read_forced_march(struct parser *parser)
{
    int most = parser->setting->rules.move.forced.most;
    int *points = &parser->line->order.number;

    if (accept_none(parser))
        return true;
    if (!accept_number(parser, 1, most, points))
        return fail(&parser->err, "give the MP to spend, a whole number from 1 to %d", most);
    accept_word(parser, "mp");
    buffer_printf(&parser->text, " %d", *points);
    return true;
}

static bool has_stance(const struct rules *rules, enum stance stance)
{
    return (stance != STANCE_EVADE || rules->move.evade.die) &&
           (stance != STANCE_INTERCEPT || rules->move.intercept.die || rules->battle.meeting.range);
}

bool read_stance(struct parser *parser)
{
    text_list known = {0};

    for (int stance = 0; stance_names[stance]; stance++) {
        if (!has_stance(&parser->setting->rules, (enum stance)stance))
            continue;
        list_add(parser->arena, &known, text_upper(parser->arena, stance_names[stance]));
        if (accept_word(parser, stance_names[stance])) {
            parser->line->order.stance = (enum stance)stance;
            buffer_printf(&parser->text, " %s", known.at[known.count - 1]);
            return true;
        }
    }
    if (at_end(parser))
        return fail(&parser->err, "say which stance: %s",
                    text_series(parser->arena, known, " or "));
    return fail(&parser->err, "there is no stance \"%s\"%s", rest_of_line(parser),
                text_suggest(parser->arena, rest_of_line(parser), known));
}

bool read_losses(struct parser *parser)
{
    while (!at_end(parser))
        if (!expect_units(parser, &parser->line->order.units))
            return false;
    return true;
}

bool read_nothing_more(struct parser *parser)
{
    accept_none(parser);
    return true;
}

bool read_besiege(struct parser *parser)
{
    parser->line->order.siege = accept_none(parser) ? SIEGE_NONE : SIEGE_STARVE;
    return true;
}

bool read_assault(struct parser *parser)
{
    parser->line->order.siege = accept_none(parser) ? SIEGE_NONE : SIEGE_ASSAULT;
    return true;
}

bool read_sally(struct parser *parser)
{
    return accept_none(parser) || parser->force->within ||
           fail(&parser->err, "%s is not shut up within walls", parser->force->id);
}
