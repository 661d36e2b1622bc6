/* From what forces are doing back to orders. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/search.h"

static const char *step_as_typed(struct arena *arena, const struct map *map, struct step step)
{
    if (step.kind == STEP_MARCH)
        return map_label(map, step.cell);
    if (step.kind == STEP_LAND)
        return arena_printf(arena, "LAND %s", map_label(map, step.cell));
    if (step.kind == STEP_DEVASTATE)
        return "DEVASTATE";
    if (step.kind == STEP_DROP)
        return arena_printf(arena, "DROP %s", name_in_quotes(arena, step.unit));
    return arena_printf(arena, "FORAGE %s", fixed_text(arena, step.points));
}

static bool can_march(const struct view *view, const struct force *force, int from, int to)
{
    const struct map *map = &view->setting->map;
    enum direction direction;

    return grid_direction(&map->grid, from, to, &direction) &&
           search_step(map, view->side, from, direction,
                       force_gait(&view->setting->rules.move, force).element) != NOWHERE;
}

/*
 * Since the route was given, a port on it may have fallen, or the units that it drops or lands been
 * lost. The force will pass over those steps or halt at them, and an order must not name them.
 */
static step_list steps_still_open(const struct roster *roster, const struct force *force)
{
    struct arena *arena = roster->arena;
    bool laden = roster_is_laden(roster, force);
    int at = force->at;
    text_list drops = {0};
    step_list steps = {0};

    EACH (step, force->route) {
        if (step.kind == STEP_MARCH && !can_march(roster->view, force, at, step.cell))
            break;
        if (step.kind == STEP_LAND && !laden)
            continue;
        if (step.kind == STEP_DROP) {
            list_add(arena, &drops, step.unit);

            unit_list dropped = regroup_pick(arena, force, drops);

            if (laden || dropped.count < drops.count ||
                !regroup_can_drop(&roster->view->setting->rules, force, dropped)) {
                drops.count--;
                continue;
            }
        }
        at = step.kind == STEP_MARCH ? step.cell : at;
        list_add(arena, &steps, step);
    }
    return steps;
}

/* If the line is known to have been cut since, the force will halt at the break. */
static bool can_ride_on(const struct roster *roster, const struct force *force)
{
    const struct view *view = roster->view;
    const struct rules *rules = &view->setting->rules;
    const struct stop *end = find_rail_stop(roster->arena, view, force->at,
                                            route_end(force->route, force->at), RAIL_FRIENDLY);

    return end && end->steps && end->steps <= rules->rail.longest &&
           force_bulk(rules, force) <= rail_capacity(&rules->rail, view->side);
}

static bool can_rejoin(const struct roster *roster, const struct force *force)
{
    const struct force *parent = roster_find(roster, force->parent);

    return parent && parent != force && !force_is_fleet(parent) && !parent->aboard;
}

static const char *task_as_typed(const struct roster *roster, const struct force *force,
                                 const char *name)
{
    static const char *const keywords[] = {
        [TASK_NONE] = "HOLD",    [TASK_DEPOT] = "DEPOT", [TASK_LOAD] = "LOAD",
        [TASK_REJOIN] = "HOLD",  [TASK_RAIL] = "HOLD",   [TASK_WRECK] = "WRECK",
        [TASK_REPAIR] = "REPAIR"};
    struct arena *arena = roster->arena;
    step_list route = steps_still_open(roster, force);
    text_list words = {0};

    if (force->task == TASK_RAIL && can_ride_on(roster, force))
        return arena_printf(arena, "RAIL %s TO %s", name,
                            map_label(&roster->view->setting->map, route_end(route, force->at)));
    if (force->task == TASK_REJOIN && force->parent && can_rejoin(roster, force))
        return arena_printf(arena, "REJOIN %s TO %s", name,
                            roster_name_as_typed(roster, force->parent));
    if (!route.count || force->task == TASK_RAIL)
        return arena_printf(arena, "%s %s", keywords[force->task], name);
    if (route.count == 1 && route.at[0].kind == STEP_DEVASTATE)
        return arena_printf(arena, "DEVASTATE %s", name);
    EACH (step, route)
        list_add(arena, &words, step_as_typed(arena, &roster->view->setting->map, step));
    return arena_printf(arena, "MOVE %s %s", name, text_join(arena, words, " "));
}

order_sheet orders_sheet(struct arena *arena, const struct view *view)
{
    struct roster roster;
    order_sheet sheet = {0};

    roster_open(&roster, arena, view);
    EACH (force, roster.forces) {
        const char *name = roster_name_as_typed(&roster, force->id);
        text_list lines = {0};

        if (force->route.count || force->task || !force->siege)
            list_add(arena, &lines, task_as_typed(&roster, force, name));
        if (force->summoning)
            list_add(arena, &lines, arena_printf(arena, "SUMMON %s", name));
        if (force->siege)
            list_add(arena, &lines,
                     arena_printf(arena, "%s %s",
                                  force->siege == SIEGE_ASSAULT ? "ASSAULT" : "BESIEGE", name));
        if (force->pillaging)
            list_add(arena, &lines, arena_printf(arena, "PILLAGE %s", name));
        list_add(arena, &sheet, (struct standing_orders){force->id, name, lines});
    }
    return sheet;
}

text_list orders_standing(struct arena *arena, const struct view *view)
{
    order_sheet sheet = orders_sheet(arena, view);
    text_list lines = {0};

    EACH (entry, sheet)
        EACH (line, entry.lines)
            list_add(arena, &lines, line);
    return lines;
}
