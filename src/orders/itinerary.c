/* A route as a receipt spells it out. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/army.h"

static const char *step_name(const struct parser *parser, struct step step)
{
    if (step.kind == STEP_DROP)
        return arena_printf(parser->arena, "leaving %s", step.unit);
    if (step.kind == STEP_FORAGE)
        return "a halt to forage";
    if (step.kind == STEP_DEVASTATE)
        return "a halt to lay waste";

    const char *name = setting_cell_name(parser->arena, parser->setting, step.cell);

    return step.kind == STEP_LAND ? arena_printf(parser->arena, "a landing at %s", name) : name;
}

/* The enemy's ports that a fleet will lie off. */
static void add_blockades(const struct parser *parser, int at, text_list *names)
{
    const struct map *map = &parser->setting->map;

    for (enum direction direction = NORTH; names->count && direction <= NORTH_WEST; direction++) {
        int near = map_way(map, at, direction, BY_SEA);

        if (near != NOWHERE && map_has_port(map, near) &&
            !side_knows_friendly_place(parser->view->side, near))
            list_add(parser->arena, names,
                     arena_printf(parser->arena, "lying off %s", map->cells[near].place->id));
    }
}

/* A forecast reckons only with an enemy who was seen in the last turn. */
static bool is_old_haunt(const struct view *view, int cell)
{
    const struct sighting *sighting = index_get_number(&view->side->sighting_at, cell);

    return sighting && sighting->seen < view->turn && side_knows_enemy_at(view->side, cell);
}

void describe_route(struct parser *parser)
{
    const struct setting *setting = parser->setting;
    const struct force *force = parser->force;
    struct order_line *line = parser->line;
    enum season season = setting_season(setting, parser->view->turn + 1);
    struct gait gait = force_gait(&setting->rules.move, force);
    int at = force->at;
    text_list names = {0};

    line->speed = force_speed_on(parser->arena, &setting->rules, force, line->order.route);
    EACH (step, line->order.route) {
        enum direction direction;

        list_add(parser->arena, &names, step_name(parser, step));
        line->cost += step.points;
        if (step.kind == STEP_MARCH) {
            grid_direction(&setting->map.grid, at, step.cell, &direction);
            line->cost +=
                map_way_cost(&setting->map, &setting->rules.move, at, direction, season, gait);
            at = step.cell;
        }
        if (!line->warning && is_old_haunt(parser->view, step.cell))
            line->warning = arena_printf(parser->arena, "an enemy was last seen at %s",
                                         setting_cell_name(parser->arena, setting, step.cell));
    }
    if (force_is_fleet(force) && route_landing(line->order.route) == NOWHERE)
        add_blockades(parser, at, &names);
    if (names.count)
        line->route = text_join(parser->arena, names, ", ");
    else
        line->warning = "it is there already, and will hold";
}
