/* RAIL, WRECK and REPAIR, which are checked against the track as the side knows it. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/rail.h"

static struct known_track known_at(const struct parser *parser, int cell)
{
    return rail_known(parser->setting, parser->view->side, parser->view->turn, cell);
}

static bool check_track(struct parser *parser)
{
    const struct force *force = parser->force;

    return parser->setting->map.cells[force->at].rails ||
           fail(&parser->err, "%s stands at %s, which has no railway", force->id,
                cell_name(parser, force->at));
}

const struct stop *find_rail_stop(struct arena *arena, const struct view *view, int from, int to,
                                  enum rail_way way)
{
    struct index stops =
        rail_survey(arena, view->setting, (struct rail_journey){view->side, view->turn, from, way});

    return index_get_number(&stops, to);
}

/* Names the first break in the shortest line. */
static bool refuse_journey(struct parser *parser, int to)
{
    int from = parser->force->at;
    const struct stop *end = find_rail_stop(parser->arena, parser->view, from, to, RAIL_ANY);
    step_list route = end ? rail_route(parser->arena, end) : (step_list){0};

    EACH (step, route) {
        struct known_track track = known_at(parser, step.cell);

        if (track.wrecked || side_standing(parser->view->side, track.owner) != ALLIED)
            return fail(&parser->err, "you know of no open line to %s; the track at %s is %s",
                        cell_name(parser, to), cell_name(parser, step.cell),
                        track.wrecked ? "wrecked" : "not yours");
    }
    return fail(&parser->err, "no railway joins %s to %s", cell_name(parser, from),
                cell_name(parser, to));
}

static bool check_trains(struct parser *parser, const struct stop *end)
{
    const struct rules *rules = &parser->setting->rules;
    fixed needs = force_bulk(rules, parser->force);
    fixed capacity = rail_capacity(&rules->rail, parser->view->side);

    if (end->steps > rules->rail.longest)
        return fail(&parser->err,
                    "the line to %s is %d cells long, and a route by rail has at most %d",
                    cell_name(parser, end->cell), end->steps, rules->rail.longest);
    return needs <= capacity ||
           fail(&parser->err, "%s needs %s spaces, and your trains have %s a turn; SPLIT it",
                parser->force->id, fixed_text(parser->arena, needs),
                fixed_text(parser->arena, capacity));
}

static void describe_ride(struct parser *parser, const struct stop *end)
{
    const struct map *map = &parser->setting->map;
    struct order_line *line = parser->line;
    text_list names = {0};

    EACH (step, line->order.route)
        if (map->cells[step.cell].place || step.cell == end->cell)
            list_add(parser->arena, &names, cell_name(parser, step.cell));
    line->route =
        arena_printf(parser->arena, "by rail to %s", text_join(parser->arena, names, ", "));
    line->cost = fixed_of(end->steps);
    line->speed = parser->setting->rules.rail.speed;
}

bool read_rail(struct parser *parser)
{
    const struct force *force = parser->force;

    accept_word(parser, "to");
    if (at_end(parser))
        return fail(&parser->err, "say where %s is to ride: RAIL %s TO a place or cell", force->id,
                    force->id);

    int to = accept_cell(parser);

    if (to == NOWHERE) {
        setting_find_cell(parser->setting, rest_of_line(parser), &to, &parser->err);
        return false;
    }
    if (!check_track(parser))
        return false;
    if (to == force->at)
        return fail(&parser->err, "%s is there already", force->id);

    const struct stop *end =
        find_rail_stop(parser->arena, parser->view, force->at, to, RAIL_FRIENDLY);

    if (!end)
        return refuse_journey(parser, to);
    if (!check_trains(parser, end))
        return false;
    parser->line->order.task = TASK_RAIL;
    parser->line->order.route = rail_route(parser->arena, end);
    buffer_add_text(&parser->text, " TO");
    write_cell(parser, to);
    describe_ride(parser, end);
    return true;
}

static bool check_gang(struct parser *parser)
{
    const struct rail_rules *rules = &parser->setting->rules.rail;

    return check_track(parser) &&
           (force_is_rail_gang(rules, parser->force) ||
            fail(&parser->err, "that takes %d men in good order, and %s has fewer", rules->gang,
                 parser->force->id));
}

bool read_wreck(struct parser *parser)
{
    parser->line->order.task = TASK_WRECK;
    if (known_at(parser, parser->force->at).wrecked)
        parser->line->warning = "the track there is wrecked already";
    return check_gang(parser);
}

bool read_repair(struct parser *parser)
{
    parser->line->order.task = TASK_REPAIR;
    return check_gang(parser) &&
           (known_at(parser, parser->force->at).wrecked ||
            fail(&parser->err, "the track at %s is whole", cell_name(parser, parser->force->at)));
}
